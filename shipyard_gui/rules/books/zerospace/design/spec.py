"""A design worked out once into what the rules read."""

from functools import lru_cache

from shipyard_gui.rules.design.modules import figures_in_play, roll_modifiers
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Frozen, Table

from .crew import GUNNER, Person
from .fields import BOOK_ID, FIELDS


class Spec(Frozen, frozen=True):
    """A design as the rules read it."""

    computer: int
    engines: int
    defenses: int
    mass: int
    weapons: int
    integrity: int
    fast_attack_craft: bool
    point_defense: bool
    integrity_field: bool
    camouflage: int
    enhanced_sensors: bool
    megaweapon: bool
    tractor: int
    overthrusters: bool
    medical_bay: int
    self_destruct: bool
    crew: tuple[Person, ...]  # the other gunners last
    listed: int  # how many of `crew` have a row of their own
    gunners: int  # all of them
    bonuses: Table  # ZS-61: what modules add to each kind of roll

    @property
    def shots(self) -> int:
        """ZS-20."""
        return min(self.weapons, self.gunners)


@lru_cache(maxsize=1024)
def spec_of(design: Design) -> Spec:
    figures = {**design.context, **figures_in_play(design, BOOK_ID, FIELDS)}
    figures["bonuses"] = roll_modifiers(figures, FIELDS)
    listed = tuple(Person(**row) for row in figures["crew"])
    others = tuple(
        Person(
            f"Gunner {number + 1}",
            (GUNNER,),
            figures["crew_agility"],
            figures["crew_reason"],
            named=figures["gunners_named"],
        )
        for number in range(figures["gunners"])
    )
    crew = listed + others
    figures.update(crew=crew, listed=len(listed), gunners=sum(GUNNER in h.posts for h in crew))
    return Spec(*(figures[name] for name in Spec.__struct_fields__))
