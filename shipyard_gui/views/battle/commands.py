"""The battle's menus in the menu bar, and the tool buttons that repeat the commonest."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton

from ...art.icons import icon
from ...play import gm, gm_dice
from ...rules.book import Task
from ..keys import key_name
from ..tasks import TaskDialog, fill_tasks
from ..widgets import Slot, add_action, literal, row, tip
from . import context_menus, gm_dialogs
from .ship_editor import FIGURES, ShipEditor

if TYPE_CHECKING:
    from .page import BattlePage


class Commands:
    def __init__(self, page: "BattlePage") -> None:
        self.page, self.controller = page, page.controller
        self.menus = [QMenu(title, page) for title in ("&Battle", "B&oard", "&GM", "&Tasks")]
        battle, board, referee, tasks = self.menus
        self._fill_battle(battle)
        self._fill_board(board)
        self._fill_referee(referee)
        tasks.aboutToShow.connect(partial(self._list_tasks, tasks))

    def _asks(self, dialog: Callable[..., None]) -> Slot:
        return partial(dialog, self.page, self.controller)

    def _fill_battle(self, menu: QMenu) -> None:
        page, controller = self.page, self.controller
        self.screen = add_action(menu, "&Players' screen", page.toggle_screen, "F5", checked=False)
        self.figures = self._switch(menu, "Show enemy &figures to the players", "show_figures")
        self.real_dice = self._switch(menu, "Players roll real &dice", "real_dice")
        sides = menu.addMenu("&Sides")
        sides.aboutToShow.connect(partial(self._list_sides, sides))
        menu.addSeparator()
        self.target = add_action(menu, "Next &target", self._next_target, "T")
        self.suggest = add_action(menu, "Su&ggest this turn", controller.propose, "S")
        self.pause = add_action(menu, "Pause the &bots", self._toggle_pause, "P", checked=False)
        self.roll = add_action(menu, "R&oll dice…", self._asks(gm_dialogs.free_roll), "Ctrl+R")
        self.forecast = add_action(menu, "Fore&cast and tune…", page.forecast, "F6")
        menu.addSeparator()
        add_action(menu, "&Rulings…", self._asks(gm_dialogs.rulings))
        add_action(menu, "&Name and notes…", self._asks(gm_dialogs.notes))
        menu.addSeparator()
        self.report = add_action(menu, "Save the battle r&eport…", page.save_report)
        self.sequel = add_action(menu, "Continue &with these ships…", self._asks(gm_dialogs.sequel))

    def _fill_board(self, menu: QMenu) -> None:
        board = self.page.board
        self.fit = add_action(menu, "&Fit to the ships", board.fit, "F")
        add_action(menu, "Zoom &in", partial(board.zoom, 1.25), "Ctrl+=")
        add_action(menu, "Zoom &out", partial(board.zoom, 0.8), "Ctrl+-")
        self.ruler = add_action(
            menu, "&Ruler: drag to measure", self._toggle_ruler, "R", checked=False
        )
        menu.addSeparator()
        add_action(menu, "&Save as a picture…", self.page.save_picture)

    def _fill_referee(self, menu: QMenu) -> None:
        page, override = self.page, self.controller.override
        self.edit = add_action(menu, "&Edit the selected ship…", self._edit_ship, "F2")
        self.ship = menu.addMenu("&Selected ship")
        self.ship.aboutToShow.connect(self._list_ship)
        self.add = add_action(menu, "", lambda: page.pick_ships(page.setup.side), "Ctrl+Shift+A")
        add_action(menu, "Add a si&de", lambda: override(gm.add_side))
        menu.addSeparator()
        self.tilt = add_action(
            menu, "&Tilt the next roll…", self._asks(gm_dialogs.next_roll), "Ctrl+T"
        )
        self.withdraw = add_action(
            menu, "Take the tilt &back", lambda: override(lambda _: gm_dice.withdraw_boons())
        )
        self.overrule = add_action(menu, "&Overrule the last roll…", partial(self._last_roll, True))
        self.reroll = add_action(menu, "Re&roll the last roll", partial(self._last_roll, False))
        self.skip = add_action(menu, "S&kip this choice", lambda: override(gm.skip))
        menu.addSeparator()
        self.end = add_action(menu, "E&nd the battle…", self._asks(gm_dialogs.end_battle))
        self.resume = add_action(
            menu, "&Let the battle go on", lambda: override(lambda _: gm.resume())
        )

    def _switch(self, menu: QMenu, text: str, key: str) -> QAction:
        def flip() -> None:
            on = not getattr(self.controller.battle, key)
            self.controller.set(
                f"turns {'on' if on else 'off'} “{text.replace('&', '')}”", **{key: on}
            )

        return add_action(menu, text, flip, checked=False)

    def tools(self) -> QHBoxLayout:
        named = (
            (self.fit, "fit", ""),
            (self.ruler, "ruler", ""),
            (self.roll, "dice", ""),
            (self.pause, "pause", ""),
            (self.forecast, "chart", "Forecast"),
            (self.screen, "screen", "Players' screen"),
        )
        layout = row(spacing=2)
        for action, picture, words in named:
            widget = QToolButton()
            action.setIcon(icon(picture))
            action.setIconVisibleInMenu(False)
            action.setToolTip(tip(f"{action.toolTip()} ({key_name(action.shortcut())})"))
            if words:
                action.setIconText(words)
                widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            widget.setDefaultAction(action)
            widget.setAccessibleName(words or action.iconText())
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            layout.addWidget(widget)
        return layout

    def refresh(self) -> None:
        controller = self.controller
        battle, started, menu = controller.battle, controller.started, controller.menu
        going = started and battle.result is None
        selected = controller.ship(controller.selected) is not None
        for action, enabled in (
            (self.target, menu and len(menu.targets) > 1),
            (self.suggest, menu),
            (self.skip, menu),
            (self.pause, going and any(ship.bot for ship in battle.ships)),
            (self.forecast, battle.result is None),
            (self.report, started),
            (self.sequel, started),
            (self.edit, selected),
            (self.ship.menuAction(), selected),
            (self.withdraw, controller.play.luck.boons),
            (self.overrule, started),
            (self.reroll, started),
            (self.end, going),
            (self.resume, battle.result and battle.result.called),
        ):
            action.setEnabled(bool(enabled))
        self.add.setText("Bring in reinforce&ments…" if started else "&Add ships…")
        self.pause.setChecked(controller.paused and self.pause.isEnabled())
        self.figures.setChecked(battle.show_figures)
        self.real_dice.setChecked(battle.real_dice)
        self.menus[-1].menuAction().setVisible(bool(controller.book.combat.tasks))

    def _next_target(self) -> None:
        if (menu := self.controller.menu) and menu.target in menu.targets:
            self.controller.aim(
                menu.targets[(menu.targets.index(menu.target) + 1) % len(menu.targets)]
            )

    def _toggle_pause(self) -> None:
        self.controller.pause(not self.controller.paused)

    def _toggle_ruler(self) -> None:
        board = self.page.board
        board.measuring = self.ruler.isChecked()
        board.setCursor(
            Qt.CursorShape.CrossCursor if board.measuring else Qt.CursorShape.ArrowCursor
        )

    def _edit_ship(self) -> None:
        if ship := self.controller.ship(self.controller.selected):
            ShipEditor(self.page, self.controller, ship, FIGURES)

    def _last_roll(self, ask: bool) -> None:
        controller = self.controller
        last = next((entry for entry in reversed(controller.play.log) if entry.kind), None)
        moment = last and controller.moment(last)
        if not moment:
            controller.refused.emit("No roll has been made since the battle was opened.")
        elif ask:
            gm_dialogs.overrule(self.page, controller, moment)
        else:
            controller.overrule(moment, None)

    def _list_ship(self) -> None:
        self.ship.clear()
        if ship := self.controller.ship(self.controller.selected):
            context_menus.fill_for_ship(self.page, self.ship, ship)

    def _list_sides(self, menu: QMenu) -> None:
        menu.clear()
        override = self.controller.override
        for index, side in enumerate(self.controller.battle.sides):
            name = literal(side.name, 30)
            players = partial(gm.set_side, side=index, players=not side.players)
            bots = partial(gm.set_bots, side=index, on=not side.bots)
            add_action(
                menu, f"{name}: the players' side", partial(override, players), checked=side.players
            )
            add_action(menu, f"{name}: run by bots", partial(override, bots), checked=side.bots)
            menu.addSeparator()

    def _list_tasks(self, menu: QMenu) -> None:
        menu.clear()
        fill_tasks(menu, self.controller.book, self._start_task)

    def _start_task(self, task: Task) -> None:
        if any(ship.on_board for ship in self.controller.battle.ships):
            TaskDialog(self.page, self.controller, task)
        else:
            self.controller.refused.emit("Add a ship first: a task is rolled for one.")
