"""The row of stations: one for each of the crew, lit when the moment is theirs."""

from collections.abc import Sequence
from math import ceil
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF

from ...play.audience import Audience, Call
from ...play.shown_choices import Button
from ...play.shown_rolls import ShownRoll, last_rolls
from ...rules.battle.ship import Ship
from ...rules.battle.state import Battle
from ...rules.crew.stations import Station, stations
from ...rules.registry import book
from .buttons import IN_STRIP, lines_wanted, natural_width, paint_button, whole_ships
from .calls import paint_calls, purpose
from .canvas import (
    AMBER,
    CAPTION,
    CENTRE,
    CYAN,
    EDGE,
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
    bottom_of,
    chamfered,
    faded,
    inside,
    left_of,
    top_of,
)
from .frame import CUT, paint_panel
from .instruments import paint_instrument
from .readout import LEAST_LINES, Readout, paint_readout, readout
from .story_panel import verdict_colour

_MOST_IDLE = 8  # stations; any more show only when they have something to do
_MOST_HANDS = 5
_LINES = 6  # of choices in one column
_IDLE, _CALLED, _CALLED_NEXT, _WIDEST_COLUMN = 10, 26, 16, 21  # widths, in units
_DIMMED = "#2f7896"
_NAME = Type(1.3, bold=True)

Light = Literal["", "say", "lead"]  # it has a say, or the moment is its own


class Console(NamedTuple):
    who: str
    posts: str
    job: str
    light: Light = ""
    buttons: tuple[Button, ...] = ()
    calls: tuple[Call, ...] = ()
    unable: str = ""
    last: ShownRoll | None = None
    scan: Readout | None = None


def _aboard(battle: Battle, ship: Ship) -> list[Station]:
    """With one for each post that only unlisted hands hold."""
    listed = stations(battle, ship)
    held = {post for station in listed for post in station.posts}
    posts = book(battle.book).crew.posts
    return [*listed, *(Station(post.label, (post,), False) for post in posts if post not in held)]


def _usual(aboard: Sequence[Station]) -> list[Station]:
    """The named crew or, if there are none, a hand for each job."""
    if named := [station for station in aboard if station.named]:
        return named[:_MOST_IDLE]
    by_job: dict[str, Station] = {}
    for station in aboard:
        if station.posts and station.posts[0].job:
            by_job.setdefault(station.posts[0].job, station)
    return list(by_job.values())[:_MOST_HANDS]


def consoles(audience: Audience, ship: Ship) -> tuple[Console, ...]:
    """What belongs to none of those shown goes to one more: the rest of the crew."""
    battle, choosing, call = audience.battle, audience.choosing, audience.call
    buttons = choosing.buttons if choosing and audience.acting == ship.id else ()
    calls = (call, *call.others) if call and call.ship == ship.id else ()
    aboard, last = _aboard(battle, ship), last_rolls(battle, audience.entries, ship.id)
    usual = _usual(aboard)
    busy = {button.who for button in buttons if button.number} | {call.who for call in calls[:1]}
    shown = [station for station in aboard if station in usual or station.who in busy]
    lead = calls[0].who if calls else choosing.lead if choosing and buttons else ""
    sensors = (each for each in shown if any(post.job == "sensors" for post in each.posts))
    scanner, found = next(sensors, None), []
    for station in shown:
        own = tuple(button for button in buttons if button.who == station.who)
        rolls = tuple(call for call in calls if call.who == station.who)
        has_say = bool(rolls) or any(button.number for button in own)
        leads = station.who == lead or (has_say and not lead)
        found.append(
            Console(
                station.who,
                "" if station.title.lower() == station.who.lower() else station.title,
                next((post.job for post in station.posts if post.job), ""),
                "lead" if leads else "say" if has_say else "",
                own,
                rolls,
                station.unable,
                last.get(station.who),
                readout(audience, ship) if station is scanner else None,
            )
        )
    if rest := tuple(call for call in calls if call.who not in {each.who for each in shown}):
        who = rest[0].who if len({call.who for call in rest}) == 1 else "The crew"
        light: Light = "lead" if rest[0] is calls[0] else "say"
        found.append(Console(who or ship.name, "", "", light, calls=rest))
    if more := whole_ships(buttons)[IN_STRIP:]:
        found.insert(0, Console(ship.name, "", "", "say", more))
    return tuple(found or [Console(ship.name, "", "captain")])


def _columns(console: Console) -> int:
    return max(1, ceil(sum(bool(button.number) for button in console.buttons) / _LINES))


def _wanted(console: Console, unit: int) -> float:
    if console.calls:
        return (_CALLED if console.light == "lead" else _CALLED_NEXT) * unit
    widths = [natural_width(button, unit) for button in console.buttons if button.number]
    widest = min(max(widths, default=0), _WIDEST_COLUMN * unit)
    return max(_IDLE * unit, widest * _columns(console) + 1.2 * unit)


def place(deck: QRectF, shown: Sequence[Console], unit: int) -> list[QRectF]:
    """They are alike while that leaves each room enough. Else the busy take from the idle."""
    gap = round(unit * 0.45)
    room = deck.width() - gap * (len(shown) - 1)
    widths = [_wanted(console, unit) for console in shown]
    for count in range(len(shown), 0, -1):
        least = sorted(widths)
        even = (room - sum(least[count:])) / count
        if even >= least[count - 1]:
            widths = [max(width, even) for width in widths]
            break
    scale, deck, boxes = room / sum(widths), QRectF(deck), []
    for width in widths:
        boxes.append(QRectF(left_of(deck, width * scale).toRect()))
        left_of(deck, gap)
    return boxes


