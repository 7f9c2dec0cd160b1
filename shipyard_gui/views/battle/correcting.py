"""Correcting a past roll or order. Each window shows what will change before anything does."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QListWidget, QTextBrowser, QWidget

from ...bidi import isolated
from ...controllers.battle import BattleController
from ...controllers.long_work import long_work
from ...play.corrections import TOO_OLD, Correction, PastOrder, PastRoll, orders_behind
from ...play.history import Past
from ...play.log import Entry
from ...play.preview import preview
from ...play.replay import Replayed
from ...play.state import Play
from ...play.table_dice import title, typed_kinds
from ...rules import hexes
from ...rules.battle.menus import MOVE
from ...rules.design.fields import Choice, Field, Number, Option
from ...rules.values import NOBODY, Refused
from ..asking import REASON, Asking
from ..form import Form
from ..theme import colours
from ..widgets import STRETCH, column, framed, label, row, scaled, scrolling

T = TypeVar("T")

_SETTLED_MS = 80
_MOST_LINES = 40
_LIST_ROWS = 6
_PLACE = Number(-hexes.FARTHEST, hexes.FARTHEST)


def _html(text: str) -> str:
    return escape(isolated(text))


def _paragraph(text: str, colour: str, style: str = "") -> str:
    return f'<p style="margin:2px 0;color:{colour};{style}">{_html(text)}</p>'


def _log_lines(heading: str, entries: tuple[Entry, ...], colour: str) -> list[str]:
    look = colours()
    lines = [_paragraph(heading, look.muted, "margin-top:10px;font-weight:600")] if entries else []
    for entry in entries[:_MOST_LINES]:
        working = f'<span style="color:{look.muted}">{_html(entry.working)}</span>'
        lines.append(f'<p style="margin:1px 0;color:{colour}">{_html(entry.text)} {working}</p>')
    if len(entries) > _MOST_LINES:
        lines.append(_paragraph(f"and {len(entries) - _MOST_LINES:,} more", look.muted))
    return lines


def _outlook(present: Play, replayed: Replayed) -> str:
    look = colours()
    if replayed.play == present:
        return _paragraph("Nothing, as it stands.", look.muted)
    seen = preview(present, replayed)
    lines = [_paragraph(change, look.text, "font-weight:600") for change in seen.changes]
    if replayed.stopped:
        lines.append(_paragraph(f"Play stops early. {replayed.stopped}", look.bad))
    lines += [_paragraph(note, look.fair) for note in seen.notes[:_MOST_LINES]]
    lines += _log_lines("Now happens", seen.new, look.good)
    lines += _log_lines("No longer happens", seen.gone, look.bad)
    return "".join(lines)


class _Correcting(Asking):
    """The bots wait while it is open. It closes if the battle moves on without it."""

    def __init__(
        self, parent: QWidget, controller: BattleController, name: str, verb: str, form: QLayout
    ) -> None:
        self.controller = controller
        self.outlook, self.reason = QTextBrowser(), Form((REASON,))
        self.outlook.setAccessibleName("What will change")
        self.outlook.setTabChangesFocus(True)
        self.step_in = QCheckBox("Let a bot make that choice, and play on")
        self.step_in.toggled.connect(lambda _: self._work_out())
        hint = label("Later rolls keep their dice. One undo takes it all back.", "muted", wrap=True)
        controls = scrolling(framed(column(form, STRETCH)))
        result = column(
            label("What will change", "heading"), self.outlook, self.step_in, hint, self.reason
        )
        body = row(controls, result, spacing=14)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        super().__init__(parent, name, body, verb, self._apply, width=108, lines=31)
        self._worked: tuple[Correction, Replayed] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SETTLED_MS)
        self._timer.timeout.connect(self._work_out)
        self._were_paused = controller.paused
        controller.hold_bots()
        controller.document.changed.connect(self.reject)
        self.finished.connect(self._release_bots)
        self._work_out()
        self.show()

    def correction(self) -> Correction:
        """As the controls stand. Raises Refused."""
        raise NotImplementedError

    def edited(self) -> None:
        self.confirm.setEnabled(True)
        self._timer.start()

    def _work_out(self) -> None:
        self._timer.stop()
        try:
            with long_work("Replaying"):
                correction = self.correction()
                self._worked = correction, correction.replayed(self.step_in.isChecked())
            self.outlook.setHtml(_outlook(correction.past.play, self._worked[1]))
        except Refused as error:
            self._worked = None
            self.outlook.setHtml(_paragraph(str(error), colours().bad))
        self.confirm.setEnabled(self._worked is not None)
        stops = self._worked and self._worked[1].stopped
        self.step_in.setVisible(bool(stops) or self.step_in.isChecked())

    def _apply(self) -> bool:
        if self._timer.isActive():
            self._work_out()
        if self._worked is None:
            return False
        correction, replayed = self._worked
        self.controller.document.changed.disconnect(self.reject)
        self.controller.correct(correction, replayed, self.reason.values["reason"])
        if replayed.stopped:
            self._were_paused = True
            self.controller.refused.emit(f"Play has stopped here. {replayed.stopped}")
        return True

    def _release_bots(self) -> None:
        if not self._were_paused:
            self.controller.pause(False)


def _heading(entry: Entry) -> QLayout:
    return column(label(entry.text, "strong", wrap=True), label(entry.working, "muted", wrap=True))


class DiceCorrection(_Correcting):
    """Takes what the dice really showed or, `again`, new ones."""

    def __init__(
        self, parent: QWidget, controller: BattleController, roll: PastRoll, again: bool
    ) -> None:
        self._roll, self._again, battle = roll, again, roll.battle
        self.boxes: list[QLineEdit] = []
        form, by_hand = _heading(roll.entry), []
        for each, throw in zip(roll.question.rolls, roll.rolled.throws, strict=True):
            box = QLineEdit("" if again else str(throw))
            box.setPlaceholderText("The app rolls it" if again else "Sum, or faces")
            box.setFont(scaled(parent.font(), 1.3, bold=True))
            box.setAlignment(Qt.AlignmentFlag.AlignCenter)
            box.setAccessibleName(
                name := f"{title(battle, replace(each, target=NOBODY))}, {each.thrown}"
            )
            box.textEdited.connect(lambda _: self.edited())
            form.addWidget(framed(column(label(name, wrap=True), box, margin=8), "card"))
            self.boxes.append(box)
            if each.owner != NOBODY and each.kind in typed_kinds(battle, battle.ships[each.owner]):
                by_hand.append(box)
        name, verb = ("Reroll", "Reroll") if again else ("Correct this roll", "Correct it")
        super().__init__(parent, controller, name, verb, form)
        first = (by_hand or self.boxes)[0]
        first.setFocus()
        first.selectAll()

    def correction(self) -> Correction:
        texts = tuple(box.text() for box in self.boxes)
        return self._roll.rerolled(texts) if self._again else self._roll.corrected(texts)


class Overruling(_Correcting):
    def __init__(self, parent: QWidget, controller: BattleController, roll: PastRoll) -> None:
        self._roll, question = roll, roll.question
        if question.names:
            names = enumerate(question.names)
            rows = Choice(tuple(Option(row, name[:1].upper() + name[1:]) for row, name in names))
            outcome = Field("outcome", "Make it", rows, 0 if roll.entry.success else question.good)
        else:
            least, most = question.outcomes[0], question.outcomes[-1]
            outcome = Field("outcome", "Make it", Number(least, most), most)
        self.form = Form((outcome,))
        self.form.edited.connect(lambda *_: self.edited())
        body = column(_heading(roll.entry), self.form, spacing=10)
        super().__init__(parent, controller, "Overrule this roll", "Overrule", body)
        self.form.focus_first()

    def correction(self) -> Correction:
        return self._roll.overruled(self.form.values["outcome"])


class _Picker(QListWidget):
    """A short list, where one click picks."""

    def __init__(self, name: str, picked: Callable[[object], None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.holder = framed(column(label(name, "heading"), self, spacing=2))
        self._options: list[Option] = []
        self.currentRowChanged.connect(lambda row: picked(self._options[row].value))

    def show_options(self, options: list[Option], value: object) -> None:
        with QSignalBlocker(self):
            if options != self._options:
                self._options = options
                self.clear()
                self.addItems([isolated(option.label) for option in options])
                self.setFixedHeight(self.sizeHintForRow(0) * min(len(options), _LIST_ROWS) + 6)
            values = [option.value for option in options]
            self.setCurrentRow(values.index(value) if value in values else -1)
        self.holder.setVisible(len(options) > 1)


def _with_owner(setting: Field) -> Field:
    """This form has no stations to say whose it is."""
    if setting.who.lower() in f"{setting.topic} {setting.label}".lower():
        return setting
    return replace(setting, label=f"{setting.who}: {setting.label}")


class OrderCorrection(_Correcting):
    def __init__(
        self, parent: QWidget, controller: BattleController, past: Past, numbers: list[int]
    ) -> None:
        """It opens on the first of these records, and offers the others."""
        self._past = past
        self._order = PastOrder(past, numbers[0])
        self._draft = self._order.order
        self.was = label(role="strong", wrap=True)
        self.targets = _Picker("Target", lambda ship: self._redraft(target=ship))
        self.offers = _Picker("Order", lambda verb: self._redraft(verb=verb))
        self.place, self.settings = Form(), Form(label_room=110)
        self.place.edited.connect(self._move)
        self.settings.edited.connect(lambda k, v: self._redraft(picks=self._draft.picks.put(k, v)))
        given = tuple(Option(n, past.records[n].text) for n in sorted(numbers))
        self.which = Form((Field("which", "Correct", Choice(given), numbers[0]),))
        self.which.edited.connect(self._open)
        parts = (self.targets.holder, self.offers.holder, self.place, self.settings)
        body = column(self.which, self.was, *parts, spacing=8)
        super().__init__(parent, controller, "Correct this order", "Correct it", body)
        self.which.setVisible(len(numbers) > 1)
        self._redraft()
        (self.targets if self.targets.isVisible() else self.offers).setFocus()

    def correction(self) -> Correction:
        draft = self._draft
        whole = self._order.menu(draft).order(draft.verb, draft.to if draft.verb == MOVE else None)
        return self._order.corrected(whole)

    def _open(self, _: str, number: int) -> None:
        try:
            self._order = PastOrder(self._past, number)
        except Refused as error:
            self.outlook.setHtml(_paragraph(str(error), colours().bad))
        else:
            self._draft = self._order.order
            self._redraft()

    def _move(self) -> None:
        self._redraft(to=hexes.from_grid(self.place.values["column"], self.place.values["row"]))

    def _redraft(self, **fields: object) -> None:
        draft, order = replace(self._draft, **fields), self._order
        if draft.to is None and order.menu(draft).reach:
            draft = replace(draft, to=order.ship.at)
        self._draft, menu, ships = draft, order.menu(draft), order.battle.ships
        self.was.setText(f"It was: {order.words(order.order)}")
        self.targets.show_options([Option(s, ships[s].name) for s in menu.targets], menu.target)
        open_offers = (o for o in menu.offers if not o.refusal or o.verb in (draft.verb, MOVE))
        self.offers.show_options([Option(o.verb, o.label) for o in open_offers], draft.verb)
        self.settings.set_fields(tuple(map(_with_owner, menu.settings)))
        self.place.setVisible(draft.verb == MOVE)
        if draft.to:
            across, down = hexes.to_grid(draft.to)
            self.place.set_fields(
                (Field("column", "To column", _PLACE, across), Field("row", "To row", _PLACE, down))
            )
        self.edited()


def _attempt(
    controller: BattleController, find: Callable[[Past], T], show: Callable[[T], object]
) -> None:
    try:
        with long_work("Replaying"):
            found = find(Past(controller.play))
        show(found)
    except Refused as error:
        controller.refused.emit(str(error))


def correct_roll(parent: QWidget, controller: BattleController, place: int) -> None:
    show = partial(DiceCorrection, parent, controller, again=False)
    _attempt(controller, partial(PastRoll, place=place), show)


def reroll(parent: QWidget, controller: BattleController, place: int) -> None:
    show = partial(DiceCorrection, parent, controller, again=True)
    _attempt(controller, partial(PastRoll, place=place), show)


def overrule(parent: QWidget, controller: BattleController, place: int) -> None:
    _attempt(controller, partial(PastRoll, place=place), partial(Overruling, parent, controller))


def correct_order(parent: QWidget, controller: BattleController, place: int) -> None:
    def find(past: Past) -> tuple[Past, list[int]]:
        if not (numbers := orders_behind(past, place)):
            raise Refused(TOO_OLD)
        past.before(numbers[0])  # replayed now, while it can be cancelled
        return past, numbers

    _attempt(controller, find, lambda found: OrderCorrection(parent, controller, *found))
