"""The column on the right. It shows whichever panel holds the next thing to do."""

from PySide6.QtWidgets import QLineEdit, QSpinBox, QStackedWidget, QWidget

from ...controllers.battle import BattleController
from .order_panel import OrderPanel
from .prompts import BotPanel, ResultPanel, RollPanel
from .setup_panel import SetupPanel


class ActionColumn(QStackedWidget):
    def __init__(
        self, controller: BattleController, setup: SetupPanel, result: ResultPanel, board: QWidget
    ) -> None:
        """The focus rests on `board` unless a roll is to be typed."""
        super().__init__()
        self.controller, self._board = controller, board
        self.setup, self.result = setup, result
        self.orders, self.roll = OrderPanel(controller), RollPanel(controller)
        self.bots = BotPanel(controller, self._take_over)
        for panel in (setup, self.orders, self.roll, self.bots, result):
            self.addWidget(panel)
        self._asked: object = None
        self._by_hand: object = None  # the bot's decision that the GM has taken over

    def _wanted(self) -> SetupPanel | OrderPanel | RollPanel | BotPanel | ResultPanel:
        controller = self.controller
        taken_over = controller.paused and self._by_hand is controller.waiting
        if controller.ask:
            return self.roll
        if controller.bots_turn and not taken_over:
            return self.bots
        if controller.menu:
            return self.orders
        return self.result if controller.started else self.setup

    def refresh(self) -> None:
        panel, ask = self._wanted(), self.controller.ask
        panel.refresh()
        focus = self.window().focusWidget()
        leaving = panel is not self.currentWidget() and self.isAncestorOf(focus)
        self.setCurrentWidget(panel)
        if leaving or ask not in (None, self._asked):
            self.rest_focus()
        self._asked = ask

    def rest_focus(self) -> None:
        (self.roll.entry if self.controller.ask else self._board).setFocus()

    def go_on(self) -> None:
        """What Enter does."""
        controller, panel = self.controller, self._wanted()
        if panel is self.orders and (offer := controller.primary):
            controller.choose(offer.verb)
        elif panel is self.roll:
            self.roll.submit()
        elif panel is self.result:
            self.result.submit()
        elif panel is self.bots:
            controller.pause(False)
        elif isinstance(self.window().focusWidget(), QLineEdit | QSpinBox):
            self.rest_focus()
        else:
            controller.begin()

    def _take_over(self) -> None:
        self._by_hand = self.controller.waiting
        self.refresh()
