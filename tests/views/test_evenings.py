"""Whole evenings in the window. Where the story needs a hit, the dice for it are typed."""

import shutil

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QSpinBox

from shipyard_gui.model import places
from shipyard_gui.paths import bundled
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.scenario import home
from shipyard_gui.rules.registry import MODULES
from shipyard_gui.storage import files
from shipyard_gui.views.designer.gallery import Gallery
from tests.views.gm import Gm, click, enter, press, scenario, settle

CTRL = Qt.KeyboardModifier.ControlModifier


def best(ask):
    pool = ask.roll.thrown
    return pool.least if ask.roll.low else pool.most


def worst(ask):
    pool = ask.roll.thrown
    return pool.most if ask.roll.low else pool.least


@pytest.fixture
def resume(start, monkeypatch):
    """Saves the battle, quits, starts again and resumes it from the start page."""
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, __, offered, *___: (offered, ""))

    def again(gm):
        before = gm.controller.play
        gm.key(Qt.Key.Key_S, CTRL)
        assert gm.window.close()
        window = start()
        press(window, "Resume")
        gm = Gm(window)
        assert gm.controller.play == before
        assert gm.page.notice.message.text().startswith("Where you stopped: Round")
        return gm

    return again


def test_a_frigate_is_refitted_printed_and_fights_two_corvettes(window, resume, qtbot, monkeypatch):
    press(window.welcome, "New ship")
    click(window.findChild(Gallery).tiles["Frigate"])
    designer = window.page
    enter(designer.form.identity.name.box, "Heron")
    enter(designer.findChild(QSpinBox, "camouflage"), 6)
    press(designer, "Save to library")
    saved = files.load(places.ships_folder() / "Heron.toml")
    assert saved.section("zerospace") == {"camouflage": 6}

    sheet = places.ships_folder().parent / "Heron.pdf"
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(sheet)])
    press(designer, "Print")
    preview = next(
        w for w in QApplication.topLevelWidgets() if hasattr(w, "pdf_button") and w.isVisible()
    )
    qtbot.waitUntil(preview.pdf_button.isEnabled)
    click(preview.pdf_button)
    qtbot.waitUntil(sheet.exists)
    text = PdfReader(sheet).pages[0].extract_text()
    assert "Heron" in text and "Camouflage" in text
    preview.close()
    assert window.close_page()

    press(window.welcome, "New battle")
    gm = Gm(window)
    qtbot.waitUntil(lambda: saved in window.library.designs())
    gm.drop([saved], home(0))
    click(gm.page.setup.cards[1].add)
    QTest.keyClicks(gm.dialog.search, "corvette (plain")
    gm.fill(copies=2)
    press(gm.page, "Start the battle")
    while gm.controller.acting != 0:
        gm.choose(gm.controller.primary.verb)
    gm.set(camouflage=True)
    gm.drag("Heron", hexes.shifted(gm.ship("Heron").at, (1, 0)))
    assert "Camouflaged" in gm.board.scene.tokens[0].marks

    gm = resume(gm)
    for _ in range(400):
        if gm.battle.result:
            break
        if "camouflage" in gm.page.panels.orders.settings.editors:
            gm.set(camouflage=False)
        if gm.controller.primary.attack:
            gm.double_click(gm.battle.ships[gm.controller.menu.target].name)
        else:
            gm.choose(gm.controller.primary.verb)
    assert gm.page.result.verdict.text().startswith("Victory for")


def test_greinar_three_ships_with_a_reserve_held_fire_a_boost_and_a_called_shot(window):
    play = scenario("greinar", ["Heavy cruiser"], ["Frigate", "Corvette"], apart=5, typed=True)
    gm = Gm.starting(window, play)

    def dice(ask):
        if ask.roll.kind == "initiative":
            return (1, 7, 10)[ask.roll.owner]
        if ask.roll.kind == "damage":
            return ask.roll.thrown.most // 2
        return best(ask) if ask.roll.owner == 0 else worst(ask)

    def on_to(done):
        for _ in range(300):
            gm.roll(dice)
            if done():
                return
            gm.choose(gm.controller.primary.verb)
        raise AssertionError(gm.log)

    def cruiser_has(setting):
        return gm.controller.acting == 0 and setting in gm.page.panels.orders.settings.editors

    gm.set(deflection_boost="Hard")
    on_to(lambda: cruiser_has("reserve"))
    assert "Deflection shield boost" in gm.log
    gm.set(reserve=True)
    step = hexes.line(gm.ship("Heavy cruiser 1").at, gm.ship("Frigate 1").at)
    gm.drag("Heavy cruiser 1", step[0])
    on_to(lambda: gm.controller.menu.prompt == "Spend the reserved point")
    assert len(gm.board.marks.reach) == 6
    gm.click(next(at for at in gm.board.marks.reach if at not in gm.board.scene.places))
    assert "spends its reserved point" in gm.log
    on_to(lambda: gm.offered("hold"))
    gm.choose("hold")
    on_to(lambda: gm.controller.menu.prompt == "Held fire")
    assert "Corvette 1 fires" in gm.log and "Heavy cruiser 1 fires" not in gm.log
    on_to(
        lambda: (
            cruiser_has("aim")
            and "Plating 0/" in gm.board.scene.tokens[gm.controller.menu.target].summary
        )
    )
    gm.set(aim="Engine")
    gm.choose("fire")
    assert "calling its Engine" in gm.log
    on_to(lambda: gm.battle.result)
    assert gm.battle.verdict.startswith("Victory for Blue")


