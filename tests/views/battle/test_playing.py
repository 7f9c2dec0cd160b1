import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox

from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from tests.views.gm import LEFT, Gm, click, press, scenario

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def gm(window, darts):
    return Gm.starting(window, scenario(darts, ["Frigate"], ["Corvette", "Corvette"]))


@pytest.fixture
def typing(window, darts):
    return Gm.starting(window, scenario(darts, ["Frigate"], ["Corvette"], players=True))


def test_enter_alone_plays_any_book_to_its_result(window, book_id):
    gm = Gm.starting(window, scenario(book_id, ["Frigate"], ["Corvette"], apart=4))
    gm.play_until(lambda: gm.battle.result)
    assert gm.page.result.isVisible() and gm.page.result.verdict.text() == gm.battle.verdict
    assert gm.battle.verdict in gm.page.headline.text()


def test_a_drag_moves_by_the_rules_and_one_too_far_is_refused(gm):
    start = gm.ship("Frigate 1").at
    far, near = hexes.shifted(start, (0, 3)), hexes.shifted(start, (0, 2))
    assert near in gm.board.marks.reach and far not in gm.board.marks.reach
    assert gm.drag("Frigate 1", far).refused
    assert gm.ship("Frigate 1").at == start and "1 to 2 hexes" in gm.page.notice.message.text()
    assert gm.drag("Frigate 1", near).path[-1] == near
    assert gm.ship("Frigate 1").at == near and gm.controller.acting == 1
    assert gm.page.notice.isHidden()


def test_the_gm_drags_any_ship_anywhere_and_it_is_logged(gm):
    far = hexes.shifted(gm.ship("Frigate 1").at, (0, 3))
    gm.drag("Frigate 1", far, SHIFT)
    gm.drag("Corvette 2", far)
    assert gm.ship("Frigate 1").at == gm.ship("Corvette 2").at == far
    assert gm.controller.acting == 0 and gm.log.count("GM: moves") == 2
    for name in ("Corvette 2", "Frigate 1"):  # they fan out, and each can be picked
        gm.click(name)
        assert gm.controller.selected == gm.ship(name).id


def test_hovering_gives_the_range_and_chance_and_a_double_click_attacks(gm):
    assert gm.hover("Corvette 1").lines[2:] == (
        "3 hexes from Frigate 1 · Dart",
        "Throw at Corvette 1: 50%",
    )
    gm.double_click("Corvette 2")
    assert "Frigate 1 throws at Corvette 2" in gm.log
    assert list(gm.board.shots.tally) == [(0, 2)]


def test_the_keyboard_moves_and_aims(gm):
    column, row = hexes.to_grid(gm.ship("Frigate 1").at)
    gm.key(Qt.Key.Key_T)
    assert gm.controller.menu.target == 2
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Space):
        gm.key(key)
    assert gm.ship("Frigate 1").at == hexes.from_grid(column, row + 2)


def test_an_offer_shows_its_exact_odds_or_why_not(window, qtbot):
    gm = Gm.starting(window, scenario("zerospace", ["Frigate"], ["Frigate"], apart=9))
    assert not gm.offered("fire").isEnabled() and "long range" in gm.offered("fire").offer.refusal
    actor = gm.battle.ships[gm.controller.acting]
    gm.drag(actor.name, hexes.line(actor.at, gm.battle.ships[1 - actor.id].at)[2])
    assert gm.offered("fire").chance == "56%"
    qtbot.waitUntil(lambda: "Integrity on average" in gm.offered("fire").outlook)
    gm.choose("end")
    gm.set(stance="Shields")
    assert gm.offered("fire").chance == "16%"


def test_undo_takes_back_the_log_too_and_never_rerolls(gm):
    before = gm.controller.play
    gm.go()
    after = gm.controller.play
    gm.undo()
    assert gm.controller.play == before and gm.page.log.model.rows == []
    gm.go()
    assert gm.controller.play == after


def test_the_history_jumps_back_to_any_point(gm):
    begun = gm.controller.play
    for _ in range(3):
        gm.choose("wait")
    records = gm.page.records
    records.setCurrentWidget(records.history)
    row = records.history.visualRect(records.history.model().index(1, 0))
    QTest.mouseClick(records.history.viewport(), LEFT, pos=row.center())
    assert gm.controller.play == begun


def test_a_roll_is_asked_for_focused_and_an_impossible_one_refused_in_place(typing):
    gm, panel = typing, typing.page.panels.roll
    gm.go()
    assert panel.entry.hasFocus() and panel.need.text() == "Needs 4 or more · 50%"
    gm.type(7)
    assert panel.fault.text() == "A d6 shows 1 to 6." and gm.controller.ask
    gm.type(5)
    assert gm.ship("Corvette 1").state.count == 1 and gm.board.hasFocus()


