"""The record sheet and the crew's cards, each roll worked out by the rules for this ship."""

from msgspec.structs import replace

from ...blocks import Block, Card, Fact, Facts, Grid, Prose, Tracks
from ...book import Paper
from ...design.ship import Design
from ...values import NOBODY, Table, signed
from . import reference, tracks
from .catalogue import WEAPONS
from .closing import MOST_ATTEMPTS, own_chance
from .crew import POSTS, team
from .ecm import break_roll, control_roll, hide_roll
from .kit import kit_of
from .levels import (
    ASSIST_AIM,
    ECM_CHANCE,
    GUARD_AR,
    ecm_effect,
    levels,
    mode_function,
    other_drive,
    shield_strength,
    works,
)
from .repairs import ability, repair_roll
from .rolls import actives_roll, initiative_roll, success_roll
from .salvo import aim
from .state import Closing, Mode, Stance, State, Vessel, alone
from .systems import DISABLED, FULL, per_cent
from .weapons import salvo_size

_REPAIRS = (1, 2, 3, 5, 7, 10, 15, 20)
_CLOSING: dict[Closing, str] = {"ramming": "Ram", "boarding": "Board"}


def _all_on(ship: Vessel, mode: Mode) -> Vessel:
    """The ship with its ECM in one mode."""
    stance = Stance(ecm=(mode,) * kit_of(ship.design).units)
    return replace(ship, state=replace(ship.state, stance=stance))


def _guard(ship: Vessel) -> int:
    return ecm_effect(_all_on(ship, "defence").state, levels(ship), "defence", GUARD_AR)


def _figures(ship: Vessel) -> Facts:
    kit, state, level = kit_of(ship.design), ship.state, levels(ship)
    others = [other_drive(kit, state, kind) or "–" for kind in ("inatmo", "special")]
    facts = [
        Fact("Computer", str(level.computer)),
        Fact("Exatmo drive", str(level.drive)),
        Fact("Inatmo, special", f"{others[0]}, {others[1]}"),
        Fact("Tonnes", f"{kit.figures['tonnes']:,}"),
        Fact("Initiative", f"d20 {signed(initiative_roll(0, level).roll.bonus)}"),
        Fact("Hull AR", f"{state.ar:,}"),
    ]
    if kit.units:
        facts.append(Fact("AR with ECM", f"{state.ar + _guard(ship):,}"))
    if "shields" in kit.fitted:
        facts.append(Fact("Shields absorb", f"{shield_strength(state, level):,}"))
    return Facts("", tuple(facts))


def _attacks(ship: Vessel, rulings: Table) -> Grid:
    kit, assisted, rows = kit_of(ship.design), _all_on(ship, "assist"), []
    for weapon in WEAPONS.values():
        if arm := kit.arms.get(weapon.system):
            bonuses = aim(assisted, weapon, rulings)
            function = getattr(ship.state.function, weapon.system)
            worn = f" × {per_cent(function)}" if function < FULL and not weapon.per_level else ""
            row = (
                f"{weapon.step} {weapon.title}",
                f"{arm.name}, {arm.damage}{worn}",
                str(salvo_size(ship, weapon)),
                signed(bonuses.gunnery),
                signed(bonuses.gunnery + bonuses.assist) if bonuses.assist else "–",
                f"{weapon.near}+" if weapon.near else "–",
            )
            rows.append(row)
    headers = ("Step", "Weapon and HPS", "Shots", "d1000", "With ECM", "Near miss")
    note = "Beat the target's AR. A natural 990+ always hits and 1–10 misses."
    return Grid("Attacks", headers, tuple(rows), note if rows else "It carries no weapons.")


def _closing_rows(ship: Vessel, rulings: Table) -> list[tuple[str, ...]]:
    kit, rows = kit_of(ship.design), []
    assist = ecm_effect(_all_on(ship, "assist").state, levels(ship), "assist", ECM_CHANCE)
    for kind, verb in _CLOSING.items():
        if works(kit, ship.state, kind):
            chance = own_chance(ship, kind, rulings)
            plain, helped = (
                success_roll(verb, "", NOBODY, (("", chance + more),), "", "").needed
                for more in (0, assist)
            )
            rows.append((verb, f"{plain}+", f"{helped}+" if assist else "–"))
    return list(rows)


def _ecm_rows(ship: Vessel) -> list[tuple[str, ...]]:
    attack = mode_function(_all_on(ship, "control").state, "control")
    defence = mode_function(_all_on(ship, "defence").state, "defence")
    rows: list[tuple[str, ...]] = []
    if attack >= DISABLED:
        helped = control_roll(_all_on(ship, "assist"), NOBODY, attack).needed
        second = f"{helped}+" if kit_of(ship.design).units > 1 else "–"
        rows.append(("ECM control", f"{control_roll(ship, NOBODY, attack).needed}+", second))
    if defence >= DISABLED:
        rows.append(("Break control", f"{break_roll(ship, defence).needed}+", "–"))
        rows.append(("Hide", f"{hide_roll(ship, defence).needed}+", "–"))
    return rows


