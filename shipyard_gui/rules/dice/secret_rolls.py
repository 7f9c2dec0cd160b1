"""Rolls that would give something away if they were seen, or asked for."""

from functools import lru_cache

from msgspec.structs import replace

from ..values import NOBODY
from .questions import Total


@lru_cache(maxsize=1024)
def behind_the_screen(question: Total) -> Total:
    """The same roll, made by the app for the GM's eyes only."""
    roll = question.roll
    label = f"Secret roll for {roll.label.lower()}"
    return Total(replace(roll, label=label, owner=NOBODY, target=roll.owner, secret=True))
