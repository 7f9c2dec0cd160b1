"""`show`: every figure of a design."""

import json
from argparse import Namespace
from collections.abc import Iterator

from ..rules.book import Book
from ..rules.design import hangars, modules
from ..rules.design.classes import RATING_FIELDS
from ..rules.design.fields import Field, Listing, describe
from ..rules.design.ship import Design
from ..rules.design.summary import all_facts, all_faults
from ..rules.design.topics import TOPICS
from ..rules.registry import MODULES, book
from ..rules.values import Table
from ..storage import files, ship_file
from . import inputs

_LABEL_WIDTH, _GRID_WIDTH = 32, 94


def show(args: Namespace) -> None:
    design = inputs.ship(args.ship)
    if args.json:
        data = {"format": files.FORMAT} | ship_file.write(design, filled=True)
        print(json.dumps(data, indent=2))
    else:
        print("\n".join(_lines(design)))


def _row(label: str, value: object, own: bool = False) -> str:
    return f"    {label:{_LABEL_WIDTH}} {value}{' *' if own else ''}".rstrip()


def _lines(design: Design) -> Iterator[str]:
    plain = design.class_name in ("", design.name)
    yield design.name if plain else f"{design.name} ({design.class_name})"
    yield from design.notes.splitlines()
    yield (
        f"\nRatings, worked out from {book(design.made_for).title}'s figures"
        if design.made_for
        else "\nRatings"
    )
    yield from (_row(field.label, design.context[field.key]) for field in RATING_FIELDS)
    if design.hangars:
        yield f"\n{hangars.TOPIC}"
        yield from (_row(each.design.name, each.count) for each in design.hangars)
    for book_id in MODULES:
        yield from _section(design, book(book_id))
    if design.sections:
        yield "\n* Set in the file. The other figures follow from the ratings."


def _section(design: Design, rules: Book) -> Iterator[str]:
    figures, own = design.figures(rules.id, rules.design.fields), design.section(rules.id)
    topics: dict[str, list[str]] = {topic: [] for topic in TOPICS}
    for field in rules.design.fields:
        topics.setdefault(field.topic, []).extend(_figure(field, figures, field.key in own))
    for fact in all_facts(design, rules.id):
        topics.setdefault(fact.topic or "Worked out", []).append(_row(fact.label, fact.value))
    topics["Faults"] = [f"    {fault}" for fault in all_faults(design, rules.id)]
    yield f"\n{rules.title}"
    for topic, rows in topics.items():
        if rows:
            yield f"  {topic}"
            yield from rows


def _figure(field: Field, figures: Table, own: bool) -> Iterator[str]:
    kind, value = field.kind, figures[field.key]
    if not isinstance(kind, Listing):
        yield _row(field.label, describe(kind, value) or "none", own)
        return
    yield _row(field.label, len(value) or "none", own)
    if value:
        columns = [
            column
            for column in kind.columns
            if not isinstance(column, modules.Column) or any(row[column.key] for row in value)
        ]
        rows = [[describe(c.kind, row[c.key]) for c in columns] for row in value]
        yield from _grid([[column.label for column in columns], *rows])


def _grid(rows: list[list[str]]) -> Iterator[str]:
    """Aligned columns. Those that do not fit the width follow below, beside the first again."""
    names, *columns = (_padded(column) for column in zip(*rows, strict=True))
    lines = names
    for column in columns:
        if lines is not names and len(lines[0] + column[0]) > _GRID_WIDTH:
            yield from (f"      {line}".rstrip() for line in lines)
            lines = names
        lines = [line + cell for line, cell in zip(lines, column, strict=True)]
    yield from (f"      {line}".rstrip() for line in lines)


def _padded(cells: tuple[str, ...]) -> list[str]:
    width = max(map(len, cells)) + 2
    return [cell.ljust(width) for cell in cells]
