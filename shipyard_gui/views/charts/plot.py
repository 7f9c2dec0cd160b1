"""Draws a chart, with its legend and the values under the pointer."""

from math import ceil

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QSizePolicy, QWidget

from ...art.sides import side_colour, side_shape
from ..theme import colours
from ..widgets import Line, clear, column, framed, label, row, scaled
from .chart import Chart, Series, round_step

_DASHES = ((), (3, 2.5), (1, 2), (5, 2, 1, 2))
_HATCHES = (
    Qt.BrushStyle.SolidPattern,
    Qt.BrushStyle.BDiagPattern,
    Qt.BrushStyle.Dense5Pattern,
    Qt.BrushStyle.NoBrush,
)
_MOST_MARKS, _STALE_OPACITY = 18, 0.35
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_KEY_WIDTH, _AXIS_WIDTH = 55, 64


def _colour(style: int) -> QColor:
    return side_colour(style, colours().dark)


def _pen(style: int, dashed: bool = True) -> QPen:
    pen = pg.mkPen(_colour(style), width=2 if dashed else 1.2)
    if dashed and (dashes := _DASHES[style % len(_DASHES)]):
        pen.setDashPattern(dashes)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen


def _hatch(style: int) -> QBrush:
    return QBrush(_colour(style), _HATCHES[style % len(_HATCHES)])


