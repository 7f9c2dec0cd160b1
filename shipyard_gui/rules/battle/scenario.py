"""Setting a battle up: sides, ships and where they start."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from math import cos, pi, sin, sqrt

from msgspec.structs import replace

from .. import hexes
from ..crew.absences import with_everybody_back
from ..crew.actions import AS_LISTED
from ..design.fields import Figures, resolve
from ..design.ship import NAME, Design
from ..hexes import Hex
from ..registry import book
from ..values import EMPTY, Refused
from . import goals, terrain
from .ship import Ship
from .sides import Side
from .state import MOST_EVER, MOST_SHIPS, MOST_SIDES, Battle

APART = 12
SIDE_NAMES = ("Blue", "Orange", "Green", "Pink", "Yellow", "Violet", "White", "Red")
_CENTRE = hexes.from_grid(20, 15)


def new_battle(book_id: str, name: str = "New battle", rulings: Figures = EMPTY) -> Battle:
    rules, sides = book(book_id), tuple(map(Side, SIDE_NAMES[:2]))
    every_ruling = resolve(rules.combat.rulings, rulings)
    return Battle(book_id, name, every_ruling, sides, rules.saving.shared_type())


def with_book(battle: Battle, book_id: str) -> Battle:
    """A scenario under another rulebook, its ships as new, less any tasks and actions."""
    for goal in battle.goals:
        if why := goals.why_not_in_book(book_id, goal.kind):
            raise Refused(f"{why}. Change that goal of {battle.sides[goal.side].name} first.")
    if battle.zones and (why := terrain.why_none(book_id)):
        raise Refused(f"{why}. First right-click each zone, and remove it or make it scenery.")
    for ship in battle.ships:
        if ship.standing_order and ship.standing_order.kind == "go" and not book(book_id).has_map:
            battle = battle.put(replace(ship, standing_order=None))
    blank, fresh = new_battle(book_id), book(book_id).combat.fresh
    aboard = (with_everybody_back(ship, battle.book) for ship in battle.ships)
    ships = tuple(
        replace(
            ship, state=fresh(ship.design), out="" if ship.on_board else ship.out, crew=AS_LISTED
        )
        for ship in aboard
    )
    battle = replace(battle, actions=(), tilts=())
    return replace(
        battle, book=book_id, rulings=blank.rulings, shared=blank.shared, ships=ships, agenda=()
    )


def with_side(battle: Battle) -> Battle:
    if len(battle.sides) == MOST_SIDES:
        raise Refused(f"A battle has at most {MOST_SIDES} sides.")
    return replace(battle, sides=(*battle.sides, Side(SIDE_NAMES[len(battle.sides)])))


def _after_side(ship: Ship, gone: int) -> Ship:
    """A ship once another side has gone, and the later ones have each moved up a place."""
    prize = ship.prize
    if prize is None or prize.side == gone:
        ship, prize = ship.given_back(), None
    elif prize.side > gone:
        prize = replace(prize, side=prize.side - 1)
    return replace(ship, side=ship.side - (ship.side > gone), prize=prize)


def without_side(battle: Battle, side: int) -> Battle:
    """A scenario without one of its sides, or that side's ships.

    Colours go by place, so a side that is called after its colour follows it.
    """
    if len(battle.sides) <= 2:
        raise Refused("A battle has at least two sides.")
    gone = frozenset(ship.id for ship in battle.ships if ship.side == side)
    battle = book(battle.book).secrets.forget(battle, gone)
    ships = tuple(
        replace(ship, side=0, out="removed", prize=None)
        if ship.id in gone
        else _after_side(ship, side)
        for ship in battle.ships
    )
    kept = tuple(
        replace(goal, side=goal.side - (goal.side > side))
        for goal in battle.goals
        if goal.side != side
    )
    ships = tuple(
        replace(ship, scanned_by=tuple(by - (by > side) for by in ship.scanned_by if by != side))
        for ship in ships
    )
    battle = replace(battle, tilts=tuple(tilt for tilt in battle.tilts if tilt.ship not in gone))
    later = (
        replace(each, name=SIDE_NAMES[place]) if each.name == SIDE_NAMES[place + 1] else each
        for place, each in enumerate(battle.sides[side + 1 :], side)
    )
    return replace(battle, sides=(*battle.sides[:side], *later), ships=ships, goals=kept)


def home(side: int, apart: int = APART) -> Hex:
    """Where a side gathers. The first two are exactly `apart` hexes from each other."""
    if side < 2:
        column, row = hexes.to_grid(_CENTRE)
        return hexes.from_grid(column - apart // 2 + side * apart, row)
    angle = pi * (0.5, 1.5, 0.25, 1.25, 0.75, 1.75)[side - 2]
    radius = apart * (1.35 if side < 4 else 1.9)
    x, y = radius * cos(angle), radius * sin(angle)
    return hexes.shifted(_CENTRE, hexes.nearest(x * 2 / 3, (y * sqrt(3) - x) / 3))


def nearest_side(battle: Battle, at: Hex) -> int:
    """The side whose ships are nearest to a hex. One with none counts from its home."""
    places = [(ship.at, ship.side) for ship in battle.ships if ship.on_board]
    manned = {side for _, side in places}
    places += [(home(side), side) for side in range(len(battle.sides)) if side not in manned]
    return min(places, key=lambda place: hexes.distance(place[0], at))[1]


def _berths(battle: Battle, others: Sequence[Ship], near: Hex) -> Iterator[Hex]:
    """Free hexes from `near` outwards, a hex apart, the ones in its own column first."""
    taken = {ship.at for ship in others}
    for radius in count():
        for step in sorted(hexes.ring(hexes.ORIGIN, radius), key=lambda at: abs(at[0])):
            at = hexes.shifted(near, step, 2)
            if at not in taken and not terrain.planet_at(battle, at):
                yield at


def copy_stem(design: Design) -> str:
    """What the copies of a design are called, before their numbers."""
    return re.sub(r" \d+$", "", design.name or design.outline)[: NAME.longest - 4]


def copy_number(name: str, stem: str) -> int | None:
    """Which copy a name stands for, if any. The bare stem comes first."""
    if name == stem:
        return 0
    number = name.removeprefix(f"{stem} ")
    return int(number) if number != name and re.fullmatch(r"[0-9]{1,4}", number) else None


def _names(battle: Battle, design: Design, copies: int, unseen: bool) -> Iterator[str]:
    """A lone ship keeps its name; copies and plain classes are numbered from the first free.

    An unseen one is numbered after all the others.
    """
    taken = {ship.name for ship in battle.listed()}
    name = design.name or design.outline
    stem = copy_stem(design)
    highest = max([copy_number(other, stem) or 0 for other in taken], default=0) if unseen else 0
    if copies == 1 and name not in taken and name != design.class_name and not highest:
        return iter([name])
    first = max(highest + 1, 2 if stem in taken else 1)
    return (numbered for number in count(first) if (numbered := f"{stem} {number}") not in taken)


def room_left(battle: Battle) -> int:
    """How many more ships the battle can take."""
    present = len(battle.listed())
    return min(MOST_SHIPS - present, MOST_EVER - len(battle.ships))


def with_ships(
    battle: Battle,
    design: Design,
    side: int,
    copies: int = 1,
    near: Hex | None = None,
    unseen: bool = False,
) -> Battle:
    """More ships, at the end of `ships`. They gather at `near`, else with their side.

    Their places tell nothing of the unseen ships, unless they are to be `unseen` themselves.
    """
    if len(battle.ships) + copies > MOST_EVER:
        raise Refused(f"A battle holds at most {MOST_EVER:,} ships, counting those removed.")
    if copies > room_left(battle):
        raise Refused(f"A battle holds at most {MOST_SHIPS} ships.")
    in_sight = [ship for ship in battle.ships if ship.on_board and not ship.hidden]
    others = battle.listed() if unseen else in_sight
    friends = [ship for ship in in_sight if ship.side == side]
    near = battle.clear_of_planets(near or (friends[0].at if friends else home(side)))
    state = book(battle.book).combat.fresh(design)
    facing = hexes.heading(near, _CENTRE) if near != _CENTRE else 0
    bot = battle.sides[side].bots
    ids = range(len(battle.ships), len(battle.ships) + copies)
    berths = _berths(battle, others, near)
    added = zip(ids, _names(battle, design, copies, unseen), berths, strict=False)
    ships = [Ship(i, name, side, design, state, at, facing, bot=bot) for i, name, at in added]
    return replace(battle, ships=(*battle.ships, *ships))


def skirmish(
    book_id: str, sides: Sequence[Sequence[Design]], apart: int = APART, rulings: Figures = EMPTY
) -> Battle:
    """A scenario with these designs on each side, the first ships `apart` hexes apart."""
    battle = new_battle(book_id, "Skirmish", rulings)
    for side, designs in enumerate(sides):
        if side == len(battle.sides):
            battle = with_side(battle)
        for place, design in enumerate(designs):
            battle = with_ships(battle, design, side, near=home(side, apart))
            if place == 0:
                battle = battle.put(replace(battle.ships[-1], at=home(side, apart)))
    return battle
