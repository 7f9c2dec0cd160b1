"""Brings the plain tables of an older file or autosave up to today's format, a format at a time.

Each released format has a module here. Its `UPGRADES` maps a kind of document to a function that
gives the next format's tables, and its `CHANGED` lists the saved names that those functions see to.
"""

from importlib import import_module
from types import ModuleType
from typing import Any

FORMAT = 2


def migration(number: int) -> ModuleType:
    """The one from that format to the next."""
    return import_module(f"{__name__}.format{number}")


def upgraded(kind: str, tables: dict[str, Any], number: int) -> dict[str, Any]:
    for older in range(number, FORMAT):
        if upgrade := migration(older).UPGRADES.get(kind):
            tables = upgrade(tables)
    return tables
