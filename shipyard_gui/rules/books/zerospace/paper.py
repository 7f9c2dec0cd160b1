"""The record sheet and the crew's cards."""

from collections.abc import Iterator

from ...blocks import Block, Card, Fact, Facts, Grid, Prose, Track, Tracks
from ...book import Paper
from ...design.ship import Design
from ...dice.questions import Roll
from ...dice.working import terms
from ...values import Table, counted
from . import attacks, reference, rolls
from .crew import ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, POSTS, SCIENCE, Hand, fate, seats
from .display import equipment, integrity_track
from .ranges import reach_words
from .rolls import Unit
from .self_destruct import TO_ARM, TO_STOP
from .spec import EQUIPMENT, Spec, spec
from .state import State
from .tasks import COURSES, MANOEUVRES

_HEADERS = ("Roll", "Who", "Dice", "Made of", "Against")
_EQUIPMENT_HELP = {field.key: field.help.removesuffix(" 0 is none.") for field in EQUIPMENT}


def _gunnery(ship: Unit) -> Iterator[tuple[str, Roll, str]]:
    """Gunners who roll alike share a row."""
    alike: dict[object, list[Roll]] = {}
    for gunner in range(ship.fit.gunners if ship.fit.weapons else 0):
        roll = rolls.offence(ship, "guns", gunner)
        alike.setdefault((roll.modifiers, roll.extra), []).append(roll)
    for group in alike.values():
        yield (
            counted(len(group), "gunner") if group[1:] else group[0].who,
            group[0],
            "their defence",
        )
    for weapon in rolls.carried(ship.fit):
        if weapon != "guns":
            roll = rolls.offence(ship, weapon)
            yield roll.who, roll, "their defence"


def _post_rolls(ship: Unit, post: str, rulings: Table) -> list[tuple[str, Roll, str]]:
    """Who makes each roll of a post, the roll, and what it is against."""
    if post == GUNNER:
        return list(_gunnery(ship))
    hide = [(rolls.hiding(ship), "a seeker's sensors")] if ship.fit.camouflage else []
    destruct = [(rolls.engineering(ship), f"DV {TO_ARM} to arm, {TO_STOP} to stop")]
    found = {
        PILOT: [
            (rolls.defence(ship, rulings), "an attack or a hazard"),
            (rolls.pursuit(ship), "their pursuit"),
            (rolls.manoeuvre(ship), "DV; failure costs 1 Integrity"),
        ],
        NAVIGATOR: [(rolls.navigation(ship), "DV, or a rival in a race")],
        SCIENCE: [(rolls.sensors(ship), "DV or camouflage; turn order"), *hide],
        ENGINEER: destruct if ship.fit.self_destruct else [],
        MEDIC: [(rolls.medicine(ship), "DV")],
    }
    return [(roll.who, roll, against) for roll, against in found[post]]


def _made_of(roll: Roll) -> str:
    dice = [f"{count:+} die {name}".replace("-", "−", 1) for name, count in roll.extra]
    return ", ".join(filter(None, [terms(roll.modifiers).removeprefix("+"), *dice]))


def _rows(ship: Unit, post: str, rulings: Table) -> list[tuple[str, ...]]:
    return [
        (roll.label, who, rolls.brief(roll), _made_of(roll), against)
        for who, roll, against in _post_rolls(ship, post, rulings)
    ]


def _armament(ship: Unit, rulings: Table) -> tuple[Fact, ...]:
    facts = [Fact("Shots a round", str(ship.fit.shots), "ZS-20")]
    for weapon in rolls.carried(ship.fit):
        label = "Reach" if weapon == "guns" else f"{rolls.WEAPON_NAMES[weapon]} reach"
        facts.append(Fact(label, reach_words(attacks.weapon_reach(ship, weapon, rulings)), "ZS-21"))
    return tuple(facts)


def _crew_row(hand: Hand, state: State) -> tuple[str, ...]:
    posts = ", ".join(POSTS[post].label + "*" * (post in hand.expertise) for post in hand.posts)
    notes = (
        fate(hand, state),
        "" if hand.station == "bridge" else hand.station,
        "" if hand.skilled else "unskilled",
        "" if hand.named else "unnamed",
        "" if hand.breathes else "needs no air",
        "Zero-G Combat" if hand.zero_g else "",
    )
    about = "; ".join(filter(None, (posts, *notes)))
    return hand.name, about, str(hand.agility), str(hand.reason)


