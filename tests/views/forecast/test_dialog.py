import multiprocessing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from shipyard_gui.analysis.forecast import RUNS
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.forecast.dialog import open_design_forecast, open_forecast

FRIGATE = template("Frigate")
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def parent(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


def finish(qtbot, part):
    qtbot.waitUntil(lambda: not part.job.running, timeout=60_000)


def test_the_tuner_turns_a_hopeless_fight_into_one_near_70_in_one_click(qtbot, parent, darts):
    applied = []
    battle = skirmish(darts, [[FRIGATE], [template("Battleship"), FRIGATE]])
    window = open_forecast(parent, battle, applied.append)
    finish(qtbot, window.outlook)
    assert window.outlook.tally.chance(0) < 0.02
    qtbot.mouseClick(window.tuner.switch, LEFT)
    finish(qtbot, window.tuner)
    best = window.tuner.tuning.proposals[0]
    qtbot.mouseClick(window.tuner.cards[0].take, LEFT)
    assert applied == [best.changes]
    finish(qtbot, window.outlook)
    assert window.outlook.tally.runs == RUNS
    assert window.outlook.tally.chance(0) == pytest.approx(0.7, abs=0.15)
    assert [each.text.count("±") for each in window.outlook.what_ifs.chances] == [1, 1, 1]
    assert "typed rolls" in window.outlook.length.text()
    assert not window.grab().isNull()


def test_a_ticked_ship_is_left_as_it_is(qtbot, parent, darts):
    battle = skirmish(darts, [[FRIGATE] * 2, [FRIGATE] * 2], 2)
    tuner = open_forecast(parent, battle, lambda *_: None).tuner
    tuner.locks.setCurrentRow(0)
    qtbot.keyClick(tuner.locks, Qt.Key.Key_Space)
    tuner.wanted.setValue(85)
    qtbot.mouseClick(tuner.switch, LEFT)
    qtbot.waitUntil(lambda: bool(tuner.tuning.proposals), timeout=60_000)
    changed = tuner.tuning.proposals[0].battle
    assert changed.ships[2] == battle.ships[2] and changed != battle
    tuner.window().close()


def test_cancel_keeps_the_figures_so_far_and_closing_leaves_no_worker(qtbot, parent, darts):
    others = set(multiprocessing.active_children())
    window = open_forecast(parent, skirmish(darts, [[FRIGATE] * 30] * 2))
    outlook = window.outlook
    qtbot.waitUntil(lambda: outlook.tally is not None, timeout=20_000)
    qtbot.mouseClick(outlook.switch, LEFT)
    assert not outlook.job.running and 0 < outlook.tally.runs < RUNS
    assert "±" in outlook.wins.chances[0].text and len(outlook.fates.ships) == 60
    qtbot.mouseClick(outlook.switch, LEFT)
    qtbot.waitUntil(lambda: outlook.tally is not None, timeout=20_000)
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: set(multiprocessing.active_children()) <= others)


def test_an_empty_side_is_refused_in_words(qtbot, parent, darts):
    window = open_forecast(parent, skirmish(darts, [[FRIGATE]]))
    finish(qtbot, window.outlook)
    assert window.outlook.failure.isVisible()
    assert window.outlook.failure.text().startswith("Orange has no ships")
    assert not window.tuner.isVisible()


def test_a_design_is_forecast_against_any_number_of_opponents(qtbot, parent, book_id):
    window = open_design_forecast(parent, FRIGATE, book_id, [])
    qtbot.keyClick(window.copies, Qt.Key.Key_Up)
    qtbot.waitUntil(
        lambda: bool(window.outlook.tally) and window.outlook.tally.runs > 40, timeout=20_000
    )
    wins = window.outlook.wins.chances
    assert [chance.name for chance in wins] == ["Frigate", "Opponents", "Draw"]
    assert wins[1].share > wins[0].share
    window.close()


def test_a_starting_range_is_asked_only_under_a_book_with_a_map(parent, book_id):
    window = open_design_forecast(parent, FRIGATE, book_id, [])
    assert window.apart.isVisible() == (book_id != "exatmo")
    window.close()


def test_enter_starts_the_tuner_and_the_forecast_goes_on_after_it(qtbot, parent, darts):
    window = open_forecast(parent, skirmish(darts, [[FRIGATE] * 30] * 2), lambda *_: None)
    outlook = window.outlook
    qtbot.waitUntil(lambda: outlook.tally is not None, timeout=20_000)
    qtbot.keyClick(window.tuner.wanted, Qt.Key.Key_Return)
    assert window.tuner.job.running and not outlook.job.running
    fought = outlook.tally.runs
    qtbot.mouseClick(window.tuner.switch, LEFT)
    assert outlook.job.running and outlook.tally.runs == fought
    qtbot.waitUntil(lambda: outlook.tally.runs > fought, timeout=20_000)
    qtbot.mouseClick(window.done_button, LEFT)
    assert not outlook.job.running
