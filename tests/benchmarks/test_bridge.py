"""The players' screen at 1920×1080, in processor time. A frame is 16 ms."""

from statistics import median
from time import thread_time

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from shipyard_gui.paths import bundled
from shipyard_gui.play.audience import audience
from shipyard_gui.play.flow import asked
from shipyard_gui.rules.registry import MODULES
from shipyard_gui.storage import files
from tests.benchmarks.test_board import frames
from tests.commands import answer, begin, bot_move
from tests.views.bridge.test_bridge import Tv
from tests.views.conftest import home, start, window  # noqa: F401
from tests.views.gm import Gm, scenario, settle


def busy(work):
    began = thread_time()
    work()
    QApplication.processEvents()
    return thread_time() - began


@pytest.mark.parametrize("path", sorted((bundled("ships") / "battles").glob("*.toml")), ids=str)
def test_frames(qtbot, record, path):
    tv, now = Tv(1920, 1080), files.load(path)
    qtbot.addWidget(tv)
    tv.show()
    now = begin(replace(now, battle=replace(now.battle, real_dice=True)), 11)
    tv.show_play(now)
    showings, wholes, moving = [], [], []
    for _ in range(120):
        if now.battle.result:
            break
        now = answer(now, "") if asked(now) else bot_move(now)
        tv.follow(lambda now=now: audience(now))
        tv._soon.blockSignals(True)
        steps = [busy(tv.work) for _ in range(5)]
        showings.append(max(steps))
        wholes.append(sum(steps))
        for _ in range(12):
            tv.now += 0.1
            if tv.effects:
                moving.append(busy(tv.next_frame))
    frames(record, f"The players' screen after an action, {path.stem}", wholes, at_most=2)
    frames(record, f"Its longest stretch without input, {path.stem}", showings)
    frames(record, f"A frame of its shots and explosions, {path.stem}", moving)


@pytest.mark.parametrize("book_id", MODULES)
def test_an_action_with_the_screen_up(window, record, book_id):  # noqa: F811
    def actions(screen_up):
        sides = (["Battleship"] * 2, ["Battleship"] * 2)
        play = scenario(book_id, *sides, apart=6, players=True)
        play = begin(replace(play, battle=replace(play.battle, real_dice=False)), 5)
        gm, times = Gm(window, window.open_value(play)), []
        if screen_up:
            gm.page.showing.toggle()
            gm.page.showing.screen.resize(1920, 1080)
            window.activateWindow()
        for _ in range(40):
            if gm.battle.result:
                break
            if screen := gm.page.showing.screen:  # it is drawn between actions
                screen.catch_up()
                settle()
                screen._frames.stop()
                screen._soon.blockSignals(True)
            settle()
            times.append(busy(lambda: QTest.keyClick(gm.board, Qt.Key.Key_Return)))
        gm.page.shut()
        return times

    actions(False)
    runs = [median(actions(screen_up)) for screen_up in (True, False, True, False)]
    up, down = min(runs[::2]), min(runs[1::2])
    detail = f"{up * 1000:.1f} ms against {down * 1000:.1f} ms"
    record(f"The GM's action with the players' screen up, {book_id}", up / down, 1.1, detail)
