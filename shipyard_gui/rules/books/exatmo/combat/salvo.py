"""The attack rolls of a salvo, and its damage (EX-01, EX-37)."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import ATTACK, DAMAGE, Check, Total
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId, Table, counted, swap

from ..design.catalogue import NAVAL, WEAPONS, Weapon, WeaponKey
from ..design.spec import spec_of
from ..design.systems import FULL
from ..state import Battle, Count, Flight, Ship, plan_of, with_shared
from .condition import ASSIST_AIM, GUARD_AR, Condition, condition_of, ecm_effect
from .damage import Victim
from .ending import after_damage, defeat_cause, lets_go
from .rolls import Aim, actives_ready, actives_roll, attack_roll, hps_roll, one_aim

# EX-37: the hits on which each policy spends a try.
ACTIVES_STOP = {
    "all": ("artillery", "grenades", "bombs"),
    "heavy": ("artillery", "bombs"),
    "bombs": ("bombs",),
    "never": (),
}


def _gunnery(now: Condition, weapon: Weapon, for_all: bool) -> int:
    return now.aim * now.gunnery if for_all or not weapon.per_level else 0


def gunnery(now: Condition, weapon: Weapon, rulings: Table) -> int:
    """EX-29, EX-30."""
    return _gunnery(now, weapon, rulings["gunnery_for_all"])


@lru_cache(maxsize=8192)
def _aim(ship: int, now: Condition, weapon: Weapon, assist: int, for_all: bool) -> Aim:
    bonus, modules = _gunnery(now, weapon, for_all), now.spec.bonuses[ATTACK]
    return one_aim(ship, weapon.key, now.gunner, bonus, assist, modules)


def aim(ship: Ship, weapon: Weapon, rulings: Table) -> Aim:
    """A ship's bonuses with one weapon. ECM does not assist mines (EX-15)."""
    now, assist = condition_of(ship), 0
    if "assist" in ship.state.stance.ecm and not weapon.spotted_on:
        assist = ecm_effect(ship.state, now, "assist", ASSIST_AIM)
    return _aim(ship.id, now, weapon, assist, rulings["gunnery_for_all"])


def _guard(target: Ship, weapon: Weapon) -> int:
    """EX-16: what ECM adds to its AR."""
    if "defence" in target.state.stance.ecm and not weapon.spotted_on:
        return ecm_effect(target.state, condition_of(target), "defence", GUARD_AR)
    return 0


def shot_roll(ship: Ship, target: Ship, weapon: Weapon, rulings: Table) -> Check:
    """One attack roll, as things stand."""
    ours = aim(ship, weapon, rulings)
    return attack_roll(ours, target.id, target.state.ar, _guard(target, weapon))


class Salvo(Step, frozen=True, tag="salvo"):
    """Shots that have reached their target. Play may stop after any, so the rest are queued."""

    ship: ShipId
    target: ShipId
    weapon: WeaponKey
    left: Annotated[int, Meta(ge=1, le=10_000)]
    grazes: Count = 0  # the near misses so far

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        weapon = WEAPONS[self.weapon]
        if weapon.system not in spec_of(ship.design).arms or target.out or ship.out == "removed":
            return battle
        return strike(battle, ship, target, weapon, self.left, dice, self.grazes)