def test_the_app_can_be_handed_the_rest_of_a_salvo(window):
    play = scenario("zerospace", ["Battleship"], ["Star fortress"], typed=True)
    gm = Gm.starting(window, play)
    gm.roll(lambda ask: 12 if ask.roll.owner == 0 else 2)
    gm.choose("fire")
    gm.type("1 1")
    press(gm.page, "Let the app roll the rest")
    assert gm.controller.menu and gm.log.count("Attack → Star fortress 1") == 10


def test_a_salvo_is_one_line_that_opens_to_its_rolls(window):
    gm = Gm.starting(window, scenario("zerospace", ["Star fortress"], ["Star fortress"]))
    gm.choose("fire")
    log = gm.page.log
    [place] = [i for i, row in enumerate(log.model.rows) if row.tally.endswith("hit")]
    assert not any(row.entry.kind == "attack" for row in log.model.rows)
    QTest.mouseClick(log.viewport(), LEFT, pos=dict(log.boxes())[place].topLeft())
    rolls = [row for row in log.model.rows if row.entry.kind == "attack"]
    assert len(rolls) > 5 and all("Weapons" in row.entry.working for row in rolls)


def test_bots_play_on_until_undo_pauses_them(window, darts, qtbot):
    battle = scenario(darts, ["Battleship"], ["Battleship"]).battle
    gm = Gm.starting(window, Play(battle.put(replace(battle.ships[1], bot=True))))
    gm.choose("wait")
    assert gm.page.panels.bots.isVisible()
    qtbot.waitUntil(lambda: gm.battle.round == 2)
    gm.undo()
    assert gm.log == "" and gm.controller.paused
    gm.choose("wait")
    gm.key(Qt.Key.Key_P)
    assert not gm.controller.bot_timer.isActive()
    press(gm.page, "Make this choice myself")
    gm.choose("wait")
    assert gm.battle.round == 2 and "throws" not in gm.log


def test_a_bot_proposes_and_the_gm_accepts(window, darts):
    gm = Gm.starting(window, scenario(darts, ["Frigate"], ["Frigate"], apart=9))
    before = gm.controller.play
    click(gm.page.panels.orders.suggest)
    path = gm.board.marks.path
    assert gm.controller.play is before and len(path) == 2
    gm.go()
    assert gm.ship("Frigate 1").at == path[-1] and not gm.controller.draft.verb


def test_the_ruler_measures_and_moves_nothing(gm):
    before = gm.controller.play
    gm.key(Qt.Key.Key_R)
    assert gm.drag("Frigate 1", "Corvette 1").lines == ("3 hexes",)
    assert gm.controller.play is before


def test_a_task_is_rolled_into_the_log(window):
    gm = Gm.starting(window, scenario("zerospace", ["Frigate"], ["Frigate"]))
    task = gm.controller.book.combat.tasks[0]
    waiting, lines = gm.controller.waiting, len(gm.controller.play.log)
    gm.menu("Tasks", task.label)
    gm.fill()
    assert gm.controller.play.log[lines].text in gm.dialog.outcome.text()
    assert gm.controller.waiting == waiting


def test_every_control_has_an_accessible_name(window, book_id):
    gm = Gm.starting(window, scenario(book_id, ["Frigate"], ["Corvette", "Corvette"]))
    kinds = (QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractItemView)
    shown = [w for kind in kinds for w in gm.page.findChildren(kind) if w.isVisible()]
    assert shown and all(w.accessibleName() or w.text() for w in shown)


def test_typed_dice_count_wherever_the_focus_has_gone(window):
    gm = Gm.starting(window, scenario("zerospace", ["Frigate"], ["Frigate"], typed=True))
    QTest.keyClicks(window.focusWidget(), "12")
    click(gm.page.panels.roll.enter)
    gm.click("Frigate 1")
    gm.type("1 2")
    assert "[12]" in gm.log and "[1 2]" in gm.log


def test_an_override_in_mid_salvo_leaves_the_salvo_whole(window):
    gm = Gm.starting(window, scenario("zerospace", ["Battleship"], ["Star fortress"], typed=True))
    gm.roll(lambda ask: 12 if ask.roll.owner == 0 else 2)
    gm.choose("fire")
    gm.type(2)
    gm.type(12)
    gm.right_click("Star fortress 1", "Run by a bot")
    press(gm.page, "Let the app roll the rest")
    [line] = [
        row for row in gm.page.log.model.rows if row.entry.text.startswith("Battleship 1 fires")
    ]
    assert line.tally.endswith("of 10 hit")


def test_enter_goes_on_from_a_result_once_there_was_time_to_read_it(gm, qtbot):
    gm.play_until(lambda: gm.battle.result)
    qtbot.wait(1600)
    gm.go()
    assert gm.dialog.windowTitle() == "Continue with these ships"
