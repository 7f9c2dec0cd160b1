"""Takes the numbers that the players call out from their screen, as the GM types them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from ...controllers.battle import BattleController
from ...play.choices import TARGET, Numbered, after_picking, is_picked, numbered_choices, options_of
from ...play.unseen_turns import waits_for_unseen
from ...rules.battle.menus import Offer
from ...rules.design.fields import Field, Option, Switch
from ..widgets import literal
from .showing import Showing

_SECOND_DIGIT_MS = 700
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def with_number(number: int | None, label: str) -> str:
    return f"{number} · {label}" if number else label


class _Digits(QObject):
    """A number counts at once, unless another digit could follow it. Then it waits a moment."""

    def __init__(self, parent: QObject, take: Callable[[int], None]) -> None:
        super().__init__(parent)
        self._take, self._typed = take, ""
        self._pause = QTimer(self, singleShot=True, interval=_SECOND_DIGIT_MS)
        self._pause.timeout.connect(self._finish)

    def press(self, event: QKeyEvent, highest: int) -> bool:
        """Whether the key was part of a number."""
        if self._typed and event.key() in _ENTER:
            self._finish()
        elif not (highest and event.text().isdecimal()):
            self.forget()
            return False
        elif not event.isAutoRepeat():
            self._typed += event.text()
            if 0 < int(self._typed) * 10 <= highest:
                self._pause.start()
            else:
                self._finish()
        return True

    def forget(self) -> None:
        self._typed = ""
        self._pause.stop()

    def _finish(self) -> None:
        number = int(self._typed)
        self.forget()
        self._take(number)


class _Options(QMenu):
    def __init__(self, parent: QWidget, setting: Field, pick: Callable[[Option], None]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(setting.label)
        self.setToolTipsVisible(True)
        self._digits = _Digits(self, self._take)
        for number, option in enumerate(options_of(setting), 1):
            words = f"{option.label} ({option.refusal})" if option.refusal else option.label
            action = self.addAction(literal(with_number(number, words), 70))
            action.setCheckable(True)
            action.setChecked(is_picked(setting, option))
            action.setEnabled(not option.refusal)
            action.triggered.connect(partial(pick, option))

    def _take(self, number: int) -> None:
        actions = self.actions()
        if 0 < number <= len(actions) and actions[number - 1].isEnabled():
            self.close()
            actions[number - 1].trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._digits.press(event, len(self.actions())):
            super().keyPressEvent(event)


class Calling(QObject):
    """There are numbers only while the players' screen shows this battle."""

    def __init__(self, panel: QWidget, controller: BattleController, showing: Showing) -> None:
        super().__init__(panel)
        self._panel, self._controller, self._showing = panel, controller, showing
        self._digits = _Digits(self, self._take)
        self._options: _Options | None = None
        controller.changed.connect(self._digits.forget)
        controller.document.changed.connect(self._put_options_away)

    def choices(self) -> list[Numbered]:
        controller = self._controller
        if not (self._showing.screen and controller.waiting and controller.menu):
            return []
        listed = numbered_choices(controller.game.play.battle, controller.waiting, controller.menu)
        return [each for each in listed if each.number]

    def numbers(self) -> tuple[dict[str, int], dict[str, int]]:
        """Those of the offers by verb, and of the settings by key."""
        offers, settings = {}, {}
        for each in self.choices():
            if isinstance(each.choice, Offer):
                offers[each.choice.verb] = each.number
            else:
                settings[each.choice.key] = each.number
        return offers, settings

    @property
    def is_unseen(self) -> bool:
        """Whether the screen is up, and is keeping the waiting ship's turn from the players."""
        kept = self._showing.screen is not None and not self._controller.seen
        return kept and waits_for_unseen(self._controller.play)

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key was part of a number."""
        return self._digits.press(event, len(self.choices()) if event.text().isdecimal() else 0)

    def _take(self, number: int) -> None:
        choices, controller = self.choices(), self._controller
        if not 0 < number <= len(choices):
            controller.refused.emit(f"No choice has the number {number}.")
            return
        choice = choices[number - 1].choice
        if isinstance(choice, Offer):
            controller.choose(choice.verb)
        elif isinstance(choice.kind, Switch):
            controller.pick(choice.key, not choice.default)
        else:
            self._options = _Options(self._panel, choice, partial(self._pick, choice))
            self._options.aboutToHide.connect(self._options_gone)
            self._options.popup(self._panel.mapToGlobal(QPoint(10, self._panel.height() // 4)))
            self._showing.open(choice.key)

    def _pick(self, setting: Field, option: Option) -> None:
        if setting.key == TARGET:
            self._controller.aim(option.value)
        else:
            self._controller.pick(setting.key, after_picking(setting, option))

    def _put_options_away(self) -> None:
        if self._options:
            self._options.close()

    def _options_gone(self) -> None:
        self._options = None
        self._showing.open("")
