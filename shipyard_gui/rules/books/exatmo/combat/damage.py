"""What a damage roll does to a ship (EX-39 to EX-49)."""

from msgspec.structs import replace

from shipyard_gui.rules.dice.pools import D100
from shipyard_gui.rules.dice.questions import OTHER, Check, Roll, Total
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import Table, swap

from ..design.fields import AR_FLOOR
from ..design.spec import TURN_DAYS, Spec, spec_of
from ..design.systems import (
    ATTACK_ECM,
    DEFENSIVE_ECM,
    DESTROYED,
    DISABLED,
    FULL,
    NAMES,
    POINT,
    damage_grade,
    per_cent,
    portion,
    scaled,
)
from ..state import Ship, State
from .condition import LEVEL_SYSTEMS, condition_of, in_same_condition, shield_strength
from .ending import VITAL_SYSTEMS
from .locations import TENTHS_LEFT, damage_rolls, extent_roll, outer_layer
from .rolls import actives_ready, actives_roll

HARDENED = frozenset({"shields", "bombs", "naval_artillery"})  # EX-43
MAGAZINES = {"artillery": 1, "grenades": 1, "bombs": 2, "naval_artillery": 3}  # EX-48
UNITS = {"attack_ecm": ATTACK_ECM, "defensive_ecm": DEFENSIVE_ECM}
_SPECIAL = frozenset({"hull_ar", "fuel", "actives", *UNITS})
_JARRING = LEVEL_SYSTEMS.union(ATTACK_ECM, DEFENSIVE_ECM)
SPHINCTER_LOSES, SPHINCTER_WINS = 10, 90  # EX-48: up to the first, and from the second


