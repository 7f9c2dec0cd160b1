"""What a right click offers: on a ship, on a hex, and on a line of the log."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from ...play import gm
from ...rules import hexes
from ...rules.battle.state import Battle, Marker, MarkerKind, Ship
from ...rules.hexes import Hex
from ..manual import open_manual
from ..widgets import add_action, literal
from . import gm_dialogs
from .log_rows import Row
from .log_view import RULE
from .ship_editor import FIGURES, SHIP, ShipEditor

if TYPE_CHECKING:
    from .page import BattlePage


def _override(
    page: "BattlePage", menu: QMenu, text: str, make: Callable[[Battle], gm.Override]
) -> None:
    add_action(menu, text, lambda: page.controller.override(make))


def fill_for_ship(page: "BattlePage", menu: QMenu, ship: Ship) -> None:
    controller, battle = page.controller, page.controller.battle
    offer = partial(_override, page, menu)

    def setting(key: str, value: object) -> Callable[[Battle], gm.Override]:
        return lambda now: gm.set_plain(now, now.ships[ship.id], key, value)

    add_action(menu, "Edit &figures…", lambda: ShipEditor(page, controller, ship, FIGURES))
    add_action(
        menu, "Re&name, move or choose who rolls…", lambda: ShipEditor(page, controller, ship, SHIP)
    )
    menu.addSeparator()
    offer(
        "Re&veal" if ship.hidden else "&Hide from the other sides",
        setting("hidden", not ship.hidden),
    )
    offer("Run by a &person" if ship.bot else "Run by a &bot", setting("bot", not ship.bot))
    sides = menu.addMenu("Change &side")
    for index, side in enumerate(battle.sides):
        if index != ship.side:
            _override(page, sides, literal(side.name), setting("side", index))
    if not ship.on_board:
        offer("Bring &in now", lambda _: gm.bring_in(ship))
    if controller.started:
        add_action(
            menu, "&Tilt its next roll…", lambda: gm_dialogs.next_roll(page, controller, ship.id)
        )
    if ship.id in battle.order:
        order, place = menu.addMenu("Turn &order"), battle.order.index(ship.id)
        last = len(battle.order) - 1
        for text, to in (
            ("&First", 0),
            ("&Earlier", place - 1),
            ("&Later", place + 1),
            ("L&ast", last),
        ):
            if 0 <= to <= last and to != place:
                _override(page, order, text, partial(gm.reorder, ship=ship, place=to))
    if controller.waiting and controller.waiting.ship == ship.id:
        offer("S&kip this choice", gm.skip)
    menu.addSeparator()
    add_action(menu, "Open a copy in the &designer", lambda: page.opening.emit(ship.design))
    offer("&Remove from the battle", lambda _: gm.remove(ship))


def fill_for_hex(page: "BattlePage", menu: QMenu, at: Hex) -> None:
    controller = page.controller
    text = "Bring in &reinforcements here…" if controller.started else "&Add ships here…"
    add_action(menu, text, lambda: page.pick_ships(page.side_near(at), at))
    if (ship := controller.ship(controller.selected)) and ship.on_board:
        _override(page, menu, f"&Move {literal(ship.name)} here", lambda _: gm.move(ship, at))
    menu.addSeparator()
    edit = partial(gm_dialogs.edit_marker, page, controller)
    for kind in get_args(MarkerKind):
        new = Marker(kind, at, radius={"planet": 2, "asteroid field": 2}.get(kind, 0))
        add_action(menu, f"Put {'an' if kind[0] == 'a' else 'a'} {kind} here…", partial(edit, new))
    for marker in controller.battle.markers:
        if hexes.distance(marker.at, at) <= marker.radius:
            name = literal(marker.text or marker.kind, 24)
            menu.addSeparator()
            add_action(menu, f"Edit {name}…", partial(edit, marker))
            _override(page, menu, f"Remove {name}", partial(gm.put_marker, old=marker, new=None))


def fill_for_entry(page: "BattlePage", menu: QMenu, row: Row | None) -> None:
    controller, log = page.controller, page.log
    if row and (moment := controller.moment(row.entry)):
        add_action(
            menu, "&Overrule this roll…", lambda: gm_dialogs.overrule(page, controller, moment)
        )
        add_action(menu, "&Reroll it", lambda: controller.overrule(moment, None))
    elif row and row.entry.kind:
        menu.addAction(
            "Only a finished roll since the battle was opened can be overruled"
        ).setEnabled(False)
    if row and row.entry.is_override:
        add_action(
            menu, "Give a r&eason…", lambda: gm_dialogs.give_reason(page, controller, row.place)
        )
    if row:
        for rule in dict.fromkeys(RULE.findall(row.entry.working)):
            add_action(menu, f"Read rule {rule}", partial(open_manual, page, rule))
        text = f"{row.entry.text}  {row.entry.working}".strip()
        add_action(menu, "&Copy", lambda: QApplication.clipboard().setText(text))
    all_open = log.model.all_open
    add_action(menu, "Show &every roll", lambda: log.open_all(not all_open), checked=all_open)


def pop_up(page: "BattlePage", point: QPoint, fill: Callable[[QMenu], None]) -> None:
    menu = QMenu(page)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(point)
