"""Asks people for real dice: one roll, or a whole handful in one line or box by box."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from ...controllers.battle import BattleController
from ...play.handfuls import Handful
from ...play.table_dice import Ask
from ...play.typed_handfuls import BadRoll, split_line
from ...rules.dice.working import formula, percent
from ...rules.values import Refused
from ..widgets import (
    STRETCH,
    Line,
    button,
    column,
    framed,
    label,
    scaled,
    scrolling,
    set_style,
    tip,
)

_ACROSS = 4
_ALONE = "Type the dice alone: the app adds the modifiers."
_TOGETHER = (
    "Type them in order, with spaces or commas between, or box by box. The app adds the modifiers."
)
_CHANGED = "This roll now takes other dice than were typed for it. Roll again from here."


def _need(ask: Ask) -> str:
    chance = "" if ask.chance is None else percent(ask.chance)
    return " · ".join(part for part in (ask.need, chance) if part)


def _caption(ask: Ask) -> tuple[str, str]:
    roll = ask.roll
    name = f"{roll.who}: {roll.label}" if roll.who else roll.label
    return name, " · ".join(part for part in (str(roll.thrown), _need(ask)) if part)


class _DiceBox(QLineEdit):
    """It has the focus for much of an evening, so while it is empty a letter is a shortcut."""

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)

    def event(self, event: QEvent) -> bool:
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and event.text().isalpha() and not self.text():
            event.ignore()
            return False
        return super().event(event)


class _Boxes(QWidget):
    """A box for each roll to come. Like rolls share a caption."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[QLineEdit] = []  # those in use
        self._made: list[QLineEdit] = []
        self._captions: list[tuple[QWidget, QLabel, QLabel]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)

    def show_rolls(self, asks: Sequence[Ask], noun: str, first: int) -> None:
        grid, line, used = self._grid, 0, 0
        grid.setEnabled(False)  # or each widget shown would lay them all out again
        while grid.takeAt(0):
            pass
        self.boxes = []
        for used, ((name, about), alike) in enumerate(groupby(asks, _caption), 1):
            count, caption = len(list(alike)), self._caption(used - 1, name, about)
            grid.addWidget(caption, line, 0, 1, _ACROSS - (count == 1))
            caption.show()
            cell = line * _ACROSS + (_ACROSS - 1 if count == 1 else _ACROSS)
            for at in range(cell, cell + count):
                number, box = first + len(self.boxes), self._next_box()
                box.setPlaceholderText(f"#{number}")
                box.setAccessibleName(f"{noun} {number}: {name}")
                grid.addWidget(box, *divmod(at, _ACROSS))
                box.show()
            line = (cell + count - 1) // _ACROSS + 1
        for spare in (*self._made[len(asks) :], *(each[0] for each in self._captions[used:])):
            spare.hide()
        grid.setEnabled(True)
        grid.activate()

    def fill(self, texts: Sequence[str]) -> None:
        for box, text in zip_longest(self.boxes, texts[: len(self.boxes)]):
            box.setText(text or "")

    def _next_box(self) -> QLineEdit:
        if len(self.boxes) == len(self._made):
            box = _DiceBox()
            box.textEdited.connect(self.edited)
            self._made.append(box)
        self.boxes.append(self._made[len(self.boxes)])
        return self.boxes[-1]

    def _caption(self, place: int, name: str, about: str) -> QWidget:
        if place == len(self._captions):
            lines = Line(), Line(role="tag")
            self._captions.append((framed(column(*lines, spacing=0)), *lines))
        holder, top, bottom = self._captions[place]
        top.setText(name)
        bottom.setText(about)
        holder.setToolTip(tip(name, about))
        return holder


