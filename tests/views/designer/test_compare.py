import pytest
from msgspec.structs import replace

from shipyard_gui.analysis import comparison
from shipyard_gui.model import preferences
from shipyard_gui.rules.design.points import points
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Table
from shipyard_gui.views.designer.compare import Compare
from shipyard_gui.views.theme import colours
from tests.views.driving import click

FRIGATE = template("Frigate")


def table(window):
    cells = window.table
    lines = [[cells.item(line, place) for place in range(5)] for line in range(cells.rowCount())]
    return {line[0].text(): line[1:] for line in lines}


def test_only_what_differs_from_the_first_is_marked(book_id):
    quick = FRIGATE.with_rating("engines", 9)
    rows = {(r.topic, r.label): r for r in comparison.rows([FRIGATE, quick, FRIGATE], book_id)}
    engines = rows["Ratings", "Engines"]
    assert [(engines.differs(n), engines.change(n)) for n in (1, 2)] == [(True, 3), (False, 0)]
    assert rows["Ratings", "Mass"].alike and not any(row.differs(2) for row in rows.values())


def test_two_weapons_of_one_name_differ_by_their_figures():
    ships = [
        FRIGATE.with_figure("greinar", "weapons", (Table(name="B1", shots=n),)) for n in (2, 3)
    ]
    rows = {(row.topic, row.label): row for row in comparison.rows(ships, "greinar")}
    assert rows["Weapons", "Weapons"].differs(1)


def test_the_designer_compares_its_ship_and_the_odds_come_in(window, darts, qtbot, monkeypatch):
    monkeypatch.setattr(comparison, "DUEL_RUNS", (20, 60))
    preferences.remember("book", darts)
    page = window.open_value(replace(FRIGATE.with_rating("mass", 12), name="Ox <b>"))
    click(page, "Compare…")
    compare = page.findChild(Compare)
    ours, plain, *_ = table(compare)["Mass"]
    assert (ours.text(), plain.text()) == ("12", "4   (−8)") and "Engines" not in table(compare)
    assert plain.background().color().name() == colours().tint and not compare.isModal()
    compare.pickers[3].show_design(template("Shuttle"))
    qtbot.waitUntil(lambda: not compare.job.running, timeout=60_000)
    assert {pair: tally.runs for pair, tally in compare.tallies.items()} == dict.fromkeys(
        [(0, 1), (0, 2), (1, 2)], 60
    )
    assert compare.tallies[0, 2].chance(0) == pytest.approx(1, abs=0.1)
    assert table(compare)["against Shuttle"][0].text() == compare.tallies[0, 2].chance_text(0)
    assert table(compare)["against Ox <b>"][3].text() == compare.tallies[0, 2].chance_text(1)
    compare.only_differences.click()
    assert "Hull" in table(compare) and "Aim" in table(compare)


def test_the_open_list_gives_points_under_the_book_in_view(window):
    cruiser = template("Heavy cruiser")
    compare = Compare(window, [cruiser], "zerospace", list)
    compare.show()
    picker = compare.pickers[0]
    for book_id, choice in compare.book_buttons.items():
        choice.click()
        picker.showPopup()
        picker.view().grab()
        assert picker.worth(picker.currentIndex()) == f"{points(cruiser, book_id)} pt"
        picker.hidePopup()
    assert (picker.worth(0), picker.currentText()) == ("", "Heavy cruiser")
    compare.close()


def test_saving_a_new_ship_moves_no_button(window, qtbot):
    page = window.open_value(replace(FRIGATE, name="Ox"))
    qtbot.wait(20)
    before = page.encounter_button.geometry()
    click(page, "Save to library")
    qtbot.wait(20)
    assert page.save_button.text() == "Saved" and page.encounter_button.geometry() == before