def strike(
    battle: Battle, ship: Ship, target: Ship, weapon: Weapon, left: int, dice: Dice, grazes: int = 0
) -> Battle:
    """Roll for `left` shots. Unless the dice run on, those after the first hit are queued."""
    rulings = battle.rulings
    ours, guard = aim(ship, weapon, rulings), _guard(target, weapon)
    question = attack_roll(ours, target.id, target.state.ar, guard)
    fired, outcome = dice.attempt(question, left)
    left -= fired
    beaten, loosed = "", False
    if outcome:
        if weapon.spotted_on:
            battle = _set_off_mine(battle, ship, target, weapon, dice)
        damage = _damage_roll(ours, ship.design)
        power = FULL if weapon.per_level else getattr(ship.state.function, weapon.system)
        victim = Victim(target, ship.id, rulings, dice)
        state = target.state
        shielded = state.stance.shields and not weapon.spotted_on
        while outcome:
            defence, victim.before = (state.ar, guard), state.function
            if not (state.charges and _actives_stop(battle, victim, weapon)):
                victim.hit(damage, power, shielded)
                if weapon.near and outcome != question.good:
                    grazes += 1
                elif weapon is NAVAL:  # EX-33: a hit rolls twice
                    victim.hit(damage, power, False)
            state = victim.state
            if victim.in_peril:
                beaten, victim.in_peril = defeat_cause(victim.spec, state, rulings), False
            loosed = victim.jarred and lets_go(state)
            if beaten or loosed or not (left and dice.runs_on):
                break
            if victim.jarred:
                victim = Victim(victim.damaged(), ship.id, rulings, dice)
                guard = _guard(victim.ship, weapon)
            if (state.ar, guard) != defence:
                question = attack_roll(ours, target.id, state.ar, guard)
            fired, outcome = dice.attempt(question, left)
            left -= fired
        battle = battle.put(victim.damaged())
    if left and not beaten:
        battle = battle.then(Salvo(ship.id, target.id, weapon.key, left, grazes))
    elif grazes and dice.logs:
        near = counted(grazes, "near miss", "near misses")
        dice.alert("{} is caught by {} | {}", battle.ships[target.id], near, weapon.rule)
    return after_damage(battle, target.id, dice) if beaten or loosed else battle


@lru_cache(maxsize=4096)
def _damage_roll(ours: Aim, design: Design) -> Total:
    weapon, spec = WEAPONS[ours.weapon], spec_of(design)
    pool = spec.arms[weapon.system].damage
    return hps_roll(ours.ship, pool, spec.bonuses[DAMAGE], ours.who, weapon.rule)


def _set_off_mine(battle: Battle, ship: Ship, target: Ship, weapon: Weapon, log: Scribe) -> Battle:
    """EX-35: the first that goes off gives the rest away."""
    if log.logs:
        tell = log.alert if mines_unnoticed(battle, ship.id, weapon.key) else log.note
        tell("A {} goes off against {}", weapon.shot.lower(), target)
    return reveal_mines(battle, ship.id, weapon.key)


def _actives_stop(battle: Battle, victim: Victim, weapon: Weapon) -> bool:
    """EX-37: spend a try on a hit if the owner's policy says so, and say whether it worked."""
    state, ship, now = victim.state, victim.ship.id, condition_of(victim.ship)
    wanted = weapon.system in ACTIVES_STOP[plan_of(battle, ship).actives]
    if not (wanted and state.tries < now.computer and actives_ready(victim.spec, state)):
        return False
    victim.state = replace(state, tries=state.tries + 1, charges=state.charges - 1)
    return victim.dice.check(actives_roll(ship, state, now))


def _minefield(battle: Battle, ship: int, weapon: str) -> int | None:
    """The place of the mines that a ship has laid this turn. They are most likely the latest."""
    mines = battle.shared.mines
    for place in range(len(mines) - 1, -1, -1):
        if mines[place].ship == ship and mines[place].weapon == weapon:
            return place
    return None


def mines_unnoticed(battle: Battle, ship: int, weapon: str) -> bool:
    """EX-35: whether a ship has laid these mines, and none has been spotted or gone off."""
    place = _minefield(battle, ship, weapon)
    return place is not None and not battle.shared.mines[place].seen


def reveal_mines(battle: Battle, ship: int, weapon: str) -> Battle:
    shared, place = battle.shared, _minefield(battle, ship, weapon)
    if place is None or shared.mines[place].seen:
        return battle
    mines = swap(shared.mines, place, replace(shared.mines[place], seen=True))
    return replace(battle, shared=replace(shared, mines=mines))


def land_flight(battle: Battle, flight: Flight, log: Scribe) -> Battle:
    """EX-32: one flight of missiles reaches its target."""
    flights = list(battle.shared.flights)
    flights.remove(flight)
    ship, target = battle.ships[flight.ship], battle.ships[flight.target]
    verb = "reaches" if flight.count == 1 else "reach"
    log.say("{2} from {0} {3} {1} | EX-32", ship, target, counted(flight.count, "missile"), verb)
    salvo = Salvo(flight.ship, flight.target, "missiles", flight.count)
    return with_shared(battle, flights=tuple(flights)).then(salvo)
