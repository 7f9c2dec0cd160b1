"""How far from the party its enemies start."""

from collections.abc import Iterable

from ..rules import hexes
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.hexes import Hex
from ..rules.registry import book


def can_respace(battle: Battle) -> bool:
    return book(battle.book).has_map and not battle.started


def together(ship: Ship, other: Ship) -> bool:
    """Whether they are one ship, or of one wing."""
    return ship.id == other.id or (ship.side, ship.wing or None) == (other.side, other.wing)


def nearest_of(battle: Battle, party: int, enemy: Ship) -> Ship | None:
    return enemy.nearest([ship for ship in battle.ships if ship.side == party and ship.in_play])


def gap(battle: Battle, party: int, enemies: Iterable[Ship]) -> int:
    """The fewest hexes between the party and any of these."""
    pairs = ((enemy, nearest_of(battle, party, enemy)) for enemy in enemies)
    return min((hexes.distance(a.at, b.at) for a, b in pairs if b), default=0)


def farther(battle: Battle, party: int, enemy: Ship, by: int) -> Hex:
    """A free hex that many farther from the party, or below zero nearer, but never on top of it."""
    ours = nearest_of(battle, party, enemy)
    apart = hexes.distance(ours.at, enemy.at) if ours else 0
    if not (ours and apart):
        return enemy.at
    scale = max(1, apart + by) / apart
    q, r = (own + (its - own) * scale for own, its in zip(ours.at, enemy.at, strict=True))
    at = battle.clear_of_planets(hexes.nearest(q, r))
    taken = {ship.at for ship in battle.ships if ship.in_play and not together(ship, enemy)}
    near = sorted(
        hexes.within(at, 2), key=lambda each: abs(hexes.distance(each, ours.at) - apart * scale)
    )
    free = (each for each in near if each not in taken and battle.clear_of_planets(each) == each)
    return next(filter(hexes.on_map, free), enemy.at)
