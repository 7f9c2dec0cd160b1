"""The column on the right. It shows whichever panel holds the next thing to do."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...controllers.battle import BattleController
from ...rules.values import NOBODY
from ..boxes import Box
from ..typed import all_typed
from ..widgets import column
from .curtain import Curtain
from .goal_editor import GoalEditor
from .handful_results import HandfulResults
from .order_panel import OrderPanel
from .prompts import BotPanel, ResultPanel
from .roll_panel import RollPanel
from .setup_panel import SetupPanel


class ActionColumn(QWidget):
    def __init__(
        self,
        controller: BattleController,
        setup: SetupPanel,
        result: ResultPanel,
        goal: GoalEditor,
        board: QWidget,
    ) -> None:
        """The focus rests on `board` unless a roll is to be typed."""
        super().__init__()
        self.controller, self._board = controller, board
        self.setup, self.result, self.goal = setup, result, goal
        self.orders, self.roll = OrderPanel(controller), RollPanel(controller)
        self.bots, self.curtain = BotPanel(controller), Curtain(controller)
        self._stack, self.results = QStackedWidget(), HandfulResults(controller)
        for panel in (setup, self.orders, self.roll, self.bots, self.curtain, result, goal):
            self._stack.addWidget(panel)
        self.setLayout(column(self._stack, self.results, spacing=0))
        goal.toggled.connect(self.refresh)
        self._asked: object = None

    def currentWidget(self) -> QWidget | None:
        return self._stack.currentWidget()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.results.fit()

    def _wanted(
        self,
    ) -> SetupPanel | OrderPanel | RollPanel | BotPanel | Curtain | ResultPanel | GoalEditor:
        if self.controller.laptop.due != NOBODY:
            return self.curtain
        if self.goal.goal:
            return self.goal
        match self.controller.game.stage:
            case "roll":
                return self.roll
            case "bots":
                return self.bots
            case "order":
                return self.orders
            case "over":
                return self.result
        return self.setup

    def refresh(self) -> None:
        panel, ask = self._wanted(), self.controller.ask
        panel.refresh()
        focus = self.window().focusWidget()
        leaving = panel is not self.currentWidget() and self.isAncestorOf(focus)
        self._stack.setCurrentWidget(panel)
        self.results.refresh()
        if leaving or ask not in (None, self._asked):
            self.rest_focus()
        self._asked = ask

    def rest_focus(self) -> None:
        rolling = self.currentWidget() is self.roll
        (self.roll.entry if rolling else self._board).setFocus()

    def go_on(self) -> None:
        """Enter goes to the game, unless it finishes what is being typed or read."""
        if not all_typed(self):
            return
        panel = self._wanted()
        if isinstance(panel, RollPanel | Curtain | ResultPanel | GoalEditor):
            panel.submit()
        elif panel is self.setup and isinstance(self.window().focusWidget(), Box):
            self.rest_focus()
        else:
            self.controller.go_on()
