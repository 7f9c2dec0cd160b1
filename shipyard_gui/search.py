"""The one way to search text and to order names: whatever their capitals, accents and quotes."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Generic, TypeVar

T = TypeVar("T")

_APOSTROPHES = "'’‘‚`´ʼʻ′"
_QUOTES = "“”„«»″"
_SPELT = {"ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "−": "-"}
_MARKED_LETTER = re.compile(r"LATIN SMALL LETTER (\w) WITH ")  # ø and ł, which do not decompose
_DIGITS = re.compile(r"([0-9]+)")


@cache
def _plain(character: str) -> str:
    if character in _APOSTROPHES:
        return ""
    if character in _QUOTES:
        return '"'
    parts = unicodedata.normalize("NFKD", character).casefold()
    if parts != character:
        return "".join(map(_plain, parts))
    category = unicodedata.category(character)
    if unicodedata.combining(character) or category == "Cf":
        return ""
    if category == "Pd":
        return "-"
    if marked := _MARKED_LETTER.match(unicodedata.name(character, "")):
        return marked[1].lower()
    return _SPELT.get(character, character)


def plain(text: str) -> str:
    """As it would be typed in a hurry: Widow’s Bjørn is widows bjorn."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    return "".join(map(_plain, text))


def natural(name: str) -> tuple[list[str | tuple[int, str]], str]:
    """A key for sorting, by which Raider 2 comes before Raider 10."""
    parts: list[str | tuple[int, str]] = []
    for place, part in enumerate(_DIGITS.split(plain(name))):
        if place % 2:
            number = part.lstrip("0")
            parts.append((len(number), number))
        else:
            parts.append(part)
    return parts, name


def find(wanted: str, text: str, start: int = 0) -> tuple[int, int] | None:
    """Where a phrase next begins and ends in a text."""
    phrase, parts = plain(wanted), list(map(_plain, text[start:]))
    at = "".join(parts).find(phrase)
    if at < 0 or not phrase:
        return None
    ends = list(accumulate(map(len, parts)))
    return start + bisect_right(ends, at), start + bisect_right(ends, at + len(phrase) - 1) + 1


class Index(Generic[T]):
    """Things to search among, each with a name and some other words."""

    def __init__(self, things: Sequence[T], words_of: Callable[[T], tuple[str, str]]) -> None:
        self._rows = []
        for thing in things:
            name, others = map(plain, words_of(thing))
            self._rows.append((name, f"{name} {others}", thing))

    def matching(self, wanted: str) -> list[T]:
        """Those that have every word. One with them all in its name comes before the others."""
        words, rows = plain(wanted).split(), self._rows
        for word in words:
            rows = [row for row in rows if word in row[1]]
        if words:
            rows = sorted(rows, key=lambda row: not all(word in row[0] for word in words))
        return [thing for _, _, thing in rows]
