"""Firing: what can be fired at whom, and counters (EX-08, EX-09, EX-29 to EX-36)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, cast

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import Menu, Offer, Order
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.book import Attack
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId, Table, counted

from ..design.catalogue import (
    ARTILLERY,
    CLOSE_COUNTERS,
    MINES,
    MINI_MINES,
    MINI_MISSILES,
    MISSILES,
    NAVAL,
    TYPES,
    WEAPONS,
    Weapon,
    WeaponKey,
)
from ..design.spec import spec_of
from ..design.systems import DISABLED, scaled
from ..state import (
    ESCAPES,
    Battle,
    Flight,
    Minefield,
    Mines,
    Ship,
    go_on,
    go_on_behind,
    grips,
    in_sight,
    is_attached,
    plan_of,
    spend,
    spent_by,
    with_shared,
)
from .condition import Condition, condition_of, in_same_condition, spare_fuel
from .rolls import lookout_roll
from .salvo import Salvo, land_flight, mines_unnoticed, reveal_mines, shot_roll, strike

OUTRUNS_BY = 3  # EX-31
NAVAL_DAYS = 1  # EX-33
LAUNCHERS = {"grenades": (MINI_MISSILES, MINI_MINES), "bombs": (MISSILES, MINES)}
GUNS = {"artillery": ARTILLERY, "naval_artillery": NAVAL}

Ready = tuple[Ship, Weapon, int]  # a target, and so many shots that can be fired at it now


def closing_on(ship: Ship, other: Ship) -> bool:
    stance = ship.state.stance
    return stance.target == other.id and (stance.ramming or stance.boarding)


def open_to_mines(battle: Battle, ship: Ship, target: Ship) -> bool:
    """EX-34: the target is attached to this ship, comes after it, orbits or is unaware of it."""
    state, its = ship.state, target.state
    if (state.grapple and grips(ship, target)) or (its.grapple and grips(target, ship)):
        return True
    stance = its.stance
    if stance.target == ship.id and (stance.move == "pursue" or stance.ramming or stance.boarding):
        return True
    unaware = ship.hidden or state.cloaked or 0 < state.sprang == battle.round
    return unaware or stance.move == "orbit"


def outruns(battle: Battle, target: Ship, ship: Ship) -> bool:
    """EX-31."""
    faster = condition_of(target).drive - condition_of(ship).drive >= OUTRUNS_BY
    return faster and not closing_on(target, ship) and not is_attached(battle, target)


def flight_time(ours: Condition, theirs: Condition) -> int:
    """EX-32."""
    return max(0, theirs.drive - ours.drive)


def salvo_level(now: Condition, by_skill: bool) -> int:
    """EX-04: the level that sets a salvo's size."""
    return now.gunnery if by_skill else now.computer


@lru_cache(maxsize=8192)
def full_salvo(weapon: Weapon, now: Condition, function: int, by_skill: bool) -> int:
    """EX-29 to EX-34: the shots in a turn of a weapon that has fuel."""
    if weapon.system not in now.spec.arms:
        return 0
    if weapon.per_level:
        return scaled(weapon.per_level * salvo_level(now, by_skill), function)
    return int(function >= DISABLED and (weapon is ARTILLERY or now.naval))


def salvo_size(ship: Ship, weapon: Weapon, rulings: Table) -> int:
    """The shots that a weapon has in a turn, whatever its target."""
    if weapon is NAVAL and spare_fuel(ship.state) < NAVAL_DAYS:
        return 0
    function = getattr(ship.state.function, weapon.system)
    return full_salvo(weapon, condition_of(ship), function, rulings["skill_adds_shots"])


def shots(battle: Battle, ship: Ship, target: Ship, weapon: Weapon) -> int:
    """The shots that a weapon can fire at this target now."""
    if weapon.spotted_on and not open_to_mines(battle, ship, target):
        return 0
    return reaching(battle, ship, target, weapon)


def reaching(battle: Battle, ship: Ship, target: Ship, weapon: Weapon) -> int:
    """The `shots` of a weapon that bears on the target (EX-31, EX-32)."""
    size = salvo_size(ship, weapon, battle.rulings)
    if weapon is MINI_MISSILES:
        return 0 if outruns(battle, target, ship) else size
    if weapon is MISSILES:
        for flight in battle.shared.flights:
            if flight.ship == ship.id:
                size = max(0, size - flight.count)
    return size


def can_aim(battle: Battle, ship: Ship, target: Ship) -> bool:
    """EX-12: both are in the fight."""
    return not (ship.out or target.out) and in_sight(battle, ship, target)


def fires_while(weapon: Weapon, escaping: bool) -> bool:
    """EX-13: only mines while escaping."""
    return not escaping or weapon.spotted_on > 0


