"""Opening, saving and closing, as the user meets them."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from shipyard_gui.model import places, preferences
from shipyard_gui.paths import bundled
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from tests.views.driving import answering, click, menu, press, settle

KESTREL = bundled("ships") / "kestrel.toml"


@pytest.fixture
def ship(tmp_path):
    path = tmp_path / "heron.toml"
    path.write_text('# typed by hand\nname = "Heron"\nclass = "Frigate"\n')
    return path


def rename(window, name):
    window.page.controller.rename(name)


def test_a_new_ship_saves_into_the_library_under_a_safe_distinct_name(qtbot, window):
    for _ in range(2):
        window.open_value(replace(template("Frigate"), name='A/B: "C"? <b>&'))
        press("Ctrl+S")
    assert sorted(p.name for p in places.ships_folder().iterdir()) == [
        "A B C b & (2).toml",
        "A B C b &.toml",
    ]
    qtbot.waitUntil(lambda: len(window.library.own) == 2)
    assert {design.name for design in window.library.own_designs()} == {'A/B: "C"? <b>&'}
    assert window.tabs.tabText(1) == 'A/B: "C"? <b>&&'


def test_a_battles_first_save_offers_the_battles_folder(window, monkeypatch):
    offered = []

    def choose(parent, title, path, kinds):
        offered.append(path)
        return path.removesuffix(".toml"), kinds

    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
    preferences.remember("book", "greinar")
    press("Ctrl+B")
    press("Ctrl+S")
    path = places.battles_folder() / "New battle.toml"
    assert offered == [str(path)]
    assert files.load(path).battle.book == "greinar"
    assert preferences.recent() == [path]


def test_a_sample_opens_as_a_copy(window):
    before = KESTREL.read_bytes()
    page = window.open_path(KESTREL)
    assert window.open_path(KESTREL) is page
    rename(window, "Merlin")
    press("Ctrl+S")
    assert page.document.path == places.ships_folder() / "Merlin.toml"
    assert KESTREL.read_bytes() == before
    assert window.open_path(KESTREL) is not page


def test_an_open_file_is_brought_forward(window, ship):
    page = window.open_path(ship)
    window.open_value(template("Corvette"))
    assert window.open_path(ship.parent / "home" / ".." / ship.name) is page is window.page
    assert len(window.tabs.pages()) == 2


def test_an_open_file_that_changed_can_be_reloaded(window, ship):
    window.open_path(ship)
    ship.write_text('name = "Egret"\nclass = "Frigate"\n')
    window.open_path(ship)
    click(window.notice, "Reload it")
    assert [page.document.name for page in window.tabs.pages()] == ["Egret"]


def test_a_bad_file_is_explained_and_disturbs_nothing(window, ship, tmp_path):
    page = window.open_path(ship)
    bad = tmp_path / "bad.toml"
    bad.write_text('class = "Frigat"\n')
    assert window.open_path(bad) is None
    assert window.notice.isVisible()
    assert all(word in window.notice.message.text() for word in ("bad.toml", "class", "Frigate"))
    assert window.tabs.pages() == [page]


@pytest.mark.parametrize(
    ("answer", "tabs", "name"),
    [("Save", 0, "Egret"), ("Don’t save", 0, "Heron"), ("Cancel", 1, "Heron")],
)
def test_closing_asks_about_unsaved_work(window, ship, answer, tabs, name):
    window.open_path(ship)
    rename(window, "Egret")
    assert window.isWindowModified() and window.tabs.tabText(1) == "Egret •"
    with answering(answer):
        press("Ctrl+W")
    assert (len(window.tabs.pages()), files.load(ship).name) == (tabs, name)


def test_cancelling_a_quit_keeps_every_tab(window):
    for name in ("Corvette", "Frigate"):
        window.open_value(template(name), unsaved=True)
    with answering("Don’t save", "Cancel"):
        press("Ctrl+Q")
    assert window.isVisible() and len(window.tabs.pages()) == 2


def test_a_file_changed_elsewhere_is_replaced_only_on_request_and_kept(window, ship):
    window.open_path(ship)
    rename(window, "Mine")
    ship.write_text('name = "Theirs"\nclass = "Frigate"\n')
    with answering("Cancel"):
        press("Ctrl+S")
    assert files.load(ship).name == "Theirs"
    with answering("Replace it"):
        window.save()
    assert files.load(ship).name == "Mine"
    menu(window, "Earlier versions").actions()[0].trigger()
    assert (window.page.document.name, window.page.document.path) == ("Theirs", None)


def test_a_failed_save_keeps_the_tab_and_offers_another_place(window, tmp_path, monkeypatch):
    path = tmp_path / "stick" / "ship.toml"
    path.parent.mkdir()
    files.save(path, template("Frigate"))
    window.open_path(path)
    rename(window, "Egret")
    path.unlink()
    path.parent.rmdir()
    with answering("Save"):
        assert not window.close_page()
    assert "ship.toml" in window.notice.message.text()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "e.toml"), ""))
    click(window.notice, "Save somewhere else…")
    assert files.load(tmp_path / "e.toml").name == "Egret"


def test_a_dropped_file_opens(window, ship):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(ship)])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(600, 300), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(600, 300), *how))
    assert window.page.document.path == ship


def test_what_was_open_at_quit_resumes_in_one_click(start, ship):
    first = start()
    first.open_path(ship)
    press("Ctrl+Q")
    again = start()
    click(again.welcome, "Resume")
    assert again.page.document.path == ship
    assert [action.text() for action in menu(again, "Open recent").actions()] == ["heron"]


def test_closed_tabs_leave_nothing_behind(window):
    def widgets():
        for value in (template("Frigate"), files.load(next(KESTREL.parent.glob("battles/*")))):
            window.open_value(value)
            window.close_page()
        settle()
        return len(QApplication.allWidgets())

    assert widgets() == widgets()
    assert window.undo.stacks() == []
