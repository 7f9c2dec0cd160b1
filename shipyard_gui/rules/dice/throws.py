"""Dice as they fell, and as people type them."""

from msgspec.structs import replace

from ..values import Frozen, Refused, with_minus
from .pools import Pool


class Throw(Frozen, frozen=True):
    """The dice of one roll. There are no faces when a person typed only the sum."""

    natural: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        """As it would be typed."""
        return " ".join(map(str, self.faces or (self.natural,)))


def _face(text: str, sides: int) -> int:
    if text.strip("0") == "" and sides in (10, 100, 1000):
        return sides
    if not 1 <= int(text) <= sides:
        raise Refused(f"A d{sides} shows 1 to {sides}.")
    return int(text)


def read_throw(text: str, pool: Pool) -> Throw:
    """What a person typed for `pool`: the sum, or every face with spaces between."""
    words = with_minus(text).replace(",", " ").replace("+", " ").split()
    below_zero = len(words) == 1 and pool.least < 0 and words[0].startswith("-")
    digits = [words[0][1:]] if below_zero else words
    if not words or not all(word.isascii() and word.isdigit() and len(word) < 7 for word in digits):
        raise Refused("Type the sum of the dice, or the faces with spaces between.")
    dice = str(replace(pool, times=1, plus=0)) if pool.terms else f"{pool.count}d{pool.sides}"
    if pool.count == 1 and pool.sides == 10 ** len(words) and len(words) > 1:
        # One ten-sided die for each digit. All but the last may show trailing zeros: 40 7 is 47.
        places = range(len(words) - 1, -1, -1)
        if all(word[1:] in ("", "0" * place) for word, place in zip(words, places, strict=True)):
            words = ["".join(word[0] for word in words)]
    if len(words) == pool.count and not below_zero:
        faces = tuple(map(_face, words, pool.dice))
        return Throw(pool.natural(faces), faces)
    if len(words) > 1:
        raise Refused(f"That is {len(words)} dice, and the roll is {dice}.")
    if not pool.least <= int(words[0]) <= pool.most:
        raise Refused(f"{dice} comes to between {pool.least} and {pool.most}.")
    return Throw(int(words[0]))
