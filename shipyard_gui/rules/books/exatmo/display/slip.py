"""The declaration slip: one turn's secret choices, to circle and to fill in (EX-05)."""

from collections.abc import Iterator

from shipyard_gui.rules.blocks import Card, Grid
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import Table

from ..combat.attacks import GUNS, LAUNCHERS, salvo_size
from ..combat.condition import other_drive, works
from ..combat.ecm import modes
from ..design.spec import spec_of
from ..design.systems import NAMES
from ..state import Ship, State
from .sheet import on_paper

_BLANK = "_" * 14


def _one_of(*choices: str) -> str:
    return "  /  ".join(choices)


def _rows(ship: Ship, rulings: Table) -> Iterator[tuple[str, str]]:
    spec, state = spec_of(ship.design), ship.state
    yield "Turn", f"_____   Target {_BLANK}"
    able = [modes(ship, unit) for unit in range(spec.units)]
    for unit, its_modes in enumerate(able, 1):
        if its_modes:
            yield f"ECM {unit}" if spec.units > 1 else "ECM", _one_of(*its_modes)
    if any("control" in its_modes for its_modes in able):
        yield "Control", f"its {_BLANK}"
    if works(spec, state, "shields"):
        yield "Shields", _one_of("up", "down")
    for system, weapon in GUNS.items():
        if salvo_size(ship, weapon, rulings):
            yield NAMES[system], _one_of("fire", "hold")
    for system, (missiles, mines) in LAUNCHERS.items():
        if salvo_size(ship, missiles, rulings):
            yield NAMES[system], _one_of(missiles.key, mines.key, "hold")
    closing = {"ramming": "ram", "boarding": "board"}
    if verbs := [verb for system, verb in closing.items() if works(spec, state, system)]:
        yield "Close in", _one_of("no", *verbs)
    escapes = {"inatmo": "dive", "special": "jump"}
    ways_out = [move for drive, move in escapes.items() if other_drive(spec, state, drive)]
    moves = ("hold", "pursue", "orbit", "run") if spec.drive else ("hold", "orbit")  # EX-80
    yield "Course", _one_of(*moves, *ways_out)
    if spec.mechanics:
        yield "Repair", f"{_BLANK} by _____ points"


def slip(design: Design, state: State, rulings: Table) -> Card:
    rows = tuple(_rows(on_paper(design, state), rulings))
    footnote = "Circle your choices in secret. Everybody reveals at once."
    return Card("Declaration", "", (Grid("", (), rows, footnote),))
