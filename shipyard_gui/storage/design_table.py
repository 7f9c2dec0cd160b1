"""The `[designs]` of a file or an autosave, where each design and each picture is stored once."""

from itertools import count
from typing import Any

from ..rules.design.ship import Design
from . import ship_file
from .errors import Fault
from .formats import Tables


class DesignTable:
    """Gathers designs as their keys are asked for."""

    def __init__(self) -> None:
        self.rows: dict[str, Tables] = {}
        self._keys: dict[Design, str] = {}
        self._pictures: dict[bytes, str] = {}  # the key of the design that holds each

    def key(self, design: Design) -> str:
        """Its name, numbered if another design has that too."""
        if design not in self._keys:
            stem = design.name or design.outline
            names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
            key = self._keys[design] = next(name for name in names if name not in self.rows)
            holder = self._pictures.setdefault(design.picture, key)
            self.rows[key] = ship_file.write(design, picture_of="" if holder == key else holder)
        return self._keys[design]


def read(rows: Any) -> dict[str, Design]:
    if not isinstance(rows, dict):
        raise Fault("must be tables, each headed like [designs.Kestrel]", ("designs",))
    designs: dict[str, Design] = {}
    pictures: dict[str, bytes] = {}
    for key, row in rows.items():
        design = designs[key] = ship_file.read(row, key, ("designs", key), pictures)
        if design.picture:
            pictures[key] = design.picture
    return designs
