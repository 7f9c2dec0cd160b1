"""Both corrections, in at most four clicks, under each book and after a restart."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shipyard_gui.storage import files
from tests.views.gm import LEFT, Gm, click, scenario


def attacks(gm):
    log = gm.controller.play.log
    return [(p, e) for p, e in enumerate(log) if e.kind == "attack" and e.ships[0] == 0]


@pytest.fixture(params=["at once", "after a restart"])
def gm(request, start, book_id, tmp_path):
    """The first ship has fired, and play has gone on."""
    sides = ["Heavy cruiser"], ["Destroyer", "Destroyer"]
    gm = Gm.starting(start(), scenario(book_id, *sides, apart=2, players=True))
    gm.play_until(lambda: attacks(gm) and not gm.controller.ask)
    gm.go()
    gm.roll()
    if request.param == "at once":
        return gm
    files.save(tmp_path / "evening.toml", gm.controller.play)
    window = start()
    return Gm(window, window.open_path(tmp_path / "evening.toml"))


def test_a_roll_is_corrected_in_two_clicks_and_one_undo_takes_it_back(gm):
    before, (place, entry) = gm.controller.play, attacks(gm)[0]
    faces = tuple(1 if face > 1 else 2 for face in entry.faces)
    gm.right_click_entry(place, "Correct this roll")
    dialog = gm.dialog
    QTest.keyClicks(dialog.focusWidget(), " ".join(map(str, faces)))
    QTest.qWait(120)
    assert "No longer happens" in dialog.outlook.toPlainText() and gm.controller.play is before
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert attacks(gm)[0][1].faces == faces and "GM: corrects" in gm.log
    gm.undo()
    assert gm.controller.play is before
    gm.undo()
    assert len(gm.controller.play.log) <= len(before.log) and gm.controller.play != before


def test_an_order_is_corrected_in_four_clicks(gm):
    place, entry = attacks(gm)[0]
    other = 3 - entry.ships[1]
    gm.right_click_entry(place, "Correct this order")
    targets = gm.dialog.targets
    [item] = targets.findItems(gm.battle.ships[other].name, Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(targets.viewport(), LEFT, pos=targets.visualItemRect(item).center())
    click(gm.dialog.confirm)
    again = attacks(gm)[0][1]
    assert (again.ships[1], again.faces) == (other, entry.faces)


def test_dice_that_cannot_be_are_refused_in_place(window, darts):
    gm = Gm.starting(window, scenario(darts, ["Frigate"], ["Frigate"]))
    gm.go()
    gm.right_click_entry(0, "Correct a roll", "Frigate 1: Dart")
    QTest.keyClicks(gm.dialog.focusWidget(), "7")
    QTest.keyClick(gm.dialog.focusWidget(), Qt.Key.Key_Return)
    assert gm.dialog.outlook.toPlainText() == "A d6 shows 1 to 6." and "GM" not in gm.log


def test_an_undo_that_cannot_be_replayed_says_so_and_changes_nothing(window, darts, tmp_path):
    gm = Gm.starting(window, scenario(darts, ["Frigate"], ["Frigate"]))
    gm.go()
    path = tmp_path / "edited.toml"
    path.write_text(files.dumps(gm.controller.play).replace("reach = 5", "reach = 6"), "utf-8")
    gm = Gm(window, window.open_path(path))
    before = gm.controller.play
    gm.undo()
    assert gm.controller.play is before and "edited by hand" in gm.page.notice.message.text()
