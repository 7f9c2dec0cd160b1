"""What the designer shows beside the fields: figures that follow, and faults."""

from shipyard_gui.rules.blocks import Fact
from shipyard_gui.rules.book import Designing
from shipyard_gui.rules.crew.grades import Steps, regraded
from shipyard_gui.rules.design.fields import Figures
from shipyard_gui.rules.design.modules import total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.design.topics import MODULES as MODULES_TOPIC
from shipyard_gui.rules.design.topics import PROTECTION, WEAPONS
from shipyard_gui.rules.dice.questions import ATTACK
from shipyard_gui.rules.values import Table, counted, signed

from ..combat.attacks import armour, armour_in_words, plain_number
from ..combat.condition import condition_at
from ..combat.protection import ars_full, ars_rate
from ..state import NO_EDGE, fresh
from . import fittings
from .crew import PILOT, SKILLS
from .fields import BOOK_ID, FIELDS, GUNNER_BONUS, SKILL
from .modules import FIRST_WEAPON, MODULES, TOTAL_LIMIT
from .spec import BANDS, DEFLECTION, MISSILE_SHIELD, NO_SHIELD, spec_of
from .traits import lighter_traits, traits

SHIELD_NAMES = {
    NO_SHIELD: "AC",
    DEFLECTION: "AC against beams",
    MISSILE_SHIELD: "AC against missiles",
}
_GRADE: Steps = {
    "gunner_bonus": (1, GUNNER_BONUS),
    **dict.fromkeys(("skill", *SKILLS), (10, SKILL)),
}


class GreinarDesigning(Designing):
    fields = FIELDS
    hull = fittings.HULL
    needs_ratings = False

    def ratings_for(self, figures: Figures) -> dict[str, float]:
        """GR-49's formulas, turned round. Weapons is two for each that it carries."""
        return {
            "computer": (figures["skill"] - 50) * 2 / 5,
            "engines": 2 * (figures["speed"] - 1),
            "defenses": max(5 * (10 - figures["base_ac"]), 4 * figures["missile_shield_class"]),
            "mass": (figures["vep"] - 100) / 150,
            "weapons": 2 * len(figures["weapons"]),
        }

    def traits(self, design: Design) -> dict[str, float]:
        return traits(design)

    def lesser_traits(self, design: Design) -> list[dict[str, float]]:
        return lighter_traits(design)

    def derived(self, design: Design) -> tuple[Fact, ...]:
        spec, state = spec_of(design), fresh(design)
        now, facts = condition_at(design, state.lost), []
        for which, label in SHIELD_NAMES.items():
            ac = armour(now, state, NO_EDGE, which, Table())
            facts.append(
                Fact(label, plain_number(sum(ac)), f"{armour_in_words(ac)} · GR-19", PROTECTION)
            )
        if spec.plating > spec.vep:
            text = f"plating {spec.plating:,} − VEP {spec.vep:,} · GR-24"
            facts.append(Fact("Bought plating", f"{spec.plating - spec.vep:,}", text, PROTECTION))
        if spec.ars:
            value = f"{ars_full(spec, state):,}, {ars_rate(spec, state):,} a round"
            text = f"{20 * spec.ars}% and {spec.ars}% of plating {spec.plating:,} · GR-43"
            facts.append(Fact("ARS points", value, text, PROTECTION))
        for module, points in zip(MODULES, spec.points, strict=False):
            text = f"{module.halves / 2:g} × VEP {spec.vep:,} · GR-26"
            facts.append(Fact(module.name, f"{points:,}", text, MODULES_TOPIC))
        for weapon, points in zip(spec.weapons, spec.points[FIRST_WEAPON:], strict=True):
            text = f"VEP {spec.vep:,} × WS {weapon.size} / 100 · GR-26"
            facts.append(Fact(f"Weapon {weapon.name}", f"{points:,}", text, MODULES_TOPIC))
        text = f"more than {TOTAL_LIMIT} × VEP {spec.vep:,} past the plating destroys it · GR-28"
        facts.append(Fact("Damage limit", f"{TOTAL_LIMIT * spec.vep:,}", text, MODULES_TOPIC))
        size = sum(weapon.size for weapon in spec.weapons)
        text = "a default load-out has 5 × the Weapons rating · GR-49"
        return (*facts, Fact("Total WS", str(size), text, WEAPONS))

    def key_figures(self, design: Design) -> tuple[Fact, ...]:
        spec, state = spec_of(design), fresh(design)
        now = condition_at(design, state.lost)
        damage = sum(w.full_damage.mean * w.shots / (1 + w.reload) for w in now.weapons)
        reach = max((weapon.reach for weapon in now.weapons), default=0)
        acs = (sum(armour(now, state, NO_EDGE, which, Table())) for which in SHIELD_NAMES)
        to_hit = spec.figures["gunner_bonus"] + total(spec.bonuses[ATTACK])
        return (
            Fact("Damage a round", f"{damage:,.0f}", "On average, if every shot hits · GR-23"),
            Fact("To hit", signed(to_hit), "The gunner bonus, and any modules · GR-19"),
            Fact("Reach", f"{reach} hexes", "Of its longest weapon · GR-20"),
            Fact("Plating", f"{spec.plating:,}", "It takes all damage first · GR-24"),
            Fact(
                "AC / beam / missile", " / ".join(map(plain_number, acs)), "Lower is better · GR-19"
            ),
            Fact("Speed", str(spec.speed), "Hexes a round · GR-12"),
        )

    def faults(self, design: Design) -> tuple[str, ...]:
        spec, faults = spec_of(design), []
        figures = spec.figures
        if PILOT not in spec.posts:
            faults.append("It has no pilot, so it cannot move or dodge (GR-04).")
        if not spec.gunners:
            faults.append("It has no gunner, so it cannot fire (GR-04).")
        for role, post in spec.posts.items():
            if post.short_handed:
                people = counted(post.people, "person", "people")
                needs = f"needs {figures['team_size']}"
                faults.append(f"The {role}'s post has {people}, and {needs} to act (GR-09).")
        aboard, most = sum(row["team"] for row in figures["crew"]), figures["max_crew"]
        if aboard > most:
            faults.append(f"Its crew of {aboard:,} is over the maximum of {most:,} (GR-32).")
        if spec.mc > 5:
            faults.append("An MC above 5 is for very rare ships (GR-03).")
        if spec.ars and not spec.plating:
            faults.append("Its ARS has no plating to repair (GR-43).")
        for weapon, row in zip(spec.weapons, figures["weapons"], strict=True):
            limits = [row[band] for band in BANDS if row[band]]
            if weapon.minimum > weapon.reach:
                faults.append(f"{weapon.name} cannot fire: its minimum is past its reach (GR-20).")
            elif limits != sorted(set(limits)):
                faults.append(f"{weapon.name}'s ranges should rise from short to long (GR-20).")
            if row["gunner"] and row["gunner"] != weapon.gunner.who:
                faults.append(
                    f"{weapon.name}'s gunner, {row['gunner']}, is no gunner here (GR-05)."
                )
        return tuple(faults)

    def with_crew(self, design: Design, grades: int) -> Design:
        """A grade is 10 points of every skill, and 1 to hit."""
        figures = spec_of(design).figures
        usual = {key: figures[key] for key in ("skill", "gunner_bonus")}
        return regraded(design, BOOK_ID, usual, _GRADE, grades)
