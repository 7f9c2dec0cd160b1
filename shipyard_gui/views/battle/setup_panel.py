"""Setting a battle up: its rulebook, its sides and their ships."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QListWidget, QMenu, QPushButton, QWidget

from ...art.icons import icon
from ...art.sides import side_icon
from ...bidi import isolated
from ...controllers.battle import BattleController
from ...rules.battle import wings
from ...rules.battle.changes.setting import (
    AddSide,
    RemoveSide,
    SetBattle,
    SetBook,
    SetBots,
    SetSide,
)
from ...rules.battle.points import ship_points, side_points
from ...rules.battle.ship import Ship
from ...rules.battle.state import MOST_SIDE_POINTS, MOST_SIDES, Battle
from ...rules.design.fields import Choice, Field, Number, Option, Switch
from ...rules.design.points import HELP, in_words
from ...rules.design.ship import NAME
from ...rules.registry import book, books
from .. import dragging
from ..editors import SwitchEditor, TextEditor
from ..form import Form
from ..theme import colours
from ..widgets import STRETCH, button, column, framed, label, row, scrolling, set_style, tip, tool
from .mission_menus import MissionMenus
from .ship_picker import COPIES
from .side_aims import SideAims
from .terrain_menus import TerrainMenus

_ROWS_SHOWN = 6
_TAKES_SHIPS = "Double-click library ships to add them here."
_WAITS_FOR_SHIPS = "Click here to add ships to this side."
_BY_THE_USER = (
    Qt.FocusReason.MouseFocusReason,
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
)
_NO_GM = "Each side sees only its own view, and dice make the referee's choices."
_LIMIT = "For fleets of one size. A side that is over it is flagged, and still fights."
_FIGURES = "Off, an enemy's damage and the odds against it are secret too."
_PLAYERS = "The players' screen and pack show what this side knows, and its people roll real dice."


def _about(battle: Battle, ship: Ship) -> str:
    """A wing has one line. What the board does not show comes first, lest it be cut off."""
    craft, name = wings.formation(battle, ship), wings.title(battle, ship)
    later = f"round {ship.arrives}" if ship.out == "waiting" else ship.out
    notes = (
        later,
        ship.hidden and "hidden",
        f"{sum(ship_points(battle, each) for each in craft):,} pt",
        ship.design.sort not in name and ship.design.sort,
    )
    return " · ".join(part for part in (name, *notes) if part)


def _sum_in_words(total: int, limit: int) -> str:
    if not limit:
        return in_words(total)
    left = f"{abs(limit - total):,} {'over' if total > limit else 'free'}"
    return f"{total:,} of {in_words(limit)} · {left}"


class SideCard(QFrame):
    """One side. Ships can be dropped on it."""

    def __init__(self, panel: "SetupPanel", side: int) -> None:
        super().__init__()
        self.panel, self.side = panel, side
        self.setAcceptDrops(True)
        change = panel.controller.edit
        self.badge = QLabel()
        self.name = TextEditor(Field("side_name", "Side's name", NAME, ""))
        self.name.edited.connect(
            lambda name: change(SetSide(side, "name", name), merge_key=f"side {side}")
        )
        self.players = SwitchEditor(
            Field("players", "Players' side", Switch(), False, help=_PLAYERS)
        )
        self.players.edited.connect(lambda on: change(SetSide(side, "players", on)))
        self.bots = SwitchEditor(Field("bots", "Run by bots", Switch(), False))
        self.bots.edited.connect(lambda on: change(SetBots(side, on)))
        for switch in (self.players, self.bots):
            switch.box.setText(switch.field.label)
        self.add = button("Add ships…", lambda: panel.adding.emit(side))
        self.drop = tool(icon("remove"), "Remove this side", lambda: change(RemoveSide(side)))
        self.ships = QListWidget()
        self.ships.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.ships.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.ships.itemSelectionChanged.connect(self._select)
        self.ships.customContextMenuRequested.connect(self._ask)
        self._listed: list[tuple[int, str]] = []
        top = row(self.badge, self.name.widget, self.add, self.drop)
        ticks = row(self.players.widget, self.bots.widget, STRETCH, spacing=14)
        self.hint = label(role="muted", wrap=True)
        self.aims = SideAims(panel.missions, side)
        self.points = label(role="strong")
        self.points.setToolTip(tip("The sum of its ships’ points.", HELP))
        self.points.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(column(top, ticks, self.ships, self.points, self.hint, self.aims, margin=8))
        for control in (self.name.widget, self.add, self.players.widget, self.bots.widget):
            control.installEventFilter(self)

    def refresh(self) -> None:
        controller = self.panel.controller
        battle = controller.battle
        side = battle.sides[self.side]
        ships = [s for s in battle.listed() if s.side == self.side]
        ships = wings.one_each(battle, ships)
        highlighted = self.panel.side == self.side
        set_style(self, "role", "notice" if highlighted else "card")
        self.hint.setText(_TAKES_SHIPS if highlighted else _WAITS_FOR_SHIPS)
        self.badge.setPixmap(side_icon(self.side, colours().dark).pixmap(20, 20))
        self.name.set_value(side.name)
        self.players.set_value(side.players)
        self.bots.set_value(side.bots)
        self.aims.refresh()
        self.drop.setVisible(len(battle.sides) > 2)
        self.ships.setAccessibleName(f"Ships of {side.name}")
        self.ships.blockSignals(True)
        if (listed := [(ship.id, _about(battle, ship)) for ship in ships]) != self._listed:
            self._listed = listed
            self.ships.clear()
            self.ships.addItems([isolated(text) for _, text in listed])
            self.ships.setFixedHeight(
                self.ships.sizeHintForRow(0) * min(len(ships), _ROWS_SHOWN) + 4 if ships else 0
            )
        ids = [ship for ship, _ in listed]
        chosen = (wings.leader(battle, s).id for s in battle.ships if s.id == controller.selected)
        self.ships.setCurrentRow(next((ids.index(ship) for ship in chosen if ship in ids), -1))
        self.ships.blockSignals(False)
        self.ships.setVisible(bool(ships))
        total, limit = side_points(battle, self.side), battle.points_limit
        self.points.setText(_sum_in_words(total, limit))
        set_style(self.points, "role", "error" if 0 < limit < total else "strong")
        self.points.setVisible(bool(ships))

    def _select(self) -> None:
        if self.ships.selectedItems():
            self.panel.side = self.side
            self.panel.controller.select(self._listed[self.ships.currentRow()][0])

    def _ask(self, point: QPoint) -> None:
        if self.ships.currentRow() >= 0:
            ship = self._listed[self.ships.currentRow()][0]
            self.panel.asked_about.emit(ship, self.ships.viewport().mapToGlobal(point))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.panel.highlight(self.side)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() in _BY_THE_USER:
            self.panel.highlight(self.side)
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(dragging.MIME))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.panel.dropped.emit(dragging.from_mime(event.mimeData()), self.side)


class SetupPanel(QWidget):
    adding = Signal(int)
    dropped = Signal(list, int)
    asked_about = Signal(int, QPoint)

    def __init__(
        self,
        controller: BattleController,
        rulings: Callable[[], None],
        missions: MissionMenus,
        terrain: TerrainMenus,
    ) -> None:
        super().__init__()
        self.controller, self.missions = controller, missions
        self.side = self._first_empty()  # where a ship from the library goes on a double click
        self.cards: list[SideCard] = []
        self.form = Form()
        self.form.edited.connect(self._edit)
        self.briefing = label(role="muted", wrap=True)
        self.copies = Form((Field("copies", "Copies to drag in", COPIES.kind, 1),))
        self.limit = Form()
        self.limit.edited.connect(self._edit)
        self.add_side = button("Add a side", self._add_side)
        self.start = button("Start the battle  ↵", controller.begin, primary=True)
        self.lack = label(role="muted", wrap=True)
        self._sides = column()
        self.terrain, kinds = QPushButton("Terrain"), QMenu(self)
        self.terrain.setMenu(kinds)
        kinds.aboutToShow.connect(lambda: terrain.fill_kinds(kinds))
        tools = column(row(self.add_side, self.terrain), button("Rulings…", rulings))
        parts = (self.form, self.briefing, self._sides, self.limit, self.copies, tools, STRETCH)
        body = scrolling(framed(column(*parts, margin=10, spacing=8)))
        self.setLayout(column(body, column(self.lack, self.start, margin=10), spacing=0))

    def _first_empty(self) -> int:
        battle = self.controller.battle
        return min(set(range(len(battle.sides))) - battle.sides_left(), default=0)

    def highlight(self, side: int) -> None:
        """It stays there until the user turns to another side."""
        if side != self.side:
            self.side = side
            self.refresh()

    def _add_side(self) -> None:
        if self.controller.edit(AddSide()):
            self.highlight(len(self.controller.battle.sides) - 1)

    def refresh(self) -> None:
        battle = self.controller.battle
        choice = Choice(tuple(Option(each.id, each.title, help=each.summary) for each in books()))
        dice = "For the side marked as the players'. Off, the app rolls everything."
        figures = Field(
            "show_figures",
            "Show each other's figures",
            Switch(),
            battle.show_figures,
            help=_FIGURES,
        )
        self.form.set_fields(
            (
                Field("name", "Battle", NAME, battle.name),
                Field("book", "Rulebook", choice, battle.book),
                Field("real_dice", "Players roll real dice", Switch(), battle.real_dice, help=dice),
                Field(
                    "no_gm",
                    "No GM: share this laptop",
                    Switch(),
                    battle.no_gm,
                    help=_NO_GM,
                ),
                *((figures,) if battle.no_gm else ()),
            )
        )
        kind = Number(0, MOST_SIDE_POINTS, blank="No limit")
        self.limit.set_fields(
            (Field("points_limit", "Most points a side", kind, battle.points_limit, help=_LIMIT),)
        )
        self.briefing.setText(battle.briefing)
        self.briefing.setVisible(bool(battle.briefing))
        while len(self.cards) < len(battle.sides):
            self.cards.append(SideCard(self, len(self.cards)))
            self._sides.addWidget(self.cards[-1])
        self.side = min(self.side, len(battle.sides) - 1)
        for card in self.cards:
            card.setVisible(card.side < len(battle.sides))
            if card.side < len(battle.sides):
                card.refresh()
        ready, manned = battle.contested, len(battle.sides_left()) > 1
        self.terrain.setVisible(book(battle.book).has_map)
        self.add_side.setEnabled(len(battle.sides) < MOST_SIDES)
        self.lack.setText(
            "Every side is allied or neutral: a battle needs enemies."
            if manned
            else "Give at least two sides a ship: drag from the library, or use Add ships."
        )
        self.lack.setVisible(not ready)
        self.start.setEnabled(ready)

    def _edit(self, key: Any, value: Any) -> None:
        if key == "book":
            if not self.controller.edit(SetBook(value)):
                self.form.editors[key].set_value(self.controller.battle.book)
        else:
            self.controller.edit(SetBattle(key, value), merge_key=key)
