"""A weapon or module of the user's own, kept by itself so that any ship can take a copy."""

from typing import ClassVar

from ..values import Frozen, Table
from .fields import Field, resolve
from .fitting import listing, racks


class Part(Frozen, frozen=True):
    kind: ClassVar[str] = "part"  # of document

    book: str
    fits: str  # the key of the list that it goes in
    row: Table  # its name, and whatever else was set

    @property
    def name(self) -> str:
        return self.row["name"]

    @property
    def field(self) -> Field:
        return racks(self.book)[self.fits][1]

    @property
    def words(self) -> str:
        """Its figures."""
        rack, field = racks(self.book)[self.fits]
        return rack.words(resolve(listing(field).columns, self.row))


def part_of(book_id: str, key: str, row: Table) -> Part:
    """One row of a ship's list, less whatever belongs to that ship alone."""
    rack, field = racks(book_id)[key]
    name = resolve(listing(field).columns, row)["name"]
    kept = {column: value for column, value in row.items() if column not in rack.personal}
    return Part(book_id, key, Table(kept, name=name))
