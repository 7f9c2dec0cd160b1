"""A choice with the number to call out for it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from ...play.shown_choices import Button
from .canvas import (
    AMBER,
    CENTRE,
    CYAN,
    EDGE,
    GREEN,
    MUTED,
    NIGHT,
    PALE,
    PLAIN,
    RIGHT,
    STRONG,
    WHITE,
    Canvas,
    faded,
    inside,
    left_of,
    right_of,
    text_width,
    top_of,
)

IN_STRIP = 3
_BADGE, _GAP, _STATE = 1.6, 0.4, 2.2  # widths, in units


def whole_ships(buttons: Sequence[Button]) -> tuple[Button, ...]:
    """Those that are no station's and can be chosen. The first IN_STRIP go above the stations."""
    return tuple(button for button in buttons if button.number and not button.who)


def _aside(button: Button) -> str:
    """What stands to the right of its label."""
    return button.value or (button.note if button.number else "")


def natural_width(button: Button, unit: int) -> float:
    words = text_width(button.label, PLAIN if button.value else STRONG, unit)
    if aside := _aside(button):
        words += text_width(aside, STRONG, unit) + unit * _GAP
    return words + unit * (_BADGE + 2 * _GAP + (0 if button.on is None else _STATE))


def lines_wanted(button: Button, unit: int, width: float) -> int:
    """One that is a little too wide is squeezed instead. A refusal gives its reason beneath."""
    if not button.number:
        return 2 if button.note else 1
    return 2 if natural_width(button, unit) * 0.92 > width else 1


def _paint_badge(canvas: Canvas, box: QRectF, button: Button, lit: bool) -> None:
    badge = inside(box, 0, max(0, (box.height() - canvas.unit * 1.24) / 2))
    if not button.number:
        canvas.plate(badge, None, EDGE)
    elif lit:
        canvas.plate(badge, AMBER)
        canvas.text(badge, str(button.number), STRONG, NIGHT, CENTRE)
    else:
        canvas.plate(badge, faded(CYAN, 0.2), faded(CYAN, 0.7), 0.04)
        canvas.text(badge, str(button.number), STRONG, WHITE, CENTRE)


def paint_button(canvas: Canvas, box: QRectF, button: Button, switch: bool = True) -> None:
    """On two lines if the box has room. Unless it is a `switch`, one that is on is just lit."""
    unit, box = canvas.unit, QRectF(box)
    lit = button.primary or button.opened or (bool(button.on) and not switch)
    if lit:
        canvas.plate(inside(box, 0, unit * 0.03), faded(AMBER, 0.16))
    second = None
    if box.height() >= unit * 2.4:
        second, box = box, top_of(box, box.height() / 2)
        left_of(second, unit * (_BADGE + _GAP))
    _paint_badge(canvas, left_of(box, unit * _BADGE), button, lit)
    box = box.adjusted(unit * _GAP, 0, -unit * _GAP / 2, 0)
    if switch and button.on is not None:
        state, colour = ("On", GREEN) if button.on else ("Off", MUTED)
        canvas.text(right_of(box, unit * _STATE), state, STRONG, colour, RIGHT)
    if not button.number:
        canvas.text(box, button.label, PLAIN, MUTED)
        if second:
            canvas.text(second, button.note, PLAIN, MUTED)
    elif button.value:
        _paint_setting(canvas, box, second, button)
    else:
        right_of(box, canvas.text(box, button.note, STRONG, GREEN, RIGHT) + unit * _GAP / 2)
        lines = canvas.wrap(button.label, STRONG, box.width(), 2 if second else 1)
        for place, line in zip((box, second), lines, strict=False):
            canvas.text(place or box, line, STRONG, WHITE)


def _paint_setting(canvas: Canvas, box: QRectF, second: QRectF | None, button: Button) -> None:
    if second:
        canvas.text(box, button.label, PLAIN, PALE)
        canvas.text(second, button.value, STRONG, CYAN)
        return
    room, words = box.width() - canvas.unit * _GAP, button.value
    if canvas.width(f"{button.label} {words}", STRONG) * 0.85 > room:  # its gist, rather than stubs
        words = words.partition(": ")[0].partition(" (")[0]
    label, value = canvas.width(button.label), canvas.width(words, STRONG)
    if label + value > room:
        label = max(room * label / (label + value) * 0.9, min(label, room - value))
    canvas.text(left_of(box, label), button.label, PLAIN, PALE)
    left_of(box, canvas.unit * _GAP)
    canvas.text(box, words, STRONG, CYAN, RIGHT)
