"""The rolls that one station is asked for."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QRectF

from ...play.audience import Call
from ...rules.dice.working import percent
from . import dice
from .canvas import (
    PALE,
    PLAIN,
    RIGHT,
    STRONG,
    WHITE,
    Canvas,
    Type,
    bottom_of,
    inside,
    left_of,
    right_of,
    top_of,
)

_MOST_LATER = 2


def purpose(what: str) -> str:
    """Without the skill that some labels end in: the station says whose it is."""
    return what.rpartition(" (")[0] if what.endswith(")") and "→" not in what else what


def _target_number(call: Call) -> str:
    return call.need.removeprefix("needs ").capitalize()


def _paint_later(canvas: Canvas, row: QRectF, call: Call, count: int) -> None:
    right_of(row, canvas.text(row, _target_number(call) or str(call.pool), STRONG, PALE, RIGHT))
    right_of(row, canvas.unit / 2)
    times = f" ×{count}" if count > 1 else ""
    canvas.text(row, f"{purpose(call.what)}{times}", PLAIN, PALE)


def paint_calls(canvas: Canvas, room: QRectF, calls: Sequence[Call], colour: str) -> None:
    """The first in full, with how many are like it, and any others beneath."""
    unit, room = canvas.unit, inside(room, canvas.unit * 0.3, 0)
    alike = [list(same) for _, same in groupby(calls, lambda c: (c.what, c.pool, c.need))]
    (call, *again), *later = alike
    if len(later) > _MOST_LATER:
        later, rest = later[: _MOST_LATER - 1], sum(map(len, later[_MOST_LATER - 1 :]))
        canvas.text(bottom_of(room, canvas.line()), f"and {rest} more rolls", PLAIN, PALE)
    for same in reversed(later):
        _paint_later(canvas, bottom_of(room, canvas.line()), same[0], len(same))
    roomy = room.width() > 19 * unit
    heading = top_of(room, unit * 1.8)
    style, place = Type(1.3 if roomy else 1.1, bold=True), call.place.capitalize()
    if canvas.width(f"{purpose(call.what)} {place}", style) * 0.9 < heading.width():
        right_of(heading, canvas.text(heading, place, style, colour, RIGHT) + unit / 2)
    canvas.text(heading, purpose(call.what), style, WHITE)
    tray = QRectF(room.left(), room.top(), room.width() * 0.4, room.height() - unit * 0.3)
    left_of(room, dice.paint_waiting(canvas, tray, call.pool.dice, colour) + unit * 0.5)
    roll = f"Roll {call.pool}" + (f", {len(again) + 1} times" if again else "")
    large = Type(2.1 if roomy else 1.4, bold=True)
    if call.need:
        chance = f"{percent(call.chance)} chance" if call.chance is not None else ""
        need = call.need.capitalize() if roomy else _target_number(call)
        need, _, aside = need.partition(" (")  # such as the number for a full hit
        chance = " · ".join(part for part in (chance, aside.removesuffix(")")) if part)
        lines = [(roll, STRONG, WHITE), (need, large, colour), (chance, PLAIN, PALE)]
    else:
        lines = [(roll, large, WHITE), (call.modifiers, PLAIN, PALE)]
    lines = [line for line in lines if line[0]]
    if sum(canvas.line(style) for _, style, _ in lines) > room.height():
        lines = lines[:2]
    top_of(room, (room.height() - sum(canvas.line(style) for _, style, _ in lines)) / 2)
    for text, style, shade in lines:
        canvas.text(top_of(room, canvas.line(style)), text, style, shade)
