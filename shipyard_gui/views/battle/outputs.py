"""What a battle shows beyond its page: the forecast, the players' screen and saved files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ...controllers.battle import BattleController
from ...model.document import Document
from ...play.audience import audience, players_sides
from ...play.copies import is_for_players
from ...rules.battle.changes import Change
from ...rules.values import Refused
from ..widgets import Notice
from . import exports
from .players_screen import PlayersScreen

_NO_PLAYERS = (
    "No side is the players', so their screen shows no figures. Mark one under Battle > Sides."
)
_STALE = "The battle has changed since that forecast, so nothing was applied."


class Outputs(QObject):
    screen_toggled = Signal(bool)

    def __init__(
        self, page: QWidget, controller: BattleController, board: QWidget, notice: Notice
    ) -> None:
        super().__init__(page)
        self._page, self._controller, self._board, self._notice = page, controller, board, notice
        self.players_screen: PlayersScreen | None = None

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

    def refresh(self) -> None:
        if self.players_screen:
            self.players_screen.show_audience(audience(self._controller.play))

    def toggle_screen(self) -> None:
        if self.players_screen:
            self.players_screen.close()
            return
        self.players_screen = PlayersScreen()
        self.players_screen.closed.connect(self._screen_closed)
        self.refresh()
        self.players_screen.put_up(self._page.screen())
        self.screen_toggled.emit(True)
        if not players_sides(self._controller.battle):
            self._notice.tell(_NO_PLAYERS)

    def _screen_closed(self) -> None:
        if self.players_screen:
            self.players_screen.deleteLater()
        self.players_screen = None
        self.screen_toggled.emit(False)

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
        try:
            path = save(self._board, self._controller.document, players)
        except Refused as error:
            self._notice.tell(str(error), warning=True)
            return
        if path:
            other = [("Save the GM's copy too…", lambda: self._export(save, False))]
            words = f"Saved {exports.whose(players)} as {path}"
            self._notice.tell(words, *(other if players else ()))

    def shut(self) -> None:
        if self.players_screen:
            self.players_screen.close()
