"""In what order the ships act in each of the seven steps (EX-06, EX-07)."""

from collections.abc import Callable, Iterable
from itertools import chain, groupby
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.engine import behind, run_on
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.wings import identity
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, ShipId

from ..design.catalogue import STEPS
from ..state import Battle, Ship, go_on, plan_of, spent_by
from .actors import (
    BOARD_STEP,
    BOMB_STEP,
    ECM_STEP,
    FIRED_IN,
    RAM_STEP,
    Actors,
    ready_fire,
    ready_in,
)
from .attacks import Arrive, Fire, chosen_weapon, due_flight, fire, open_to_mines
from .boarding import Board
from .condition import condition_of
from .ecm import Control
from .ramming import Ram
from .rolls import initiative_roll

StepNumber = Annotated[int, Meta(ge=1, le=len(STEPS))]
_ATTACKS: dict[int, Callable[[int], Step]] = {ECM_STEP: Control, RAM_STEP: Ram, BOARD_STEP: Board}
PHASES = {number: f"Step {number}: {name}" for number, name in enumerate(STEPS, 1)}

Ranks = tuple[tuple[int, ...], ...]


def _as_they_are_now(battle: Battle, number: int, ships: Iterable[int]) -> Actors:
    """For ships that were found to act before a pause, in which anything may have changed."""
    if number in FIRED_IN:
        return {ship: ready_in(battle, battle.ships[ship], number) for ship in ships}
    return dict.fromkeys(ships)


def in_the_open(battle: Battle, number: int, acting: Actors) -> list[int]:
    """Those that an enemy could know are to act in a step: they are seen, and lay no mine."""
    seen = []
    for ship_id, ready in acting.items():
        if (
            ready
            and ready[1].spotted_on
            and not (number == BOMB_STEP and due_flight(battle, ship_id))
        ):
            continue
        ship = battle.ships[ship_id]
        if not (ship.hidden or ship.state.cloaked):
            seen.append(ship_id)
    return seen


def begin_step(battle: Battle, number: int, acting: Actors, dice: Dice) -> Battle:
    ships = tuple(acting)
    if not dice.runs_on:
        return battle.then(Initiative(number, (ships,)) if ships[1:] else Acting(number, ships))
    if len(ships) > 1:
        return _roll_initiative(battle, number, (ships,), acting, dice)
    return _take_turns(battle, number, ships, False, acting, dice)


class Acting(Step, frozen=True, tag="acting"):
    """Gives each of `ships` its attack in one step, in the order as it now stands."""

    number: StepNumber
    ships: tuple[ShipId, ...]
    in_secret: bool = False  # some act in secret, so they go as listed, whatever order is shown

    def run(self, battle: Battle, dice: Dice) -> Battle:
        number, ships = self.number, self.ships
        if not (self.in_secret or _follow_each_other(ships, battle.order)):
            ships = tuple(filter(set(ships).__contains__, battle.order))
        return _take_turns(battle, number, ships, self.in_secret, {}, dice)


def _follow_each_other(ships: tuple[int, ...], order: tuple[int, ...]) -> bool:
    """As they do in `order` unless the GM has changed it. This is quicker to see than to sort."""
    try:
        start = order.index(ships[0])
    except (IndexError, ValueError):
        return False
    return order[start : start + len(ships)] == ships


