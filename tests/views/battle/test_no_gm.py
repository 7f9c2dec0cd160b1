"""Two players at one laptop: nothing in the window depends on the other side's secrets."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QDeadlineTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QLabel, QTabBar, QWidget

from shipyard_gui.play.audience import audience
from shipyard_gui.play.commands import Begin, bots_choice
from shipyard_gui.play.game import Game
from shipyard_gui.play.no_gm import NO_GM
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.changes.ships import Refit, SetHidden
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import NOBODY
from shipyard_gui.storage import files
from shipyard_gui.views.battle import hints
from tests.views.driving import answering, settle
from tests.views.gm import Gm, click, enter, press, scenario

BLUE, ORANGE = 0, 1
LURKER = replace(template("Corvette"), name="Lurker")


def rivals(book_id, theirs=("Frigate",), **setting):
    battle = scenario(book_id, ["Frigate"], list(theirs)).battle
    ships = tuple(replace(ship, hidden=ship.name == "Lurker") for ship in battle.ships)
    return Play(replace(battle, ships=ships, no_gm=True, **setting))


def words(gm):
    """Every text that the window shows, or would show on being pointed at."""
    controller, found = gm.controller, []
    for widget in gm.window.findChildren(QWidget):
        if widget.isVisible():
            found += [widget.toolTip(), widget.accessibleDescription()]
            if isinstance(widget, QLabel | QAbstractButton):
                found.append(widget.text())
            elif isinstance(widget, QComboBox):
                found += map(widget.itemText, range(widget.count()))
    found += [action.text() for action in gm.window.findChildren(QAction)]
    found += [f"{entry.text} {entry.working}" for entry in gm.page.log.model.log]
    for token in gm.board.scene.tokens.values():
        found += hints.about_ship(controller, token).lines
    return "\n".join(filter(None, found))


def step(gm):
    """What the player with the laptop does next, or the one who takes it."""
    gm.let_bots_play()
    if gm.controller.laptop.due != NOBODY:
        click(gm.page.panels.curtain.take)
    else:
        gm.go()


def until(gm, done):
    for _ in range(400):
        if done():
            return
        step(gm)
    raise AssertionError("it never happened")


def test_it_is_ticked_in_set_up_and_saved(window, darts, tmp_path):
    gm = Gm(window, window.open_value(scenario(darts, ["Frigate"], ["Frigate"])))
    enter(gm.page.setup.form.editors["no_gm"].widget, True)
    press(gm.page, "Start the battle")
    files.save(tmp_path / "b.toml", gm.controller.document.value)
    again = window.open_path(tmp_path / "b.toml")
    assert again.panels.currentWidget() is again.panels.curtain
    assert again.panels.curtain.title.text().startswith("Pass the laptop to ")


@pytest.mark.parametrize("real_dice", [False, True])
def test_each_side_sees_only_its_own_view_to_the_end(window, book_id, real_dice):
    gm = Gm.starting(window, rivals(book_id, ("Frigate", LURKER), real_dice=real_dice))
    controller, holders = gm.controller, set()
    for _ in range(60):
        real, sides = controller.game.play.battle, controller.laptop.sides
        if real.result:
            assert controller.play is controller.game.play
            break
        holders.add(sides)
        for ship in controller.battle.ships:
            assert ship.out == "removed" or ship.masked == (ship.side not in sides)
        if controller.menu:
            assert sides == {real.ships[controller.waiting.ship].side}
        if real.ships[2].hidden and ORANGE not in sides:
            assert "Lurker" not in words(gm)
        step(gm)
    assert holders == {frozenset(), frozenset({BLUE}), frozenset({ORANGE})}


def test_nothing_shown_for_a_choice_depends_on_the_enemys_figures(window, book_id):
    gm = Gm.starting(window, rivals(book_id))
    controller, tougher = gm.controller, template("Frigate").with_rating("defenses", 14)
    for _ in range(3):
        until(
            gm, lambda: not controller.seen or (controller.menu and BLUE in controller.laptop.sides)
        )
        if not controller.seen:
            break
        shown, play = words(gm), controller.game.play
        controller.document.extend(
            "", replace(play, battle=Refit(1, tougher).apply(play.battle, Scribe()))
        )
        assert words(gm) == shown
        controller.document.extend("", play)
        step(gm)


def test_open_figures_bring_back_the_odds(window):
    gm = Gm.starting(window, rivals("zerospace", show_figures=True))
    step(gm)
    assert gm.page.panels.orders.buttons[0].chance.endswith("%")


def test_a_declaration_stays_secret_until_it_is_revealed(window):
    shown = []
    for shields in (True, False):
        gm = Gm.starting(window, rivals("exatmo"))
        step(gm)
        gm.set(shields=shields)
        gm.go()
        step(gm)
        assert gm.controller.laptop.sides == {ORANGE}
        shown.append((words(gm), gm.controller.battle, list(gm.controller.play.log)))
        window.shut()
    assert shown[0] == shown[1]


def test_one_enter_too_many_does_not_lift_the_curtain(window, darts):
    gm = Gm.starting(window, rivals(darts))
    gm.go()
    assert not gm.controller.laptop.sides
    gm.page.panels.curtain._passed = QDeadlineTimer(0)
    gm.go()
    assert gm.controller.laptop.sides


def test_undo_into_the_others_turn_draws_the_curtain(window):
    gm = Gm.starting(window, rivals("exatmo"))
    until(gm, lambda: gm.controller.laptop.sides == {ORANGE})
    assert window.menus.undo.text() == "&Undo a move"
    gm.undo()
    assert (gm.controller.laptop.due, gm.controller.menu) == (BLUE, None)


def test_a_player_has_none_of_the_gms_powers_until_a_gm_takes_over(window, darts):
    gm = Gm.starting(window, rivals(darts, ("Frigate", LURKER)))
    until(gm, lambda: gm.controller.laptop.sides == {BLUE})
    bar, tabs = gm.page.menu_bar, gm.page.records.findChild(QTabBar)
    powers = (
        bar.forecast,
        bar.gms_report,
        bar.gms_picture,
        bar.figures,
        bar.last_roll.menuAction(),
    )
    assert not any(action.isEnabled() for action in powers)
    assert [tabs.isTabVisible(tab) for tab in range(3)] == [True, False, False]
    assert not gm.controller.edit(SetHidden(2, False))
    assert gm.page.notice.message.text() == NO_GM
    with answering("Show all"):
        bar.call_in.trigger()
    assert all(action.isEnabled() for action in powers) and gm.ship("Lurker").hidden


def test_exports_and_the_players_screen_keep_the_secrets(window, darts, tmp_path, monkeypatch):
    gm = Gm.starting(window, rivals(darts, ("Frigate", LURKER)))
    until(gm, lambda: gm.controller.laptop.sides == {BLUE})
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "r.md"), ""))
    gm.menu("Battle", "Save the battle report")
    settle()
    assert "Lurker" not in (tmp_path / "r.md").read_text(encoding="utf-8")
    on_tv = audience(gm.controller.game.play).battle.ships
    assert [(ship.name, ship.masked) for ship in on_tv] == [
        ("Frigate 1", True),
        ("Frigate 2", True),
    ]


def test_the_referees_choices_are_rolled():
    battle = rivals("exatmo", real_dice=False).battle
    game = Game(Play(replace(battle, rulings=battle.rulings.put("step_by_step", True))))
    game.send(Begin(1))
    for _ in range(2):
        game.send(bots_choice(game.play))
    assert game.waiting.referee and game.stage == "bots"
    game.let_bot_act()
    assert game.last.command.order.verb == "go"


def test_a_player_may_type_a_handful(window):
    gm = Gm.starting(window, rivals("greinar", real_dice=True))
    until(gm, lambda: gm.controller.laptop.due == NOBODY and gm.controller.ask)
    coming = len(gm.controller.handful.coming)
    before = gm.controller.game.play
    gm.controller.answer_all(["5"] * coming)
    assert coming > 1 and len(gm.controller.game.play.log) >= len(before.log) + coming


def test_a_free_roll_is_made_in_the_open(window):
    gm = Gm.starting(window, rivals("exatmo"))
    gm.page.menu_bar.roll.trigger()
    click(gm.dialog.confirm)
    assert gm.controller.play.log[-1].text.startswith("Free roll of 2d6")
