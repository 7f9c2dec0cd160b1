"""What the GM can do to a battle, and what is picked but not yet done."""

from collections.abc import Callable
from fractions import Fraction
from secrets import randbits
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from ..model.document import Document
from ..play import flow as play
from ..play import gm, gm_dice
from ..play.flow import Moment, Moments
from ..play.log import Entry
from ..play.state import Play
from ..play.table_dice import Ask
from ..rules.battle import engine
from ..rules.battle.menus import MOVE, Menu, Offer, Order
from ..rules.battle.state import Battle, Decision, Ship, Step
from ..rules.book import Book
from ..rules.dice.luck import chance_with
from ..rules.dice.questions import Question
from ..rules.hexes import Hex
from ..rules.registry import book
from ..rules.values import NOBODY, Refused

Command = Callable[[Play, Moments], Play]

_BOT_ROUND_MS = 2400  # bots share this between them, so that a fleet is no slower than a duel
_SLOWEST_BOT_MS = 450


def fresh_seed() -> int:
    return randbits(48) + 1


class BattleController(QObject):
    changed = Signal()  # the battle, the selection or the draft
    refused = Signal(str)

    def __init__(self, document: Document[Play], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.selected = NOBODY
        self.waiting: Decision | None = None
        self.menu: Menu | None = None
        self.ask: Ask | None = None
        self.draft = Order()  # it has a verb when it is a bot's proposal
        self.paused = play.started(self.battle)  # a resumed battle waits for the GM
        self._held_by_gm = False
        self._proposing, self._round = NOBODY, 0
        self._moments: dict[int, Moment] = {}
        self.bot_timer = QTimer(self, singleShot=True)
        self.bot_timer.timeout.connect(self._let_bot_act)
        document.changed.connect(self._refresh)
        document.travelled.connect(self._hold_bots)
        self._refresh()

    @property
    def play(self) -> Play:
        return self.document.value

    @property
    def battle(self) -> Battle:
        return self.document.value.battle

    @property
    def book(self) -> Book:
        return book(self.battle.book)

    @property
    def started(self) -> bool:
        return play.started(self.battle)

    @property
    def acting(self) -> int:
        return self.waiting.ship if self.waiting else self.ask.roll.owner if self.ask else NOBODY

    @property
    def bots_turn(self) -> bool:
        return play.bot_decision(self.battle) is not None

    @property
    def primary(self) -> Offer | None:
        """What Enter does."""
        return (self.menu.offer(self.draft.verb) or self.menu.primary) if self.menu else None

    def ship(self, ship: int) -> Ship | None:
        ships = self.battle.ships
        return ships[ship] if 0 <= ship < len(ships) and ships[ship].out != "removed" else None

    def chance(self, question: Question) -> Fraction:
        """The chance of a coming roll, with whatever the GM has added to it."""
        return chance_with(question, self.play.luck)

    def moment(self, entry: Entry) -> Moment | None:
        """The way back to a roll made since the battle was opened."""
        return self._moments.get(id(entry))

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
            self._redraft(engine.bot_order(self.battle, self.waiting))

    def move_offer(self, ship: int, to: Hex) -> Offer | None:
        """What the rules say to this move. With no offer, only the GM can make it."""
        if self.waiting is None or self.waiting.ship != ship:
            return None
        return self.waiting.menu(self.battle, replace(self.draft, to=to)).offer(MOVE)

    def _redraft(self, draft: Order) -> None:
        self.draft = draft
        self.menu = self.waiting.menu(self.battle, draft) if self.waiting else None
        self.changed.emit()

    def _refresh(self) -> None:
        was, asked, battle = self.waiting, self.ask, self.battle
        self.waiting, self.ask = engine.decision(battle), play.asked(self.play)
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

    def perform(self, text: str | Callable[[], str], command: Command, merge_key: str = "") -> bool:
        """Make one undoable change, or say why not. A function gives its `text` once it is made."""
        try:
            after = self._run(command)
        except Refused as error:
            self.refused.emit(str(error))
            return False
        self.document.edit(self._dated(text() if callable(text) else text), after, merge_key)
        return True

    def _run(self, command: Command) -> Play:
        moments: list[Moment] = []
        after = command(self.play, moments)
        self._moments.update((id(moment.entry), moment) for moment in moments)
        return after

    def _dated(self, text: str) -> str:
        return f"Round {self.battle.round}: {text}" if self.battle.round else text

    def _play_on(self, text: str, command: Command) -> bool:
        """A person's move in the game, after which bots that an undo had paused go on."""
        self.paused = self._held_by_gm
        return self.perform(text, command)

    def begin(self) -> None:
        self._play_on("Start the battle", lambda now, m: play.begin(now, fresh_seed(), m))

    def choose(self, verb: str, to: Hex | None = None) -> None:
        if self.waiting is None or self.menu is None:
            return
        order = self.menu.order(verb, to or (self.draft.to if verb == MOVE else None))
        offer = self.waiting.menu(self.battle, order).offer(verb)
        text = f"{self.battle.ships[self.waiting.ship].name}, {offer.label if offer else verb}"
        self.draft = replace(self.draft, verb=verb)  # spent, unless it is refused
        if not self._play_on(text, lambda now, moments: play.decide(now, order, moments)):
            self.draft = replace(self.draft, verb="")

    def move(self, ship: int, to: Hex, as_gm: bool = False) -> None:
        """Move by the rules if it is that ship's move, and otherwise as the GM."""
        if not as_gm and self.move_offer(ship, to):
            self.choose(MOVE, to)
        elif to != self.battle.ships[ship].at:
            self.override(lambda battle: gm.move(battle.ships[ship], to))

    def answer(self, text: str) -> None:
        if self.ask:
            name = f"{self.ask.title}, {text.strip() or 'rolled by the app'}"
            self._play_on(name, lambda now, moments: play.answer(now, text, moments))

    def hand_over(self) -> None:
        self._play_on("The app rolls the rest", play.hand_over)

    def override(
        self, *makers: Callable[[Battle], gm.Override], reason: str = "", merge_key: str = ""
    ) -> bool:
        """Make the GM's changes as one undo step, each to the battle as the last left it."""
        texts: list[str] = []

        def command(now: Play, moments: Moments) -> Play:
            for make in makers:
                override = make(now.battle)
                texts.append(override.text)
                now = gm.apply(now, override, reason, moments, go_on=False)
            return play.advance(now, moments)

        return self.perform(lambda: f"GM {'; '.join(texts[:2])}", command, merge_key)

    def set(self, text: str, merge_key: str = "", /, **fields: Any) -> None:
        """Set plain fields of the battle."""
        self.override(lambda _: gm.set_battle(text, **fields), merge_key=merge_key)

    def adopt(self, text: str, battle: Battle) -> None:
        """Take a battle that was worked out from this one, such as the tuner's."""
        self.override(lambda _: gm.Override(text, lambda *_: battle))

    def overrule(self, moment: Moment, outcome: int | None, reason: str = "") -> None:
        self._hold_bots()
        text = f"GM {'rerolls' if outcome is None else 'overrules'} {moment.entry.text}"
        self.perform(text, lambda _, moments: gm_dice.overrule(moment, outcome, reason, moments))

    def run_task(self, name: str, task: Step) -> None:
        self.perform(name, lambda now, moments: gm_dice.run_task(now, task, fresh_seed(), moments))

    def roll_freely(self, expression: str) -> bool:
        seed = fresh_seed()
        return self.perform("Free roll", lambda now, _: gm_dice.roll_freely(now, expression, seed))

    # Bots

    def pause(self, paused: bool) -> None:
        self.paused = self._held_by_gm = paused
        self._wake_bots()
        self.changed.emit()

    def _hold_bots(self) -> None:
        self.paused = True
        self.bot_timer.stop()

    def _wake_bots(self) -> None:
        if self.bots_turn and not self.paused:
            self.bot_timer.start(min(_SLOWEST_BOT_MS, _BOT_ROUND_MS // len(self.battle.ships)))
        else:
            self.bot_timer.stop()

    def _let_bot_act(self) -> None:
        """A bot's move joins the undo step before it. Among bots alone, each round is one."""
        after = self._run(play.bot_move)
        text = f"Round {after.battle.round}: bots play"
        if after.battle.round > self.battle.round and play.only_bots(after.battle):
            self.document.edit(text, after)
        else:
            self.document.extend(text, after)
