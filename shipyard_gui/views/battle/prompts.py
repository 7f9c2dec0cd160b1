"""What the action column shows when no ship is choosing: a roll, the bots, or the result."""

from collections.abc import Callable

from PySide6.QtCore import QDeadlineTimer, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ...controllers.battle import BattleController
from ...play import recap
from ...rules.dice.working import formula, percent
from ...rules.values import Refused
from ..widgets import STRETCH, Line, button, column, framed, label, scaled, set_style, tip

_TIME_TO_READ_MS = 1500


class RollPanel(QWidget):
    """Asks a person for a roll of real dice."""

    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.who, self.dice = Line(role="title"), Line(role="title")
        self.what, self.need = Line(), Line(role="strong")
        self.working = label(role="muted", wrap=True)
        self.entry = QLineEdit(placeholderText="Sum, or faces")
        self.entry.setAccessibleName("What the dice show")
        self.entry.setFont(scaled(self.font(), 1.6, bold=True))
        self.entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.entry.textEdited.connect(lambda: self._mark(""))
        self.fault = label(role="error", wrap=True)
        self.enter = button("", self.submit, primary=True)
        self.rest = button("Let the app roll the rest", controller.hand_over)
        for widget in (self.enter, self.rest):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # Whatever varies in height is below the buttons, so that they stay under the pointer.
        card = framed(column(self.dice, self.need, margin=10, spacing=2), "card")
        parts = (self.who, self.what, card, self.entry, self.enter, self.rest, self.fault)
        self.setLayout(column(*parts, self.working, STRETCH, margin=10, spacing=8))
        self._shown: object = None

    def refresh(self) -> None:
        ask = self.controller.ask
        if ask is None or ask == self._shown:
            return
        self._shown, roll = ask, ask.roll
        ship = self.controller.battle.ships[roll.owner].name
        self.who.setText(f"{roll.who or ship} rolls")
        self.what.setText(ask.title.removeprefix(f"{ship} ({roll.who}): "))
        self.what.setToolTip(tip(ask.title, roll.rule))
        self.dice.setText(str(roll.thrown))
        chance = "" if ask.chance is None else percent(ask.chance)
        self.need.setText(" · ".join(part for part in (ask.need.capitalize(), chance) if part))
        hint = "Type the dice alone: the app adds the modifiers."
        lines = (formula(roll), ask.against and f"against {ask.against}", "", hint)
        self.working.setText("\n".join(lines))
        self.entry.clear()
        self._mark("")

    def submit(self) -> None:
        try:
            self.controller.answer(self.entry.text())
        except Refused as error:
            self._mark(str(error))
            self.entry.selectAll()

    def _mark(self, fault: str) -> None:
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))
        set_style(self.entry, "invalid", bool(fault))
        self.enter.setText("Enter this roll  ↵" if self.entry.text() else "Let the app roll it  ↵")


class BotPanel(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.title, self.state = Line(role="title"), label(role="muted", wrap=True)
        self.toggle = button("", self.submit, primary=True)
        self.take_over = button("Make this choice myself", controller.take_over)
        parts = (self.title, self.state, self.toggle, self.take_over)
        self.setLayout(column(*parts, STRETCH, margin=10, spacing=8))

    def refresh(self) -> None:
        controller, paused = self.controller, self.controller.paused
        self.title.setText(controller.battle.ships[controller.acting].name)
        self.state.setText("A bot runs this ship. " + ("Bots are paused." if paused else ""))
        self.toggle.setText("Let the bots play on  ↵" if paused else "Pause the bots")
        set_style(self.toggle, "role", "primary" if paused else "")
        self.take_over.setVisible(paused)

    def submit(self) -> None:
        self.controller.pause(not self.controller.paused)


class ResultPanel(QWidget):
    def __init__(
        self, controller: BattleController, go_on: Callable[[], None], report: Callable[[], None]
    ) -> None:
        super().__init__()
        self.controller = controller
        self.verdict, self.losses = label(role="title", wrap=True), label(wrap=True)
        self.go_on = button("Continue with these ships…  ↵", go_on, primary=True)
        self._settled = QDeadlineTimer()
        self.report = button("Save the battle report…", report)
        card = column(label("The battle is over", "heading"), self.verdict, self.losses, margin=12)
        parts = (framed(card, "notice"), self.go_on, self.report)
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
        self.losses.setText(
            f"Round {battle.round}. " + (f"Lost: {lost}." if lost else "No ship was lost.")
        )
