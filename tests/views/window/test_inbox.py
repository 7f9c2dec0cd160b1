"""Opening a file while Shipyard is running opens it in that window."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from shipyard_gui import app
from shipyard_gui.controllers import inbox
from shipyard_gui.controllers.inbox import Inbox
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views.window.application import open_in


@pytest.fixture
def meanwhile(qtbot):
    """Makes a call as another program would, while this one goes on with its events."""

    def result(call):
        with ThreadPoolExecutor() as other:
            answer = other.submit(call)
            qtbot.waitUntil(answer.done)
        return answer.result()

    return result


def listening():
    first, received = Inbox(), []
    first.arrived.connect(received.extend)
    first.listen()
    return first, received


def test_a_second_start_opens_its_file_in_the_first_window(
    window, meanwhile, tmp_path, monkeypatch
):
    files.save(tmp_path / "Фрегат 1.toml", template("Frigate"))
    first, _ = listening()
    first.arrived.connect(lambda paths: open_in(window, paths))
    window.showMinimized()
    monkeypatch.chdir(tmp_path)
    assert meanwhile(lambda: app.main(["Фрегат 1.toml"])) == 0
    assert window.page.document.path == tmp_path / "Фрегат 1.toml"
    assert not window.isMinimized()


def test_with_no_other_window_the_files_are_our_own():
    assert not Inbox().hand_over(["ship.toml"])


def test_files_that_come_while_the_first_is_starting_wait_for_it(qtbot, home):
    first, received = Inbox(), []
    assert not first.hand_over(["one.toml"])
    first.arrived.connect(received.extend)
    with ThreadPoolExecutor() as other:
        taken = other.submit(lambda: Inbox().hand_over(["two.toml", "three.toml"]))
        qtbot.waitUntil(lambda: any(home.rglob("*.note")))
        first.listen()
    assert taken.result()
    assert received == [Path("two.toml").absolute(), Path("three.toml").absolute()]


def test_a_window_that_has_hung_does_not_get_the_file_later(qtbot, monkeypatch):
    monkeypatch.setattr(inbox, "PATIENCE", 0.05)
    _first, received = listening()
    assert not Inbox().hand_over(["ship.toml"])
    qtbot.wait(50)
    assert received == []


def test_a_window_on_another_display_is_left_alone(qapp, monkeypatch):
    _first, received = listening()
    monkeypatch.setenv("DISPLAY", "another")
    second = Inbox()
    assert not second.hand_over(["ship.toml"])
    assert received == [] and second._lock.isLocked()


def test_the_second_window_listens_once_the_first_has_closed(meanwhile):
    first, _ = listening()
    second, received = listening()
    del first
    second.listen()
    assert meanwhile(lambda: Inbox().hand_over(["ship.toml"]))
    assert received == [Path("ship.toml").absolute()]
