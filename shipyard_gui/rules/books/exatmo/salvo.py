"""The attack rolls of a salvo, its damage, and the end of the battle (EX-01, EX-37, EX-55)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...battle import Step
from ...dice import Dice, Scribe
from ...questions import Check
from ...values import NOBODY, ShipId, Table, counted
from .catalogue import NAVAL, WEAPONS, Weapon, WeaponKey
from .damage import Victim
from .defeat import cause, judged, tidied
from .kit import kit_of
from .levels import ASSIST_AIM, GUARD_AR, ecm_effect, levels, levels_of, shield_strength
from .rolls import Aim, actives_ready, actives_roll, attack_roll, hps_roll
from .state import Count, Fight, Flight, Vessel, plan_of, sharing
from .systems import FULL, portion

# EX-37: the hits on which each policy spends a try.
ACTIVES_STOP = {
    "all": ("artillery", "grenades", "bombs"),
    "heavy": ("artillery", "bombs"),
    "bombs": ("bombs",),
    "never": (),
}


def aim(ship: Vessel, weapon: Weapon, rulings: Table) -> Aim:
    """EX-15, EX-29, EX-30: a ship's bonuses with one weapon."""
    level = levels(ship)
    gunnery = level.aim * level.gunnery if rulings["gunnery_for_all"] or not weapon.per_level else 0
    assist = 0 if weapon.spotted_on else ecm_effect(ship.state, level, "assist", ASSIST_AIM)
    return Aim(ship.id, weapon.key, level.gunner, gunnery, assist)


def shot_roll(ship: Vessel, target: Vessel, weapon: Weapon, rulings: Table) -> Check:
    """One attack roll, as things stand."""
    state = target.state
    guard = 0 if weapon.spotted_on else ecm_effect(state, levels(target), "defence", GUARD_AR)
    return attack_roll(aim(ship, weapon, rulings), target.id, state.ar, guard)


class Salvo(Step, frozen=True):
    """Shots that have reached their target.

    At the table each shot is a step, so the battle can be saved or overruled between two.
    With no log to keep, the same shots follow one another within one step.
    """

    ship: ShipId
    target: ShipId
    weapon: WeaponKey
    left: Annotated[int, Meta(ge=1, le=10_000)]
    fired: Count = 0
    landed: Count = 0

    def run(self, battle: Fight, dice: Dice) -> Fight:
        ship, target, weapon = (
            battle.ships[self.ship],
            battle.ships[self.target],
            WEAPONS[self.weapon],
        )
        arm = kit_of(ship.design).arms.get(weapon.system)
        if arm is None or target.out or ship.out == "removed":
            return battle
        rulings, mines = battle.rulings, weapon.spotted_on
        victim = Victim(target, ship.id, rulings, dice)
        kit, bonuses, ask = victim.kit, aim(ship, weapon, rulings), dice.ask
        damage = hps_roll(ship.id, arm.damage, bonuses.who, weapon.rule)
        power = FULL if weapon.per_level else getattr(ship.state.function, weapon.system)
        defended = kit.charges and weapon.system in ACTIVES_STOP[plan_of(battle, target.id).actives]
        shots, fired, landed, beaten = 1 if dice.logs else self.left, 0, 0, ""
        while fired < shots and not beaten:
            state = victim.state
            level = levels_of(kit, state)
            guard = 0 if mines else ecm_effect(state, level, "defence", GUARD_AR)
            question, outcome = attack_roll(bonuses, target.id, state.ar, guard), 0
            while fired < shots and not outcome:
                fired += 1
                outcome = ask(question)
            if not outcome:
                break
            if mines:
                dice.note("A {} goes off against {}", weapon.shot.lower(), target)
            if defended and state.tries < level.computer and actives_ready(kit, state):
                victim.state = replace(state, tries=state.tries + 1, charges=state.charges - 1)
                if dice.check(actives_roll(target.id, state, level)):
                    continue
            landed += 1
            victim.before = state.function
            absorbed = shield_strength(state, level) if state.stance.shields and not mines else 0
            victim.hit(portion(max(0, ask(damage)), power), absorbed)
            if weapon is NAVAL and outcome == question.good:  # EX-33
                victim.hit(portion(max(0, ask(damage)), power), 0)
            beaten = cause(victim.state, rulings)
        if victim.state is not target.state:
            battle = battle.with_state(target, victim.state)
            if mines:
                battle = mines_seen(battle, ship.id, self.weapon)
        if fired < self.left and not beaten:
            tally = self.fired + fired, self.landed + landed
            battle = battle.then(Salvo(ship.id, target.id, self.weapon, self.left - fired, *tally))
        elif dice.logs:
            _sum_up(target, weapon, self.fired + fired, self.landed + landed, dice)
        return after_damage(battle, target.id, dice) if landed else battle


def _sum_up(target: Vessel, weapon: Weapon, fired: int, landed: int, log: Scribe) -> None:
    if landed:
        log.alert("{} takes {}", target, counted(landed, "hit") + f" of {fired}" * (fired > 1))
    elif not weapon.spotted_on:
        log.note("{} is unharmed", target)


def mines_seen(battle: Fight, ship: int, weapon: str) -> Fight:
    mines = battle.shared.mines
    seen = [replace(m, seen=True) if m.ship == ship and m.weapon == weapon else m for m in mines]
    return sharing(battle, mines=tuple(seen))


def after_damage(battle: Fight, ship: int, log: Scribe) -> Fight:
    """What follows from a ship's new state: a lost control, its defeat, the battle's end."""
    state = battle.ships[ship].state
    if "control" in state.stance.ecm:
        battle = tidied(battle, log)
    return decided(judged(battle, ship, log)) if cause(state, battle.rulings) else battle


def arriving(battle: Fight, flight: Flight, log: Scribe) -> Fight:
    """EX-32: one flight of missiles reaches its target."""
    flights = list(battle.shared.flights)
    flights.remove(flight)
    ship, target = battle.ships[flight.ship], battle.ships[flight.target]
    verb = "reaches" if flight.count == 1 else "reach"
    log.say("{2} from {0} {3} {1} | EX-32", ship, target, counted(flight.count, "missile"), verb)
    salvo = Salvo(flight.ship, flight.target, "missiles", flight.count)
    return sharing(battle, flights=tuple(flights)).then(salvo)


class LastMissiles(Step, frozen=True):
    """EX-55: one side is left, and wins if it outlives the missiles still in flight."""

    def run(self, battle: Fight, dice: Dice) -> Fight:
        flights = battle.shared.flights
        if flights and len(battle.sides_left()) < 2:
            return arriving(battle.then(self), min(flights, key=lambda flight: flight.due), dice)
        return decided(battle)


def decided(battle: Fight) -> Fight:
    """EX-55: the battle, ended if at most one side is left."""
    left = battle.sides_left()
    if len(left) > 1 or LastMissiles() in battle.agenda:
        return battle
    if battle.shared.flights:
        return battle.then(LastMissiles())
    if not left:
        return battle.ended(NOBODY, "no ship is left in the fight")
    winner = min(left)
    fates = {ship.out for ship in battle.ships if ship.side != winner} - {"removed"}
    if "escaped" not in fates:
        return battle.ended(winner)
    return battle.ended(winner, "the rest have escaped" if len(fates) > 1 else "the enemy has fled")
