"""One battle being played. It takes commands, lets bots act, and knows what comes next."""

from secrets import randbits
from typing import Literal

from ..rules.battle import engine
from ..rules.battle.menus import MOVE, Menu, Offer, Order
from ..rules.battle.secrets import unseen_by_players
from ..rules.battle.state import Decision
from .commands import Begin, GiveAhead, GiveOrder, bots_choice
from .corrections import Correction
from .deciders import Decider, decider
from .flow import asked
from .history import perform, with_reason, with_rolls_in_hand
from .replay import Replayed
from .state import Command, Play, Record
from .table_dice import Ask

Stage = Literal["set-up", "order", "roll", "bots", "over"]

_BOT_ROUND_MS = 2400  # bots share this between them, so that a fleet is no slower than a duel
_SLOWEST_BOT_MS = 450

STEP, NORMAL, INSTANT = "step", "normal", "instant"
PACES = {
    STEP: "One step at a time",
    "slow": "Slow",
    NORMAL: "Normal",
    "fast": "Fast",
    INSTANT: "Instant",
}
_WAITS = {"slow": 3, NORMAL: 1, "fast": 0.25, INSTANT: 0}  # times the usual pause


def fresh_seed() -> int:
    return randbits(48) + 1


def primary_offer(menu: Menu, draft: Order) -> Offer | None:
    """What Enter chooses: a bot's proposal if the draft is one, else the menu's first."""
    return menu.offer(draft.verb) or menu.primary


def whole_order(menu: Menu, draft: Order, verb: str) -> GiveOrder:
    return GiveOrder(menu.order(verb, draft.to if verb == MOVE else None))


class Game:
    def __init__(self, play: Play) -> None:
        self.paused = play.battle.started  # a resumed battle waits for the GM
        self._paused_by_gm = False
        self.pace = NORMAL
        self._taken_over: Decision | None = None
        self.follow(play)

    def follow(self, play: Play) -> None:
        """Stand at this play, as after an undo or a redo."""
        self.play = play
        self._sent = play
        self.waiting: Decision | None = engine.decision(play.battle)
        self.ask: Ask | None = asked(play)
        self.decider: Decider = decider(play)

    @property
    def last(self) -> Record:
        """Of the last command, rather than of dice typed ahead that have followed it."""
        return self._sent.history[-1].records[-1]

    @property
    def stage(self) -> Stage:
        """What the table is to do next."""
        if self.ask:
            return "roll"
        held = self.paused or self.pace == STEP
        if self.decider.who == "bot" and not (held and self._taken_over is self.waiting):
            return "bots"
        if self.waiting:
            return "order"
        return "over" if self.play.battle.started else "set-up"

    def send(self, command: Command) -> None:
        """Raises Refused. After a person's move, bots that an undo had paused go on."""
        self._perform(command)
        if command.is_move or isinstance(command, Begin | GiveAhead):
            self.paused = self._paused_by_gm

    def _perform(self, command: Command) -> None:
        play = perform(self.play, command)
        self.follow(with_rolls_in_hand(play))
        self._sent = play

    def go_on(self, draft: Order) -> Command | None:
        """What Enter does, but for a roll or a result. Paused bots simply carry on."""
        stage, waiting = self.stage, self.waiting
        if stage == "set-up":
            return Begin(fresh_seed())
        if stage == "bots":
            self.pause(False)
        elif stage == "order" and waiting:
            menu = waiting.menu(self.play.battle, draft)
            if offer := primary_offer(menu, draft):
                return whole_order(menu, draft, offer.verb)
        return None

    def correct(self, correction: Correction, replayed: Replayed, reason: str = "") -> None:
        self.follow(correction.made(replayed, reason))

    def give_reason(self, place: int, reason: str) -> None:
        self.follow(with_reason(self.play, place, reason))

    # Bots

    @property
    def bot_delay(self) -> int | None:
        """The milliseconds until a bot should act, if one is to."""
        if self.decider.who != "bot" or self.paused:
            return None
        battle = self.play.battle
        unseen = unseen_by_players(battle)
        if self.decider.ship in unseen:  # a pause would tell of it
            return 0
        if self.pace == STEP:
            return None
        in_sight = len(battle.listed()) - len(unseen)
        return round(min(_SLOWEST_BOT_MS, _BOT_ROUND_MS / max(1, in_sight)) * _WAITS[self.pace])

    def let_bot_act(self) -> None:
        self._perform(bots_choice(self.play))

    def pause(self, paused: bool) -> None:
        self.paused = self._paused_by_gm = paused

    def hold_bots(self) -> None:
        """Pause them until a person next moves."""
        self.paused = True

    def take_over(self) -> None:
        """The GM makes the paused bot's waiting decision."""
        self._taken_over = self.waiting
