"""What a right click offers: on a ship, on a hex, and on a line of the log."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from ...controllers.battle import BattleController
from ...play.corrections import orders_behind
from ...play.gm_commands import Skip
from ...play.history import Past
from ...rules import hexes
from ...rules.battle import wings
from ...rules.battle.changes import Change, ships
from ...rules.battle.changes.effects import Conceal, Reveal
from ...rules.battle.changes.setting import PutMarker
from ...rules.battle.secrets import knows_figures, players_sides
from ...rules.battle.ship import Ship
from ...rules.battle.state import Marker, MarkerKind
from ...rules.crew.stations import stations
from ...rules.hexes import Hex
from ..manual import open_manual
from ..page import Page
from ..widgets import add_action, literal
from . import correcting, crew_dialogs, gm_dialogs
from .adding import Adding
from .log_rows import Row
from .log_view import RULE, LogView
from .mission_menus import MissionMenus
from .ship_editor import FIGURES, SHIP, ShipEditor
from .terrain_menus import TerrainMenus
from .wing_menus import WingMenus

_MOST_ROLLS = 24  # in a menu; the line opens to them all
_ROUNDS_LISTED = 5


class ContextMenus:
    def __init__(
        self,
        page: Page,
        controller: BattleController,
        adding: Adding,
        log: LogView,
        missions: MissionMenus,
        terrain: TerrainMenus,
    ) -> None:
        self.page, self.controller, self._adding, self._log = page, controller, adding, log
        self.missions, self.terrain = missions, terrain
        self.wings = WingMenus(page, controller, partial(self.fill_for_ship, in_wing_menu=True))

    def on_board(self, chosen: int, at: Hex, point: QPoint) -> None:
        if ship := self.controller.ship(chosen):
            self._pop_up(point, lambda menu: self.fill_for_ship(menu, ship))
        else:
            self._pop_up(point, lambda menu: self._fill_for_hex(menu, at))

    def on_log(self, row: Row | None, point: QPoint) -> None:
        self._pop_up(point, lambda menu: self._fill_for_entry(menu, row))

    def _pop_up(self, point: QPoint, fill: Callable[[QMenu], None]) -> None:
        if self.controller.seen:  # they are the GM's
            return
        menu = QMenu(self.page)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(point)

    def _change(self, menu: QMenu, text: str, change: Change) -> None:
        add_action(menu, text, partial(self.controller.edit, change))

    def _dialog(
        self, menu: QMenu, text: str, dialog: Callable[..., object], *about: object
    ) -> None:
        add_action(menu, text, partial(dialog, self.page, self.controller, *about))

    def fill_for_ship(self, menu: QMenu, ship: Ship, in_wing_menu: bool = False) -> None:
        controller, battle = self.controller, self.controller.battle
        offer = partial(self._change, menu)
        self._dialog(menu, "Edit &figures…", ShipEditor, ship, FIGURES)
        self._dialog(menu, "Re&name, move or choose who rolls…", ShipEditor, ship, SHIP)
        if ship.on_board and stations(battle, ship):
            self._dialog(menu, "Tr&y anything…", crew_dialogs.try_anything, ship.id)
            self._dialog(menu, "&Crew and posts…", crew_dialogs.posts, ship.id)
        if not in_wing_menu:
            self.wings.fill(menu, ship)
        menu.addSeparator()
        hide = "Re&veal" if ship.hidden else "&Hide from the other sides"
        offer(hide, ships.SetHidden(ship.id, not ship.hidden))
        players = players_sides(battle)
        if ship.scanned_by:
            offer("Keep its fi&gures from the players", Conceal(ship.id))
        elif players and ship.on_board and not knows_figures(battle, ship, players):
            offer("Show its fi&gures to the players", Reveal(ship.id, min(players)))
        offer(
            "Run by a &person" if ship.bot else "Run by a &bot", ships.SetBot(ship.id, not ship.bot)
        )
        self.missions.fill_for_ship(menu, ship)
        sides = menu.addMenu("Change &side")
        for index, side in enumerate(battle.sides):
            if index != ship.side:
                self._change(sides, literal(side.name), ships.ChangeSide(ship.id, index))
        if ships.can_be_held_back(battle, ship):
            self._fill_arrivals(menu.addMenu("Arrives in ro&und"), ship)
        if not ship.on_board:
            offer("Bring &in now", ships.BringIn(ship.id))
        if controller.started:
            self._dialog(menu, "&Tilt its next roll…", gm_dialogs.next_roll, ship.id)
        if ship.id in battle.order:
            lines = wings.one_each(battle, [battle.ships[each] for each in battle.order])
            own, last = wings.formation(battle, ship), len(lines) - 1
            order = menu.addMenu("Turn &order")
            place = next(place for place, each in enumerate(lines) if each in own)
            places = {"&First": 0, "&Earlier": place - 1, "&Later": place + 1, "L&ast": last}
            for text, to in places.items():
                if 0 <= to <= last and to != place:
                    self._change(order, text, ships.Reorder(ship.id, to))
        if controller.waiting and controller.waiting.ship == ship.id:
            add_action(menu, "S&kip this choice", partial(controller.send, Skip()))
        menu.addSeparator()
        add_action(
            menu, "Open a copy in the &designer", lambda: self.page.opening.emit(ship.design)
        )
        whom = f" {literal(ship.name, 30)}" if ship.wing else ""
        offer(f"&Remove{whom} from the battle", ships.RemoveShip(ship.id))

    def _fill_arrivals(self, menu: QMenu, ship: Ship) -> None:
        soonest = max(1, self.controller.battle.round) + 1
        for when in range(soonest, soonest + _ROUNDS_LISTED):
            hold = partial(self.controller.edit, ships.SetShip(ship.id, "arrives", when))
            add_action(menu, str(when), hold, checked=when == ship.arrives)
        self._dialog(menu, "&Another…", ShipEditor, ship, SHIP)

    def _fill_for_hex(self, menu: QMenu, at: Hex) -> None:
        controller = self.controller
        text = "Bring in &reinforcements here…" if controller.started else "&Add ships here…"
        add_action(menu, text, lambda: self._adding.pick(self._adding.side_near(at), at))
        ship = controller.ship(controller.selected)
        if ship and ship.on_board and controller.book.has_map:
            self._change(
                menu,
                f"&Move {literal(wings.title(controller.battle, ship))} here",
                ships.MoveShip(ship.id, at),
            )
        self.terrain.fill_kinds(menu.addMenu("Put &terrain here"), at)
        scenery = menu.addMenu("Put &scenery here, which has no effect")
        for kind in get_args(MarkerKind):
            new = Marker(kind, at, radius={"planet": 2, "asteroid field": 2}.get(kind, 0))
            self._dialog(scenery, f"{kind.capitalize()}…", gm_dialogs.edit_marker, new)
        self.terrain.fill_for_zones(menu, at)
        for marker in controller.battle.markers:
            if hexes.distance(marker.at, at) <= marker.radius:
                name = literal(marker.text or marker.kind, 24)
                menu.addSection("Scenery")
                self._dialog(menu, f"Edit {name}…", gm_dialogs.edit_marker, marker)
                self.terrain.fill_for_marker(menu, marker)
                self._change(menu, f"Remove {name}", PutMarker(marker))

    def _fill_for_entry(self, menu: QMenu, row: Row | None) -> None:
        if row:
            self._offer_corrections(menu, row)
            for rule in dict.fromkeys(RULE.findall(row.entry.working)):
                add_action(menu, f"Read rule {rule}", partial(open_manual, self.page, rule))
            text = f"{row.entry.text}  {row.entry.working}".strip()
            add_action(menu, "Co&py", lambda: QApplication.clipboard().setText(text))
        all_open = self._log.model.all_open
        add_action(
            menu, "Show &every roll", lambda: self._log.open_all(not all_open), checked=all_open
        )

    def _offer_corrections(self, menu: QMenu, row: Row) -> None:
        if row.entry.kind:
            self._dialog(menu, "&Correct this roll…", correcting.correct_roll, row.place)
        elif row.open is not None and (rolls := self._log.model.rolls_under(row.place)):
            listed = menu.addMenu("&Correct a roll")
            for place, entry in rolls[-_MOST_ROLLS:]:
                text = literal(f"{entry.text} · {entry.working}", 90)
                self._dialog(listed, text, correcting.correct_roll, place)
        if orders_behind(Past(self.controller.play), row.place):
            self._dialog(menu, "Correct this or&der…", correcting.correct_order, row.place)
        if row.entry.kind:
            self._dialog(menu, "&Reroll it…", correcting.reroll, row.place)
            self._dialog(menu, "&Overrule it…", correcting.overrule, row.place)
        if row.entry.is_override:
            self._dialog(menu, "Give a re&ason…", gm_dialogs.give_reason, row.place)
        menu.addSeparator()
