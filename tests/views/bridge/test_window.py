"""The players' screen from the GM's side: putting it up, following the battle, called numbers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from shipyard_gui.paths import bundled
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.changes.setting import EndBattle
from shipyard_gui.views.bridge import window as players_window
from shipyard_gui.views.bridge.window import PlayersScreen
from tests.views.gm import Gm, press, scenario, settle


@pytest.fixture
def gm(window, darts):
    return Gm.starting(window, scenario(darts, ["Frigate"], ["Corvette", "Corvette"], players=True))


def screens():
    return [
        w for w in QApplication.topLevelWidgets() if isinstance(w, PlayersScreen) and w.isVisible()
    ]


def put_up(gm):
    gm.key(Qt.Key.Key_F5)
    gm.window.activateWindow()
    settle()
    return gm.page.showing.screen


def sample(window, name):
    gm = Gm(window, window.open_path(bundled("ships") / "battles" / f"{name}.toml"))
    put_up(gm)
    press(gm.page, "Start the battle")
    gm.play_until(lambda: gm.controller.game.stage == "order" and gm.controller.acting == 0)
    return gm


def call_out(gm, number):
    receiver = QApplication.activePopupWidget() or gm.board
    QTest.keyClicks(receiver, str(number))
    if number == 1 and gm.page.showing.screen.audience.choosing.buttons[9:]:
        QTest.keyClick(receiver, Qt.Key.Key_Return)
    settle()


def button(gm, start):
    choosing = gm.page.showing.screen.audience.choosing
    return next(b for b in (*choosing.options, *choosing.buttons) if b.label.startswith(start))


def test_it_is_the_same_picture_whatever_the_hidden_ship_does(gm):
    gm.right_click("Corvette 2", "Hide")
    screen = put_up(gm)
    before = screen.grab().toImage()
    gm.drag("Corvette 2", hexes.shifted(gm.ship("Corvette 2").at, (5, 0)))
    gm.right_click("Corvette 1", "Edit figures")
    gm.fill(hull=1)
    assert screen.grab().toImage() == before
    gm.right_click("Corvette 2", "Reveal")
    assert screen.grab().toImage() != before
    assert [banner.detail for _, banner in screen.banners] == ["Corvette 2"]
    gm.choose("throw")
    assert (screen.audience.call.what, screen.audience.call.need) == ("Dart → Corvette 1", "")
    gm.menu("Battle", "Show enemy figures")
    assert (screen.audience.call.need, screen.audience.call.chance) == ("needs 4 or more", 0.5)


def test_unplugging_the_display_brings_it_back(gm):
    screen = put_up(gm)
    QTest.keyClick(screen, Qt.Key.Key_F11)
    assert screen.isFullScreen()
    QGuiApplication.instance().screenRemoved.emit(screen.screen())
    assert not screen.isFullScreen()
    assert QGuiApplication.primaryScreen().geometry().contains(screen.geometry())


def test_one_screen_follows_the_battle_to_its_sequel(gm):
    screen, first = put_up(gm), gm.page
    gm.controller.edit(EndBattle(0))
    press(gm.page, "Continue with these ships")
    gm.fill()
    sequel = Gm(gm.window, gm.window.page)
    assert sequel.page is not first and screen.audience.battle.name == "Skirmish 2"
    put_up(sequel)
    assert screens() == [screen] and screen.audience.battle.name == "Skirmish 2"
    assert sequel.page.menu_bar.screen.isChecked() and not first.menu_bar.screen.isChecked()
    first.shut()
    assert screens() == [screen]
    sequel.key(Qt.Key.Key_F5)
    assert screens() == []


def test_another_battle_gets_the_screen_only_when_it_is_asked_for(gm, darts):
    screen = put_up(gm)
    other = Gm(gm.window, gm.window.open_value(scenario(darts, ["Destroyer"], ["Frigate"])))
    press(other.page, "Start the battle")
    assert "Destroyer" not in repr(screen.audience)
    put_up(other)
    assert screens() == [screen] and "Destroyer" in repr(screen.audience)


def test_the_screen_saver_is_held_off_for_as_long_as_it_is_up(gm, monkeypatch):
    calls = []

    def keep_awake():
        calls.append("hold")
        return lambda: calls.append("let go")

    monkeypatch.setattr(players_window, "keep_awake", keep_awake)
    put_up(gm)
    assert calls == ["hold"]
    gm.key(Qt.Key.Key_F5)
    assert calls == ["hold", "let go"]


def test_there_are_no_numbers_until_it_is_up(gm):
    before = gm.controller.play
    call_out(gm, 2)
    assert gm.controller.play is before
    assert [b.text() for b in gm.page.panels.orders.buttons] == ["Throw at Corvette 1", "Wait"]
    put_up(gm)
    texts = [b.text() for b in gm.page.panels.orders.buttons]
    assert texts == [f"{b.number} · {b.label}" for b in (button(gm, "Throw"), button(gm, "Wait"))]


def test_a_number_opens_the_targets_and_another_takes_an_offer(gm):
    put_up(gm)
    call_out(gm, button(gm, "Target").number)
    call_out(gm, button(gm, "Corvette 2").number)
    assert button(gm, "Target").value == "Corvette 2" and not QApplication.activePopupWidget()
    call_out(gm, 9)
    assert "No choice has the number 9" in gm.page.notice.message.text()
    call_out(gm, button(gm, "Throw").number)
    assert gm.controller.ask.title.endswith("Dart → Corvette 2")


def test_a_pilot_calls_a_stance_and_then_a_move(window):
    gm = sample(window, "zerospace-first-contact")
    stance = button(gm, "Stance")
    assert stance.who == "Wren"
    box = gm.page.panels.orders.settings.editors["stance"].widget
    assert box.accessibleName() == f"{stance.number} · Stance"
    call_out(gm, stance.number)
    call_out(gm, button(gm, "Evasive").number)
    call_out(gm, button(gm, "End turn").number)
    assert gm.battle.ships[0].state.evasive


def test_numbers_past_nine_are_typed_as_two_digits(window, qtbot):
    gm = sample(window, "exatmo-stop-and-search")
    mode = button(gm, "Mode")
    call_out(gm, mode.number)
    call_out(gm, button(gm, "Assist").number)
    assert button(gm, "Mode").value == "Assist"
    assert button(gm, "Raise shields").number > 9
    call_out(gm, button(gm, "Raise shields").number)
    assert button(gm, "Raise shields").on is False
    QTest.keyClicks(gm.board, "1")  # it may yet be the start of 10
    assert gm.controller.acting == 0
    qtbot.waitUntil(lambda: "Kestrel declares" in gm.log)
