"""The ships and battles that a command line names."""

import os
from typing import TYPE_CHECKING, Any

from ..rules.design.classes import CLASSES
from ..rules.design.ship import Design, OwnClass, ship_of, template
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
            close = nearest(text, CLASSES)
            advice = f'Did you mean "{close}"?' if close else f"The classes are: {listed(CLASSES)}."
            raise Refused(f"{shown(text)} is neither a file nor a class. {advice}")
    value = files.load(text)
    if not isinstance(value, Design):
        raise Refused(f"{text} is a {value.kind}, not a ship.")
    return ship_of(value) if isinstance(value, OwnClass) else value


def battle(text: str) -> "Play":
    return _one_of(text, "battle")


def battle_or_campaign(text: str) -> "Play | Campaign":
    return _one_of(text, "battle", "campaign")


def _one_of(text: str, *kinds: str) -> Any:
    value = files.load(text)
    if value.kind not in kinds:
        raise Refused(f"{text} is a {value.kind}, not a battle.")
    return value
