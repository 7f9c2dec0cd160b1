"""Step 1: taking control, breaking it and hiding (EX-14 to EX-20, EX-56)."""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import Menu, Offer, Order
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.dice.pools import D4, D6
from shipyard_gui.rules.dice.questions import ATTACK, DEFENCE, Check
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import NOBODY, ShipId, counted, swap

from ..design.fittings import ECM
from ..design.spec import spec_of
from ..design.systems import DISABLED, portion
from ..state import (
    ESCAPES,
    HELD,
    Battle,
    Controlled,
    Count,
    Hold,
    Mode,
    Ship,
    in_sight,
    plan_of,
    spend,
    spent_by,
)
from .attacks import engage
from .condition import ECM_CHANCE, GUARD_AR, condition_of, ecm_effect, mode_function, unit_function
from .rolls import D4_LESS_1, plain_roll, success_roll

CONTROL_CHANCE, BREAK_CHANCE, HIDE_CHANCE = 8, 15, 9

# EX-18, the most useful first.
EFFECTS: dict[Controlled, str] = {
    "computer": "loses 1d4−1 levels",
    "drives": "lose 1d4 levels",
    "gravity": "no crew skills or repairs",
    "life support": "no crew skills or repairs",
    "fuel": "1d6 months are locked",
    "airlocks": "no boarding or guns",
    "robot": "no robot gunner",
    "probe": "reads its damage",
}
_MODES: tuple[Mode, ...] = ("defence", "assist", "control", "hide")
_AMOUNTS = {"computer": D4_LESS_1, "drives": D4, "fuel": D6}


def control_roll(ship: Ship, target: int, function: int) -> Check:
    """EX-17, by a unit of this function."""
    now = condition_of(ship)
    chance = (
        ("control", portion(CONTROL_CHANCE * now.ecm, function)),
        ("ECM assist", ecm_effect(ship.state, now, "assist", ECM_CHANCE)),
        *now.spec.bonuses[ECM],
    )
    return success_roll("ECM control", ATTACK, ship.id, chance, now.operator, "EX-17", target)


def break_roll(ship: Ship, function: int) -> Check:
    """EX-19."""
    now = condition_of(ship)
    chance = (("break", portion(BREAK_CHANCE * now.ecm, function)), *now.spec.bonuses[ECM])
    return success_roll("Break control", DEFENCE, ship.id, chance, now.operator, "EX-19")


def hide_roll(ship: Ship, function: int) -> Check:
    """EX-20."""
    now = condition_of(ship)
    chance = (("hide", portion(HIDE_CHANCE * now.ecm, function)), *now.spec.bonuses[ECM])
    return success_roll("Hide", DEFENCE, ship.id, chance, now.operator, "EX-20")


def modes(ship: Ship, unit: int) -> tuple[Mode, ...]:
    """What one unit can be set to, Defence first."""
    state = ship.state
    able = _MODES[:-1] if state.engaged else _MODES
    return tuple([mode for mode in able if unit_function(state, unit, mode) >= DISABLED])


def guarded(ship: Ship) -> tuple[Mode, ...]:
    """With every unit on Defence that can be."""
    units = range(spec_of(ship.design).units)
    return tuple(["defence" if "defence" in modes(ship, unit) else "off" for unit in units])


def grip(battle: Battle, ship: Ship) -> tuple[Ship, Hold] | None:
    """The control that this ship has over another, if any."""
    if "control" in ship.state.stance.ecm:
        for other in battle.where(HELD):
            for hold in other.state.held:
                if hold.by == ship.id:
                    return other, hold
    return None


def untried(battle: Battle, ship: Ship, target: Ship) -> tuple[Controlled, ...]:
    """EX-17: the target's systems that this ship has not yet failed against."""
    robots = "robots" in spec_of(target.design).fitted
    return _untried(ship.state.resisted, target.id, robots, battle.rulings["public_damage"])


@lru_cache(maxsize=2048)
def _untried(
    resisted: tuple[tuple[int, Controlled], ...], target: int, robots: bool, public: bool
) -> tuple[Controlled, ...]:
    lacking = {"robot": not robots, "probe": public}
    return tuple([key for key in EFFECTS if not lacking.get(key) and (target, key) not in resisted])


def describe(hold: Hold) -> str:
    """computer −2 levels."""
    if hold.system == "fuel":
        return f"fuel, {counted(hold.amount, 'month')} locked"
    if hold.system in _AMOUNTS:
        return f"{hold.system} −{counted(hold.amount, 'level')}"
    return f"{subject(hold.system)}: {EFFECTS[hold.system]}"


def subject(system: str) -> str:
    return "damage reports" if system == "probe" else system


def will_control(battle: Battle, ship: Ship) -> bool:
    stance = ship.state.stance
    if "control" not in stance.ecm or stance.target == NOBODY or stance.move in ESCAPES:
        return False
    target = battle.ships[stance.target]
    return (
        not (ship.out or target.out or grip(battle, ship))
        and in_sight(battle, ship, target)
        and mode_function(ship.state, "control") >= DISABLED
        and "control" not in spent_by(battle, ship.id)
        and plan_of(battle, ship.id).control in untried(battle, ship, target)
    )


