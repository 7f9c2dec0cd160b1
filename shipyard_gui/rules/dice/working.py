"""Rolls in words: the sum behind each, and what a person needs on the dice."""

from fractions import Fraction

from ..values import counted, signed
from .pools import ways_below, ways_under
from .questions import Check, Modifier, Question, Roll
from .throws import Throw


def percent(chance: Fraction | float) -> str:
    """A chance, which rounding never makes certain or impossible."""
    share = float(chance)
    if share < 0.005 and chance:
        return "<1%"
    return ">99%" if share >= 0.995 and chance != 1 else f"{share:.0%}"


def near_misses(question: Question) -> str:
    """What a chance that counts near misses is made of, or nothing if it has none."""
    if question.effect_chance == question.chance:
        return ""
    return f"{percent(question.chance)} to hit, the rest near misses, which also damage"


def terms(modifiers: tuple[Modifier, ...]) -> str:
    return " ".join(f"{signed(value)} {name}" for name, value in modifiers if value)


def dice_in_hand(roll: Roll) -> str:
    """3d6 (+1 die evasive)."""
    extra = ", ".join(
        f"{'+' if count > 0 else '−'}{counted(abs(count), 'die', 'dice')} {name}"
        for name, count in roll.extra
        if count
    )
    return f"{roll.thrown} ({extra})" if extra else str(roll.thrown)


def formula(roll: Roll) -> str:
    """A roll before it is thrown: 2d6 +3 Reason +6 Weapons."""
    if roll.skill is not None:
        skill = f"{dice_in_hand(roll)} against skill {roll.skill} {terms(roll.modifiers)}".rstrip()
        return f"{skill} = {roll.skill + roll.bonus}".replace("= -", "= −") if roll.bonus else skill
    return f"{dice_in_hand(roll)} {terms(roll.modifiers)}".rstrip()


def _faces(roll: Roll, throw: Throw) -> str:
    return f"{dice_in_hand(roll)} [{throw}]"


def summed(roll: Roll, throw: Throw) -> str:
    """A roll after it is thrown: 2d6 [4 5] +3 Reason +6 Weapons = 18."""
    total = roll.value(throw.natural)
    text = f"{_faces(roll, throw)} {terms(roll.modifiers)}".rstrip()
    return (
        text
        if total == throw.natural and len(throw.faces) < 2
        else f"{text} = {total}".replace("= -", "= −")
    )


def working(question: Question, throws: tuple[Throw, ...]) -> str:
    roll, natural = question.roll, throws[0].natural
    text = " against ".join(map(summed, question.rolls, throws))
    if isinstance(question, Check):
        given = question.basis
        words = given if isinstance(given, str) else terms(given).removeprefix("+")
        basis = words and f" ({words})"
        if roll.low:
            limit = f"{question.need}{basis} {terms(roll.modifiers)}".rstrip()
            total = f" = {question.needed}" if roll.bonus else ""
            text = f"{_faces(roll, throws[0])}, needs at most {limit}{total}"
        else:
            text += f", needs {question.need}{basis}"
            if (roll.value(natural) >= question.need) != (natural >= question.needed):
                text += f"; natural {natural}"
    return f"{text} · {roll.rule}" if roll.rule else text


def needs(
    question: Question, place: int = 0, other: int | None = None
) -> tuple[str, Fraction] | None:
    """What roll number `place` must show, and its chance, given the `other` half's natural roll.

    There is nothing to say for a table or a total.
    """
    if not question.good:
        return None
    pool = question.rolls[place].thrown
    if isinstance(question, Check):
        needed = question.needed
        if 0 < question.near < needed:
            return (
                f"needs {question.near} or more ({needed} for a full hit)",
                question.effect_chance,
            )
    elif other is None:
        outcomes, ways, _ = question.ladder
        return "", Fraction(ways[0] * (outcomes[0] == 0), sum(ways)) if place else question.chance
    else:
        cuts = question.cuts
        needed = other - cuts[0] + 1 if place else other + cuts[question.good - 1]
    low = question.roll.low
    under = Fraction(ways_under(pool, needed + low), ways_below(pool)[-1])
    chance = under if low else 1 - under
    if chance in (0, 1):
        return "cannot fail" if chance else "cannot succeed", chance
    return f"needs {needed} or {'less' if low else 'more'}", chance
