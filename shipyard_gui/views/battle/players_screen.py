"""The second window, for a TV or projector. It is given only the players' copy of the battle."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QLabel, QWidget

from ...play import recap
from ...play.audience import Audience
from ...play.log import Entry, Log
from ...rules.dice.working import percent
from ...rules.registry import book
from ...rules.values import EMPTY, NOBODY
from ..board.board import Board
from ..board.scene import Marks, in_turn_order, scene_of
from ..widgets import Line, column, framed, label, row, scaled
from .log_rows import LogRows, Row
from .turn_order import TurnOrder

_RESULTS = 5


def _fresh(before: tuple[Entry, ...], after: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """What `after` adds to the end of `before`, both being the last entries of a log."""
    for kept in range(min(len(before), len(after)), 0, -1):
        if before[-kept:] == after[:kept]:
            return after[kept:]
    return after


def _result(row: Row) -> str:
    indent = "" if row.entry.level == "line" else "      "
    return f"{indent}{row.entry.text}{row.tally and ' — '}{row.tally}   {row.entry.working}"


class PlayersScreen(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Shipyard: players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.board, self.order = Board(), TurnOrder()
        self.order.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.order.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.headline = Line()
        self.call_title, self.call = label(wrap=True), label(wrap=True)
        self.card = framed(column(self.call_title, self.call, margin=14), "notice")
        self.results = [Line() for _ in range(_RESULTS)]
        self.side = framed(column(self.card, self.order, spacing=10))
        middle = row(self.board, self.side, spacing=12)
        middle.setStretch(0, 1)
        layout = column(
            self.headline, middle, column(*self.results, spacing=0), margin=14, spacing=10
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(1100, 640)
        self.audience: Audience | None = None
        self._home: QScreen | None = None
        QGuiApplication.instance().screenRemoved.connect(self._screen_removed)  # type: ignore[union-attr]

    def put_up(self, gm_screen: QScreen) -> None:
        """Full screen on another display if there is one, and otherwise as a window."""
        self._home = next((s for s in QGuiApplication.screens() if s is not gm_screen), None)
        if self._home:
            self.setScreen(self._home)
            self.setGeometry(self._home.geometry())
            self.showFullScreen()
        else:
            self.setWindowTitle("Shipyard: players' screen (F11 fills the display)")
            self.show()

    def _screen_removed(self, screen: QScreen) -> None:
        if self.isVisible() and screen in (self._home, self.screen()):
            self._home = None
            self.showNormal()
            room = QGuiApplication.primaryScreen().availableGeometry()
            self.resize(room.size() * 0.6)
            self.move(room.center() - self.rect().center())

    def show_audience(self, audience: Audience) -> None:
        before, self.audience = self.audience, audience
        if before == audience:
            return
        battle, acting, call = audience.battle, audience.acting, audience.call
        scene, ship = scene_of(battle), None if acting == NOBODY else battle.ships[acting]
        bands = (
            book(battle.book).display.bands(battle, ship, EMPTY) if ship and not ship.masked else ()
        )
        moved = scene.places != self.board.scene.places
        self.board.show_scene(scene, Marks(acting, acting, bands=bands))
        if moved:
            self.board.fit()
        if before:
            self.board.shots.fire(_fresh(before.entries, audience.entries))
        self.order.show_tokens(in_turn_order(battle, scene), acting)
        stage = recap.stage(battle) if battle.round else battle.name
        now = battle.verdict or (ship and f"{ship.name} to act")
        self.headline.setText(f"{stage} · {now}" if now else stage)
        if call:
            chance = "" if call.chance is None else percent(call.chance)
            odds = " · ".join(part for part in (call.need.capitalize(), chance) if part)
            self.call.setText(f"Roll {call.dice}\n{odds}".strip())
        self.call_title.setText(
            call.title if call else "" if battle.round else battle.briefing[:400]
        )
        self.call.setVisible(bool(call))
        self.card.setVisible(bool(self.call_title.text()))
        rows = LogRows()
        rows.follow(Log(audience.entries), live=call is not None)
        latest = list(map(_result, rows.rows[-_RESULTS:]))
        for line, text in zip(self.results, [""] * (_RESULTS - len(latest)) + latest, strict=True):
            line.setText(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Type grows with the window, to be read from across a room."""
        factor = max(1.2, min(self.height() / 460, self.width() / 820))
        plain = QGuiApplication.font()
        sizes: list[tuple[QLabel | Board | TurnOrder, float, bool]] = [
            (self.headline, 1.6, True),
            (self.call, 1.3, True),
            (self.call_title, 1, False),
            (self.order, 0.95, False),
            (self.board, 0.85, False),
            *((line, 1, line is self.results[-1]) for line in self.results),
        ]
        for widget, size, bold in sizes:
            widget.setFont(scaled(plain, factor * size, bold))
        self.side.setFixedWidth(self.width() // 4)
        self.board.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
