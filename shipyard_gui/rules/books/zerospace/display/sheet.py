"""The record sheet."""

from collections.abc import Iterator

from shipyard_gui.rules.blocks import Block, Fact, Facts, Grid, Prose, Track, Tracks
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import Roll
from shipyard_gui.rules.dice.working import terms
from shipyard_gui.rules.values import Table, counted

from ..combat import attacks, rolls
from ..combat.condition import Condition, fate
from ..combat.ranges import reach_words
from ..combat.self_destruct import TO_ARM, TO_STOP
from ..design.crew import ENGINEER, GUNNER, MEDIC, NAVIGATOR, PILOT, POSTS, SCIENCE, Person
from ..design.fields import EQUIPMENT
from ..design.spec import Spec, spec_of
from ..state import State
from . import reference
from .panel import equipment
from .tracks import integrity_track

ROLL_HEADERS = ("Roll", "Who", "Dice", "Made of", "Against")
_EQUIPMENT_HELP = {field.key: field.help.removesuffix(" 0 is none.") for field in EQUIPMENT}


def _gunnery(now: Condition) -> Iterator[tuple[str, Roll, str]]:
    """Gunners who roll alike share a row."""
    alike: dict[object, list[Roll]] = {}
    for gunner in range(now.spec.gunners if now.spec.weapons else 0):
        roll = rolls.offence(now, "guns", gunner)
        alike.setdefault((roll.modifiers, roll.extra), []).append(roll)
    for group in alike.values():
        yield (
            counted(len(group), "gunner") if group[1:] else group[0].who,
            group[0],
            "their defence",
        )
    for weapon in rolls.weapons_carried(now.spec):
        if weapon != "guns":
            roll = rolls.offence(now, weapon)
            yield roll.who, roll, "their defence"


def _post_rolls(now: Condition, post: str, rulings: Table) -> list[tuple[str, Roll, str]]:
    """Who makes each roll of a post, the roll, and what it is against."""
    if post == GUNNER:
        return list(_gunnery(now))
    hide = [(rolls.hiding(now), "a seeker's sensors")] if now.spec.camouflage else []
    destruct = [(rolls.engineering(now), f"DV {TO_ARM} to arm, {TO_STOP} to stop")]
    found = {
        PILOT: [
            (rolls.defence(now, rulings), "an attack or a hazard"),
            (rolls.pursuit(now), "their pursuit"),
            (rolls.manoeuvre(now), "DV; failure costs 1 Integrity"),
        ],
        NAVIGATOR: [(rolls.navigation(now), "DV, or a rival in a race")],
        SCIENCE: [(rolls.sensors(now), "DV or camouflage; turn order"), *hide],
        ENGINEER: destruct if now.spec.self_destruct else [],
        MEDIC: [(rolls.medicine(now), "DV")],
    }
    return [(roll.who, roll, against) for roll, against in found.get(post, ())]


def _made_of(roll: Roll) -> str:
    dice = [f"{count:+} die {name}".replace("-", "−", 1) for name, count in roll.extra]
    return ", ".join(filter(None, [terms(roll.modifiers).removeprefix("+"), *dice]))


def roll_rows(now: Condition, post: str, rulings: Table) -> list[tuple[str, ...]]:
    return [
        (roll.label, who, rolls.brief(roll), _made_of(roll), against)
        for who, roll, against in _post_rolls(now, post, rulings)
    ]


def armament(now: Condition, rulings: Table) -> tuple[Fact, ...]:
    facts = [Fact("Shots a round", str(now.spec.shots), "ZS-20")]
    for weapon in rolls.weapons_carried(now.spec):
        label = "Reach" if weapon == "guns" else f"{rolls.WEAPON_NAMES[weapon]} reach"
        facts.append(Fact(label, reach_words(attacks.weapon_reach(now, weapon, rulings)), "ZS-21"))
    return tuple(facts)


def _crew_row(person: Person, state: State) -> tuple[str, ...]:
    posts = ", ".join(
        f"{POSTS[post].label}*" if post in person.expertise else POSTS[post].label
        for post in person.posts
    )
    notes = (
        fate(person, state),
        "" if person.station == "bridge" else person.station,
        "" if person.skilled else "unskilled",
        "" if person.named else "unnamed",
        "" if person.breathes else "needs no air",
        "Zero-G Combat" if person.zero_g else "",
    )
    about = "; ".join(filter(None, (posts, *notes)))
    return person.name, about, str(person.agility), str(person.reason)


def _crew(spec: Spec, state: State) -> Grid:
    rows = [_crew_row(person, state) for person in spec.crew[: spec.listed]]
    if others := spec.crew[spec.listed :]:
        rows.append((counted(len(others), "gunner"), *_crew_row(others[0], state)[1:]))
    expert = any("*" in row[1] for row in rows)
    footnote = "* Expertise: a bonus die, already counted in the rolls." if expert else ""
    return Grid("Crew", ("Name", "Posts", "Agility", "Reason"), tuple(rows), footnote, narrow=True)


def _equipment(spec: Spec) -> tuple[Block, ...]:
    lines = tuple(f"{name}: {_EQUIPMENT_HELP[key]}" for key, name in equipment(spec))
    return (Prose("Equipment", lines, narrow=True),) if lines else ()


def on_paper(design: Design, state: State) -> Condition:
    """With its lasting damage, and without what passes within rounds."""
    lasting = State(lost=state.lost, dead=state.dead, trapped=state.trapped)
    return Condition(0, spec_of(design), lasting)


def sheet(design: Design, state: State, rulings: Table) -> tuple[Block, ...]:
    spec = spec_of(design)
    now = on_paper(design, state)
    tracks = [integrity_track(Condition(0, spec, state))]
    if "megaweapon" in rolls.weapons_carried(spec):
        tracks.append(
            Track("Megaweapon recharge", attacks.RECHARGE, attacks.RECHARGE, (), "rounds")
        )
    posts = (GUNNER, PILOT, SCIENCE, NAVIGATOR, ENGINEER, MEDIC)
    rows = tuple(row for post in posts for row in roll_rows(now, post, rulings))
    return (
        Tracks("Damage", tuple(tracks)),
        Grid("Rolls", ROLL_HEADERS, rows, reference.ROLLING),
        Facts("Armament", armament(now, rulings), narrow=True),
        _crew(spec, state),
        *_equipment(spec),
        reference.stances(rulings),
        reference.range_table(rulings),
        reference.system_table(),
    )