def _paint_heading(canvas: Canvas, box: QRectF, console: Console) -> None:
    unit, lead = canvas.unit, console.light == "lead"
    if lead:
        corners = chamfered(box, unit * CUT).toList()
        canvas.shape(QPolygonF([*corners[:2], box.bottomRight(), *corners[4:]]), AMBER)
    else:
        canvas.rule(inside(QRectF(box.left(), box.bottom(), box.width(), 0), unit * 0.6, 0))
    name = NIGHT if lead else WHITE if console.light else PALE
    room = inside(box, unit * 0.9, 0)
    left_of(room, canvas.text(room, console.who, _NAME, name) + unit * 0.5)
    posts = console.posts
    if canvas.width(posts) * 0.85 > room.width():
        posts = posts.partition(",")[0]
    if canvas.width(posts) * 0.8 <= room.width():
        canvas.text(room, posts, PLAIN, NIGHT if lead else MUTED, RIGHT)


def _paint_buttons(canvas: Canvas, room: QRectF, console: Console) -> None:
    """Those that are refused come last, and only if there is room."""
    unit, across = canvas.unit, _columns(console)
    live = [button for button in console.buttons if button.number]
    refused = [button for button in console.buttons if not button.number]
    down, width = ceil(len(live) / across), (room.width() + unit / 2) / across
    for column in range(across):
        buttons = live[column * down : (column + 1) * down]
        if column == across - 1:
            buttons += refused[: _LINES - len(buttons)]
        lines = [1] * len(buttons)
        for at in sorted(range(len(buttons)), key=lambda at: -natural_width(buttons[at], unit)):
            if sum(lines) < _LINES:
                lines[at] = lines_wanted(buttons[at], unit, width - unit / 2)
        cells = QRectF(room.left() + column * width, room.top(), width - unit / 2, room.height())
        line = room.height() / _LINES
        gap = min(unit * 0.35, (room.height() - sum(lines) * line) / max(1, len(buttons)))
        for button, count in zip(buttons, lines, strict=True):
            paint_button(canvas, top_of(cells, line * count), button)
            top_of(cells, gap)
        if console.scan and cells.height() >= LEAST_LINES * canvas.line():
            paint_readout(canvas, inside(cells, unit * 0.2, 0), console.scan)
        elif cells.height() > unit * 2.8:
            paint_instrument(canvas, cells, console.job, _DIMMED)


def _paint_last(canvas: Canvas, room: QRectF, last: ShownRoll) -> None:
    """At the foot of the room: on one line if it fits, else on two."""
    natural = f"{last.dice.throw.natural} · " if last.dice else ""
    what, result, colour = purpose(last.what), f"{natural}{last.verdict}", verdict_colour(last)
    foot = bottom_of(room, canvas.line())
    if canvas.width(f"{what}  {result}", STRONG) < foot.width():
        canvas.text(foot, result, STRONG, colour, RIGHT)
        canvas.text(foot, what, PLAIN, MUTED)
    else:
        canvas.text(foot, result, STRONG, colour, CENTRE)
        canvas.text(bottom_of(room, canvas.line()), what, PLAIN, MUTED, CENTRE)


def _paint_idle(canvas: Canvas, room: QRectF, console: Console, accent: str) -> None:
    room = inside(room, canvas.unit * 0.2)
    if console.unable:
        canvas.text(bottom_of(room, canvas.line()), console.unable, CAPTION, RED, CENTRE)
    elif console.last and not console.buttons:
        _paint_last(canvas, room, console.last)
    else:
        words = console.buttons[0].note if console.buttons else "Standing by"  # all are refused
        for line in reversed(canvas.wrap(words, PLAIN, room.width(), 3)):
            canvas.text(bottom_of(room, canvas.line()), line, PLAIN, MUTED, CENTRE)
    bottom_of(room, canvas.unit * 0.2)
    paint_instrument(canvas, room, console.job, EDGE if console.unable else accent)


def paint_console(canvas: Canvas, box: QRectF, console: Console, accent: str) -> None:
    unit, lead = canvas.unit, console.light == "lead"
    if lead:
        paint_panel(canvas, box, CYAN, glow=0.13)
        canvas.shape(chamfered(inside(box, unit * 0.06), unit * CUT), None, AMBER, 0.13)
    elif console.light:
        paint_panel(canvas, box, CYAN, glow=0.13)
        canvas.shape(chamfered(inside(box, 0.5), unit * CUT), None, faded(CYAN, 0.6), 0.04)
    else:
        paint_panel(canvas, box, EDGE)
    room = QRectF(box)
    _paint_heading(canvas, top_of(room, unit * 2), console)
    room = inside(room, unit * 0.55, unit * 0.3)
    if console.calls:
        paint_calls(canvas, room, console.calls, AMBER if lead else CYAN)
    elif console.light and console.buttons:
        _paint_buttons(canvas, room, console)
    elif console.scan and not console.unable:
        paint_readout(canvas, inside(room, unit * 0.2, 0), console.scan)
    else:
        _paint_idle(canvas, room, console, accent)
