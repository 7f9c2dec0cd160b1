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

from msgspec import Struct

T = TypeVar("T")
Made = TypeVar("Made")
Test = Callable[[Any], object]  # of one ship alone. Make it once: it is known by its identity
Read = Callable[[Any], Any]  # some of one ship's figures. Make it once too

FEW = 16  # ships, which it is quicker to ask every time
_REMEMBERED = 24  # fleets


class _Census(Struct):
    ships: tuple[Any, ...]
    answers: dict[Test, tuple[int, ...]]
    digests: dict[tuple[Test, Read, Callable[[Any], Any]], Any]
    before: tuple[Any, ...] = ()  # the fleet that it came from by a swap
    place: int = 0  # of that swap


# By the fleet's identity. Holding the fleet keeps that from passing to another.
_known: OrderedDict[int, _Census] = OrderedDict()


def _remember(census: _Census) -> _Census:
    _known[id(census.ships)] = census
    if len(_known) > _REMEMBERED:
        with suppress(KeyError):  # another thread may have emptied it
            _known.popitem(last=False)
    return census


def _census(ships: tuple[Any, ...]) -> _Census:
    return _known.get(id(ships)) or _remember(_Census(ships, {}, {}))


def passing(ships: tuple[T, ...], test: Test) -> list[T]:
    """The ships that pass, in order."""
    if len(ships) <= FEW:
        return [*filter(test, ships)]
    answers = _census(ships).answers
    places = answers.get(test)
    if places is None:
        places = answers[test] = tuple(compress(count(), map(test, ships)))
    return [*itemgetter(*places)(ships)] if len(places) > 1 else [ships[place] for place in places]


def digest(
    ships: tuple[Any, ...], test: Test, read: Read, make: Callable[[list[Any]], Made]
) -> Made:
    """What `make` makes of the readings of the ships that pass. It is kept until those change."""
    digests = _census(ships).digests if len(ships) > FEW else {}
    made: Made | None = digests.get((test, read, make))
    if made is None:
        made = digests[test, read, make] = make([*map(read, passing(ships, test))])
    return made


def swapped(ships: tuple[T, ...], place: int, ship: T) -> tuple[T, ...]:
    """The fleet with one ship changed."""
    changed = list(ships)
    changed[place] = ship
    after = tuple(changed)
    if len(after) > FEW and (known := _known.get(id(ships))):
        was, answers, digests = ships[place], known.answers.copy(), known.digests.copy()
        for test, places in answers.items():
            if (not test(ship)) != (not test(was)):
                answers[test] = tuple(sorted({*places} ^ {place}))
        for test, read, make in tuple(digests):
            if (not test(ship)) != (not test(was)) or (test(ship) and read(ship) != read(was)):
                del digests[test, read, make]
        _remember(_Census(after, answers, digests, ships, place))
    return after


def differing(before: tuple[T, ...], after: tuple[T, ...]) -> list[int]:
    """The places that both fleets have, at which they do not hold the very same ship."""
    fleet, swaps = after, set[int]()
    while fleet is not before:
        known = _known.get(id(fleet))
        if not (known and known.before):
            return [*compress(count(), map(is_not, before, after))]
        fleet = known.before
        swaps.add(known.place)
    return [place for place in sorted(swaps) if before[place] is not after[place]]
