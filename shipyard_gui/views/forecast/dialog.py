"""The forecast's windows. They are modeless, and their workers end when they close."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from ...analysis.tuner import Proposal
from ...rules.battle.changes import Change
from ...rules.battle.scenario import APART, skirmish
from ...rules.battle.sides import Side
from ...rules.battle.state import Battle
from ...rules.design.ship import Design, template
from ...rules.registry import book
from ..boxes import NumberBox
from ..charts.picker import DesignPicker
from ..dialog import Dialog
from ..widgets import Line, button, column, label, row
from .outlook import Outlook
from .tuner_panel import TunerPanel

Apply = Callable[[tuple[Change, ...]], None]

_MOST_OPPONENTS, _FARTHEST_START = 20, 100


class _Window(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, "Forecast")
        self.heading, self.subheading = Line(role="title"), Line(role="muted")
        self.outlook = Outlook()
        self.finished.connect(self.outlook.job.cancel)

    def build(self, body: QLayout, width: int) -> None:
        self.done_button = button("Close", self.reject)
        top = row(column(self.heading, self.subheading, spacing=0), self.done_button)
        top.setStretch(0, 1)
        layout = column(top, body, spacing=10)
        layout.setStretch(1, 1)
        self.lay_out(layout, width=width, lines=40)
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(True)  # so that Enter presses it while it has the focus


class BattleForecast(_Window):
    """The tuner is offered only if there is somewhere to `apply` its changes."""

    def __init__(self, parent: QWidget | None, battle: Battle, apply: Apply | None) -> None:
        super().__init__(parent)
        self._apply = apply
        self.tuner = TunerPanel()
        self.tuner.chosen.connect(self._take)
        self.tuner.began.connect(self.outlook.give_way)
        self.tuner.ended.connect(self.outlook.resume)
        self.finished.connect(self.tuner.job.cancel)
        body = row(self.outlook, self.tuner, spacing=12)
        body.setStretch(0, 9)
        body.setStretch(1, 4)
        self.build(body, 166 if apply else 118)
        self.tuner.setVisible(apply is not None)
        if apply:
            self.tuner.switch.setDefault(True)
            self.tuner.wanted.setFocus()
        self.show_battle(battle)

    def show_battle(self, battle: Battle) -> None:
        """Forecast this battle instead, and drop what was proposed for the last."""
        if battle != self.outlook.battle:
            when = f"from round {max(1, battle.round)}" if battle.started else "from the start"
            self.heading.setText(battle.name)
            self.subheading.setText(f"Bots fight it {when}, under {book(battle.book).title}")
            self.outlook.show_battle(battle)
            self.tuner.show_battle(battle)

    def _take(self, proposal: Proposal) -> None:
        assert self._apply
        text, battle = "; ".join(proposal.lines), proposal.battle
        self.show_battle(battle)
        self._apply(proposal.changes)
        # `apply` may have turned it down, and shown the battle as it now stands instead.
        if self.outlook.battle and self.outlook.battle.ships == battle.ships:
            self.tuner.reset(f"Applied: {text}. The forecast is of the changed battle.")


class DesignForecast(_Window):
    def __init__(
        self, parent: QWidget | None, design: Design, book_id: str, designs: list[Design]
    ) -> None:
        super().__init__(parent)
        self._design, self._book = design, book_id
        self.heading.setText(design.name or design.outline)
        self.subheading.setText(f"Bots fight it under {book(book_id).title}")
        self.opponent = DesignPicker(
            "Opponent", f"A plain {design.outline.lower()}", lambda: designs, lambda: book_id
        )
        self.copies = NumberBox("Number of opponents", 1, _MOST_OPPONENTS, 1, " ×")
        self.apart = NumberBox("Starting range", 0, _FARTHEST_START, APART, " hexes apart")
        for changed in (self.opponent.picked, self.copies.valueChanged, self.apart.valueChanged):
            changed.connect(self._forecast)
        choices = row(label("Against", "muted"), self.copies, self.opponent, self.apart)
        choices.setStretch(2, 1)
        self.build(column(choices, self.outlook, spacing=10), 118)
        self.apart.setVisible(book(book_id).has_map)
        self.outlook.switch.setAutoDefault(False)  # or Enter in a number would cancel
        self.done_button.setAutoDefault(False)
        self.copies.setFocus()
        self._forecast()

    def _forecast(self) -> None:
        foe = self.opponent.design or template(self._design.outline)
        sides = [[self._design], [foe] * self.copies.value()]
        battle = skirmish(self._book, sides, self.apart.value())
        names = (self.heading.text(), "Opponent" if self.copies.value() == 1 else "Opponents")
        self.outlook.show_battle(replace(battle, sides=tuple(map(Side, names))))


def open_forecast(
    parent: QWidget | None, battle: Battle, apply: Apply | None = None
) -> BattleForecast:
    window = BattleForecast(parent, battle, apply)
    window.show()
    return window


def open_design_forecast(
    parent: QWidget | None, design: Design, book_id: str, designs: list[Design]
) -> DesignForecast:
    window = DesignForecast(parent, design, book_id, designs)
    window.show()
    return window
