"""The battle's menus in the menu bar, and the tool buttons that repeat the commonest."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton

from ...art.icons import icon
from ...controllers.battle import BattleController
from ...model import preferences
from ...play.corrections import last_roll
from ...play.gm_commands import DropTilts, Skip
from ...rules.battle.changes.setting import AddSide, Resume, SetBattle, SetBots, SetSide
from ...rules.book import Task
from ..board.shots import EFFECTS, effects_wanted
from ..board.table import TableBoard
from ..keys import key_name
from ..page import Page
from ..questions import ask
from ..tasks import TaskDialog, fill_tasks
from ..widgets import Slot, add_action, literal, row, tip
from . import correcting, crew_dialogs, gm_dialogs
from .adding import Adding
from .context_menus import ContextMenus
from .outputs import Outputs
from .ship_editor import FIGURES, ShipEditor
from .showing import Showing


class MenuBar:
    def __init__(
        self,
        page: Page,
        controller: BattleController,
        board: TableBoard,
        adding: Adding,
        context: ContextMenus,
        outputs: Outputs,
        sequel: Slot,
        showing: Showing,
    ) -> None:
        self._showing = showing
        self._locked: list[QAction] = []  # while there is no GM
        self.page, self.controller, self._board = page, controller, board
        self._adding, self._context, self._outputs = adding, context, outputs
        self.menus = [QMenu(title, page) for title in ("&Battle", "B&oard", "&GM", "&Tasks")]
        battle, view, referee, tasks = self.menus
        self._fill_battle(battle, sequel)
        self._fill_board(view)
        self._fill_referee(referee)
        tasks.aboutToShow.connect(partial(self._list_tasks, tasks))

    def _asks(self, dialog: Callable[..., None]) -> Slot:
        return partial(dialog, self.page, self.controller)

    def _fill_battle(self, menu: QMenu, sequel: Slot) -> None:
        outputs, controller = self._outputs, self.controller
        self.screen = add_action(
            menu, "&Players' screen", self._showing.toggle, "F5", checked=False
        )
        self.effects = add_action(
            menu, "Show &hits and explosions", self._toggle_effects, checked=True
        )
        menu.aboutToShow.connect(lambda: self.effects.setChecked(effects_wanted()))
        self.figures = self._switch(menu, "Show enemy &figures to the players", "show_figures")
        self.real_dice = self._switch(menu, "Players roll real &dice", "real_dice")
        goals = menu.addMenu("&Add a goal")
        goals.aboutToShow.connect(partial(self._list_goals, goals))
        sides = menu.addMenu("&Sides")
        sides.aboutToShow.connect(partial(self._list_sides, sides))
        menu.addSeparator()
        self.target = add_action(menu, "Next &target", self._next_target, "T")
        self.suggest = add_action(menu, "Su&ggest this turn", controller.propose, "S")
        self.pause = add_action(menu, "Pause the &bots", self._toggle_pause, "P", checked=False)
        self.roll = add_action(menu, "R&oll dice…", self._asks(gm_dialogs.free_roll), "Ctrl+R")
        self.forecast = add_action(menu, "Fore&cast and tune…", outputs.forecast, "F6")
        menu.addSeparator()
        add_action(menu, "&Rulings…", self._asks(gm_dialogs.rulings))
        add_action(menu, "&Name and notes…", self._asks(gm_dialogs.notes))
        menu.addSeparator()
        self.report = add_action(menu, "Save the battle r&eport…", outputs.save_report)
        self.gms_report = add_action(menu, "Save the G&M's copy of it…", outputs.save_gms_report)
        self.sequel = add_action(menu, "Continue &with these ships…", sequel)

    def _fill_board(self, menu: QMenu) -> None:
        board = self._board
        self.fit = add_action(menu, "&Fit to the ships", board.fit, "F")
        zoom_in = add_action(menu, "Zoom &in", partial(board.zoom, 1.25), "Ctrl+=")
        zoom_out = add_action(menu, "Zoom &out", partial(board.zoom, 0.8), "Ctrl+-")
        self.ruler = add_action(
            menu, "&Ruler: drag to measure", self._toggle_ruler, "R", checked=False
        )
        terrain = menu.addMenu("Add &terrain")
        terrain.aboutToShow.connect(partial(self._context.terrain.fill_kinds, terrain))
        self._for_maps = (self.fit, zoom_in, zoom_out, self.ruler)
        menu.addSeparator()
        add_action(menu, "&Save as a picture…", self._outputs.save_picture)
        self.gms_picture = add_action(
            menu, "Save the &GM's copy of it…", self._outputs.save_gms_picture
        )

    def _fill_referee(self, menu: QMenu) -> None:
        edit, send = self.controller.edit, self.controller.send
        self.call_in = add_action(menu, "Let a &GM take over…", self._call_in_a_gm)
        self.edit = add_action(menu, "&Edit the selected ship…", self._edit_ship, "F2")
        self.ship = menu.addMenu("&Selected ship")
        self.ship.aboutToShow.connect(self._list_ship)
        self.add = add_action(menu, "", self._adding.pick, "Ctrl+Shift+A")
        add_action(menu, "Add a si&de", partial(edit, AddSide()))
        menu.addSeparator()
        add_action(menu, "Tr&y anything…", self._asks(crew_dialogs.try_anything), "A")
        add_action(menu, "&Crew and posts…", self._asks(crew_dialogs.posts), "C")
        menu.addSeparator()
        self.tilt = add_action(
            menu, "&Tilt the next roll…", self._asks(gm_dialogs.next_roll), "Ctrl+T"
        )
        self.withdraw = add_action(menu, "Take the tilt &back", partial(send, DropTilts()))
        self.last_roll = menu.addMenu("The last &roll")
        for text, dialog in (
            ("&Correct it…", correcting.correct_roll),
            ("&Reroll it…", correcting.reroll),
            ("&Overrule it…", correcting.overrule),
        ):
            add_action(self.last_roll, text, partial(self._on_last_roll, dialog))
        self.skip = add_action(menu, "S&kip this choice", partial(send, Skip()))
        menu.addSeparator()
        self.end = add_action(menu, "E&nd the battle…", self._asks(gm_dialogs.end_battle))
        self.resume = add_action(menu, "&Let the battle go on", partial(edit, Resume()))

    def _switch(self, menu: QMenu, text: str, key: Any) -> QAction:
        def flip() -> None:
            self.controller.edit(SetBattle(key, not getattr(self.controller.battle, key)))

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
        for action in self._locked:
            action.setEnabled(True)
        going = started and battle.result is None
        selected = controller.ship(controller.selected) is not None
        for action, enabled in (
            (self.target, menu and len(menu.targets) > 1),
            *((action, controller.book.has_map) for action in self._for_maps),
            (self.suggest, menu),
            (self.skip, menu),
            (self.pause, going and any(ship.bot for ship in battle.ships)),
            (self.forecast, going if started else battle.contested),
            (self.report, started),
            (self.gms_report, started),
            (self.sequel, started),
            (self.edit, selected),
            (self.ship.menuAction(), selected),
            (self.withdraw, controller.play.tilts),
            (self.last_roll.menuAction(), started),
            (self.end, going),
            (self.resume, battle.result),
        ):
            action.setEnabled(bool(enabled))
        self.forecast.setIconText("Forecast" if started else "Is it fair? Forecast")
        self.sequel.setText(
            "Carry it bac&k to the campaign…" if battle.campaign else "Continue &with these ships…"
        )
        self.add.setText("Bring in reinforce&ments…" if started else "&Add ships…")
        self.pause.setChecked(controller.paused and self.pause.isEnabled())
        self.screen.setChecked(self._showing.screen is not None)
        self.figures.setChecked(battle.show_figures)
        self.real_dice.setChecked(battle.real_dice)
        self.menus[-1].menuAction().setVisible(bool(controller.book.combat.tasks))
        self.call_in.setVisible(controller.seen is not None)
        self._locked = self._gms_own() if controller.seen else []
        for action in self._locked:
            action.setEnabled(False)

    def _gms_own(self) -> list[QAction]:
        """All that is not known to be safe for a player, so a new entry is locked by itself."""
        battle, _, referee, tasks = self.menus
        safe = (self.screen, self.effects, self.target, self.suggest, self.pause, self.roll)
        others = (*battle.actions(), *referee.actions(), self.gms_picture, tasks.menuAction())
        return [each for each in others if each not in (*safe, self.report, self.call_in)]

    def _call_in_a_gm(self) -> None:
        detail = "The window will show every side's secrets."
        if ask(self.page, "Let a GM take over?", detail, "Play on", "Show all") == "Show all":
            self.controller.call_in_a_gm()

    def _next_target(self) -> None:
        if (menu := self.controller.menu) and menu.target in menu.targets:
            self.controller.aim(
                menu.targets[(menu.targets.index(menu.target) + 1) % len(menu.targets)]
            )

    def _toggle_effects(self) -> None:
        preferences.remember(EFFECTS, not effects_wanted())

    def _toggle_pause(self) -> None:
        self.controller.pause(not self.controller.paused)

    def _toggle_ruler(self) -> None:
        board = self._board
        board.measuring = self.ruler.isChecked()
        board.setCursor(
            Qt.CursorShape.CrossCursor if board.measuring else Qt.CursorShape.ArrowCursor
        )

    def _edit_ship(self) -> None:
        if ship := self.controller.ship(self.controller.selected):
            ShipEditor(self.page, self.controller, ship, FIGURES)

    def _on_last_roll(self, dialog: Callable[[Page, BattleController, int], None]) -> None:
        place = last_roll(self.controller.play)
        if place is None:
            self.controller.refused.emit("No roll has been made yet.")
        else:
            dialog(self.page, self.controller, place)

    def _list_ship(self) -> None:
        self.ship.clear()
        if ship := self.controller.ship(self.controller.selected):
            self._context.fill_for_ship(self.ship, ship)

    def _list_goals(self, menu: QMenu) -> None:
        menu.clear()
        self._context.missions.fill_for_battle(menu)

    def _list_sides(self, menu: QMenu) -> None:
        menu.clear()
        edit = self.controller.edit
        for index, side in enumerate(self.controller.battle.sides):
            name = literal(side.name, 30)
            players = SetSide(index, "players", not side.players)
            bots = SetBots(index, not side.bots)
            add_action(
                menu, f"{name}: the players' side", partial(edit, players), checked=side.players
            )
            add_action(menu, f"{name}: run by bots", partial(edit, bots), checked=side.bots)
            self._context.missions.fill_for_side(menu, index)
            menu.addSeparator()

    def _list_tasks(self, menu: QMenu) -> None:
        menu.clear()
        fill_tasks(menu, self.controller.book, self._start_task)

    def _start_task(self, task: Task) -> None:
        if any(ship.on_board for ship in self.controller.battle.ships):
            TaskDialog(self.page, self.controller, task)
        else:
            self.controller.refused.emit("Add a ship first: a task is rolled for one.")
