"""One proposed encounter, with what can be done with it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from ...analysis.encounters import Encounter
from ...rules.battle.briefing import mission
from ...rules.battle.state import Battle
from ...rules.values import counted
from ..widgets import STRETCH, Line, button, column, label, row, scaled
from .picture import Picture

Use = tuple[str, Callable[[Battle], object]]  # a button's name, and what it does


class EncounterCard(QFrame):
    """The last of its `uses` is the main one."""

    def __init__(self, uses: Sequence[Use]) -> None:
        super().__init__()
        self.encounter: Encounter | None = None
        self.picture, self.title = Picture(), Line()
        self.title.setFont(scaled(self.font(), 1.2, bold=True))
        self.briefing, self.goal = label(wrap=True), label(role="strong", wrap=True)
        self.enemy, self.chance = label(role="muted", wrap=True), label(role="strong", wrap=True)
        self.note = label(role="muted", wrap=True)
        self.miss = label("This is the nearest that was found.", "error", wrap=True)
        self.swing = label(role="fault", wrap=True)
        self.buttons = {
            name: button(name, partial(self._use, act), primary=name == uses[-1][0])
            for name, act in uses
        }
        self.setProperty("role", "card")
        buttons = row(*self.buttons.values())
        top = (self.picture, self.title, self.chance, buttons)  # in sight on the smallest screen
        words = (self.miss, self.swing, self.briefing, self.goal, self.enemy, self.note)
        self.setLayout(column(*top, *words, STRETCH, margin=10))

    def show_encounter(self, encounter: Encounter | None, waiting: str = "") -> None:
        self.encounter = encounter
        battle = encounter.battle if encounter else None
        self.picture.show_battle(battle)
        self.title.setText(battle.name if battle else "")
        self.briefing.setText(battle.briefing if battle else waiting)
        self.goal.setText(mission(battle, 0) if battle else "")
        self.enemy.setText(encounter.enemy if encounter else "")
        self.note.setText(f"For the GM: {battle.notes}" if battle else "")
        self.miss.setVisible(bool(encounter and not encounter.near))
        self.swing.setText(encounter.swing if encounter else "")
        self.swing.setVisible(bool(encounter and encounter.swing))
        figures = " "
        if encounter:
            rounds = counted(round(encounter.tally.mean_rounds), "round")
            figures = f"Party wins {encounter.tally.chance_text(0)}, in about {rounds}"
        self.chance.setText(figures)
        for each in self.buttons.values():
            each.setEnabled(battle is not None)
            each.setAccessibleDescription(battle.name if battle else "")

    def _use(self, act: Callable[[Battle], object]) -> None:
        if self.encounter:
            act(self.encounter.battle)
