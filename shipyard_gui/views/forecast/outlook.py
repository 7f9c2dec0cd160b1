"""A forecast's figures, which sharpen as the fights come in."""

from functools import partial
from random import randrange

from PySide6.QtWidgets import QProgressBar, QWidget

from ...analysis.forecast import CAVEAT, RUNS, Tally, lines
from ...analysis.sureness import CARELESS, Report, blank_report, reports
from ...analysis.time_left import TimeLeft
from ...controllers.jobs import Job
from ...rules.battle.briefing import mission
from ...rules.battle.state import Battle
from ...rules.values import NOBODY, counted
from ..widgets import Line, Part, button, column, framed, label, row, scrolling
from .bars import Chance, Chances, Rounds
from .fates import Fates, ShipFates


def _card(*parts: Part) -> QWidget:
    return framed(column(*parts, margin=10, spacing=4), "card")


class Outlook(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.battle: Battle | None = None
        self.report = Report(0, RUNS)
        self._time_left = TimeLeft()
        self._seed, self._waiting = 0, False
        self.job = Job(self)
        self.job.progressed.connect(self._show)
        self.job.finished.connect(self.stop)
        self.job.failed.connect(self._failed)

        self.wins = Chances("Chance to win", 1.2)
        self.rounds, self.length = Rounds(), label(role="muted", wrap=True)
        self.missions, self.fates = label(role="muted", wrap=True), Fates()
        self.what_ifs = Chances("How sure the party's chance is")
        self._whose = Line(role="muted")
        self.failure = label(wrap=True)
        self._warning = framed(row(self.failure, margin=8), "warning")
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName("Battles fought")
        self.status = label(role="muted")
        self.switch = button("Cancel", lambda: self.stop() if self.job.running else self.run())

        listed = scrolling(framed(column(self.fates, None)))
        listed.setMinimumHeight(48)
        listed.widget().setAutoFillBackground(False)  # type: ignore[union-attr]
        listed.viewport().setAutoFillBackground(False)
        chances = row(
            _card(label("Chance to win", "heading"), self.wins, self.missions, None),
            _card(
                row(label("How sure", "heading"), self._whose, None),
                self.what_ifs,
                label(CARELESS, "muted", wrap=True),
                None,
            ),
            spacing=8,
        )
        chances.setStretch(0, 1)
        chances.setStretch(1, 1)
        layout = column(
            self._warning,
            chances,
            _card(label("Length", "heading"), self.rounds, self.length),
            _card(label("Each ship", "heading"), listed),
            row(column(self.status, self.progress, spacing=3), self.switch, spacing=12),
            label(CAVEAT, "muted", wrap=True),
            spacing=8,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)

    @property
    def tally(self) -> Tally | None:
        return self.report.tally if self.report.tally.runs else None

    def show_battle(self, battle: Battle) -> None:
        self.battle = battle
        told = [(side.name, mission(battle, index)) for index, side in enumerate(battle.sides)]
        self.missions.setText("\n".join(f"{name}: {goals}" for name, goals in told if goals))
        self.missions.setVisible(bool(battle.goals))
        self.run()

    def run(self) -> None:
        """Forecast afresh, with new dice."""
        assert self.battle
        self._seed = randrange(2**32)
        self._fight_on(blank_report(self.battle))

    def give_way(self) -> None:
        """Leave the cores to other work, until `resume`."""
        waiting = self._waiting or self.job.running
        self.stop()
        self._waiting = waiting

    def resume(self) -> None:
        if self._waiting:
            self._fight_on(self.report)

    def _fight_on(self, so_far: Report) -> None:
        assert self.battle
        self._waiting, self._time_left = False, TimeLeft()
        self.job.cancel()
        self.job.start(partial(reports, battle=self.battle, report=so_far, seed=self._seed))
        self._warning.hide()
        self._show(so_far)

    def stop(self) -> None:
        """Stop fighting. The figures so far stay."""
        self.job.cancel()
        self._show(self.report)

    def _failed(self, why: str) -> None:
        self.failure.setText(why)
        self._warning.show()
        self.stop()

    def _show(self, report: Report) -> None:
        assert self.battle
        self.report = report
        tally = self.tally
        wins = [Chance(side.name, index) for index, side in enumerate(self.battle.sides)]
        wins.append(Chance("Draw", NOBODY))
        ships = list(lines(self.battle, tally or Tally()))
        fates = [ShipFates(ship.name, ship.side) for ship in ships]
        if tally:
            wins = [
                Chance(name, side, tally.chance_text(side), tally.chance(side), tally.margin(side))
                for name, side, *_ in wins
            ]
            fates = [
                ShipFates(s.name, s.side, tuple(count / tally.runs for count in s.fates))
                for s in ships
            ]
        self.wins.show_chances(wins)
        self.fates.show_ships(fates)
        self.rounds.show_tally(tally)
        self.length.setText(f"{tally.rounds_text if tally else ' '}\n{report.length_text or ' '}")
        self._show_what_ifs(report)
        runs, running = tally.runs if tally else 0, self.job.running
        self.progress.setValue(round(report.share_done * self.progress.maximum()))
        fought = counted(runs, "battle") if runs == RUNS else f"{runs:,} of {RUNS:,} battles"
        left = f"… {self._time_left.words(report.share_done)}".rstrip() if running else ""
        self.status.setText(f"{fought} fought{left}")
        self.switch.setText("Cancel" if running else "Run again")

    def _show_what_ifs(self, report: Report) -> None:
        assert self.battle
        party, chances = report.party, []
        for each in report.what_ifs:
            chance, tally = Chance(each.words, party), each.tally
            if tally.runs:
                shift = report.shift_text(each)
                name = f"{each.words} ({shift})" if shift else each.words
                figures = tally.chance_text(party), tally.chance(party), tally.margin(party)
                chance = Chance(name, party, *figures)
            chances.append(chance)
        self.what_ifs.show_chances(chances)
        self._whose.setText(f"the chance for {self.battle.sides[party].name}")
