"""The designer's charts: a design's fire at a chosen opponent, and the fire that it takes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from ...analysis.gunnery import FARTHEST, Duel, Fire, survey
from ...analysis.workers import cores
from ...controllers.jobs import Job
from ...rules.design.ship import Design, template
from ...rules.registry import book
from ..boxes import NumberBox
from ..widgets import column, label, row, tip
from .gunnery_charts import damage_chart, hit_chart, range_matters, reach, spread_chart
from .picker import DesignPicker
from .plot import Plot

_CHARTS = (
    ("Hit chance", "The chance of one attack roll, with both ships undamaged."),
    ("Damage", "The damage that a full round of fire does on average."),
    ("Spread", "How likely each amount of damage is, in a full round of fire."),
)
HITS, DAMAGE, SPREAD = range(len(_CHARTS))


def _bare(design: Design) -> Design:
    """A design without what cannot change its odds."""
    return replace(design, name="Ship", notes="", picture=b"")


class DesignCharts(QWidget):
    def __init__(self, designs: Callable[[], list[Design]]) -> None:
        super().__init__()
        self._design: Design | None = None
        self._book = ""
        self._duels: list[Duel] = []
        self._fires: list[Fire] = []  # of `_duels`, once they are known
        self._range_chosen = False
        self.job = Job(self, min(2, cores()))
        self.job.progressed.connect(self._arrived)
        self.job.failed.connect(self._failed)
        self.plot = Plot()
        self.failure = label(role="error", wrap=True)
        self.failure.hide()

        self.switch = QButtonGroup(self)
        for index, (name, meaning) in enumerate(_CHARTS):
            choice = QPushButton(name)
            choice.setCheckable(True)
            choice.setChecked(index == HITS)
            choice.setToolTip(tip(meaning))
            self.switch.addButton(choice, index)
        self.switch.idClicked.connect(self._draw)
        self.hexes = NumberBox("Range", 0, FARTHEST, suffix=" hexes")
        self.hexes.setPrefix("at ")
        self.hexes.valueChanged.connect(self._choose_range)
        self.hexes.hide()
        self.opponent = DesignPicker("Opponent", "Its own class", designs, lambda: self._book)
        self.rival = DesignPicker("Design to compare with", "Nothing", designs, lambda: self._book)
        self.opponent.picked.connect(self._refresh)
        self.rival.picked.connect(self._refresh)
        self.rival.picked.connect(self._draw)

        pickers = row(
            label("Against", "muted"), self.opponent, label("Compare with", "muted"), self.rival
        )
        pickers.setStretch(1, 1)
        pickers.setStretch(3, 1)
        switches = row(*self.switch.buttons(), None, self.hexes, spacing=4)
        layout = column(switches, pickers, self.failure, self.plot, margin=8)
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def show_design(self, design: Design, book_id: str) -> None:
        self._design, self._book = design, book_id
        self.opponent.setItemText(0, f"A plain {design.outline.lower()}")
        self._refresh()

    def shut(self) -> None:
        """End the workers. They start again if the charts are shown again."""
        self.job.cancel()
        self._duels = []

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.shut()

    def _refresh(self) -> None:
        if self._design is None or not self.isVisible():
            return
        foe = _bare(self.opponent.design or template(self._design.outline))
        ships = [_bare(design) for design in (self._design, self.rival.design) if design]
        duels = [Duel(self._book, *pair) for ship in ships for pair in ((ship, foe), (foe, ship))]
        if duels != self._duels:
            self._duels, self._fires = duels, []
            self.plot.set_stale(True)
            self.job.start(partial(survey, duels=duels))

    def _arrived(self, fires: list[Fire]) -> None:
        self._fires = fires
        self.failure.hide()
        if not self._range_chosen:
            with QSignalBlocker(self.hexes):
                self.hexes.setValue(min(filter(None, map(reach, fires)), default=0) // 2)
        self._draw()

    def _failed(self, why: str) -> None:
        self.failure.setText(why)
        self.failure.show()

    def _choose_range(self) -> None:
        self._range_chosen = True
        self._draw()

    def _draw(self) -> None:
        if not self._fires:
            return
        names = ["Dealt", "Taken"]
        if rival := self.rival.design:
            names += [f"{verb} by {rival.name or rival.outline}" for verb in names]
        fires = list(zip(names, self._fires, strict=True))
        shown, unit = self.switch.checkedId(), book(self._book).combat.harm_unit
        self.hexes.setVisible(shown == SPREAD and range_matters(fires))
        if shown == HITS:
            self.plot.show_chart(hit_chart(fires))
        elif shown == DAMAGE:
            self.plot.show_chart(damage_chart(fires, unit))
        else:
            self.plot.show_chart(spread_chart(fires, unit, self.hexes.value()))
