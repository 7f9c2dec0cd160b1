"""The record sheet."""

from msgspec.structs import replace

from shipyard_gui.rules.blocks import Block, Fact, Facts, Grid, Prose, Track, Tracks
from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import NOBODY, Table, signed

from ..combat.attacks import salvo_size
from ..combat.closing import MOST_ATTEMPTS, own_chance
from ..combat.condition import (
    ASSIST_AIM,
    ECM_CHANCE,
    GUARD_AR,
    condition_of,
    ecm_effect,
    mode_function,
    other_drive,
    shield_strength,
    works,
)
from ..combat.ecm import break_roll, control_roll, hide_roll
from ..combat.patches import ability, repair_roll
from ..combat.rolls import actives_roll, initiative_roll, success_roll
from ..combat.salvo import aim
from ..design.catalogue import WEAPONS
from ..design.crew import POSTS, team
from ..design.fittings import CLOSING
from ..design.spec import spec_of
from ..design.systems import DISABLED, FULL, per_cent
from ..state import Closing, Mode, Ship, Stance, State, lone_ship
from . import particulars, reference, tracks

_REPAIRS = (1, 2, 3, 5, 7, 10, 15, 20)
_CLOSING: dict[Closing, str] = {"ramming": "Ram", "boarding": "Board"}


def _all_on(ship: Ship, mode: Mode) -> Ship:
    """The ship with its ECM in one mode."""
    stance = Stance(ecm=(mode,) * spec_of(ship.design).units)
    return replace(ship, state=replace(ship.state, stance=stance))


def ecm_assist(ship: Ship) -> int:
    return ecm_effect(_all_on(ship, "assist").state, condition_of(ship), "assist", ASSIST_AIM)


def ecm_guard(ship: Ship) -> int:
    return ecm_effect(_all_on(ship, "defence").state, condition_of(ship), "defence", GUARD_AR)


def _figures(ship: Ship) -> Facts:
    spec, state, now = spec_of(ship.design), ship.state, condition_of(ship)
    others = [other_drive(spec, state, kind) or "–" for kind in ("inatmo", "special")]
    facts = [
        Fact("Computer", str(now.computer)),
        Fact("Exatmo drive", str(now.drive) if spec.drive else "–"),
        Fact("Inatmo, special", f"{others[0]}, {others[1]}"),
        Fact("Tonnes", f"{spec.figures['tonnes']:,}"),
        Fact("Initiative", f"d20 {signed(initiative_roll(0, now).roll.bonus)}"),
        Fact("Hull AR", f"{state.ar:,}"),
    ]
    if spec.units:
        facts.append(Fact("AR with ECM", f"{state.ar + ecm_guard(ship):,}"))
    if "shields" in spec.fitted:
        facts.append(Fact("Shields absorb", f"{shield_strength(state, now):,}"))
    return Facts("", tuple(facts))


def attack_table(ship: Ship, rulings: Table) -> Grid:
    spec, assisted, rows = spec_of(ship.design), _all_on(ship, "assist"), []
    for weapon in WEAPONS.values():
        if arm := spec.arms.get(weapon.system):
            bonuses = aim(assisted, weapon, rulings)
            bonus = bonuses.gunnery + total(bonuses.modules)
            function = getattr(ship.state.function, weapon.system)
            worn = f" × {per_cent(function)}" if function < FULL and not weapon.per_level else ""
            row = (
                weapon.title,
                f"step {weapon.step}",
                f"{arm.name}, {arm.full_damage}{worn}",
                str(salvo_size(ship, weapon, rulings)),
                signed(bonus),
                signed(bonus + bonuses.assist) if bonuses.assist else "–",
                f"{weapon.near}+" if weapon.near else "–",
            )
            rows.append(row)
    headers = ("Attack", "When", "Weapon and HPS", "Shots", "d1000", "With ECM", "Near miss")
    note = "Beat the target's AR. A natural 990+ always hits and 1–10 misses."
    if not rows:
        return Grid("Attacks", (), (), "It carries no weapons.")
    return Grid("Attacks", headers, tuple(rows), note)


def closing_rows(ship: Ship, rulings: Table) -> list[tuple[str, ...]]:
    spec, rows = spec_of(ship.design), []
    assist = ecm_effect(_all_on(ship, "assist").state, condition_of(ship), "assist", ECM_CHANCE)
    for kind, verb in _CLOSING.items():
        if works(spec, ship.state, kind):
            chance = own_chance(ship, kind, rulings) + total(spec.bonuses[CLOSING])
            plain, helped = (
                success_roll(verb, "", NOBODY, (("", chance + more),), "", "").needed
                for more in (0, assist)
            )
            rows.append((verb, f"{plain}+", f"{helped}+" if assist else "–"))
    return list(rows)


