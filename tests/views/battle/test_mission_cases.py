"""A chase, an escort and a capture that 1.0.0 saved: given goals, forecast, and played out."""

from pathlib import Path

from shipyard_gui.play.commands import Begin
from shipyard_gui.rules.battle import goals
from shipyard_gui.storage import files
from tests.rules.missions.scenes import tally
from tests.views.battle.test_missions import from_button
from tests.views.gm import Gm

CASES = Path(__file__).parents[2] / "cases"


def opened(window, name, kind, ship):
    """With the goal of the party's that is about to be set."""
    gm = Gm(window, window.open_value(files.load(CASES / f"{name}.toml")))
    from_button(gm.page.setup.cards[0].aims.add, kind)
    gm.click(ship)
    return gm


def played_out(gm):
    """Whether the party has won, which must be just when its goal is met."""
    assert 0 < tally(gm.battle, 20).chance(0) <= 1
    gm.controller.send(Begin(1))
    gm.play_until(lambda: gm.battle.result)
    won = 0 in gm.battle.result.winners
    assert won == (goals.standing(gm.battle, 0, over=True) == "met")
    assert gm.page.result.verdict.text() == gm.battle.verdict
    return won


def test_the_chase_is_won_by_getting_away(window):
    gm = opened(window, "chase", "Escape", "Wayward Star")
    gm.go()
    assert played_out(gm) == (gm.battle.verdict == "Victory for Party: Wayward Star escapes")


def test_the_escort_is_won_by_the_freighter_reaching_its_jump_point(window):
    gm = opened(window, "escort", "Reach", "Molly Malone")
    gm.click(gm.battle.markers[0].at)
    gm.go()
    assert played_out(gm) == ("Molly Malone reaches Jump point" in gm.battle.verdict)


def test_a_capture_among_asteroids_with_a_wing_arriving(window):
    gm = opened(window, "capture", "Capture", "Magpie")
    gm.go()
    gm.right_click(gm.battle.markers[0].at, "Make it terrain")
    gm.right_click("Gnat 1", "Form a wing", "With all")
    assert played_out(gm) == gm.ship("Magpie").taken
    assert "Talon wing arrives" in gm.log and "Asteroids" in gm.log