def may_fire(battle: Battle, ship: Ship, target: Ship, weapon: Weapon) -> bool:
    """EX-08: once a turn."""
    return (
        weapon.system not in spent_by(battle, ship.id)
        and fires_while(weapon, ship.state.stance.move in ESCAPES)
        and can_aim(battle, ship, target)
    )


def shots_allowed(battle: Battle, ship: Ship, target: Ship, weapon: Weapon) -> int:
    return may_fire(battle, ship, target, weapon) and shots(battle, ship, target, weapon)


def chosen_weapon(system: str, wish: object, exposed: bool) -> Weapon | None:
    """How a system is fired, given what was declared and whether its target is open to mines."""
    if system in GUNS:
        return GUNS[system] if wish else None
    missiles, mines = LAUNCHERS[system]
    if wish == "either":
        return mines if exposed else missiles
    if wish == "missiles":
        return missiles
    return mines if wish == "mines" else None


def engage(battle: Battle, ship: Ship, target: Ship, log: Scribe) -> Battle:
    """Every attack ends the attacker's hiding, and both ships' chance to hide (EX-20)."""
    if ship.hidden or ship.state.cloaked:
        if not ship.hidden:
            log.say("{} comes out of hiding | EX-20", ship)
        battle = battle.revealed(ship.id, log).altered(ship.id, cloaked=False, sprang=battle.round)
    if not ship.state.engaged:
        battle = battle.altered(ship.id, engaged=True)
    return battle if target.state.engaged else battle.altered(target.id, engaged=True)


def shots_in_words(weapon: Weapon, count: int) -> str:
    """12 mini-missiles; its artillery."""
    return counted(count, weapon.shot.lower()) if weapon.per_level else f"its {weapon.shot.lower()}"


class Fire(Step, frozen=True, tag="fire"):
    ship: ShipId
    target: ShipId
    weapon: WeaponKey
    counter: bool = False

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        weapon = WEAPONS[self.weapon]
        count = shots_allowed(battle, ship, target, weapon)
        return fire(battle, ship, (target, weapon, count), dice, self.counter) if count else battle


def fire(battle: Battle, ship: Ship, ready: Ready, dice: Dice, counter: bool = False) -> Battle:
    target, weapon, count = ready
    if (
        dice.logs
        or ship.hidden
        or ship.state.cloaked
        or not (ship.state.engaged and target.state.engaged)
    ):
        battle = engage(battle, ship, target, dice)
        if dice.logs:
            _announce(ship, ready, counter, dice)
        ship, target = battle.ships[ship.id], battle.ships[target.id]
    agenda, battle = battle.agenda, spend(battle, ship.id, weapon.system)
    if weapon.spotted_on:
        battle = _lay(battle, ship, target, weapon, count, dice)
    elif weapon is MISSILES and (turns := flight_time(condition_of(ship), condition_of(target))):
        dice.alert("They reach {} in {} | EX-32", target, counted(turns, "turn"))
        flight = Flight(ship.id, target.id, count, battle.round, battle.round + turns)
        battle = with_shared(battle, flights=(*battle.shared.flights, flight))
    else:
        if weapon is NAVAL:
            ship = in_same_condition(ship, replace(ship.state, fuel=ship.state.fuel - NAVAL_DAYS))
            battle = battle.put(ship)
        if dice.runs_on:
            battle = strike(battle, ship, target, weapon, count, dice)
        else:
            battle = battle.then(Salvo(ship.id, target.id, weapon.key, count))
    if counter or not weapon.counters or plan_of(battle, target.id).counter not in _ANY:
        return battle
    return go_on_behind(battle, agenda, (Counter(target.id, ship.id, weapon.key),), dice)


def _lay(battle: Battle, ship: Ship, target: Ship, mines: Weapon, count: int, dice: Dice) -> Battle:
    spotted = dice.runs_on and _spots(target, mines, dice)
    shared, laid = (
        battle.shared,
        Minefield(ship.id, target.id, cast(Mines, mines.key), count, spotted),
    )
    battle = replace(battle, shared=replace(shared, mines=(*shared.mines, laid)))
    if not dice.runs_on:
        return battle.then(Spot(Salvo(ship.id, target.id, mines.key, count)))
    return battle if spotted else strike(battle, ship, target, mines, count, dice)


def _announce(ship: Ship, ready: Ready, counter: bool, log: Scribe) -> None:
    target, weapon, count = ready
    if counter:
        template = "{0} counters {1} with {2} | {3} · EX-09"
    elif weapon.spotted_on:
        template = "{0} lays {2} for {1} | {3} · {4}"
    else:
        template = "{0} fires {2} at {1} | {3} · {4}"
    arm = spec_of(ship.design).arms[weapon.system]
    values = shots_in_words(weapon, count), f"{arm.name}, {arm.full_damage} HPS", weapon.rule
    log.say(template, ship, target, *values, secret=bool(weapon.spotted_on))


