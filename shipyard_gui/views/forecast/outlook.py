"""A forecast's figures, which sharpen as the fights come in."""

from functools import partial
from random import randrange

from PySide6.QtWidgets import QProgressBar, QWidget

from ...analysis.forecast import CAVEAT, RUNS, Tally, at_risk, forecast
from ...controllers.jobs import Job
from ...rules.battle.state import Battle
from ...rules.values import NOBODY, counted
from ..widgets import button, column, framed, label, row, scrolling
from .bars import Chance, Chances, Rounds


class Outlook(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.battle: Battle | None = None
        self.tally: Tally | None = None
        self._seed, self._waiting = 0, False
        self.job = Job(self)
        self.job.progressed.connect(self._show)
        self.job.finished.connect(self.stop)
        self.job.failed.connect(self._failed)

        self.wins = Chances("Chance to win", 1.2)
        self.rounds, self.length = Rounds(), label(role="muted", wrap=True)
        self.risks = Chances("Risk of being lost")
        self.failure = label(wrap=True)
        self._warning = framed(row(self.failure, margin=8), "warning")
        self.progress = QProgressBar(maximum=RUNS, textVisible=False)
        self.progress.setAccessibleName("Battles fought")
        self.status = label(role="muted")
        self.switch = button("Cancel", lambda: self.stop() if self.job.running else self.run())

        risks = scrolling(framed(column(self.risks, None)))
        risks.setMinimumHeight(48)
        risks.widget().setAutoFillBackground(False)  # type: ignore[union-attr]
        risks.viewport().setAutoFillBackground(False)
        cards = (
            (label("Chance to win", "heading"), self.wins),
            (label("Rounds", "heading"), self.rounds, self.length),
            (label("Risk of being lost", "heading"), risks),
        )
        layout = column(
            self._warning,
            *(framed(column(*parts, margin=10, spacing=4), "card") for parts in cards),
            row(column(self.status, self.progress, spacing=3), self.switch, spacing=12),
            label(CAVEAT, "muted", wrap=True),
            spacing=8,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def show_battle(self, battle: Battle) -> None:
        self.battle = battle
        self.run()

    def run(self) -> None:
        """Forecast afresh, with new dice."""
        self._seed = randrange(2**32)
        self._fight_on(None)

    def give_way(self) -> None:
        """Leave the cores to other work, until `resume`."""
        waiting = self._waiting or self.job.running
        self.stop()
        self._waiting = waiting

    def resume(self) -> None:
        if self._waiting:
            self._fight_on(self.tally)

    def _fight_on(self, so_far: Tally | None) -> None:
        assert self.battle
        self._waiting = False
        self.job.cancel()
        self.job.start(partial(forecast, battle=self.battle, seed=self._seed, so_far=so_far))
        self._warning.hide()
        self._show(so_far)

    def stop(self) -> None:
        """Stop fighting. The figures so far stay."""
        self.job.cancel()
        self._show(self.tally)

    def _failed(self, why: str) -> None:
        self.failure.setText(why)
        self._warning.show()
        self.stop()

    def _show(self, tally: Tally | None) -> None:
        assert self.battle
        self.tally = tally
        wins = [Chance(side.name, index) for index, side in enumerate(self.battle.sides)]
        wins.append(Chance("Draw", NOBODY))
        ships = at_risk(self.battle)
        risks = [Chance(ship.name, ship.side) for ship in ships]
        if tally:
            wins = [
                Chance(name, side, tally.chance_text(side), tally.chance(side), tally.margin(side))
                for name, side, *_ in wins
            ]
            risks = [Chance(s.name, s.side, tally.risk_text(s.id), tally.risk(s.id)) for s in ships]
        self.wins.show_chances(wins)
        self.risks.show_chances(risks)
        self.rounds.show_tally(tally)
        self.length.setText(tally.rounds_text if tally else " ")
        runs, running = tally.runs if tally else 0, self.job.running
        self.progress.setValue(runs)
        fought = counted(runs, "battle") if runs == RUNS else f"{runs:,} of {RUNS:,} battles"
        self.status.setText(f"{fought} fought{'…' if running else ''}")
        self.switch.setText("Cancel" if running else "Run again")
