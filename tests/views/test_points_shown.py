import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shipyard_gui.analysis.comparison import rows
from shipyard_gui.cli import main
from shipyard_gui.model import preferences
from shipyard_gui.printing.sheets import design_pages
from shipyard_gui.rules.battle.changes.setting import SetBook
from shipyard_gui.rules.design.points import points
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views.asking import FormDialog
from shipyard_gui.views.window.library_panel import LibraryPanel
from tests.printing.pdfs import A4, evening, packed, saved
from tests.views.designer.test_fitting_view import place_of, tap
from tests.views.driving import click, settle
from tests.views.gm import Gm, enter, scenario

FRIGATE, CORVETTE = template("Frigate"), template("Corvette")


def test_the_catalogue_says_what_a_part_adds_and_the_meter_what_it_added(window):
    preferences.remember("book", "greinar")
    page = window.open_value(FRIGATE)
    meter, parts = page.points, page.fitting.catalogue
    assert (meter.total.text(), meter.change.text()) == ("100 points", "")
    promised = parts.standing(place_of(parts, "B3")).costs[1]
    tap(parts, "B3")
    assert meter.total.text() == f"{100 + int(promised)} points" != "100 points"
    assert promised in meter.change.text()


def test_a_limit_is_kept_and_flags_the_ship_and_the_parts_that_would_pass_it(window):
    page = window.open_value(FRIGATE)
    click(page.points.limit)
    dialog = window.findChild(FormDialog)
    enter(dialog.form.editors["limit"].widget, 100)
    click(dialog.confirm)
    parts = page.fitting.catalogue
    assert preferences.points_limit() == 100 and "100" in page.points.limit.text()
    assert parts.standing(place_of(parts, "Defenses +1")).note == "Over limit"
    tap(parts, "Defenses +1")
    click(page.sheet_button)
    assert "over your limit of 100" in page.faults.faults[0]


def test_set_up_sums_each_side_and_the_library_follows_the_battles_book(window):
    gm = Gm(window, window.open_value(scenario("greinar", ["Frigate"] * 2, ["Corvette"])))
    library = window.findChild(LibraryPanel)
    for book_id in ("greinar", "exatmo"):
        gm.controller.edit(SetBook(book_id))
        settle()
        sums = [card.points.text() for card in gm.page.setup.cards]
        assert sums == ["200 points", f"{points(CORVETTE, book_id)} points"]
        assert library.rows.book_id == book_id
    page = window.open_value(FRIGATE)
    click(page.book_buttons["greinar"])
    assert library.rows.book_id == "greinar"


def test_sheets_and_compare_have_them(qapp, book_id, tmp_path):
    assert saved(design_pages(FRIGATE, book_id, A4), tmp_path).has("100 points")
    assert packed(evening(book_id, [FRIGATE]), tmp_path, "sheets").has("100 points")
    found = next(row for row in rows([FRIGATE, CORVETTE], book_id) if row.label == "Points")
    assert found.change(1) == points(CORVETTE, book_id) - 100


def test_the_command_gives_each_ships_and_their_sum(capsys):
    small = points(CORVETTE, "exatmo")
    assert main(["points", "frigate", "corvette", "--rules", "exatmo", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"name": "Frigate", "points": 100},
        {"name": "Corvette", "points": small},
    ]
    assert main(["points", "frigate", "corvette", "--rules", "exatmo"]) == 0
    assert capsys.readouterr().out.endswith(f"{100 + small}  in all\n")


def test_a_side_over_the_battles_limit_is_flagged_and_the_limit_is_saved(window, tmp_path):
    gm = Gm(window, window.open_value(scenario("greinar", ["Frigate"] * 2, ["Frigate"])))
    enter(gm.page.setup.limit.editors["points_limit"].widget, 150)
    sums = [card.points.text() for card in gm.page.setup.cards]
    assert sums == ["200 of 150 points · 50 over", "100 of 150 points · 50 free"]
    assert gm.page.setup.start.isEnabled()
    files.save(tmp_path / "fleets.toml", gm.page.document.value)
    assert files.load(tmp_path / "fleets.toml").battle.points_limit == 150


def test_no_limit_reads_as_such_and_emptying_the_box_lifts_one(window):
    gm = Gm(window, window.open_value(scenario("greinar", ["Frigate"], ["Frigate"])))
    box = gm.page.setup.limit.editors["points_limit"].widget
    assert (box.text(), box.lineEdit().placeholderText()) == ("", "No limit")
    enter(box, 150)
    assert gm.battle.points_limit == 150
    box.selectAll()
    QTest.keyClick(box, Qt.Key.Key_Delete)
    assert (gm.battle.points_limit, box.text()) == (0, "")
