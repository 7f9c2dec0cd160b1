"""A ship's choices, built from the menu that its book offers."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from ...analysis.odds import action_odds
from ...art.icons import icon
from ...controllers.battle import BattleController
from ...rules.battle.menus import Offer
from ...rules.design.fields import Choice, Field, Option
from ...rules.dice.working import formula
from ..form import Form
from ..typed import all_typed
from ..widgets import STRETCH, Line, button, column, framed, label, row, scrolling, tip
from .offer_button import OfferButton

_SETTLED_MS = 120  # whole-action odds wait this long, so that they never hold up quick play


class OrderPanel(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.title, self.prompt = Line(role="title"), label(role="muted", wrap=True)
        self.suggest = button("Suggest", controller.propose)
        self.suggest.setIcon(icon("bot"))
        self.suggest.setToolTip(tip("Let a bot propose this turn, for you to accept or change (S)"))
        self.suggest.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.target, self.settings = Form(), Form(live=False, label_room=110)
        self.target.edited.connect(lambda _, ship: controller.aim(ship))
        self.settings.edited.connect(controller.pick)
        self.more = button("More", self.refresh)
        self.more.setCheckable(True)
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._first, self._others, self._minor = (column(spacing=4) for _ in range(3))
        self._pools: tuple[list[OfferButton], ...] = ([], [], [])
        self._unworked: list[OfferButton] = []
        self._odds_timer = QTimer(self, singleShot=True, interval=_SETTLED_MS)
        self._odds_timer.timeout.connect(self._work_out_odds)
        rest = column(self._others, self.settings, self.more, self._minor, STRETCH, spacing=8)
        rest.setContentsMargins(10, 0, 10, 10)
        heading = row(self.title, self.suggest)
        heading.setStretch(0, 1)
        top = column(heading, self.prompt, self.target, self._first, margin=10)
        top.setContentsMargins(10, 10, 10, 4)
        layout = column(top, scrolling(framed(rest)), spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def buttons(self) -> list[OfferButton]:
        return [widget for pool in self._pools for widget in pool if not widget.isHidden()]

    def refresh(self) -> None:
        controller = self.controller
        menu, waiting, primary = controller.menu, controller.waiting, controller.primary
        if menu is None or waiting is None:
            return
        ships = controller.battle.ships
        self.title.setText("The GM decides" if waiting.referee else ships[waiting.ship].name)
        proposed = "The bot suggests this. Enter accepts it."
        self.prompt.setText(proposed if controller.draft.verb else menu.prompt)
        self.target.setVisible(len(menu.targets) > 1)
        if len(menu.targets) > 1:
            options = tuple(Option(ship, ships[ship].name) for ship in menu.targets)
            about = "Or click a ship on the board. T picks the next."
            self.target.set_fields(
                (Field("target", "Target", Choice(options), menu.target, help=about),)
            )
        self.settings.set_fields(menu.settings)
        others = [offer for offer in menu.offers if offer is not primary]
        minor = [offer for offer in others if offer.minor]
        self.more.setVisible(bool(minor))
        self.more.setText(
            "Fewer choices" if self.more.isChecked() else f"More choices ({len(minor)})"
        )
        usual = sorted((o for o in others if not o.minor), key=lambda o: bool(o.refusal))
        self._fill(0, [primary] if primary else [])
        self._fill(1, usual)
        self._fill(2, minor if self.more.isChecked() else [])
        self._unworked = [b for b in self.buttons if b.offer.attack and not b.offer.refusal]
        self._odds_timer.start()

    def choose(self, verb: str) -> None:
        """With the settings as they are typed, though their box still has the focus."""
        if all_typed(self):
            self.controller.choose(verb)

    def _fill(self, group: int, offers: list[Offer]) -> None:
        pool, layout = self._pools[group], (self._first, self._others, self._minor)[group]
        while len(pool) < len(offers):
            widget = OfferButton()
            widget.clicked.connect(lambda _=False, w=widget: self.choose(w.offer.verb))
            layout.addWidget(widget)
            pool.append(widget)
        for index, widget in enumerate(pool):
            if index < len(offers):
                offer, question = offers[index], offers[index].question
                chance = offer.chance_in_words(self.controller.play.luck.tilts)
                working = " against ".join(map(formula, question.rolls)) if question else ""
                widget.show_offer(offer, chance, group == 0, working)
            widget.setVisible(index < len(offers))

    def _work_out_odds(self) -> None:
        """One offer at a time, so that input is seen to in between."""
        menu = self.controller.menu
        if self._unworked and menu and self.isVisible():
            widget = self._unworked.pop(0)
            order = menu.order(widget.offer.verb)
            widget.show_outlook(action_odds(self.controller.battle, order).text)
            self._odds_timer.start()
