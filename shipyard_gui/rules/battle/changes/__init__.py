"""What the GM may do to a battle, as data. The GM outranks the rules."""

from typing import TYPE_CHECKING

from ...values import saved_kinds
from . import crew, effects, missions, setting, ships, terrain, wings
from .base import Change

if TYPE_CHECKING:
    AnyChange = Change
else:
    AnyChange = saved_kinds(Change)

__all__ = [
    "AnyChange",
    "Change",
    "crew",
    "effects",
    "missions",
    "setting",
    "ships",
    "terrain",
    "wings",
]
