"""Continue with these ships."""

import os

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from shipyard_gui.model import places
from shipyard_gui.rules.battle import carry_over
from shipyard_gui.rules.battle.changes.setting import EndBattle
from shipyard_gui.rules.battle.changes.ships import AddShips, SetHidden
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import files
from shipyard_gui.views.asking import Asking
from tests.commands import begin, bot_move, overridden
from tests.views.gm import Gm, click, press, scenario

HERON = replace(template("Destroyer"), name="Heron")


def harm(battle):
    return book(battle.book).combat.harm(battle.ships[0])


def scarred(book_id):
    """A battle that was called off once the Heron had been hit."""
    start = scenario(book_id, [HERON], ["Destroyer"], apart=2, players=True)
    for seed in range(3, 20):
        now = begin(replace(start, battle=replace(start.battle, real_dice=False)), seed)
        while not now.battle.result:
            if harm(carry_over.sequel(now.battle, [0], "none")):
                return overridden(now, EndBattle(0))
            now = bot_move(now)
    raise AssertionError("it was never hit")


def continued(window, now, **answers):
    gm = Gm(window, window.open_value(now))
    gm.menu("Battle", "Continue with")
    gm.fill(**answers)
    return window.page.controller.battle


@pytest.mark.parametrize("update", [True, False])
def test_a_design_that_changed_in_the_library_is_offered(window, book_id, update):
    better = book(book_id).design.with_crew(HERON, 1).with_rating("engines", 9)
    files.save(places.ships_folder() / "Heron.toml", better)
    now = scarred(book_id)
    after = continued(window, now, repair="No", **{"update 0": update})
    assert after.ships[0].design == (better if update else HERON)
    assert harm(after) > 0


def test_the_offer_names_what_differs_in_the_file_saved_last(window, darts):
    for name, design in (("Heron (copy)", HERON), ("Heron", HERON.with_rating("mass", 9))):
        files.save(places.ships_folder() / f"{name}.toml", design)
    os.utime(places.ships_folder() / "Heron (copy).toml", (0, 0))
    gm = Gm(window, window.open_value(scarred(darts)))
    press(gm.page, "Continue with")
    assert gm.dialog.form.editors["update 0"].box.text() == "Update Heron: Mass"


def test_an_unchanged_design_is_not_offered_and_two_clicks_open_one_window(window, darts):
    files.save(places.ships_folder() / "Heron.toml", HERON)
    gm = Gm(window, window.open_value(scarred(darts)))
    press(gm.page.result, "Continue with")
    gm.page.menu_bar.sequel.trigger()
    (dialog,) = gm.page.findChildren(Asking)
    assert list(dialog.form.editors) == ["repair", "ships"]
    click(dialog.confirm)
    assert len(window.tabs.pages()) == 2


def test_what_the_players_never_saw_is_still_unseen(book_id):
    now = begin(scenario(book_id, [HERON], ["Corvette", "Frigate"]), 1)
    now = overridden(overridden(now, SetHidden(1, True)), AddShips(HERON, 1, arrives=9))
    for repair in carry_over.repairs(book_id):
        ships = carry_over.sequel(now.battle, range(4), repair.value).ships
        assert [ship.hidden for ship in ships] == [False, True, False, False]
        assert (ships[3].out, ships[3].arrives) == ("waiting", 9)


def test_the_window_opens_high_enough_for_its_buttons(window, darts):
    gm = Gm(window, window.open_value(scarred(darts)))
    press(gm.page, "Continue with")
    QApplication.processEvents()
    assert gm.page.findChild(Asking).scroller.verticalScrollBar().maximum() == 0
