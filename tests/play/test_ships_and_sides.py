"""How many ships a battle takes, and who runs one that changes sides."""

import pytest

from shipyard_gui.analysis.changes import Plan
from shipyard_gui.analysis.nudges import numbers
from shipyard_gui.play.deciders import decider
from shipyard_gui.rules.battle import scenario
from shipyard_gui.rules.battle.changes.setting import AddSide, RemoveSide, SetBots
from shipyard_gui.rules.battle.changes.ships import AddShips, ChangeSide
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Refused
from shipyard_gui.storage import files
from tests.commands import begin, overridden
from tests.filing import fleets

FRIGATE = template("Frigate")


@pytest.fixture
def emptied(darts):
    """Two ships, and the blanks of 498 more."""
    now = fleets(darts)
    for change in (AddSide(), AddShips(FRIGATE, 2, 498), RemoveSide(2)):
        now = overridden(now, change)
    return now


def test_removed_ships_do_not_count_in_play_or_in_files(emptied):
    full = overridden(emptied, AddShips(FRIGATE, 1, 498))
    with pytest.raises(Refused, match="at most 500 ships"):
        overridden(full, AddShips(FRIGATE, 1))
    for now in (full, begin(full, 1)):
        assert files.loads(files.dumps(now)) == now


def test_nor_in_the_tuner(emptied):
    assert len(numbers(Plan.unchanged(emptied.battle, 0), 1).battle().ships) == 501
    full = overridden(emptied, AddShips(FRIGATE, 1, 498))
    assert numbers(Plan.unchanged(full.battle, 0), 1) is None


def test_blanks_have_a_limit_of_their_own(emptied, monkeypatch):
    monkeypatch.setattr(scenario, "MOST_EVER", 500)
    with pytest.raises(Refused, match="counting those removed"):
        overridden(emptied, AddShips(FRIGATE, 1))


def test_a_ship_that_changes_sides_is_run_as_its_new_side_is(darts):
    now = begin(overridden(fleets(darts, 4), SetBots(1, True)), 1)
    assert not overridden(now, ChangeSide(2, 0)).battle.ships[2].bot
    assert decider(now).who != "bot"
    assert decider(overridden(now, ChangeSide(decider(now).ship, 1))).who == "bot"
