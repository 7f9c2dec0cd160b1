"""Each side's health, round by round."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ...play.flow import side_health
from ...play.state import Play
from ..widgets import column
from .chart import Chart, Series
from .plot import Plot


def health_chart(play: Play) -> Chart:
    """A point for the end of each round. The last is how things stand now."""
    battle = play.battle
    rows = (*play.health, side_health(battle))
    first = max(0, battle.round - len(play.health))
    series = tuple(
        Series(side.name, tuple(row[index] if index < len(row) else None for row in rows), index)
        for index, side in enumerate(battle.sides)
    )

    def readout(x: int) -> list[str]:
        when = "Now" if x - first == len(rows) - 1 else f"After round {x}" if x else "At the start"
        found = ((line.name, line.values[x - first]) for line in series)
        return [when, *(f"{name}: {health}%" for name, health in found if health is not None)]

    return Chart("Round", "Health (%)", series, readout, first, top=100)


class HealthChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._play: Play | None = None
        self.plot = Plot()
        self.setLayout(column(self.plot, margin=4))

    def show_play(self, play: Play) -> None:
        self._play = play
        if self.isVisible():
            chart, shown = health_chart(play), self.plot.chart
            if shown is None or chart.series != shown.series:
                self.plot.show_chart(chart)

    def showEvent(self, event: QShowEvent) -> None:
        if self._play:
            self.show_play(self._play)
