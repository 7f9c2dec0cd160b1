"""A battle's hold on the players' screen. There is one screen, and it follows the battle."""

from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QObject, Signal

from ...controllers.battle import BattleController
from ...play.audience import Audience, audience
from ...play.state import Play
from ...rules.battle.secrets import players_sides
from ..page import Page
from ..widgets import Notice

if TYPE_CHECKING:
    from ..bridge.window import PlayersScreen

_NO_PLAYERS = (
    "No side is the players', so their screen shows no figures. Mark one under Battle > Sides."
)
_FOLLOWED = "The players' screen has already followed you here. F5 again takes it down."


class Showing(QObject):
    changed = Signal()  # the screen has come to this battle, or left it

    _holder: ClassVar["Showing | None"] = None

    def __init__(self, page: Page, controller: BattleController, notice: Notice) -> None:
        super().__init__(page)
        self._page, self._controller, self._notice = page, controller, notice
        self.screen: PlayersScreen | None = None
        self.opened = ""  # the key of the setting whose options are on show
        self._sequel: Play | None = None
        self._followed = False  # the screen came by itself, and the GM may not know
        self._started = controller.started
        page.opening.connect(self._expect)
        controller.changed.connect(self._refresh)
        if (holder := Showing._holder) and holder._sequel is controller.play:
            self._follow()

    def _expect(self, sequel: Play) -> None:
        self._sequel = sequel

    def _follow(self) -> None:
        self._take()
        self._followed = True

    def _audience(self) -> Audience:
        controller = self._controller
        return audience(controller.game.play, draft=controller.draft, opened=self.opened)

    def _refresh(self) -> None:
        was_started, self._started = self._started, self._controller.started
        begun = self._started and not was_started
        if self.screen:
            self.screen.follow(self._audience)
        elif begun and (holder := Showing._holder) and not holder._under_way:
            self._follow()

    @property
    def _under_way(self) -> bool:
        return self._controller.started and self._controller.battle.result is None

    def open(self, key: str) -> None:
        """Show a setting's options or, with no key, put them away."""
        self.opened = key
        self._refresh()

    def toggle(self) -> None:
        if self.screen is None:
            self._take()
        elif self._followed:
            self._notice.tell(_FOLLOWED)
            self.changed.emit()
        else:
            self.screen.close()
        self._followed = False

    def _take(self) -> None:
        """From the battle that has it, or else put it up."""
        from ..bridge.window import PlayersScreen  # not needed to open a battle

        screen = Showing._holder._let_go() if Showing._holder else PlayersScreen()
        self.screen, Showing._holder = screen, self
        screen.closed.connect(self._closed)
        screen.start_afresh()
        screen.show_audience(self._audience())
        if not screen.isVisible():
            screen.put_up(self._page.screen())
        self.changed.emit()
        if not players_sides(self._controller.battle):
            self._notice.tell(_NO_PLAYERS)

    def _let_go(self) -> "PlayersScreen":
        screen = self.screen
        assert screen
        screen.closed.disconnect(self._closed)
        screen.follow(None)
        self.screen, Showing._holder, self._followed = None, None, False
        self.changed.emit()
        return screen

    def _closed(self) -> None:
        self._let_go().deleteLater()

    def shut(self) -> None:
        if self.screen:
            self.screen.close()
