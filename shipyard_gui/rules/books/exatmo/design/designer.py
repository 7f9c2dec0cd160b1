"""What the designer shows beside the fields, and what is odd about a design."""

from math import log2

from shipyard_gui.rules.blocks import Fact
from shipyard_gui.rules.book import Designing
from shipyard_gui.rules.design.fields import Figures, resolve
from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.design.rolled import Rolled
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.design.topics import CREW, HULL, MODULES, PROTECTION, SENSORS, WEAPONS
from shipyard_gui.rules.dice.questions import ATTACK
from shipyard_gui.rules.dice.working import terms
from shipyard_gui.rules.values import EMPTY, Table, clamp, counted, signed

from ..combat.attacks import salvo_level, salvo_size
from ..combat.condition import ASSIST_AIM, GUARD_AR, condition_of, shield_strength, turns_of_fuel
from ..combat.patches import ability, best_points
from ..combat.rolls import actives_roll, initiative_roll
from ..rulings import RULINGS
from ..state import lone_ship
from . import fittings
from .armoury import GUN, listed
from .catalogue import TYPES
from .catalogue import WEAPONS as WAYS
from .crew import ASSISTS, POSTS, SKILL, team
from .fields import BOOK_ID, FIELDS
from .particulars import craft_type
from .rolling import roll_ship
from .software import IN_A_FIGHT, switched_on
from .spec import spec_of
from .traits import traits
from .value import VALUE

_USUAL = resolve(RULINGS, EMPTY)
# The book's generated ranges.
RANGES = {
    "computer_level": 10,
    "exatmo_drive": 10,
    "inatmo_drive": 10,
    "special_drive": 10,
    "tonnes": 36_000,
    "fuel_months": 26,
    "hull_ar": 2500,
}