def _crew(fit: Spec, state: State) -> Grid:
    rows = [_crew_row(hand, state) for hand in fit.crew[: fit.listed]]
    if others := fit.crew[fit.listed :]:
        rows.append((counted(len(others), "gunner"), *_crew_row(others[0], state)[1:]))
    expert = any("*" in row[1] for row in rows)
    footnote = "* Expertise: a bonus die, already counted in the rolls." if expert else ""
    return Grid("Crew", ("Name", "Posts", "Agility", "Reason"), tuple(rows), footnote, narrow=True)


def _equipment(fit: Spec) -> tuple[Block, ...]:
    lines = tuple(f"{name}: {_EQUIPMENT_HELP[key]}" for key, name in equipment(fit))
    return (Prose("Equipment", lines, narrow=True),) if lines else ()


def _examples(title: str, examples: dict[int, str]) -> Grid:
    rows = tuple((str(value or "No roll"), words) for value, words in examples.items())
    return Grid(title, ("DV", "For"), rows)


def _advice(ship: Unit, post: str, rulings: Table) -> tuple[Block, ...]:
    if post == PILOT:
        return reference.stances(rulings), Prose("Moving", reference.MOVING)
    if post == GUNNER:
        return Facts("", _armament(ship, rulings)), reference.system_table()
    if post == SCIENCE:
        return reference.sensor_table(), Prose("Camouflage", (reference.CAMOUFLAGE,))
    if post == NAVIGATOR:
        return _examples("Charting a course", COURSES), Prose("Warp", (reference.WARP,))
    if post == ENGINEER:
        destruct = (reference.self_destruct(rulings),) if ship.fit.self_destruct else ()
        return (Prose("Repairs", (reference.REPAIRS, *destruct)),)
    return (Prose("Difficulty", (reference.DIFFICULTY,)),)


class ZeroSpacePaper(Paper):
    def sheet(self, design: Design, state: State, rulings: Table) -> tuple[Block, ...]:
        """Its rolls leave out what passes within rounds, and what the Integrity track marks."""
        fit = spec(design)
        ship = Unit(0, fit, State(dead=state.dead, trapped=state.trapped))
        tracks = [integrity_track(Unit(0, fit, state))]
        if "megaweapon" in rolls.carried(fit):
            tracks.append(
                Track("Megaweapon recharge", attacks.RECHARGE, attacks.RECHARGE, (), "rounds")
            )
        posts = (GUNNER, PILOT, SCIENCE, NAVIGATOR, ENGINEER, MEDIC)
        rows = tuple(row for post in posts for row in _rows(ship, post, rulings))
        return (
            Tracks("Damage", tuple(tracks)),
            Grid("Rolls", _HEADERS, rows, reference.ROLLING),
            Facts("Armament", _armament(ship, rulings), narrow=True),
            _crew(fit, state),
            *_equipment(fit),
            reference.stances(rulings),
            reference.range_table(rulings),
            reference.system_table(),
        )

    def cards(self, design: Design, rulings: Table) -> tuple[Card, ...]:
        ship = Unit(0, spec(design), State())
        cards = []
        for post, (label, _, _) in POSTS.items():
            if post == GUNNER and not rolls.carried(ship.fit):
                continue
            holders = seats(ship.fit.crew, post, ship.state)
            who = holders[0].who if len(holders) == 1 or post != GUNNER else ""
            rows = [
                row[:1] + row[2 if who else 1 : 3] + row[4:] for row in _rows(ship, post, rulings)
            ]
            headers = ("Roll", "Dice", "Against") if who else ("Roll", "Who", "Dice", "Against")
            grid = (Grid("", headers, tuple(rows)),) if rows else ()
            extra = (_examples("Manoeuvres", MANOEUVRES),) if post == PILOT else ()
            cards.append(Card(label, who, (*grid, *_advice(ship, post, rulings), *extra)))
        return tuple(cards)

    def reference(self, rulings: Table) -> tuple[Block, ...]:
        return reference.page(rulings)
