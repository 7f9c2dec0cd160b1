"""Work that outlasts a blink shows a bar, can be cancelled, and takes no other input."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QUndoView

from shipyard_gui.controllers import long_work
from shipyard_gui.play.state import Play
from shipyard_gui.storage import files
from tests.play.test_handfuls import begun, play_until
from tests.views.gm import LEFT, Gm, scenario


@pytest.fixture
def all_is_long(monkeypatch):
    def from_now_on():
        monkeypatch.setattr(long_work, "_UNNOTICED", 0)
        monkeypatch.setattr(long_work, "_BETWEEN_LOOKS", 0)

    return from_now_on


def meanwhile(window, act):
    """Do this at the first look that the work gives the window."""

    def once(*_):
        long_work.wait.progressed.disconnect(once)
        QTimer.singleShot(0, act)

    assert window.waiting.isHidden()
    long_work.wait.progressed.connect(once)


def duel(window, bots=False):
    battle = scenario("exatmo", ["Battleship"], ["Battleship"]).battle
    ships = tuple(replace(ship, bot=bots) for ship in battle.ships)
    return Gm(window, window.open_value(Play(replace(battle, ships=ships))))


@pytest.mark.parametrize("by_key", [False, True])
def test_cancel_leaves_the_battle_as_it_was(window, all_is_long, by_key):
    gm, seen = duel(window), []
    before = gm.controller.play

    def cancel():
        seen.append((window.waiting.isVisible(), window.waiting.doing.text()))
        if by_key:
            QTest.keyClick(window.focusWidget(), Qt.Key.Key_Escape)
        else:
            QTest.mouseClick(window.waiting.cancel, LEFT)

    all_is_long()
    meanwhile(window, cancel)
    gm.go()
    assert seen == [(True, "Playing…")] and window.waiting.isHidden()
    assert gm.controller.play is gm.controller.game.play is before
    assert "cancelled" in gm.page.notice.message.text()
    gm.go()
    assert gm.controller.started


def test_other_input_is_not_taken_meanwhile(window, all_is_long):
    gm = duel(window)

    def meddle():
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_W, Qt.KeyboardModifier.ControlModifier)
        window.close()

    all_is_long()
    meanwhile(window, meddle)
    gm.go()
    assert window.isVisible() and window.page is gm.page
    assert gm.controller.started and gm.page.document.undo.count() == 1


def test_cancelling_a_bots_move_pauses_the_bots(window, all_is_long):
    gm = duel(window, bots=True)
    gm.go()
    before = gm.controller.play
    all_is_long()
    meanwhile(window, window.waiting.cancel.click)
    for _ in range(2):  # the second declaration resolves the turn
        if not gm.controller.paused:
            before = gm.controller.play
            gm.controller.bot_timer.timeout.emit()
    assert gm.controller.paused and gm.controller.play is gm.controller.game.play is before


def test_no_bot_moves_while_its_battle_is_being_saved(window, all_is_long, tmp_path):
    gm, path = duel(window, bots=True), tmp_path / "duel.toml"
    gm.go()
    all_is_long()
    meanwhile(window, gm.controller.bot_timer.timeout.emit)
    window.filing.save(gm.page.document, path)
    assert files.load(path) == gm.controller.play and gm.controller.bot_timer.isActive()


@pytest.mark.parametrize("by_list", [False, True])
def test_cancelling_an_undo_into_a_reopened_battle_loses_no_step(window, all_is_long, by_list):
    game = begun(scenario("greinar", ["Frigate"], ["Frigate"], players=True))
    play_until(game, lambda: game.play.battle.round > 1 and game.stage == "order")
    gm = Gm(window, window.open_value(files.loads(files.dumps(game.play))))
    stack, opened, seen = gm.page.document.undo, gm.controller.play, []
    gm.go()
    latest = gm.controller.play
    assert latest != opened
    if not by_list:
        gm.undo()
    before = gm.controller.play, stack.index(), stack.count(), gm.page.document.modified

    def cancel():
        seen.append((window.waiting.cancel.isVisible(), window.waiting.doing.text()))
        QTest.mouseClick(window.waiting.cancel, LEFT)

    all_is_long()
    meanwhile(window, cancel)
    history = gm.page.findChild(QUndoView)
    if by_list:
        line = history.visualRect(history.model().index(0, 0))
        QTest.mousePress(history.viewport(), LEFT, pos=line.center())
        QTest.qWait(1)
    else:
        gm.undo()
    assert seen == [(True, "Undoing…")] and "cancelled" in gm.page.notice.message.text()
    assert (gm.controller.play, stack.index(), stack.count(), gm.page.document.modified) == before
    assert [line.row() for line in history.selectedIndexes()] == [stack.index()]
    stack.setIndex(0)
    assert len(gm.controller.play.log) < len(opened.log)
    stack.setIndex(stack.count())
    assert gm.controller.play is latest
