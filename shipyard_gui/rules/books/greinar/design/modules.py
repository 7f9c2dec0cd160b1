"""GR-26 and GR-29 to GR-35: the modules, and what each threshold of damage does."""

from bisect import bisect
from typing import NamedTuple

from shipyard_gui.rules.values import signed

# A ship's parts are these five modules, then its weapons.
HULL, ENGINE, LIFE_SUPPORT, CONTROLS, SENSORS_COMMS, FIRST_WEAPON = range(6)
WHOLE, AT_75, AT_50, AT_25, GONE = range(5)
SHARES = (100, 75, 50, 25, 0)
TOTAL_LIMIT = 3  # GR-28, in VEP


class Penalty(NamedTuple):
    """One row of a module's table, with whatever carries on from milder rows (GR-29)."""

    hit: int = 0
    pilot: int = 0
    navigate: int = 0
    engineer: int = 0
    initiative: int = 0
    mc: int = 0
    speed: int = 0
    text: str = ""

    @property
    def words(self) -> str:
        both = self.pilot == self.navigate
        figures = (
            ("hit", self.hit),
            ("Pilot and Navigate" if both else "Pilot", self.pilot),
            ("Navigate", 0 if both else self.navigate),
            ("init", self.initiative),
            ("MC", self.mc),
            ("speed", self.speed),
            ("Engineer", self.engineer),
        )
        parts = (self.text, *(f"{name} {signed(value)}" for name, value in figures if value))
        return ", ".join(filter(None, parts))

    def news(self, milder: "Penalty") -> str:
        """What this row changes, in words."""
        changed = {k: v for k, v in self._asdict().items() if v != getattr(milder, k)}
        return Penalty(**changed).words


class Module(NamedTuple):
    name: str
    halves: int  # its hull points, in halves of VEP
    first_face: int  # on the location d20
    called: int
    rule: str
    penalties: tuple[Penalty, ...]  # by stage


def _rows(*rows: dict) -> tuple[Penalty, ...]:
    penalties = [Penalty()]
    for row in rows:
        penalties.append(penalties[-1]._replace(**row))
    return tuple(penalties)


MODULES = (
    Module(
        "Hull",
        halves=4,
        first_face=1,
        called=0,
        rule="GR-30",
        penalties=_rows(
            {"hit": -2, "text": "leaks"},
            {"hit": -4, "pilot": -25},
            {"hit": -6, "pilot": -50},
            {"text": "ship destroyed"},
        ),
    ),
    Module(
        "Engine",
        halves=3,
        first_face=11,
        called=-5,
        rule="GR-31",
        penalties=_rows(
            {"text": "no NLS or Foldspace"},
            {"speed": -1, "engineer": -25},
            {"speed": -3, "engineer": -50},
            {"speed": 0, "text": "speed and MC 0, may explode"},
        ),
    ),
    Module(
        "Life Support",
        halves=2,
        first_face=15,
        called=-8,
        rule="GR-32",
        penalties=_rows(
            {"text": "air for 75%"},
            {"text": "air for 50%"},
            {"text": "air for 25%, no gravity"},
            {"text": "air for nobody"},
        ),
    ),
    Module(
        "Controls",
        halves=1,
        first_face=17,
        called=-12,
        rule="GR-33",
        penalties=_rows(
            {"pilot": -25, "navigate": -25, "hit": -2, "initiative": 2},
            {"pilot": -50, "navigate": -50, "hit": -5, "initiative": 5, "mc": -1},
            {"pilot": -100, "navigate": -100, "hit": -8, "initiative": 8, "mc": -2},
            {"hit": -10, "initiative": 10, "mc": 0, "text": "flies straight on, MC 0"},
        ),
    ),
    Module(
        "Sensors & Comms",
        halves=1,
        first_face=18,
        called=-12,
        rule="GR-34",
        penalties=_rows(
            {"pilot": -20, "navigate": -20, "text": "no comms"},
            {"pilot": -40, "navigate": -40, "hit": -3, "initiative": 3, "mc": -1},
            {"pilot": -60, "navigate": -60, "hit": -5, "initiative": 5, "mc": -2},
            {"pilot": -120, "hit": -14, "mc": -5, "text": "no comms, sensors or boosts"},
        ),
    ),
)
WEAPON = Module(
    "Weapon",
    halves=0,
    first_face=19,
    called=-15,
    rule="GR-35",
    penalties=_rows({}, {"hit": -10}, {}, {"hit": 0, "text": "destroyed"}),
)
YOUR_CHOICE_FACE = 20


def module(part: int) -> Module:
    return MODULES[part] if part < FIRST_WEAPON else WEAPON


def stage(full: int, lost: int) -> int:
    """GR-29: how many of the thresholds 75, 50, 25 and 0% are reached, unrounded."""
    return bisect(losses(full), lost)


def losses(full: int) -> tuple[int, ...]:
    """The least that a part has lost at each stage of damage."""
    return tuple([full - threshold(full, reached) for reached in (AT_75, AT_50, AT_25, GONE)])


def threshold(full: int, reached: int) -> int:
    """The most points that can be left at a stage."""
    return full * (GONE - reached) // 4
