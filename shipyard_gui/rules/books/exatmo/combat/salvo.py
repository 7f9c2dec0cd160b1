"""The attack rolls of a salvo, and its damage (EX-01, EX-37)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.questions import Check
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId, Table, counted

from ..design.catalogue import NAVAL, WEAPONS, Weapon, WeaponKey
from ..design.spec import spec_of
from ..design.systems import FULL, portion
from ..state import Battle, Count, Flight, Ship, plan_of, with_shared
from .condition import ASSIST_AIM, GUARD_AR, Condition, condition_of, ecm_effect, shield_strength
from .damage import Victim
from .ending import after_damage, defeat_cause
from .rolls import Aim, actives_ready, actives_roll, attack_roll, bare_attack, hps_roll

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


def aim(ship: Ship, weapon: Weapon, rulings: Table) -> Aim:
    """A ship's bonuses with one weapon. ECM does not assist mines (EX-15)."""
    now = condition_of(ship)
    assist = 0 if weapon.spotted_on else ecm_effect(ship.state, now, "assist", ASSIST_AIM)
    return Aim(ship.id, weapon.key, now.gunner, gunnery(now, weapon, rulings), assist)


def shot_roll(ship: Ship, target: Ship, weapon: Weapon, rulings: Table) -> Check:
    """One attack roll, as things stand."""
    state = target.state
    guard = 0 if weapon.spotted_on else ecm_effect(state, condition_of(target), "defence", GUARD_AR)
    return attack_roll(aim(ship, weapon, rulings), target.id, state.ar, guard)


def at_once(battle: Battle, step: Step, dice: Dice) -> Battle:
    """Run a step next. At the table it waits its turn, so that what came before is logged."""
    return battle.then(step) if dice.logs else step.run(battle, dice)


class Salvo(Step, frozen=True, tag="salvo"):
    """Shots that have reached their target.

    At the table each shot is a step, so the battle can be saved or overruled between two.
    With no log to keep, the same shots follow one another within one step.
    """

    ship: ShipId
    target: ShipId
    weapon: WeaponKey
    left: Annotated[int, Meta(ge=1, le=10_000)]
    grazes: Count = 0  # the near misses so far

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        weapon = WEAPONS[self.weapon]
        arm = spec_of(ship.design).arms.get(weapon.system)
        if arm is None or target.out or ship.out == "removed":
            return battle
        rulings, ask, mines = battle.rulings, dice.ask, weapon.spotted_on
        state, bonuses = target.state, aim(ship, weapon, rulings)
        left, grazes, victim, beaten, stirred = self.left, self.grazes, None, "", True
        stop = left - 1 if dice.logs else 0
        while left > stop and not beaten:
            if stirred:
                now, stirred = condition_of(target, state), False
                guard = 0 if mines else ecm_effect(state, now, "defence", GUARD_AR)
                if dice.logs:
                    question = attack_roll(bonuses, target.id, state.ar, guard)
                else:
                    margin = state.ar + guard - bonuses.gunnery - bonuses.assist
                    question = bare_attack(weapon.key, margin)
            left -= 1
            outcome = ask(question)
            if not outcome:
                continue
            if victim is None:
                victim = Victim(target, ship.id, rulings, dice)
                damage = hps_roll(ship.id, arm.damage, bonuses.who, weapon.rule)
                power = FULL if weapon.per_level else getattr(ship.state.function, weapon.system)
            if mines and dice.logs:
                tell = dice.alert if mines_unnoticed(battle, ship.id, weapon.key) else dice.note
                tell("A {} goes off against {}", weapon.shot.lower(), target)
            if not (state.charges and _actives_stop(battle, victim, now, weapon)):
                hit = outcome == question.good
                grazes += not hit
                shields = shield_strength(state, now) if state.stance.shields and not mines else 0
                victim.before, victim.stirred = state.function, False
                victim.hit(portion(ask(damage), power), shields)
                if hit and weapon is NAVAL:  # EX-33
                    victim.hit(portion(ask(damage), power), 0)
                if stirred := victim.stirred:
                    beaten = defeat_cause(victim.state, rulings)
            state = victim.state
        if left and not beaten:
            battle = battle.then(Salvo(ship.id, target.id, self.weapon, left, grazes))
        elif grazes and dice.logs:
            near = counted(grazes, "near miss", "near misses")
            dice.alert("{} is caught by {} | {}", target, near, weapon.rule)
        if victim is None:
            return battle
        battle = battle.with_state(target, state)
        if mines:
            battle = reveal_mines(battle, ship.id, self.weapon)
        return (
            after_damage(battle, target.id, dice)
            if beaten or "control" in state.stance.ecm
            else battle
        )


def _actives_stop(battle: Battle, victim: Victim, now: Condition, weapon: Weapon) -> bool:
    """EX-37: spend a try on a hit if the owner's policy says so, and say whether it worked."""
    state, ship = victim.state, victim.ship.id
    wanted = weapon.system in ACTIVES_STOP[plan_of(battle, ship).actives]
    if not (wanted and state.tries < now.computer and actives_ready(victim.spec, state)):
        return False
    victim.state = replace(state, tries=state.tries + 1, charges=state.charges - 1)
    return victim.dice.check(actives_roll(ship, state, now))


def mines_unnoticed(battle: Battle, ship: int, weapon: str) -> bool:
    """EX-35: whether a ship has laid these mines, and none has been spotted or gone off."""
    for laid in battle.shared.mines:
        if laid.ship == ship and laid.weapon == weapon and not laid.seen:
            return True
    return False


def reveal_mines(battle: Battle, ship: int, weapon: str) -> Battle:
    mines = battle.shared.mines
    seen = [replace(m, seen=True) if m.ship == ship and m.weapon == weapon else m for m in mines]
    return with_shared(battle, mines=tuple(seen))


def land_flight(battle: Battle, flight: Flight, log: Scribe) -> Battle:
    """EX-32: one flight of missiles reaches its target."""
    flights = list(battle.shared.flights)
    flights.remove(flight)
    ship, target = battle.ships[flight.ship], battle.ships[flight.target]
    verb = "reaches" if flight.count == 1 else "reach"
    log.say("{2} from {0} {3} {1} | EX-32", ship, target, counted(flight.count, "missile"), verb)
    salvo = Salvo(flight.ship, flight.target, "missiles", flight.count)
    return with_shared(battle, flights=tuple(flights)).then(salvo)
