"""The tabs under the board: the log, each side's health by round, and the undo history."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QUndoView

from ...controllers.battle import BattleController
from ...rules.battle.secrets import confidants
from ..widgets import column, framed
from .log_view import LogView

if TYPE_CHECKING:
    from ..charts.health_chart import HealthChart


class Records(QTabWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.log = LogView()
        self.chart: HealthChart | None = None
        self._chart_holder = framed(column())
        self.history = QUndoView(controller.document.undo)
        self.history.setEmptyLabel("The earliest point")
        self.history.setAccessibleName("History: pick a line to go back to it")
        self.history.setUniformItemSizes(True)
        controller.document.out_of_reach.connect(self._mark, Qt.ConnectionType.QueuedConnection)
        for widget, name in (
            (self.log, "Log"),
            (self._chart_holder, "Health"),
            (self.history, "History"),
        ):
            self.addTab(widget, name)
        self.tabBar().setAccessibleName("Log, health and history")
        self.currentChanged.connect(lambda _: self._show_chart())

    def refresh(self) -> None:
        log, ask = self.controller.play.log, self.controller.ask
        self.log.players = confidants(self.controller.battle)
        self.log.show_log(log.plus(ask.so_far) if ask else log, live=ask is not None)
        for tab in (self._chart_holder, self.history):  # they tell of every side
            self.setTabVisible(self.indexOf(tab), self.controller.seen is None)
        self._show_chart()

    def _mark(self) -> None:
        """The list selects a clicked line even if the battle did not go back to it."""
        self.history.setCurrentIndex(self.history.currentIndex())

    def _show_chart(self) -> None:
        if self.currentWidget() is not self._chart_holder:
            return
        if self.chart is None:
            from ..charts.health_chart import HealthChart  # pyqtgraph is slow to import

            self.chart = HealthChart()
            self._chart_holder.layout().addWidget(self.chart)  # type: ignore[union-attr]
        self.chart.show_play(self.controller.play)