def _actives_rows(ship: Vessel) -> list[tuple[str, ...]]:
    level = levels(ship)
    if not works(kit_of(ship.design), ship.state, "actives"):
        return []
    needed = actives_roll(ship.id, ship.state, level).needed
    return [(f"Actives, {level.computer} a turn", f"{needed}+", "–")]


def _d100(rows: list[tuple[str, ...]], note: str = "", narrow: bool = False) -> tuple[Grid, ...]:
    grid = Grid("Success rolls", ("Roll", "d100", "With ECM"), tuple(rows), note, narrow)
    return (grid,) if rows else ()


def _attempts(ship: Vessel) -> str:
    level = levels(ship)
    edge = level.drive + level.computer + level.piloting
    return (
        f"Tries to ram, and again to board: {edge} − the target's drive and pilot, from 1 to"
        f" {MOST_ATTEMPTS}. Its ECM defence adds {ECM_CHANCE} a level to the need."
    )


def _repair_needs(ship: Vessel) -> list[tuple[str, str]]:
    """Points restored, and the d100 that the leader of its mechanics needs."""
    crew = team(kit_of(ship.design).mechanics, "repair")
    skill = ability(ship.state, crew)
    return [(str(n), f"{repair_roll(0, crew[0], n, skill).needed}+") for n in _REPAIRS if crew]


def _at(ship: Vessel, post: str) -> str:
    return ", ".join(person.name for person in kit_of(ship.design).crew if post in person.posts)


def _aboard(ship: Vessel) -> Prose:
    kit, level = kit_of(ship.design), levels(ship)
    people = []
    for person in kit.crew:
        posts = [
            POSTS[post] for post in person.posts if POSTS[post].lower() not in person.name.lower()
        ]
        people.append(f"{person.name} ({', '.join(posts)})" if posts else person.name)
    party = signed(kit.figures["party_level"])
    needs = [f"{points} on {need}" for points, need in _repair_needs(ship) if need != "100+"]
    paragraphs = (
        f"{', '.join(people) or 'Nobody is aboard'}.",
        f"Lookout d20 {signed(level.watch)}. Boarding party d20 {party}.",
        needs and f"Repair, in points: {', '.join(needs)}.",
        kit.programs and f"Software: {', '.join(kit.programs)}.",
    )
    return Prose("Crew", tuple(text for text in paragraphs if text), narrow=True)


class ExatmoPaper(Paper):
    def sheet(self, design: Design, state: State, rulings: Table) -> tuple[Block, ...]:
        kit = kit_of(design)
        ship = alone(design, replace(state, stance=Stance(), held=()))
        systems = tracks.systems(kit, state, rulings["computer_is_bridge"], quiet=True)
        rolls = _closing_rows(ship, rulings) + _ecm_rows(ship) + _actives_rows(ship)
        return (
            _figures(ship),
            _attacks(ship, rulings),
            *_d100(rolls, _attempts(ship), narrow=True),
            _aboard(ship),
            Tracks(
                "The onion, outermost first", tracks.onion(kit, state), narrow=True, layers=True
            ),
            Tracks(
                "Function",
                systems,
                "Under 10% is disabled (* and the ship is defeated). Under 1% is past repair.",
                narrow=True,
            ),
            Tracks("Stores", tracks.stores(kit, state), tracks.FUEL_NOTE, narrow=kit.charges > 0),
            reference.locations(kit, rulings),
            reference.extents(rulings),
        )

    def cards(self, design: Design, rulings: Table) -> tuple[Card, ...]:
        kit, ship = kit_of(design), alone(design)
        level = levels(ship)
        helm = (
            Fact("Initiative", f"d20 {signed(initiative_roll(0, level).roll.bonus)}"),
            Fact("Drive", str(level.drive)),
            Fact("Boarding party", f"d20 {signed(kit.figures['party_level'])}"),
        )
        ecm = (
            Fact("Units", str(kit.units)),
            Fact("Assist", f"+{ASSIST_AIM * level.ecm:,} to hit"),
            Fact("Defence", f"+{_guard(ship):,} AR"),
        )
        charges = Facts("", (Fact("Charges", f"{kit.charges:,}"),))
        repairs = _repair_needs(ship)
        points, needs = zip(("Points", "d100"), *repairs, strict=True)
        spots = Facts("", (Fact("Spot mines", f"d20 {signed(level.watch)}"),))
        made: dict[str, tuple[object, tuple[Block, ...]]] = {
            "pilot": (
                True,
                (Facts("", helm), *_d100(_closing_rows(ship, rulings), _attempts(ship))),
            ),
            "gunner": (kit.arms, (_attacks(ship, rulings),)),
            "ecm": (kit.units, (Facts("", ecm), *_d100(_ecm_rows(ship)))),
            "actives": (kit.charges, (charges, *_d100(_actives_rows(ship)))),
            "mechanic": (repairs, (Grid("Repairs", points, (needs,)),)),
            "lookout": (True, (spots,)),
        }
        return tuple(
            Card(POSTS[post], _at(ship, post), (*blocks, reference.duties(post, rulings)))
            for post, (wanted, blocks) in made.items()
            if wanted
        )

    def reference(self, rulings: Table) -> tuple[Block, ...]:
        return reference.page(rulings)