class Victim:
    """One ship while one step damages it. `state` is the ship as the damage so far leaves it.

    It is `jarred` once its levels or its ECM may differ from those of `ship`, and `in_peril` once
    it may have been defeated. Most hits do neither.
    """

    def __init__(self, ship: Ship, attacker: int, rulings: Table, dice: Dice) -> None:
        self.ship, self.rulings, self.dice = ship, rulings, dice
        self.rolls = damage_rolls(ship.design, ship.id, attacker, rulings)
        self.spec: Spec = self.rolls.spec
        self.state: State = ship.state
        self.before = ship.state.function  # as the attack began
        self.jarred = self.in_peril = False

    def damaged(self) -> Ship:
        if self.jarred:
            return replace(self.ship, state=self.state)
        return in_same_condition(self.ship, self.state)

    def hit(self, damage: Total, power: int, shielded: bool) -> None:
        """One damage roll of a weapon that has this function, less what shields take (EX-38)."""
        hps = self.dice.ask(damage)
        if power != FULL:
            hps = portion(hps, power)
        if hps < 0:  # the group's own dice may subtract
            hps = 0
        if shielded and (absorbed := shield_strength(self.state, condition_of(self.ship))):
            if hps <= absorbed:
                if self.dice.logs:
                    self._note("The shields of {} absorb it | {} HPS of {} · EX-38", hps, absorbed)
                if self.rulings["shields_wear"]:
                    self._lower("shields", self.extent("shields", 0), 0)
                return
            hps -= absorbed
            if self.dice.logs:
                self._note("It pierces the shields of {} | {} HPS pass · EX-38", hps)
        self.damage(self.locate(), hps)

    def locate(self) -> str:
        question = self.rolls[outer_layer(self.spec, self.state)]
        while not (location := question.lands[self.dice.ask(question)]):
            self._note("Nothing of {} is there to hit: roll again | EX-41")
        return location

    def extent(self, location: str, hps: int | None) -> int:
        if not (self.rolls.hps_a_point and hps) or location in HARDENED:
            return self.dice.ask(self.rolls.extent)
        bonus = hps // self.rolls.hps_a_point
        return self.dice.ask(extent_roll(self.rolls.roller, self.rolls.secret, bonus))

    def damage(self, location: str, hps: int | None, extent: int | None = None) -> None:
        """Damage a location. Rams and explosions have no HPS; a ram brings its own extent."""
        if location in _SPECIAL:
            if location == "hull_ar":
                return self._wear_armour(hps, extent)
            if location == "fuel":
                return self._spill_fuel(self.extent(location, hps) if extent is None else extent)
            if location in UNITS:  # EX-14: the best one left takes the hit
                units = UNITS[location][: self.spec.units]
                location = max(units, key=self.state.function.__getattribute__)
            elif self._actives_save_themselves():
                return None
        if getattr(self.state.function, location) < DESTROYED:
            return self._note("It strikes only wreckage on {} | EX-41")
        return self._lower(location, self.extent(location, hps) if extent is None else extent, hps)

    def _actives_save_themselves(self) -> bool:
        state = self.state
        if self.ship.out or not actives_ready(self.spec, state):
            return False
        question = actives_roll(self.ship.id, state, condition_of(self.damaged()))
        if self.rolls.secret:
            question = replace(question, roll=replace(question.roll, secret=True))
        return self.dice.check(question)

    def _wear_armour(self, hps: int | None, extent: int | None) -> None:
        """EX-46, and EX-40 for the guns."""
        before, method = self.state.ar, self.rulings["armour_wear"]
        if hps is not None and method == "subtract":
            ar = before - hps
        else:
            tenths = TENTHS_LEFT[self.extent("hull_ar", hps) if extent is None else extent]
            core = 400 if hps is not None and method == "above 400" else 0
            ar = core + (before - core) * tenths // 10
        self.state = replace(self.state, ar=max(AR_FLOOR, ar))
        if ar > AR_FLOOR:
            self._note("{}: Hull AR is hit | {} to {} · EX-46", before, ar)
        else:
            self._alert("{}: Hull AR is worn through | {} to {} · EX-46", before, AR_FLOOR)
        if "guns" in self.spec.fitted and self.state.function.guns >= DESTROYED:
            self._note("The airlock guns of {} share the hit | EX-40")
            self._lower("guns", self.extent("guns", hps) if extent is None else extent, hps)

    def _spill_fuel(self, extent: int) -> None:
        before = self.state.fuel
        fuel = before * TENTHS_LEFT[extent] // 10
        self.state = replace(self.state, fuel=fuel, dry=fuel < TURN_DAYS)
        self.in_peril = True
        if fuel < before:
            self._note("{} loses fuel | {} days to {} · EX-44", before, fuel)

    def _lower(self, system: str, extent: int, hps: int | None) -> None:
        state, tenths = self.state, TENTHS_LEFT[extent]
        before = getattr(state.function, system)
        after = before * tenths // 10
        function, patches = replace(state.function, **{system: after}), state.patches
        for patch in patches:
            if patch[0] == system:
                patches = swap(patches, patches.index(patch), (system, patch[1] * tenths // 10))
        self.state = replace(state, function=function, patches=patches)
        if system in _JARRING:
            self.jarred = True
        if system in VITAL_SYSTEMS:
            self.in_peril = True
        if self.dice.logs:
            self._report(system, before, after, hps)
        if after < DESTROYED:
            if system == "life_support":  # EX-47
                self.state = replace(self.state, function=replace(function, computer=0))
                self.jarred = True
            elif system in MAGAZINES and getattr(self.before, system) == FULL:
                self._magazine(system)

    def _magazine(self, system: str) -> None:
        """EX-48."""
        roll = Roll(
            "Sphincter roll", OTHER, self.ship.id, D100, rule="EX-48", secret=self.rolls.secret
        )
        rolled = self.dice.ask(Total(roll))
        explodes = rolled <= SPHINCTER_LOSES
        if SPHINCTER_LOSES < rolled < SPHINCTER_WINS:
            second = replace(roll, label="The d100 to beat", low=True)
            explodes = not self.dice.check(Check(second, rolled - 1, ("explodes", "holds")))
        if explodes:
            self._alert("{}: the magazine of its {} explodes | EX-48", NAMES[system].lower())
            for _ in range(MAGAZINES[system]):
                self.damage(self.locate(), None)

    def _report(self, system: str, before: int, after: int, hps: int | None) -> None:
        name = self.spec.name(system)
        if before >= DISABLED > after or before >= DESTROYED > after:
            fate = damage_grade(after).lower()
            self._alert("{}: {} {} | {} to {}", name, fate, per_cent(before), per_cent(after))
        elif after < before:
            working = per_cent(before), per_cent(after), damage_grade(after)
            self._note("{}: {} damaged | {} to {}, {}", name, *working)
        if system == "hull" and after < DISABLED <= before:
            leak = "can be managed" if after >= DESTROYED else "cannot be managed"
            if after < DESTROYED and self.before.hull == FULL:
                self._alert("{} decompresses: all in that section die | EX-47")
            else:
                self._note("{} leaks air: it {}, and there is time to leave | EX-47", leak)
        elif system == "software" and after < before:
            programs = len(self.spec.programs)
            kept = scaled(programs, after)
            if kept < scaled(programs, before):
                self._note("{} loses programs of its choice | keeps {} of {}", kept, programs)
        elif system in ("cargo", "crew") and (hurt := wounds(hps or 0, self.state.ar)):
            self._note("Anybody in that part of {} is hurt | {} HPS each · EX-49", hurt)

    def _note(self, template: str, *values: object) -> None:
        if self.dice.logs:
            self.dice.note(template, self.ship, *values, secret=self.rolls.secret)

    def _alert(self, template: str, *values: object) -> None:
        if self.dice.logs:
            self.dice.alert(template, self.ship, *values, secret=self.rolls.secret)


def wounds(hps: int, ar: int) -> int:
    """EX-49: what people in a hit location take."""
    return max(0, hps - ar // 10)


def harm(ship: Ship) -> float:
    """Points of function lost. Hull AR counts as one system, from whole down to 420."""
    spec, state = spec_of(ship.design), ship.state
    lost = sum(FULL - function for function in spec.functions(state.function)) / POINT
    return lost + 100 * max(0, spec.ar - state.ar) / max(1, spec.ar - AR_FLOOR)
