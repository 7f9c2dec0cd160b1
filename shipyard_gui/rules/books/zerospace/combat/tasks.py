"""What a crew rolls besides fighting (ZS-09, ZS-13 to ZS-17, ZS-19, ZS-23, ZS-39)."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.changes.effects import Reveal
from shipyard_gui.rules.battle.ship import LOST
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.book import Task
from shipyard_gui.rules.design.fields import Choice, Field, Number, Option
from shipyard_gui.rules.dice.questions import LOSE_TIE_WIN, WIN, Contest, Roll
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, MaybeShip, ShipId, Table

from ..state import Battle, Ship
from . import rolls, tractors
from .attacks import why_stance_forbids
from .condition import condition_of
from .damage import lose_integrity
from .ending import check_ending

ROUTINE = 0
DIFFICULTIES = {0: "Routine", 3: "Moderate", 6: "Remarkable", 9: "Extreme", 12: "Inconceivable"}
COURSES = {
    0: "known ends, an established route",
    3: "unfamiliar destination or undocumented route",
    6: "incomplete data",
    9: "improvised data",
    12: "a blind guess",
}
MANOEUVRES = {
    0: "ordinary landing; docking with a still ship",
    3: "storm landing; obstacles; docking with a willing, moving ship",
    6: "through a half-built station at full speed; docking with an unwilling, moving ship",
    9: "asteroids, or unwilling docking, at full speed",
    12: "asteroids at full speed, blind",
}
SCAN_RANGES = ("Close or short", "Medium", "Long", "Beyond long")
SCANS = {
    "Locate an active ship or familiar signature": (0, 0, 0, 3),
    "Locate an inactive or disabled ship, or unfamiliar signature": (6, 6, 6, 9),
    "Analyse a familiar signature": (0, 0, 3, 6),
    "Analyse an unfamiliar signature": (3, 6, 9, 12),
}
Journey = Literal["within a region", "across a galaxy", "between galaxies"]
JOURNEYS: dict[Journey, str] = {
    "within a region": "hours to days",
    "across a galaxy": "1–2 weeks",
    "between galaxies": "1–2 months",
}
_MOST_VALUE = 40
Value = Annotated[int, Meta(ge=0, le=_MOST_VALUE)]

Job = Literal["course", "sensors", "analysis", "manoeuvre", "environment", "medicine", "person"]
# What the log says of each: the attempt, success and failure.
_WORDS: dict[Job, tuple[str, str, str]] = {
    "course": ("charts a course", "is on course", "strays: the longer the trip, the farther"),
    "sensors": ("uses its sensors", "gets a clear reading", "learns nothing"),
    "analysis": ("analyses data", "has an answer", "learns nothing"),
    "manoeuvre": ("tries a manoeuvre", "pulls it off", "botches it and loses 1 Integrity"),
    "environment": ("braves a hazard", "comes through unharmed", "loses 1 Integrity"),
    "medicine": ("treats a patient", "helps the patient", "cannot help the patient"),
    "person": ("fires at a person", "hits", "misses"),
}


def _roll(battle: Battle, ship: Ship, job: Job) -> Roll:
    now = condition_of(ship)
    if job == "manoeuvre":
        return rolls.manoeuvre(now, tractors.drag(battle, ship))
    if job == "environment":
        return rolls.defence(now, battle.rulings)
    return {
        "course": rolls.navigation,
        "sensors": rolls.sensors,
        "analysis": rolls.analysis,
        "medicine": rolls.medicine,
        "person": rolls.at_a_person,
    }[job](now)


def _why_not_at_a_person(ship: Ship) -> str:
    now = condition_of(ship)
    if ship.out in LOST:
        return f"It is {ship.out}"
    if not now.rating("weapons"):
        return "It has no Weapons to fire"
    return why_stance_forbids(ship) if now.spec.gunners else "It has no gunner"


class Attempt(Step, frozen=True, tag="attempt"):
    """A roll against a difficulty value, or against a person's defence value."""

    anytime: ClassVar[bool] = True
    ship: ShipId
    job: Job
    value: Value
    scanned: MaybeShip = NOBODY  # whose figures a success reveals

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.out == "removed":
            return battle
        attempt, success, failure = _WORDS[self.job]
        if self.job == "person":
            if why := _why_not_at_a_person(ship):
                dice.say("{} cannot fire at a person | {} · ZS-23", ship, why)
                return battle
            battle = battle.revealed(ship.id, dice)
        dice.say("{} {} | DV {}", ship, attempt, self.value)
        if self.value == ROUTINE and self.job != "person":
            dice.alert("{} {} | routine: no roll · ZS-03", ship, success)
            return self._revealed(battle, dice)
        question = Contest(_roll(battle, ship, self.job), rolls.difficulty(self.value))
        if self.job == "sensors":
            scanned = None if self.scanned == NOBODY else battle.ships[self.scanned]
            question = terrain.sensing(battle, ship, scanned, question)
        passed = dice.check(question)
        dice.alert("{} {}", ship, success if passed else failure)
        if passed:
            return self._revealed(battle, dice)
        if self.job not in ("manoeuvre", "environment"):
            return battle
        battle = lose_integrity(battle, ship, 1, dice)
        if battle.round and battle.result is None:
            return check_ending(battle, dice)
        return tractors.drop_failed_holds(battle, dice)

    def _revealed(self, battle: Battle, dice: Dice) -> Battle:
        if self.scanned == NOBODY or not battle.ships[self.scanned].on_board:
            return battle
        return Reveal(self.scanned, battle.ships[self.ship].side).apply(battle, dice)


