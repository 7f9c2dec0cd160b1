"""Pages one below another, as they will print."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from ...printing.drawing import paint
from ...printing.flow import Page
from ...printing.output import SMOOTH
from ..theme import colours

_GAP = 10  # pixels round each page


class PagesView(QAbstractScrollArea):
    """Fitted to the width, or to show a whole page. Only what is in view is painted."""

    moved = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.pages: Sequence[Page] = ()
        self._whole_page = False
        self._scale = 1.0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAccessibleName("Print preview")
        self.verticalScrollBar().setSingleStep(32)

    def sizeHint(self) -> QSize:
        return QSize(620, 480)

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self._fit()

    def show_whole_page(self, whole: bool) -> None:
        self._whole_page = whole
        self._fit()

    @property
    def _pitch(self) -> int:
        return round(self.pages[0].drawing.height * self._scale) + _GAP if self.pages else 1

    @property
    def current(self) -> int:
        """The page across the middle of the view."""
        middle = self.verticalScrollBar().value() + min(self.viewport().height(), self._pitch) // 2
        return max(0, min(len(self.pages) - 1, middle // self._pitch))

    def go_to(self, page: int) -> None:
        self.verticalScrollBar().setValue(page * self._pitch)

    def _fit(self) -> None:
        bar, view = self.verticalScrollBar(), self.viewport()
        place = bar.value() / self._pitch
        if self.pages:
            paper = self.pages[0].drawing
            self._scale = max(view.width() - 2 * _GAP, 50) / paper.width
            if self._whole_page:
                self._scale = min(self._scale, max(view.height() - 2 * _GAP, 50) / paper.height)
        shown = min(view.height(), self._pitch + _GAP)
        bar.setRange(0, max(0, len(self.pages) * self._pitch + _GAP - shown))
        bar.setPageStep(self._pitch if self._whole_page else view.height())
        bar.setValue(round(place * self._pitch))
        view.update()
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().scroll(0, dy)
        self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        dirty, scrolled = event.rect(), self.verticalScrollBar().value()
        first = max(0, (scrolled + dirty.top() - _GAP) // self._pitch)
        last = (scrolled + dirty.bottom()) // self._pitch
        with QPainter(self.viewport()) as painter:
            painter.fillRect(dirty, QColor(colours().line))
            for index, page in enumerate(self.pages[first : last + 1], first):
                width = round(page.drawing.width * self._scale)
                x, y = (self.viewport().width() - width) // 2, _GAP + index * self._pitch - scrolled
                painter.fillRect(QRectF(x, y, width, self._pitch - _GAP), Qt.GlobalColor.white)
                painter.save()
                painter.setRenderHints(SMOOTH)
                painter.translate(x, y)
                painter.scale(self._scale, self._scale)
                top, bottom = dirty.top() - y, dirty.bottom() + 1 - y
                paint(painter, page.drawing, top / self._scale, bottom / self._scale)
                painter.restore()
