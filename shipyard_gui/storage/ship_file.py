"""A design as the tables of a ship file, and back."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from ..rules.design import hangars
from ..rules.design.classes import CLASSES, RATING_FIELDS, Ratings
from ..rules.design.fields import Listing, Number
from ..rules.design.ship import FACTION, NAME, NOTES, Craft, Design, OwnClass, class_of, unrated
from ..rules.registry import MODULES, book
from ..rules.values import EMPTY, Table
from .errors import Fault, Where
from .figures import read_figures, read_list, read_number, read_text, write_figures
from .formats import Format, Tables
from .spelling import folded, keyed, listed, nearest, nearest_field, pick

_PLAIN_KEYS = ("name", "class", "own_class", "faction", "notes", "made_for")
_PICTURE_SIGNS = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def keys() -> tuple[str, ...]:
    return (*_PLAIN_KEYS, "ratings", *MODULES, hangars.KEY, "picture")


def write(design: Design, filled: bool = False, picture_of: str = "") -> dict[str, Any]:
    """Any ratings and whatever else the user set or, `filled`, every default as well.

    `picture_of` is the key of a design in the same file that already holds its picture.
    """
    data: dict[str, Any] = {"name": design.name}
    if design.ship_class or filled:
        data["class"] = design.ship_class
    if design.own_class:
        data["own_class"] = design.own_class
    if design.faction:
        data["faction"] = design.faction
    if design.notes or filled:
        data["notes"] = design.notes
    if design.made_for:
        data["made_for"] = design.made_for
    if filled or not design.made_for:
        data["ratings"] = asdict(design.ratings)
    for book_id in MODULES:
        if filled or book_id in design.sections:
            fields = book(book_id).design.fields
            figures = design.figures(book_id, fields) if filled else design.section(book_id)
            data[book_id] = write_figures(fields, figures)
    if design.craft is not None or (filled and design.hangars):
        rows = [{"count": each.count} | write(each.design, filled) for each in design.hangars]
        data[hangars.KEY] = rows
    if design.picture and picture_of:
        data["picture"] = {"same_as": picture_of}
    elif design.picture:
        data["picture"] = {"base64": b2a_base64(design.picture, newline=False).decode()}
    return data


def read(
    table: object, name: str = "", where: Where = (), pictures: Mapping[str, bytes] = EMPTY
) -> Design:
    """The design in a table. `name` serves if it gives none. It may share one of `pictures`."""
    data = keyed(table, keys(), where, _top_hint)
    ship_class = data.get("class", "")
    if ship_class != "":
        ship_class = pick(ship_class, CLASSES, (*where, "class"))
    given = read_figures(RATING_FIELDS, data.get("ratings", {}), (*where, "ratings"), _home)
    sections = {
        key: section
        for key in MODULES
        if key in data
        and (section := read_figures(book(key).design.fields, data[key], (*where, key), _home))
    }
    made_for = _made_for(data, where)
    name = data.get("name", name or ship_class or "Unnamed ship")
    design = Design(
        read_text(NAME, name, (*where, "name")),
        ship_class,
        unrated("", made_for).ratings if made_for else _ratings(ship_class, given, where),
        read_text(NOTES, data.get("notes", ""), (*where, "notes")),
        Table(sections) if sections else EMPTY,
        _picture(data["picture"], (*where, "picture"), pictures) if "picture" in data else b"",
        read_text(NAME, data.get("own_class", ""), (*where, "own_class")),
        read_text(FACTION, data.get("faction", ""), (*where, "faction")),
    )
    if made_for:
        design = design.made_for_alone(made_for)
        if ship_class or replace(design.ratings, **given) != design.ratings:
            problem = "is for a ship with no class and no [ratings]. Take out either it or those"
            raise Fault(problem, (*where, "made_for"))
    if hangars.KEY not in data:
        return design
    return hangars.with_craft(design, _craft(data[hangars.KEY], (*where, hangars.KEY)))


def _made_for(data: Mapping[str, Any], where: Where) -> str:
    """The book that it names or, in a file with no class and no ratings, its only one."""
    if "made_for" not in data and (data.get("class") or "ratings" in data):
        return ""
    able = [key for key in MODULES if not book(key).design.needs_ratings]
    if "made_for" in data:
        return pick(data["made_for"], able, (*where, "made_for"))
    books = [key for key in MODULES if key in data]
    return books[0] if len(books) == 1 and books[0] in able else ""


def _craft(rows: object, where: Where) -> list[Craft]:
    """Each row is a design, with a `count`."""
    found = []
    for place, table in enumerate(read_list(rows, where, hangars.MOST_CRAFT)):
        here = (*where, place)
        row = dict(keyed(table, ("count", *keys()), here, _top_hint))
        count = read_number(Number(1, hangars.MOST_CRAFT), row.pop("count", 1), (*here, "count"))
        if row.pop(hangars.KEY, []) != []:
            raise Fault("cannot be: craft carry no craft of their own", (*here, hangars.KEY))
        found.append(Craft(hangars.with_craft(read(row, where=here), ()), count))
    if sum(each.count for each in found) > hangars.MOST_CRAFT:
        raise Fault(f"are too many: a ship carries at most {hangars.MOST_CRAFT}", where)
    return found


def _ratings(ship_class: str, given: Table, where: Where) -> Ratings:
    if ship_class:
        return replace(CLASSES[ship_class].ratings, **given)
    if missing := [field.key for field in RATING_FIELDS if field.key not in given]:
        advice = f'Give one, such as class = "Frigate", or add to [ratings]: {listed(missing)}'
        raise Fault(f"is missing. {advice}", (*where, "class"))
    return Ratings(**given)


def _picture(table: object, where: Where, pictures: Mapping[str, bytes]) -> bytes:
    given = keyed(table, ("base64", "same_as"), where)
    if "same_as" in given:
        holder = given["same_as"]
        if "base64" in given or not isinstance(holder, str) or holder not in pictures:
            problem = "must stand alone, and name an earlier design in this file that has a picture"
            raise Fault(problem, (*where, "same_as"))
        return pictures[holder]
    text = given.get("base64", "")
    try:
        picture = a2b_base64("".join(text.split()), strict_mode=True)
    except (ValueError, AttributeError):
        picture = b""
    if not picture.startswith(_PICTURE_SIGNS):
        raise Fault("must be a PNG or JPEG picture in base64", (*where, "base64"))
    return picture


def _home(key: str) -> str:
    """Where a key that is spelt right but is in the wrong table belongs."""
    key = folded(key)
    if key in (*_PLAIN_KEYS, "format", "kind"):
        return "It belongs at the top, above the first [table]"
    homes = ["[ratings]" for field in RATING_FIELDS if field.key == key]
    for book_id in MODULES:
        for field in book(book_id).design.fields:
            if field.key == key:
                rows = isinstance(field.kind, Listing)
                homes.append(f"[[{book_id}.{key}]]" if rows else f"[{book_id}]")
    return f"It belongs under {' or '.join(homes)}" if homes else ""


def _top_hint(key: str) -> str:
    if close := nearest(key, (*keys(), "format"), 0.7):
        return f"Did you mean {close}?"
    if home := _home(key):
        return home
    tables = {"ratings": RATING_FIELDS} | {name: book(name).design.fields for name in MODULES}
    for table, fields in tables.items():
        if close := nearest_field(key, fields):
            return f"Did you mean {close}, under [{table}]?"
    return ""


class _ShipFormat(Format[Design]):
    def write(self, value: Design) -> Tables:
        return write(value)

    def read(self, tables: Tables, name: str = "") -> Design:
        return read(tables, name)

    def summary(self, value: Design) -> str:
        return f"{value.class_name or 'Ship'} design"


class _ClassFormat(_ShipFormat):
    def read(self, tables: Tables, name: str = "") -> OwnClass:
        design = read(tables, name)
        return class_of(design, design.name)

    def summary(self, value: Design) -> str:
        return "Your own class"


SHIP, CLASS = _ShipFormat(), _ClassFormat()
