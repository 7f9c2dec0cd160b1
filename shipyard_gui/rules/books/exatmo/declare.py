"""The one menu of a ship's turn: its declarations (EX-05)."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...battle.menus import Menu, Offer, Order
from ...battle.state import Decision
from ...design.fields import Choice, Field, Option, Switch
from ...dice.sources import Dice, Scribe
from ...dice.working import percent
from ...values import NOBODY, counted
from .catalogue import MINI_MISSILES, MISSILES, TYPES, Weapon
from .closing import attempts, can_close, closing_roll
from .ecm import EFFECTS, control_roll, grip, hide_roll, subject
from .escape import has_planet, hindrance, must_outrun
from .kit import TURN_DAYS, kit_of
from .levels import (
    ASSIST_AIM,
    GUARD_AR,
    levels,
    shield_strength,
    turns_of_fuel,
    unit_function,
    works,
)
from .plans import controllable, drafted, mechanic_key, open_modes, unit_key
from .repairs import NOTHING, URGENT, ability, best_points, can_work, repair_roll, repairable
from .rolls import actives_ready, actives_roll, damaging
from .salvo import after_damage, shot_roll
from .state import (
    ESCAPES,
    Closing,
    Fight,
    Plan,
    Vessel,
    in_sight,
    plan_of,
    sharing,
    spend,
    with_plan,
)
from .systems import NAMES, per_cent, portion
from .weapons import GUNS, LAUNCHERS, flight_time, open_to_mines, outruns, salvo_size, shots

ECM, ATTACKS, DEFENCES, HELM, REPAIRS = "ECM", "Attacks", "Defences", "Helm", "Repairs"
REPAIR_SIZES = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50)
MOVES = {
    "hold": "Hold station",
    "pursue": "Pursue the target",
    "orbit": "Orbit the planet",
    "run": "Escape: run",
    "dive": "Escape: dive into the atmosphere",
    "jump": "Escape: jump",
}
COUNTERS = (
    Option("close", "Rams and boarders"),
    Option("any", "Any attack"),
    Option("ask", "Ask each time"),
    Option("never", "Never"),
)
ACTIVES = (
    Option("all", "Every hit"),
    Option("heavy", "Artillery, missiles and mines"),
    Option("bombs", "Only missiles and mines"),
    Option("never", "Keep the charges"),
)


class Form:
    """The settings of one ship's menu. Chances are against the enemy's last known ECM."""

    def __init__(self, battle: Fight, ship: Vessel, plan: Plan) -> None:
        self.battle, self.plan, self.kit = battle, plan, kit_of(ship.design)
        self.grip = grip(battle, ship)
        self.actual = ship
        stance = replace(ship.state.stance, ecm=plan.ecm, busy=busy(plan))
        self.ship = replace(ship, state=replace(ship.state, stance=stance))
        self.state, self.level = self.ship.state, levels(self.ship)
        self.target = None if plan.target == NOBODY else battle.ships[plan.target]

    def settings(self) -> tuple[Field, ...]:
        return (*self._ecm(), *self._attacks(), *self._defences(), *self._helm(), *self._repairs())

    def _mode(self, unit: int, mode: str) -> Option:
        function, level = unit_function(self.state, unit, mode), self.level.ecm
        if mode == "defence":
            return Option(mode, f"Defence: +{portion(GUARD_AR * level, function):,} AR")
        if mode == "assist":
            return Option(mode, f"Assist: +{portion(ASSIST_AIM * level, function):,} to hit")
        if mode == "hide":
            chance = percent(hide_roll(self.ship, function).p)
            label = "Stay hidden" if self.state.cloaked else f"Hide: {chance}"
            return Option(mode, label, help="An attack gives the ship away.")
        if self.grip and self.grip[1].system == self.plan.control:
            return Option(mode, f"Keep control of {self.grip[0].name}")
        return Option(mode, f"Control: {percent(control_roll(self.ship, NOBODY, function).p)}")

    def _ecm(self) -> Iterator[Field]:
        plan = self.plan
        for unit, mode in enumerate(plan.ecm):
            if able := open_modes(self.battle, self.actual, unit, plan.target):
                label = f"Unit {unit + 1}" if self.kit.units > 1 else "Mode"
                kind = Choice(tuple(self._mode(unit, each) for each in able))
                text = "Equal modes do not stack. Only a Defence unit can break an enemy's control."
                yield Field(unit_key(unit), label, kind, mode, ECM, text, "EX-14")
        if "control" in plan.ecm:
            systems = controllable(self.battle, self.actual, plan.target)
            kind = Choice(tuple(Option(s, f"{s.capitalize()}: {EFFECTS[s]}") for s in systems))
            text = "A system that resists cannot be tried again. Picking another lets go."
            yield Field("control", "System", kind, plan.control, ECM, text, "EX-17")

    def _odds(self, weapon: Weapon) -> str:
        """12 at 40%."""
        size, target = salvo_size(self.ship, weapon), self.target
        if self.plan.move in ESCAPES and not weapon.spotted_on:
            return "not while escaping"
        if target is None or target.out:
            return str(size) if weapon.per_level else "no target"
        if weapon is MINI_MISSILES and outruns(self.battle, target, self.ship):
            return "it outruns them"
        if weapon is MISSILES:  # those due this turn arrive before the next are fired
            flying = tuple(f for f in self.battle.shared.flights if f.due > self.battle.round)
            size = shots(sharing(self.battle, flights=flying), self.ship, target, weapon)
            if not size:
                return "all in flight"
        question = shot_roll(self.ship, target, weapon, self.battle.rulings)
        text = f"{size} at " * bool(weapon.per_level) + percent(damaging(question))
        turns = flight_time(self.level, levels(target)) if weapon is MISSILES else 0
        return f"{text}, in {counted(turns, 'turn')}" if turns else text

    def _attacks(self) -> Iterator[Field]:
        for system in TYPES:
            wish = getattr(self.plan, system)
            if system in GUNS:
                weapon = GUNS[system]
                if salvo_size(self.ship, weapon) and self.plan.move not in ESCAPES:
                    label, arm = f"{weapon.title}: {self._odds(weapon)}", self.kit.arms[system]
                    text = f"{arm.name}, {arm.damage} HPS."
                    yield Field(system, label, Switch(), wish, ATTACKS, text, weapon.rule)
            elif salvo_size(self.ship, LAUNCHERS[system][0]):
                missiles, mines = LAUNCHERS[system]
                arm, target = self.kit.arms[system], self.target
                exposed = target and open_to_mines(self.battle, self.ship, target)
                likely = mines if exposed or self.plan.move in ESCAPES else missiles
                kind = Choice(
                    (
                        Option("either", f"Auto: {likely.key}, {self._odds(likely)}"),
                        Option("missiles", f"{missiles.title}: {self._odds(missiles)}"),
                        Option("mines", f"{mines.title}: {self._odds(mines)}"),
                        Option("hold", "Hold fire"),
                    )
                )
                text = (
                    f"{arm.name}, {arm.damage} HPS. {mines.title} ignore ECM and shields, but reach"
                    " only a ship that orbits, pursues, rams, boards or is unaware. Auto"
                    f" lays them when it can, and otherwise fires {missiles.key}."
                )
                yield Field(system, NAMES[system], kind, wish, ATTACKS, text, missiles.rule)
        if self.plan.move not in ESCAPES:
            yield from self._closing("ramming", "Ram", "EX-22")
            yield from self._closing("boarding", "Board", "EX-26")

    def _closing(self, kind: Closing, verb: str, rule: str) -> Iterator[Field]:
        ship, target = self.ship, self.target
        if target is None or not can_close(ship, target, kind):
            return
        if target.out:
            label = f"{verb}: certain"
        else:
            chance = percent(closing_roll(ship, target, kind, self.battle.rulings).p)
            label = (
                f"{verb}: {chance}, {counted(attempts(ship, target, kind).left, 'try', 'tries')}"
            )
        text = "It opens this ship to the target's mines and counter."
        yield Field(kind, label, Switch(), getattr(self.plan, kind), ATTACKS, text, rule)

    def _defences(self) -> Iterator[Field]:
        plan, state = self.plan, self.state
        if works(self.kit, state, "shields"):
            label = f"Raise shields: {shield_strength(state, self.level):,} HPS"
            text = f"They burn {TURN_DAYS} more days of fuel a turn."
            yield Field("shields", label, Switch(), plan.shields, DEFENCES, text, "EX-38")
        if actives_ready(self.kit, state):
            label = f"Actives: {percent(actives_roll(self.ship.id, state, self.level).p)}"
            text = f"{counted(self.level.computer, 'try', 'tries')} a turn, a charge each."
            yield Field("actives", label, Choice(ACTIVES), plan.actives, DEFENCES, text, "EX-37")
        if can_counter(self.ship):
            text = "A counter fires the heaviest unused weapon early, at the attacker."
            yield Field(
                "counter", "Counter", Choice(COUNTERS), plan.counter, DEFENCES, text, "EX-09"
            )

    def _helm(self) -> Iterator[Field]:
        battle, ship, fitted = self.battle, self.ship, self.kit.fitted
        planet = has_planet(battle)
        shown = {
            "orbit": planet,
            "dive": planet and "inatmo_drive" in fitted,
            "jump": "special_drive" in fitted,
        }
        moves = []
        for move, label in MOVES.items():
            if shown.get(move, True):
                if move == "run" and must_outrun(battle, ship):
                    label += ", if faster than its pursuers"
                why = hindrance(battle, ship, move, self.plan)
                moves.append(Option(move, label, why.capitalize()))
        text = (
            "A ship that escapes lays only mines, and leaves as the turn ends. Pursuit stops a"
            " damaged runner, but risks its mines."
        )
        yield Field("move", "Course", Choice(tuple(moves)), self.plan.move, HELM, text, "EX-13")
        if grapple := self.state.grapple:
            label = f"Let go of {battle.ships[grapple.target].name}"
            yield Field("let_go", label, Switch(), self.plan.let_go, HELM, rule="EX-27")

    def _repairs(self) -> Iterator[Field]:
        kit, state, plan = self.kit, self.state, self.plan
        able = [(place, m) for place, m in enumerate(kit.mechanics) if can_work(state, m)]
        damaged = repairable(kit, state.function)
        jobs = Choice(
            (
                Option(URGENT, "Whatever is most urgent"),
                *[
                    Option(s, f"{kit.name(s)}: {per_cent(getattr(state.function, s))}")
                    for s in damaged
                ],
                Option(NOTHING, "No repair"),
            )
        )
        text = "Mechanics on one job work as a team. Nobody assists and repairs in one turn."
        for place, mechanic in able:
            job = plan.repairs[place]
            yield Field(mechanic_key(place), mechanic.name, jobs, job, REPAIRS, text, "EX-51")
        if able and damaged:
            mechanic = able[0][1]
            skill = ability(state, (mechanic,))

            def size(points: int) -> str:
                chance = percent(repair_roll(self.ship.id, mechanic, points, skill).p)
                return f"{counted(points, 'point')}: {chance}"

            sizes = [Option(n, size(n)) for n in sorted({*REPAIR_SIZES, plan.points} - {0})]
            kind = Choice((Option(0, f"Best return, {size(best_points(mechanic, skill))}"), *sizes))
            text = f"The chance is for {mechanic.name} alone."
            yield Field("points", "Restore", kind, plan.points, REPAIRS, text, "EX-51")


def can_counter(ship: Vessel) -> bool:
    kit = kit_of(ship.design)
    return any(works(kit, ship.state, system) for system in kit.arms)


def busy(plan: Plan) -> tuple[int, ...]:
    return tuple([place for place, job in enumerate(plan.repairs) if job != NOTHING])


def summary(ship: Vessel, plan: Plan) -> str:
    """ECM defence · shields up · ram."""
    kit, control = kit_of(ship.design), f"control of {subject(plan.control)}"
    modes = [control if mode == "control" else mode for mode in plan.ecm if mode != "off"]
    parts = (
        modes and f"ECM {', '.join(modes)}",
        works(kit, ship.state, "shields") and f"shields {'up' if plan.shields else 'down'}",
        plan.move != "hold" and MOVES[plan.move].lower(),
        plan.ramming and "ram",
        plan.boarding and "board",
        plan.let_go and "let go",
    )
    return " · ".join(part for part in parts if part)


class Declare(Decision, frozen=True, tag="declare"):
    def menu(self, battle: Fight, draft: Order) -> Menu:
        ship = battle.ships[self.ship]
        plan = drafted(battle, ship, draft)
        if plan.move in ESCAPES:
            label = "Declare an escape"
        elif plan.target == NOBODY:
            label = "Declare, with no enemy in sight"
        else:
            label = f"Declare against {battle.ships[plan.target].name}"
        shielded = plan.shields and works(kit_of(ship.design), ship.state, "shields")
        fuel = f"fuel for {counted(turns_of_fuel(ship.state, shielded), 'turn')}"
        detail = " · ".join(filter(None, (summary(ship, plan), fuel)))
        offers = (
            Offer("declare", label, detail[0].upper() + detail[1:], rule="EX-05"),
            Offer("surrender", "Surrender", "The ship is defeated", rule="EX-11", minor=True),
        )
        targets = tuple([other.id for other in battle.ships if in_sight(ship, other)])
        settings = Form(battle, ship, plan).settings()
        return Menu("Declare for this turn, in secret", offers, settings, targets, plan.target)

    def apply(self, battle: Fight, order: Order, log: Scribe) -> Fight:
        ship = battle.ships[self.ship]
        if order.verb == "surrender":
            log.say("{} surrenders", ship)
            return after_damage(battle.altered(ship.id, bridge="surrendered"), ship.id, log)
        plan = drafted(battle, ship, order)
        if log.logs:
            log.say("{} declares | {}", ship, summary(ship, plan), secret=True)
        return with_plan(battle, ship.id, plan)

    def run(self, battle: Fight, dice: Dice) -> Fight:
        """A ship that is skipped keeps its defences, and makes no attack this turn."""
        for attack in (*TYPES, "ramming", "boarding", "control"):
            battle = spend(battle, self.ship, attack)
        plan = replace(plan_of(battle, self.ship), ramming=False, boarding=False)
        return with_plan(battle, self.ship, plan)
