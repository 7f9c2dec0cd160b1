from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.scenario import home
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.window.library_panel import LibraryPanel
from tests.views.gm import LEFT, Gm, click, enter, press, scenario


def names(gm):
    return [(ship.name, ship.side) for ship in gm.battle.ships if ship.out != "removed"]


def test_ships_dropped_on_the_board_join_the_nearer_side_numbered(window):
    gm = Gm(window, window.new_battle())
    assert not gm.page.setup.start.isEnabled()
    gm.drop([template("Frigate")], home(0))
    enter(gm.page.setup.copies.editors["copies"].widget, 2)
    gm.drop([template("Corvette")], home(1))
    assert names(gm) == [("Frigate 1", 0), ("Corvette 1", 1), ("Corvette 2", 1)]
    place = hexes.shifted(home(0), (2, 1))
    gm.drag("Frigate 1", place)
    assert gm.ship("Frigate 1").at == place and gm.log == ""
    gm.go()
    assert gm.controller.started and not gm.page.wants_library


def test_a_third_side_is_added_filled_by_search_and_removed(window):
    gm = Gm(window, window.open_value(scenario("zerospace", ["Frigate"], ["Corvette"])))
    setup = gm.page.setup
    press(setup, "Add a side")
    enter(setup.cards[2].name.widget, "<b>R&D</b>")
    enter(setup.cards[2].bots.widget, True)
    click(setup.cards[2].add)
    QTest.keyClicks(gm.dialog.search, "magp")
    gm.fill(copies=2)
    assert gm.battle.sides[2].name == "<b>R&D</b>"
    assert [(s.name, s.side, s.bot) for s in gm.battle.ships[2:]] == [
        ("Magpie 1", 2, True),
        ("Magpie 2", 2, True),
    ]
    click(setup.cards[1].drop)
    assert names(gm) == [("Frigate 1", 0), ("Magpie 1", 1), ("Magpie 2", 1)]


def test_the_rulebook_and_its_rulings_are_picked(window):
    gm = Gm(window, window.open_value(scenario("zerospace", ["Frigate"], ["Corvette"])))
    enter(gm.page.setup.form.editors["book"].widget, "Greinar")
    press(gm.page, "Rulings")
    gm.fill(turning_cost=True)
    assert gm.battle.book == "greinar" and gm.battle.rulings["turning_cost"]
    assert "Plating" in gm.board.scene.tokens[0].summary


def test_scenery_is_placed_and_removed(window):
    gm = Gm(window, window.open_value(scenario("zerospace", ["Frigate"], ["Corvette"], apart=8)))
    at = hexes.shifted(gm.battle.ships[0].at, (4, 0))
    gm.right_click(at, "Put scenery", "Planet")
    gm.fill(text="Tarn & Co")
    assert [(m.kind, m.at, m.text) for m in gm.battle.markers] == [("planet", at, "Tarn & Co")]
    gm.right_click(at, "Remove Tarn")
    assert gm.battle.markers == ()


def test_enter_in_the_name_does_not_start_the_battle(window):
    gm = Gm(window, window.open_value(scenario("zerospace", ["Frigate"], ["Corvette"])))
    enter(gm.page.setup.form.editors["name"].widget, "First stop")
    gm.key(Qt.Key.Key_Return)
    assert gm.battle.name == "First stop" and not gm.controller.started


def test_tab_reaches_every_control_in_reading_order(window):
    gm, seen = Gm(window, window.new_battle()), []
    for _ in range(19):
        gm.key(Qt.Key.Key_Tab)
        seen.append(window.focusWidget().accessibleName() or window.focusWidget().text())
    side = ["Side's name", "Add ships…", "Players' side", "Run by bots", "Add a goal"]
    start, end = (
        ["Battle", "Rulebook", "Players roll real dice", "No GM: share this laptop"],
        ["Add a side", "Terrain", "Rulings…"],
    )
    assert seen == [*start, *side, *side, "Most points a side", "Copies to drag in", *end]


def double_click_in_library(window, name):
    panel = window.findChild(LibraryPanel)
    window.library.wait()
    panel.search.setText(name)
    place = next(place for place, row in enumerate(panel.rows.rows) if row.name == name)
    at = panel.list.visualRect(panel.rows.index(place)).center()
    QTest.mouseClick(panel.list.viewport(), LEFT, pos=at)
    QTest.mouseDClick(panel.list.viewport(), LEFT, pos=at)


def test_ships_from_the_library_join_the_highlighted_side_until_another_is_clicked(window):
    gm = Gm(window, window.new_battle())
    for name in ("Frigate", "Corvette", "Destroyer"):
        double_click_in_library(window, name)
    assert names(gm) == [("Frigate 1", 0), ("Corvette 1", 0), ("Destroyer 1", 0)]
    other = gm.page.setup.cards[1]
    assert other.hint.text().startswith("Click here")
    click(other.hint)
    double_click_in_library(window, "Frigate")
    assert names(gm)[3] == ("Frigate 2", 1) and gm.page.setup.start.isEnabled()


def test_a_new_side_or_one_whose_tick_is_clicked_is_highlighted(window):
    setup = window.new_battle().setup
    press(setup, "Add a side")
    assert setup.side == 2
    click(setup.cards[1].bots.widget)
    assert [card.property("role") for card in setup.cards] == ["card", "notice", "card"]
