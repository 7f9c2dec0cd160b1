"""Goals, morale and standing orders as a GM types them."""

import pytest
from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.changes.ships import RemoveShip, SetShip
from shipyard_gui.rules.battle.ship import StandingOrder
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.storage import files
from shipyard_gui.storage.errors import FileError
from tests.commands import overridden

TYPED = """
rules = "zerospace"
sides = [
    { name = "Convoy", players = true },
    { name = "Wreckers", bots = true, morale = "Cautious" },
]

[[goals]]
side = "Convoy"
kind = "reach"
ships = ["Patient Ox"]
at = "32,15"
radius = 1
round = 8

[[goals]]
Side = "wreckers"
kind = "Capture"
ships = "patient ox"

[[ships]]
design = "Corvette"
side = "Wreckers"
morale = "fanatical"
standing_order = { kind = "hunt", ship = "Patient Ox" }

[[ships]]
name = "Patient Ox"
design = "Freighter"
side = "Convoy"
"""


def test_a_typed_mission_reads_as_meant_and_is_written_by_name():
    now = files.loads(TYPED)
    battle = now.battle
    reach = Goal(0, "reach", (1,), hexes.from_grid(32, 15), 1, 8)
    assert battle.goals == (reach, Goal(1, "capture", (1,)))
    assert [side.morale for side in battle.sides] == ["steady", "cautious"]
    assert battle.ships[0].morale == "fanatical"
    assert battle.ships[0].standing_order == StandingOrder("hunt", 1)
    text = files.dumps(now)
    assert files.loads(text) == now and 'ships = ["Patient Ox"]' in text and 'at = "32,15"' in text


@pytest.mark.parametrize("change", [SetShip(0, "name", "Patient Ox"), RemoveShip(1)])
def test_a_goal_is_saved_when_a_name_no_longer_says_which_ship(change):
    now = overridden(files.loads(TYPED), change)
    assert files.loads(files.dumps(now)).battle == now.battle


def test_a_goal_that_has_gone_bad_in_set_up_still_saves():
    now = files.loads(TYPED)
    now = replace(now, battle=now.battle.put(replace(now.battle.ships[1], side=1)))
    assert files.loads(files.dumps(now)) == now


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ('["Patient Ox"]', '["Patient Fox"]', 'Did you mean "Patient Ox"'),
        ('"reach"', '"escort"', "The choices are: defeat, capture, escape, reach, protect, hold"),
        ('side = "Convoy"\nkind', 'side = "Convey"\nkind', 'Did you mean "Convoy"'),
        ('at = "32,15"', "", "the centre of the area"),
        ('at = "32,15"', 'at = "east"', "a column and a row"),
        ('"reach"', '"escape"', "a goal to escape has no area"),
        ("round = 8", "round = 0", "round"),
        ("round = 8", "rounds = 8", "Did you mean round"),
        ("radius = 1", "radius = -1", "at least 0"),
        ('rules = "zerospace"', 'rules = "zerospace"\nround = 9', "has passed"),
        ('"zerospace"', '"exatmo"', "Exatmo has no map"),
        ('"Cautious"', '"brave"', "cautious, steady, fanatical"),
        ('design = "Corvette"', 'design = "Corvette"\nname = "Patient Ox"', "any of 2 ships"),
        (', ship = "Patient Ox"', "", "is missing"),
    ],
)
def test_a_bad_goal_is_refused_with_its_cause(good, bad, cause):
    assert TYPED.count(good) == 1
    with pytest.raises(FileError, match=cause):
        files.loads(TYPED.replace(good, bad))


def test_holding_needs_its_round():
    with pytest.raises(FileError, match="the round at whose end"):
        files.loads(TYPED.replace('"reach"', '"hold"').replace("round = 8", ""))
