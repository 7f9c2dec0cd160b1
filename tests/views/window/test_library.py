import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from shipyard_gui.model import places
from shipyard_gui.paths import bundled
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views.printing import dialogs
from shipyard_gui.views.window.library_panel import LibraryPanel
from tests.views.driving import click, press, settle, write
from tests.views.gm import Gm


def shelve(name, notes=""):
    path = places.ships_folder() / f"{name}.toml"
    files.save(path, replace(template("Corvette"), name=name, notes=notes))
    return path


@pytest.fixture
def panel(start):
    shelve("Émigré", "carries contraband")
    shelve("Zephyr")
    (places.ships_folder() / "bad.toml").write_text('class = "Frigate"\n[ratings]\nmass = -1\n')
    window = start()
    window.library.wait()
    return window.findChild(LibraryPanel)


def names(panel):
    return [row.name for row in panel.rows.rows if not row.is_heading]


def point(panel, name):
    settle()
    index = panel.rows.index([row.name for row in panel.rows.rows].index(name))
    panel.list.scrollTo(index)
    return panel.list.visualRect(index).center()


def pick(panel, *wanted):
    for name in wanted:
        held = Qt.KeyboardModifier.ControlModifier
        QTest.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, held, point(panel, name))


def choose(panel, text):
    panel.list.customContextMenuRequested.emit(point(panel, "Zephyr"))
    popup = panel.findChild(QMenu)
    next(action for action in popup.actions() if action.text() == text).trigger()
    popup.close()


def test_it_lists_yours_then_ours_then_the_classes(panel):
    listed = names(panel)
    assert listed[:3] == ["bad.toml", "Émigré", "Zephyr"]
    assert "Kestrel" in listed and listed[-len(CLASSES) :] == list(CLASSES)
    assert [d.name for d in panel.window().library.designs()[:2]] == ["Émigré", "Zephyr"]


def test_a_broken_file_gives_its_reason(panel):
    assert "ratings.mass" in panel.rows.index(1).data(Qt.ItemDataRole.ToolTipRole)
    pick(panel, "bad.toml")
    press("Return")
    assert "ratings.mass" in panel.window().notice.message.text()


@pytest.mark.parametrize("words", ["emigre", "CONTRABAND corv"])
def test_search_then_enter_opens_a_ship(panel, words):
    press("Ctrl+F")
    write(words)
    assert names(panel) == ["Émigré"]
    press("Return")
    assert panel.window().page.document.name == "Émigré"


def test_it_follows_the_folder_and_keeps_the_selection(qtbot, panel):
    pick(panel, "Zephyr")
    path = shelve("Albatross")
    qtbot.waitUntil(lambda: "Albatross" in names(panel))
    assert [row.name for row in panel.list.picked()] == ["Zephyr"]
    path.unlink()
    qtbot.waitUntil(lambda: "Albatross" not in names(panel))


def test_a_double_click_adds_a_ship_to_the_current_battle(panel):
    page, left = panel.window().new_battle(), Qt.MouseButton.LeftButton
    at = point(panel, "Zephyr")
    QTest.mouseClick(panel.list.viewport(), left, pos=at)
    QTest.mouseDClick(panel.list.viewport(), left, pos=at)
    assert [ship.name for ship in page.document.value.battle.ships] == ["Zephyr"]


def test_several_ships_print_in_one_go(panel, monkeypatch):
    printed = []
    monkeypatch.setattr(dialogs, "print_sheets", lambda _, *what: printed.append(what))
    pick(panel, "Zephyr", "Frigate", "bad.toml")
    choose(panel, "&Print 2 sheets…")
    assert [([d.name for d in ships], book) for ships, book in printed] == [
        (["Zephyr", "Frigate"], "zerospace")
    ]


def test_a_duplicate_is_unsaved_work(panel):
    pick(panel, "Zephyr")
    choose(panel, "&Duplicate")
    document = panel.window().page.document
    assert (document.name, document.path, document.modified) == ("Zephyr copy", None, True)


def test_a_heading_folds_its_ships_away(panel):
    pick(panel, "Your ships · 3")
    assert "Zephyr" not in names(panel)
    press("Return")
    assert "Zephyr" in names(panel)


def test_it_makes_way_for_a_battle_in_play_unless_asked_for(panel):
    window = panel.window()
    page = window.open_path(bundled("ships") / "battles" / "zerospace-first-contact.toml")
    assert panel.isVisible()
    click(page, "Start the battle  ↵")
    assert not panel.isVisible()
    press("Ctrl+L")
    assert panel.isVisible()
    press("Ctrl+L", "Alt+Home")
    assert panel.isVisible()


def test_find_starts_a_new_search_over_the_last(panel):
    for text in ("zeph", "emig"):
        press("Ctrl+F")
        write(text)
    assert names(panel) == ["Émigré"]


def shelved(start, **names):
    """A window whose library has ships of these names, in files named by the keys."""
    for file, name in names.items():
        files.save(places.ships_folder() / f"{file}.toml", replace(template("Frigate"), name=name))
    window = start()
    window.library.wait()
    return window, window.findChild(LibraryPanel)


def test_ships_are_in_natural_order_everywhere(start):
    window, panel = shelved(start, a="Raider 10", b="raider 2", c="Raider 1", d="Örn")
    order = ["Örn", "Raider 1", "raider 2", "Raider 10"]
    assert names(panel)[:4] == order == [title for title, _ in window.library.titled()[:4]]


def test_ships_of_one_name_show_their_files(start):
    own = {"Heron": "Heron", "Heron (conflicted copy)": "Heron", "Kestrel": "Kestrel"}
    window, panel = shelved(start, **own)
    details = [row.detail for row in panel.rows.rows[1:4]]
    assert details == ["Heron.toml", "Heron (conflicted copy).toml", "Frigate"]
    titles = [title for title, _ in window.library.titled()]
    assert titles[0] == "Heron (Heron.toml)" and len(set(titles)) == len(titles)


@pytest.mark.parametrize("typed", ["mowe", "widow's", "bjorn", "KILIÇ"])
def test_the_library_and_the_ship_picker_search_alike(start, typed):
    ships = {"mowe": "Möwe", "widow's": "Widow’s Kiss", "bjorn": "Bjørn", "KILIÇ": "Kılıç"}
    window, panel = shelved(start, **ships)
    panel.search.setText(typed)
    assert names(panel) == [ships[typed]]
    gm = Gm(window, window.new_battle())
    click(gm.page.setup.cards[0].add)
    gm.dialog.search.setText(typed)
    gm.fill()
    assert [ship.name for ship in gm.battle.ships] == [ships[typed]]
