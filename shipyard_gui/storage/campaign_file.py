"""A campaign as the tables of its file, and back.

Its party and its encounters are scenarios, so the battle file's reader and writer serve them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from ..campaign import outlook, party
from ..campaign.encounters import PLACEHOLDER, bare
from ..campaign.state import (
    MOST_ASHORE,
    MOST_BATTLES,
    MOST_ENCOUNTERS,
    MOST_ENTRIES,
    MOST_IN_A_PARTY,
    Before,
    Campaign,
    Encounter,
    Member,
    new_campaign,
)
from ..play.state import Play
from ..rules.battle.state import Battle
from ..rules.crew.people import Person
from ..rules.crew.roster import listing
from ..rules.design.fields import Field
from ..rules.design.ship import NAME, NOTES, Design
from ..rules.registry import MODULES, book
from ..rules.values import Table
from . import battle_file, typed
from .battle_checks import playable
from .design_table import DesignTable
from .errors import Fault, Where, key_path, shown
from .figures import read_figures, read_list, read_text, write_figures
from .formats import Format, Tables
from .spelling import keyed, pick

_PLAIN = ("name", "day", "days_in_dock", "briefing", "notes", "real_dice", "dockyard")
_RECORDS = ("under_way", "battles", "journal")
_HOUSE_RULES = ("rulings", "actions")
_KEYS = (
    "rules",
    *_PLAIN,
    *_HOUSE_RULES,
    *("party", "ashore", "encounters"),
    *_RECORDS,
    *("before", "designs", "end"),
)
_OF_A_PLACE = ("id", "side", "at", "heading", "bot", "hidden", "arrives", "party")
_MEMBER_KEYS = ("standing", *(key for key in battle_file.SHIP_KEYS if key not in _OF_A_PLACE))
_NOT_AN_ENCOUNTERS = (
    *("rules", "real_dice", *_HOUSE_RULES, "designs", "campaign"),
    *(
        "round",
        "phase",
        "order",
        "played_on",
        "result",
        "agenda",
        "tilts",
        "dice",
        "history",
        "end",
    ),
)
_ENCOUNTER_KEYS = ("without", *(k for k in battle_file.KEYS if k not in _NOT_AN_ENCOUNTERS))
_Designs = dict[str, Design]


class _DesignTable(DesignTable):
    def key(self, design: Design) -> str:
        return "" if design == PLACEHOLDER else super().key(design)


def _without(table: Tables, keys: tuple[str, ...]) -> Tables:
    return {key: value for key, value in table.items() if key not in keys}


def _write_party(campaign: Campaign, designs: DesignTable) -> list[Tables]:
    rows = battle_file.write(Play(party.at_rest(campaign)), designs).get("ships", [])
    return [
        _without(row, _OF_A_PLACE) | ({} if each.in_service else {"standing": each.standing})
        for row, each in zip(rows, campaign.party, strict=True)
    ]


def _write_person(person: Person) -> Tables:
    row: Tables = {"name": person.name}
    for book_id, skills in person.skills.items():
        posts = {book(book_id).crew.posts_column: person.posts.get(book_id, ())}
        row[book_id] = write_figures(listing(book_id).columns, {**skills, **posts})
    return row


def _write_encounter(encounter: Encounter, designs: DesignTable) -> Tables:
    table = _without(battle_file.write(Play(encounter.scenario), designs), _NOT_AN_ENCOUNTERS)
    for row in table.get("ships", ()):
        if not row["design"]:
            del row["design"]
    return table | {"without": encounter.without} if encounter.without else table


def _write_before(campaign: Campaign, before: Before, designs: DesignTable) -> Tables:
    table = {
        "day": before.day,
        "party": _write_party(replace(campaign, party=before.party), designs),
        "ashore": list(map(_write_person, before.ashore)),
        "encounter": before.encounter and _write_encounter(before.encounter, designs),
    }
    return {key: value for key, value in table.items() if value}


def write(campaign: Campaign) -> Tables:
    designs = _DesignTable()
    plain = to_builtins(replace(campaign, party=(), ashore=(), encounters=(), before=None))
    data = {"rules": campaign.book} | {key: plain[key] for key in _PLAIN if key in plain}
    tables = {
        "rulings": write_figures(book(campaign.book).combat.rulings, campaign.rulings),
        "actions": plain.get("actions"),
        "party": _write_party(campaign, designs),
        "ashore": list(map(_write_person, campaign.ashore)),
        "encounters": [_write_encounter(each, designs) for each in campaign.encounters],
        **{key: plain.get(key) for key in _RECORDS},
        "before": campaign.before and _write_before(campaign, campaign.before, designs),
        "designs": designs.rows,
    }
    return data | {key: value for key, value in tables.items() if value} | {"end": {}}


@contextmanager
def _inside(where: Where, ships_are: str = "") -> Iterator[None]:
    """The battle's reader names keys as if its tables were the whole file."""
    try:
        yield
    except Fault as fault:
        if ships_are and str(fault).startswith("ships["):
            raise Fault(str(fault).replace("ships", ships_are, 1)) from fault.__cause__
        raise Fault(f"in {key_path(where)}, {fault}") from fault.__cause__


def _scenario(book_id: str, table: Tables, designs: _Designs, name: str = "") -> Battle:
    return playable(battle_file.read_untried(table | {"rules": book_id}, name, designs)).battle


def _check_names(names: list[str], where: Where) -> None:
    seen = set()
    for place, name in enumerate(names):
        if not read_text(NAME, name, (*where, place, "name")).strip():
            raise Fault("cannot be blank", (*where, place, "name"))
        if name in seen:
            raise Fault(f"is {shown(name)}, which an earlier one has", (*where, place, "name"))
        seen.add(name)


