"""Where a hit lands, and how hard (EX-41, EX-42, EX-44, EX-45)."""

from functools import lru_cache

from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.pools import D100
from shipyard_gui.rules.dice.questions import DAMAGE, Ladder, Lookup, Roll, Rows, ladder_of
from shipyard_gui.rules.values import Kept, Table

from ..design.fields import AR_FLOOR
from ..design.spec import Spec, spec_of
from ..design.systems import DESTROYED, DISABLED, NAMES
from ..state import State

# Each location with the lowest d100 that gives it, in the groups of EX-41.
GROUPS = (
    {"hull": 1},
    {"inatmo_drive": 12, "exatmo_drive": 16, "special_drive": 20},
    {"inatmo_feed": 24, "exatmo_feed": 29, "special_feed": 34, "fuel": 39, "consumption": 44},
    {"computer": 49, "robots": 50, "software": 52},
    {"cargo": 54},
    {"crew": 61},
    {"gravity": 63, "hull_ar": 64, "defensive_ecm": 68, "shields": 72, "guns": 76, "actives": 80},
    {
        "attack_ecm": 82,
        "ramming": 84,
        "artillery": 87,
        "boarding": 90,
        "grenades": 93,
        "bombs": 96,
        "naval_artillery": 99,
    },
    {"referee": 100},
)
LOCATIONS = {key: start for group in GROUPS for key, start in group.items()}
LOCATION_ROWS = Rows(tuple(LOCATIONS.values())[1:], tuple(NAMES[key] for key in LOCATIONS))
ONION = frozenset({"shields", "hull_ar", "hull", "gravity"})

TRIVIAL, MINOR, MAJOR, CRITICAL, DESTROYING = range(5)
EXTENT_ROWS = Rows((11, 61, 91, 100), ("Trivial", "Minor", "Major", "Critical", "Destroyed"))
TENTHS_LEFT = (10, 9, 6, 3, 0)
HPS_A_POINT = {"off": 0, "per five": 5, "per point": 1}  # EX-43


class Location(Lookup, frozen=True):
    """The location table for one ship. `lands` has nothing for a row that is rolled again.

    Real dice may show such a row. Its odds leave those rows out, which is all that rolling
    again comes to, so sampling and enumerating never repeat the question.
    """

    lands: tuple[str, ...]

    @Kept
    def ladder(self) -> Ladder:
        outcomes, ways, _ = Lookup(self.roll, self.rows).ladder
        return ladder_of({row: n for row, n in zip(outcomes, ways, strict=True) if self.lands[row]})


def has_location(spec: Spec, location: str) -> bool:
    return location in ("fuel", "hull_ar") or not spec.fitted.isdisjoint(
        (location, f"{location}_1")
    )


@lru_cache(maxsize=4096)
def landings(spec: Spec, layer: str, move: bool) -> tuple[str, ...]:
    """What each row of the table damages while `layer` is outermost; nothing for a reroll."""
    lands = []
    for group in map(list, GROUPS):
        for place in range(len(group)):
            candidates = group[place:] + group[:place] if move else group[place : place + 1]
            key = next((key for key in candidates if has_location(spec, key)), "")
            if key in ONION:
                past_hull = layer in ("gravity", "life_support")
                key = "" if past_hull and key != "gravity" else layer
            lands.append(key)
    return tuple(lands)


def outer_layer(spec: Spec, state: State) -> str:
    """EX-45: the outermost layer of the onion that still stands."""
    function = state.function
    if function.shields >= DISABLED and "shields" in spec.fitted:
        return "shields"
    if state.ar > AR_FLOOR:
        return "hull_ar"
    if function.hull >= DISABLED:
        return "hull"
    return "gravity" if function.gravity >= DESTROYED else "life_support"


@lru_cache(maxsize=8192)
def location_roll(roller: int, secret: bool, spec: Spec, layer: str, move: bool) -> Location:
    roll = Roll("Location", DAMAGE, roller, D100, rule="EX-44", secret=secret)
    return Location(roll, LOCATION_ROWS, landings(spec, layer, move))


@lru_cache(maxsize=8192)
def extent_roll(roller: int, secret: bool, bonus: int = 0) -> Lookup:
    roll = Roll("Extent", DAMAGE, roller, D100, (("HPS", bonus),), rule="EX-42", secret=secret)
    return Lookup(roll, EXTENT_ROWS)


class DamageRolls(dict[str, Location]):
    """How one attacker's damage to one ship is rolled: the location, by its outermost layer."""

    __slots__ = ("_move", "extent", "hps_a_point", "roller", "secret", "spec")

    def __init__(self, design: Design, ship: int, attacker: int, rulings: Table) -> None:
        self.spec, self._move = spec_of(design), rulings["move_missing"]
        self.secret: bool = not rulings["public_damage"]  # EX-56: then its own side rolls
        self.roller = ship if self.secret else attacker
        self.hps_a_point = HPS_A_POINT[rulings["damage_adjustment"]]
        self.extent = extent_roll(self.roller, self.secret)  # with no bonus

    def __missing__(self, layer: str) -> Location:
        roll = self[layer] = location_roll(self.roller, self.secret, self.spec, layer, self._move)
        return roll


damage_rolls = lru_cache(maxsize=4096)(DamageRolls)