@pytest.mark.parametrize(("book", "most"), [("greinar", 8), ("exatmo", 3)])
def test_an_ordinary_round_of_a_duel_takes_few_keys(window, book, most):
    gm = Gm.starting(window, scenario(book, ["Destroyer"], ["Destroyer"], apart=12))
    gm.play_until(lambda: gm.battle.round == 2)
    keys = 0
    while gm.battle.round == 2 and not gm.battle.result:
        gm.go()
        keys += 1
    assert 0 < keys <= most  # for both ships together


def test_exatmo_control_broken_a_ram_answered_a_missile_across_a_reload_and_a_repair(
    window, resume
):
    gm = Gm.starting(
        window, scenario("exatmo", ["Light cruiser"], ["Frigate"], apart=9, typed=True)
    )

    def dice(ask):
        roll = ask.roll
        if roll.kind == "damage":
            return 20 if roll.thrown.count == 1 else roll.thrown.least  # a Minor extent
        if roll.kind == "initiative":
            return ""
        if roll.label == "Ram":
            return best(ask) if roll.owner else worst(ask)
        return worst(ask) if roll.thrown.sides == 1000 else best(ask)  # every shot misses

    gm.set(ecm_1="Control", ramming=True, bombs="Missiles", counter="Never")
    gm.choose("declare")
    gm.set(counter="Never")
    gm.choose("declare")
    gm.roll(dice)
    assert "control" in {link.kind for link in gm.board.scene.links}, gm.log
    gm.choose("break 0")
    gm.roll(dice)
    assert "Frigate 1 breaks the control" in gm.log
    gm.choose("ram")
    gm.roll(dice)
    gm.choose("smash")
    gm.roll(dice)
    assert "Frigate 1 rams back" in gm.log and gm.battle.round == 2
    gm = resume(gm)
    assert "missile" in {link.kind for link in gm.board.scene.links}
    gm.set(ramming=False)
    gm.choose("declare")
    gm.choose("declare")
    while gm.battle.round == 2:
        gm.roll(dice) if gm.controller.ask else gm.go()
    assert "Repair" in gm.log and "EX-51" in gm.log
    gm.menu("Battle", "Players roll real dice")
    gm.play_until(lambda: gm.battle.result)
    assert "EX-11" in gm.log


def killed(gm, start, tmp_path):
    """A new window that finds the autosave as a kill at this moment would leave it."""
    store, left = places.data_folder() / "autosave", tmp_path / "left"
    shutil.copytree(store, left, ignore=shutil.ignore_patterns("lock"))
    gm.window.shut()
    gm.window.hide()
    shutil.copytree(left, store, dirs_exist_ok=True)
    window = start()
    press(window, "Recover")
    return Gm(window)


@pytest.mark.parametrize("book", MODULES)
def test_game_night(window, start, tmp_path, book):
    sample = sorted((bundled("ships") / "battles").glob(f"{book}-*.toml"))[0]
    gm = Gm(window, window.open_path(sample))
    gm.menu("Battle", "Players roll real dice")
    gm.menu("GM", "Add ships")
    QTest.keyClicks(gm.dialog.search, "Gnat")
    gm.fill(side=gm.battle.sides[1].name, hidden=True)
    gm.right_click("Gnat", "Run by a person")
    gm.key(Qt.Key.Key_F5)
    screen = gm.page.showing.screen
    press(gm.page, "Start the battle")
    assert "Gnat" not in repr(screen.audience)
    gm.right_click("Gnat", "Reveal")
    assert "Gnat" in repr(screen.audience)

    def shooting():
        return gm.controller.ask and gm.controller.ask.roll.kind == "attack"

    while not shooting():
        gm.play_until(lambda: gm.controller.ask)
        if not shooting():
            gm.type(best(gm.controller.ask))
    assert screen.audience.call.pool == gm.controller.ask.roll.thrown
    before = gm.controller.play
    gm.type(worst(gm.controller.ask))
    gm.undo()
    assert gm.controller.play == before
    gm.type(best(gm.controller.ask))
    gm.right_click_last_hit("Overrule")
    gm.fill(outcome="Miss")
    assert "the GM makes it miss" in gm.log
    gm.menu("GM", "Bring in reinforcements")
    QTest.keyClicks(gm.dialog.search, "Winter Crown")
    gm.fill(side=gm.battle.sides[0].name)
    before = gm.controller.play
    gm = killed(gm, start, tmp_path)
    assert gm.controller.play == before and "Where you stopped" in gm.page.notice.message.text()
    gm.menu("Battle", "Players roll real dice")
    gm.menu("Battle", "Sides", f"{gm.battle.sides[0].name}: run by bots")
    gm.play_until(lambda: gm.battle.result)
    fought = gm.battle
    click(gm.page.result.go_on)
    gm.fill()
    settle()
    after = gm.window.page.document.value
    assert after.battle.round == 0 and "Winter Crown" in {s.name for s in after.battle.ships}
    repairs = gm.controller.book.repairs
    for ship in after.battle.ships:
        old = next(each for each in fought.ships if each.name == ship.name)
        assert ship.state == repairs.carried_over(fought, old, repairs.options[1].value).state
    assert files.loads(files.dumps(after)) == after
