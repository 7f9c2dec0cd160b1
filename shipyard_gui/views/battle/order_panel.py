"""A ship's choices, built from the menu that its book offers."""

from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from ...analysis.odds import action_odds
from ...art.icons import icon
from ...controllers.battle import BattleController
from ...play.choices import TARGET
from ...play.deciders import Moment, crew_moment
from ...rules.battle import wings
from ...rules.battle.menus import Menu, Offer
from ...rules.crew.stations import has_people, station_at
from ...rules.design.fields import Choice, Field, Option
from ...rules.dice.working import formula, near_misses
from ..form import Form
from ..typed import all_typed
from ..widgets import STRETCH, Line, button, column, framed, label, row, scrolling, tip
from .calling import Calling, with_number
from .offer_button import OfferButton
from .offer_places import Places, afresh, kept
from .station_groups import StationHeading, groups

_SETTLED_MS = 120  # whole-action odds wait this long, so that they never hold up quick play
_FIRST, _SHIPS, _STATIONS, _MINOR = range(4)  # where a button goes


class OrderPanel(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.calling: Calling | None = None
        self._numbers: dict[str, int] = {}  # of the offers, by verb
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
        self._pools: tuple[list[OfferButton], ...] = ([], [], [], [])
        self._headings: dict[str, StationHeading] = {}
        self._places = Places([], [], [], ())
        self._placed_for: object = None
        self._steady = False  # only settings have changed since the buttons were placed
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
        battle, ship = controller.battle, ships[waiting.ship]
        crewed = not waiting.referee and has_people(battle, ship)
        lead = station_at(battle, ship, primary.post) if crewed and primary else None
        name = wings.title(battle, ship) if waiting.whole_wing else ship.name
        name = f"{name} · {lead.who}" if lead else name
        self.title.setText("The GM decides" if waiting.referee else name)
        proposed = "The bot suggests this. Enter accepts it."
        prompt = proposed if controller.draft.verb else menu.prompt
        if self.calling and self.calling.is_unseen:
            prompt += "\nThe players' screen gives no sign of this turn."
        self.prompt.setText(prompt)
        self._numbers, numbers = self.calling.numbers() if self.calling else ({}, {})
        top, usual, minor, settings = self._place(menu, primary)
        open_settings = {setting.key for setting in menu.settings}
        if numbers:
            settings = tuple(
                replace(s, label=with_number(numbers.get(s.key), s.label)) for s in settings
            )
        menu = replace(menu, settings=settings)
        self.target.setVisible(len(menu.targets) > 1)
        if len(menu.targets) > 1:
            options = tuple(Option(ship, wings.full_name(ships[ship])) for ship in menu.targets)
            about = "Or click a ship on the board. T picks the next."
            name = with_number(numbers.get(TARGET), "Target")
            self.target.set_fields((Field(TARGET, name, Choice(options), menu.target, help=about),))
        self.more.setVisible(bool(minor))
        self.more.setText(
            "Fewer choices" if self.more.isChecked() else f"More choices ({len(minor)})"
        )
        self._fill(_FIRST, top)
        self._share_out(menu, usual, crew_moment(battle, ship.id, menu) if crewed else Moment())
        for key in {setting.key for setting in settings}:
            self.settings.set_open(key, key in open_settings)
        self._fill(_MINOR, minor if self.more.isChecked() else [])
        self._unworked = [b for b in self.buttons if b.offer.attack and not b.offer.refusal]
        self._odds_timer.start()

    def choose(self, verb: str) -> None:
        """With the settings as they are typed, though their box still has the focus."""
        if all_typed(self):
            self.controller.choose(verb)

    def _place(self, menu: Menu, primary: Offer | None) -> Places:
        draft = self.controller.draft
        moment = (self.controller.battle, menu.target, draft.verb)
        self._steady = bool(draft.picks) and moment == self._placed_for
        self._places = kept(self._places, menu, primary) if self._steady else afresh(menu, primary)
        self._placed_for = moment
        return self._places

    def _share_out(self, menu: Menu, offers: list[Offer], moment: Moment) -> None:
        """What is a station's goes under that person's name, and the rest round it."""
        found = [g for share in moment.shares if share.station for g in groups(share, offers)]
        theirs = [offer for group in found for offer in group.offers]
        self._fill(_SHIPS, [offer for offer in offers if offer not in theirs])
        self._fill(_STATIONS, theirs)
        buttons, leads = iter(self._pools[_STATIONS]), {}
        for group in found:
            if group.topic not in self._headings:
                self._headings[group.topic] = StationHeading(self.settings, group.who, group.posts)
            leads[group.topic] = [self._headings[group.topic], *islice(buttons, len(group.offers))]
        settings = {setting.key: setting for setting in menu.settings}
        settings |= {setting.key: setting for group in found for setting in group.settings}
        self.settings.set_fields(tuple(settings.values()), leads)

    def _fill(self, group: int, offers: list[Offer]) -> None:
        pool, layout = self._pools[group], (self._first, self._others, None, self._minor)[group]
        primary = self.controller.primary
        while len(pool) < len(offers):
            widget = OfferButton()
            widget.clicked.connect(lambda _=False, w=widget: self.choose(w.offer.verb))
            if layout is None:  # the form places it
                widget.setParent(self.settings)
            else:
                layout.addWidget(widget)
            pool.append(widget)
        for index, widget in enumerate(pool):
            if index < len(offers):
                offer, question = offers[index], offers[index].question
                chance = offer.chance_in_words(self.controller.play.tilts)
                working = " against ".join(map(formula, question.rolls)) if question else ""
                offer = replace(
                    offer, label=with_number(self._numbers.get(offer.verb), offer.label)
                )
                if question and (near := near_misses(question)):
                    working += f": {near}"
                widget.keep_height(self._steady and widget.offer.verb == offer.verb)
                widget.show_offer(offer, chance, offers[index] is primary, working)
            widget.setVisible(index < len(offers))

    def _work_out_odds(self) -> None:
        """One offer at a time, so that input is seen to in between."""
        menu = self.controller.menu
        if self._unworked and menu and self.isVisible() and not self.controller.seen:
            widget = self._unworked.pop(0)
            order = menu.order(widget.offer.verb)
            widget.show_outlook(action_odds(self.controller.battle, order).text)
            self._odds_timer.start()
