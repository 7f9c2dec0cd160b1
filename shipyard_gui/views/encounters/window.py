"""Three encounters for a party. It starts looking as it opens, and again at every change."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from random import randrange

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QButtonGroup, QComboBox, QFormLayout, QProgressBar, QWidget

from ...analysis.encounters import MISSIONS, PROPOSALS, Encounter, Request, encounters, with_swings
from ...bidi import isolated
from ...controllers.jobs import Job
from ...model import preferences
from ...model.library import Library, by_faction
from ...rules.battle.state import Battle
from ...rules.design.ship import Design
from ..boxes import NumberBox
from ..dialog import Dialog
from ..widgets import STRETCH, Line, button, column, label, row, switch, tip
from .card import EncounterCard, Use
from .party import PartyRow

_SETTLE_MS = 350  # so that a number being typed starts one search
_DONE = "Bots have fought each of these. People may do better or worse."
_FACTIONS = "Give ships a faction in the designer, and the enemy can fly those."


class EncounterWindow(Dialog):
    """Using an encounter closes it."""

    def __init__(
        self,
        parent: QWidget | None,
        library: Library,
        party: Battle | Sequence[Design],
        uses: Sequence[Use],
    ) -> None:
        super().__init__(parent, "New encounter")
        self.found: tuple[Encounter, ...] = ()
        self._searching = False
        self.job = Job(self)
        self.job.progressed.connect(self._show)
        self.job.finished.connect(self._searched)
        self.job.failed.connect(self._rest)
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self.run)
        self.finished.connect(self._settling.stop)
        self.finished.connect(self.job.cancel)

        self.party = PartyRow(party, library.designs)
        self.party.changed.connect(self._changed)
        self._make_choices(library)
        self.cards = [
            EncounterCard([(name, partial(self._use, act)) for name, act in uses])
            for _ in range(PROPOSALS)
        ]
        self.status, self.progress = Line(role="muted"), QProgressBar(maximum=0, textVisible=False)
        self.progress.setAccessibleName("Searching")
        self.again = button("Three more", self.run)
        self._lay_out()
        self.missions[self.mission].setFocus()
        self.run()

    def _make_choices(self, library: Library) -> None:
        self.mission = preferences.recall("encounter/mission", "fight", MISSIONS)
        self.missions = {key: switch(each.title, each.summary) for key, each in MISSIONS.items()}
        group = QButtonGroup(self)
        for key, choice in self.missions.items():
            group.addButton(choice)
            choice.setAutoDefault(False)
            choice.setChecked(key == self.mission)
            choice.clicked.connect(partial(self._choose_mission, key))
        chance = preferences.recall("encounter/chance", 70, range(5, 96))
        self.chance = NumberBox("Win chance wanted", 5, 95, chance, "%")
        self.chance.setSingleStep(5)
        self.chance.valueChanged.connect(self._changed)
        self._factions = by_faction([*library.designs(), *library.own_classes()], lambda each: each)
        self.enemy = QComboBox()
        self.enemy.setAccessibleName("The enemy")
        self.enemy.setToolTip(tip(_FACTIONS))
        self.enemy.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.enemy.setMinimumContentsLength(14)
        self.enemy.addItem("Anybody", "")
        for faction in self._factions:
            self.enemy.addItem(isolated(faction), faction)
        self.enemy.currentIndexChanged.connect(self._changed)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Party", self.party)
        form.addRow("Mission", row(*self.missions.values(), STRETCH, spacing=2))
        form.addRow("Win chance", row(self.chance, label("against"), self.enemy, STRETCH))
        cards = row(*self.cards, spacing=10)
        for place in range(PROPOSALS):
            cards.setStretch(place, 1)
        body = column(form, cards, spacing=12)
        body.setStretch(1, 1)
        state = column(self.status, self.progress, spacing=3)
        buttons = row(state, self.again, button("Close", self.reject), spacing=10)
        buttons.setStretch(0, 1)
        self.lay_out(body, buttons, width=132, lines=39)

    def run(self) -> None:
        """Look afresh, with new dice."""
        self._settling.stop()
        preferences.remember("encounter/chance", self.chance.value())
        faction = self.enemy.currentData()
        designs = tuple(self._factions.get(faction, ()))
        request = Request(
            self.party.party, self.mission, self.chance.value() / 100, faction, designs
        )
        self._searching = True
        self.job.start(partial(encounters, request=request, seed=randrange(2**32)))
        self._wait()

    def _wait(self) -> None:
        self.status.setText(f"{MISSIONS[self.mission].summary} Bots are trying enemies out…")
        self.progress.show()
        self._show(())

    def _choose_mission(self, key: str, _checked: bool = True) -> None:
        self.mission = key
        preferences.remember("encounter/mission", key)
        self.run()

    def _changed(self) -> None:
        self.job.cancel()
        self._settling.start()
        self._wait()

    def _show(self, found: tuple[Encounter, ...]) -> None:
        self.found = found
        blank = "No other mission of this kind suits the party." if found else ""
        for card, encounter in zip_longest(self.cards, found):
            if encounter is None or encounter is not card.encounter:
                card.show_encounter(encounter, blank if self.progress.isHidden() else "Looking…")

    def _searched(self) -> None:
        """The cards are final, but for a warning that the same workers may yet find."""
        if self._searching:
            self._searching = False
            self._rest(_DONE)
            self.job.start(partial(with_swings, found=self.found))

    def _rest(self, status: str) -> None:
        self.progress.hide()
        self.status.setText(status)
        self._show(self.found)

    def _use(self, act: Callable[[Battle], object], battle: Battle) -> None:
        self.accept()
        act(battle)


def open_encounters(
    parent: QWidget | None, library: Library, party: Battle | Sequence[Design], uses: Sequence[Use]
) -> EncounterWindow:
    """`party` is the designs to start from, or a scenario of its ships as they are now."""
    window = EncounterWindow(parent, library, party, uses)
    window.show()
    return window
