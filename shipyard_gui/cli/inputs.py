"""The ships and battles that a command line names."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..rules.design.classes import CLASSES
from ..rules.design.ship import Design, OwnClass, book_for, ship_of, template
from ..rules.registry import DEFAULT_BOOK
from ..rules.values import Refused
from ..storage import files
from ..storage.errors import shown
from ..storage.spelling import folded, listed, nearest

if TYPE_CHECKING:
    from ..campaign.state import Campaign
    from ..play.state import Play


def ship(text: str) -> Design:
    """A ship file, a class file or, if there is no such file, a class."""
    if not os.path.isfile(text):  # noqa: PTH113  # Path.is_file raises on an overlong name
        for name in CLASSES:
            if folded(name) == folded(text):
                return template(name)
        if not os.path.lexists(text) and not set(text) & set("./\\"):
            files_here = (path.name for path in Path().glob("*.toml"))
            close = nearest(f"{text}.toml", files_here, 0.9) or nearest(text, CLASSES, 0.7)
            advice = f'Did you mean "{close}"?' if close else f"The classes are: {listed(CLASSES)}."
            raise Refused(f"{shown(text)} is neither a file nor a class. {advice}")
    value = files.load(text)
    if not isinstance(value, Design):
        raise Refused(f"{text} is a {value.kind}, not a ship.")
    return ship_of(value) if isinstance(value, OwnClass) else value


def rules(chosen: str | None, ships: Sequence[Design]) -> str:
    """The book that was asked for, else the one that the ships are made for."""
    return chosen or book_for(ships, DEFAULT_BOOK)


def destination(text: str, kind: str) -> Path:
    """A file takes the place of one of its own kind, and of nothing else."""
    path = Path(text)
    if path.suffix.lower() in (".pdf", ".png"):
        raise Refused(f"{text} is no name for a {kind}. Write to a .toml file.")
    if os.path.isfile(text) and path.stat().st_size:  # noqa: PTH113
        try:
            _one_of(text, kind)
        except Refused:
            raise Refused(
                f"{text} is already there, and is not a {kind}. Give another name."
            ) from None
    return path


def battle(text: str) -> "Play":
    return _one_of(text, "battle")


def battle_or_campaign(text: str) -> "Play | Campaign":
    return _one_of(text, "battle", "campaign")


def _one_of(text: str, *kinds: str) -> Any:
    value = files.load(text)
    if value.kind not in kinds:
        raise Refused(f"{text} is a {value.kind}, not a {kinds[0]}.")
    return value
