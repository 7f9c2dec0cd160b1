"""The table pack: all the paper that an evening needs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..play.copies import copy_of
from ..play.state import Play
from ..rules.battle import carriers
from ..rules.battle.ship import LOST, Ship
from ..rules.battle.state import Battle
from ..rules.blocks import Card
from ..rules.crew.cards import crew_cards
from ..rules.design.points import points
from ..rules.design.ship import Design
from ..rules.design.summary import module_blocks
from ..rules.registry import book
from ..rules.values import NOBODY, counted
from .cards import card_pages, slip_pages
from .counters import counter_pages
from .flow import Page, sharing_pages
from .maps import Area
from .mat import ruler_pages, tile_page, tiles, usual_area
from .paper import Paper
from .records import reference_pages, roster_pages, standing_pages
from .sheets import SMALL_CRAFT, Sheet, design_pages, sheet_pages, squadron_pages

PARTS = {
    "sheets": "Ship sheets",
    "cards": "Crew cards",
    "roster": "Roster",
    "stopped": "Where we stopped",
    "counters": "Counters",
    "mat": "Hex mat and range ruler",
    "reference": "Rules reference",
}
HEX_SIZES = {"25mm": 25.0, "1in": 25.4}  # millimetres from flat to flat
NO_PLAYERS = "No side is marked as the players', so they get no sheets or cards."

# A short piece of layout. A job is a list of them, so it can show progress and be cancelled.
Section = Callable[[], list[Page]]


class Options(Struct, frozen=True):
    parts: frozenset[str] = frozenset(PARTS)
    players: bool = False
    blank: bool = False
    share_pages: bool = True  # small craft
    hex_mm: float = HEX_SIZES["25mm"]
    area: Area | None = None  # of the mat; None is where the ships are
    all_cards: bool = False  # cards and rulers for the GM's ships too


def without_players(battle: Battle, options: Options) -> bool:
    """Whether this is a players' pack in which every ship is an enemy."""
    known = battle.show_figures or any(side.players for side in battle.sides)
    return options.players and not known and bool(options.parts & {"sheets", "cards"})


def sheet_sections(designs: Sequence[Design], book_id: str, paper: Paper) -> list[Section]:
    return [partial(design_pages, design, book_id, paper) for design in designs]


def _sheets(battle: Battle, options: Options, paper: Paper, source: str) -> Iterator[Section]:
    rules = book(battle.book)

    def sheet(ship: Ship) -> Sheet:
        ship = replace(ship, design=ship.design.under(battle.book))
        state = _printed_state(battle, ship, options)
        blocks = rules.paper.sheet(ship.design, state, battle.rulings)
        blocks += module_blocks(ship.design, battle.book)
        fate = f" · {ship.out}" if ship.out in LOST and not options.blank else ""
        side = battle.sides[ship.side].name + fate
        return Sheet(
            ship.design, ship.name, blocks, (ship.side, side), points(ship.design, battle.book)
        )

    def alone(ship: Ship) -> list[Page]:
        return sheet_pages(sheet(ship), paper, source)

    def together(ships: list[Ship], title: str) -> list[Page]:
        return squadron_pages([sheet(ship) for ship in ships], paper, title, source)

    for index, side in enumerate(battle.sides):
        ships = [ship for ship in battle.listed() if ship.side == index and not ship.masked]
        small = [ship for ship in ships if ship.design.ratings.mass <= SMALL_CRAFT]
        shared = options.share_pages and len(small) > 1
        yield from (partial(alone, ship) for ship in ships if not (shared and ship in small))
        if shared:
            yield partial(together, small, f"Small craft of {side.name}")


def _one_for_each_wing(battle: Battle) -> list[Ship]:
    """Every ship, with each wing as its first craft that is still in the fight, under its name."""
    kept: dict[object, Ship] = {}
    for ship in battle.listed():
        key = (ship.side, ship.wing) if ship.wing else ship.id
        if key not in kept or (ship.in_play and not kept[key].in_play):
            kept[key] = ship
    return [replace(ship, name=ship.wing or ship.name) for ship in kept.values()]


