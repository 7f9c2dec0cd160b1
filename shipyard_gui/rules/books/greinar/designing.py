"""What the designer shows beside the fields: figures that follow, and faults."""

from ...blocks import Fact
from ...book import Designing
from ...design.fields import Number
from ...design.ship import Design
from ...design.topics import MODULES as MODULES_TOPIC
from ...design.topics import PROTECTION, WEAPONS
from ...values import Table, clamp, counted
from .attacks import armour, armour_in_words, plain
from .condition import condition
from .craft import BANDS, DEFLECTION, MISSILE_SHIELD, NO_SHIELD, craft_of
from .fields import BOOK_ID, FIELDS, GUNNER_BONUS, SKILL
from .modules import FIRST_WEAPON, MODULES, TOTAL_LIMIT
from .protection import ars_full, ars_rate
from .roles import PILOT, SKILLS
from .state import NO_EDGE, fresh

SHIELD_NAMES = {
    NO_SHIELD: "AC",
    DEFLECTION: "AC against beams",
    MISSILE_SHIELD: "AC against missiles",
}
_GRADE: dict[str, tuple[int, Number]] = {
    "gunner_bonus": (1, GUNNER_BONUS),
    **dict.fromkeys(("skill", *SKILLS), (10, SKILL)),
}


def _graded(key: str, value: int, grades: int) -> int:
    step, limits = _GRADE[key]
    return clamp(value + step * grades, limits.low, limits.high)


class GreinarDesigning(Designing):
    fields = FIELDS

    def derived(self, design: Design) -> tuple[Fact, ...]:
        craft, state = craft_of(design), fresh(design)
        now, facts = condition(design, state.lost), []
        for which, label in SHIELD_NAMES.items():
            ac = armour(now, state, NO_EDGE, which, Table())
            facts.append(Fact(label, plain(sum(ac)), f"{armour_in_words(ac)} · GR-19", PROTECTION))
        if craft.plating > craft.vep:
            text = f"plating {craft.plating:,} − VEP {craft.vep:,} · GR-24"
            facts.append(Fact("Bought plating", f"{craft.plating - craft.vep:,}", text, PROTECTION))
        if craft.ars:
            value = f"{ars_full(craft, state):,}, {ars_rate(craft, state):,} a round"
            text = f"{20 * craft.ars}% and {craft.ars}% of plating {craft.plating:,} · GR-43"
            facts.append(Fact("ARS points", value, text, PROTECTION))
        for module, points in zip(MODULES, craft.points, strict=False):
            text = f"{module.halves / 2:g} × VEP {craft.vep:,} · GR-26"
            facts.append(Fact(module.name, f"{points:,}", text, MODULES_TOPIC))
        for weapon, points in zip(craft.weapons, craft.points[FIRST_WEAPON:], strict=True):
            text = f"VEP {craft.vep:,} × WS {weapon.size} / 100 · GR-26"
            facts.append(Fact(f"Weapon {weapon.name}", f"{points:,}", text, MODULES_TOPIC))
        text = f"more than {TOTAL_LIMIT} × VEP {craft.vep:,} past the plating destroys it · GR-28"
        facts.append(Fact("Damage limit", f"{TOTAL_LIMIT * craft.vep:,}", text, MODULES_TOPIC))
        size = sum(weapon.size for weapon in craft.weapons)
        text = "a default load-out has 5 × the Weapons rating · GR-49"
        return (*facts, Fact("Total WS", str(size), text, WEAPONS))

    def faults(self, design: Design) -> tuple[str, ...]:
        craft, faults = craft_of(design), []
        figures = craft.figures
        if PILOT not in craft.posts:
            faults.append("It has no pilot, so it cannot move or dodge (GR-04).")
        if not craft.gunners:
            faults.append("It has no gunner, so it cannot fire (GR-04).")
        for role, post in craft.posts.items():
            if post.short_handed:
                people = counted(post.people, "person", "people")
                needs = f"needs {figures['team_size']}"
                faults.append(f"The {role}'s post has {people}, and {needs} to act (GR-09).")
        aboard, most = sum(row["team"] for row in figures["crew"]), figures["max_crew"]
        if aboard > most:
            faults.append(f"Its crew of {aboard:,} is over the maximum of {most:,} (GR-32).")
        if craft.mc > 5:
            faults.append("An MC above 5 is for very rare ships (GR-03).")
        if craft.ars and not craft.plating:
            faults.append("Its ARS has no plating to repair (GR-43).")
        for weapon, row in zip(craft.weapons, figures["weapons"], strict=True):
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
        figures = craft_of(design).figures
        for key in ("skill", "gunner_bonus"):
            design = design.with_figure(BOOK_ID, key, _graded(key, figures[key], grades))
        if "crew" not in design.section(BOOK_ID):
            return design
        crew = tuple(
            Table({k: _graded(k, v, grades) if k in _GRADE else v for k, v in row.items()})
            for row in design.section(BOOK_ID)["crew"]
        )
        return design.with_figure(BOOK_ID, "crew", crew)
