"""Putting names into sentences."""

from collections.abc import Sequence


def joined(names: Sequence[str]) -> str:
    """Ada, Bo and Cy."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"
