"""The ship against the stars, with its key figures and a bar for each cost that has a limit.

While the pointer is on a part, it shows what the ship would be after the click.
"""

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ....art.ships import draw_ship
from ....art.sides import side_colour
from ....rules.blocks import Fact
from ....rules.design.fitting import Fit, costs
from ....rules.design.hulls import Cost
from ....rules.design.summary import cost_facts
from ....rules.registry import book
from ...theme import DARK
from ...tiles import paint_space
from ...widgets import scaled, text_width, tip
from .palette import SHELVES, shelf_of, topic_colour

_PAD, _BAR, _ACROSS = 14, 14, 3
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_PALE, _TRACK = "#b9c8e2", "#070c18"


class Showcase(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fit: Fit | None = None
        self.trial: Fit | None = None
        self.figures: tuple[Fact, ...] = ()
        self._trial_figures: tuple[Fact, ...] = ()
        self._backdrop: tuple[object, QPixmap] = ((), QPixmap())
        self._brief = False
        self._costs: tuple[Cost, ...] = ()
        self._tips: list[tuple[QRect, str]] = []
        self.setAccessibleName("The ship’s key figures and room")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        bars = _bars(self._costs) or 1
        figures = 0 if self._brief else line * 6 + _PAD // 2
        return QSize(400, figures + bars * (line + _BAR + 4) + _PAD + 4)

    def make_brief(self, brief: bool) -> None:
        """Only the bars, where the lists need the height."""
        if brief != self._brief:
            self._brief = brief
            self.updateGeometry()

    def show_fit(self, fit: Fit, limit: int) -> None:
        before, self._costs = self._costs, costs(fit.book_id, limit)
        if _bars(before) != _bars(self._costs):
            self.updateGeometry()
        self.fit, self.figures = fit, book(fit.book_id).design.key_figures(fit.design)
        facts = (*self.figures, *cost_facts(fit.design, fit.book_id))
        self.setAccessibleDescription(". ".join(f"{fact.label} {fact.value}" for fact in facts))
        self.update()

    def show_trial(self, trial: Fit | None) -> None:
        if trial is not self.trial:
            self.trial = trial
            self._trial_figures = (
                book(trial.book_id).design.key_figures(trial.design) if trial else ()
            )
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = next((text for rect, text in self._tips if rect.contains(event.pos())), "")
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fit is None:
            return
        self._tips, line = [], self.fontMetrics().height()
        side = min(self.height() - 12, self.width() // 4)
        beside = self.rect().adjusted(side + 2 * _PAD, _PAD - 4, -_PAD, -_PAD + 2)
        every = self._costs
        limited = [cost for cost in every if cost.limit]
        top = beside.bottom() - len(limited) * (line + _BAR + 4)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._scene(self.fit, side))
            if not self._brief:
                self._paint_figures(painter, beside.adjusted(0, 0, 0, top - beside.bottom()))
            for place, cost in enumerate(limited):
                words = QRect(beside.x(), top + place * (line + _BAR + 4), beside.width(), line + 3)
                if place == 0:
                    self._paint_prices(painter, words, [each for each in every if not each.limit])
                self._paint_caption(painter, words, cost)
                bar = QRect(words.x(), words.bottom() + 2, words.width(), _BAR)
                self._paint_bar(painter, QRectF(bar), cost, by_part=place == 0)
                self._tips.append((words.united(bar), tip(_help(cost))))

    def _scene(self, fit: Fit, side: int) -> QPixmap:
        """The stars and the ship, which few edits change."""
        design, ratio = fit.design, self.devicePixelRatioF()
        key = (self.size(), ratio, design.outline, design.picture)
        if self._backdrop[0] != key:
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_space(painter, self.rect())
                painter.fillRect(self.rect().adjusted(side + _PAD, 0, 0, 0), QColor(8, 14, 30, 150))
                place = QRect(_PAD // 2, (self.height() - side) // 2, side, side)
                draw_ship(painter, design, place, side_colour(0))
            self._backdrop = key, pixmap
        return self._backdrop[1]

    def _write(
        self,
        painter: QPainter,
        rect: QRect,
        *runs: tuple[str, str, float, bool],
        right: bool = False,
    ) -> None:
        """Runs of text in a line, each with its colour, size and weight."""
        fonts = [scaled(self.font(), size, bold) for _, _, size, bold in runs]
        widths = [text_width(font, run[0]) for font, run in zip(fonts, runs, strict=True)]
        rect = rect.adjusted(rect.width() - sum(widths) if right else 0, 0, 0, 0)
        for (text, colour, _, _), font, width in zip(runs, fonts, widths, strict=True):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            if width > rect.width():
                text = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, rect.width()
                )
            painter.drawText(rect, _LEFT, text)
            rect.adjust(width, 0, 0, 0)

    def _paint_figures(self, painter: QPainter, rect: QRect) -> None:
        width, height = rect.width() // _ACROSS, rect.height() // 2
        small = round(self.fontMetrics().height() * 0.85)
        trials = {fact.label: fact.value for fact in self._trial_figures}
        for place, fact in enumerate(self.figures):
            down, across = divmod(place, _ACROSS)
            cell = QRect(rect.x() + across * width, rect.y() + down * height, width - 8, height - 4)
            self._tips.append((cell, tip(f"{fact.label}: {fact.value}", fact.help)))
            name = QRect(cell.x(), cell.y(), cell.width(), small)
            self._write(painter, name, (fact.label, _PALE, 0.85, False))
            value, after = cell.adjusted(0, small, 0, 0), trials.get(fact.label, fact.value)
            if after == fact.value:
                self._write(painter, value, (fact.value, "white", 1.25, True))
            elif text_width(scaled(self.font(), 1.15), f"{fact.value} → {after}") < cell.width():
                was = (f"{fact.value} → ", _PALE, 1, False)
                self._write(painter, value, was, (after, DARK.fair, 1.25, True))
            else:
                self._write(painter, value, (f"→ {after}", DARK.fair, 1.25, True))

    def _paint_prices(self, painter: QPainter, rect: QRect, prices: list[Cost]) -> None:
        assert self.fit
        runs = []
        for cost in prices:
            now = cost.words(cost.of(self.fit.design))
            then = cost.words(cost.of((self.trial or self.fit).design))
            runs += [(f"   {cost.label} ", _PALE, 0.9, False)]
            runs += [(then, "white" if then == now else DARK.fair, 1, True)]
        self._write(painter, rect, *runs, right=True)
        if prices:
            half = rect.adjusted(rect.width() * 3 // 4, 0, 0, 0)
            self._tips.append((half, tip(*map(_help, prices))))

    def _paint_caption(self, painter: QPainter, rect: QRect, cost: Cost) -> None:
        assert self.fit and cost.limit
        design = (self.trial or self.fit).design
        used, limit = cost.of(design), cost.limit(design)
        left = f"{cost.words(abs(limit - used))} {'over' if used > limit else 'free'}"
        changed = used != cost.of(self.fit.design)
        self._write(
            painter,
            rect,
            (f"{cost.label}  ", _PALE, 0.9, False),
            (cost.words(used), DARK.fair if changed else "white", 1, True),
            (f" of {cost.words(limit)} {cost.unit}".rstrip() + "   ", "white", 1, False),
            (left, DARK.bad if used > limit else DARK.good, 1, True),
        )

    def _paint_bar(self, painter: QPainter, rect: QRectF, cost: Cost, by_part: bool) -> None:
        fit = self.fit
        assert fit and cost.limit
        used, limit = cost.of(fit.design), cost.limit(fit.design)
        then = cost.of(self.trial.design) if self.trial else used
        blocks = _blocks(fit) if by_part else [(used, QColor(DARK.accent))]
        scale = rect.width() / (max(limit, used, then) or 1)

        def span(start: float, end: float) -> QRectF:
            start, end = max(0, start), max(0, end)
            return QRectF(rect.x() + start * scale, rect.y(), (end - start) * scale, rect.height())

        painter.fillRect(rect, QColor(_TRACK))
        start = 0.0
        for amount, colour in blocks:
            block = span(start, start + amount)
            painter.fillRect(block.adjusted(0, 0, -1 if block.width() > 3 else 0, 0), colour)
            start += amount
        if then != used:
            ghost = QColor(255, 255, 255, 170) if then > used else QColor(7, 12, 24, 190)
            painter.fillRect(span(min(used, then), max(used, then)), ghost)
        if max(used, then) > limit:
            over = span(limit, max(used, then))
            painter.fillRect(over, QColor(200, 30, 20, 200))
            painter.fillRect(over, QBrush(QColor("#ffd9d4"), Qt.BrushStyle.BDiagPattern))
            painter.fillRect(QRectF(over.x() - 1, rect.y() - 2, 2, rect.height() + 4), "white")
        painter.setPen(QPen(QColor("#4a5d82"), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(span(0, limit).adjusted(-1, -1, 0, 0))


def _bars(every: tuple[Cost, ...]) -> int:
    return sum(1 for cost in every if cost.limit)


def _help(cost: Cost) -> str:
    return f"{cost.help} Rule {cost.rule}" if cost.rule else cost.help


def _blocks(fit: Fit) -> list[tuple[float, QColor]]:
    """Each part's room and colour. Room that outboard parts give back shrinks them all."""
    parts = [part for part in fit.parts if part.room > 0]
    parts.sort(key=lambda part: SHELVES.index(shelf_of(part.field.topic)))
    share = max(0, fit.used) / (sum(part.room for part in parts) or 1)
    return [(part.room * share, topic_colour(part.field.topic)) for part in parts]
