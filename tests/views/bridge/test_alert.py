"""The party's condition in a word."""

import pytest

from shipyard_gui.rules.books.zerospace.state import Outage
from shipyard_gui.rules.registry import book
from shipyard_gui.views.bridge.party import alert
from tests.rules.books.exatmo.scenes import hurt
from tests.rules.missions.scenes import mission


def words(battle):
    return alert(battle, battle.ships[0]).words


def test_a_whole_ship_is_green(book_id):
    assert words(mission(book_id, ["Frigate"], ["Frigate"])) == "Condition green"


@pytest.mark.parametrize("system", ["weapons", "defenses"])
def test_zs29_a_system_that_is_knocked_out_is_an_alert(system):
    battle = mission("zerospace", ["Frigate"], ["Frigate"])
    assert words(battle.altered(0, outages=(Outage(system, 1, 1),))) == "Yellow alert"


def test_so_is_a_part_that_is_gone_under_greinar():
    battle = mission("greinar", ["Frigate"], ["Frigate"])
    figure = next(
        f for f in book("greinar").gm.figures(battle, battle.ships[0]) if "ensor" in f.label
    )
    assert words(figure.setter(battle, battle.ships[0], 0)) == "Yellow alert"


def test_so_it_is_under_exatmo():
    assert words(hurt(mission("exatmo", ["Frigate"], ["Frigate"]), 0, guns=0)) == "Yellow alert"


def test_a_way_of_losing_is_named_only_once_it_is_near():
    battle = mission("greinar", ["Frigate"], ["Frigate"])
    plating = book("greinar").display.bars(battle, battle.ships[0])[0].full
    bare = battle.altered(0, plating_lost=plating, total=1)
    assert (words(bare), alert(bare, bare.ships[0]).warning) == ("Yellow alert", "")
    beaten = bare.altered(0, total=2 * plating)
    assert alert(beaten, beaten.ships[0]).warning == "All modules: ship lost below 0"
