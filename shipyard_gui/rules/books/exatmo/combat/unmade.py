"""Says why an attack that a ship declared was not made."""

from collections.abc import Iterator

from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import NOBODY

from ..design.catalogue import MINI_MISSILES, MISSILES, TYPES
from ..state import Battle, Ship, in_sight, plan_of, spent_by
from .attacks import chosen_weapon, may_fire, open_to_mines, outruns, salvo_size, shots
from .closing import is_equipped


def _weapons(battle: Battle, ship: Ship, target: Ship) -> Iterator[str]:
    """A template for each weapon that worked and was ready, but had no shot."""
    plan, exposed = plan_of(battle, ship.id), open_to_mines(battle, ship, target)
    for system in TYPES:
        weapon = chosen_weapon(system, getattr(plan, system), exposed)
        if weapon is None or not salvo_size(ship, weapon, battle.rulings):
            continue
        if not may_fire(battle, ship, target, weapon) or shots(battle, ship, target, weapon):
            continue
        if weapon.spotted_on:
            why = "{1} did not pursue it, ram it, board it or orbit"
            yield f"{{0}} laid no {weapon.key}: {why} | EX-34"
        elif weapon is MINI_MISSILES and outruns(battle, target, ship):
            yield "{0} fired no mini-missiles: {1} outruns them | EX-31"
        elif weapon is MISSILES:
            yield "{0} fired no missiles at {1}: all that it can control are in flight | EX-32"


def _approaches(battle: Battle, ship: Ship) -> Iterator[str]:
    state, spent = ship.state, spent_by(battle, ship.id)
    if state.grapple:
        return
    ramming = state.stance.ramming and "ramming" not in spent
    if ramming and not is_equipped(ship, "ramming"):
        yield "{0} did not ram {1}: its ramming system is disabled | EX-22"
    boarding = state.stance.boarding and "boarding" not in spent
    if boarding and not is_equipped(ship, "boarding"):
        yield "{0} did not board {1}: its airlocks are disabled or under control | EX-26"


def explain_unmade_attacks(battle: Battle, log: Scribe) -> None:
    """As a turn ends. Only the ship's own side knows what it declared (EX-05)."""
    for ship in battle.active():
        aim = ship.state.stance.target
        if aim != NOBODY and in_sight(battle, ship, target := battle.ships[aim]):
            for template in (*_approaches(battle, ship), *_weapons(battle, ship, target)):
                log.say(template, ship, target, secret=True)
