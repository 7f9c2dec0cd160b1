"""The attack rolls of a salvo, and its damage (EX-01, EX-37)."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.questions import ATTACK, DAMAGE, Check, Total
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId, Table, counted, swap

from ..design.catalogue import NAVAL, WEAPONS, Weapon, WeaponKey
from ..design.spec import spec_of
from ..design.systems import FULL, portion
from ..state import Battle, Count, Flight, Ship, plan_of, with_shared
from .condition import ASSIST_AIM, GUARD_AR, Condition, condition_of, ecm_effect, shield_strength
from .damage import Victim
from .ending import after_damage, defeat_cause, lets_go
from .rolls import Aim, actives_ready, actives_roll, attack_roll, hps_roll

# EX-37: the hits on which each policy spends a try.
ACTIVES_STOP = {
    "all": ("artillery", "grenades", "bombs"),
    "heavy": ("artillery", "bombs"),
    "bombs": ("bombs",),
    "never": (),
}


def gunnery(now: Condition, weapon: Weapon, rulings: Table) -> int:
    """EX-29, EX-30."""
    return now.aim * now.gunnery if rulings["gunnery_for_all"] or not weapon.per_level else 0


@lru_cache(maxsize=8192)
def _aim(ship: int, now: Condition, weapon: WeaponKey, assist: int, rulings: Table) -> Aim:
    bonus, modules = gunnery(now, WEAPONS[weapon], rulings), now.spec.bonuses[ATTACK]
    return _one_aim(ship, weapon, now.gunner, bonus, assist, modules)


_one_aim = lru_cache(maxsize=4096)(Aim)  # equal aims are one object, and a cheap key


def aim(ship: Ship, weapon: Weapon, rulings: Table) -> Aim:
    """A ship's bonuses with one weapon. ECM does not assist mines (EX-15)."""
    now = condition_of(ship)
    assist = 0 if weapon.spotted_on else ecm_effect(ship.state, now, "assist", ASSIST_AIM)
    return _aim(ship.id, now, weapon.key, assist, rulings)


def _roll_against(ours: Aim, target: Ship, weapon: Weapon) -> Check:
    state, guard = target.state, 0
    if not weapon.spotted_on and "defence" in state.stance.ecm:
        guard = ecm_effect(state, condition_of(target), "defence", GUARD_AR)
    return attack_roll(ours, target.id, state.ar, guard)


def shot_roll(ship: Ship, target: Ship, weapon: Weapon, rulings: Table) -> Check:
    """One attack roll, as things stand."""
    return _roll_against(aim(ship, weapon, rulings), target, weapon)


class Salvo(Step, frozen=True, tag="salvo"):
    """Shots that have reached their target. Play may stop after any, so the rest are queued."""

    ship: ShipId
    target: ShipId
    weapon: WeaponKey
    left: Annotated[int, Meta(ge=1, le=10_000)]
    grazes: Count = 0  # the near misses so far

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        weapon, rulings, spec = WEAPONS[self.weapon], battle.rulings, spec_of(ship.design)
        if weapon.system not in spec.arms or target.out or ship.out == "removed":
            return battle
        ours, left, grazes = aim(ship, weapon, rulings), self.left, self.grazes
        damage, beaten, loosed = None, "", False
        question = _roll_against(ours, target, weapon)
        while True:
            fired, outcome = dice.attempt(question, left)
            left -= fired
            if not outcome:
                break
            if damage is None:
                pool = spec.arms[weapon.system].damage
                damage = hps_roll(ship.id, pool, spec.bonuses[DAMAGE], ours.who, weapon.rule)
                if weapon.spotted_on:
                    battle = _set_off_mine(battle, ship, target, weapon, dice)
            victim = Victim(target, ship.id, rulings, dice)
            if not (target.state.charges and _actives_stop(battle, victim, weapon)):
                hit = outcome == question.good
                _roll_damage(ship, victim, weapon, damage, hit)
                if not hit:
                    grazes += 1
            state = victim.state
            target, beaten = replace(target, state=state), defeat_cause(victim.spec, state, rulings)
            loosed = lets_go(state)
            if beaten or loosed or not (left and dice.runs_on):
                break
            question = _roll_against(ours, target, weapon)
        if damage:
            battle = battle.put(target)
        if left and not beaten:
            battle = battle.then(Salvo(self.ship, self.target, self.weapon, left, grazes))
        elif grazes and dice.logs:
            near = counted(grazes, "near miss", "near misses")
            dice.alert("{} is caught by {} | {}", target, near, weapon.rule)
        return after_damage(battle, target.id, dice) if beaten or loosed else battle


def _set_off_mine(battle: Battle, ship: Ship, target: Ship, weapon: Weapon, log: Scribe) -> Battle:
    """EX-35: the first that goes off gives the rest away."""
    words = "A {} goes off against {}"
    if not mines_unnoticed(battle, ship.id, weapon.key):
        log.note(words, weapon.shot.lower(), target)
        return battle
    log.alert(words, weapon.shot.lower(), target)
    return reveal_mines(battle, ship.id, weapon.key)


def _roll_damage(ship: Ship, victim: Victim, weapon: Weapon, damage: Total, hit: bool) -> None:
    """One damage roll for a hit or a near miss, and a second for a naval hit (EX-33)."""
    power = FULL if weapon.per_level else getattr(ship.state.function, weapon.system)
    shields = 0
    if victim.state.stance.shields and not weapon.spotted_on:
        shields = shield_strength(victim.state, condition_of(victim.ship))
    victim.hit(portion(victim.dice.ask(damage), power), shields)
    if hit and weapon is NAVAL:
        victim.hit(portion(victim.dice.ask(damage), power), 0)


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
    if place is None:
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
