"""What Enter does and when a bot takes over, with no window."""

import pytest

from shipyard_gui.play.commands import GiveOrder, typed_roll
from shipyard_gui.play.game import Game
from shipyard_gui.play.gm_commands import Edit
from shipyard_gui.play.state import Command, Play
from shipyard_gui.rules.battle.changes.base import Change
from shipyard_gui.rules.battle.changes.setting import SetBots, SetSide
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Refused


@pytest.fixture
def game(darts):
    battle = skirmish(darts, [[template("Frigate")]] * 2, apart=3)
    game = Game(Play(battle))
    game.send(Edit((SetSide(0, "players", True), SetBots(1, True))))
    return game


def enter(game):
    if command := game.go_on(Order()):
        game.send(command)


def test_enter_leads_from_set_up_to_an_order_a_roll_and_the_bots(game):
    seen = []
    for step in (
        enter,
        enter,
        lambda game: game.send(typed_roll(game.play, "1")),
        Game.let_bot_act,
    ):
        step(game)
        seen.append((game.stage, game.decider.who, game.decider.side, game.bot_delay))
    assert seen == [
        ("order", "side", 0, None),
        ("roll", "side", 0, None),
        ("bots", "bot", 1, 450),
        ("order", "side", 0, None),
    ]
    assert game.last.joined


def test_bots_wait_in_a_resumed_battle_until_enter_or_the_gm_takes_over(game):
    enter(game)
    game.send(GiveOrder(Order("wait")))
    resumed = Game(game.play)
    assert (resumed.stage, resumed.bot_delay) == ("bots", None)
    resumed.take_over()
    assert resumed.stage == "order"
    resumed = Game(game.play)
    enter(resumed)
    assert resumed.bot_delay and resumed.play is game.play


@pytest.mark.parametrize("by_gm", [False, True])
def test_a_move_frees_bots_that_an_undo_held_but_not_those_that_the_gm_paused(game, by_gm):
    enter(game)
    game.pause(True) if by_gm else game.hold_bots()
    game.send(GiveOrder(Order("wait")))
    assert game.paused == by_gm


def test_a_refused_command_changes_nothing(game):
    enter(game)
    before = game.play
    with pytest.raises(Refused):
        game.send(GiveOrder(Order("ram")))
    assert game.play is before


def test_every_command_and_change_has_a_name_of_its_own():
    def leaves(base):
        return [leaf for each in base.__subclasses__() for leaf in leaves(each) or [each]]

    assert all(kind.__struct_config__.tag.islower() for kind in leaves(Command) + leaves(Change))
