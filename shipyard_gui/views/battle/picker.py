"""Asking the GM to pick something on the board, while the bots wait."""

from ...controllers.battle import BattleController
from ..board.picking import Picking
from ..board.table import TableBoard
from ..widgets import Notice, Slot
from .goal_editor import GoalEditor


class BoardPicker:
    """Any change to the battle ends the picking."""

    def __init__(
        self, controller: BattleController, board: TableBoard, notice: Notice, editor: GoalEditor
    ) -> None:
        self._controller, self._board, self._notice, self._editor = (
            controller,
            board,
            notice,
            editor,
        )
        controller.document.changed.connect(self._stop)
        self._picking: Picking | None = None
        self._bots_played = False

    def ask(self, picking: Picking, prompt: str, *choices: tuple[str, Slot]) -> None:
        """Its `on_escape`, and whatever takes the last pick, must call `finish`."""
        if self._picking is None:
            self._editor.shut()
            self._bots_played = not self._controller.paused
            self._controller.hold_bots()
        self._picking = picking
        self._board.pick(picking)
        self._board.setFocus()
        self._notice.tell(f"{prompt} Esc cancels.", *choices)

    def _stop(self) -> None:
        picking, self._picking = self._picking, None
        if picking and self._board.picking is picking:
            self._board.pick(None)
            self._notice.hide()

    def finish(self) -> None:
        self._stop()
        if self._bots_played:
            self._controller.pause(False)
