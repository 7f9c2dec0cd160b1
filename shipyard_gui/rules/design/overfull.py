"""What an overfull ship might drop."""

from functools import lru_cache, partial

from msgspec import Struct

from ..words import joined
from .fields import Number
from .fitting import Fit, Fitted, fit_of, steps_to_free
from .hulls import Gear
from .ship import Design, template

_MOST_NAMED = 4


class Drop(Struct, frozen=True):
    part: Fitted
    steps: int


class Advice(Struct, frozen=True):
    """What to drop in words, and the design without it. With no `drops`, nothing would do."""

    drops: tuple[Drop, ...]
    words: str
    design: Design


def _added_steps(fit: Fit, part: Fitted, plain: Fit) -> int:
    """How much of a part is beyond what a plain ship of the class has."""
    usual = plain.figures[part.field.key]
    if isinstance(part.fitting, Gear):
        beyond = (fit.figures[part.field.key] - usual) / part.fitting.step
        return min(fit.steps_in(part), max(0, int(beyond)))
    return max(0, len(part.places) - usual.count(fit.figures[part.field.key][part.places[0]]))


def _drops(fit: Fit) -> list[Drop]:
    """What was added goes first: the least that is enough, or else the most, and then again."""
    plain = fit_of(template(fit.design.outline), fit.book_id)
    parts = [part for part in fit.parts if part.room > 0]
    taken, over = dict.fromkeys(parts, 0), -fit.spare

    def gain(part: Fitted, steps: int) -> float:
        return fit.freed(part, steps) - fit.freed(part, taken[part])

    def least(part: Fitted, most: int) -> int:
        return steps_to_free(partial(gain, part), over, most)

    for steps_in in (partial(_added_steps, fit, plain=plain), fit.steps_in):
        left = [(part, steps) for part in parts if (steps := steps_in(part)) > taken[part]]
        left.sort(key=lambda each: gain(*each))
        while left and over > 0:
            part, steps = left[-1]
            if gain(part, steps) >= over:
                enough = [
                    (each, least(each, most)) for each, most in left if gain(each, most) >= over
                ]
                part, steps = min(enough, key=lambda each: gain(*each))
            left.pop()
            over, taken[part] = round(over - gain(part, steps), 6), steps
    if over > 0:
        return []
    return [Drop(part, steps) for part, steps in taken.items() if steps]


def _in_words(fit: Fit, drop: Drop) -> str:
    part = drop.part
    if isinstance(part.fitting, Gear) and isinstance(part.field.kind, Number):
        value = fit.stepped(part.fitting, part.field, -drop.steps)
        return f"{part.field.label} to {value:,}".replace("-", "−")
    return f"{drop.steps} × {part.name}" if len(part.places) > 1 else part.name


@lru_cache(maxsize=64)
def what_to_drop(fit: Fit) -> Advice | None:
    """Nothing for a ship that fits."""
    if fit.spare >= 0:
        return None
    drops, after = _drops(fit), fit
    rows: dict[str, tuple[int, ...]] = {}
    for drop in drops:
        part = drop.part
        if isinstance(part.fitting, Gear):
            value = fit.stepped(part.fitting, part.field, -drop.steps)
            after = fit_of(after.with_gear(part.field, value), fit.book_id)
        else:
            rows[part.field.key] = rows.get(part.field.key, ()) + part.places[-drop.steps :]
    for key, places in rows.items():
        field = next(drop.part.field for drop in drops if drop.part.field.key == key)
        after = fit_of(after.without_rows(field, places), fit.book_id)
    names = [_in_words(fit, drop) for drop in drops]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return Advice(tuple(drops), joined(names), after.design)


def overfull_fault(fit: Fit) -> str:
    advice = what_to_drop(fit)
    if advice is None:
        return ""
    remedy = f"Drop {advice.words}, or use" if advice.drops else "Use"
    rule = f" ({fit.hull.rule})" if fit.hull.rule else ""
    return (
        f"Its parts take {fit.amount(-fit.spare)} more room than the hull has. "
        f"{remedy} a larger hull. {fit.hull.whose.removesuffix('.')}{rule}."
    )
