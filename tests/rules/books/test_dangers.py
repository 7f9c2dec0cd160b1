"""Every book says how near a ship is to being beaten."""

from random import Random

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.secrets import masked
from shipyard_gui.rules.battle.ship import LOST
from shipyard_gui.rules.blocks import nearest_danger
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import book


def duel(book_id):
    return skirmish(book_id, [[template("Heavy cruiser")], [template("Frigate")]])


def test_a_whole_ship_is_as_far_as_can_be_from_every_danger(book_id):
    battle, display = duel(book_id), book(book_id).display
    for ship in battle.ships:
        assert {danger.margin for danger in display.dangers(battle, ship)} == {1}
        assert {bar.share for bar in display.bars(battle, ship)} == {1}


def test_a_masked_ship_shows_no_danger_and_no_bar(book_id):
    battle, display = duel(book_id), book(book_id).display
    ship = masked(battle, battle.ships[0])
    assert display.dangers(battle, ship) == display.bars(battle, ship) == ()


def test_a_ship_is_beaten_when_its_nearest_danger_has_come(book_id):
    display, beaten = book(book_id).display, 0
    for seed in range(8):
        battle = engine.play_out(engine.begun(duel(book_id)), Sampler(Random(seed).random))
        for ship in battle.ships:
            nearest = nearest_danger(display.dangers(battle, ship))
            if ship.out in LOST:
                beaten += nearest.margin == 0
            else:
                assert nearest.margin > 0
                assert display.bars(battle, ship)[-1] == nearest.track
    assert beaten >= 6  # a Greinar engine may explode first
