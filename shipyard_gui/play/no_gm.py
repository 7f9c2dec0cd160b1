"""Players who share one laptop with no GM: who has it, and all that the window may show them.

A side sees what the players' screen would show if it alone were the players. Between two sides
the curtain is drawn, and the window has only what everybody knows.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.menus import Menu, Offer, Order
from ..rules.battle.secrets import confidants, unseen_by_all, view, with_players
from ..rules.battle.state import Battle, Decision
from ..rules.design.fields import Choice, Choices, Field
from ..rules.dice.luck import Luck
from ..rules.values import NOBODY
from . import recap
from .audience import audience, seen_roll
from .commands import GiveAhead
from .game import Game
from .gm_commands import FreeRoll, Skip
from .handfuls import Handful, handful
from .log import Log
from .shown_choices import is_telling, without_figures
from .state import Command, Play
from .table_dice import Ask, title

NO_GM = "Only a GM can do that, and this battle has none."


def has_no_gm(battle: Battle) -> bool:
    """Set-up is open to all, and so is everything once the battle is over."""
    return battle.no_gm and battle.started and battle.result is None


class Seen(Struct, frozen=True):
    """What stands in for the game in the window. Its play has no agenda, seed or history."""

    play: Play
    headline: str
    acting: int = NOBODY
    waiting: Decision | None = None
    handful: Handful | None = None


class Laptop:
    def __init__(self) -> None:
        self.sides = frozenset[int]()  # whose view is up
        self.due = NOBODY  # the side that must take it before play goes on

    def follow(self, game: Game) -> None:
        """The curtain falls as soon as another side has anything to do."""
        battle, who = game.play.battle, game.decider
        self.due = NOBODY
        if together := confidants(battle):
            self.sides = together
        elif who.who == "side" and who.side not in self.sides:
            self.sides = frozenset()
            if not (game.ask and _is_open(game.ask, battle)):
                self.due = who.side

    def take(self) -> None:
        if self.due != NOBODY:
            self.sides, self.due = frozenset((self.due,)), NOBODY

    def allows(self, command: Command) -> bool:
        if isinstance(command, FreeRoll):
            return True
        a_players = command.is_move or isinstance(command, GiveAhead)
        return a_players and not isinstance(command, Skip) and self.due == NOBODY

    def seen(self, game: Game) -> Seen:
        real = game.play
        shown = audience(Play(with_players(real.battle, self.sides), real.log, real.luck), None)
        battle, ship = shown.battle, game.decider.ship
        play = Play(battle, Log(shown.entries), Luck(ahead=real.luck.ahead))
        stage = recap.stage(replace(battle, agenda=real.battle.agenda))
        if self.due != NOBODY:
            return Seen(play, f"{stage} · {real.battle.sides[self.due].name} to play")
        if ship in unseen_by_all(real.battle, self.sides):
            return Seen(play, stage)
        rolls = handful(real)
        if rolls:
            coming = tuple(_discreet_ask(ask, battle) for ask in rolls.coming)
            rolls = replace(rolls, coming=coming).placed_in(play.log)
        waiting = game.waiting if game.decider.side in self.sides else None
        return Seen(play, f"{stage} · {recap.next_up(real)}", ship, waiting, rolls)

    def menu(self, real: Battle, seen: Seen, draft: Order) -> Menu | None:
        """The waiting choices, made without the others' secrets and shown without their figures."""
        if seen.waiting is None:
            return None
        menu = seen.waiting.menu(view(real, self.sides), draft)
        veiled = {ship.id for ship in seen.play.battle.ships if ship.masked}
        aimed = menu.target in veiled
        offers = tuple(_discreet_offer(offer, veiled, aimed) for offer in menu.offers)
        settings = tuple(map(_discreet_setting, menu.settings)) if aimed else menu.settings
        return replace(menu, offers=offers, settings=settings)


def _is_open(ask: Ask, battle: Battle) -> bool:
    """Whether it can be rolled in front of everybody."""
    return not ask.roll.secret and unseen_by_all(battle, frozenset()).isdisjoint(ask.ships)


def _discreet_ask(ask: Ask, battle: Battle) -> Ask:
    ask = replace(ask, so_far=(), rolled=())  # those that may be seen are in the log
    roll, _, telling = seen_roll(ask, battle)
    if not telling:
        return ask
    roll = replace(roll, pool=roll.thrown, modifiers=(), extra=(), skill=None)
    return replace(ask, roll=roll, title=title(battle, roll), need="", chance=None, against="")


def _discreet_offer(offer: Offer, veiled: set[int], aimed: bool) -> Offer:
    if not is_telling(offer, veiled, aimed):
        return offer
    return replace(offer, detail="", question=None, also_needed=(), other_shots=())


def _discreet_setting(setting: Field) -> Field:
    kind = setting.kind
    if isinstance(kind, Choice | Choices):
        picked: Any = setting.default if isinstance(kind, Choices) else (setting.default,)
        options = tuple(
            replace(option, label=without_figures(option.label), help="")
            for option in kind.options
            if not option.telling or option.value in picked
        )
        kind = replace(kind, options=options)
    return replace(setting, label=without_figures(setting.label), kind=kind, odds="")
