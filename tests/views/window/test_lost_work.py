"""Ways in which an evening could be lost in the window."""

from datetime import date

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from shipyard_gui.model import places
from shipyard_gui.play.audience import audience
from shipyard_gui.rules import hexes
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from tests.controllers.test_filing import crash
from tests.views.driving import answering, click, press, settle, write
from tests.views.gm import Gm, scenario

PLAYED = f"Ambush (played {date.today()}).toml"


@pytest.fixture
def ambush(darts):
    path = places.battles_folder() / "Ambush.toml"
    files.save(path, scenario(darts, ["Frigate"], ["Frigate"]))
    before = path.read_bytes()
    yield path
    assert path.read_bytes() == before, "the scenario was overwritten"


def playing(window, path, turns=2):
    gm = Gm(window, window.open_path(path))
    for _ in range(1 + turns):
        gm.go()
    assert gm.controller.started
    return gm


def beside(path):
    return sorted(each.name for each in path.parent.iterdir() if each != path)


def test_saving_a_battle_leaves_its_scenario_and_says_where_it_went(window, ambush):
    gm = playing(window, ambush)
    press("Ctrl+S")
    assert PLAYED in window.notice.message.text() and window.notice.isVisible()
    gm.go()
    press("Ctrl+S")
    assert beside(ambush) == [PLAYED]
    assert files.load(ambush.with_name(PLAYED)) == gm.controller.play


def test_so_does_saving_as_it_closes(window, ambush):
    playing(window, ambush)
    with answering("Save"):
        press("Ctrl+W")
    assert beside(ambush) == [PLAYED]


def test_and_after_a_recovery(start, ambush):
    first = start()
    now = playing(first, ambush).controller.play
    crash(first.filing)
    second = start()
    click(second.welcome, "Recover")
    press("Ctrl+S")
    assert files.load(ambush.with_name(PLAYED)) == now


def test_after_an_undo_back_to_set_up_neither_file_is_lost(window, ambush):
    gm = playing(window, ambush, turns=0)
    press("Ctrl+S")
    played = gm.controller.play
    gm.undo()
    press("Ctrl+S")
    assert not files.load(gm.page.document.path).battle.started
    gm.go()
    press("Ctrl+S")
    assert files.load(ambush.with_name(PLAYED)) == played and len(beside(ambush)) == 3


def test_a_scenario_that_is_only_edited_is_saved_in_place(window, darts, tmp_path):
    files.save(path := tmp_path / "Ambush.toml", scenario(darts, ["Frigate"], ["Frigate"]))
    gm = playing(window, path, turns=0)
    gm.undo()
    gm.page.add_designs([template("Corvette")])
    press("Ctrl+S")
    assert len(files.load(path).battle.ships) == 3


def test_save_as_offers_another_name_and_asks_before_taking_the_scenarios(
    window, ambush, monkeypatch
):
    offered = []

    def choose(parent, title, path, kinds):
        offered.append(path)
        return str(ambush.with_suffix("")), kinds

    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
    playing(window, ambush)
    with answering("Cancel"):
        press("Ctrl+Shift+S")
    assert offered == [str(ambush.with_name(PLAYED))]


def test_the_scenario_opens_afresh_while_its_battle_is_being_played(window, ambush):
    gm = playing(window, ambush)
    assert not window.open_path(ambush).controller.started and gm.controller.started


@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
@pytest.mark.parametrize("fate", ["deleted", "emptied"])
def test_closing_asks_if_the_file_is_no_more(window, tmp_path, keys, fate):
    files.save(path := tmp_path / "Heron.toml", template("Frigate"))
    window.open_path(path)
    if fate == "deleted":
        path.unlink()
        answers = ["Save"]
    else:
        path.write_bytes(b"")
        answers = ["Save", "Replace it"]
    with answering(*answers):
        press(keys)
    assert files.load(path) == template("Frigate")


def words(window):
    settle()
    return " ".join(label.text() for label in window.welcome.findChildren(QLabel))


@pytest.mark.parametrize("ruined", ["the newest", "all"])
def test_a_damaged_autosave_is_named_and_kept(start, ambush, home, ruined):
    first = start()
    playing(first, ambush, turns=3)
    crash(first.filing)
    journals = sorted(home.rglob("*.journal"))
    for path in journals if ruined == "all" else journals[-1:]:
        path.write_bytes(b"x" + path.read_bytes()[1:])
    damaged = journals[-1].read_bytes()
    second = start()
    assert "Its autosave is damaged." in words(second)
    if ruined == "all":
        click(second.welcome, "Put it aside")
    else:
        assert "2 later changes, up to round 2," in words(second)
        click(second.welcome, "Recover")
        assert second.page.controller.battle.round == 1
    assert max(second.filing.damaged.rglob("*.journal")).read_bytes() == damaged
    assert "damaged" not in words(start())


def test_a_reroll_keeps_the_notes_reinforcements_and_hiding_that_came_after_it(window, darts):
    sides = ["Frigate"], ["Corvette", "Corvette"]
    gm = Gm.starting(window, scenario(darts, *sides, players=True))
    gm.go()
    gm.type(6)
    gm.menu("Battle", "Name and notes")
    gm.fill(notes="The second one is the flagship")
    gm.right_click(hexes.shifted(gm.ship("Corvette 1").at, (2, 0)), "Bring in reinforcements")
    gm.dialog.search.setText("destroyer plain")
    gm.fill(arrives=3)
    gm.right_click("Corvette 2", "Hide")
    gm.right_click_last_hit("Reroll")
    write("1")
    gm.fill()
    assert gm.ship("Corvette 1").state.count == 0, "the hit is now a miss"
    assert gm.battle.notes == "The second one is the flagship"
    assert (gm.ship("Destroyer 1").out, gm.ship("Destroyer 1").arrives) == ("waiting", 3)
    assert "Corvette 2" not in [ship.name for ship in audience(gm.controller.play).battle.ships]
