"""A battle in its tab: it lays the panels out, and redraws them when the controller changes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QSplitter,
    QWidget,
)

from ...controllers.battle import BattleController
from ...model.document import Document
from ...model.library import Library
from ...play import recap
from ...play.gm_commands import describe_tilt
from ...play.state import Play
from ...rules import hexes
from ...rules.battle.state import Battle
from ...rules.design.ship import Design
from ..asking import Asking
from ..board.scene import in_turn_order, scene_of
from ..board.table import TableBoard
from ..focus import tab_stops
from ..manual import open_manual
from ..page import Page
from ..widgets import STRETCH, Island, Line, Notice, column, framed, label, row, scrolling
from . import carry_over, gm_dialogs, hints
from .action_column import ActionColumn
from .adding import Adding
from .calling import Calling
from .context_menus import ContextMenus
from .goal_editor import GoalEditor
from .goal_list import GoalList
from .menu_bar import MenuBar
from .mission_menus import MissionMenus
from .outputs import Outputs
from .picker import BoardPicker
from .prompts import ResultPanel
from .records import Records
from .setup_panel import SetupPanel
from .ship_panel import ShipPanel
from .showing import Showing
from .terrain_menus import TerrainMenus
from .turn_order import TurnOrder

_ORDER_ROWS = 5  # the turn order scrolls past this many, to leave room for the selected ship


def _splitter(way: Qt.Orientation, *parts: tuple[QWidget, int], grows: int) -> QSplitter:
    splitter = QSplitter(way, handleWidth=1, childrenCollapsible=False)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setStretchFactor(grows, 1)
    splitter.setSizes([size for _, size in parts])
    return splitter


def _shape(battle: Battle) -> tuple[str, int]:
    return battle.book, len(battle.sides)


class BattlePage(Page):
    print_text = "&Print table pack…"

    def __init__(self, document: Document[Play], library: Library) -> None:
        super().__init__(document)
        self.controller = controller = BattleController(document, self)
        self._drawn: Play | None = None
        self._viewers: frozenset[int] | None = None  # with no GM, whose view is drawn
        self.board = TableBoard(
            lambda ship: hints.about_ship(controller, self.board.scene.tokens[ship]),
            partial(hints.about_move, controller),
            partial(hints.about_terrain, controller),
        )
        self.order, self.ship_panel, self.records = TurnOrder(), ShipPanel(), Records(controller)
        self.log = self.records.log
        self.headline, self.tilt, self.notice = Line(role="title"), Line(role="error"), Notice()
        self.outputs = outputs = Outputs(self, controller, self.board, self.notice)
        self.showing = Showing(self, controller, self.notice)
        self.goals = GoalList("Goals", margin=7)
        self.goal_editor = GoalEditor(controller, self.board)
        picker = BoardPicker(controller, self.board, self.notice, self.goal_editor)
        missions = MissionMenus(controller, picker, self.goal_editor)
        terrain = TerrainMenus(self, controller, picker)
        self.setup = SetupPanel(
            controller,
            partial(gm_dialogs.rulings, self, controller),
            missions,
            terrain,
        )
        self.continue_alone = partial(carry_over.ask, self, controller, library)
        sequel = self._go_on
        self.result = ResultPanel(controller, sequel, outputs.save_report)
        self.panels = ActionColumn(
            controller, self.setup, self.result, self.goal_editor, self.board
        )
        self.calling = self.panels.orders.calling = Calling(self.panels, controller, self.showing)
        self.adding = Adding(self, controller, library, self.setup)
        self.context = ContextMenus(self, controller, self.adding, self.log, missions, terrain)
        self.menu_bar = MenuBar(
            self, controller, self.board, self.adding, self.context, outputs, sequel, self.showing
        )
        self.menus = self.menu_bar.menus
        self._lay_out()
        self._connect()
        self._refresh()
        if controller.started and controller.battle.result is None and not controller.seen:
            self.notice.tell(f"Where you stopped: {recap.recap(controller.play)}")

    def _lay_out(self) -> None:
        actions = Island(self.panels)
        actions.setMinimumWidth(300)
        heading = label("Turn order", "heading")
        heading.setContentsMargins(10, 6, 10, 4)
        below = framed(column(self.goals, self.ship_panel, spacing=0))
        below.layout().setStretch(1, 1)  # type: ignore[union-attr]
        self.ships = Island(framed(column(heading, self.order, scrolling(below), spacing=0)))
        self.ships.setMinimumWidth(200)
        middle = _splitter(Qt.Orientation.Vertical, (self.board, 430), (self.records, 180), grows=0)
        middle.setStretchFactor(0, 3)
        middle.setStretchFactor(1, 1)
        parts = ((self.ships, 240), (middle, 700), (actions, 330))
        bar = row(self.headline, self.tilt, self.menu_bar.tools(), spacing=12)
        bar.setContentsMargins(10, 4, 6, 4)
        bar.setStretch(0, 1)
        layout = column(
            Island(framed(bar)),
            _splitter(Qt.Orientation.Horizontal, *parts, grows=1),
            spacing=0,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._over_board = column(self.notice, STRETCH, margin=26)  # it moves no control
        self.board.setLayout(self._over_board)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def _connect(self) -> None:
        controller, board, adding, context = self.controller, self.board, self.adding, self.context
        controller.changed.connect(self._refresh)
        self.showing.changed.connect(self._refresh)
        controller.refused.connect(lambda why: self.notice.tell(why, warning=True))
        self.document.travelled.connect(self._close_dialogs)
        board.picked.connect(controller.select)
        board.struck.connect(self._strike)
        board.moved.connect(controller.move)
        board.asked_about.connect(context.on_board)
        board.dropped.connect(lambda designs, at: adding.add(designs, adding.side_near(at), at))
        self.order.picked.connect(self._show_ship)
        for source in (self.order, self.setup):
            source.asked_about.connect(lambda ship, at: context.on_board(ship, hexes.ORIGIN, at))
        self.goals.picked.connect(self.goal_editor.change)
        self.setup.adding.connect(adding.pick)
        self.setup.dropped.connect(adding.add)
        self.log.cited.connect(partial(open_manual, self))
        self.log.asked_about.connect(context.on_log)

    def _go_on(self) -> None:
        if self.controller.battle.campaign:
            self.host.carry_back(self)
        else:
            self.continue_alone()

    # Redrawing

    def _refresh(self) -> None:
        controller, before = self.controller, self._drawn
        now, battle, board = controller.play, controller.battle, self.board
        self._drawn, viewers = now, controller.laptop.sides if controller.seen else None
        if viewers != self._viewers:  # even how the board is framed would tell of the last view
            self._viewers, before = viewers, None
            self._close_dialogs()
        marks, was_acting = hints.marks_of(controller), board.marks.acting
        board.show_scene(
            board.scene if before and before.battle is battle else scene_of(battle), marks
        )
        tokens = in_turn_order(battle, board.scene)
        marks = board.marks
        self.order.show_tokens(tokens, marks.acting, marks.selected)
        self.order.setFixedHeight(
            round(self.order.row_height * min(len(tokens), _ORDER_ROWS + 0.4)) + 2
        )
        self.ship_panel.show_ship(battle, controller.ship(controller.selected))
        self.menu_bar.refresh()
        if now is not before:
            self._show_play(before, now)
        if marks.acting != was_acting and marks.acting in board.pieces:
            board.show_hex(battle.ships[marks.acting].at)
        self.panels.refresh()

    def _show_play(self, before: Play | None, now: Play) -> None:
        started = self.controller.started
        self.notice.hide()
        ways = QBoxLayout.Direction  # cards have their names at the top, so it goes to their foot
        self._over_board.setDirection(
            ways.TopToBottom if self.board.scene.has_map else ways.BottomToTop
        )
        if before and _shape(before.battle) != _shape(now.battle) and not self.controller.seen:
            self._close_dialogs()
        self.headline.setText(self.controller.headline)
        self.tilt.setText("; ".join(describe_tilt(now.battle, tilt) for tilt in now.tilts))
        self.goals.show_goals(now.battle)
        self.records.refresh()
        self.records.setVisible(started or len(now.log) > 0)
        if started == self.ships.isHidden() or before is None:
            self.ships.setVisible(started)
            self.library_wanted.emit()
        if before is None or (self.board.fitted and not self.board.sees_all()):
            self.board.fit()
        if before and len(now.log) > len(before.log):
            self.board.shots.fire(now.log.since(len(before.log)))

    def _close_dialogs(self) -> None:
        """They may name a ship, a side or a rule that is no longer there."""
        for dialog in self.findChildren(Asking):
            dialog.reject()

    @property
    def wants_library(self) -> bool:
        return not self.controller.started

    # Input

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.panels.rest_focus()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes from the board to the actions. Controls come and go, so it looks each time."""
        parts = (self.notice, self.panels, self.records, self.ships)
        stops = [self.board, *(stop for part in parts for stop in tab_stops(part))]
        now = self.focusWidget()
        place = stops.index(now) + (1 if forwards else -1) if now in stops else 0
        stops[place % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter does the next thing and digits go to a roll or a choice, wherever the focus is."""
        focus = self.focusWidget()
        if self.panels.currentWidget() is self.panels.roll and event.text().isdigit():
            self.panels.rest_focus()
            self.panels.roll.entry.keyPressEvent(event)
        elif self.calling.press(event):
            event.accept()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif isinstance(focus, QAbstractButton) and not focus.isCheckable():
            self.panels.rest_focus()
            focus.click()
        else:
            self.panels.go_on()

    def _show_ship(self, ship: int) -> None:
        self.controller.select(ship)
        if ship in self.board.pieces:
            self.board.show_hex(self.controller.battle.ships[ship].at)

    def _strike(self, ship: int) -> None:
        """A double click on the target makes the first attack on offer."""
        menu = self.controller.menu
        if menu and menu.target == ship and self.panels.currentWidget() is self.panels.orders:
            attacks = sorted(
                (o for o in menu.offers if o.attack and not o.minor), key=lambda o: bool(o.refusal)
            )
            for offer in attacks[:1]:
                self.controller.choose(offer.verb)

    # What the window asks

    def add_designs(self, designs: Sequence[Design]) -> None:
        self.adding.add(designs, self.setup.side)

    def print_out(self) -> None:
        from ..printing.dialogs import print_pack

        print_pack(self.window(), self.controller.play)

    def shut(self) -> None:
        self.controller.pause(True)
        self.showing.shut()
