"""The attack rolls of a salvo, and its damage (EX-01, EX-37)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.questions import ATTACK, DAMAGE, Check, Total
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId, Table, counted

from ..design.catalogue import NAVAL, WEAPONS, Weapon, WeaponKey
from ..design.spec import spec_of
from ..design.systems import FULL, portion
from ..state import Battle, Count, Flight, Ship, plan_of, with_shared
from .condition import ASSIST_AIM, GUARD_AR, Condition, condition_of, ecm_effect, shield_strength
from .damage import Victim
from .ending import after_damage, defeat_cause, drop_broken_ties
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


def aim(ship: Ship, weapon: Weapon, rulings: Table) -> Aim:
    """A ship's bonuses with one weapon. ECM does not assist mines (EX-15)."""
    now = condition_of(ship)
    assist = 0 if weapon.spotted_on else ecm_effect(ship.state, now, "assist", ASSIST_AIM)
    bonus, modules = gunnery(now, weapon, rulings), now.spec.bonuses[ATTACK]
    return Aim(ship.id, weapon.key, now.gunner, bonus, assist, modules)


def shot_roll(ship: Ship, target: Ship, weapon: Weapon, rulings: Table) -> Check:
    """One attack roll, as things stand."""
    state = target.state
    guard = 0 if weapon.spotted_on else ecm_effect(state, condition_of(target), "defence", GUARD_AR)
    return attack_roll(aim(ship, weapon, rulings), target.id, state.ar, guard)


class Salvo(Step, frozen=True, tag="salvo"):
    """Shots that have reached their target. A step resolves one, and queues the rest."""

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
        question = shot_roll(ship, target, weapon, battle.rulings)
        fired, outcome = dice.attempt(question, self.left)
        if not outcome:
            return self._go_on(battle, fired, self.grazes, dice)
        if weapon.spotted_on:
            battle = _set_off_mine(battle, ship, target, weapon, dice)
        victim, grazes = Victim(target, ship.id, battle.rulings, dice), self.grazes
        if not (target.state.charges and _actives_stop(battle, victim, weapon)):
            hit = question.words[outcome] == "hit"
            modules = spec_of(ship.design).bonuses[DAMAGE]
            damage = hps_roll(ship.id, arm.damage, modules, question.roll.who, weapon.rule)
            _roll_damage(ship, victim, weapon, damage, hit)
            if not hit:
                grazes += 1
        battle = battle.with_state(target, victim.state)
        if defeat_cause(victim.state, battle.rulings):
            self._report_grazes(battle, grazes, dice)
            return after_damage(battle, target.id, dice)
        battle = self._go_on(battle, fired, grazes, dice)
        if "control" in victim.state.stance.ecm:  # the hit may have cost it its control
            return drop_broken_ties(battle, dice)
        return battle

    def _go_on(self, battle: Battle, fired: int, grazes: int, log: Scribe) -> Battle:
        if left := self.left - fired:
            return battle.then(Salvo(self.ship, self.target, self.weapon, left, grazes))
        self._report_grazes(battle, grazes, log)
        return battle

    def _report_grazes(self, battle: Battle, grazes: int, log: Scribe) -> None:
        if grazes and log.logs:
            near, rule = counted(grazes, "near miss", "near misses"), WEAPONS[self.weapon].rule
            log.alert("{} is caught by {} | {}", battle.ships[self.target], near, rule)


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
