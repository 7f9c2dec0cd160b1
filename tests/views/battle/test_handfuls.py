import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from shipyard_gui.play.state import Play
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from tests.views.gm import Gm, scenario


@pytest.fixture
def gm(window):
    unarmed = template("Battleship").with_rating("weapons", 0)
    battle = scenario("zerospace", ["Frigate"], [unarmed], players=True).battle
    gm = Gm.starting(window, Play(replace(battle, real_dice=True)))
    gm.play_until(lambda: gm.controller.handful and gm.controller.handful.place == "shot 1 of 6")
    return gm


def results(gm):
    card = gm.page.panels.results
    words = QTextDocumentFragment.fromHtml(card.rows.text()).toPlainText()
    return " ".join(f"{card.title.text()} {words}".split()) if card.isVisible() else ""


def test_a_salvo_is_one_line_shows_what_it_did_and_is_one_undo(gm):
    before, panel = gm.controller.play, gm.page.panels.roll
    QTest.keyClicks(panel.entry, "2 3 2 3 2 3")
    assert [box.text() for box in panel.each.boxes] == list("232323")
    assert panel.enter.text().startswith("Enter these 6 rolls")
    gm.go()
    assert results(gm) == "Frigate 1: 6 shots 1–6 2, 3, 2, 3, 2, 3 miss"
    gm.undo()
    assert gm.controller.play == before and not results(gm)


def test_box_by_box_and_a_bad_box_loses_nothing(gm):
    before, panel = gm.controller.play, gm.page.panels.roll
    panel.each.boxes[0].setFocus()
    for text in ("2", "13", "1 2"):
        QTest.keyClicks(gm.window.focusWidget(), text)
        gm.key(Qt.Key.Key_Tab)
    gm.go()
    assert gm.controller.play == before and panel.fault.text().startswith("Shot 2: 2d6 comes to")
    assert panel.each.boxes[1].hasFocus()
    gm.type("3")
    assert results(gm) == "Frigate 1: 3 shots of 6 1–3 2, 3, 1 2 miss"
    assert panel.dice.text() == "2d6 · shot 4 of 6" and panel.entry.hasFocus()


def test_dice_typed_ahead_are_recovered_and_shown(gm, start, tmp_path):
    gm.type("2, , 3")
    files.save(tmp_path / "b.toml", gm.controller.play)
    again = start()
    panel = again.open_path(tmp_path / "b.toml").panels.roll
    assert [box.text() for box in panel.each.boxes] == ["", "3", "", "", ""]
