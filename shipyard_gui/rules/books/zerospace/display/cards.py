"""The crew's cards."""

from shipyard_gui.rules.blocks import Block, Card, Facts, Grid, Prose
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Table

from ..combat import rolls
from ..combat.condition import Condition, seats
from ..combat.tasks import COURSES, MANOEUVRES
from ..design.crew import CAPTAIN, ENGINEER, GUNNER, NAVIGATOR, PILOT, POSTS, SCIENCE
from ..state import State
from . import reference
from .sheet import ROLL_HEADERS, armament, on_paper, roll_rows


def _examples(title: str, examples: dict[int, str]) -> Grid:
    rows = tuple((str(value or "No roll"), words) for value, words in examples.items())
    return Grid(title, ("DV", "For"), rows)


def _advice(now: Condition, post: str, rulings: Table) -> tuple[Block, ...]:
    if post == PILOT:
        return reference.stances(rulings), Prose("Moving", reference.MOVING)
    if post == GUNNER:
        return Facts("", armament(now, rulings)), reference.system_table()
    if post == SCIENCE:
        return reference.sensor_table(), Prose("Camouflage", (reference.CAMOUFLAGE,))
    if post == NAVIGATOR:
        return _examples("Charting a course", COURSES), Prose("Warp", (reference.WARP,))
    if post == ENGINEER:
        destruct = (reference.self_destruct(rulings),) if now.spec.self_destruct else ()
        return (Prose("Repairs", (reference.REPAIRS, *destruct)),)
    return (Prose("Difficulty", (reference.DIFFICULTY,)),)


def cards(design: Design, state: State, rulings: Table) -> tuple[Card, ...]:
    now = on_paper(design, state)
    cards = []
    for post, (label, _, _) in POSTS.items():
        if post == GUNNER and not rolls.weapons_carried(now.spec):
            continue
        if post == CAPTAIN and not any(post in person.posts for person in now.spec.crew):
            continue
        holders = seats(now.spec.crew, post, now.state)
        who = holders[0].who if len(holders) == 1 or post != GUNNER else ""
        headers = ("Roll", "Dice", "Against") if who else ("Roll", "Who", "Dice", "Against")
        columns = [ROLL_HEADERS.index(header) for header in headers]
        rows = [tuple(row[column] for column in columns) for row in roll_rows(now, post, rulings)]
        grid = (Grid("", headers, tuple(rows)),) if rows else ()
        extra = (_examples("Manoeuvres", MANOEUVRES),) if post == PILOT else ()
        cards.append(Card(label, who, (*grid, *_advice(now, post, rulings), *extra)))
    return tuple(cards)
