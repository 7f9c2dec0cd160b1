import multiprocessing

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.encounters import Encounter, muster
from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.model import preferences
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.encounters.window import EncounterWindow, open_encounters
from shipyard_gui.views.printing.dialogs import PackWindow
from tests.views.driving import click, press, settle

WREN = replace(template("Corvette"), name="<b>Wren & Co")


@pytest.fixture
def window(start, darts):
    preferences.remember("book", darts)
    return start()


def first_card(qtbot, window):
    dialog = window.findChild(EncounterWindow)
    qtbot.waitUntil(lambda: bool(dialog.found), timeout=60_000)
    return dialog.cards[0]


def test_one_click_on_the_start_page_and_one_more_begin_a_battle(qtbot, window):
    others = set(multiprocessing.active_children())
    click(window, "New encounter")
    card = first_card(qtbot, window)
    name = card.encounter.battle.name
    assert card.chance.text().startswith("Party wins ") and not card.grab().isNull()
    click(card, "Play")
    settle()
    battle = window.page.controller.battle
    assert battle.started and battle.name == name and window.page.document.modified
    assert not window.findChild(EncounterWindow)
    assert set(multiprocessing.active_children()) <= others


def test_the_designer_s_ship_is_the_party_and_printing_keeps_the_encounter(qtbot, window):
    click(window.open_value(WREN), "Encounter…")
    click(window.findChild(EncounterWindow), "Ambush")
    click(first_card(qtbot, window), "Print…")
    battle = window.findChild(PackWindow).play.battle
    assert battle == window.page.controller.battle and not battle.started
    assert battle.ships[0].design == WREN and any(ship.hidden for ship in battle.ships)


def test_a_party_of_no_ship_is_refused_in_words(qtbot, window):
    press("Ctrl+Shift+B")
    dialog = window.findChild(EncounterWindow)
    dialog.party.pickers[0].setCurrentIndex(0)
    qtbot.waitUntil(lambda: "no ship" in dialog.status.text(), timeout=20_000)
    assert not any(each.isEnabled() for card in dialog.cards for each in card.buttons.values())


def test_a_party_given_as_it_stands_keeps_its_damage(qtbot, window, darts):
    party, taken = muster(darts, [template("Destroyer")]).altered(0, count=2), []
    open_encounters(window, window.library, party, [("Take", taken.append)])
    click(first_card(qtbot, window), "Take")
    assert taken[0].ships[0].state.count == 2


def test_a_card_comes_to_say_when_the_start_matters(qtbot, window, darts, monkeypatch):
    duels = (skirmish(darts, [[template("Fast attack craft")]] * 2, apart) for apart in (2, 3))
    found = tuple(Encounter(b, fought(Fights(ready(b)), 1, range(300)), True, "") for b in duels)
    monkeypatch.setattr("shipyard_gui.views.encounters.window.encounters", lambda *_, **__: [found])
    press("Ctrl+Shift+B")
    dialog = window.findChild(EncounterWindow)
    steady, swinging, _ = dialog.cards
    qtbot.waitUntil(dialog.progress.isHidden)
    assert swinging.buttons["Play"].isEnabled() and swinging.swing.isHidden()
    qtbot.waitUntil(lambda: not dialog.job.running, timeout=60_000)
    assert swinging.swing.isVisible() and "3 hexes farther" in swinging.swing.text()
    assert steady.swing.isHidden()
