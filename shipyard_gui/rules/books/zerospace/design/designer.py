"""What the designer is told: derived figures, faults, and better or worse crews."""

from shipyard_gui.rules.blocks import Fact
from shipyard_gui.rules.book import Designing
from shipyard_gui.rules.crew.grades import regraded
from shipyard_gui.rules.design import topics
from shipyard_gui.rules.design.fields import resolve
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import Roll
from shipyard_gui.rules.dice.working import formula
from shipyard_gui.rules.values import EMPTY, counted

from ..combat import rolls
from ..combat.condition import Condition, badly_damaged_at
from ..combat.ranges import reach, reach_words
from ..rulings import RULINGS
from ..state import State
from . import fittings
from .crew import GUNNER, PILOT, POSTS, SCIENCE
from .fields import ATTRIBUTE, BOOK_ID, FIELDS
from .spec import spec_of
from .traits import traits


def _roll_fact(label: str, roll: Roll, topic: str) -> Fact:
    return Fact(label, rolls.brief(roll), f"{formula(roll)} · {roll.rule}", topic)


class ZeroSpaceDesigning(Designing):
    fields = FIELDS
    hull = fittings.HULL

    def traits(self, design: Design) -> dict[str, float]:
        return traits(design)

    def derived(self, design: Design) -> tuple[Fact, ...]:
        spec = spec_of(design)
        now = Condition(0, spec, State())
        gunners = counted(spec.gunners, "gunner")
        facts = [
            _roll_fact("Pursuit roll", rolls.pursuit(now), topics.HULL),
            Fact(
                "Badly damaged at",
                f"Integrity {badly_damaged_at(spec)}",
                f"More than half of {spec.integrity} lost: a penalty die on attack and defence"
                " · ZS-25",
                topics.HULL,
            ),
            _roll_fact(
                "Defence roll", rolls.defence(now, resolve(RULINGS, EMPTY)), topics.PROTECTION
            ),
            _roll_fact("Sensor roll", rolls.sensors(now), topics.SENSORS),
            Fact(
                "Shots a round",
                str(spec.shots),
                f"The lesser of Weapons {spec.weapons} and {gunners} · ZS-20",
                topics.WEAPONS,
            ),
            Fact(
                "Reach",
                reach_words(reach(spec.weapons)),
                f"From Weapons {spec.weapons} · ZS-21",
                topics.WEAPONS,
            ),
        ]
        for weapon in rolls.weapons_carried(spec):
            label = f"{rolls.WEAPON_NAMES[weapon]} roll"
            facts.append(_roll_fact(label, rolls.offence(now, weapon), topics.WEAPONS))
        return tuple(facts)

    def key_figures(self, design: Design) -> tuple[Fact, ...]:
        spec, facts = spec_of(design), {fact.label: fact for fact in self.derived(design)}
        return (
            facts.get("Attack roll", Fact("Attack roll", "none")),
            facts["Shots a round"],
            facts["Reach"],
            facts["Defence roll"],
            Fact("Integrity", str(spec.integrity), "The hits that disable it · ZS-05"),
            facts["Pursuit roll"],
        )

    def faults(self, design: Design) -> tuple[str, ...]:
        spec = spec_of(design)
        held = {post for person in spec.crew for post in person.posts}
        faults = [
            f"Nobody holds the {POSTS[post].label} post, so an unskilled hand rolls for it (ZS-07)."
            for post in (PILOT, SCIENCE)
            if post not in held
        ]
        if (spec.weapons or spec.tractor) and GUNNER not in held:
            faults.append("It has no gunners, so it cannot attack (ZS-20).")
        elif spec.gunners < spec.weapons and not spec.fast_attack_craft:
            faults.append(
                f"With {counted(spec.gunners, 'gunner')} it fires only {spec.shots} "
                f"of its {spec.weapons} shots a round (ZS-20)."
            )
        if spec.megaweapon and not spec.weapons:
            faults.append("A megaweapon cannot fire with Weapons 0 (ZS-20).")
        if spec.overthrusters and not spec.engines:
            faults.append("Overthrusters do nothing with Engines 0 (ZS-47).")
        faults += [
            f"{person.name} has expertise as {POSTS[post].label} but does not hold that post."
            for person in spec.crew
            for post in person.expertise
            if post not in person.posts
        ]
        return tuple(faults)

    def with_crew(self, design: Design, grades: int) -> Design:
        """A grade is one point of Agility and of Reason, for everybody."""
        figures = design.figures(BOOK_ID, FIELDS)
        usual = {key: figures[key] for key in ("crew_agility", "crew_reason")}
        steps = dict.fromkeys((*usual, "agility", "reason"), (1, ATTRIBUTE))
        return regraded(design, BOOK_ID, usual, steps, grades)