def _with_every_craft(battle: Battle) -> Battle:
    """Paper must also serve for craft that have yet to fly. Their wings go by their first craft."""
    flying = carriers.all_launched(battle)
    new = flying.ships[len(battle.ships) :]
    names = {ship.wing: f"{ship.name}'s wing" for ship in reversed(new) if ship.wing}
    renamed = (replace(ship, wing=names.get(ship.wing, "")) for ship in new)
    return replace(flying, ships=(*flying.ships[: len(battle.ships)], *renamed))


def _crewed(battle: Battle, options: Options) -> list[Ship]:
    """The ships that get cards and rulers: those that the players fly, or all if they have none."""
    ships = _one_for_each_wing(battle)
    known = sorted((ship for ship in ships if not ship.masked), key=lambda ship: ship.side)
    theirs = [ship for ship in known if battle.sides[ship.side].players]
    theirs = [ship for ship in theirs if not ship.bot] or theirs
    return theirs if theirs and not options.all_cards else known


def _printed_state(battle: Battle, ship: Ship, options: Options) -> Any:
    return book(battle.book).combat.fresh(ship.design) if options.blank else ship.state


def _cards(
    battle: Battle, ships: Sequence[Ship], options: Options, paper: Paper, source: str
) -> list[Page]:
    """The players' ships each have their own. The GM's ships share a set if theirs are alike."""
    alike: dict[tuple[object, tuple[Card, ...]], list[Ship]] = {}
    for ship in ships:
        own = battle.sides[ship.side].players and ship.carrier == NOBODY
        owner = ship.id if own else (ship.side, ship.design)
        state = _printed_state(battle, ship, options)
        cards = crew_cards(battle, replace(ship, state=state))
        alike.setdefault((owner, cards), []).append(ship)
    crews = []
    for (_, cards), (ship, *others) in alike.items():
        name = f"{ship.name} and {counted(len(others), 'sister ship')}" if others else ship.name
        crews.append((ship, name, cards))
    return card_pages(crews, paper, source)


def _slips(
    battle: Battle, ships: Sequence[Ship], options: Options, paper: Paper, source: str
) -> Iterator[Section]:
    for ship in ships:
        state = _printed_state(battle, ship, options)
        slip = book(battle.book).paper.slip(ship.design, state, battle.rulings)
        if slip and ship.in_play:
            yield partial(slip_pages, ship, slip, paper, source)


def part_names(battle: Battle) -> dict[str, str]:
    """A book with no map has slips in place of the mat."""
    return PARTS if book(battle.book).has_map else PARTS | {"mat": "Declaration slips"}


def pack_sections(play: Play, options: Options, paper: Paper) -> list[Section]:
    copy = copy_of(play, options.players)
    battle, acting = copy.battle, copy.acting
    whose = "Players' pack" if options.players else "GM's pack"
    source = f"{whose} · {battle.name} · {book(battle.book).title}"  # a long name is cut short
    flying = _with_every_craft(battle)
    crewed, sections = _crewed(flying, options), list[Section]()
    if "sheets" in options.parts:
        sections += _sheets(flying, options, paper, source)
    if "cards" in options.parts:
        sections.append(partial(_cards, flying, crewed, options, paper, source))
    short: list[Section] = []  # these share pages
    if "roster" in options.parts:
        short.append(partial(roster_pages, battle, copy.goals, paper, source))
    if "stopped" in options.parts:
        short.append(partial(standing_pages, battle, acting, paper, source, bool(short)))
    if "counters" in options.parts and battle.listed():
        short.append(
            partial(counter_pages, _one_for_each_wing(flying), options.hex_mm, paper, source)
        )
    sections.append(lambda: sharing_pages((part() for part in short), paper, source))
    if "mat" in options.parts and not book(battle.book).has_map:
        sections += _slips(flying, crewed, options, paper, source)
    elif "mat" in options.parts:
        # The mat lies in front of everybody, so it has no secrets in either pack.
        public = battle if options.players else copy_of(play).battle
        area = options.area or usual_area(public)
        sections += [
            partial(tile_page, tile, area, public, options.hex_mm, paper, source)
            for tile in tiles(area, options.hex_mm, paper)
        ]
        short.append(partial(ruler_pages, flying, crewed, area, options.hex_mm, paper, source))
    if "reference" in options.parts:
        sections.append(partial(reference_pages, battle, paper, source))
    return sections


def all_pages(sections: Sequence[Section]) -> list[Page]:
    return [page for section in sections for page in section()]
