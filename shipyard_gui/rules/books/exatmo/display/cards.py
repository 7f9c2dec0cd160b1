"""The crew's cards."""

from shipyard_gui.rules.blocks import Block, Card, Fact, Facts, Grid
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Table, signed

from ..combat.condition import condition_of
from ..combat.rolls import initiative_roll
from ..design.crew import POSTS
from ..design.spec import spec_of
from ..state import Ship, State
from . import reference
from .sheet import (
    actives_rows,
    attack_table,
    attempts_note,
    closing_rows,
    ecm_assist,
    ecm_guard,
    ecm_rows,
    on_paper,
    repair_needs,
    success_table,
)


def _holders(ship: Ship, post: str) -> str:
    return ", ".join(person.name for person in spec_of(ship.design).crew if post in person.posts)


def cards(design: Design, state: State, rulings: Table) -> tuple[Card, ...]:
    spec, ship = spec_of(design), on_paper(design, state)
    now = condition_of(ship)
    helm = (
        Fact("Initiative", f"d20 {signed(initiative_roll(0, now).roll.bonus)}"),
        Fact("Drive", str(now.drive)),
        Fact("Boarding party", f"d20 {signed(spec.party)}"),
    )
    ecm = (
        Fact("Units", str(spec.units)),
        Fact("Assist", f"+{ecm_assist(ship):,} to hit"),
        Fact("Defence", f"+{ecm_guard(ship):,} AR"),
    )
    charges = Facts("", (Fact("Charges", f"{state.charges:,}"),))
    repairs = repair_needs(ship)
    points, needs = zip(("Points", "d100"), *repairs, strict=True)
    spots = Facts("", (Fact("Spot mines", f"d20 {signed(now.watch)}"),))
    made: dict[str, tuple[object, tuple[Block, ...]]] = {
        "pilot": (
            True,
            (Facts("", helm), *success_table(closing_rows(ship, rulings), attempts_note(ship))),
        ),
        "gunner": (spec.arms, (attack_table(ship, rulings),)),
        "ecm": (spec.units, (Facts("", ecm), *success_table(ecm_rows(ship)))),
        "actives": (spec.charges, (charges, *success_table(actives_rows(ship)))),
        "mechanic": (repairs, (Grid("Repairs", points, (needs,)),)),
        "lookout": (True, (spots,)),
    }
    return tuple(
        Card(POSTS[post], _holders(ship, post), (*blocks, reference.duties(post, rulings)))
        for post, (wanted, blocks) in made.items()
        if wanted
    )
