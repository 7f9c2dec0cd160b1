"""Forming wings and flying a carrier's, with the mouse and the keyboard."""

from pathlib import Path

from shipyard_gui.rules.battle.changes.missions import SetOrder
from shipyard_gui.rules.battle.changes.ships import SetBot, SetShip
from shipyard_gui.rules.battle.changes.wings import FormWing
from shipyard_gui.rules.battle.ship import StandingOrder
from shipyard_gui.storage import files
from shipyard_gui.views.battle.setup_panel import SideCard
from shipyard_gui.views.board.labels import mark_lines
from shipyard_gui.views.board.scene import scene_of
from tests.commands import overridden
from tests.views.gm import Gm, scenario

CASES = Path(__file__).parents[2] / "cases"
FIGHTERS = ["Fast attack craft"] * 3


def lines(gm):
    return [token.name for token in gm.page.order.tokens]


def test_a_swarm_is_formed_into_a_wing_with_one_token_one_line_and_one_roll(window):
    gm = Gm(window, window.open_value(files.load(CASES / "swarm.toml")))
    assert gm.controller.menu.offer("open").detail.startswith("Must win 13 pursuit rolls")
    gm.right_click("Gnat 3", "Form a wing", "With all 11 others")
    assert lines(gm)[3:] == ["Talon wing ×12", "Long Division"]
    assert len(gm.board.pieces) == 5
    away = gm.controller.menu.offer("open")
    assert away.label == "Move away from Talon wing"
    assert away.detail == "Must win 2 pursuit rolls: Talon wing and 1 more"
    gm.undo()
    assert len(gm.board.pieces) == 16


def test_a_wing_is_renamed_gives_up_a_craft_and_is_broken_up(window, book_id):
    gm = Gm.starting(window, scenario(book_id, FIGHTERS, ["Frigate"], apart=9))
    first = "Fast attack craft 1"
    gm.right_click(first, "Form a wing", "With all")
    gm.right_click(first, "Its wing", "Rename it")
    gm.fill(name="<b>Red & Co")
    assert "<b>Red & Co ×3" in lines(gm)
    gm.right_click(first, "Its wing", "Fast attack craft 3", "Take it out")
    assert {"<b>Red & Co ×2", "Fast attack craft 3"} < set(lines(gm))
    gm.right_click(first, "Its wing", "Break it up")
    assert len(lines(gm)) == len(gm.board.pieces) == 4


def test_enter_launches_a_carriers_wing_and_it_can_land_again(window, book_id):
    gm = Gm.starting(window, scenario(book_id, ["Carrier"], ["Dreadnought"], apart=30))
    assert gm.board.scene.tokens[0].marks[0] == "12 craft aboard"
    gm.play_until(lambda: len(gm.battle.ships) > 2)
    assert "Talon wing ×6" in lines(gm) and len(gm.board.pieces) == 3
    gm.play_until(lambda: gm.controller.acting == 2 and gm.controller.menu.offer("land aboard"))
    gm.controller.move(2, gm.battle.ships[0].at, as_gm=True)
    gm.choose("land aboard")
    assert "Talon wing lands on Carrier 1" in gm.log
    assert 2 not in gm.board.pieces


def test_set_up_lists_a_wing_on_one_line_with_its_round_first(window, darts):
    play = overridden(scenario(darts, FIGHTERS, ["Frigate"]), FormWing((0, 1, 2)))
    gm = Gm(window, window.open_value(overridden(play, SetShip(0, "arrives", 3))))
    listed = gm.page.findChild(SideCard).ships
    assert listed.count() == 1 and listed.item(0).text().startswith("Talon wing ×3 · round 3 · ")
    gm.controller.select(2)
    assert listed.currentRow() == 0


def test_a_carriers_standing_order_has_a_line_of_its_own_on_its_token(darts):
    play = overridden(scenario(darts, ["Carrier", "Tanker"], ["Frigate"]), SetBot(0, True))
    battle = overridden(play, SetOrder(0, StandingOrder("guard", 1))).battle
    marks = scene_of(battle).tokens[0].marks
    assert mark_lines(marks) == ["Told to guard Tanker 1", "12 craft aboard"]
    assert mark_lines(("Evasive", "Shields", "Held")) == ["Evasive · Shields …"]