class Race(Step, frozen=True, tag="race"):
    """Against another ship or, with none, against a navigator of this action value."""

    anytime: ClassVar[bool] = True
    ship: ShipId
    rival: MaybeShip
    value: Value

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        rival = None if self.rival == NOBODY else battle.ships[self.rival]
        theirs = (
            rolls.navigation(condition_of(rival)) if rival else rolls.difficulty(self.value, "AV")
        )
        mine = replace(rolls.navigation(condition_of(ship)), label="Race", rule="ZS-14")
        dice.say("{} races {} across the system", ship, rival or "a rival")
        outcome = dice.ask(Contest(mine, theirs, LOSE_TIE_WIN, WIN))
        dice.alert("{} arrives {}", ship, ("hours later", "level", "hours earlier")[outcome])
        return battle


class Voyage(Step, frozen=True, tag="voyage"):
    anytime: ClassVar[bool] = True
    ship: ShipId
    journey: Journey

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        ratings = ship.design.ratings
        dice.say("{} would take {} by warp {}", ship, JOURNEYS[self.journey], self.journey)
        dice.alert(
            "In warp {} can neither sense nor signal | Engines {} shorten the trip, "
            "Mass {} lengthens it · ZS-19",
            ship,
            ratings.engines,
            ratings.mass,
        )
        return battle


def _difficulty_task(label: str, job: Job, rule: str, examples: dict[int, str]) -> Task:
    levels = tuple(
        Option(value, f"{f'DV {value}' if value else 'No roll'}: {words}")
        for value, words in examples.items()
    )
    field = Field("difficulty", "Difficulty", Choice(levels), default=3, rule=rule)
    return Task(
        label,
        lambda *_: (field,),
        lambda ship, picks: Attempt(ship, job, picks["difficulty"]),
        on_a_journey=job in ("course", "manoeuvre", "environment"),
    )


def _scan_fields(battle: Battle, ship: Ship) -> tuple[Field, ...]:
    scans = tuple(Option(scan, scan) for scan in SCANS)
    ranges = tuple(Option(place, label) for place, label in enumerate(SCAN_RANGES))
    fields = (
        Field("scan", "Task", Choice(scans), default=scans[1].value, rule="ZS-15"),
        Field("range", "Range", Choice(ranges), default=0, rule="ZS-15"),
    )
    others = [
        Option(s.id, s.name, names_ship=True)
        for s in battle.ships
        if s.on_board and s.side != ship.side
    ]
    if not others:
        return fields
    ships = Choice((Option(NOBODY, "No ship"), *others))
    text = "A success shows the ship and its figures to this side."
    return (*fields, Field("scanned", "Reveals", ships, default=NOBODY, help=text))


def _scan(ship: int, picks: Table) -> Step:
    value = SCANS[picks["scan"]][picks["range"]]
    return Attempt(ship, "sensors", value, picks.get("scanned", NOBODY))


def _race_fields(battle: Battle, ship: Ship) -> tuple[Field, ...]:
    text = "Their navigator's Reason + Computer, for a rival that is not on the board."
    value = Field("value", "Rival's AV", Number(0, _MOST_VALUE), default=7, help=text, rule="ZS-14")
    others = [Option(s.id, s.name, names_ship=True) for s in battle.active() if s.id != ship.id]
    if not others:
        return (value,)
    rivals = Choice((*others, Option(NOBODY, "Somebody else")))
    return Field("rival", "Rival", rivals, default=others[0].value, rule="ZS-14"), value


_PERSON = Field("value", "Their defence value", Number(0, _MOST_VALUE), default=3, rule="ZS-23")
_JOURNEY = Field(
    "journey",
    "Journey",
    Choice(tuple(Option(key, f"{key.capitalize()}: {time}") for key, time in JOURNEYS.items())),
    default="within a region",
    rule="ZS-19",
)
TASKS = (
    _difficulty_task("Chart a course", "course", "ZS-13", COURSES),
    Task(
        "Race across a system",
        _race_fields,
        lambda ship, picks: Race(ship, picks.get("rival", NOBODY), picks["value"]),
        on_a_journey=True,
    ),
    Task("Use the sensors", _scan_fields, _scan),
    _difficulty_task("Analyse data", "analysis", "ZS-09", DIFFICULTIES),
    _difficulty_task("Manoeuvre", "manoeuvre", "ZS-16", MANOEUVRES),
    _difficulty_task("Withstand the environment", "environment", "ZS-17", DIFFICULTIES),
    _difficulty_task("Treat a patient", "medicine", "ZS-39", DIFFICULTIES),
    Task("Fire at a person", lambda *_: (_PERSON,), lambda s, p: Attempt(s, "person", p["value"])),
    Task("Travel time", lambda *_: (_JOURNEY,), lambda ship, p: Voyage(ship, p["journey"])),
)
