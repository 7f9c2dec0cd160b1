"""Setting missions up and playing them, with the mouse and the keyboard."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.battle.ship import StandingOrder
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.storage import report
from tests.views.gm import Gm, choose_in, click, enter, press, scenario


def from_button(button, *path):
    """A button's menu keeps the click waiting, so the choice is made from a timer."""
    QTimer.singleShot(0, lambda: choose_in(QApplication.activePopupWidget(), *path))
    click(button)


def shown(goal_list):
    rows = [row for row in goal_list.rows if row.isVisible()]
    return [(row.text.text(), row.progress.text()) for row in rows]


def test_an_escort_is_set_up_in_a_few_clicks_and_won_by_pressing_enter(window):
    play = scenario("zerospace", ["Freighter", "Frigate"], ["Patrol ship"], apart=40)
    gm = Gm(window, window.open_value(play))
    aims, editor = gm.page.setup.cards[0].aims, gm.page.goal_editor
    gate = hexes.shifted(gm.ship("Freighter 1").at, (8, -4))
    from_button(aims.add, "Reach")
    assert not editor.confirm.isEnabled()
    gm.click("Freighter 1")
    gm.drag(gate, hexes.shifted(gate, (2, 0)))
    enter(editor.form.editors["deadline"].widget, True)
    gm.go()
    assert gm.battle.goals == (Goal(0, "reach", (0,), gate, 2, 8),) and not gm.controller.started
    assert shown(aims.goals) == [("Get Freighter 1 to 8,15 by round 8", "6 hexes to go")]
    assert [each.area for each in gm.board.scene.areas] == [Area(gate, 2)]
    gm.play_until(lambda: gm.battle.result)
    assert gm.page.result.verdict.text() == "Victory for Blue: Freighter 1 reaches 8,15"
    assert shown(gm.page.goals)[0][1] == "Met"
    assert "- Blue · Get Freighter 1 to 8,15 by round 8: Met" in report.markdown(
        gm.controller.play, False
    )
    press(gm.page, "Play on")
    assert gm.battle.result is None and gm.controller.menu


def test_a_goal_is_set_changed_and_removed_in_mid_battle(window, book_id):
    gm = Gm.starting(window, scenario(book_id, ["Frigate"], ["Corvette", "Corvette"], apart=9))
    editor = gm.page.goal_editor
    gm.menu("Battle", "Add a goal", "For Blue", "Capture")
    gm.click("Corvette 2")
    gm.key(Qt.Key.Key_Escape)
    assert gm.battle.goals == () and not editor.isVisible() and gm.board.picking is None
    gm.menu("Battle", "Add a goal", "For Blue", "Capture")
    gm.click("Frigate 1")  # its own ship cannot be picked
    gm.click("Corvette 2")
    gm.go()
    assert shown(gm.page.goals) == [("Capture Corvette 2", "")]
    click(gm.page.goals.rows[0])
    enter(editor.form.editors["kind"].widget, "Defeat")
    press(editor, "Set this goal")
    assert gm.battle.goals == (Goal(0, "defeat", (2,)),)
    click(gm.page.goals.rows[0])
    press(editor, "Remove it")
    assert gm.battle.goals == () and not gm.page.goals.isVisible()


def test_a_goal_that_cannot_stand_says_why_and_keeps_what_was_picked(window):
    gm = Gm.starting(window, scenario("zerospace", ["Frigate"], ["Frigate"], apart=60))
    gm.play_until(lambda: gm.battle.round == 3)
    editor = gm.page.goal_editor
    gm.menu("Battle", "Add a goal", "For Orange", "Defeat")
    enter(editor.form.editors["deadline"].widget, True)
    enter(editor.form.editors["round"].widget, 2)
    gm.go()
    assert editor.fault.text() == "Round 2 has passed: this is round 3."
    assert editor.isVisible() and gm.battle.goals == ()


def test_standing_orders_are_picked_on_the_board(window, darts):
    gm = Gm(
        window, window.open_value(scenario(darts, ["Frigate", "Tanker"], ["Corvette"], apart=9))
    )
    spot = hexes.shifted(gm.ship("Frigate 1").at, (3, 0))
    gm.right_click("Frigate 1", "Standing order", "Go to")
    gm.click(spot)
    assert gm.ship("Frigate 1").standing_order == StandingOrder("go", at=spot)
    gm.right_click("Frigate 1", "Standing order", "Guard")
    gm.click("Corvette 1")  # an enemy cannot be picked
    gm.click("Tanker 1")
    assert gm.ship("Frigate 1").standing_order == StandingOrder("guard", 1)
    assert gm.board.picking is None and not gm.page.notice.isVisible()


def test_sides_are_allied_and_given_morale_on_their_cards(window, darts):
    gm = Gm(window, window.open_value(scenario(darts, ["Frigate"], ["Frigate"], ["Frigate"])))
    cards = gm.page.setup.cards
    enter(cards[1].bots.widget, True)
    from_button(cards[1].aims.morale, "Fanatical")
    from_button(cards[0].aims.allies, "Allied with Green")
    assert gm.battle.sides[1].morale == "fanatical" and gm.battle.foes(2) == {1}
    from_button(cards[1].aims.allies, "Neutral")
    assert not gm.page.setup.start.isEnabled() and "needs enemies" in gm.page.setup.lack.text()


def test_a_side_offers_to_surrender_and_enter_accepts(window, book_id):
    gm = Gm.starting(window, scenario(book_id, ["Frigate"], ["Corvette"], apart=9))
    gm.menu("Battle", "Sides", "Orange: offer to surrender")
    assert gm.controller.menu.prompt == "Corvette 1 offers to surrender"
    gm.go()
    assert gm.battle.verdict == "Victory for Blue: Corvette 1 surrenders"
    assert gm.board.scene.tokens[1].marks == ("Taken by Blue",)


def test_a_ship_that_is_already_placed_can_be_made_to_arrive_later(window, book_id):
    gm = Gm(window, window.open_value(scenario(book_id, ["Frigate"], ["Corvette", "Carrier"])))
    gm.right_click("Carrier 1", "Arrives in round", "3")
    assert (gm.ship("Carrier 1").out, gm.ship("Carrier 1").arrives) == ("waiting", 3)
    gm.right_click("Carrier 1", "Arrives in round", "Another")
    gm.fill(arrives=0)
    assert not gm.ship("Carrier 1").out
