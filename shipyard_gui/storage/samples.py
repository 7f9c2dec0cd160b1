"""A glance at our own sample battles for the start page, which loads no rulebook."""

from pathlib import Path
from typing import NamedTuple

import tomli

from ..paths import bundled


class Outline(NamedTuple):
    mass: int
    ship_class: str
    first_side: bool


class Sample(NamedTuple):
    path: Path
    book: str
    name: str
    briefing: str
    ships: tuple[Outline, ...]  # those in sight at the start, the largest first


def _glance(path: Path) -> Sample:
    table = tomli.loads(path.read_text("utf-8"))
    ships = []
    for ship in table["ships"]:
        if not (ship.get("hidden") or ship.get("out")):
            design = table["designs"][ship["design"]]
            first_side = ship["side"] == table["sides"][0]["name"]
            ships.append(Outline(design["ratings"]["mass"], design["class"], first_side))
    largest_first = tuple(sorted(ships, key=lambda ship: -ship.mass))
    return Sample(path, table["rules"], table["name"], table["briefing"], largest_first)


def samples() -> list[Sample]:
    return [_glance(path) for path in sorted((bundled("ships") / "battles").glob("*.toml"))]
