"""What the action column shows while the laptop is handed from one side to another."""

from PySide6.QtCore import QDeadlineTimer, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from ...art.sides import side_icon
from ...controllers.battle import BattleController
from ..theme import colours
from ..widgets import STRETCH, button, column, framed, label, literal

_TIME_TO_PASS_MS = 1000
_ABOUT = "The board and the log now show only what everybody knows."


class Curtain(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.badge, self.title = QLabel(), label(role="title", wrap=True)
        about = label(_ABOUT, "muted", wrap=True)
        for words in (self.badge, self.title, about):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.take = button("", controller.take_laptop, primary=True)
        self._passed = QDeadlineTimer()
        parts = (STRETCH, self.badge, self.title, about, self.take, STRETCH)
        self.setLayout(column(framed(column(*parts, margin=18, spacing=14), "notice"), margin=10))

    def refresh(self) -> None:
        side = self.controller.laptop.due
        name = self.controller.game.play.battle.sides[side].name
        self.badge.setPixmap(side_icon(side, colours().dark).pixmap(56, 56))
        self.title.setText(f"Pass the laptop to {name}")
        self.take.setText(f"I am {literal(name, 24)}  ↵")

    def showEvent(self, event: QShowEvent) -> None:
        self._passed = QDeadlineTimer(_TIME_TO_PASS_MS)

    def submit(self) -> None:
        """Enter counts only after a pause, so that one too many does not open the other's view."""
        if self._passed.hasExpired():
            self.take.click()
        self._passed = QDeadlineTimer(_TIME_TO_PASS_MS)
