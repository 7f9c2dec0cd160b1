"""The board under a book with no map."""

from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from shipyard_gui.play.audience import audience
from shipyard_gui.rules import registry
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.blocks import Link
from shipyard_gui.rules.books.exatmo.design.spec import TURN_DAYS, spec_of
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views import dragging, theme
from shipyard_gui.views.board.board import Board
from shipyard_gui.views.board.dashboard import cards, gauges, lane
from shipyard_gui.views.board.dashboard.layout import Layout
from shipyard_gui.views.board.scene import Marks, scene_of
from tests.shown import CASES
from tests.views.driving import settle
from tests.views.gm import LEFT, NONE, Gm, choose_in, scenario

FRIGATE = template("Frigate")


@pytest.fixture
def gm(window):
    return Gm.starting(window, scenario("exatmo", ["Frigate"], ["Corvette", "Destroyer"]))


def right_click(board, point, *path):
    reason = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(board, QContextMenuEvent(reason, point, board.mapToGlobal(point)))
    choose_in(QApplication.activePopupWidget(), *path)


def test_a_click_anywhere_on_a_card_selects_and_targets_its_ship(gm):
    corner = gm.board.dashboard.cards[2].bottomRight() - QPointF(8, 8)
    QTest.mouseClick(gm.board, LEFT, pos=corner.toPoint())
    assert gm.controller.selected == gm.controller.menu.target == gm.board.marks.target == 2


def test_the_arrow_keys_go_from_card_to_card_and_space_picks(gm):
    gm.board.setFocus()
    picked = []
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Left):
        gm.key(key)
        gm.key(Qt.Key.Key_Space)
        picked.append(gm.controller.selected)
    assert picked[0] in (1, 2) and picked[1:] == [2, 1, 0]


def test_a_card_has_its_ships_menu_and_cannot_be_dragged(gm):
    gm.right_click("Corvette 1", "Hide from")
    assert gm.ship("Corvette 1").hidden
    before = gm.battle
    gm.drag("Frigate 1", "Destroyer 1")
    assert gm.battle == before and not gm.page.menu_bar.ruler.isEnabled()


def test_ex_13_a_planet_is_put_and_removed_by_right_clicks(gm):
    right_click(gm.board, gm.board.dashboard.lane.center().toPoint(), "Put scenery", "Planet")
    gm.fill(text="Tarn")
    [(marker, box)] = gm.board.dashboard.markers
    assert (marker.kind, marker.text) == ("planet", "Tarn")
    right_click(gm.board, box.center().toPoint(), "Remove Tarn")
    assert not gm.battle.markers


def test_a_ship_joins_the_side_on_which_it_is_dropped(window):
    gm = Gm(window, window.open_value(scenario("exatmo", ["Frigate"], [])))
    for side in (1, 0, 1):
        [zone] = [zone for camp, zone in gm.board.dashboard.zones if camp.side == side]
        how = (Qt.DropAction.CopyAction, dragging.to_mime([FRIGATE]), LEFT, NONE)
        QApplication.sendEvent(gm.board, QDragEnterEvent(zone.center(), *how))
        QApplication.sendEvent(gm.board, QDropEvent(zone.center(), *how))
        settle()
    assert [ship.side for ship in gm.battle.ships] == [0, 1, 0, 1]


def test_ex_32_the_hover_card_gives_the_menus_chances_and_no_range(window):
    gm = Gm(window, window.open_value(files.load(CASES / "exatmo-control.toml")))
    gm.page.notice.hide()
    lines = gm.hover(gm.battle.ships[gm.controller.menu.target].name).lines
    settings = {setting.key: setting for setting in gm.controller.menu.settings}
    assert not any("hex" in line for line in lines)
    [artillery] = [line for line in lines if line.startswith("Artillery")]
    assert artillery.split(": ")[1] == settings["artillery"].label.split(": ")[1]
    [mines] = [line for line in lines if line.startswith("Mines")]
    [offered] = [o.label for o in settings["bombs"].kind.options if o.value == "mines"]
    assert offered.endswith(f"at {mines.split(': ')[1]}")


def test_ex_32_the_hover_card_explains_near_misses(gm):
    assert gm.hover("Frigate 1").lines[0] == "Frigate 1"
    assert "Missiles (Bomb): 50% with near misses, 10% to hit" in gm.hover("Corvette 1").lines


