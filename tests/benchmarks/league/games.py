"""Seeded games between a tactic and the bot, under any book.

A tactic is a function of a `Turn` that yields orders, best first. The first that the menu allows
is carried out. If there is none, the bot's is, so a tactic says only where it differs.
"""

from functools import cached_property
from math import sqrt
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from shipyard_gui.analysis.forecast import ready
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.secrets import view
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.values import Refused, Table

MOST_STEPS_A_ROUND = 20_000


class Turn:
    """One choice of a ship on the tactic's side."""

    def __init__(self, whole, decision, memory, random):
        self.whole, self.decision = whole, decision  # `whole` has the secrets and the agenda
        self.memory, self.random = memory, random  # the tactic's own, for one game
        self.ship = whole.ships[decision.ship]

    @cached_property
    def battle(self):
        """As its side knows it."""
        return view(self.whole, frozenset((self.ship.side,)))

    @cached_property
    def enemies(self):
        return self.battle.enemies(self.ship)

    @cached_property
    def bot(self):
        """What the bot would do."""
        return engine.bot_order(self.whole, self.decision)

    def like_bot(self, verb=None, **picks):
        """The bot's order, with another verb or some other settings."""
        order = self.bot if verb is None else replace(self.bot, verb=verb, to=None)
        return replace(order, picks=Table({**order.picks, **picks}))

    def menu(self, draft=None):
        return self.decision.menu(self.whole, draft or Order())

    def allowed(self, order):
        """The order made whole, or None if the menu refuses it."""
        try:
            return engine.checked(self.whole, order)
        except Refused:
            return None

    def first_allowed(self, orders):
        return next(filter(None, map(self.allowed, orders)), None) or self.bot


class Score(Struct, frozen=True):
    """Of one side, over some games. Scores add up."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    capped: int = 0  # games that reached the round cap
    rounds: int = 0

    def __add__(self, other):
        return Score(*(getattr(self, key) + getattr(other, key) for key in self.__struct_fields__))

    @property
    def games(self):
        return self.wins + self.losses + self.draws

    @property
    def share(self):
        """Of all games, those won."""
        return self.wins / self.games

    @property
    def points(self):
        """Out of 100, with a draw as half a win."""
        return 100 * (self.wins + self.draws / 2) / self.games

    def __str__(self):
        margin = 196 * sqrt(self.share * (1 - self.share) / self.games)
        return (
            f"{self.share:4.0%} ±{margin:.0f} of {self.games}, {self.draws} drawn, "
            f"{self.capped} capped, {self.rounds / self.games:.1f} rounds"
        )


def score_of(end, side, last):
    winners = end.result.winners if end.result else ()
    capped = end.round >= last and (end.result is None or end.result.called)
    won, lost = side in winners, bool(winners) and side not in winners
    return Score(int(won), int(lost), int(not winners), int(capped), end.round)


def fleets(rules, ours, theirs, side=0, apart=12, rulings=()):
    """A battle as a forecast begins it, with the designs `ours` on that side."""
    sides = [theirs, ours] if side else [ours, theirs]
    return ready(skirmish(rules, sides, apart, dict(rulings)))


def game(battle, tactic, side, seed, watch=None):
    """The end of one game. `watch(battle, order)` is told of every order of either side."""
    dice, last = Sampler(Random(seed).random), engine.last_round(battle)
    memory, random, steps = {}, Random(~seed << 20), 0
    while battle.result is None and battle.agenda:
        waiting = engine.decision(battle) if battle.round <= last else None
        before = battle.round
        if waiting is None:
            battle = engine.bot_step(battle, dice, last)
        else:
            turn = Turn(battle, waiting, memory, random)
            ours = tactic and turn.ship.side == side and not waiting.bots_choose
            order = turn.first_allowed(tactic(turn) or ()) if ours else turn.bot
            if watch:
                watch(battle, order)
            battle = engine.obey(battle, order, dice)
        steps = steps + 1 if battle.round == before else 0
        assert steps < MOST_STEPS_A_ROUND, f"game {seed} has stalled in round {before}"
    return battle


def match(rules, ours, theirs, tactic=None, games=400, apart=12, seed=0, rulings=(), watch=None):
    """The score of `ours`, played by a tactic or else by the bot.

    Each run of dice is played twice, once from each side, so that much of the luck cancels.
    """
    battles = [fleets(rules, ours, theirs, side, apart, rulings) for side in (0, 1)]
    score = Score()
    for run in range(games):
        side = run % 2
        end = game(battles[side], tactic, side, seed << 32 | run // 2, watch)
        score += score_of(end, side, engine.last_round(battles[side]))
    return score
