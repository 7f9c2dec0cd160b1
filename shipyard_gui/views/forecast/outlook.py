"""A forecast's figures, which sharpen as the fights come in."""

from functools import partial
from random import randrange

from PySide6.QtWidgets import QProgressBar, QWidget

from ...analysis.forecast import CAVEAT, RUNS, Tally, at_risk, forecast
from ...controllers.jobs import Job
from ...rules.battle.briefing import mission
from ...rules.battle.state import Battle
from ...rules.values import NOBODY, counted
from ..widgets import button, column, framed, label, row, scrolling
from .bars import Chance, Chances, Rounds
from .fates import Fates, ShipFates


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
        self.missions, self.fates = label(role="muted", wrap=True), Fates()
        self.failure = label(wrap=True)
        self._warning = framed(row(self.failure, margin=8), "warning")
        self.progress = QProgressBar(maximum=RUNS, textVisible=False)
        self.progress.setAccessibleName("Battles fought")
        self.status = label(role="muted")
        self.switch = button("Cancel", lambda: self.stop() if self.job.running else self.run())

        listed = scrolling(framed(column(self.fates, None)))
        listed.setMinimumHeight(48)
        listed.widget().setAutoFillBackground(False)  # type: ignore[union-attr]
        listed.viewport().setAutoFillBackground(False)
        cards = (
            (label("Chance to win", "heading"), self.wins, self.missions),
            (label("Rounds", "heading"), self.rounds, self.length),
            (label("Each ship", "heading"), listed),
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
        told = [(side.name, mission(battle, index)) for index, side in enumerate(battle.sides)]
        self.missions.setText("\n".join(f"{name}: {goals}" for name, goals in told if goals))
        self.missions.setVisible(bool(battle.goals))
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
        fates = [ShipFates(ship.name, ship.side) for ship in ships]
        if tally:
            wins = [
                Chance(name, side, tally.chance_text(side), tally.chance(side), tally.margin(side))
                for name, side, *_ in wins
            ]
            fates = [
                ShipFates(s.name, s.side, tuple(count / tally.runs for count in tally.fates(s.id)))
                for s in ships
            ]
        self.wins.show_chances(wins)
        self.fates.show_ships(fates)
        self.rounds.show_tally(tally)
        self.length.setText(tally.rounds_text if tally else " ")
        runs, running = tally.runs if tally else 0, self.job.running
        self.progress.setValue(runs)
        fought = counted(runs, "battle") if runs == RUNS else f"{runs:,} of {RUNS:,} battles"
        self.status.setText(f"{fought} fought{'…' if running else ''}")
        self.switch.setText("Cancel" if running else "Run again")