class _Key(QWidget):
    """A sample of one series, for the legend."""

    def __init__(self, style: int, bar: bool) -> None:
        super().__init__()
        self._style, self._bar = style, bar
        self.setFixedSize(16 if bar else 34, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(_pen(self._style, dashed=not self._bar))
            if self._bar:
                painter.setBrush(_hatch(self._style))
                painter.drawRect(QRectF(1, 1, 14, 12))
            else:
                painter.drawLine(0, 7, 34, 7)
                painter.translate(17, 7)
                painter.fillPath(side_shape(self._style, 4.5), _colour(self._style))


class Plot(QWidget):
    """The pointer, or the left and right keys, read values off it."""

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.stale = False
        self.view = pg.PlotWidget(background=None, enableMenu=False)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.view.setMinimumHeight(110)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.viewport().installEventFilter(self)
        self._item = self.view.getPlotItem()
        self._item.setMouseEnabled(False, False)
        self._item.hideButtons()
        self._item.layout.setContentsMargins(0, 4, 8, 0)
        for name in ("left", "bottom"):
            self._item.getAxis(name).enableAutoSIPrefix(False)
            self._item.getAxis(name).setStyle(hideOverlappingLabels=False, tickLength=0)
        self._cursor = pg.InfiniteLine()
        self._at = 0
        self.readout = label()
        self.readout.setFont(scaled(self.font(), 0.9))
        self._box = framed(row(self.readout, margin=6), "card")
        self._box.setParent(self.view)
        self._box.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._box.hide()
        self._legend = QGridLayout()
        self._legend.setHorizontalSpacing(14)
        self._legend.setVerticalSpacing(0)
        self._keys: object = None
        self._legend.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._layout = column(self.view, self._legend, spacing=2)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._draw()

    def show_chart(self, chart: Chart | None) -> None:
        self.chart = chart
        self.set_stale(False)
        self._draw()

    def set_stale(self, stale: bool) -> None:
        self.stale = stale
        self._item.setOpacity(_STALE_OPACITY if stale else 1)

    def _draw(self) -> None:
        chart, look = self.chart, colours()
        self._item.clear()
        self._show_legend(chart)
        self._item.setVisible(chart is not None)
        if chart is None:
            self._box.hide()
            return
        self.setAccessibleName(f"Chart of {chart.y_title}. {chart.x_title}")
        for name, title in (("left", chart.y_title), ("bottom", chart.x_title)):
            axis = self._item.getAxis(name)
            axis.setPen(look.faint)
            axis.setTextPen(look.muted)
            axis.setTickFont(scaled(self.font(), 0.88))
            axis.label.setFont(scaled(self.font(), 0.88))
            axis.setLabel(title or None, color=look.muted)
        self._label_xs(chart)
        self._draw_scale(chart)
        for place, series in enumerate(chart.series):
            if chart.bars:
                self._draw_bars(series, place, len(chart.series))
            else:
                self._draw_line(chart, series, place)
        self._cursor.setPen(look.faint)
        self._item.addItem(self._cursor)
        self._read(self._at if self._box.isVisible() else None)

    def _label_xs(self, chart: Chart) -> None:
        """As many labels as there is room for."""
        xs, room = chart.xs, max(1, self.width() - _AXIS_WIDTH)
        metrics = QFontMetrics(scaled(self.font(), 0.88))
        every = max(1, round_step(len(xs), ceil(room / metrics.horizontalAdvance("8888"))))
        ticks = [
            (x, metrics.elidedText(name, Qt.TextElideMode.ElideRight, room // len(xs)))
            for x, name in enumerate(chart.bars)
        ]
        ticks = ticks or [(x, str(x)) for x in xs if x % every == 0]
        self._item.getAxis("bottom").setTicks([ticks])

    def _draw_scale(self, chart: Chart) -> None:
        top = chart.top or max(value or 0 for s in chart.series for value in s.values) * 1.05 or 1
        step = 25 if top == 100 else round_step(top, 6)
        levels = [step * n for n in range(int(top / step) + 1)]
        self._item.getAxis("left").setTicks([[(y, f"{y:,.10g}") for y in levels]])
        edge = 0.5 if chart.bars or chart.steps else len(chart.xs) / 40
        ends = [chart.xs[0] - edge, chart.xs[-1] + edge]
        self._item.setRange(xRange=ends, yRange=(-top / 18, top * 1.06), padding=0)
        heights = [y for y in levels for _ in ends]
        grid = pg.PlotCurveItem(ends * len(levels), heights, connect="pairs", pen=colours().line)
        self._item.addItem(grid)

    def _draw_bars(self, series: Series, place: int, count: int) -> None:
        width = min(0.8 / count, 0.3)
        bars = {x: value for x, value in enumerate(series.values) if value}
        if bars:
            self._item.addItem(
                pg.BarGraphItem(
                    x=[x + (place - (count - 1) / 2) * width for x in bars],
                    height=list(bars.values()),
                    width=width * 0.86,
                    pen=_pen(series.style, dashed=False),
                    brush=_hatch(series.style),
                )
            )

    def _draw_line(self, chart: Chart, series: Series, place: int) -> None:
        points = [(x, y) for x, y in enumerate(series.values, chart.first) if y is not None]
        corners = [(x + d, y) for x, y in points for d in (-0.5, 0.5)] if chart.steps else points
        xs, ys = map(list, zip(*corners, strict=True))
        self._item.addItem(pg.PlotCurveItem(xs, ys, pen=_pen(series.style), antialias=True))
        # Where lines coincide, their marks take turns.
        every = max(ceil(len(points) / _MOST_MARKS), len(chart.series) if chart.steps else 1)
        marks = pg.ScatterPlotItem(
            pos=points[place % every :: every],
            symbol=side_shape(series.style, 0.5),
            size=9,
            pen=None,
            brush=_colour(series.style),
            antialias=True,
            useCache=False,
        )
        marks.setZValue(1)
        self._item.addItem(marks)

    def _show_legend(self, chart: Chart | None) -> None:
        beside = self.width() > 3.5 * self.height()  # a low chart has no height to spare
        series = chart.series if chart else ()
        across = 1 + len(series) // 5 if beside else 4
        metrics, room = self.fontMetrics(), self.width() // 3 if beside else self.width()
        # The longest names are cut short until a row of the legend fits.
        for limit in range(240, 20, -20):
            names = [metrics.elidedText(s.name, Qt.TextElideMode.ElideRight, limit) for s in series]
            widths = [_KEY_WIDTH + metrics.horizontalAdvance(name) for name in names]
            if sum(max(widths[place::across], default=0) for place in range(across)) <= room:
                break
        keys = [(name, s.style) for name, s in zip(names, series, strict=True)]
        bars = bool(chart and chart.bars)
        if (keys, bars, beside) != self._keys:
            self._keys = keys, bars, beside
            ways = QBoxLayout.Direction
            self._layout.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
            clear(self._legend)
            for place, (name, style) in enumerate(keys):
                key = row(_Key(style, bars), Line(name), spacing=5)
                self._legend.addLayout(key, *divmod(place, across))

    def _read(self, x: int | None) -> None:
        """Show the values at `x`, or hide them."""
        self._cursor.setVisible(x is not None)
        if x is None or self.chart is None:
            self._box.hide()
            return
        xs = self.chart.xs
        self._at = min(max(x, xs[0]), xs[-1])
        self._cursor.setValue(self._at)
        metrics, room = self.readout.fontMetrics(), self.view.width() - 30
        lines = self.chart.readout(self._at)
        text = "\n".join(metrics.elidedText(s, Qt.TextElideMode.ElideMiddle, room) for s in lines)
        self.readout.setText(text)
        self.setAccessibleDescription(text)
        self._box.adjustSize()
        left = self.view.mapFromScene(self._item.vb.mapViewToScene(QPointF(self._at, 0))).x()
        left += 14 if left < self.view.width() / 2 else -14 - self._box.width()
        self._box.move(QPoint(max(0, min(left, self.view.width() - self._box.width())), 2))
        self._box.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            scene = self.view.mapToScene(event.position().toPoint())
            self._read(round(self._item.vb.mapSceneToView(scene).x()))
        elif event.type() == QEvent.Type.Leave:
            self._read(None)
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._draw()
        elif event.type() == QEvent.Type.Resize and self.chart:
            self._label_xs(self.chart)
            self._show_legend(self.chart)
        elif event.type() == QEvent.Type.FocusOut:
            self._read(None)
        elif isinstance(event, QFocusEvent) and event.reason() in _TABBING:
            self._read(self._at)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._read(self._at + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)
