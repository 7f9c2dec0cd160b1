"""The user's classes, parts and factions, in the library, the gallery and the picker."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from shipyard_gui.model import places
from shipyard_gui.model.library import by_faction
from shipyard_gui.rules.design.parts import part_of
from shipyard_gui.rules.design.ship import class_of, template
from shipyard_gui.rules.values import Table
from shipyard_gui.storage import files
from shipyard_gui.views.asking import FormDialog
from shipyard_gui.views.battle.ship_picker import ShipPicker
from shipyard_gui.views.designer.compare import Compare
from shipyard_gui.views.designer.gallery import Gallery
from shipyard_gui.views.window.library_panel import LibraryPanel
from tests.views.driving import answering, click, press, settle, write
from tests.views.window.test_library import pick, point

QUICK = template("Corvette").with_rating("engines", 11)


@pytest.fixture
def panel(start):
    (folder := places.ships_folder() / "Pirates").mkdir()
    files.save(folder / "a.toml", replace(QUICK, name="Adder"))
    files.save(places.ships_folder() / "b.toml", replace(QUICK, name="Boa", faction="pirates "))
    files.save(places.ships_folder() / "c.toml", replace(QUICK, name="Crow"))
    files.save(places.folder_for("class") / "w.toml", class_of(QUICK, "Wasp"))
    files.save(
        places.folder_for("part") / "g.toml", part_of("greinar", "modules", Table(name="Gizmo"))
    )
    (places.folder_for("part") / "bad.toml").write_text('rules = "greinar"\nroom = "big"')
    window = start()
    window.library.wait()
    return window.findChild(LibraryPanel)


def choose(panel, name, text):
    panel.list.customContextMenuRequested.emit(point(panel, name))
    popup = next(menu for menu in panel.findChildren(QMenu) if menu.isVisible())
    next(action for action in popup.actions() if action.text() == text).trigger()
    popup.close()


def test_the_library_groups_factions_classes_and_parts_and_shows_what_is_broken(panel):
    assert [row.name for row in panel.rows.rows[:10]] == [
        *("Your ships · 1", "Crow"),
        *("Pirates · 2", "Adder", "Boa"),
        *("Your classes · 1", "Wasp"),
        *("Your parts · 2", "bad.toml", "Gizmo"),
    ]
    assert "room must be a whole number" in panel.rows.rows[8].detail
    panel.search.setText("pirat")
    assert [row.name for row in panel.rows.rows[:3]] == ["Pirates · 2", "Adder", "Boa"]


def test_a_folder_alone_does_not_make_a_ship_look_changed(panel):
    assert panel.window().library.changed_designs([replace(QUICK, name="Adder")]) == {}


def test_a_design_is_saved_as_a_class_and_new_ships_start_from_it(window, qtbot):
    page = window.open_value(QUICK)
    click(page, "Save as a class…")
    dialog = page.findChild(FormDialog)
    qtbot.waitUntil(dialog.isActiveWindow)
    write("Hornet")
    press("Return")
    window.library.wait()
    assert files.load(places.folder_for("class") / "Hornet.toml") == class_of(QUICK, "Hornet")
    window.new_ship()
    gallery = window.findChild(Gallery)
    gallery.shelves.setCurrentIndex(2)
    click(gallery, "Hornet")
    assert window.page.document.value == replace(QUICK, name="New hornet", own_class="Hornet")
    assert window.page.form.identity.ship_class.text() == "Hornet…"


@pytest.mark.parametrize(
    ("answer", "engines"), [("Replace it", [8]), ("Keep both", [8, 11]), ("Cancel", [11])]
)
def test_a_second_class_of_one_name_asks_first(panel, answer, engines):
    window = panel.window()
    with answering(answer):
        window.keep(class_of(template("Corvette"), "wasp"))
    window.library.wait()
    assert sorted(each.ratings.engines for each in window.library.own_classes()) == engines
    assert window.filing.recoverable() == []


def test_a_class_opens_as_a_new_ship_or_for_editing(panel):
    window = panel.window()
    pick(panel, "Wasp")
    choose(panel, "Wasp", "&New ship of this class")
    assert (window.page.document.kind, window.page.document.path) == ("ship", None)
    choose(panel, "Wasp", "&Edit the class")
    window.page.form.ratings.lines["mass"].control.setValue(5)
    assert window.save()
    assert files.load(window.page.document.path) == class_of(QUICK.with_rating("mass", 5), "Wasp")


def test_a_part_is_edited_in_its_own_tab(panel):
    window = panel.window()
    pick(panel, "Gizmo")
    press("Return")
    window.page.lines["speed"].control.setValue(2)
    assert window.page.words.text() == "Speed +2"
    click(window.page, "Save")
    assert files.load(window.page.document.path).row == {"name": "Gizmo", "speed": 2}


def test_the_picked_ships_are_compared(panel):
    pick(panel, "Adder", "Wasp", "Kestrel")
    choose(panel, "Adder", "&Compare…")
    compare = panel.window().findChild(Compare)
    assert [design.name for design in compare.picked.values()] == ["Adder", "Wasp", "Kestrel"]
    compare.close()


def test_the_picker_offers_factions_own_classes_and_civilians(panel):
    window = panel.window()
    page = window.new_battle()
    picker = ShipPicker(page, page.controller, window.library.titled(), 0)
    settle()
    assert {"Wasp (your class) — Corvette", "Tanker (plain class)"} <= set(
        picker.found.stringList()
    )
    picker.faction.setCurrentIndex(1)
    assert [design.name for design in picker.found.designs] == ["Adder", "Boa"]
    click(picker.confirm)
    assert page.document.value.battle.ships[0].name == "Adder"


def test_a_faction_is_spelt_as_most_of_its_ships_spell_it():
    ships = [replace(template("Frigate"), faction=name) for name in ("reds", "Reds", "Reds")]
    assert by_faction(ships, lambda ship: ship) == {"Reds": ships}
