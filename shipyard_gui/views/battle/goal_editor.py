"""Setting a goal. It takes the action column's place, while the board picks ships and an area."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ...controllers.battle import BattleController
from ...play import goal_forms
from ...rules.areas import Area
from ...rules.battle import briefing, goals
from ...rules.battle.changes.missions import PutGoal, RemoveGoal
from ...rules.battle.sides import Goal, GoalKind
from ..board.picking import Picking
from ..board.table import TableBoard
from ..form import Form
from ..widgets import STRETCH, button, column, framed, label, row, scrolling


class GoalEditor(QWidget):
    toggled = Signal()  # it has opened or closed

    def __init__(self, controller: BattleController, board: TableBoard) -> None:
        super().__init__()
        self.controller, self._board = controller, board
        self.goal: Goal | None = None  # as picked so far; None while it is closed
        self._old: Goal | None = None
        self._bots_played = False
        self.sentence, self.advice = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.meaning, self.fault = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.timing, self.too_late = label(wrap=True), label(role="error", wrap=True)
        self.form = Form()
        self.form.edited.connect(self._edit)
        self.confirm = button("Set this goal  ↵", self.submit, primary=True)
        self.remove = button("Remove it", self._remove)
        card = framed(column(label("Goal", "heading"), self.sentence, self.advice, margin=10))
        card.setProperty("role", "notice")
        notes = (self.meaning, self.timing, self.too_late)
        body = column(card, self.form, *notes, STRETCH, margin=10, spacing=8)
        others = row(self.remove, button("Cancel", self._finish))
        foot = column(self.fault, others, self.confirm, margin=10)
        self.setLayout(column(scrolling(framed(body)), foot, spacing=0))
        controller.document.travelled.connect(self.shut)

    def add(self, side: int, kind: GoalKind) -> None:
        self._open(goal_forms.new_goal(self.controller.battle, side, kind), None)

    def change(self, place: int) -> None:
        battle = self.controller.battle
        old = battle.goals[place]
        self._open(goal_forms.tidy(battle, replace(old, outcome="", past=False)), old)

    def _open(self, goal: Goal, old: Goal | None) -> None:
        if self.goal is None:
            self._bots_played = not self.controller.paused
        self.goal, self._old = goal, old
        self.controller.hold_bots()
        self.toggled.emit()
        self._board.setFocus()

    def shut(self) -> None:
        if self.goal is not None:
            self.goal = None
            self._board.pick(None)
            self.toggled.emit()

    def _finish(self) -> None:
        """Bots that were playing when it opened go on."""
        self.shut()
        if self._bots_played:
            self.controller.pause(False)

    @property
    def _place(self) -> int | None:
        now = self.controller.battle.goals
        return now.index(self._old) if self._old in now else None

    def refresh(self) -> None:
        assert self.goal
        battle = self.controller.battle
        goal = self.goal = goal_forms.tidy(battle, self.goal)
        self.form.set_fields(goal_forms.fields(battle, goal))
        self.sentence.setText(briefing.describe(battle, goal))
        # Room for a deadline, so that the tick does not move from under the pointer.
        self.sentence.setMinimumHeight(2 * self.sentence.fontMetrics().lineSpacing() + 2)
        self.advice.setText(goal_forms.advice(goal))
        self.meaning.setText(goal_forms.meaning(battle, goal))
        unplaced = goal.kind in goals.WITH_AREA and goal.at is None
        fault = "" if unplaced else goals.fault(battle, goal)
        timing, late = ("", False) if fault else goal_forms.timing(battle, goal)
        for note, shown in ((self.timing, not late), (self.too_late, late)):
            note.setText(timing)
            note.setVisible(shown and bool(timing))
        self.fault.setText(f"{fault}.")
        self.fault.setVisible(bool(fault))
        self.confirm.setEnabled(not (fault or unplaced))
        self.remove.setVisible(self._place is not None)
        picking = Picking(
            on_escape=self._finish,
            on_ship=self._toggle,
            ships=frozenset(ship.id for ship in goal_forms.candidates(battle, goal)),
            chosen=goal.ships,
            on_area=self._take_area if goal.kind in goals.WITH_AREA else None,
            area=None if goal.at is None else goal.area,
            radius=goal.radius,
        )
        self._board.pick(picking)

    def _show(self, goal: Goal) -> None:
        self.goal = goal
        self.refresh()

    def _edit(self, key: str, value: Any) -> None:
        if self.goal:
            self._show(goal_forms.edited(self.controller.battle, self.goal, key, value))

    def _toggle(self, ship: int) -> None:
        if self.goal:
            self._edit("ships", tuple(sorted(set(self.goal.ships) ^ {ship})))

    def _take_area(self, area: Area) -> None:
        if self.goal:
            self._show(replace(self.goal, at=area.at, radius=area.radius))

    def submit(self) -> None:
        if self.goal and self.controller.edit(PutGoal(self.goal, self._place)):
            self._finish()

    def _remove(self) -> None:
        place = self._place
        if place is not None and self.controller.edit(RemoveGoal(place)):
            self._finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            event.ignore()