def ecm_rows(ship: Ship) -> list[tuple[str, ...]]:
    attack = mode_function(_all_on(ship, "control").state, "control")
    defence = mode_function(_all_on(ship, "defence").state, "defence")
    rows: list[tuple[str, ...]] = []
    if attack >= DISABLED:
        helped = control_roll(_all_on(ship, "assist"), NOBODY, attack).needed
        second = f"{helped}+" if spec_of(ship.design).units > 1 else "–"
        rows.append(("ECM control", f"{control_roll(ship, NOBODY, attack).needed}+", second))
    if defence >= DISABLED:
        rows.append(("Break control", f"{break_roll(ship, defence).needed}+", "–"))
        rows.append(("Hide", f"{hide_roll(ship, defence).needed}+", "–"))
    return rows


def actives_rows(ship: Ship) -> list[tuple[str, ...]]:
    now = condition_of(ship)
    if not works(spec_of(ship.design), ship.state, "actives"):
        return []
    needed = actives_roll(ship.id, ship.state, now).needed
    return [(f"Actives, {now.computer} a turn", f"{needed}+", "–")]


def success_table(
    rows: list[tuple[str, ...]], note: str = "", narrow: bool = False
) -> tuple[Grid, ...]:
    grid = Grid("Success rolls", ("Roll", "d100", "With ECM"), tuple(rows), note, narrow)
    return (grid,) if rows else ()


def attempts_note(ship: Ship) -> str:
    now = condition_of(ship)
    edge = now.drive + now.computer + now.piloting
    return (
        f"Tries to ram, and again to board: {edge} − the target's drive and pilot, from 1 to"
        f" {MOST_ATTEMPTS} a battle. Its ECM defence adds {ECM_CHANCE} a level to the need."
    )


def repair_needs(ship: Ship) -> list[tuple[str, str]]:
    """Points restored, and the d100 that the leader of its mechanics needs."""
    crew = team(spec_of(ship.design).mechanics, "repair")
    skill, program = ability(ship.state, crew), condition_of(ship).engineering
    rolls = ((n, repair_roll(0, crew[0], n, skill, program)) for n in _REPAIRS if crew)
    return [(str(points), f"{roll.needed}+") for points, roll in rolls]


def _aboard(ship: Ship, detailed: bool) -> Prose:
    spec, now = spec_of(ship.design), condition_of(ship)
    people = []
    for person in spec.crew:
        posts = [
            POSTS[post] for post in person.posts if POSTS[post].lower() not in person.name.lower()
        ]
        people.append(f"{person.name} ({', '.join(posts)})" if posts else person.name)
    party = signed(spec.party)
    needs = [f"{points} on {need}" for points, need in repair_needs(ship) if need != "100+"]
    paragraphs = [
        f"{', '.join(people) or 'Nobody is aboard'}.",
        f"Lookout d20 {signed(now.watch)}. Boarding party d20 {party}.",
    ]
    if needs:
        paragraphs.append(f"Repair, in points: {', '.join(needs)}.")
    if spec.programs and not detailed:
        paragraphs.append(f"Software: {', '.join(spec.programs)}.")
    if notes := particulars.running_notes(spec):
        paragraphs.append(" ".join(notes))
    return Prose("Crew", tuple(paragraphs), narrow=True)


def on_paper(design: Design, state: State) -> Ship:
    """With its damage, and without what holds only for a turn or until it is broken."""
    return lone_ship(design, replace(state, stance=Stance(), held=()))


def _attempts(ship: Ship) -> tuple[Track, ...]:
    """EX-21."""
    spec, state = spec_of(ship.design), ship.state
    tried = (
        ("ramming", "Rams", state.ramming_tried),
        ("boarding", "Boardings", state.boarding_tried),
    )
    return tuple(
        Track(label, MOST_ATTEMPTS, max(0, MOST_ATTEMPTS - count))
        for system, label, count in tried
        if system in spec.fitted
    )


def sheet(design: Design, state: State, rulings: Table) -> tuple[Block, ...]:
    spec = spec_of(design)
    ship = on_paper(design, state)
    systems = tracks.systems(spec, state, rulings["computer_is_bridge"], quiet=True)
    attempts, detailed = _attempts(ship), particulars.is_detailed(design)
    rolls = closing_rows(ship, rulings) + ecm_rows(ship) + actives_rows(ship)
    return (
        _figures(ship),
        attack_table(ship, rulings),
        *success_table(rolls, attempts_note(ship), narrow=True),
        _aboard(ship, detailed),
        Tracks("The onion, outermost first", tracks.onion(spec, state), narrow=True, layers=True),
        Tracks(
            "Function",
            systems,
            "Under 10% is disabled (* and the ship is defeated). Under 1% is past repair.",
            narrow=True,
        ),
        Tracks("Stores", tracks.stores(spec, state), tracks.fuel_note(spec, state), narrow=True),
        *([Tracks("Attempts in a battle", attempts, narrow=True)] if attempts else ()),
        *(particulars.blocks(design, state) if detailed else ()),
        reference.locations(spec, rulings),
        reference.extents(rulings),
    )
