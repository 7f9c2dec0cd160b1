"""Small widgets and layouts that every view uses. They keep users' text as text."""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAction,
    QFont,
    QFontMetrics,
    QIcon,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ..bidi import isolated
from .typed import all_typed

STRETCH = None  # in `row` or `column`: the spare room goes here
Part = QWidget | QLayout | None
Slot = Callable[[], object]


def tip(*lines: str) -> str:
    """Plain lines as a tooltip, which Qt would otherwise read as markup."""
    shown = "<br>".join(escape(isolated(line)).replace("\n", "<br>") for line in lines if line)
    return f"<qt>{shown}</qt>" if shown else ""


def literal(text: str, longest: int = 60) -> str:
    """Text for a menu, tab, button or check box, where & would mark a shortcut."""
    text = " ".join(text.split())
    return isolated(text if len(text) <= longest else text[: longest - 1] + "…").replace("&", "&&")


def scaled(font: QFont, factor: float = 1, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * factor)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


@lru_cache(maxsize=4096)
def text_width(font: QFont, words: str) -> int:
    return QFontMetrics(font).horizontalAdvance(words)


@lru_cache(maxsize=4096)
def text_height(font: QFont, words: str, width: int) -> int:
    """When wrapped to `width`."""
    wrap = Qt.TextFlag.TextWordWrap.value
    return QFontMetrics(font).boundingRect(0, 0, width, 0, wrap, words).height()


def letters(widget: QWidget, count: float) -> int:
    """The width of so many letters. A line's height is no guide: fonts differ in shape."""
    return round(widget.fontMetrics().horizontalAdvance("0") * count)


def set_style(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


class _Label(QLabel):
    def __init__(self, text: str) -> None:
        super().__init__(isolated(text))

    def setText(self, text: str) -> None:
        super().setText(isolated(text))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles: title, strong, heading, muted, error."""
    widget = _Label(text.upper() if role == "heading" else text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(40)  # a long name with no spaces must not widen the window
    return widget


class Line(_Label):
    """One line of plain text that ends in … rather than widen its window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def button(text: str, clicked: Slot, primary: bool = False) -> QPushButton:
    """A `primary` one does nothing while a box in its window is refused."""

    def click() -> None:
        if not primary or all_typed(widget):
            clicked()

    widget = QPushButton(text)
    widget.setProperty("role", "primary" if primary else "")
    widget.setAutoDefault(False)
    widget.clicked.connect(click)
    return widget


def menu_button(text: str, fill: Callable[[QMenu], object], role: str = "") -> QPushButton:
    """Its menu is filled each time that it opens."""
    widget = QPushButton(literal(text, 28))
    menu = QMenu(widget)

    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    widget.setMenu(menu)
    widget.setAutoDefault(False)
    widget.setProperty("role", role)
    return widget


def switch(text: str, hint: str) -> QPushButton:
    """A button that stays down while it is chosen."""
    widget = QPushButton(literal(text))
    widget.setCheckable(True)
    widget.setProperty("role", "switch")
    widget.setToolTip(tip(hint))
    return widget


def tool(icon: QIcon, name: str, clicked: Slot) -> QToolButton:
    """A button that shows only its icon. `name` is its tooltip and what a screen reader says."""
    widget = QToolButton()
    widget.setIcon(icon)
    widget.setToolTip(tip(name))
    widget.setAccessibleName(name)
    widget.clicked.connect(lambda: clicked())
    return widget


def add_action(
    menu: QMenu,
    text: str,
    triggered: Slot,
    keys: str = "",
    checked: bool | None = None,
    repeats: bool = False,
) -> QAction:
    """Holding its keys does it once, unless it `repeats`."""
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.setAutoRepeat(repeats)
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: triggered())
    return action


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, margin, spacing)
    return layout


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, margin, spacing)
    return layout


def framed(layout: QLayout, role: str = "") -> QFrame:
    """Roles: card, notice, warning; with none, a plain holder."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget, sideways: bool = False) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    if not sideways:
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def clear(layout: QLayout) -> None:
    """Empty a layout and delete what was in it."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


class Island(QWidget):
    """Holds content that changes often. Its changes lay out and repaint nothing round it."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        content.setParent(self)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.resize(self.size())


class Bar(QFrame):
    """Controls at the left and at the right, which take two rows where one is too short."""

    def __init__(self, left: QLayout, right: QLayout) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._halves, self._layout = (left, right), row(left, right, spacing=8)
        self._layout.setStretch(0, 1)
        self._layout.setContentsMargins(12, 6, 10, 6)
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._layout)

    def minimumSizeHint(self) -> QSize:
        widest = max(half.minimumSize().width() for half in self._halves)
        return QSize(widest + 22, self._layout.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        fits = sum(half.minimumSize().width() for half in self._halves) + 30 <= self.width()
        self._layout.setDirection(way.LeftToRight if fits else way.TopToBottom)


class Notice(QFrame):
    """A message in the page, which interrupts nothing. Hidden until there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._buttons = row()
        layout = row(self.message, self._buttons, margin=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str, *choices: tuple[str, Slot], warning: bool = False) -> None:
        """Show `text`, with a button for each choice and one to dismiss it."""
        set_style(self, "role", "warning" if warning else "notice")
        self.message.setText(text)
        clear(self._buttons)
        for name, chosen in (*choices, ("Dismiss", lambda: None)):
            widget = button(name, self.hide)
            widget.clicked.connect(lambda _=False, chosen=chosen: chosen())
            self._buttons.addWidget(widget)
        self.show()
