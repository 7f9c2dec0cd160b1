"""Wings: craft that fly as one. Each is still a ship, with its own damage and its own shots.

A wing is the ships of one side that give the same name for it. Those of them that are in one
place and one state are a formation. That has one token, and `turns` gives it one decision.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from msgspec.structs import replace

from ..dice.sources import Scribe
from ..hexes import Hex
from ..registry import book
from .ship import LOST, Ship
from .state import Battle

_CALL_SIGNS = ("Talon", "Ember", "Sabre", "Frost", "Lance", "Viper", "Dusk", "Halo", "Onyx", "Gale")


def _is_winged(ship: Ship) -> bool:
    return bool(ship.wing) and ship.out != "removed"


def craft_of(battle: Battle, ship: Ship) -> list[Ship]:
    """Every craft of its wing, whatever has become of each."""
    wing, side = ship.wing, ship.side
    if not wing:
        return [ship]
    return [s for s in battle.where(_is_winged) if s.wing == wing and s.side == side]


def formation(battle: Battle, ship: Ship) -> list[Ship]:
    """The craft that are together with a ship, itself among them. The first leads."""
    if not ship.wing:
        return [ship]
    anywhere = not book(battle.book).has_map
    return [
        other
        for other in craft_of(battle, ship)
        if (other.out, other.hidden, other.arrives) == (ship.out, ship.hidden, ship.arrives)
        and (anywhere or other.at == ship.at or ship.out == "aboard")
    ] or [ship]


def mates(battle: Battle, ship: Ship) -> list[Ship]:
    return [other for other in formation(battle, ship) if other.id != ship.id]


def leader(battle: Battle, ship: Ship) -> Ship:
    return formation(battle, ship)[0] if ship.wing else ship


def one_each(battle: Battle, ships: Iterable[Ship]) -> list[Ship]:
    """These ships, with only the first of each formation among them."""
    found = []
    met: set[int] = set()
    for ship in ships:
        if ship.id not in met:
            found.append(ship)
            if ship.wing:
                met.update([each.id for each in formation(battle, ship)])
    return found


def identity(battle: Battle, ship: int) -> int:
    """An id that stands for a ship's whole wing, and outlasts the loss of any craft."""
    if ship < 0 or not battle.ships[ship].wing:
        return ship
    return next((each.id for each in craft_of(battle, battle.ships[ship])), ship)


def named(battle: Battle, ship: Ship) -> Ship:
    """For the log: under its wing's name, unless it is alone."""
    return replace(ship, name=ship.wing) if ship.wing and mates(battle, ship) else ship


def title(battle: Battle, ship: Ship) -> str:
    """Talon wing ×5, 2 of Talon wing for its wrecks, or a lone ship's own name."""
    size = len(formation(battle, ship))
    if size > 1 and ship.out in LOST:
        return f"{size} of {ship.wing}"
    return f"{ship.wing} ×{size}" if size > 1 else ship.name


def full_name(ship: Ship) -> str:
    """Gnat 3 (Talon wing)."""
    return f"{ship.name} ({ship.wing})" if ship.wing else ship.name


def call_signs() -> Iterator[str]:
    """The names that wings are given, in turn and without end."""
    return chain((f"{sign} wing" for sign in _CALL_SIGNS), (f"Wing {n}" for n in count(11)))


def free_name(battle: Battle) -> str:
    taken = {ship.wing for ship in battle.ships}
    return next(name for name in call_signs() if name not in taken)


def closed_up(battle: Battle, only: Ship | None = None) -> Battle:
    """With each formation together in the turn order, at its leader's place.

    What one wing does must close up `only` that, or an unseen wing would be seen to move others.
    """
    if not battle.where(_is_winged):
        return battle
    order: list[int] = []
    placed = set(battle.order)
    for ship in (battle.ships[each] for each in battle.order):
        moves = only is None or (ship.side, ship.wing) == (only.side, only.wing)
        together = [s.id for s in (formation(battle, ship) if moves else [ship]) if s.id in placed]
        if together[0] == ship.id:
            order += together
    lost = {ship for ship in order if battle.ships[ship].out in LOST}
    if [s for s in order if s not in lost] == [s for s in battle.order if s not in lost]:
        return battle  # a wreck is not moved for its own sake
    return replace(battle, order=tuple(order))


def carried_along(battle: Battle, mover: Ship, start: Hex) -> Battle:
    """With the rest of a wing, if they were at `start` and can move, where `mover` now is."""
    can_move = book(battle.book).missions.can_move
    for other in mates(battle, replace(mover, at=start, out="")):
        if can_move(battle, other):
            battle = battle.put(replace(other, at=mover.at, heading=mover.heading))
    return battle


def after_move(battle: Battle, mover: Ship, way: Sequence[Hex], log: Scribe) -> Battle:
    """The wing goes the same way. A craft that cannot is left to fight on its own."""
    battle = carried_along(battle, mover, way[0])
    for straggler in mates(battle, replace(mover, at=way[0], out="")) if way[0] != mover.at else ():
        log.alert("{} cannot keep up, and drops out of {}", straggler, mover.wing)
        battle = battle.put(replace(straggler, wing=""))
    return battle
