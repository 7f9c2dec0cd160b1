"""Starting, the start page, and what is left after something goes wrong."""

import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QLabel

from shipyard_gui import __version__, app
from shipyard_gui.controllers.filing import Filing
from shipyard_gui.model import preferences
from shipyard_gui.model.document import Document
from shipyard_gui.paths import bundled
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import books
from shipyard_gui.views import theme
from shipyard_gui.views.window.about import About
from shipyard_gui.views.window.mishaps import Mishaps, log_path
from tests.views.driving import answering, click, menu, press, settle

FIRST_PAINT = """
import os, sys
from shipyard_gui.app import main
assert "PySide6" not in sys.modules
from shipyard_gui.views.window import MainWindow
MainWindow.furnish = lambda _: (print(*sys.modules, flush=True), os._exit(0))
main([])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="others always have a display")
def test_with_no_display_it_points_to_the_command_line(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert app.main([]) == 1
    assert "shipyard-cli" in capsys.readouterr().err


def test_the_first_paint_waits_for_no_rules_storage_or_charts(tmp_path):
    settings = os.environ | {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    loaded = subprocess.check_output([sys.executable, "-c", FIRST_PAINT], env=settings, text=True)
    assert "shipyard_gui.views.window.welcome" in loaded
    for late in ("shipyard_gui.rules", "shipyard_gui.storage", "msgspec", "pyqtgraph", "designer"):
        assert late not in loaded


def test_the_start_page_opens_a_sample_battle_as_a_copy(qtbot, window):
    offers = window.welcome.lists
    assert len(offers.samples) == len(list(bundled("ships").glob("battles/*.toml")))
    click(window.welcome, "First contact")
    assert (window.page.document.name, window.page.document.path) == ("First contact", None)


def test_the_sample_campaign_is_in_sight_on_a_small_screen(qtbot, window):
    window.showNormal()
    window.resize(1092, 590)  # 1366×768 at 125%
    tiles = window.welcome.findChildren(type(window.welcome.lists.samples[0]))
    [tile] = [each for each in tiles if each.title == "The Tarn Run"]
    qtbot.waitUntil(lambda: tile.visibleRegion().boundingRect() == tile.rect())


def crash_with_unsaved_work():
    """The autosave stays, and nothing holds its lock."""
    filing, document = Filing(), Document(template("Frigate"))
    filing.track(document)
    document.edit("Set Mass", document.value.with_rating("mass", 9))
    filing._tracked[document]._lock.unlock()


def test_work_is_offered_back_after_a_crash(start):
    crash_with_unsaved_work()
    window = start()
    press("Return")
    assert window.page.document.value.ratings.mass == 9 and window.page.document.modified


def test_offered_work_is_discarded_only_when_confirmed(start):
    crash_with_unsaved_work()
    window = start()
    for answer, left in (("Keep it", 1), ("Discard", 0)):
        with answering(answer):
            click(window.welcome, "Discard…")
        assert len(window.filing.recoverable()) == left


def test_an_exception_is_logged_once_and_shown_and_the_work_survives(window, capsys):
    page = window.open_value(template("Frigate"), unsaved=True)
    mishaps = Mishaps(window, window.notice)
    for _ in range(2):
        mishaps.caught(KeyError, KeyError("<b>shields"), None)
    settle()
    assert window.notice.isVisible() and "<b>shields" in window.notice.message.text()
    assert log_path().read_text().count("KeyError") == 1
    assert window.page is page and window.save()


def test_the_chosen_theme_applies_and_is_remembered(window):
    menu(window, "Theme").actions()[2].trigger()
    assert theme.colours().dark and preferences.recall("scheme", "") == "dark"
    menu(window, "Theme").actions()[1].trigger()
    assert not theme.colours().dark


def test_about_gives_the_version_and_the_credits(window):
    menu(window, "Help").actions()[-1].trigger()
    text = " ".join(label.text() for label in window.findChild(About).findChildren(QLabel))
    assert all(part in text for part in (__version__, "Qt", *(book.credit for book in books())))


def test_a_tab_brings_its_own_menus(window):
    def titles():
        return [action.text().replace("&", "") for action in window.menuBar().actions()]

    window.open_value(template("Frigate"))
    assert titles() == ["File", "Edit", "View", "Ship", "Tasks", "Help"]
    press("Ctrl+Tab")
    assert titles() == ["File", "Edit", "View", "Help"]


def test_the_keyboard_alone_reaches_a_sample_battle(qtbot, window):
    press(*["Tab"] * 5, "Return")
    assert window.page.document.name == "First contact"


def test_no_two_menu_items_share_keys(window):
    def keys(actions):
        for action in actions:
            yield from (shortcut.toString() for shortcut in action.shortcuts())
            yield from keys(action.menu().actions()) if action.menu() else ()

    for make in (window.new_battle, lambda: window.open_value(template("Frigate"))):
        make()
        used = list(keys(window.menuBar().actions()))
        assert "Ctrl+S" in used and [key for key in used if used.count(key) > 1] == []
