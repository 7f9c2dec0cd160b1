"""The strips across the bridge: the round and the goal, what is awaited, and banners."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPolygonF

from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...play.audience import Audience
from ...play.shown_choices import Button
from ...rules.battle.briefing import GoalLine
from ...rules.battle.secrets import players_sides
from ...rules.design.ship import Design
from ...rules.values import NOBODY
from .buttons import natural_width, paint_button
from .canvas import (
    AMBER,
    CAPTION,
    CENTRE,
    GREEN,
    MUTED,
    NIGHT,
    PALE,
    PANEL,
    PLAIN,
    RAISED,
    RED,
    RIGHT,
    WHITE,
    Canvas,
    Type,
    bottom_of,
    faded,
    inside,
    left_of,
    right_of,
    top_of,
)
from .frame import Layout
from .news import Banner

_MOST_IN_TURN, _MOST_GOALS = 7, 2
_GOAL_COLOURS = {"open": AMBER, "met": GREEN, "failed": RED, "void": MUTED}


class InTurn(NamedTuple):
    design: Design
    side: int
    acting: bool


class Header(NamedTuple):
    stage: str
    phase: str
    name: str
    order: tuple[InTurn, ...]
    goals: tuple[GoalLine, ...]


class Orders(NamedTuple):
    """What the table is waiting for, and the choices that are the whole ship's."""

    whose: str
    words: str
    colour: str
    buttons: tuple[Button, ...] = ()


def header_data(audience: Audience) -> Header:
    battle = audience.battle
    awaited = audience.call.ship if audience.call else audience.acting
    ships = [battle.ships[ship] for ship in battle.order if not battle.ships[ship].out]
    place = next((place for place, ship in enumerate(ships) if ship.id == awaited), 0)
    first = max(0, min(place - 1, len(ships) - _MOST_IN_TURN))
    order = () if battle.result else ships[first : first + _MOST_IN_TURN]
    return Header(
        f"Round {battle.round}" if battle.round else "Stand by",
        "" if battle.result else battle.phase,
        battle.name,
        tuple(InTurn(ship.design, ship.side, ship.id == awaited) for ship in order),
        audience.goals,
    )


def orders_data(audience: Audience) -> Orders:
    battle, call, choosing = audience.battle, audience.call, audience.choosing
    if battle.result:
        return Orders("Battle over", battle.verdict, PALE)
    if call:
        ship = battle.ships[call.ship].name
        whose = f"{call.who} rolls" if call.who else f"{ship} rolls"
        return Orders(whose, f"{ship} · {call.pool} · {call.what}", AMBER)
    if audience.acting == NOBODY:
        return Orders("Stand by", "" if battle.round else "The battle has not begun", PALE)
    ship_ = battle.ships[audience.acting]
    if choosing:
        buttons = tuple(button for button in choosing.buttons if button.number and not button.who)
        return Orders(ship_.name, choosing.prompt, AMBER, buttons)
    ours = ship_.side in players_sides(battle)
    return Orders(ship_.name, "to act" if ours else "is acting", side_colour(ship_.side).name())


def _slanted(box: QRectF, left: float, right: float) -> QPolygonF:
    """With its lower corners drawn in by so much."""
    lower = (box.bottomRight() - QPointF(right, 0), box.bottomLeft() + QPointF(left, 0))
    return QPolygonF([box.topLeft(), box.topRight(), *lower])


def _paint_order(canvas: Canvas, box: QRectF, order: tuple[InTurn, ...]) -> None:
    unit = canvas.unit
    side = min(box.height() - unit * 0.6, box.width() / max(1, len(order)))
    for ship in reversed(order):
        cell = inside(right_of(box, side), unit * 0.08, (box.height() - side) / 2 + unit * 0.08)
        colour = side_colour(ship.side)
        canvas.plate(
            cell, faded(colour, 0.3 if ship.acting else 0.1), WHITE if ship.acting else None
        )
        draw_ship(canvas.painter, ship.design, inside(cell, side * 0.08), colour)
    if order and box.width() > canvas.width("Turns", CAPTION) + unit:
        canvas.text(inside(box, unit / 2, 0), "Turns", CAPTION, MUTED, RIGHT)


