"""The lane between the columns: who aims at whom, and what is in flight or attached."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen

from ....art.paint import faded
from ....art.sides import side_colour
from ....bidi import isolated
from ....rules.blocks import Link
from ...theme import Colours
from .. import sprites
from ..links import PENS, paint_dart
from ..scene import Marks
from .layout import Layout
from .lettering import CENTRE, write

_FEW = 4  # with more ships, tags name theirs, and only the marked ships' lines are drawn
_FLIGHT_PATH = 0.3  # lines under a tag's words, along which its missile moves
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter
_WORDS = {"target": "targets", "pursuit": "pursues", "control": "controls {}", "mines": "{} laid"}
_PAST_OR_PLAIN = ("mines", "target", "pursuit")  # the first to give way when room is short


def _words(link: Link, layout: Layout) -> str:
    label = _WORDS.get(link.kind, "{}").format(link.label) or link.kind
    if len(layout.cards) > _FEW:
        tokens = layout.scene.tokens
        label = f"{tokens[link.source].name} → {tokens[link.target].name}\n{label}"
    return isolated(label)


def _port(layout: Layout, ship: int, y: float) -> QPointF:
    """The point on a card's edge towards the lane that is nearest to a height."""
    card = layout.cards[ship]
    inset = min(card.height() / 2, layout.lettering.line)
    x = card.right() if card.center().x() < layout.lane.center().x() else card.left()
    return QPointF(x, min(max(y, card.top() + inset), card.bottom() - inset))


def _paint_line(painter: QPainter, layout: Layout, link: Link, y: float, colour: QColor) -> None:
    """From card to card through the middle of the lane at that height."""
    middle, line = QPointF(layout.lane.center().x(), y), layout.lettering.line
    start, end = _port(layout, link.source, y), _port(layout, link.target, y)
    way = QPointF(1 if end.x() > middle.x() else -1, 0)
    path = QPainterPath(start)
    for there in (middle, end - way * line / 2):
        here = path.currentPosition()
        half = (here.x() + there.x()) / 2
        path.cubicTo(QPointF(half, here.y()), QPointF(half, there.y()), there)
    width, style = PENS.get(link.kind, (1, Qt.PenStyle.SolidLine))
    painter.strokePath(path, QPen(colour, max(1.0, width * line / 17), style))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    paint_dart(painter, end, way, line * 0.7)


def _paint_tag(
    painter: QPainter, layout: Layout, link: Link, box: QRectF, colour: QColor, look: Colours
) -> None:
    letters = layout.lettering
    if link.label:
        painter.setPen(QPen(colour, 1))
        painter.setBrush(QColor(look.panel))
        painter.drawRoundedRect(box, letters.line / 3, letters.line / 3)
    else:
        painter.fillRect(box, QColor(look.window))
    painter.setFont(letters.plain)
    painter.setPen(QColor(look.text if link.label else look.muted))
    foot = letters.line * _FLIGHT_PATH if link.kind == "missile" else 0
    painter.drawText(
        box.adjusted(letters.line / 4, 0, -letters.line / 4, -foot), _WRAP, _words(link, layout)
    )
    if link.kind == "missile":
        way = 1 if layout.cards[link.target].center().x() > box.center().x() else -1
        x = box.center().x() + way * (link.progress - 0.5) * box.width()
        painter.setPen(QPen(QColor(look.text), 1))
        painter.setBrush(colour)
        tip = QPointF(x + way * letters.line / 2, box.bottom() + 1)
        paint_dart(painter, tip, QPointF(way, 0), letters.line * 0.9)


def _tags(layout: Layout, links: list[Link]) -> list[tuple[Link, QRectF]]:
    """A place for as many as fit, first come first served, each as near its ships as may be."""
    lane, line = layout.lane, layout.lettering.line
    metrics, gap = QFontMetrics(layout.lettering.plain), line * 0.55
    room, placed = lane.height() - 2 * line, []
    for link in links:
        widest = int(lane.width() - (2 if len(layout.cards) <= _FEW else 1) * line)
        text = metrics.boundingRect(0, 0, widest, 0, _WRAP, _words(link, layout))
        box = QRectF(0, 0, min(text.width() + line * 0.6, lane.width()), text.height() + line / 4)
        if link.kind == "missile":
            box.setHeight(box.height() + line * _FLIGHT_PATH)
        room -= box.height() + gap
        if room < 0:
            break
        ends = (layout.cards[ship].center().y() for ship in (link.source, link.target))
        box.moveCenter(QPointF(lane.center().x(), sum(ends) / 2))
        placed.append((link, box))
    placed.sort(key=lambda tag: tag[1].center().y())
    stacked = sum(box.height() + gap for _, box in placed)
    top = lane.top() + 1.3 * line
    for _, box in placed:
        wanted = box.center().y() - stacked / 2 if len(layout.cards) == 2 else box.top()
        box.moveTop(max(top, min(wanted, lane.bottom() - 0.7 * line - stacked)))
        top, stacked = box.bottom() + gap, stacked - box.height() - gap
    return placed


def paint_lane(painter: QPainter, layout: Layout, marks: Marks, look: Colours) -> None:
    scene, letters = layout.scene, layout.lettering
    marked = {marks.selected, marks.acting}

    def is_marked(link: Link) -> bool:
        return link.source in marked or link.target in marked

    def colour(link: Link) -> QColor:
        return side_colour(scene.tokens[link.source].side, look.dark)

    links = [k for k in scene.links if k.source in layout.cards and k.target in layout.cards]
    duel, few = len(layout.cards) == 2, len(layout.cards) <= _FEW
    labelled = [link for link in links if link.label or duel]
    labelled.sort(key=lambda link: (link.kind in _PAST_OR_PLAIN, not (few or is_marked(link))))
    tags = _tags(layout, labelled)
    tagged = {(link.source, link.target) for link, _ in tags}
    lines = [(link, box.center().y()) for link, box in tags]
    for link in links:
        if not link.label and (link.source, link.target) not in tagged:
            ends = (layout.cards[ship].center().y() for ship in (link.source, link.target))
            aside = letters.line * (0.4 if link.source < link.target else -0.4)
            lines.append((link, sum(ends) / 2 + aside))
    for link, y in () if layout.crowded else lines:
        if few or is_marked(link):
            _paint_line(painter, layout, link, y, colour(link))
        elif not tags:
            _paint_line(painter, layout, link, y, faded(colour(link), 110))
    for link, box in tags:
        _paint_tag(painter, layout, link, box, colour(link), look)
    if more := len(labelled) - len(tags):
        foot = layout.lane.adjusted(0, layout.lane.height() - letters.line * 1.2, 0, 0)
        write(painter, foot, f"and {more:,} more", letters.plain, look.muted, CENTRE)


def paint_markers(painter: QPainter, layout: Layout, look: Colours) -> None:
    letters = layout.lettering
    for marker, box in layout.markers:
        painter.setOpacity(0.45 if marker.hidden else 1)
        caption = box.adjusted(0, box.height() - letters.line * 1.2, 0, 0)
        if marker.kind != "label":
            side = round(box.height() - caption.height())
            picture = sprites.scenery(marker.kind, round(side * layout.ratio))
            place = QRectF(box.center().x() - side / 2, box.top(), side, side)
            painter.drawPixmap(place, picture, QRectF(picture.rect()))
        text = marker.text or marker.kind.capitalize()
        text = f"{text} (hidden)" if marker.hidden else text
        write(painter, caption, text, letters.plain, look.muted, CENTRE)
    painter.setOpacity(1)