class ExatmoDesigning(Designing):
    fields = FIELDS
    hull = fittings.HULL
    costs = (VALUE,)
    needs_ratings = False
    has_tables = True

    def roll_ship(self, seed: int) -> Rolled:
        return roll_ship(seed)

    def ratings_for(self, figures: Figures) -> dict[str, float]:
        """EX-88."""
        return {
            "computer": figures["computer_level"],
            "engines": figures["exatmo_drive"],
            "defenses": (figures["hull_ar"] - 700) / 50,
            "mass": log2(figures["tonnes"] / 10),
            "weapons": 2 * sum(len(figures[system]) for system in (*TYPES, "naval_artillery")),
        }

    def kind_of_ship(self, design: Design) -> str:
        return craft_type(spec_of(design).figures)

    def traits(self, design: Design) -> dict[str, float]:
        return traits(design)

    def derived(self, design: Design) -> tuple[Fact, ...]:
        spec, ship = spec_of(design), lone_ship(design)
        state, now = ship.state, condition_of(ship)
        turns = counted(turns_of_fuel(state), "turn")
        if "shields" in spec.fitted:
            turns += f", {turns_of_fuel(state, shielded=True)} shielded"
        initiative = f"d20 {signed(initiative_roll(0, now).roll.bonus)}"
        bonus = signed(now.aim * now.gunnery + total(spec.bonuses[ATTACK]))
        aim = f"{now.aim} × level {now.gunnery} {terms(spec.bonuses[ATTACK])}".rstrip()
        facts = [
            Fact("Fuel lasts", turns, f"{spec.fuel} days at 7 a turn, 14 shielded · EX-10", HULL),
            Fact("Initiative", initiative, "Computer level + piloting · EX-07", SENSORS),
            Fact("Artillery bonus", bonus, f"{aim} · EX-29", WEAPONS),
        ]
        if "shields" in spec.fitted:
            strength = f"{shield_strength(state, now):,} HPS"
            facts.append(
                Fact("Shields absorb", strength, f"100 × drive {now.drive} · EX-38", PROTECTION)
            )
        if spec.charges:
            actives = f"{actives_roll(0, state, now).needed}+ on d100, {spec.charges:,} charges"
            text = f"100 − 9 × (level {now.actives} + drive {now.drive}) · EX-37"
            facts.append(Fact("Actives stop a hit on", actives, text, PROTECTION))
        if spec.units:
            ecm = f"+{ASSIST_AIM * now.ecm:,} to hit or +{GUARD_AR * now.ecm:,} AR"
            facts.append(
                Fact("ECM gives", ecm, f"150 or 200 × level {now.ecm} · EX-15, EX-16", SENSORS)
            )
        for weapon in WAYS.values():
            if weapon.per_level and (size := salvo_size(ship, weapon, _USUAL)):
                level = salvo_level(now, _USUAL["skill_adds_shots"])
                text = f"{weapon.per_level} × level {level} · {weapon.rule}"
                facts.append(Fact(weapon.title, f"{size} a turn", text, WEAPONS))
        if crew := team(spec.mechanics, "repair"):
            best = counted(best_points(crew[0], ability(state, crew), now.engineering), "point")
            facts.append(
                Fact("Best repair", best, "The size that restores most on average · EX-51", CREW)
            )
        facts += [
            Fact(name, "running", f"{IN_A_FIGHT[name].capitalize()} · EX-74", MODULES)
            for name in spec.running
        ]
        return tuple(facts)

    def key_figures(self, design: Design) -> tuple[Fact, ...]:
        spec, ship = spec_of(design), lone_ship(design)
        state, now = ship.state, condition_of(ship)
        hps = sum(
            salvo_size(ship, weapon, _USUAL) * arm.full_damage.mean
            for weapon in WAYS.values()
            if not weapon.spotted_on and (arm := spec.arms.get(weapon.system))
        )
        bonus = now.aim * now.gunnery + total(spec.bonuses[ATTACK])
        shields = f"{shield_strength(state, now):,}" if "shields" in spec.fitted else "none"
        return (
            Fact("HPS a turn", f"{max(0, hps):,.0f}", "On average, if every shot hits · EX-29"),
            Fact("Artillery bonus", signed(bonus), "Before ECM · EX-29"),
            Fact("Boarders", signed(spec.party), "Added to a quick boarding fight · EX-28"),
            Fact("Hull AR", f"{spec.ar:,}", "An attack roll must beat it · EX-01"),
            Fact("Shields", shields, "The HPS that they take off each hit · EX-38"),
            Fact("Fuel lasts", counted(turns_of_fuel(state), "turn"), "Unshielded · EX-10"),
        )

    def faults(self, design: Design) -> tuple[str, ...]:
        spec = spec_of(design)
        figures, now, found = spec.figures, condition_of(lone_ship(design)), []
        for field in FIELDS:
            if field.key in RANGES and figures[field.key] > RANGES[field.key]:
                found.append(f"{field.label} is above the book's {RANGES[field.key]:,}.")
        if "naval_artillery" in spec.arms and not now.naval:
            found.append(
                "Naval artillery cannot fire without the gunnery program and two gunners (EX-33)."
            )
        for system in TYPES:
            for row in design.section(BOOK_ID).get(system, ()):
                if "name" in row and "damage" not in row and not listed(system, row["name"]):
                    dice = spec.figures[system][0]["damage"]
                    found.append(
                        f"{row['name']} is not in the book and has no HPS, so it does {dice}."
                    )
        if idle := switched_on(figures["software"])[spec.computer :]:
            found.append(
                f"The computer runs one program a level, so not {' or '.join(idle)} (EX-74)."
            )
        if figures["gravity_couches"] and not spec.couched:
            found.append("Gravity couches help only with one for each living person (EX-79).")
        if not spec.drive and "shields" in spec.fitted:
            found.append("With no exatmo drive, its shields absorb nothing (EX-80).")
        if figures[GUN] and not figures["guns"]:
            found.append("It has a type of airlock gun, but Airlock guns is not ticked.")
        if not any("pilot" in person.posts for person in spec.crew) and not now.piloting:
            found.append("Nobody is the pilot, so piloting is 0.")
        for post, skill in ASSISTS.items():
            skilled = [p for p in spec.crew if post in p.posts and getattr(p, skill)]
            if len(team(skilled, skill)) < len(skilled):
                found.append(
                    f"More {POSTS[post]}s have skill than their leader's level lets assist (EX-04)."
                )
        return tuple(found)

    def with_crew(self, design: Design, grades: int) -> Design:
        """A grade is a point of each post's skill. ECM skill is worth so much that it takes two."""
        skills = {"pilot": "piloting", "mechanic": "repair", **ASSISTS}
        given = design.section(BOOK_ID).get("crew")
        field = next(field for field in FIELDS if field.key == "crew")
        rows, graded = [], set()
        for row, person in zip(
            field.default_for(design.context_for(BOOK_ID)) if given is None else given,
            spec_of(design).crew,
            strict=True,
        ):
            for post in person.posts:
                if post in skills and (grades < 0 or post not in graded):  # a team's skills add up
                    graded.add(post)
                    value = getattr(person, skills[post]) + (
                        int(grades / 2) if post == "ecm" else grades
                    )
                    row = Table({**row, skills[post]: clamp(value, SKILL.low, SKILL.high)})
            rows.append(row)
        return design.with_figure(BOOK_ID, "crew", tuple(rows))
