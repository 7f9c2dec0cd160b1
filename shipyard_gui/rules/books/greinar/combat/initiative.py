"""GR-11: who goes first."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec.structs import replace

from shipyard_gui.rules.battle import wings
from shipyard_gui.rules.battle.engine import run_on
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.pools import D10
from shipyard_gui.rules.dice.questions import INITIATIVE, Modifier, Roll, Total
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId

from ..state import Battle, Ship
from .condition import capped, condition_of, mc

_LATECOMER = (10**7, 0)  # a ship that has not rolled goes last
_LAST = itemgetter(-1)

Score = tuple[int, ...]


@lru_cache(maxsize=4096)
def initiative_roll(
    ship: int, agility: int, crew: int, damage: int, modules: tuple[Modifier, ...]
) -> Total:
    modifiers = (("MC", -agility), ("crew", crew), ("damage", damage), *modules)
    return Total(Roll("Initiative", INITIATIVE, ship, D10, modifiers, rule="GR-11", low=True))


@lru_cache(maxsize=512)
def _roll_off(ship: int) -> Total:
    return Total(Roll("Roll-off for a tie", INITIATIVE, ship, D10, rule="GR-11", low=True))


def _with_score(battle: Battle, ship: Ship, score: Score) -> Battle:
    """A wing has one."""
    for craft in wings.formation(battle, ship) if ship.wing else (ship,):
        battle = battle.with_state(craft, replace(craft.state, initiative=score))
    return battle


class Initiative(Step, frozen=True, tag="initiative"):
    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.out:
            return battle
        now, edge, rulings = condition_of(ship), ship.state.edge, battle.rulings
        agility, crew = mc(now, edge, rulings), edge.initiative and capped(edge.initiative, rulings)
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


def _score(ship: Ship) -> Score:
    """A hidden ship wins its ties, since a roll-off against it would give it away."""
    score = ship.state.initiative
    return (*score[:2], not ship.hidden, *score[2:]) if score and not ship.out else _LATECOMER


class Rank(Step, frozen=True, tag="rank"):
    """The lowest goes first. Ties go to the higher MC, then to the lower roll-off."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ships = [ship for ship in battle.ships if ship.on_board]
        scores = sorted([(_score(ship), ship.id) for ship in wings.one_each(battle, ships)])
        order, before = [], None
        for score, ship in scores:
            if score == before and score is not _LATECOMER:
                return run_on(battle, (*_roll_offs(scores), self), dice)
            order.append(ship)
            before = score
        winged = len(order) < len(ships)
        return replace(battle, order=_with_mates(battle, order) if winged else tuple(order))


def _roll_offs(scores: list[tuple[Score, int]]) -> list[Step]:
    times = Counter([score for score, _ in scores if score is not _LATECOMER])
    return [RollOff(ship) for score, ship in scores if times[score] > 1]


def _with_mates(battle: Battle, leaders: list[int]) -> tuple[int, ...]:
    return tuple([s.id for each in leaders for s in wings.formation(battle, battle.ships[each])])


def firing_order(battle: Battle) -> tuple[int, ...]:
    """GR-06: a combat coordinator lowers the initiative for Shooting and Missiles.

    Scores go with places in the order, not with ships, so a change by the GM is kept.
    """
    ships, rulings = battle.ships, battle.rulings
    for each in battle.order:
        if ships[each].state.edge.marked and not ships[each].out:
            break
    else:
        return battle.order
    fighting, out = [], []
    scores: tuple[list[Score], ...] = [], []  # the hidden keep theirs apart, to shift nobody's
    for each in battle.order:
        ship = ships[each]
        if ship.out:
            out.append(each)
        else:
            fighting.append(ship)
            insort(scores[ship.hidden], _score(ship))
    keys = []
    for place, ship in enumerate(fighting):
        edge, score = ship.state.edge, scores[ship.hidden].pop(0)
        crew, marked = edge.initiative, edge.marked
        sooner = capped(crew, rulings) - capped(crew - marked, rulings) if marked else 0
        keys.append((score[0] - sooner, score[1], place, ship.id))
    keys.sort()
    return (*map(_LAST, keys), *out)


def ships_after(battle: Battle, ship: int) -> Iterator[Ship]:
    """The ships in the fight that come after this one. To wait for a hidden one would tell."""
    order, ships = battle.order, battle.ships
    for other in order[order.index(ship) + 1 :] if ship in order else ():
        if not (ships[other].out or ships[other].hidden):
            yield ships[other]


def later_ships(battle: Battle, ship: int) -> list[Ship]:
    """The same, with a wing as one, and without this ship's own."""
    return wings.one_each(battle, (battle.ships[ship], *ships_after(battle, ship)))[1:]
