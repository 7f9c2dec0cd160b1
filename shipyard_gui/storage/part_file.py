"""A weapon or a module as the tables of a part file, and back."""

from ..rules.design import modules
from ..rules.design.fields import Field
from ..rules.design.fitting import listing, racks
from ..rules.design.parts import Part
from ..rules.registry import MODULES, book
from .errors import Fault
from .figures import read_figures, write_figures
from .formats import Format, Tables
from .spelling import folded, listed, pick, taken


def _columns(book_id: str, key: str) -> tuple[Field, ...]:
    return listing(racks(book_id)[key][1]).columns


class _PartFormat(Format[Part]):
    def write(self, value: Part) -> Tables:
        figures = write_figures(_columns(value.book, value.fits), value.row)
        return {"name": value.name, "rules": value.book, "fits": value.fits} | figures

    def read(self, tables: Tables, name: str = "") -> Part:
        rest = dict(tables)
        given_book, given_list = taken(rest, "rules"), taken(rest, "fits")
        if given_book is None:
            raise Fault(f"is missing. Name the part's rulebook: {listed(MODULES)}", ("rules",))
        book_id = pick(given_book, MODULES, ("rules",))
        key = pick(modules.KEY if given_list is None else given_list, racks(book_id), ("fits",))

        def home(stray: str) -> str:
            for other in racks(book_id):
                if any(column.key == folded(stray) for column in _columns(book_id, other)):
                    return f'It belongs to a part with fits = "{other}"'
            return ""

        row = read_figures(_columns(book_id, key), rest, (), home)
        if "name" not in row:
            row = row.put("name", name[:60] or "Unnamed part")
        return Part(book_id, key, row)

    def summary(self, value: Part) -> str:
        return f"{book(value.book).title} {listing(value.field).noun}"


PART = _PartFormat()
