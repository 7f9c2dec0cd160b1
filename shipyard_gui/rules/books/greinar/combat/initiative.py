"""GR-11: who goes first."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.battle import wings
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.pools import D10
from shipyard_gui.rules.dice.questions import INITIATIVE, Modifier, Roll, Total
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId

from ..state import Battle, Ship
from .condition import capped, condition_of, mc

_LATECOMER = (10**7, 0)  # a ship that has not rolled goes last


@lru_cache(maxsize=4096)
def initiative_roll(
    ship: int, agility: int, crew: int, damage: int, modules: tuple[Modifier, ...]
) -> Total:
    modifiers = (("MC", -agility), ("crew", crew), ("damage", damage), *modules)
    return Total(Roll("Initiative", INITIATIVE, ship, D10, modifiers, rule="GR-11", low=True))


@lru_cache(maxsize=512)
def _roll_off(ship: int) -> Total:
    return Total(Roll("Roll-off for a tie", INITIATIVE, ship, D10, rule="GR-11", low=True))


def _with_score(battle: Battle, ship: Ship, score: tuple[int, ...]) -> Battle:
    """A wing has one."""
    for craft in wings.formation(battle, ship):
        battle = battle.with_state(craft, replace(craft.state, initiative=score))
    return battle


class Initiative(Step, frozen=True, tag="initiative"):
    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.out:
            return battle
        now, edge, rulings = condition_of(ship), ship.state.edge, battle.rulings
        agility, crew = mc(now, edge, rulings), capped(edge.initiative, rulings)
        modules = now.spec.bonuses[INITIATIVE]
        total = dice.ask(initiative_roll(ship.id, agility, crew, now.initiative, modules))
        return _with_score(battle, ship, (total, -agility))


class RollOff(Step, frozen=True, tag="roll_off"):
    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.out or not ship.state.initiative:
            return battle
        score = (*ship.state.initiative, dice.ask(_roll_off(ship.id)))
        return _with_score(battle, ship, score)


def _score(ship: Ship) -> tuple[int, ...]:
    """A hidden ship wins its ties, since a roll-off against it would give it away."""
    score = ship.state.initiative
    return (*score[:2], not ship.hidden, *score[2:]) if score and not ship.out else _LATECOMER


class Rank(Step, frozen=True, tag="rank"):
    """The lowest goes first. Ties go to the higher MC, then to the lower roll-off."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ships = [ship for ship in battle.ships if ship.on_board]
        scores = sorted([(_score(ship), ship.id) for ship in wings.one_each(battle, ships)])
        rolled = [score for score, _ in scores if score is not _LATECOMER]
        if len(set(rolled)) < len(rolled):
            times = Counter(rolled)
            return battle.then(*[RollOff(ship) for score, ship in scores if times[score] > 1], self)
        order = [ship for _, ship in scores]
        if len(order) < len(ships):
            order = [s.id for each in order for s in wings.formation(battle, battle.ships[each])]
        return replace(battle, order=tuple(order))


def firing_order(battle: Battle) -> tuple[int, ...]:
    """GR-06: a combat coordinator lowers the initiative for Shooting and Missiles.

    Scores go with places in the order, not with ships, so a change by the GM is kept.
    """
    rulings = battle.rulings
    ships = [battle.ships[ship] for ship in battle.order if not battle.ships[ship].out]
    for ship in ships:
        if ship.state.edge.marked:
            break
    else:
        return battle.order
    scores = {  # the hidden keep theirs apart, so that they shift nobody's
        hidden: iter(sorted([_score(ship) for ship in ships if ship.hidden == hidden]))
        for hidden in (False, True)
    }
    keys = []
    for place, ship in enumerate(ships):
        edge, score = ship.state.edge, next(scores[ship.hidden])
        sooner = capped(edge.initiative, rulings) - capped(edge.initiative - edge.marked, rulings)
        keys.append((score[0] - sooner, score[1], place, ship.id))
    out = [ship for ship in battle.order if battle.ships[ship].out]
    return (*[key[3] for key in sorted(keys)], *out)


def ships_after(battle: Battle, ship: int) -> Iterator[Ship]:
    """The ships in the fight that come after this one. To wait for a hidden one would tell."""
    order, ships = battle.order, battle.ships
    for other in order[order.index(ship) + 1 :] if ship in order else ():
        if not (ships[other].out or ships[other].hidden):
            yield ships[other]


def later_ships(battle: Battle, ship: int) -> list[Ship]:
    """The same, with a wing as one, and without this ship's own."""
    return wings.one_each(battle, (battle.ships[ship], *ships_after(battle, ship)))[1:]
