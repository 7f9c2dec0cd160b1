"""Joins a game to its document and the bots' timer, and holds what is picked but not yet done."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from time import monotonic
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from ..model import preferences
from ..model.document import Cancelled, Document
from ..play import recap
from ..play.commands import Begin, GiveOrder, HandOver, typed_roll
from ..play.corrections import Correction
from ..play.game import INSTANT, NORMAL, PACES, STEP, Game, fresh_seed, primary_offer, whole_order
from ..play.gm_commands import Edit
from ..play.handfuls import Handful, handful
from ..play.history import Past
from ..play.no_gm import NO_GM, Laptop, Seen, has_no_gm
from ..play.replay import Replayed
from ..play.state import Command, Play, Record
from ..play.table_dice import Ask
from ..play.typed_handfuls import typed_handful
from ..rules.battle import engine
from ..rules.battle.changes import Change
from ..rules.battle.changes.setting import SetBattle
from ..rules.battle.changes.ships import MoveShip
from ..rules.battle.menus import MOVE, Menu, Offer, Order
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle, Decision
from ..rules.book import Book
from ..rules.dice.questions import Question
from ..rules.dice.tilts import chance_with
from ..rules.hexes import Hex
from ..rules.registry import book
from ..rules.values import NOBODY, Refused
from .long_work import is_waiting, long_work

_BURST = 0.025  # seconds for which instant bots play between two looks at the window
_AFTER_WAITING_MS = 100


class BattleController(QObject):
    changed = Signal()  # the battle, the selection or the draft
    refused = Signal(str)

    def __init__(self, document: Document[Play], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.game = document, Game(document.value)
        pace = preferences.recall("bots/pace", NORMAL)
        self.game.pace = pace if pace in PACES else NORMAL
        self.laptop = Laptop()
        self.seen: Seen | None = None  # with no GM, all that the window may show
        self.selected = NOBODY
        self.waiting: Decision | None = None
        self.menu: Menu | None = None
        self.ask: Ask | None = None
        self.handful: Handful | None = None
        self.draft = Order()  # it has a verb when it is a bot's proposal
        self._proposing, self._round = NOBODY, 0
        self.bot_timer = QTimer(self, singleShot=True)
        self.bot_timer.timeout.connect(self._let_bot_act)
        steps = Past(document.value).undo_steps()
        replaying = long_work("Undoing", Cancelled)
        document.reach_back([(self._step_name(text), replaying(before)) for text, before in steps])
        document.changed.connect(self._refresh)
        document.travelled.connect(self.game.hold_bots)
        document.out_of_reach.connect(self.refused)
        self._refresh()

    @property
    def play(self) -> Play:
        """As the window may show it. The whole of it is `game.play`."""
        return self.seen.play if self.seen else self.document.value

    @property
    def battle(self) -> Battle:
        return self.play.battle

    @property
    def book(self) -> Book:
        return book(self.battle.book)

    @property
    def started(self) -> bool:
        return self.document.value.battle.started

    @property
    def acting(self) -> int:
        return self.seen.acting if self.seen else self.game.decider.ship

    @property
    def headline(self) -> str:
        return self.seen.headline if self.seen else recap.headline(self.play)

    @property
    def paused(self) -> bool:
        return self.game.paused

    @property
    def primary(self) -> Offer | None:
        return primary_offer(self.menu, self.draft) if self.menu else None

    def ship(self, ship: int) -> Ship | None:
        ships = self.battle.ships
        return ships[ship] if 0 <= ship < len(ships) and ships[ship].out != "removed" else None

    def chance(self, question: Question) -> Fraction:
        """The chance of a coming roll, with whatever the GM has added to it."""
        return chance_with(question, self.play.tilts)

    # What is picked

    def select(self, ship: int) -> None:
        """Look at a ship, and aim at it if it can be aimed at."""
        self.selected = ship
        if self.menu and ship in self.menu.targets:
            self.aim(ship)
        else:
            self.changed.emit()

    def aim(self, ship: int) -> None:
        self._redraft(Order(target=ship, picks=self.draft.picks))

    def pick(self, key: str, value: Any) -> None:
        self._redraft(replace(self.draft, picks=self.draft.picks.put(key, value)))

    def propose(self) -> None:
        """Have a bot fill in this ship's choices, one after another, for the GM to accept."""
        if self.waiting:
            self._proposing = self.waiting.ship
            self._redraft(engine.bot_order(self.game.play.battle, self.waiting))

    def move_offer(self, ship: int, to: Hex) -> Offer | None:
        """What the rules say to this move. With no offer, only the GM can make it."""
        if self.waiting is None or self.waiting.ship != ship:
            return None
        menu = self.menu_for(replace(self.draft, to=to))
        return menu.offer(MOVE) if menu else None

    def menu_for(self, draft: Order) -> Menu | None:
        if self.seen:
            return self.laptop.menu(self.game.play.battle, self.seen, draft)
        return self.waiting.menu(self.battle, draft) if self.waiting else None

    def take_laptop(self) -> None:
        self.laptop.take()
        self._refresh()

    def _redraft(self, draft: Order) -> None:
        self.draft, self.menu = draft, self.menu_for(draft)
        self.changed.emit()

    def _follow(self) -> None:
        game = self.game
        if game.play is not self.document.value:
            game.follow(self.document.value)
        if has_no_gm(game.play.battle):
            self.laptop.follow(game)
            self.seen = self.laptop.seen(game)
            self.waiting, self.handful = self.seen.waiting, self.seen.handful
        else:
            self.laptop, self.seen = Laptop(), None
            self.waiting, self.handful = game.waiting, handful(game.play)
        self.ask = self.handful.coming[0] if self.handful else None

    def _refresh(self) -> None:
        was, asked, battle = self.waiting, self.ask, self.document.value.battle
        self._follow()
        waiting, draft = self.waiting, Order()
        if waiting and was and waiting.ship == was.ship:
            draft = Order(target=self.draft.target)
            if waiting is was and not self.draft.verb:  # only the GM has changed something
                draft = self.draft
        elif waiting:
            self.selected = waiting.ship
        elif self.ask and self.ask != asked:
            self.selected = self.ask.roll.owner
        if waiting and waiting.ship == self._proposing and battle.round == self._round:
            draft = engine.bot_order(battle, waiting)
        elif waiting:
            self._proposing = NOBODY
        self._round = battle.round
        if self.ship(self.selected) is None:
            self.selected = NOBODY
        self._wake_bots()
        self._redraft(draft)

    # Commands

    def send(self, command: Command, merge_key: str = "") -> bool:
        """Make one undoable change, or say why not."""
        if self.seen and not self.laptop.allows(command):
            self.refused.emit(NO_GM)
            return False
        return self._commit(lambda: self.game.send(command), merge_key=merge_key)

    def call_in_a_gm(self) -> None:
        self._commit(lambda: self.game.send(Edit((SetBattle("no_gm", False),))))

    def _step_name(self, text: str) -> str:
        """For Undo, which both sides read."""
        return "a move" if has_no_gm(self.document.value.battle) else text

    def edit(self, *changes: Change, reason: str = "", merge_key: str = "") -> bool:
        """Make the GM's changes as one undo step."""
        return not changes or self.send(Edit(changes, reason), merge_key)

    def correct(self, correction: Correction, replayed: Replayed, reason: str) -> None:
        self._commit(lambda: self.game.correct(correction, replayed, reason))

    def give_reason(self, place: int, reason: str) -> None:
        self._commit(lambda: self.game.give_reason(place, reason), "GM gives a reason")

    def _commit(self, act: Callable[[], None], text: str = "", merge_key: str = "") -> bool:
        try:
            with long_work("Playing"):
                act()
        except Refused as error:
            self.refused.emit(str(error))
            return False
        if self.game.play == self.document.value:
            self.game.follow(self.document.value)
        else:
            name = self._step_name(text or self.game.last.text)
            self.document.edit(name, self.game.play, merge_key)
        return True

    def begin(self) -> None:
        self.send(Begin(fresh_seed()))

    def go_on(self) -> None:
        """What Enter does."""
        command = self.game.go_on(self.draft)
        if isinstance(command, GiveOrder):
            if self.primary:
                self.choose(self.primary.verb)
        elif command:
            self.send(command)
        elif self.game.stage == "bots" and self.game.pace == STEP:
            self._let_bot_act()
        else:
            self._pace_changed()

    def choose(self, verb: str, to: Hex | None = None) -> None:
        if self.menu:
            self._give(whole_order(self.menu, replace(self.draft, to=to or self.draft.to), verb))

    def _give(self, command: GiveOrder) -> None:
        self.draft = replace(self.draft, verb=command.order.verb)  # spent, unless it is refused
        if not self.send(command):
            self.draft = replace(self.draft, verb="")

    def move(self, ship: int, to: Hex, as_gm: bool = False) -> None:
        """Move by the rules if it is that ship's move, and otherwise as the GM."""
        if not as_gm and self.move_offer(ship, to):
            self.choose(MOVE, to)
        elif to != self.battle.ships[ship].at:
            self.edit(MoveShip(ship, to))

    def answer(self, text: str) -> None:
        """Raises Refused if the text is not a throw of the dice that are asked for."""
        self.send(typed_roll(self.game.play, text))

    def answer_all(self, texts: Sequence[str]) -> None:
        """One for each roll to come in the handful. Raises Refused."""
        if self.handful:
            self.send(typed_handful(self.handful, texts))

    def hand_over(self) -> None:
        self.send(HandOver())

    # Bots

    def pause(self, paused: bool) -> None:
        self.game.pause(paused)
        self._pace_changed()

    def set_pace(self, pace: str) -> None:
        preferences.remember("bots/pace", pace)
        self.game.pace = pace
        self._pace_changed()

    def hold_bots(self) -> None:
        self.game.hold_bots()
        self._pace_changed()

    def take_over(self) -> None:
        self.game.take_over()
        self.changed.emit()

    def _pace_changed(self) -> None:
        self._wake_bots()
        self.changed.emit()

    def _wake_bots(self) -> None:
        delay = self.game.bot_delay
        if delay is None:
            self.bot_timer.stop()
        else:
            self.bot_timer.start(delay)

    def _let_bot_act(self) -> None:
        """Once or, at the instant pace, for a burst. A burst is no more than one undo step."""
        if is_waiting():
            self.bot_timer.start(_AFTER_WAITING_MS)
            return
        try:
            with long_work("Playing"):
                record = self._burst()
        except Refused as error:
            self.game.follow(self.document.value)
            self.hold_bots()
            self.refused.emit(str(error))
            return
        add = self.document.extend if record.joined else self.document.edit
        add(self._step_name(record.text), self.game.play)

    def _burst(self) -> Record:
        game, until = self.game, monotonic() + _BURST
        game.let_bot_act()
        record = game.last
        while game.pace == INSTANT and game.bot_delay is not None and monotonic() < until:
            before = game.play
            game.let_bot_act()
            if not game.last.joined:
                game.follow(before)
                break
        return record