@pytest.mark.parametrize("counts", [(1, 1), (1, 5), (3, 3, 3), (2,) * 8, (20, 70), (250, 250)])
@pytest.mark.parametrize("size", [(420, 260), (790, 440), (1900, 1000)])
def test_every_ship_has_a_card_in_view_and_none_overlap(qapp, counts, size):
    battle = skirmish("exatmo", [[FRIGATE] * count for count in counts])
    layout = Layout(scene_of(battle), QSizeF(*size), 9.5, 1)
    assert len(layout.cards) == sum(counts)
    for ship, card in layout.cards.items():
        assert QRectF(0, 0, *size).contains(card) and layout.ship_at(card.center()) == ship
        assert not card.intersects(layout.lane.adjusted(1, 0, -1, 0))
    assert not any(a.intersects(b) for a, b in combinations(list(layout.cards.values())[:60], 2))


def picture(battle, size=(800, 450)):
    board = Board()
    board.resize(*size)
    board.show_scene(scene_of(battle), Marks(0, 0))
    return board.grab().toImage()


def test_the_players_see_no_figure_of_an_enemy(qapp):
    now = files.load(CASES / "exatmo-control.toml")
    worse = replace(now, battle=now.battle.altered(3, fuel=14, ar=500))
    assert picture(now.battle) != picture(worse.battle)
    assert picture(audience(now).battle) == picture(audience(worse).battle)


def test_the_gms_cards_follow_the_theme(qapp, gm):
    shades = []
    for scheme in ("dark", "light"):
        theme.apply(qapp, scheme)
        shades.append(gm.board.grab().toImage().pixelColor(2, 2).name())
    assert shades == [theme.DARK.window, theme.LIGHT.window]


def test_any_book_that_has_no_map_gets_cards_from_its_panel(qapp, darts, monkeypatch):
    mapless = replace(registry.book(darts), has_map=False)
    monkeypatch.setattr("shipyard_gui.views.board.scene.book", lambda _: mapless)
    battle = replace(skirmish(darts, [[FRIGATE]] * 2), markers=(Marker("label", (0, 0), "Here"),))
    [block] = scene_of(battle).details[0].blocks
    assert block.tracks[0].words == "Hull 4/4"
    assert picture(battle) != picture(battle.altered(0, count=1))


def test_spent_mines_give_way_to_boarders_when_the_lane_is_full(qapp, monkeypatch):
    scene = scene_of(skirmish("exatmo", [[FRIGATE] * 3] * 2))
    mines = [Link("mines", 0, 3 + each % 3, f"{each} mines") for each in range(30)]
    scene = replace(scene, links=(*mines, Link("attached", 2, 5, "boarders in")))
    layout, shown = Layout(scene, QSizeF(790, 440), 9.5, 1), []
    monkeypatch.setattr(lane, "_paint_tag", lambda _, __, link, *rest: shown.append(link.kind))
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        lane.paint_lane(painter, layout, Marks(selected=0), theme.colours())
    assert "attached" in shown and len(shown) < len(scene.links)


def test_a_small_card_shows_every_near_danger_before_a_damaged_system(qapp, monkeypatch):
    battle = skirmish("exatmo", [[FRIGATE] * 3] * 2)
    function = battle.ships[0].state.function
    hit = {system: getattr(function, system) // 7 for system in spec_of(FRIGATE).systems[-8:]}
    hit |= {"exatmo_drive": function.exatmo_drive // 3, "gravity": function.gravity}
    scene = scene_of(battle.altered(0, function=replace(function, **hit), fuel=2 * TURN_DAYS))
    shown = []
    monkeypatch.setattr(gauges, "_paint_gauge", lambda _, __, track, *rest: shown.append(track))
    gauges._gauge_picture.cache_clear()
    layout = Layout(scene, QSizeF(790, 440), 9.5, 1)
    size = layout.cards[0].size()
    cards.card_picture(
        scene.tokens[0], scene.details[0], size, layout.lettering, theme.colours(), 1
    )
    gauges._gauge_picture.cache_clear()
    labels = [track.label for track in shown]
    assert "Drive" in labels and "Fuel" in labels and labels[-1].startswith("+")
