"""A menu's settings, showing what a draft has picked."""

from collections.abc import Sequence
from typing import Any

from shipyard_gui.rules.design.fields import Choice, Field, Option
from shipyard_gui.rules.values import Table


def choice(
    key: str,
    label: str,
    options: Sequence[Option],
    usual: Any,
    picks: Table,
    *,
    topic: str = "",
    help: str = "",
    rule: str = "",
) -> Field:
    """Its value is the one picked, else the usual one, else the first that is allowed."""
    allowed = [option.value for option in options if not option.refusal]
    value = next(v for v in (picks.get(key, usual), usual, *allowed) if v in allowed)
    return Field(
        key, label, Choice(tuple(options)), default=value, topic=topic, help=help, rule=rule
    )
