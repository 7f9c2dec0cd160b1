"""The table's commands in short, each giving the play that follows."""

from shipyard_gui.play.commands import Begin, GiveOrder, HandOver, bots_choice, typed_roll
from shipyard_gui.play.gm_commands import Edit
from shipyard_gui.play.history import perform
from shipyard_gui.rules.battle.changes import Change


def begin(now, seed):
    return perform(now, Begin(seed))


def decide(now, order):
    return perform(now, GiveOrder(order))


def answer(now, text):
    return perform(now, typed_roll(now, text))


def hand_over(now):
    return perform(now, HandOver())


def bot_move(now):
    return perform(now, bots_choice(now))


def overridden(now, change, reason=""):
    """After one of the GM's changes, or any other command of the GM's."""
    return perform(now, Edit((change,), reason) if isinstance(change, Change) else change)
