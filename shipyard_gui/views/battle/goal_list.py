"""Goals and how each stands. A click on one changes it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from ...art.sides import side_icon
from ...rules.battle import briefing, goals
from ...rules.battle.briefing import GoalLine
from ...rules.battle.state import Battle
from ..theme import colours
from ..widgets import column, label, row, set_style, tip

_ROLES = {"open": "muted", "met": "good", "failed": "error", "void": "error"}


class _Row(QFrame):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.place = 0
        self.badge, self.text, self.progress = QLabel(), label(wrap=True), label(wrap=True)
        self.setProperty("role", "row")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self.badge, column(self.text, self.progress, spacing=0), margin=3)
        layout.setAlignment(self.badge, Qt.AlignmentFlag.AlignTop)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_line(self, place: int, line: GoalLine, side: str, fault: str) -> None:
        self.place = place
        self.badge.setPixmap(side_icon(line.side, colours().dark).pixmap(14, 14))
        self.text.setText(line.text)
        self.progress.setText(fault or line.progress)
        self.progress.setVisible(bool(fault or line.progress))
        set_style(self.progress, "role", "error" if fault else _ROLES[line.state])
        self.setAccessibleName(f"Goal of {side}: {line.words}")
        self.setToolTip(tip(f"A goal of {side}. Click to change or remove it."))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.picked.emit(self.place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit(self.place)
        else:
            event.ignore()


class GoalList(QWidget):
    """Hidden while there is no goal to show."""

    picked = Signal(int)  # a place in `Battle.goals`

    def __init__(self, heading: str = "", margin: int = 0) -> None:
        super().__init__()
        self.rows: list[_Row] = []
        self._column = column(margin=margin, spacing=2)
        if heading:
            title = label(heading, "heading")
            title.setIndent(3)
            self._column.addWidget(title)
        self.setLayout(self._column)
        self.hide()

    def show_goals(self, battle: Battle, side: int | None = None) -> None:
        """One side's, or all."""
        shown = [(i, goal) for i, goal in enumerate(battle.goals) if side in (None, goal.side)]
        while len(self.rows) < len(shown):
            self.rows.append(_Row())
            self.rows[-1].picked.connect(self.picked)
            self._column.addWidget(self.rows[-1])
        for each, (place, goal) in zip(self.rows, shown, strict=False):
            fault = "" if battle.started else goals.fault(battle, goal)
            line = briefing.goal_line(battle, goal)
            each.show_line(place, line, battle.sides[goal.side].name, fault)
        for number, each in enumerate(self.rows):
            each.setVisible(number < len(shown))
        self.setVisible(bool(shown))
