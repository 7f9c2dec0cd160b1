"""Terrain in the window: placing it, and what it says before a move or a shot."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.changes.terrain import PutZone
from shipyard_gui.rules.zones import Zone
from shipyard_gui.views.board import terrain
from tests.views.battle.test_missions import from_button
from tests.views.gm import Gm, enter, scenario

MIDDLE = hexes.from_grid(20, 15)


@pytest.fixture
def setting_up(window):
    return Gm(window, window.open_value(scenario("zerospace", ["Frigate"], ["Frigate"], apart=12)))


def test_a_zone_is_placed_resized_moved_named_and_removed_in_a_few_clicks(setting_up):
    gm, there = setting_up, hexes.shifted(MIDDLE, (0, 2))
    gm.right_click(MIDDLE, "Put terrain", "Nebula")
    gm.right_click(MIDDLE, "Larger")
    assert gm.battle.zones == (Zone("nebula", MIDDLE, 3),)
    gm.right_click(MIDDLE, "Move or redraw")
    gm.click(there)
    gm.right_click(there, "Name, kind")
    gm.fill(name="The Veil")
    assert gm.battle.zones == (Zone("nebula", there, 3, "The Veil"),)
    gm.hover(there)
    assert gm.board.hint.lines[0] == "The Veil (nebula) · ZS-71"
    gm.right_click(there, "Remove it")
    assert gm.battle.zones == ()


def test_the_terrain_button_asks_where_and_a_drag_gives_the_radius(setting_up):
    gm = setting_up
    from_button(gm.page.setup.terrain, "Planet")
    gm.drag(MIDDLE, hexes.shifted(MIDDLE, (0, 1)))
    assert gm.battle.zones == (Zone("planet", MIDDLE, 1),) and gm.board.picking is None
    gm.drag("Frigate 1", MIDDLE)
    assert "No ship can enter the planet" in gm.page.notice.message.text()


def test_exatmo_is_refused_until_the_terrain_is_scenery(setting_up):
    gm = setting_up
    gm.right_click(MIDDLE, "Put terrain", "Asteroid")
    box = gm.page.setup.form.editors["book"].widget
    enter(box, "Exatmo")
    assert "Exatmo has no map" in gm.page.notice.message.text() and box.currentText() == "ZeroSpace"
    gm.right_click(MIDDLE, "Make it scenery")
    assert gm.battle.zones == () and gm.battle.markers[0].kind == "asteroid field"
    gm.right_click(MIDDLE, "Make it terrain")
    assert gm.battle.zones == (Zone("asteroids", MIDDLE, 2),) and gm.battle.markers == ()


def test_hints_and_the_ruler_tell_what_the_terrain_will_do(window):
    gm = Gm.starting(window, scenario("zerospace", ["Frigate"], ["Frigate"], apart=6))
    ship, other = sorted(gm.battle.ships, key=lambda ship: ship.id != gm.controller.acting)
    rock = hexes.shifted(ship.at, (0, -1))
    planet = Zone("planet", hexes.line(ship.at, other.at)[2], name="Tarn")
    gm.controller.edit(PutZone(None, Zone("asteroids", rock)), PutZone(None, planet))
    gm.hover(rock)
    assert "1 hex of asteroids, DV 3" in gm.board.hint.lines
    assert gm.board.hint.lines[-1].startswith("Asteroids: 9")
    gm.hover(other.name)
    assert gm.board.hint.lines.count("Tarn blocks the line of fire") == 1
    gm.key(Qt.Key.Key_R)
    gm.drag(ship.at, other.at)
    assert gm.board.hint.lines == ("6 hexes", "Tarn blocks the line of fire")


def test_a_zone_is_drawn_once_however_the_board_is_panned(setting_up):
    gm = setting_up
    gm.controller.edit(PutZone(None, replace(Zone("planet", MIDDLE, 2), name="Tarn")))
    picture, drawn = gm.board.grab().toImage(), terrain._tile.cache_info().misses
    assert QColor(picture.pixel(gm.spot(MIDDLE))).lightness() > 50
    gm.drag(hexes.shifted(MIDDLE, (0, 4)), hexes.shifted(MIDDLE, (1, 4)))
    gm.board.grab()
    assert terrain._tile.cache_info().misses == drawn


def test_a_book_with_no_map_has_no_terrain_button(setting_up):
    setup = setting_up.page.setup
    for title, shown in (("Exatmo", False), ("Greinar", True)):
        enter(setup.form.editors["book"].widget, title)
        assert setup.terrain.isVisible() == shown
