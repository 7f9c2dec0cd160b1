"""The encounter tuner's controls and proposals."""

from functools import partial
from itertools import zip_longest
from random import randrange

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QWidget,
)

from ...analysis.changes import enemies_of
from ...analysis.forecast import party_of
from ...analysis.search import LONGEST, Wanted
from ...analysis.tuner import MOST_PROPOSALS, Proposal, Tuning, tune
from ...art.sides import side_icon
from ...bidi import isolated
from ...controllers.jobs import Job
from ...rules.battle.state import Battle
from ...rules.values import counted
from ..boxes import NumberBox
from ..theme import colours
from ..widgets import button, column, framed, label, row, scrolling, tip

_WHAT = "Shipyard looks for small changes to the enemy that give the party’s mission that chance."
_LOCKS_SHOWN = 4


class LengthBox(NumberBox):
    """So many rounds or, at 0, any length."""

    def __init__(self) -> None:
        super().__init__("Length wanted, in rounds", 0, LONGEST, 0, " rounds")
        self.setSpecialValueText("Any")


class Locks(QListWidget):
    """The enemy's ships, each with a tick to keep it as it is."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Ships to leave as they are")
        self.setToolTip(tip("The tuner never changes, moves or removes a ship that is ticked."))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)

    @property
    def locked(self) -> frozenset[int]:
        items = map(self.item, range(self.count()))
        ticked = (item for item in items if item.checkState() == Qt.CheckState.Checked)
        return frozenset(item.data(Qt.ItemDataRole.UserRole) for item in ticked)

    def show_enemies(self, battle: Battle, party: int) -> None:
        locked = self.locked
        with QSignalBlocker(self):
            self.clear()
            for ship in enemies_of(battle, party):
                item = QListWidgetItem(isolated(ship.name), self)
                item.setData(Qt.ItemDataRole.UserRole, ship.id)
                state = Qt.CheckState
                item.setCheckState(state.Checked if ship.id in locked else state.Unchecked)
        self.ensurePolished()
        rows = max(1, min(self.count(), _LOCKS_SHOWN))
        line = max(self.sizeHintForRow(0), self.fontMetrics().height())
        self.setFixedHeight(rows * line + 2 * self.frameWidth() + 2)


class ProposalCard(QFrame):
    """It stays the same widget while its figures sharpen, so that a click is never lost."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.proposal: Proposal | None = None
        self.changes = label(wrap=True)
        self.chance, self.length = label(role="strong"), label(role="muted")
        self.take = button("Apply", self._choose)
        self.setProperty("role", "card")
        figures = row(self.chance, self.length, None, self.take)
        self.setLayout(column(self.changes, figures, margin=10))

    def show_proposal(self, proposal: Proposal | None, party: int) -> None:
        self.proposal = proposal
        self.setVisible(proposal is not None)
        if proposal:
            self.changes.setText("\n".join(f"• {line}" for line in proposal.lines))
            self.chance.setText(f"Party wins {proposal.tally.chance_text(party)}")
            self.length.setText(f"in about {counted(round(proposal.tally.mean_rounds), 'round')}")
            self.take.setAccessibleDescription(self.changes.text())

    def _choose(self) -> None:
        if self.proposal:
            self.chosen.emit(self.proposal)


class TunerPanel(QWidget):
    began, ended = Signal(), Signal()  # a search
    chosen = Signal(object)  # a Proposal

    def __init__(self) -> None:
        super().__init__()
        self.battle: Battle | None = None
        self.tuning = Tuning()
        self.job = Job(self)
        self.job.progressed.connect(self._show)
        self.job.finished.connect(self._finished)
        self.job.failed.connect(self._rest)

        self.party = QComboBox()
        self.party.setAccessibleName("The party's side")
        self.party.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.wanted = NumberBox("Win chance wanted", 5, 95, 70, "%")
        self.wanted.setSingleStep(5)
        self.rounds, self.locks = LengthBox(), Locks()
        self.party.currentIndexChanged.connect(self._follow_party)
        for changed in (self.wanted.valueChanged, self.rounds.valueChanged, self.locks.itemChanged):
            changed.connect(lambda: self.reset())
        self.switch = button("", lambda: self.stop() if self.job.running else self.run(), True)
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.progress.setAccessibleName("Searching")
        self.status = label(role="muted", wrap=True)
        self.cards = [ProposalCard() for _ in range(MOST_PROPOSALS)]
        for card in self.cards:
            card.chosen.connect(self.chosen)

        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("The party is", self.party)
        form.addRow("Win chance wanted", self.wanted)
        form.addRow("Length wanted", self.rounds)
        form.addRow("Lock", self.locks)
        heading = label("Tune the encounter", "heading")
        controls = column(heading, form, self.switch, self.progress, self.status, margin=10)
        cards = scrolling(framed(column(*self.cards, None, spacing=8)))
        layout = column(framed(controls, "card"), cards, spacing=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_battle(self, battle: Battle) -> None:
        if self.battle is None or battle.sides != self.battle.sides:
            with QSignalBlocker(self.party):
                self.party.clear()
                for index, side in enumerate(battle.sides):
                    self.party.addItem(side_icon(index, colours().dark), side.name)
                self.party.setCurrentIndex(party_of(battle))
        self.battle = battle
        self._follow_party()

    def _follow_party(self) -> None:
        assert self.battle
        self.locks.show_enemies(self.battle, self.party.currentIndex())
        self.reset()

    def reset(self, status: str = _WHAT) -> None:
        self._show(Tuning())
        self._rest(status)

    def run(self) -> None:
        assert self.battle
        self.reset()
        self.began.emit()
        search = partial(
            tune,
            battle=self.battle,
            party=self.party.currentIndex(),
            wanted=Wanted(self.wanted.value() / 100, self.rounds.value()),
            seed=randrange(2**32),
            locked=self.locks.locked,
        )
        self.job.start(search)
        self.switch.setText("Cancel")
        self.progress.show()
        self._show(Tuning())

    def stop(self) -> None:
        self._rest("Stopped.")

    def _rest(self, status: str) -> None:
        self.job.cancel()
        self.switch.setText("Suggest changes")
        self.progress.hide()
        self.status.setText(status)
        self.ended.emit()

    def _finished(self) -> None:
        wanted, proposals = self.wanted.text(), self.tuning.proposals
        if rounds := self.rounds.value():
            wanted += f" in about {counted(rounds, 'round')}"
        if self.tuning.already:
            self._rest(f"The encounter is already near {wanted}.")
        elif any(proposal.near and proposal.in_time for proposal in proposals):
            self._rest(f"{counted(self.tuning.tried, 'encounter')} tried. Choose one change.")
        else:
            nearest = "Below is the nearest." if proposals else "Try another chance."
            self._rest(f"No small change was found that gives {wanted}. {nearest}")

    def _show(self, tuning: Tuning) -> None:
        self.tuning = tuning
        for card, proposal in zip_longest(self.cards, tuning.proposals):
            card.show_proposal(proposal, self.party.currentIndex())
        self.status.setText(f"Searching: {counted(tuning.tried, 'encounter')} tried…")