class RollPanel(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.who, self.dice = Line(role="title"), Line(role="title")
        self.what, self.need = Line(), Line(role="strong")
        self.working = label(role="muted", wrap=True)
        self.entry = _DiceBox()
        self.entry.setAccessibleName("What the dice show")
        self.entry.setFont(scaled(self.font(), 1.6, bold=True))
        self.entry.textEdited.connect(self._line_edited)
        self.each = _Boxes()
        self.each.edited.connect(self._box_edited)
        self.fault = label(role="error", wrap=True)
        self.enter = button("", self.submit, primary=True)
        self.rest = button("Let the app roll the rest", controller.hand_over)
        for widget in (self.enter, self.rest):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # Whatever varies in height is below the buttons, so that they stay under the pointer.
        card = framed(column(self.dice, self.need, margin=10, spacing=2), "card")
        parts = (self.who, self.what, card, self.entry, self.enter, self.rest, self.fault)
        whole = column(*parts, self.each, self.working, STRETCH, margin=10, spacing=8)
        self._scroller = scrolling(framed(whole))
        self.setLayout(column(self._scroller))
        self._rolls: Handful | None = None

    def refresh(self) -> None:
        rolls = self.controller.handful
        if rolls is None or rolls == self._rolls:
            return
        self._rolls, ask, luck = rolls, rolls.coming[0], self.controller.play.luck
        roll, many = ask.roll, len(rolls.coming) > 1
        ship = self.controller.battle.ships[roll.owner].name
        together = len({each.roll.who for each in rolls.coming}) > 1
        self.who.setText("The crew roll" if together else f"{roll.who or ship} rolls")
        what = ask.title if together else ask.title.removeprefix(f"{ship} ({roll.who}): ")
        self.what.setText(what)
        self.what.setToolTip(tip(ask.title, roll.rule))
        self.dice.setText(" · ".join(part for part in (str(roll.thrown), rolls.place) if part))
        self.need.setText(_need(ask).capitalize())
        against = ask.against and f"against {ask.against}"
        self.working.setText("\n".join((formula(roll), against, "", _TOGETHER if many else _ALONE)))
        self.entry.setPlaceholderText(
            f"One, or all {len(rolls.coming)}" if many else "Sum, or faces"
        )
        self.entry.clear()
        self.each.show_rolls(rolls.coming if many else (), rolls.noun, rolls.made + 1)
        ahead = [(luck.typed_ahead(each.id), each.roll.thrown) for each in rolls.coming]
        self.each.fill([str(a.throw) if a and a.pool == pool else "" for a, pool in ahead])
        self._scroller.verticalScrollBar().setValue(0)
        self._mark("")
        if luck.typed_ahead(ask.id) and ahead[0][0] and ahead[0][0].pool != roll.thrown:
            self._mark(_CHANGED)

    def submit(self) -> None:
        try:
            texts = self._texts()
            if any(texts[1:]):
                self.controller.answer_all(texts)
            else:
                self.controller.answer(texts[0])
        except Refused as error:
            boxes = self.each.boxes
            by_box = boxes and not self.entry.text()
            wrong = boxes[error.place if isinstance(error, BadRoll) else 0] if boxes else None
            self._mark(str(error), wrong if by_box or isinstance(error, BadRoll) else None)
            if by_box and wrong:
                wrong.setFocus()
                wrong.selectAll()
            elif not isinstance(error, BadRoll):  # a long line is mended, not typed again
                self.entry.selectAll()

    def _texts(self) -> list[str]:
        """For each roll to come. Raises Refused."""
        assert self._rolls
        if self.entry.text() or not self.each.boxes:
            return split_line(self.entry.text(), self._rolls)
        return [box.text().strip() for box in self.each.boxes]

    def _line_edited(self, text: str) -> None:
        """The boxes show how the line is read."""
        try:
            self.each.fill(self._texts() if text else [])
        except Refused as error:
            self._mark(str(error))
        else:
            self._mark("")

    def _box_edited(self) -> None:
        self.entry.clear()
        self._mark("")

    def _mark(self, fault: str, wrong: QLineEdit | None = None) -> None:
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))
        set_style(self.entry, "invalid", bool(fault and self.entry.text()))
        for box in self.each.boxes:
            set_style(box, "invalid", box is wrong)
        count = sum(bool(box.text().strip()) for box in self.each.boxes)
        if count > 1:
            self.enter.setText(f"Enter these {count} rolls  ↵")
        elif count or self.entry.text():
            self.enter.setText("Enter this roll  ↵")
        else:
            self.enter.setText("Let the app roll it  ↵")
