"""A round of bot play at the table, with its log, grows no faster than the fleet."""

from time import process_time

import pytest
from msgspec.structs import replace

from shipyard_gui.play.commands import Begin
from shipyard_gui.play.game import Game
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import MODULES


def first_round(rules, ships, seed):
    battle = skirmish(rules, [[template("Frigate")] * (ships // 2)] * 2)
    game = Game(Play(replace(battle, ships=tuple(replace(s, bot=True) for s in battle.ships))))
    game.send(Begin(seed))
    start = process_time()
    while game.play.battle.round <= 1 and not game.play.battle.result:
        game.let_bot_act()
    return process_time() - start


@pytest.mark.parametrize("rules", MODULES)
def test_a_round_of_ten_times_the_ships(record, rules):
    first_round(rules, 200, 9)  # so that the bots' first sums flatter neither
    few = sum(first_round(rules, 50, seed) for seed in range(1, 5)) / 4
    many = first_round(rules, 500, 1)
    detail = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms"
    record(f"a round of bot play, 500 ships to 50, {rules}", many / few, 12, detail)
