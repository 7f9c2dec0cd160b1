"""The record sheet and the crew's cards."""

from ...blocks import Block, Card, Fact, Facts, Grid, Prose, Tracks
from ...book import Paper
from ...design.ship import Design
from ...dice.questions import Check
from ...values import NOBODY, Table, signed
from . import reference
from .attacks import armour, attack_roll, damage_share, plain
from .condition import Condition, condition, mc, speed
from .craft import BANDS, DEFLECTION, MISSILE_SHIELD, NO_SHIELD, Weapon
from .crew import at_step, can_tune, manned, skill_check, tuning_check
from .modules import FIRST_WEAPON
from .protection import SHIELDS, TUNINGS, ars_rate, gain, gain_in_words
from .roles import ACTIONS, ACTIONS_OF, DIFFICULTIES, GUNNER, PILOT, SKILL_OF, SKILLS, STEPS
from .state import ANYWHERE, NO_EDGE, State, fresh
from .tracks import ammo_tracks, ars_tracks, part_track, plating_track, total_track


def _figures(now: Condition, state: State, rulings: Table) -> Facts:
    craft, agility = now.craft, mc(now, NO_EDGE, rulings)

    def ac(which: int) -> str:
        return plain(sum(armour(now, state, NO_EDGE, which, rulings)))

    facts = [
        Fact("VEP", f"{craft.vep:,}"),
        Fact("Speed", str(speed(now, NO_EDGE, rulings))),
        Fact("MC", str(agility)),
        Fact("Initiative", f"d10 {signed(-agility)}" if agility else "d10"),
        Fact("AC", ac(NO_SHIELD)),
        Fact("AC, beams", ac(DEFLECTION)),
        Fact("AC, missiles", ac(MISSILE_SHIELD)),
    ]
    if craft.ars:
        facts.append(Fact("ARS a round", f"{ars_rate(craft, state):,}"))
    return Facts("", tuple(facts))


def _band(weapon: Weapon, band: int) -> str:
    """4–6: 18, being the hexes and the roll that hits AC 0."""
    span = weapon.span(band)
    if span is None:
        return "–"
    roll = attack_roll(NOBODY, NOBODY, weapon, band, ANYWHERE, 0, 0, (0, 0, 0, 0))
    hexes = str(span[0]) if span[0] == span[1] else f"{span[0]}–{span[1]}"
    share = damage_share(weapon, band)
    return f"{hexes}: {roll.need - roll.roll.bonus}+" + (f", {share}%" if share < 100 else "")


def _weapon_table(weapons: tuple[Weapon, ...]) -> Grid:
    rows = tuple(
        (
            weapon.name,
            weapon.group,
            str(weapon.damage),
            f"{weapon.shots}/{weapon.reload + 1}" if weapon.reload else str(weapon.shots),
            *(_band(weapon, band) for band in range(len(BANDS))),
        )
        for weapon in sorted(weapons, key=lambda weapon: weapon.initiative)
    )
    headers = (
        "Weapon",
        "Group",
        "Damage",
        "ROF",
        *(f"{band.capitalize()}: roll" for band in BANDS),
    )
    footnote = (
        "Hexes, then the d20 roll that hits AC 0, gunner included: take the target's AC off it. "
        "A 1 misses and a 20 hits. Per cent is a beam's damage."
    )
    return Grid("Weapons", headers, rows, footnote)


def _needs(check: Check) -> tuple[str, ...]:
    needed = (at_step(check, step).needed for step in STEPS)
    return tuple(str(min(roll, 100)) if roll > 0 else "–" for roll in needed)


def _check(now: Condition, role: str) -> Check:
    return skill_check(NOBODY, now, role, 1, 0, "")


def _title(role: str, who: str) -> str:
    return role.capitalize() if who in ("", role.capitalize()) else f"{who}, {role}"


def _crew_table(now: Condition, rulings: Table) -> Grid:
    rows = [
        (_title(role, post.who), *_needs(_check(now, role)))
        for role, post in now.craft.posts.items()
        if manned(now, role, rulings)
    ]
    if can_tune(now, len(SHIELDS), rulings):
        rows.append(("Repair Mechanical", *_needs(tuning_check(NOBODY, now, len(SHIELDS), 1, 0))))
    footnote = "Declare a step, from 1 (normal) to 6 (impossible). Roll d100 at or under."
    return Grid("Crew checks", ("Step", *map(str, STEPS)), tuple(rows), footnote, narrow=True)


