"""The record sheet."""

from shipyard_gui.rules.blocks import Block, Fact, Facts, Grid, Tracks
from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import INITIATIVE, Check
from shipyard_gui.rules.values import NOBODY, Table, signed

from ..combat.attacks import armour, attack_roll, damage_share, plain_number
from ..combat.checks import at_step, can_tune, is_manned, skill_check, tuning_check
from ..combat.condition import Condition, condition_at, mc, speed
from ..combat.protection import SHIELDS, TUNINGS, ars_rate, gain_in_words, last_round
from ..design.crew import NAVIGATOR, STEPS
from ..design.modules import FIRST_WEAPON, GONE
from ..design.spec import BANDS, DEFLECTION, MISSILE_SHIELD, NO_SHIELD, Weapon
from ..state import ANYWHERE, NO_EDGE, State, fresh
from . import reference
from .tracks import ammo_tracks, ars_tracks, part_track, plating_track, total_track

_BLANK = "_" * 10


def _figures(now: Condition, state: State, rulings: Table) -> Facts:
    spec, agility = now.spec, mc(now, NO_EDGE, rulings)
    initiative = total(spec.bonuses[INITIATIVE]) + now.initiative - agility

    def ac(which: int) -> str:
        return plain_number(sum(armour(now, state, NO_EDGE, which, rulings)))

    facts = [
        Fact("VEP", f"{spec.vep:,}"),
        Fact("Speed", str(speed(now, NO_EDGE, rulings))),
        Fact("MC", str(agility)),
        Fact("Initiative", f"d10 {signed(initiative)}" if initiative else "d10"),
        Fact("AC", ac(NO_SHIELD)),
        Fact("AC, beams", ac(DEFLECTION)),
        Fact("AC, missiles", ac(MISSILE_SHIELD)),
    ]
    if spec.ars:
        facts.append(Fact("ARS a round", f"{ars_rate(spec, state):,}"))
    return Facts("", tuple(facts))


def _band(now: Condition, weapon: Weapon, band: int) -> str:
    """4–6: 18, being the hexes and the roll that hits AC 0."""
    span = weapon.span(band)
    if now.stages[weapon.part] == GONE:
        return "destroyed"
    if span is None:
        return "–"
    roll = attack_roll(
        NOBODY, NOBODY, weapon, band, ANYWHERE, 0, now.hits[weapon.index], (0, 0, 0, 0)
    )
    hexes = str(span[0]) if span[0] == span[1] else f"{span[0]}–{span[1]}"
    share = damage_share(weapon, band)
    return f"{hexes}: {roll.need - roll.roll.bonus}+" + (f", {share}%" if share < 100 else "")


def weapon_table(now: Condition, weapons: tuple[Weapon, ...]) -> Grid:
    rows = tuple(
        (
            weapon.name,
            weapon.group,
            str(weapon.full_damage),
            f"{weapon.shots}/{weapon.reload + 1}" if weapon.reload else str(weapon.shots),
            *(_band(now, weapon, band) for band in range(len(BANDS))),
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
        "Hexes, then the d20 roll that hits AC 0, gunner and damage included: take the target's"
        " AC off it. A 1 misses and a 20 hits. Per cent is a beam's damage."
    )
    return Grid("Weapons", headers, rows, footnote)


def needs_by_step(check: Check) -> tuple[str, ...]:
    needed = (at_step(check, step).needed for step in STEPS)
    return tuple(str(min(roll, 100)) if roll > 0 else "–" for roll in needed)


def role_check(now: Condition, role: str) -> Check:
    return skill_check(NOBODY, now, role, 1, 0, "")


def _title(role: str, who: str) -> str:
    return role.capitalize() if who in ("", role.capitalize()) else f"{who}, {role}"


def _crew_table(now: Condition, rulings: Table) -> Grid:
    rows = [
        (_title(role, post.who), *needs_by_step(role_check(now, role)))
        for role, post in now.spec.posts.items()
        if is_manned(now, role, rulings)
    ]
    if can_tune(now, len(SHIELDS), rulings):
        rows.append(
            ("Repair Mechanical", *needs_by_step(tuning_check(NOBODY, now, len(SHIELDS), 1, 0)))
        )
    footnote = "Declare a step, from 1 (normal) to 6 (impossible). Roll d100 at or under."
    return Grid("Crew checks", ("Step", *map(str, STEPS)), tuple(rows), footnote, narrow=True)


def _to_keep_track_of(now: Condition, state: State, rulings: Table) -> Grid:
    """Room to pencil in boosts, a course and reloading (GR-06, GR-23, GR-41 to GR-45)."""
    spec, rows = now.spec, []
    for tuning, boost in enumerate(state.boosts):
        if can_tune(now, tuning, rulings):
            gained = gain_in_words(spec, tuning, boost.bonus) if boost.bonus else "failed"
            last = last_round(boost, tuning, rulings)
            until = f", to round {last}" if last and boost.round else ""
            rows.append((TUNINGS[tuning].label, f"{gained}{until}" if boost.round else _BLANK))
    if is_manned(now, NAVIGATOR, rulings):
        rows.append(("Course", f"{_BLANK} to round ___"))
    reloading = [
        f"{weapon.name} {gun.round + weapon.reload + 1 if gun.shots else '___'}"
        for weapon, gun in zip(spec.weapons, state.guns, strict=True)
        if weapon.reload and weapon in now.weapons
    ]
    if reloading:
        rows.append(("Reloaded in round", ",  ".join(reloading)))
    return Grid("In this battle", (), tuple(rows), narrow=True)


def sheet(design: Design, state: State, rulings: Table) -> tuple[Block, ...]:
    whole = fresh(design)
    now = condition_at(design, state.lost)
    spec = now.spec
    parts = [part_track(spec, state, part) for part in range(len(spec.parts))]
    plating = (plating_track(spec, state),) if spec.plating else ()
    damage = (
        *plating,
        *ars_tracks(spec, state),
        *parts[:FIRST_WEAPON],
        total_track(spec, state),
    )
    reached = "count the marks already passed" if any(now.stages) else "are for a whole ship"
    footnote = (
        f"The figures on this sheet {reached}. A worse mark's figure replaces a milder one, "
        "and the rest carry on. Modules add."
    )
    blocks: list[Block] = [_figures(now, whole, rulings)]
    if spec.weapons:
        blocks.append(weapon_table(now, spec.weapons))
    blocks.append(Tracks("Plating and modules", damage, footnote))
    if spec.weapons:
        blocks.append(Tracks("Weapon hull points", tuple(parts[FIRST_WEAPON:]), narrow=True))
    if ammo := ammo_tracks(spec, state):
        blocks.append(Tracks("Ammunition", ammo, narrow=True))
    grids = _to_keep_track_of(now, state, rulings), _crew_table(now, rulings)
    blocks += [grid for grid in grids if grid.rows]
    return (*blocks, reference.location_table(rulings))
