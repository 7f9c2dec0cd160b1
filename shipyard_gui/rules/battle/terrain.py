"""What zones do to ships, whatever the book. They are our own addition to every one.

A planet stops moves and shots. A move through asteroids calls for a roll, and a nebula hinders
sensors and aim: a book's `Terrain` says how. With no zones, each function here costs one test.
"""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple, TypeVar

from msgspec.structs import replace

from .. import hexes, zones
from ..areas import Area
from ..dice.pools import D6
from ..dice.questions import CREW, Check, Question, Roll
from ..dice.sources import Dice
from ..dice.working import percent
from ..hexes import FREE, Hex
from ..registry import book
from ..values import counted
from ..zones import Path, Zone, ZoneKind, ground_of
from .menus import Offer
from .ship import Ship
from .state import Battle

Q = TypeVar("Q", bound=Question)

# The hexes that a bot would go out of its way to avoid being beaten for certain.
_DREAD, _DREAD_IN_HASTE = 30, 12


class Effect(NamedTuple):
    brief: str  # beside the pointer
    whole: str = ""  # in the printed reference
    rule: str = ""


BLOCKS = "No ship can enter it, or fire through it"


class Terrain:
    """As it stands, asteroids call for a d6 whose failure is the GM's to play out."""

    effects: ClassVar[Mapping[ZoneKind, Effect]] = {
        "asteroids": Effect("A d6 must beat the hexes of it that a move enters"),
        "nebula": Effect("It hinders attacks into, out of and through it"),
        "planet": Effect(BLOCKS),
    }
    sensor_skill: ClassVar[str] = ""  # the one of `Crewing.skills` that a nebula hinders

    def crossing(self, battle: Battle, ship: Ship, path: Path) -> Question:
        """The roll that a move calls for, if its path has asteroids on it."""
        return Check(Roll("Asteroids", CREW, ship.id, D6), rocks_on(battle, path) + 1)

    def difficulty(self, question: Question) -> str:
        """How hard that roll is, in the book's words."""
        return ""

    def strike(self, battle: Battle, ship: Ship, rocks: int, dice: Dice) -> Battle:
        """What failing it does, after that many hexes of asteroids."""
        return battle

    def share_lost(self, ship: Ship, rocks: int) -> float:
        """For bots: roughly how much of what the ship has left a strike would take."""
        return 1 / ship.design.ratings.mass

    def hindered(self, question: Q) -> Q:
        """A sensor roll with a nebula's named modifier."""
        return question


def why_none(book_id: str) -> str:
    """Why a book has no zones, or nothing."""
    rules = book(book_id)
    return "" if rules.has_map else f"{rules.title} has no map, so terrain cannot act"


# What lies where


def planet_at(battle: Battle, at: Hex) -> Zone | None:
    return ground_of(battle.zones).planets.get(at) if battle.zones else None


def planet_between(battle: Battle, start: Hex, end: Hex) -> Zone | None:
    """One that blocks the line of fire."""
    return ground_of(battle.zones).between("planet", start, end) if battle.zones else None


def nebula_between(battle: Battle, start: Hex, end: Hex) -> bool:
    return bool(battle.zones) and ground_of(battle.zones).between("nebula", start, end) is not None


def rocks_on(battle: Battle, path: Path) -> int:
    return ground_of(battle.zones).rocks_on(path) if battle.zones else 0


def why_no_shot(battle: Battle, ship: Ship, target: Ship) -> str:
    planet = planet_between(battle, ship.at, target.at)
    return f"{planet.subject} blocks the line of fire" if planet else ""


def sensing(battle: Battle, ship: Ship, target: Ship | None, question: Q) -> Q:
    """A sensor roll as any nebula leaves it: one that the ship is in, or that hides its target."""
    if battle.zones and nebula_between(battle, ship.at, (target or ship).at):
        return book(battle.book).terrain.hindered(question)
    return question


# Moves


def moves(battle: Battle, start: Hex, points: int, heading: int = FREE) -> Mapping[Hex, Path]:
    """Every other hex that a ship can reach, with its path. See `zones.moves`."""
    return zones.moves(ground_of(battle.zones), start, points, heading)


def is_open(battle: Battle, start: Hex, points: int) -> bool:
    """Whether no move from here can meet a planet or an asteroid."""
    return not battle.zones or ground_of(battle.zones).is_open(start, points)


def path(battle: Battle, start: Hex, to: Hex, points: int) -> Path:
    """The hexes that a move enters: none, if `points` cannot take it there."""
    if is_open(battle, start, points):
        return hexes.line(start, to) if hexes.distance(start, to) <= points else ()
    return moves(battle, start, points).get(to, ())


def reach(battle: Battle, start: Hex, points: int) -> frozenset[Hex]:
    if is_open(battle, start, points):
        return frozenset(hexes.within(start, points)[1:])
    return frozenset(moves(battle, start, points))


