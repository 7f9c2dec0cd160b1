"""Dice as they fell, and as people type them."""

from ..values import Frozen, Refused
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
    return int(text)


def read_throw(text: str, pool: Pool) -> Throw:
    """What a person typed for `pool`: the sum, or every face with spaces between."""
    words = text.replace(",", " ").replace("+", " ").split()
    if not words or not all(word.isascii() and word.isdigit() and len(word) < 7 for word in words):
        raise Refused("Type the sum of the dice, or the faces with spaces between.")
    dice = f"{pool.count}d{pool.sides}"
    if pool.count == 1 and pool.sides == 10 ** len(words) and len(words) > 1:
        # One ten-sided die for each digit. All but the last may show trailing zeros: 40 7 is 47.
        places = range(len(words) - 1, -1, -1)
        if all(word[1:] in ("", "0" * place) for word, place in zip(words, places, strict=True)):
            words = ["".join(word[0] for word in words)]
    if len(words) == pool.count:
        faces = tuple(_face(word, pool.sides) for word in words)
        if not all(1 <= face <= pool.sides for face in faces):
            raise Refused(f"A d{pool.sides} shows 1 to {pool.sides}.")
        return Throw(pool.natural(faces), faces)
    if len(words) > 1:
        raise Refused(f"That is {len(words)} dice, and the roll is {dice}.")
    if not pool.least <= int(words[0]) <= pool.most:
        raise Refused(f"{dice} comes to between {pool.least} and {pool.most}.")
    return Throw(int(words[0]))
