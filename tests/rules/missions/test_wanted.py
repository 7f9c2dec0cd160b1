"""Which ships a side wants whole, and which of its own it counts on."""

from msgspec.structs import replace

from shipyard_gui.rules.battle import morale, prizes
from shipyard_gui.rules.battle.sides import Goal
from tests.rules.missions.scenes import under_way


def test_a_capture_that_names_no_ship_wants_any_enemy():
    def wanted(goal):
        battle = under_way(goal)
        return [ship.name for ship in battle.ships[2:] if prizes.is_wanted(battle, 0, ship)]

    assert wanted(Goal(0, "capture")) == ["Jackal", "Gnat"]
    assert wanted(Goal(0, "capture", (3,))) == ["Gnat"]
    assert wanted(Goal(0, "defeat")) == []


def test_a_friend_that_has_fled_lends_no_courage():
    battle = under_way()

    def hope(fate):
        return morale._Race(battle.put(replace(battle.ships[1], out=fate))).hope(0)[0]

    assert hope("escaped") == hope("removed") < hope("")
