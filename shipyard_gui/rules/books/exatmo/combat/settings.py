"""The settings of a ship's declarations, each with its chance (EX-05)."""

from collections.abc import Iterator
from math import prod

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import at_post
from shipyard_gui.rules.crew.stations import station_at
from shipyard_gui.rules.design.fields import Choice, Field, Option, Switch
from shipyard_gui.rules.dice.working import near_misses, percent
from shipyard_gui.rules.values import NOBODY, counted, swap

from ..design.catalogue import MINI_MISSILES, MISSILES, TYPES, Weapon
from ..design.crew import Person, team
from ..design.spec import TURN_DAYS, spec_of
from ..design.systems import NAMES, per_cent, portion
from ..state import ESCAPES, Battle, Closing, Mode, Plan, Ship, with_shared
from .attacks import GUNS, LAUNCHERS, flight_time, open_to_mines, outruns, salvo_size, shots
from .closing import attempts, can_close, closing_roll
from .condition import (
    ASSIST_AIM,
    GUARD_AR,
    condition_of,
    mode_function,
    shield_strength,
    unit_function,
    works,
)
from .ecm import EFFECTS, control_roll, grip, guarded, hide_roll
from .movement import has_planet, hindrance, must_outrun
from .patches import (
    NOTHING,
    URGENT,
    ability,
    can_work,
    job_system,
    points_tried,
    repair_roll,
    repairable,
)
from .plans import busy_mechanics, controllable, mechanic_key, open_modes, unit_key
from .rolls import actives_ready, actives_roll
from .salvo import shot_roll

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


MINES_REACH = "They reach only a ship that this turn pursues, rams or boards this one, or orbits."


def as_declared(battle: Battle, ship: Ship, plan: Plan) -> Battle:
    """With a ship's ECM and mechanics as planned. Missiles due land before the next are fired."""
    stance = replace(ship.state.stance, ecm=plan.ecm, busy=busy_mechanics(plan))
    flying = tuple(flight for flight in battle.shared.flights if flight.due > battle.round)
    return with_shared(battle.altered(ship.id, stance=stance), flights=flying)


def _defending(ship: Ship) -> Ship:
    """As it would be if it declared Defence, which it may do whatever it did last turn."""
    if "defence" in ship.state.stance.ecm:
        return ship
    return ship.altered(stance=replace(ship.state.stance, ecm=guarded(ship)))


