"""A design worked out once into what the rules read."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import astuple, replace

from shipyard_gui.rules.design.modules import figures_in_play, roll_modifiers, total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.pools import Pool, parse_pool
from shipyard_gui.rules.dice.questions import DAMAGE

from .catalogue import NAVAL, NAVAL_FACTOR, TYPES
from .crew import Person, spare_hand
from .fields import BOOK_ID, FIELDS
from .fittings import BOARDERS
from .software import ENGINEERING, FUEL_CONTROL, GUNNERY, WEAPONS, switched_on
from .systems import ATTACK_ECM, DEFENSIVE_ECM, NAMES, SYSTEMS, Function

TURN_DAYS, MONTH_DAYS = 7, 28  # EX-10
CHARGES_A_TONNE = 2  # EX-37
_PROGRAMS = {"gunnery_program": "Gunnery", "damage_program": "Damage reports"}


class Arm(NamedTuple):
    name: str
    damage: Pool
    full_damage: Pool  # with what modules add


def _arm(system: str, name: str, damage: str, bonus: int) -> Arm:
    pool = parse_pool(damage)
    if system == NAVAL.system:
        pool = replace(pool, times=pool.times * NAVAL_FACTOR, plus=pool.plus * NAVAL_FACTOR)
    return Arm(name, pool, replace(pool, plus=pool.plus + bonus))


class Spec:
    """Never changed, and compared by identity so that it is a cheap key for caches."""

    def __init__(self, design: Design) -> None:
        figures = self.figures = figures_in_play(design, BOOK_ID, FIELDS)
        self.bonuses = roll_modifiers(figures, FIELDS)  # EX-72
        self.party: int = figures["party_level"] + total(self.bonuses[BOARDERS])
        self.computer: int = figures["computer_level"]
        self.drive: int = figures["exatmo_drive"]
        self.ar: int = figures["hull_ar"]
        self.running = switched_on(figures["software"])[: self.computer]  # EX-74
        self.aims = figures["gunnery_program"] or GUNNERY in self.running or WEAPONS in self.running
        self.fuel: int = figures["fuel_months"] * MONTH_DAYS
        if FUEL_CONTROL in self.running:  # EX-75
            self.fuel += self.fuel // 2
        self.units: int = figures["ecm_units"]
        self.charges: int = figures["tonnes"] * CHARGES_A_TONNE if figures["actives"] else 0
        self.crew = tuple(Person(**row) for row in figures["crew"])
        living = sum(not person.robot for person in self.crew)
        self.couched: bool = figures["gravity_couches"] >= max(1, living)  # EX-79
        self.mechanics = tuple(person for person in self.crew if "mechanic" in person.posts)
        if ENGINEERING in self.running and self.crew and not self.mechanics:
            self.mechanics = (spare_hand(robot=not living),)
        self.arms = {
            system: _arm(system, row["name"], row["damage"], total(self.bonuses[DAMAGE]))
            for system in TYPES
            for row in figures[system][:1]
        }
        self.programs: tuple[str, ...] = (
            *(name for key, name in _PROGRAMS.items() if figures[key]),
            *(row["name"] for row in figures["software"]),
        )
        has = {
            **figures,
            "exatmo_feed": self.drive,  # EX-80, as are the next two
            "ramming": self.drive and figures["ramming"],
            "boarding": self.drive and figures["boarding"],
            "inatmo_feed": figures["inatmo_drive"],
            "special_feed": figures["special_drive"],
            "software": self.programs,
            "robots": any(person.robot for person in self.crew),
            "crew": living,
            **dict.fromkeys(ATTACK_ECM[self.units :] + DEFENSIVE_ECM[self.units :]),
        }
        self.systems = tuple(system for system in SYSTEMS if has.get(system, True))
        self._fitted_of = itemgetter(*map(SYSTEMS.index, self.systems))
        self.fitted = frozenset(self.systems)

    def functions(self, function: Function) -> tuple[int, ...]:
        """That of each of `systems`."""
        functions: tuple[int, ...] = self._fitted_of(astuple(function))
        return functions

    def name(self, system: str) -> str:
        """A lone ECM unit needs no number."""
        return NAMES[system].removesuffix(" 1") if self.units == 1 else NAMES[system]


spec_of = lru_cache(maxsize=2048)(Spec)
