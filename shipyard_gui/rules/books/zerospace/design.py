"""What the designer is told: derived figures, faults, and better or worse crews."""

from ...blocks import Fact
from ...book import Designing
from ...design import topics
from ...design.fields import resolve
from ...design.ship import Design
from ...dice.questions import Roll
from ...dice.working import formula
from ...values import EMPTY, Table, clamp, counted
from . import rolls
from .crew import GUNNER, PILOT, POSTS, SCIENCE
from .ranges import reach, reach_words
from .rulings import RULINGS
from .spec import ATTRIBUTE, FIELDS, ID, spec
from .state import State


def _rolled(label: str, roll: Roll, topic: str) -> Fact:
    return Fact(label, rolls.brief(roll), f"{formula(roll)} · {roll.rule}", topic)


class ZeroSpaceDesign(Designing):
    fields = FIELDS

    def derived(self, design: Design) -> tuple[Fact, ...]:
        fit = spec(design)
        unit = rolls.Unit(0, fit, State())
        gunners = counted(fit.gunners, "gunner")
        facts = [
            _rolled("Pursuit roll", rolls.pursuit(unit), topics.HULL),
            Fact(
                "Badly damaged at",
                f"Integrity {rolls.battered_at(fit)}",
                f"More than half of {fit.integrity} lost: a penalty die on attack and defence"
                " · ZS-25",
                topics.HULL,
            ),
            _rolled(
                "Defence roll", rolls.defence(unit, resolve(RULINGS, EMPTY)), topics.PROTECTION
            ),
            _rolled("Sensor roll", rolls.sensors(unit), topics.SENSORS),
            Fact(
                "Shots a round",
                str(fit.shots),
                f"The lesser of Weapons {fit.weapons} and {gunners} · ZS-20",
                topics.WEAPONS,
            ),
            Fact(
                "Reach",
                reach_words(reach(fit.weapons)),
                f"From Weapons {fit.weapons} · ZS-21",
                topics.WEAPONS,
            ),
        ]
        for weapon in rolls.carried(fit):
            label = f"{rolls.WEAPON_NAMES[weapon]} roll"
            facts.append(_rolled(label, rolls.offence(unit, weapon), topics.WEAPONS))
        return tuple(facts)

    def faults(self, design: Design) -> tuple[str, ...]:
        fit = spec(design)
        held = {post for hand in fit.crew for post in hand.posts}
        faults = [
            f"Nobody holds the {POSTS[post].label} post, so an unskilled hand rolls for it (ZS-07)."
            for post in (PILOT, SCIENCE)
            if post not in held
        ]
        if (fit.weapons or fit.tractor) and GUNNER not in held:
            faults.append("It has no gunners, so it cannot attack (ZS-20).")
        elif fit.gunners < fit.weapons and not fit.fast_attack_craft:
            faults.append(
                f"With {counted(fit.gunners, 'gunner')} it fires only {fit.shots} "
                f"of its {fit.weapons} shots a round (ZS-20)."
            )
        if fit.megaweapon and not fit.weapons:
            faults.append("A megaweapon cannot fire with Weapons 0 (ZS-20).")
        if fit.overthrusters and not fit.engines:
            faults.append("Overthrusters do nothing with Engines 0 (ZS-47).")
        faults += [
            f"{hand.name} has expertise as {POSTS[post].label} but does not hold that post."
            for hand in fit.crew
            for post in hand.expertise
            if post not in hand.posts
        ]
        return tuple(faults)

    def with_crew(self, design: Design, grades: int) -> Design:
        """A grade is one point of Agility and of Reason, for everybody."""

        def graded(value: int) -> int:
            return clamp(value + grades, ATTRIBUTE.low, ATTRIBUTE.high)

        figures = design.figures(ID, FIELDS)
        for key in ("crew_agility", "crew_reason"):
            design = design.with_figure(ID, key, graded(figures[key]))
        if "crew" not in design.section(ID):
            return design
        rows = tuple(
            Table({k: graded(v) if k in ("agility", "reason") else v for k, v in row.items()})
            for row in design.section(ID)["crew"]
        )
        return design.with_figure(ID, "crew", rows)