class Form:
    """The settings of one ship's menu."""

    def __init__(self, battle: Battle, ship: Ship, plan: Plan) -> None:
        self.battle, self.plan, self.spec = battle, plan, spec_of(ship.design)
        self.declared = as_declared(battle, ship, plan)
        self.grip = grip(battle, ship)
        self.actual = ship
        self.ship = self.declared.ships[ship.id]
        self.state, self.level = self.ship.state, condition_of(self.ship)
        self.target = None if plan.target == NOBODY else battle.ships[plan.target]

    def settings(self) -> tuple[Field, ...]:
        return (
            *at_post("ecm", self._ecm()),
            *at_post("gunner", self._attacks()),
            *at_post("actives", self._defences()),
            *at_post("pilot", self._helm()),
            *at_post("mechanic", self._repairs()),
        )

    def _mode(self, unit: int, mode: Mode) -> Option:
        """What the ship would have with this unit in that mode, and its others as they are."""
        modes = swap(self.plan.ecm, unit, mode)
        ship = self.ship.altered(stance=replace(self.state.stance, ecm=modes))
        function, level = mode_function(ship.state, mode), self.level.ecm
        if mode == "defence":
            label = f"Defence: +{portion(GUARD_AR * level, function):,} AR"
        elif mode == "assist":
            label = f"Assist: +{portion(ASSIST_AIM * level, function):,} to hit"
        elif mode == "hide" and self.state.cloaked:
            label = "Stay hidden"
        elif mode == "hide":
            first = unit_function(self.state, modes.index(mode), mode)
            label = f"Hide: {percent(hide_roll(ship, first).p)}"
        elif self.grip and self.grip[1].system == self.plan.control:
            label = f"Keep control of {self.grip[0].name}"
        else:
            label = f"Control: {percent(control_roll(ship, NOBODY, function).p)}"
        if modes.count(mode) > 1:
            text = "Another unit is in this mode, and equal modes do not stack."
            return Option(mode, f"{label} in all", help=text)
        return Option(mode, label, help="An attack gives the ship away." if mode == "hide" else "")

    def _ecm(self) -> Iterator[Field]:
        plan = self.plan
        for unit, mode in enumerate(plan.ecm):
            if able := open_modes(self.battle, self.actual, unit, plan.target):
                label = f"Unit {unit + 1}" if self.spec.units > 1 else "Mode"
                kind = Choice(tuple(self._mode(unit, each) for each in able))
                text = "Equal modes do not stack. Only a Defence unit can break an enemy's control."
                yield Field(
                    unit_key(unit), label, kind, default=mode, topic=ECM, help=text, rule="EX-14"
                )
        if "control" in plan.ecm:
            systems = controllable(self.battle, self.actual, plan.target)
            kind = Choice(tuple(Option(s, f"{s.capitalize()}: {EFFECTS[s]}") for s in systems))
            text = "A system that resists cannot be tried again. Picking another lets go."
            yield Field(
                "control", "System", kind, default=plan.control, topic=ECM, help=text, rule="EX-17"
            )

    def _size(self, weapon: Weapon) -> int:
        return salvo_size(self.ship, weapon, self.battle.rulings)

    def _chances(self, target: Ship, weapon: Weapon) -> list[str]:
        """If the target defends, and against its last known ECM."""
        return [
            percent(shot_roll(self.ship, each, weapon, self.battle.rulings).effect_chance)
            for each in (_defending(target), target)
        ]

    def _odds(self, weapon: Weapon) -> str:
        """12 at 40%, or 12 at 5–40%."""
        size, target = self._size(weapon), self.target
        if self.plan.move in ESCAPES and not weapon.spotted_on:
            return "not while escaping"
        if target is None or target.out:
            return str(size) if weapon.per_level else "no target"
        if weapon is MINI_MISSILES and outruns(self.battle, target, self.ship):
            return "it outruns them"
        if weapon is MISSILES and not (size := shots(self.declared, self.ship, target, weapon)):
            return "all in flight"
        least, most = self._chances(target, weapon)
        text = most if least == most else f"{least.removesuffix('%')}–{most}"
        if weapon.per_level:
            text = f"{size} at {text}"
        if weapon.spotted_on and not open_to_mines(self.battle, self.ship, target):
            return f"only if it closes, {text}"
        turns = flight_time(self.level, condition_of(target)) if weapon is MISSILES else 0
        return f"{text}, in {counted(turns, 'turn')}" if turns else text

    def _about(self, weapon: Weapon) -> str:
        """What its chance is made of, and when it counts."""
        sentences = []
        if self.target and not self.target.out:
            question = shot_roll(self.ship, self.target, weapon, self.battle.rulings)
            if near := near_misses(question):
                sentences.append(f"Its chance is {near}.")
            least, most = self._chances(self.target, weapon)
            if least != most:
                sentences.append(f"If {self.target.name} declares ECM Defence, it is {least}.")
        if weapon.spotted_on:
            sentences.append(MINES_REACH)
        return " ".join(sentences)

    def _launch(self, value: str, name: str, weapon: Weapon) -> Option:
        return Option(value, f"{name} {self._odds(weapon)}", help=self._about(weapon))

    def _attacks(self) -> Iterator[Field]:
        for system in TYPES:
            wish = getattr(self.plan, system)
            if system in GUNS:
                weapon = GUNS[system]
                if self._size(weapon) and self.plan.move not in ESCAPES:
                    label, arm = f"{weapon.title}: {self._odds(weapon)}", self.spec.arms[system]
                    yield Field(
                        system,
                        label,
                        Switch(),
                        default=wish,
                        topic=ATTACKS,
                        help=f"{arm.name}, {arm.full_damage} HPS.",
                        odds=self._about(weapon),
                        rule=weapon.rule,
                    )
            elif self._size(LAUNCHERS[system][0]):
                missiles, mines = LAUNCHERS[system]
                arm, target = self.spec.arms[system], self.target
                exposed = target and open_to_mines(self.battle, self.ship, target)
                likely = mines if exposed or self.plan.move in ESCAPES else missiles
                kind = Choice(
                    (
                        self._launch("either", f"Auto: {likely.key},", likely),
                        self._launch("missiles", f"{missiles.title}:", missiles),
                        self._launch("mines", f"{mines.title}:", mines),
                        Option("hold", "Hold fire"),
                    )
                )
                text = (
                    f"{arm.name}, {arm.full_damage} HPS. "
                    f"{mines.title} ignore ECM and shields, but reach"
                    " only a ship that orbits, pursues, rams, boards or is unaware. Auto"
                    f" lays them when it can, and otherwise fires {missiles.key}."
                )
                yield Field(
                    system,
                    NAMES[system],
                    kind,
                    default=wish,
                    topic=ATTACKS,
                    help=text,
                    odds=self._about(missiles),
                    rule=missiles.rule,
                )
        if self.plan.move not in ESCAPES:
            yield from self._closing("ramming", "Ram", "EX-22")
            yield from self._closing("boarding", "Board", "EX-26")

    def _closing(self, kind: Closing, verb: str, rule: str) -> Iterator[Field]:
        ship, target = self.ship, self.target
        if target is None or not can_close(self.battle, ship, target, kind):
            return
        if target.out:
            label = f"{verb}: certain"
        else:
            chance = percent(closing_roll(ship, target, kind, self.battle.rulings).p)
            label = (
                f"{verb}: {chance}, {counted(attempts(ship, target, kind).left, 'try', 'tries')}"
            )
        text = "It opens this ship to the target's mines and counter."
        yield Field(
            kind,
            label,
            Switch(),
            default=getattr(self.plan, kind),
            topic=ATTACKS,
            help=text,
            rule=rule,
            post="pilot",
        )

    def _defences(self) -> Iterator[Field]:
        plan, state = self.plan, self.state
        if works(self.spec, state, "shields"):
            label = f"Raise shields: {shield_strength(state, self.level):,} HPS"
            text = f"They burn {TURN_DAYS} more days of fuel a turn."
            yield Field(
                "shields",
                label,
                Switch(),
                default=plan.shields,
                topic=DEFENCES,
                help=text,
                rule="EX-38",
            )
        if actives_ready(self.spec, state):
            label = f"Actives: {percent(actives_roll(self.ship.id, state, self.level).p)}"
            text = f"{counted(self.level.computer, 'try', 'tries')} a turn, a charge each."
            yield Field(
                "actives",
                label,
                Choice(ACTIVES),
                default=plan.actives,
                topic=DEFENCES,
                help=text,
                rule="EX-37",
            )
        if can_counter(self.ship):
            text = "A counter fires the heaviest unused weapon early, at the attacker."
            yield Field(
                "counter",
                "Counter",
                Choice(COUNTERS),
                default=plan.counter,
                topic=DEFENCES,
                help=text,
                rule="EX-09",
                post="gunner",
            )

    def _helm(self) -> Iterator[Field]:
        battle, ship, fitted = self.battle, self.ship, self.spec.fitted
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
        yield Field(
            "move",
            "Course",
            Choice(tuple(moves)),
            default=self.plan.move,
            topic=HELM,
            help=text,
            rule="EX-13",
        )
        if grapple := self.state.grapple:
            label = f"Let go of {battle.ships[grapple.target].name}"
            yield Field(
                "let_go", label, Switch(), default=self.plan.let_go, topic=HELM, rule="EX-27"
            )

    def _repairs(self) -> Iterator[Field]:
        spec, state, plan = self.spec, self.state, self.plan
        able = [(place, m) for place, m in enumerate(spec.mechanics) if can_work(state, m)]
        damaged = repairable(spec, state.function)
        jobs = Choice(
            (
                Option(URGENT, "Whatever is most urgent"),
                *[
                    Option(s, f"{spec.name(s)}: {per_cent(getattr(state.function, s))}")
                    for s in damaged
                ],
                Option(NOTHING, "No repair"),
            )
        )
        text = "Mechanics on one job work as a team. Nobody assists and repairs in one turn."
        for place, mechanic in able:
            job = plan.repairs[place]
            station = station_at(self.battle, self.ship, "", mechanic.name)
            yield Field(
                mechanic_key(place),
                "Repairs" if station and station.named else mechanic.name,
                jobs,
                default=job,
                who=mechanic.name,
                topic=REPAIRS,
                help=text,
                rule="EX-51",
            )
        first_job = next((plan.repairs[p] for p, _ in able if plan.repairs[p] != NOTHING), NOTHING)
        if system := job_system(spec, state.function, first_job):
            crew = team((m for place, m in able if plan.repairs[place] == first_job), "repair")
            yield self._repair_size(system, crew)

    def _repair_size(self, system: str, crew: tuple[Person, ...]) -> Field:
        summed, function = ability(self.state, crew), getattr(self.state.function, system)
        program = condition_of(self.ship).engineering

        def size(wanted: int) -> str:
            points = points_tried(wanted, crew[0], summed, function, program)
            rolls = (repair_roll(self.ship.id, m, points, summed, program) for m in crew)
            fails = prod(1 - roll.chance for roll in rolls)
            capped = f"{wanted}, but it lacks only " if points < wanted else ""
            return f"{capped}{counted(points, 'point')}: {percent(1 - fails)}"

        sizes = [Option(n, size(n)) for n in sorted({*REPAIR_SIZES, self.plan.points} - {0})]
        names = " and ".join(mechanic.name for mechanic in crew)
        return Field(
            "points",
            "Restore",
            Choice((Option(0, f"Best return, {size(0)}"), *sizes)),
            default=self.plan.points,
            topic=REPAIRS,
            help=f"The chance is for {names}, at work on: {self.spec.name(system)}.",
            rule="EX-51",
        )


def can_counter(ship: Ship) -> bool:
    spec = spec_of(ship.design)
    return any(works(spec, ship.state, system) for system in spec.arms)
