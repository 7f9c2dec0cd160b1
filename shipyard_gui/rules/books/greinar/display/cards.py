"""The crew's cards."""

from shipyard_gui.rules.blocks import Block, Card, Fact, Facts, Grid, Prose
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import NOBODY, Table, signed

from ..combat.checks import can_tune, hindrance, is_manned, tuning_check
from ..combat.condition import Condition, condition_at
from ..combat.protection import SHIELDS, TUNINGS, gain, gain_in_words
from ..design.crew import (
    ACTIONS,
    ACTIONS_OF,
    COMMS,
    COORDINATOR,
    DIFFICULTIES,
    ENGINEER,
    GUNNER,
    NAVIGATOR,
    PILOT,
    SENSORS,
    SKILL_OF,
    SKILLS,
    STEPS,
)
from ..state import State
from . import reference
from .sheet import needs_by_step, role_check, weapon_table


def _card(now: Condition, role: str, rulings: Table) -> Card:
    spec, post = now.spec, now.spec.posts[role]
    headers = ("", *(DIFFICULTIES[step].capitalize() for step in STEPS))
    rows = [(f"{SKILLS[SKILL_OF[role]]}: d100 ≤", *needs_by_step(role_check(now, role)))]
    for action in (ACTIONS[key] for key in ACTIONS_OF[role]):
        label = f"{action.label}: {action.effect.replace(' {}', '')}"
        rows.append((label, *(signed(action.amount(step)) for step in STEPS)))
    footnote = "Declare the difficulty, then roll. A failure gives nothing. " + _HINTS[role]
    blocks: list[Block] = [Grid("One action a round", headers, tuple(rows), footnote)]
    tunings = [
        t for t, each in enumerate(TUNINGS) if each.role == role and can_tune(now, t, rulings)
    ]
    if tunings:
        skill = SKILLS[TUNINGS[tunings[0]].skill]
        rows = [(f"{skill}: d100 ≤", *needs_by_step(tuning_check(NOBODY, now, tunings[0], 1, 0)))]
        for tuning in tunings:
            gains = (gain_in_words(spec, tuning, gain(spec, tuning, step)) for step in STEPS)
            rows.append(
                (
                    TUNINGS[tuning].label,
                    *(each.split(" a ")[0].removesuffix(" points") for each in gains),
                )
            )
        lasts = reference.boost_lasts(rulings) if tunings[0] in SHIELDS else "the whole battle"
        footnote = f"It uses no action. Pass or fail, the roll stands for {lasts}."
        blocks.append(Grid("Besides", headers, tuple(rows), footnote))
    if why := hindrance(now, role):
        blocks.append(Prose("", (f"This post cannot act: {why}.",)))
    elif not is_manned(now, role, rulings):
        needed = spec.figures["team_size"]
        blocks.append(Prose("", (f"This post needs {needed} people before it can act.",)))
    return Card(role.capitalize(), "" if post.who == role.capitalize() else post.who, tuple(blocks))


_HINTS = {
    PILOT: "Your MC bonus is included. Help with checks counts next round.",
    NAVIGATOR: "A course lasts for the next three rounds, and replaces any earlier one.",
    ENGINEER: "If the Engine is about to explode, a normal check at −50 averts it.",
    SENSORS: "Help or hindrance with checks counts next round.",
    COMMS: "A link joins two or more friendly ships that have communications.",
    COORDINATOR: "Name one target. Initiative falls by as much, for Shooting and Missiles.",
}


def cards(design: Design, state: State, rulings: Table) -> tuple[Card, ...]:
    now = condition_at(design, state.lost)
    spec = now.spec
    cards = [_card(now, role, rulings) for role in spec.posts]
    title, place = GUNNER.capitalize(), int(PILOT in spec.posts)
    for gunner in reversed(dict.fromkeys(spec.gunners)):
        served = tuple(
            weapon for weapon in spec.weapons if weapon.gunner == gunner and weapon in now.weapons
        )
        figures = Facts("", (Fact("HN", str(gunner.hn)), Fact("Bonus", signed(gunner.bonus))))
        table = (weapon_table(now, served), reference.location_table(rulings)) if served else ()
        who = "" if gunner.who == title else gunner.who
        cards.insert(place, Card(title, who, (figures, *table)))
    return tuple(cards)
