"""The right of the bridge: the last dice and what they did, some options, or the briefing."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from ...play.shown_choices import Button
from ...play.shown_rolls import Line, ShownRoll, Story
from . import dice
from .buttons import paint_button
from .calls import purpose
from .canvas import (
    AMBER,
    CAPTION,
    CENTRE,
    GREEN,
    MUTED,
    NIGHT,
    PALE,
    PLAIN,
    RED,
    RIGHT,
    STRONG,
    WHITE,
    Canvas,
    Type,
    faded,
    inside,
    left_of,
    right_of,
    top_of,
)
from .frame import paint_panel

_HEADING = Type(1.15, bold=True)
_MOST_OUTCOME = 7  # lines


def verdict_colour(roll: ShownRoll) -> str:
    if roll.good is None:
        return AMBER if roll.success else PALE
    if roll.good:
        return GREEN
    return RED if roll.success else PALE


def _room(canvas: Canvas, box: QRectF, accent: str) -> QRectF:
    paint_panel(canvas, box, accent)
    return inside(box, canvas.unit * 0.8, canvas.unit * 0.65)


def _paint_roll(canvas: Canvas, room: QRectF, roll: ShownRoll, settled: float) -> None:
    unit, colour = canvas.unit, verdict_colour(roll)
    whose = " · ".join(part for part in (roll.who, purpose(roll.what)) if part)
    canvas.text(top_of(room, canvas.line()), whose, PLAIN, PALE)
    row = inside(top_of(room, unit * (5 if roll.dice else 3.2)), 0, unit * 0.2)
    if roll.dice:
        tray = QRectF(row.left(), row.top(), row.width() * 0.56, row.height())
        left_of(row, dice.paint_thrown(canvas, tray, roll.dice, colour, settled) + unit * 0.3)
    words = canvas.wrap(roll.verdict, Type(1.7, True, True), row.width() * 1.2, 2)
    size = 2.4 if len(roll.verdict) < 5 or not roll.dice else 1.7
    style = Type(size, bold=True, spaced=True)
    words = words if roll.dice else (roll.verdict,)
    top_of(row, (row.height() - len(words) * canvas.line(style)) / 2)
    for line in words:
        canvas.text(top_of(row, canvas.line(style)), line, style, faded(colour, settled), CENTRE)


def _paint_tally(canvas: Canvas, room: QRectF, rolls: Sequence[ShownRoll]) -> None:
    """A light for each roll, and for attacks how many hit."""
    attacks = [roll for roll in rolls if roll.attack]
    rolls = attacks or rolls
    if len(rolls) < 2:
        return
    unit, row = canvas.unit, top_of(room, canvas.unit * 1.7)
    count = f"{sum(roll.success for roll in rolls)} of {len(rolls)} {'hit' if attacks else 'made'}"
    right_of(row, canvas.text(row, count, _HEADING, WHITE, RIGHT) + unit * 0.5)
    step = min(unit * 1.75, row.width() / len(rolls))
    for roll in rolls:
        light = inside(left_of(row, step), min(step * 0.12, unit * 0.1), unit * 0.2)
        colour = (RED if roll.good is False else verdict_colour(roll)) if roll.success else MUTED
        canvas.plate(light, colour if roll.success else faded(colour, 0.2))
        if roll.dice and step >= unit * 1.5 and roll.dice.throw.natural < 100:
            natural = str(roll.dice.throw.natural)
            canvas.text(light, natural, STRONG, NIGHT if roll.success else PALE, CENTRE)


def _set_out(canvas: Canvas, line: Line, width: float, colour: str) -> list[tuple[str, Type, str]]:
    style, colour = (STRONG, AMBER) if line.alert else (PLAIN, colour)
    rows = [(text, style, colour) for text in canvas.wrap(line.text, style, width, 3)]
    return rows + [(text, PLAIN, MUTED) for text in canvas.wrap(line.figures, PLAIN, width, 2)]


def _paint_latest(
    canvas: Canvas, room: QRectF, lines: Sequence[Line], most: int, last_colour: str
) -> None:
    """As many of the last lines as fit whole."""
    gap, shown = canvas.unit * 0.22, list[list[tuple[str, Type, str]]]()
    spare = min(room.height(), most * (canvas.line() + gap))
    for line in reversed(lines):
        rows = _set_out(canvas, line, room.width(), PALE if shown else last_colour)
        spare -= len(rows) * canvas.line() + gap
        if spare < -gap:
            break
        shown.append(rows)
    for rows in reversed(shown):
        for text, style, colour in rows:
            canvas.text(top_of(room, canvas.line()), text, style, colour)
        top_of(room, gap)


def paint_story(
    canvas: Canvas, box: QRectF, story: Story, featured: int, accent: str, settled: float
) -> None:
    room = _room(canvas, box, accent)
    if story.rolls:
        canvas.paragraph(room, story.heading, _HEADING, WHITE, most=2)
        _paint_roll(canvas, room, story.rolls[featured], settled)
        _paint_tally(canvas, room, story.rolls)
        top_of(room, canvas.unit * 0.2)
        _paint_latest(canvas, room, story.outcome, _MOST_OUTCOME if story.since else 99, WHITE)
        if story.since and room.height() > canvas.unit * 2:
            canvas.rule(top_of(room, canvas.unit * 0.6))
    else:
        canvas.text(top_of(room, canvas.unit * 1.6), "Log", CAPTION, accent)
    _paint_latest(canvas, room, story.since, 99, WHITE)
    if story.before and room.height() > canvas.unit * 5:
        heading = top_of(room, canvas.unit * 1.8)
        left_of(heading, canvas.text(heading, "Earlier", CAPTION, MUTED) + canvas.unit / 2)
        canvas.rule(heading)
        canvas.painter.setOpacity(0.7)
        _paint_latest(canvas, room, story.before, 99, PALE)


def paint_briefing(canvas: Canvas, box: QRectF, name: str, briefing: str, accent: str) -> None:
    room = _room(canvas, box, accent)
    canvas.text(top_of(room, canvas.unit * 1.8), "Briefing", CAPTION, accent)
    canvas.paragraph(room, name, Type(1.5, bold=True), WHITE, most=2)
    top_of(room, canvas.unit * 0.3)
    style = Type(1.25) if len(briefing) < 200 else PLAIN
    for paragraph in briefing.splitlines():
        canvas.paragraph(room, paragraph, style, PALE)
        top_of(room, canvas.unit * 0.3)


def _paint_explained(canvas: Canvas, room: QRectF, options: Sequence[Button]) -> bool:
    """Each with what it does beneath it. Gives whether they say that, and there was room."""
    unit, line = canvas.unit, canvas.line()
    row, indent = unit * 1.6, unit * 2
    for most in (3, 2, 1):
        words = [canvas.wrap(each.does, PLAIN, room.width() - indent, most) for each in options]
        spare = room.height() - len(options) * row - sum(map(len, words)) * line
        if any(words) and spare >= 0:
            for option, lines in zip(options, words, strict=True):
                paint_button(canvas, top_of(room, row), option, switch=False)
                for text in lines:
                    canvas.text(top_of(room, line).adjusted(indent, 0, 0, 0), text, PLAIN, PALE)
                top_of(room, min(unit * 0.5, spare / len(options)))
            return True
    return False


def paint_options(canvas: Canvas, box: QRectF, setting: Button, options: Sequence[Button]) -> None:
    unit, room = canvas.unit, _room(canvas, box, AMBER)
    heading = " · ".join(part for part in (setting.who, setting.label) if part)
    canvas.text(top_of(room, unit * 2), heading, Type(1.3, bold=True), AMBER)
    if _paint_explained(canvas, room, options):
        return
    across = 1 if len(options) * unit * 1.5 <= room.height() else 2
    down = -(-len(options) // across)
    height, width = min(unit * 2.3, room.height() / down), room.width() / across
    for place, option in enumerate(options):
        column, row = divmod(place, down)
        cell = QRectF(room.left() + column * width, room.top() + row * height, width, height)
        paint_button(canvas, inside(cell, 0, unit * 0.08), option, switch=False)
