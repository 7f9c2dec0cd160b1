"""What the action column shows when no ship is choosing or rolling: the bots, or the result."""

from collections.abc import Callable

from PySide6.QtCore import QDeadlineTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ...controllers.battle import BattleController
from ...play import recap
from ...play.game import PACES, STEP
from ...rules.battle.changes.setting import Resume
from ...rules.design.fields import Choice, Field, Option
from ..form import Form
from ..widgets import STRETCH, Line, button, column, framed, label, set_style, tip

_TIME_TO_READ_MS = 1500
_PACES = Choice(tuple(Option(pace, name) for pace, name in PACES.items()))


class BotPanel(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.title, self.state = Line(role="title"), label(role="muted", wrap=True)
        self.toggle = button("", self.submit, primary=True)
        self.take_over = button("Make this choice myself", controller.take_over)
        self.pace = Form()
        self.pace.edited.connect(lambda _, pace: controller.set_pace(pace))
        parts = (self.title, self.state, self.toggle, self.pace, self.take_over)
        self.setLayout(column(*parts, STRETCH, margin=10, spacing=8))

    def refresh(self) -> None:
        controller, paused = self.controller, self.controller.paused
        ship = controller.ship(controller.acting)
        self.title.setText(ship.name if ship else "The bots")
        self.state.setText("A bot runs this ship. " + ("Bots are paused." if paused else ""))
        if stepping := controller.game.pace == STEP:
            self.toggle.setText("Let it take one step  ↵")
        else:
            self.toggle.setText("Let the bots play on  ↵" if paused else "Pause the bots")
        set_style(self.toggle, "role", "primary" if paused or stepping else "")
        self.pace.set_fields((Field("pace", "Pace", _PACES, controller.game.pace),))
        self.take_over.setVisible((paused or stepping) and not controller.seen)

    def submit(self) -> None:
        if self.controller.game.pace == STEP:
            self.controller.go_on()
        else:
            self.controller.pause(not self.controller.paused)


class ResultPanel(QWidget):
    def __init__(
        self, controller: BattleController, go_on: Callable[[], None], report: Callable[[], None]
    ) -> None:
        super().__init__()
        self.controller = controller
        self.verdict, self.losses = label(role="title", wrap=True), label(wrap=True)
        self.go_on = button("", go_on, primary=True)
        self._settled = QDeadlineTimer()
        self.report = button("Save the battle report…", report)
        card = column(label("The battle is over", "heading"), self.verdict, self.losses, margin=12)
        self.play_on = button("Play on", lambda: controller.edit(Resume()))
        self.play_on.setToolTip(tip("Go on from here: to finish the fight, or to take prizes."))
        parts = (framed(card, "notice"), self.go_on, self.play_on, self.report)
        self.setLayout(column(*parts, STRETCH, margin=10, spacing=8))

    def showEvent(self, event: QShowEvent) -> None:
        self._settled = QDeadlineTimer(_TIME_TO_READ_MS)

    def submit(self) -> None:
        """Enter counts only after a pause, so that a run of them does not sweep the result away."""
        if self._settled.hasExpired():
            self.go_on.click()
        self._settled = QDeadlineTimer(_TIME_TO_READ_MS)

    def refresh(self) -> None:
        battle = self.controller.battle
        lost = recap.losses(battle)
        self.verdict.setText(battle.verdict)
        words = "Carry it back to the campaign" if battle.campaign else "Continue with these ships"
        self.go_on.setText(f"{words}…  ↵")
        self.play_on.setVisible(bool(battle.sides_left()))
        self.losses.setText(f"Round {battle.round}. {lost or 'No ship was lost.'}")
