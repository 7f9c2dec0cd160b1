import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from shipyard_gui.rules import hexes
from tests.views.gm import Gm, press, scenario


@pytest.fixture
def gm(window, darts):
    return Gm.starting(window, scenario(darts, ["Frigate"], ["Corvette", "Corvette"], players=True))


def test_figures_are_edited_with_a_reason_and_undone(gm):
    gm.right_click("Corvette 1", "Edit figures")
    gm.fill(hull=1, reason="An old wound")
    assert gm.log == "GM: sets Corvette 1's Hull from 3 to 1 | An old wound"
    gm.undo()
    assert gm.ship("Corvette 1").state.count == 0 and gm.log == ""


def test_a_name_stays_text_everywhere(gm):
    name = "<b>R&D</b> {0} | x"
    gm.right_click("Frigate 1", "Rename")
    gm.fill(name=name)
    gm.choose("throw")
    assert name in gm.page.headline.text() and f"{name} throws at Corvette 1" in gm.log
    log = gm.page.log
    assert any(name in log._measure(row)[2].toPlainText() for row, _ in log.boxes())
    tooltip = gm.page.order.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;R&amp;D" in tooltip


def test_sides_order_skipping_and_removal(gm):
    gm.right_click("Corvette 2", "Turn order", "Earlier")
    gm.right_click("Corvette 1", "Change side", "Blue")
    gm.right_click("Frigate 1", "Skip")
    assert gm.controller.acting == 2 and gm.ship("Corvette 1").side == 0
    gm.right_click("Corvette 2", "Remove")
    assert gm.battle.verdict == "Victory for Blue"


def test_a_tilt_shows_in_the_odds_and_the_log(gm):
    gm.menu("GM", "Tilt the next roll")
    gm.fill(bonus=2)
    assert gm.offered("throw").chance == "83%" and gm.page.tilt.text() == "+2 on the next roll"
    gm.go()
    gm.type(2)
    assert "hit | 1d6 [2] +2 GM = 4" in gm.log and gm.page.tilt.text() == ""


def test_a_past_hit_is_overruled_or_rerolled(gm):
    gm.go()
    gm.type(6)
    gm.right_click_last_hit("Overrule")
    gm.fill(reason="Cover")
    assert gm.ship("Corvette 1").state.count == 0 and "the GM makes it miss" in gm.log
    gm.menu("GM", "The last roll", "Reroll")
    QTest.keyClicks(gm.dialog.focusWidget(), "5")
    gm.fill()
    assert gm.ship("Corvette 1").state.count == 1 and "the GM makes it" not in gm.log


def test_reinforcements_wait_for_their_round(gm):
    at = hexes.shifted(gm.ship("Corvette 1").at, (2, 0))
    gm.right_click(at, "Bring in reinforcements")
    QTest.keyClicks(gm.dialog.search, "destroyer (plain")
    gm.fill(arrives=2)
    assert 3 not in gm.board.pieces and gm.board.scene.tokens[3].marks == ("Arrives in round 2",)
    for _ in range(3):
        gm.choose("wait")
    assert (gm.ship("Destroyer 1").side, gm.board.pieces[3].token.at) == (1, at)


def test_free_dice_go_into_the_log(gm):
    gm.menu("Battle", "Roll dice")
    gm.fill(dice="3d8+2")
    assert gm.log.startswith("Free roll of 3d8+2") and "3d8+2" in gm.dialog.note.text()
    assert gm.controller.play.log[-1].audience == ()
    gm.fill(shown=True)
    assert gm.controller.play.log[-1].audience is None


def test_a_letter_is_a_shortcut_while_the_dice_box_is_empty(window, darts):
    gm = Gm.starting(window, scenario(darts, ["Frigate"], ["Frigate"], players=True, typed=True))
    gm.go()
    assert window.focusWidget() is gm.page.panels.roll.entry
    gm.key(Qt.Key.Key_C)
    assert gm.dialog.windowTitle().startswith("Crew of") and not gm.page.panels.roll.entry.text()


def test_the_gm_ends_it_and_saves_a_report_and_a_picture(gm, tmp_path, monkeypatch):
    gm.menu("GM", "End the battle")
    gm.fill(winner="Victory for Orange")
    for name, save in (
        ("report.md", lambda: press(gm.page, "Save the battle report")),
        ("board.png", lambda: gm.menu("Board", "Save as a picture")),
        ("report.md/under a file.md", lambda: press(gm.page, "Save the battle report")),
    ):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_, n=name: (str(tmp_path / n), "")
        )
        save()
    assert "Victory for Orange" in (tmp_path / "report.md").read_text()
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    assert gm.page.notice.property("role") == "warning"


def test_typing_replaces_the_first_value_of_a_dialog(gm):
    gm.menu("GM", "Tilt the next roll")
    QTest.keyClicks(gm.dialog.focusWidget(), "2")
    gm.fill()
    gm.right_click("Frigate 1", "Rename")
    QTest.keyClicks(gm.dialog.focusWidget(), "Heron")
    gm.fill()
    assert (gm.controller.play.luck.tilts[0].bonus, gm.battle.ships[0].name) == (2, "Heron")
