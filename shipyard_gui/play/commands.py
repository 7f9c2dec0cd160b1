"""The commands of ordinary play: starting, giving orders and rolling dice."""

from typing import ClassVar

from msgspec.structs import replace

from ..rules.battle import engine, wings
from ..rules.battle.menus import Order
from ..rules.battle.state import Battle, Decision
from ..rules.dice.luck import Answer, RollId
from ..rules.dice.pools import Pool
from ..rules.dice.throws import read_throw
from ..rules.values import Refused, counted
from . import copy_numbers
from .deciders import only_bots
from .dice_names import with_dice_names
from .flow import advance, asked, changed, keeps_hand_over
from .outcomes import noting_losses
from .state import Command, Play
from .table_dice import Ask

BOTS_PLAY = "bots play"


def waiting_decision(battle: Battle) -> Decision:
    if waiting := engine.decision(battle):
        return waiting
    raise Refused("No ship is waiting for an order.")


def _waiting_roll(play: Play) -> Ask:
    if ask := asked(play):
        return ask
    raise Refused("No roll is being asked for.")


def _last_shot(play: Play) -> tuple[int, ...]:
    """Who fired it, and at whom."""
    return next((entry.ships[:2] for entry in reversed(play.log) if entry.is_shot), ())


class Begin(Command, frozen=True, tag="begin"):
    seed: int

    def describe(self, play: Play) -> str:
        return "Start the battle"

    def apply(self, play: Play) -> Play:
        luck = replace(play.luck.past_step(), seed=self.seed, handed_over=False)
        names = copy_numbers.in_a_scenario(play.battle)
        log = play.log.plus(copy_numbers.word_to_the_gm(play.battle, names))
        battle = engine.begun(copy_numbers.renamed(play.battle, names))
        return advance(replace(play, battle=battle, log=log, luck=with_dice_names(luck, battle, 0)))


class GiveOrder(Command, frozen=True, tag="give_order"):
    is_move: ClassVar[bool] = True
    order: Order
    by_bot: bool = False

    def describe(self, play: Play) -> str:
        if self.by_bot:
            return BOTS_PLAY
        waiting = waiting_decision(play.battle)
        offer = waiting.menu(play.battle, self.order).offer(self.order.verb)
        return (
            f"{play.battle.ships[waiting.ship].name}, {offer.label if offer else self.order.verb}"
        )

    def apply(self, play: Play) -> Play:
        whole = engine.checked(play.battle, self.order)
        ship = waiting_decision(play.battle).ship
        logged = len(play.log)
        goes_on = self.by_bot and play.luck.ahead and _last_shot(play) == (ship, whole.target)
        play = changed(play, noting_losses(lambda battle, log: engine.obey(battle, whole, log)))
        is_new = not goes_on and any(entry.level == "line" for entry in play.log.since(logged))
        if play.luck.ahead and is_new:
            # A new action must not take the dice that its chooser has seen left over from the last.
            # A bot sees none, so those typed against its shots last while it keeps its target.
            craft = {each.id for each in wings.craft_of(play.battle, play.battle.ships[ship])}
            play = replace(play, luck=play.luck.without_ahead(lambda roll: roll.ship in craft))
        if play.luck.handed_over and not keeps_hand_over(play.battle, ship):  # it broke cover
            play = replace(play, luck=replace(play.luck, handed_over=False))
        return advance(play)


class CallDraw(Command, frozen=True, tag="call_draw"):
    """What bots do when they alone have fought for too long."""

    is_move: ClassVar[bool] = True

    def describe(self, play: Play) -> str:
        return BOTS_PLAY

    def apply(self, play: Play) -> Play:
        return changed(play, lambda battle, _: engine.stalemate(battle))


class EnterRoll(Command, frozen=True, tag="enter_roll"):
    """What a person rolled, for the roll that is being asked for."""

    is_move: ClassVar[bool] = True
    answer: Answer

    def describe(self, play: Play) -> str:
        return f"{_waiting_roll(play).title}, {self.answer.throw or 'rolled by the app'}"

    def apply(self, play: Play) -> Play:
        ask, answer = _waiting_roll(play), self.answer
        if answer.roll != ask.id:
            raise Refused("That roll is no longer being asked for.")
        if answer.pool != ask.roll.thrown:  # the past was corrected, and now it takes other dice
            answer = replace(answer, kept=True)
        luck = play.luck.with_answers([answer]).without_ahead(lambda roll: roll == ask.id)
        return advance(replace(play, luck=luck))


class GiveAhead(Command, frozen=True, tag="give_ahead"):
    """A handful of dice. Each waits for its roll, and then goes in as an EnterRoll of its own."""

    answers: tuple[Answer, ...]

    def describe(self, play: Play) -> str:
        ask, rolls = asked(play), counted(len(self.answers), "roll")
        return f"{play.battle.ships[ask.roll.owner].name}, {rolls}" if ask else rolls

    def apply(self, play: Play) -> Play:
        new = {each.roll: each for each in self.answers if each.roll.round == play.battle.round}
        luck = play.luck.without_ahead(new.__contains__)
        return replace(play, luck=replace(luck, ahead=(*luck.ahead, *new.values())))


class HandOver(Command, frozen=True, tag="hand_over"):
    """Let the app roll everything until a person's next choice."""

    is_move: ClassVar[bool] = True

    def describe(self, play: Play) -> str:
        return "The app rolls the rest"

    def apply(self, play: Play) -> Play:
        luck = play.luck
        typed = [replace(each, kept=True) for each in luck.ahead if not luck.answer(each.roll)]
        luck = replace(luck.with_answers(typed), handed_over=True, ahead=())
        play = advance(replace(play, luck=luck))
        answers = tuple(answer for answer in play.luck.answers if answer not in typed)
        return replace(play, luck=replace(play.luck, answers=answers))


def roll_in_hand(play: Play) -> EnterRoll | None:
    """The waiting roll as it was typed ahead, unless it now takes other dice."""
    if play.luck.ahead and (ask := asked(play)):
        answer = play.luck.typed_ahead(ask.id)
        if answer and answer.pool == ask.roll.thrown:
            return EnterRoll(answer)
    return None


def typed_roll(play: Play, text: str) -> EnterRoll:
    """The command for what a person typed. With no text, the app rolls this one."""
    ask = _waiting_roll(play)
    pool = ask.roll.thrown
    return EnterRoll(Answer(ask.id, pool, read_throw(text, pool) if text.strip() else None))


def bots_choice(play: Play) -> GiveOrder | CallDraw:
    """What a bot would do about the waiting decision, whoever runs that ship."""
    battle = play.battle
    waiting = waiting_decision(battle)
    if battle.round > engine.round_cap(battle) and only_bots(battle):
        return CallDraw()
    if waiting.referee and battle.no_gm:
        return GiveOrder(_rolled_order(play, waiting), by_bot=True)
    return GiveOrder(engine.bot_order(battle, waiting), by_bot=True)


def _rolled_order(play: Play, waiting: Decision) -> Order:
    """A referee's choice, left to the book's own roll for it or else to one die."""
    menu = waiting.menu(play.battle, Order())
    verbs = [offer.verb for offer in menu.offers if not offer.refusal and not offer.minor]
    if "roll" in verbs:
        return menu.order("roll")
    roll = RollId(play.battle.round, waiting.ship, "Referee's choice", len(play.log))
    return menu.order(verbs[play.luck.throw(roll, Pool(1, len(verbs))).natural - 1])
