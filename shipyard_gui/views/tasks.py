"""The Tasks menu: a book's other rolls, for any ship, in a battle or not."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from ..controllers.battle import BattleController
from ..model.document import Document
from ..play.game import fresh_seed
from ..play.gm_commands import RunTask
from ..play.state import Play
from ..rules.battle.scenario import skirmish
from ..rules.book import Book, Task
from ..rules.design.fields import Choice, Field, Option
from ..rules.design.ship import Design
from ..rules.registry import books
from .asking import Asking
from .form import Form
from .widgets import add_action, column, label, literal


class TaskDialog(Asking):
    """It stays open, so that a task can be rolled again, and shows each result."""

    def __init__(self, parent: QWidget, controller: BattleController, task: Task) -> None:
        self.controller, self.task = controller, task
        ships = [ship for ship in controller.battle.ships if ship.on_board]
        options = tuple(Option(ship.id, ship.name) for ship in ships)
        first = next((ship for ship in ships if ship.id == controller.selected), ships[0])
        self.who = Form((Field("ship", "Ship", Choice(options), first.id),))
        self.form = Form(task.fields(controller.battle, first))
        self.outcome = label(role="strong", wrap=True)
        self.working = label(role="muted", wrap=True)
        self.working.setMinimumHeight(self.working.fontMetrics().lineSpacing() * 4)
        self.working.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.who.edited.connect(self._change_ship)
        body = column(self.who, self.form, self.outcome, self.working, None, spacing=8)
        super().__init__(parent, task.label, body, "Roll", self._roll, width=66)
        self.who.setVisible(len(ships) > 1)
        self.cancel.setText("Close")
        self.show()

    def _change_ship(self, _: str, chosen: int) -> None:
        if ship := self.controller.ship(chosen):
            self.form.set_fields(self.task.fields(self.controller.battle, ship))

    def _roll(self) -> bool:
        controller, ship = self.controller, self.who.values["ship"]
        if controller.ship(ship) is None:
            self.outcome.setText("That ship is no longer in the battle.")
            return False
        before = len(controller.play.log)
        controller.send(RunTask(self.task.label, ship, self.form.values, fresh_seed()))
        entries = controller.play.log.since(before)
        self.outcome.setText("\n".join(entry.text for entry in entries))
        self.working.setText("\n".join(entry.working for entry in entries if entry.working))
        return controller.ask is not None  # a person rolls it, in the battle's own panel


def fill_tasks(menu: QMenu, book: Book, start: Callable[[Task], object]) -> None:
    for task in book.combat.tasks:
        add_action(menu, f"{literal(task.label)}…", lambda task=task: start(task))  # type: ignore[misc]


def tasks_menu(parent: QWidget, design: Callable[[], Design]) -> QMenu:
    """For a ship outside any battle: each task is rolled in a battle of that ship alone."""
    menu = QMenu("&Tasks", parent)

    def start(book: Book, task: Task) -> None:
        document = Document(Play(skirmish(book.id, [[design()]])))
        document.setParent(TaskDialog(parent, BattleController(document, document), task))

    def fill() -> None:
        menu.clear()
        for book in books():
            if book.combat.tasks:
                menu.addSection(literal(book.title))
                fill_tasks(menu, book, lambda task, book=book: start(book, task))  # type: ignore[misc]

    menu.aboutToShow.connect(fill)
    return menu