def _read_party(book_id: str, given: object, designs: _Designs, where: Where) -> tuple[Member, ...]:
    listed = enumerate(read_list(given, where, MOST_IN_A_PARTY))
    rows = [keyed(row, _MEMBER_KEYS, (*where, place)) for place, row in listed]
    table = {"ships": [_without(row, ("standing",)) | {"side": 0} for row in rows]}
    with _inside(where, ships_are=key_path(where)):
        ships = _scenario(book_id, table, designs).ships
    _check_names([ship.name for ship in ships], where)
    members = []
    for place, (row, ship) in enumerate(zip(rows, ships, strict=True)):
        member = {"ship": party.lone(ship), "standing": row.get("standing", "in service")}
        members.append(typed.convert(member, Member, (*where, place)))
    return tuple(members)


def _columns(book_id: str) -> tuple[Field, ...]:
    return tuple(column for column in listing(book_id).columns if column.key != "name")


def _read_ashore(given: object, where: Where) -> tuple[Person, ...]:
    books, found = [each for each in MODULES if book(each).crew.posts], []
    for place, table in enumerate(read_list(given, where, MOST_ASHORE)):
        row, skills, posts = keyed(table, ("name", *books), (*where, place)), {}, {}
        for each in (each for each in books if each in row):
            figures = read_figures(_columns(each), row[each], (*where, place, each))
            column = book(each).crew.posts_column
            skills[each], posts[each] = figures.without(column), figures.get(column, ())
        found.append(Person(row.get("name", ""), Table(skills), Table(posts)))
    _check_names([person.name for person in found], where)
    return tuple(found)


def _read_encounter(book_id: str, given: object, designs: _Designs, where: Where) -> Encounter:
    table = keyed(given, _ENCOUNTER_KEYS, where)
    without = typed.convert(table.pop("without", ()), tuple[str, ...], (*where, "without"))
    table["ships"] = [
        {"design": PLACEHOLDER.name, "name": row["party"]} | row
        if isinstance(row, dict) and row.get("party")
        else row
        for row in read_list(table.get("ships", []), (*where, "ships"))
    ]
    with _inside(where):
        return Encounter(bare(_scenario(book_id, table, designs, "Unnamed encounter")), without)


def _read_before(book_id: str, given: object, designs: _Designs) -> Before:
    table = keyed(given, Before.__struct_fields__, ("before",))
    table["party"] = _read_party(book_id, table.get("party", []), designs, ("before", "party"))
    table["ashore"] = _read_ashore(table.get("ashore", []), ("before", "ashore"))
    if "encounter" in table:
        where = ("before", "encounter")
        table["encounter"] = _read_encounter(book_id, table["encounter"], designs, where)
    return typed.convert(table, Before, ("before",))


def _check_text(campaign: Campaign) -> None:
    read_text(NAME, campaign.name, ("name",))
    for key in ("briefing", "notes"):
        read_text(NOTES, getattr(campaign, key), (key,))
    for place, entry in enumerate(campaign.journal):
        read_text(NOTES, entry.text, ("journal", place, "text"))
    seen = set()
    for place, record in enumerate(campaign.battles):
        if record.id in seen:
            raise Fault("is that of an earlier battle too", ("battles", place, "id"))
        seen.add(record.id)
    if campaign.under_way and campaign.under_way.id in seen:
        raise Fault("is that of a battle which has been carried back", ("under_way", "id"))


def read(table: Tables, name: str = "") -> Campaign:
    data = keyed(table, _KEYS, ())
    if "end" not in data:
        raise Fault("it is cut short: a campaign file that gives its format must close with [end]")
    if "rules" not in data:
        raise Fault(f"is missing. It names the rulebook: {', '.join(MODULES)}", ("rules",))
    blank = new_campaign(pick(data["rules"], MODULES, ("rules",)), name or "Unnamed campaign")
    designs = battle_file.read_designs(data) | {PLACEHOLDER.name: PLACEHOLDER}
    house = _scenario(blank.book, {key: data[key] for key in _HOUSE_RULES if key in data}, designs)
    for key, most in (("battles", MOST_BATTLES), ("journal", MOST_ENTRIES)):
        read_list(data.get(key, []), (key,), most)
    plain = {"name": blank.name, "book": blank.book, "rulings": {}}
    plain |= {key: data[key] for key in (*_PLAIN, *_RECORDS) if key in data}
    rows = enumerate(read_list(data.get("encounters", []), ("encounters",), MOST_ENCOUNTERS))
    campaign = replace(
        typed.convert(plain, Campaign),
        rulings=house.rulings,
        actions=house.actions,
        party=_read_party(blank.book, data.get("party", []), designs, ("party",)),
        ashore=_read_ashore(data.get("ashore", []), ("ashore",)),
        encounters=tuple(
            _read_encounter(blank.book, row, designs, ("encounters", place)) for place, row in rows
        ),
        before=_read_before(blank.book, data["before"], designs) if "before" in data else None,
    )
    _check_names([each.name for each in campaign.encounters], ("encounters",))
    _check_text(campaign)
    return campaign


class _CampaignFormat(Format[Campaign]):
    def write(self, value: Campaign) -> Tables:
        return write(value)

    def read(self, tables: dict[str, Any], name: str = "") -> Campaign:
        return read(tables, name)

    def summary(self, value: Campaign) -> str:
        return f"Campaign · {outlook.summary(value)}"

    def progress(self, value: Campaign) -> str:
        return value.date.lower()


CAMPAIGN = _CampaignFormat()