def _card(now: Condition, role: str, rulings: Table) -> Card:
    craft, post = now.craft, now.craft.posts[role]
    headers = ("", *(DIFFICULTIES[step].capitalize() for step in STEPS))
    rows = [(f"{SKILLS[SKILL_OF[role]]}: d100 ≤", *_needs(_check(now, role)))]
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
        rows = [(f"{skill}: d100 ≤", *_needs(tuning_check(NOBODY, now, tunings[0], 1, 0)))]
        for tuning in tunings:
            gains = (gain_in_words(craft, tuning, gain(craft, tuning, step)) for step in STEPS)
            rows.append(
                (
                    TUNINGS[tuning].label,
                    *(each.split(" a ")[0].removesuffix(" points") for each in gains),
                )
            )
        lasts = reference.boost_lasts(rulings) if tunings[0] in SHIELDS else "the whole battle"
        footnote = f"It uses no action. Pass or fail, the roll stands for {lasts}."
        blocks.append(Grid("Besides", headers, tuple(rows), footnote))
    if not manned(now, role, rulings):
        needed = craft.figures["team_size"]
        blocks.append(Prose("", (f"This post needs {needed} people before it can act.",)))
    return Card(role.capitalize(), "" if post.who == role.capitalize() else post.who, tuple(blocks))


_HINTS = dict(
    zip(
        ACTIONS_OF,
        (
            "Your MC bonus is included. Help with checks counts next round.",
            "A course lasts for the next three rounds, and replaces any earlier one.",
            "If the Engine is about to explode, a normal check at −50 averts it.",
            "Help or hindrance with checks counts next round.",
            "A link joins two or more friendly ships that have communications.",
            "Name one target. Initiative falls by as much, for Shooting and Missiles.",
        ),
        strict=True,
    )
)


class GreinarPaper(Paper):
    def sheet(self, design: Design, state: State, rulings: Table) -> tuple[Block, ...]:
        whole = fresh(design)
        now = condition(design, whole.lost)
        craft = now.craft
        parts = [part_track(craft, state, part) for part in range(len(craft.parts))]
        plating = (plating_track(craft, state),) if craft.plating else ()
        damage = (
            *plating,
            *ars_tracks(craft, state),
            *parts[:FIRST_WEAPON],
            total_track(craft, state),
        )
        footnote = (
            "The figures above are for a whole ship. A worse mark's figure replaces a milder one, "
            "and the rest carry on. Modules add."
        )
        blocks: list[Block] = [_figures(now, whole, rulings)]
        if craft.weapons:
            blocks.append(_weapon_table(craft.weapons))
        blocks.append(Tracks("Plating and modules", damage, footnote))
        if craft.weapons:
            blocks.append(Tracks("Weapon hull points", tuple(parts[FIRST_WEAPON:]), narrow=True))
        if ammo := ammo_tracks(craft, state):
            blocks.append(Tracks("Ammunition", ammo, narrow=True))
        if (crew := _crew_table(now, rulings)).rows:
            blocks.append(crew)
        return (*blocks, reference.location_table(rulings))

    def cards(self, design: Design, rulings: Table) -> tuple[Card, ...]:
        now = condition(design, fresh(design).lost)
        craft = now.craft
        cards = [_card(now, role, rulings) for role in craft.posts]
        title, place = GUNNER.capitalize(), int(PILOT in craft.posts)
        for gunner in reversed(dict.fromkeys(craft.gunners)):
            served = tuple(weapon for weapon in craft.weapons if weapon.gunner == gunner)
            figures = Facts("", (Fact("HN", str(gunner.hn)), Fact("Bonus", signed(gunner.bonus))))
            table = (_weapon_table(served), reference.location_table(rulings)) if served else ()
            who = "" if gunner.who == title else gunner.who
            cards.insert(place, Card(title, who, (figures, *table)))
        return tuple(cards)

    def reference(self, rulings: Table) -> tuple[Block, ...]:
        return reference.reference(rulings)