def _take_turns(
    battle: Battle, number: int, ships: tuple[int, ...], in_secret: bool, acting: Actors, dice: Dice
) -> Battle:
    """The attack of the first of `ships`, with the rest to follow.

    `acting` has what some of them could fire as the step began.
    """
    agenda, fleet = battle.agenda, battle.ships
    for ship_id in ships:
        ship = battle.ships[ship_id]
        if number in _ATTACKS:
            battle = go_on(battle, _ATTACKS[number](ship_id), dice)
        elif number == BOMB_STEP and battle.shared.flights:  # those that land make room for more
            declared = _declared_bombs(battle, ship)
            steps = (Arrive(ship_id), declared) if declared else (Arrive(ship_id),)
            battle = run_on(battle, steps, dice)
        else:
            ready = acting.get(ship_id)
            if not ready or fleet[ship_id].hidden:  # its wing may have given it away
                ready = ready_in(battle, ship, number)
            elif battle.ships is not fleet or ready[1].system in spent_by(battle, ship_id):
                ready = ready_fire(battle, ship, ready[1])
            if ready:
                battle = fire(battle, ship, ready, dice)
        if battle.agenda is not agenda or battle.result or not dice.runs_on:
            rest = ships[ships.index(ship_id) + 1 :]
            return behind(battle, agenda, (Acting(number, rest, in_secret),)) if rest else battle
    return battle


def _declared_bombs(battle: Battle, ship: Ship) -> Fire | None:
    aim = ship.state.stance.target
    if aim == NOBODY:
        return None
    exposed = open_to_mines(battle, ship, battle.ships[aim])
    weapon = chosen_weapon("bombs", plan_of(battle, ship.id).bombs, exposed)
    return Fire(ship.id, aim, weapon.key) if weapon else None


class Initiative(Step, frozen=True, tag="initiative"):
    """EX-07: `ranks` runs from first to last, and ships that share a rank roll for it.

    What can be seen of it goes as if those that act in secret were not there.
    """

    number: StepNumber
    ranks: tuple[tuple[ShipId, ...], ...]

    def run(self, battle: Battle, dice: Dice) -> Battle:
        acting = _as_they_are_now(battle, self.number, chain(*self.ranks))
        return _roll_initiative(battle, self.number, self.ranks, acting, dice)


def _ranked(battle: Battle, rank: tuple[int, ...], seen: set[int], dice: Dice) -> Ranks:
    """Ships that share a rank, by one roll each. A wing rolls once."""
    ships = battle.ships
    if ships[rank[0]].wing and len({identity(battle, ship) for ship in rank}) == 1:
        return tuple(zip(rank))
    totals: dict[int, int] = {}  # by ship
    of_wings: dict[int, int] = {}
    shown = seen if len(seen.intersection(rank)) > 1 else ()
    for place in rank:
        ship = ships[place]
        if ship.wing and (wing := identity(battle, place)) in of_wings:
            totals[place] = of_wings[wing]
            continue
        totals[place] = dice.ask(initiative_roll(place, condition_of(ship), place in shown))
        if ship.wing:
            of_wings[wing] = totals[place]
    order = sorted(rank, key=totals.__getitem__, reverse=True)
    if len({*totals.values()}) == len(rank):
        return tuple(zip(order))
    return tuple([tuple(tied) for _, tied in groupby(order, totals.__getitem__)])


def _roll_initiative(
    battle: Battle, number: int, ranks: Ranks, acting: Actors, dice: Dice
) -> Battle:
    seen = set(in_the_open(battle, number, acting))
    if dice.logs and len(ranks) == 1 and len(seen) > 1:
        dice.say("{}: initiative | EX-07", PHASES[number])
    while True:
        settled: list[tuple[int, ...]] = []
        for rank in ranks:
            settled += _ranked(battle, rank, seen, dice) if len(rank) > 1 else (rank,)
        ranks, order = tuple(settled), tuple(chain(*settled))
        if len(order) == len(ranks):
            break
        if not dice.runs_on:
            return battle.then(Initiative(number, ranks))
    in_secret, shown = len(seen) < len(order), order
    if in_secret:
        shown = tuple(filter(seen.__contains__, order)) if len(seen) > 1 else ()
    if shown and shown != battle.order:
        if len(shown) < len(battle.ships):  # the rest follow as they were
            shown = tuple(dict.fromkeys(shown + battle.order))
        battle = replace(battle, order=shown)
    if dice.runs_on:
        return _take_turns(battle, number, order, in_secret, acting, dice)
    return battle.then(Acting(number, order, in_secret))
