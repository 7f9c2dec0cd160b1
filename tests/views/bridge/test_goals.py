"""The players' own goals are on their screen, and an enemy's are not."""

import pytest

from shipyard_gui.paths import bundled
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.changes.missions import PutGoal
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.storage import files
from tests.commands import overridden
from tests.views.bridge.test_bridge import Tv


@pytest.mark.parametrize(("side", "shown"), [(0, True), (1, False)])
@pytest.mark.parametrize("goal", [("protect", (), None), ("hold", (), hexes.from_grid(20, 17))])
def test_a_new_goal_changes_the_picture_only_if_it_is_theirs(qapp, side, shown, goal):
    before = files.load(bundled("ships") / "battles" / "zerospace-first-contact.toml")
    after = overridden(before, PutGoal(Goal(side, *goal, round=5)))
    assert (Tv().show_play(before) != Tv().show_play(after)) == shown