def _paint_goals(canvas: Canvas, box: QRectF, goals: tuple[GoalLine, ...]) -> None:
    """One goal has its progress below it. Of several, the first that are still open show."""
    if len(goals) == 1:
        [goal] = goals
        if goal.progress:
            below = bottom_of(box, canvas.unit * 1.25)
            canvas.text(below, goal.progress, PLAIN, _GOAL_COLOURS[goal.state], CENTRE)
        canvas.text(box, goal.text, Type(1.25, bold=True), WHITE, CENTRE)
        return
    height = box.height() / _MOST_GOALS
    for goal in sorted(goals, key=lambda goal: goal.state != "open")[:_MOST_GOALS]:
        line = top_of(box, height)
        taken = canvas.text(line, goal.progress, PLAIN, _GOAL_COLOURS[goal.state], RIGHT)
        right_of(line, taken + canvas.unit / 2)
        canvas.text(line, goal.text, Type(1, bold=True), WHITE)


def paint_header(canvas: Canvas, box: QRectF, layout: Layout, header: Header, accent: str) -> None:
    unit = canvas.unit
    stage = QRectF(layout.ship.left(), box.top(), layout.ship.width(), box.height())
    if header.phase:
        canvas.text(bottom_of(stage, unit * 1.2), header.phase, PLAIN, PALE)
    canvas.text(stage, header.stage, Type(1.6 if header.phase else 2.1, True, True), accent)
    middle = QRectF(layout.view.left(), box.top(), layout.view.width(), box.height())
    canvas.shape(
        _slanted(inside(middle, 0.5), unit * 1.2, unit * 1.2), RAISED, faded(accent, 0.5), 0.04
    )
    words = inside(middle, unit * 1.8, 0)
    if header.goals:
        _paint_goals(canvas, inside(words, 0, unit * 0.15), header.goals)
    else:
        canvas.text(words, header.name, Type(1.5, bold=True), WHITE, CENTRE)
    turns = QRectF(layout.story.left(), box.top(), layout.story.width(), box.height())
    _paint_order(canvas, turns, header.order)


def paint_orders(canvas: Canvas, box: QRectF, orders: Orders) -> None:
    unit, style, room = canvas.unit, Type(1.2, bold=True), QRectF(box)
    canvas.plate(inside(box, 0.5), PANEL, faded(orders.colour, 0.35), 0.04)
    tab = left_of(room, min(canvas.width(orders.whose, style) + unit * 2.8, box.width() * 0.22))
    canvas.shape(_slanted(tab, 0, unit * 0.9), orders.colour)
    canvas.text(tab.adjusted(unit * 0.9, 0, -unit * 1.2, 0), orders.whose, style, NIGHT)
    room = inside(room, unit * 0.5, unit * 0.3)
    widths = [natural_width(button, unit) + unit * 0.9 for button in orders.buttons]
    squeeze = min(1.0, room.width() / max(1, sum(widths)))
    for button, width in zip(reversed(orders.buttons), reversed(widths), strict=True):
        paint_button(canvas, right_of(room, width * squeeze).adjusted(unit * 0.7, 0, 0, 0), button)
    if room.width() > unit * 6:
        canvas.text(room, orders.words, Type(1.2), WHITE)


def banner_box(view: QRectF, unit: int, final: bool) -> QRectF:
    """Low in the view, where it hides least."""
    room = inside(view, 1)
    bottom_of(room, unit * 1.2)
    return bottom_of(room, unit * (7.6 if final else 4.6))


def paint_banner(canvas: Canvas, box: QRectF, banner: Banner, final: bool) -> None:
    unit, painter = canvas.unit, canvas.painter
    for shade, parts in (
        (faded(NIGHT, 0.9), [box]),
        (faded(banner.colour, 0.2), [box]),
        (QColor(banner.colour), [top_of(QRectF(box), unit / 9), bottom_of(QRectF(box), unit / 9)]),
    ):
        across = QLinearGradient(box.topLeft(), box.topRight())
        across.setStops([(0, faded(shade, 0)), (0.14, shade), (0.86, shade), (1, faded(shade, 0))])
        for part in parts:
            painter.fillRect(part, QBrush(across))
    room = inside(box, unit * 2, unit * 0.25)
    title, detail = Type(3.4 if final else 2, True, True), Type(1.2, bold=True)
    lines = canvas.wrap(banner.detail, detail, room.width(), 2 if final else 1)
    top_of(room, (room.height() - title.size * unit * 1.15 - len(lines) * canvas.line(detail)) / 2)
    canvas.text(top_of(room, title.size * unit * 1.15), banner.title, title, banner.colour, CENTRE)
    for line in lines:
        canvas.text(top_of(room, canvas.line(detail)), line, detail, WHITE, CENTRE)
