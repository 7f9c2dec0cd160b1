"""Which ships pass a test, without asking a whole fleet at every step of a round.

A step changes one ship or two. So the answers for a large fleet are remembered, and `swapped`
carries them over to the next fleet by asking again only of the ship that changed.
"""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from itertools import compress, count
from operator import is_not, itemgetter
from typing import Any, TypeVar

T = TypeVar("T")
Test = Callable[[Any], object]  # of one ship alone. Make it once: it is known by its identity
Answers = dict[Test, tuple[int, ...]]

FEW = 16  # ships, which it is quicker to ask every time
_REMEMBERED = 24  # fleets

# By the fleet's identity. Holding the fleet keeps that from passing to another.
_known: OrderedDict[int, tuple[tuple[Any, ...], Answers]] = OrderedDict()


def _remember(ships: tuple[Any, ...], answers: Answers) -> Answers:
    _known[id(ships)] = ships, answers
    if len(_known) > _REMEMBERED:
        with suppress(KeyError):  # another thread may have emptied it
            _known.popitem(last=False)
    return answers


def passing(ships: tuple[T, ...], test: Test) -> list[T]:
    """The ships that pass, in order."""
    if len(ships) <= FEW:
        return [*filter(test, ships)]
    known = _known.get(id(ships))
    answers = known[1] if known else _remember(ships, {})
    places = answers.get(test)
    if places is None:
        places = answers[test] = tuple(compress(count(), map(test, ships)))
    return [*itemgetter(*places)(ships)] if len(places) > 1 else [ships[place] for place in places]


def swapped(ships: tuple[T, ...], place: int, ship: T) -> tuple[T, ...]:
    """The fleet with one ship changed."""
    changed = list(ships)
    changed[place] = ship
    after = tuple(changed)
    if len(after) > FEW and (known := _known.get(id(ships))):
        was, answers = ships[place], known[1].copy()
        for test, places in answers.items():
            if (not test(ship)) != (not test(was)):
                answers[test] = tuple(sorted({*places} ^ {place}))
        _remember(after, answers)
    return after


def differing(before: tuple[T, ...], after: tuple[T, ...]) -> list[int]:
    """The places that both fleets have, at which they do not hold the very same ship."""
    return [] if before is after else [*compress(count(), map(is_not, before, after))]