def why_no_way(battle: Battle, start: Hex, to: Hex) -> str:
    """For a hex that cannot be reached: the planet that is the cause, if one is."""
    if planet := planet_at(battle, to):
        return f"No ship can enter {planet.words}"
    planet = planet_between(battle, start, to)
    return f"It is too far round {planet.words}" if planet else ""


def on_offer(battle: Battle, ship: Ship, offer: Offer, target: Ship | None = None) -> Offer:
    """A move that tells what the terrain will do, and has its roll if it needs no other."""
    if not (battle.zones and offer.path):
        return offer
    rules, end, notes = book(battle.book).terrain, offer.path[-1], [offer.detail]
    if rocks := rocks_on(battle, offer.path):
        roll = rules.crossing(battle, ship, offer.path)
        words = [f"{counted(rocks, 'hex', 'hexes')} of asteroids", rules.difficulty(roll)]
        if offer.question:
            words.append(f"{percent(roll.chance)} to pass")
        else:
            offer = replace(offer, question=roll, rule=rules.effects["asteroids"].rule)
        notes.append(", ".join(filter(None, words)))
    if target and (planet := planet_between(battle, end, target.at)):
        notes.append(f"{planet.subject} will block fire")
    elif nebula_between(battle, end, target.at if target else end):
        notes.append("A nebula will hinder aim and sensors")
    return replace(offer, detail=" · ".join(filter(None, notes)))


# For bots, and for the moves that a menu suggests


def is_in_the_way(battle: Battle, start: Hex, end: Hex) -> bool:
    """Whether a planet or asteroids lie on the straight line."""
    if not battle.zones:
        return False
    ground = ground_of(battle.zones)
    return bool(ground.between("planet", start, end) or ground.between("asteroids", start, end))


def risks(battle: Battle, ship: Ship, haste: bool = False) -> Callable[[Path], float]:
    """What the asteroids on a path are worth avoiding, in hexes of progress."""
    rules, ground = book(battle.book).terrain, ground_of(battle.zones)
    known = {0: 0.0}

    def risk(path: Path) -> float:
        rocks = ground.rocks_on(path)
        if rocks not in known:
            fails = 1 - rules.crossing(battle, ship, path).p
            dread = _DREAD_IN_HASTE if haste else _DREAD
            known[rocks] = fails * min(1, rules.share_lost(ship, rocks)) * dread
        return known[rocks]

    return risk


def way_to(
    battle: Battle, ship: Ship, area: Area, points: int, sighted: bool = False, haste: bool = False
) -> Path:
    """The whole path into an area. Asteroids cost their risk, or the time lost in going slowly."""
    ground, toll = ground_of(battle.zones), 0.0
    if ground.rocks and points:
        risk, rock = risks(battle, ship, haste), (ground.some_rock,)
        toll = min([(risk(rock * pace) + points) / pace for pace in range(1, points + 1)]) - 1
    return zones.way(ground, ship.at, area, round(2 * toll) / 2 or 0.25, sighted)


def approach(
    battle: Battle,
    ship: Ship,
    area: Area,
    points: int,
    heading: int = FREE,
    *,
    sighted: bool = False,
    haste: bool = False,
) -> Hex:
    """Where one move along `way_to` ends. It goes slowly where that pays, but it always goes on."""
    way = way_to(battle, ship, area, points, sighted, haste)
    paths, risk = moves(battle, ship.at, points, heading), risks(battle, ship, haste)
    ends = [
        (steps - risk(paths[at]), steps, at)
        for steps, at in enumerate(way[:points], 1)
        if at in paths
    ]
    return max(ends)[2] if ends else ship.at


def hexes_to(battle: Battle, start: Hex, area: Area) -> int:
    """How far it is to an area, going round planets."""
    if not planet_between(battle, start, area.at):
        return area.distance(start)
    way = zones.way(ground_of(battle.zones), start, area, 0)
    return len(way) + area.distance(way[-1] if way else start)


# In words


def about_hex(battle: Battle, at: Hex) -> list[str]:
    """Each zone that a hex is in, and what it does."""
    effects, lines = book(battle.book).terrain.effects, []
    for zone in battle.zones:
        if at in zone.area:
            effect = effects[zone.kind]
            lines += [" · ".join(filter(None, (zone.caption, effect.rule))), effect.brief]
    return lines


def about_line(battle: Battle, start: Hex, end: Hex) -> list[str]:
    """What the terrain does to a shot from one hex at another."""
    if planet := planet_between(battle, start, end):
        return [f"{planet.subject} blocks the line of fire"]
    if nebula_between(battle, start, end):
        return [f"Nebula: {book(battle.book).terrain.effects['nebula'].brief}"]
    return []


def about_ruler(battle: Battle, start: Hex, end: Hex) -> list[str]:
    """The same, and the asteroids that a straight flight would meet."""
    rocks = rocks_on(battle, hexes.line(start, end))
    lines = [f"{counted(rocks, 'hex', 'hexes')} of asteroids on this line"] if rocks else []
    return about_line(battle, start, end) + lines