def _spots(target: Ship, mines: Weapon, dice: Dice) -> bool:
    """EX-35: one roll for the salvo, and success avoids it all."""
    now = condition_of(target)
    spotted = dice.check(lookout_roll(target.id, now.watch, now.lookout, mines.spotted_on))
    if spotted:
        dice.alert("{} spots the {} and avoids them | EX-35", target, mines.key)
    return spotted


class Spot(Step, frozen=True, tag="spot"):
    """The target's chance to avoid mines."""

    salvo: Salvo

    def run(self, battle: Battle, dice: Dice) -> Battle:
        target, weapon = battle.ships[self.salvo.target], WEAPONS[self.salvo.weapon]
        if target.out or not weapon.spotted_on:
            return battle
        if _spots(target, weapon, dice):
            return reveal_mines(battle, self.salvo.ship, weapon.key)
        return go_on(battle, self.salvo, dice)


class Arrive(Step, frozen=True, tag="arrive"):
    """A ship's missiles that are due, one flight after another."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        flight = due_flight(battle, self.ship)
        return land_flight(battle.then(self), flight, dice) if flight else battle


def due_flight(battle: Battle, ship: int) -> Flight | None:
    for flight in battle.shared.flights:
        if flight.ship == ship and flight.due <= battle.round:
            return flight
    return None


_ANY = ("any", "ask")
_COUNTERS = {
    attack: tuple(WEAPONS[key] for key in keys)
    for attack, keys in (
        *((weapon.key, weapon.counters) for weapon in WEAPONS.values()),
        ("ramming", CLOSE_COUNTERS),
        ("boarding", CLOSE_COUNTERS),
    )
}


class Counter(Decision, frozen=True, tag="counter"):
    """EX-09: one unused weapon, fired early at an attacker. It waits only if asked to."""

    attacker: ShipId
    attack: WeaponKey | Literal["ramming", "boarding"]

    def ready(self, battle: Battle) -> Iterator[Ready]:
        """The weapons that can answer, the heaviest first."""
        ship, attacker = battle.ships[self.ship], battle.ships[self.attacker]
        if self.attack == "mini-mines" and mines_unnoticed(battle, attacker.id, self.attack):
            return
        for weapon in _COUNTERS[self.attack]:
            if count := shots_allowed(battle, ship, attacker, weapon):
                yield attacker, weapon, count

    def weapons(self, battle: Battle) -> Iterator[Weapon]:
        return (weapon for _, weapon, _ in self.ready(battle))

    def waits(self, battle: Battle) -> bool:
        return plan_of(battle, self.ship).counter == "ask" and any(self.weapons(battle))

    def run(self, battle: Battle, dice: Dice) -> Battle:
        if plan_of(battle, self.ship).counter not in ("never", "ask"):
            for ready in self.ready(battle):
                return fire(battle, battle.ships[self.ship], ready, dice, counter=True)
        return battle

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ship, attacker = battle.ships[self.ship], battle.ships[self.attacker]
        offers = [
            Offer(
                weapon.key,
                f"Counter with {shots_in_words(weapon, shots(battle, ship, attacker, weapon))}",
                "Unless they are spotted. " * bool(weapon.spotted_on)
                + "This is its use for the turn",
                question=shot_roll(ship, attacker, weapon, battle.rulings),
                rule="EX-09",
                aimed=False,
                post="gunner",
            )
            for weapon in self.weapons(battle)
        ]
        attack = WEAPONS[self.attack].title.lower() if self.attack in WEAPONS else self.attack
        return Menu(
            f"Counter the {attack} of {attacker.name}?",
            (*offers, Offer("pass", "Hold fire", aimed=False, post="gunner")),
        )

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        for weapon in self.weapons(battle):
            if weapon.key == order.verb:
                return battle.then(Fire(self.ship, self.attacker, weapon.key, counter=True))
        return battle


def attack_rolls(battle: Battle, ship: Ship, target: Ship) -> tuple[Attack, ...]:
    arms = spec_of(ship.design).arms
    return tuple(
        Attack(
            f"{weapon.title} ({arms[weapon.system].name})",
            shot_roll(ship, target, weapon, battle.rulings),
        )
        for weapon in WEAPONS.values()
        if shots(battle, ship, target, weapon)
    )


def volley(battle: Battle, ship: Ship, target: Ship) -> tuple[Step, ...]:
    """Every weapon once. Missiles are counted as if they arrived in the same turn."""
    steps: list[Step] = []
    for system in TYPES:
        weapon = chosen_weapon(system, "either", open_to_mines(battle, ship, target))
        if weapon and (count := shots(battle, ship, target, weapon)):
            salvo = Salvo(ship.id, target.id, weapon.key, count)
            steps.append(Spot(salvo) if weapon.spotted_on else salvo)
    return tuple(steps)
