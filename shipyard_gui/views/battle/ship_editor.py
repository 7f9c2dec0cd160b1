"""The GM's window on one ship: any figure, condition or rating, applied as one undo step."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from ...controllers.battle import BattleController
from ...play import gm
from ...play.table_dice import typed_kinds
from ...rules import hexes
from ...rules.battle.state import Battle, Ship
from ...rules.design.classes import RATING_FIELDS
from ...rules.design.fields import Choice, Choices, Field, Listing, Number, Option, Switch, options
from ...rules.design.ship import NAME, NOTES
from ...rules.dice.questions import KINDS
from ...rules.registry import book
from ...rules.values import Table
from ..asking import REASON, Asking
from ..form import Form
from ..widgets import STRETCH, column, framed, scrolling
from .ship_picker import side_field

Maker = Callable[[Battle], gm.Override]
FIGURES, SHIP, DESIGN = range(3)
_PLACE = Number(-hexes.FARTHEST // 2, hexes.FARTHEST // 2)
_ROLLS = "The app rolls every other kind. Real dice can be switched off for the whole battle."


def _ship_fields(battle: Battle, ship: Ship) -> tuple[Field, ...]:
    across, down = hexes.to_grid(ship.at)
    headings = Choice(tuple(Option(i, name.capitalize()) for i, name in enumerate(hexes.HEADINGS)))
    return (
        Field("name", "Name", NAME, ship.name),
        side_field(battle, ship.side),
        Field("column", "Column", _PLACE, across),
        Field("row", "Row", _PLACE, down),
        Field("heading", "Heading", headings, ship.heading),
        *[Field("arrives", "Arrives in round", Number(1, 9999), ship.arrives)]
        * (ship.out == "waiting"),
        Field("hidden", "Hidden from the other sides", Switch(), ship.hidden),
        Field("bot", "Run by a bot", Switch(), ship.bot),
        Field(
            "rolls", "People roll", Choices(options(*KINDS)), typed_kinds(battle, ship), help=_ROLLS
        ),
        Field("note", "GM's note", NOTES, ship.note, help="The players never see it."),
    )


def _design_fields(battle: Battle, ship: Ship) -> tuple[Field, ...]:
    fields = book(battle.book).design.fields
    ratings, figures = ship.design.context, ship.design.figures(battle.book, fields)
    return (
        *(replace(f, topic="Ratings", default=ratings[f.key]) for f in RATING_FIELDS),
        *(replace(f, default=figures[f.key]) for f in fields if not isinstance(f.kind, Listing)),
    )


class ShipEditor(Asking):
    def __init__(self, parent: QWidget, controller: BattleController, ship: Ship, tab: int) -> None:
        self.controller, self.ship = controller, ship.id
        battle = controller.battle
        self.forms = (
            Form(controller.book.gm.figures(battle, ship)),
            Form(_ship_fields(battle, ship)),
            Form(_design_fields(battle, ship)),
        )
        self._opened_with = [form.values for form in self.forms]
        self.tabs, self.reason = QTabWidget(), Form((REASON,))
        for form, name in zip(self.forms, ("&Figures", "&Ship", "&Design"), strict=True):
            self.tabs.addTab(scrolling(framed(column(form, STRETCH, margin=8))), name)
        self.tabs.setCurrentIndex(tab)
        super().__init__(
            parent, f"Edit {ship.name}", column(self.tabs, self.reason), "Apply", self._apply
        )
        self.reason.setVisible(controller.started)
        self.resize(460, 560)
        self.show()
        self.forms[tab].focus_first()

    def _changes(self, tab: int) -> Table:
        was = self._opened_with[tab]
        return Table({k: value for k, value in self.forms[tab].values.items() if value != was[k]})

    def _apply(self) -> bool:
        makers = [self._maker(make, key, value) for make, key, value in self._edits()]
        reason = self.reason.values["reason"]
        gone = self.controller.ship(self.ship) is None
        return gone or not makers or self.controller.override(*makers, reason=reason)

    def _maker(self, make: Callable[..., gm.Override], key: str, value: Any) -> Maker:
        return lambda battle: make(battle, battle.ships[self.ship], key, value)

    def _edits(self) -> Iterator[tuple[Callable[..., gm.Override], str, Any]]:
        for key, value in self._changes(DESIGN).items():
            yield gm.set_design_figure, key, value
        for key, value in self._changes(FIGURES).items():
            yield gm.set_figure, key, value
        changes, now = self._changes(SHIP), self.forms[SHIP].values
        if "column" in changes or "row" in changes:
            changes = changes.without("column").without("row")
            changes = changes.put("at", hexes.from_grid(now["column"], now["row"]))
        for key, value in changes.items():
            yield gm.set_plain, key, value
