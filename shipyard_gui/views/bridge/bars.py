"""The strips across the bridge: the round and the goal, and what is awaited."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...play.audience import Audience
from ...play.recap import losses
from ...play.shown_choices import Button
from ...rules.battle import wings
from ...rules.battle.briefing import GoalLine
from ...rules.battle.secrets import players_sides
from ...rules.design.ship import Design
from ...rules.values import NOBODY
from .buttons import IN_STRIP, natural_width, paint_button, whole_ships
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
    STRONG,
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

_MOST_IN_TURN = 7
_PROGRESS = {"met": GREEN, "failed": RED, "void": MUTED}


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
    if awaited != NOBODY:
        awaited = wings.leader(battle, battle.ships[awaited]).id
    ships = [battle.ships[ship] for ship in battle.order if not battle.ships[ship].out]
    ships = wings.one_each(battle, ships)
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
        return Orders("Battle over", losses(battle) or "No ship was lost", PALE)
    if call:
        name = battle.ships[call.ship].name
        whose = f"{call.who} rolls" if call.who else f"{name} rolls"
        parts = (name, call.what, call.place, str(call.pool), call.need)
        return Orders(whose, " · ".join(part for part in parts if part), AMBER)
    if audience.acting == NOBODY:
        return Orders("Stand by", "" if battle.round else "The battle has not begun", PALE)
    ship = wings.named(battle, battle.ships[audience.acting])
    if choosing:
        buttons = whole_ships(choosing.buttons)[:IN_STRIP]
        words = f"{choosing.prompt} · name any lit hex" if choosing.reach else choosing.prompt
        return Orders(ship.name, words, AMBER, buttons)
    ours = ship.side in players_sides(battle)
    return Orders(ship.name, "to act" if ours else "is acting", side_colour(ship.side).name())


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


def _paint_goals(canvas: Canvas, room: QRectF, goals: tuple[GoalLine, ...]) -> None:
    """One has two lines. Of several, those still open come first."""
    unit, half = canvas.unit, room.height() / 2
    if len(goals) == 1:
        goal, style = goals[0], Type(1.25 if goals[0].progress else 1.5, bold=True)
        line = top_of(room, half * 1.1) if goal.progress else room
        canvas.text(line, goal.text, style, WHITE, CENTRE)
        canvas.text(room, goal.progress, STRONG, _PROGRESS.get(goal.state, AMBER), CENTRE)
        return
    first, second, *rest = sorted(goals, key=lambda goal: goal.state != "open")
    for goal in (first, second):
        line = top_of(room, half)
        if rest and goal is second:
            right_of(line, canvas.text(line, f"+{len(rest)} more", PLAIN, MUTED, RIGHT) + unit / 2)
        progress = right_of(line, min(canvas.width(goal.progress, STRONG), line.width() * 0.45))
        canvas.text(progress, goal.progress, STRONG, _PROGRESS.get(goal.state, AMBER), RIGHT)
        canvas.text(line.adjusted(0, 0, -unit / 2, 0), goal.text, STRONG, WHITE)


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
    if header.goals:
        _paint_goals(canvas, inside(middle, unit * 1.4, unit * 0.2), header.goals)
    else:
        canvas.text(inside(middle, unit * 1.8, 0), header.name, Type(1.5, True), WHITE, CENTRE)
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
