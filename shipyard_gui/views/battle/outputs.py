"""What a battle shows beyond its page: the forecast and saved files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ...controllers.battle import BattleController
from ...model.document import Document
from ...play.copies import is_for_players
from ...rules.battle.changes import Change
from ...rules.values import Refused
from ..widgets import Notice
from . import exports

_STALE = "The battle has changed since that forecast, so nothing was applied."


class Outputs(QObject):
    def __init__(
        self, page: QWidget, controller: BattleController, board: QWidget, notice: Notice
    ) -> None:
        super().__init__(page)
        self._page, self._controller, self._board, self._notice = page, controller, board, notice

    def forecast(self) -> None:
        from ..forecast.dialog import open_forecast  # not needed to open a battle

        controller, basis = self._controller, self._controller.battle

        def adopt(changes: tuple[Change, ...]) -> None:
            nonlocal basis
            if controller.battle == basis:
                controller.edit(*changes)
            else:
                self._notice.tell(_STALE, warning=True)
            basis = controller.battle
            window.show_battle(basis)

        window = open_forecast(self._page, basis, adopt)

    def save_report(self) -> None:
        self._export(exports.save_report, is_for_players(self._controller.play))

    def save_picture(self) -> None:
        self._export(exports.save_picture, is_for_players(self._controller.play))

    def save_gms_report(self) -> None:
        self._export(exports.save_report, players=False)

    def save_gms_picture(self) -> None:
        self._export(exports.save_picture, players=False)

    def _export(
        self, save: Callable[[QWidget, Document, bool], Path | None], players: bool
    ) -> None:
        document, seen = self._controller.document, self._controller.seen
        if seen:
            document, players = Document(seen.play, document.path), True
        try:
            path = save(self._board, document, players)
        except Refused as error:
            self._notice.tell(str(error), warning=True)
            return
        if path:
            other = [("Save the GM's copy too…", lambda: self._export(save, False))]
            words = f"Saved {exports.whose(players)} as {path}"
            self._notice.tell(words, *(other if players and not seen else ()))