class Control(Step, frozen=True, tag="control"):
    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if not will_control(battle, ship):
            return battle
        target, system = battle.ships[ship.state.stance.target], plan_of(battle, ship.id).control
        battle = spend(engage(battle, ship, target, dice), ship.id, "control")
        dice.say("{0} turns its ECM on the {2} of {1} | EX-17", ship, target, subject(system))
        if not dice.check(control_roll(ship, target.id, mode_function(ship.state, "control"))):
            return battle.altered(ship.id, resisted=(*ship.state.resisted, (target.id, system)))
        pool = _AMOUNTS.get(system)
        lost = max(0, dice.ask(plain_roll("Effect", ship.id, pool, "EX-18"))) if pool else 0
        hold = Hold(ship.id, system, lost)
        values = subject(system), describe(hold)
        dice.alert("{0} controls the {2} of {1} | {3} · EX-18", ship, target, *values)
        if system == "probe":
            battle = battle.put(battle.ships[target.id].known_to(ship.side))
        return battle.altered(target.id, held=(*target.state.held, hold))


def _with_mode(battle: Battle, ship: Ship, unit: int, mode: Mode) -> Battle:
    stance = ship.state.stance
    return battle.altered(ship.id, stance=replace(stance, ecm=swap(stance.ecm, unit, mode)))


def _in_mode(ship: Ship, unit: int, mode: Mode) -> bool:
    state = ship.state
    declared = state.stance.ecm[unit : unit + 1] == (mode,)
    return declared and not ship.out and unit_function(state, unit, mode) >= DISABLED


class Defend(Decision, frozen=True, tag="defend"):
    """EX-14: a Defence unit of a controlled ship either guards or tries to break free."""

    unit: Count

    def waits(self, battle: Battle) -> bool:
        ship = battle.ships[self.ship]
        return bool(ship.state.held) and _in_mode(ship, self.unit, "defence")

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ship = battle.ships[self.ship]
        function = unit_function(ship.state, self.unit, "defence")
        offers = [
            Offer(
                f"break {hold.by}",
                f"Break the control of its {subject(hold.system)}",
                f"{describe(hold).capitalize()}. This unit adds no AR this turn",
                question=break_roll(ship, function),
                rule="EX-19",
                aimed=False,
                post="ecm",
            )
            for hold in ship.state.held
        ]
        ar = portion(GUARD_AR * condition_of(ship).ecm, function)
        guard = Offer(
            "guard",
            "Keep defending",
            f"+{ar:,} AR this turn",
            rule="EX-16",
            aimed=False,
            post="ecm",
        )
        spare = ship.state.stance.ecm.count("defence") > 1  # Enter never drops the only guard
        offers.insert(len(offers) if spare else 0, guard)
        return Menu(f"{ship.name} is under ECM control", tuple(offers))

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        if order.verb == "guard":
            return battle
        battle = _with_mode(battle, battle.ships[self.ship], self.unit, "break")
        return battle.then(Break(self.ship, self.unit, int(order.verb.split()[1])))


class Break(Step, frozen=True, tag="break"):
    ship: ShipId
    unit: Count
    by: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        held = tuple(hold for hold in ship.state.held if hold.by != self.by)
        if held == ship.state.held or not _in_mode(ship, self.unit, "break"):
            return battle
        dice.say("{} fights the ECM control | EX-19", ship)
        if not dice.check(break_roll(ship, unit_function(ship.state, self.unit, "break"))):
            return battle
        dice.alert("{} breaks the control", ship)
        return battle.altered(ship.id, held=held)


class Hide(Step, frozen=True, tag="hide"):
    """EX-20. A ship that is attacked first cannot hide, and its unit defends instead."""

    ship: ShipId
    unit: Count

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.state.cloaked or not _in_mode(ship, self.unit, "hide"):
            return battle
        if ship.state.engaged:
            dice.say("{} is too late to hide, and defends instead | EX-20", ship)
            return _with_mode(battle, ship, self.unit, "defence").then(Defend(ship.id, self.unit))
        dice.say("{} tries to hide | EX-20", ship)
        if not dice.check(hide_roll(ship, unit_function(ship.state, self.unit, "hide"))):
            return battle
        dice.alert("{} vanishes from the sensors", ship)
        return battle.altered(ship.id, cloaked=True)


def defences(battle: Battle, controlled: bool) -> list[Hide | Defend]:
    """The steps of the Defence and Hide units, after the control rolls if there are any."""
    steps: list[Hide | Defend] = []
    for ship in battle.ships:
        state = ship.state
        ecm = state.stance.ecm
        if "hide" in ecm and not state.cloaked:
            steps.append(Hide(ship.id, ecm.index("hide")))
        if controlled or state.held:
            steps += [Defend(ship.id, unit) for unit, mode in enumerate(ecm) if mode == "defence"]
    return steps
