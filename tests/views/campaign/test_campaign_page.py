"""A campaign, by clicks."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from shipyard_gui.analysis.encounters import generator
from shipyard_gui.campaign import crew, journal, party
from shipyard_gui.campaign.state import new_campaign
from shipyard_gui.model import places, preferences
from shipyard_gui.play.state import Play
from shipyard_gui.printing.campaign import campaign_sections
from shipyard_gui.printing.pack import all_pages
from shipyard_gui.printing.paper import named_paper
from shipyard_gui.rules.battle import scenario
from shipyard_gui.rules.battle.changes.setting import SetBattle
from shipyard_gui.rules.design.fitting import Fit
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views.asking import Asking
from tests.campaigns import away, founded, home, lacks, won
from tests.views.driving import settle
from tests.views.gm import Gm, choose_in, click, enter, press


@pytest.fixture(autouse=True)
def no_odds(monkeypatch, request):
    if "odds" not in request.node.name:
        monkeypatch.setattr("shipyard_gui.controllers.jobs.Job.start", lambda *_: None)


def dialog(window):
    return [each for each in window.findChildren(Asking) if each.isVisible()][-1]


def words(widget):
    settle()
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def pick(parent, name, entry):
    """From the menu of the first button of that name."""
    settle()
    found = next(b for b in parent.findChildren(QPushButton) if b.isVisible() and b.text() == name)
    found.menu().popup(found.mapToGlobal(found.rect().center()))
    choose_in(found.menu(), entry)


def opened(window, campaign):
    page = window.open_value(campaign, unsaved=True)
    settle()
    return page


def fight(window):
    """Start the next encounter, and win it."""
    press(window.page, "Start it")
    document = window.page.document
    document.edit("Win", won(document.value))
    settle()
    return window.page


def cut_off(window):
    """As a kill would: nothing is saved, and the autosaves stay."""
    for autosave in window.filing._tracked.values():
        autosave.sync()
        autosave._journal.close()
        if autosave._lock:
            autosave._lock.unlock()
    window.filing._tracked.clear()
    window.shut()


def test_from_one_battles_end_through_a_week_in_dock_to_the_next_is_six_clicks(window, book_id):
    page = opened(window, founded(book_id))
    fight(window)
    press(window.page, "Carry it back")
    press(dialog(window), "Carry it back")
    assert window.pages() == [page] and lacks(page.document.value)
    press(page, "Put in to dock")
    press(dialog(window), "Let the days pass")
    press(page, "Start it")
    press(window.page, "Start the battle")
    saved, battle = files.load(page.document.path), window.page.controller.battle
    assert (saved.day, saved.under_way.name, battle.started) == (8, "Pursuit", True)
    assert files.load(page.document.path.parent / saved.battles[0].file).battle.result


def test_undo_takes_a_homecoming_back_in_the_file_too(window, darts):
    page = opened(window, founded(darts))
    fight(window)
    before = page.document.value
    press(window.page, "Carry it back")
    click(dialog(window).confirm)
    window.undo.undo()
    assert files.load(page.document.path) == before
    press(page, "Go to the battle")
    assert window.page.controller.battle.result


def test_a_second_window_cannot_carry_it_back_again(start, darts):
    first = start()
    page = opened(first, founded(darts))
    battle = fight(first)
    first.save()
    second = start()
    second.open_path(battle.document.path)
    for window in (first, second):
        press(window.page, "Carry it back")
    for window in (first, second):
        click(dialog(window).confirm)
    saved = files.load(page.document.path)
    assert len(saved.battles) == 1 and len(saved.party) == 2
    assert second.page.document.value == saved
    assert "already been carried back" in second.page.notice.message.text()


def test_after_a_crash_the_start_page_leads_back_into_the_battle(start, darts):
    window = start()
    opened(window, founded(darts))
    ended = fight(window).controller.battle
    cut_off(window)
    window = start()
    assert "Under way: Ambush" in words(window.welcome)
    press(window.welcome, "Go to the battle")
    assert window.page.controller.battle == ended
    press(window.page, "Carry it back")
    click(dialog(window).confirm)
    cut_off(window)
    window = start()
    assert "Next: Pursuit" in words(window.welcome) and not window.filing.recoverable()


def test_a_new_campaign_gets_a_ship_and_an_encounter_that_begins_from_its_board(window):
    press(window.welcome, "New campaign")
    click(dialog(window).confirm)
    page = window.page
    assert (
        page.document.path == places.folder_for("campaign") / "Our campaign" / "Our campaign.toml"
    )
    click(page.go_on)
    click(dialog(window).confirm)
    press(page, "Set one up myself")
    gm = Gm(window)
    gm.page.adding.add([template("Corvette")], 1)
    gm.controller.edit(SetBattle("name", "First blood"))
    press(gm.page, "Keep it for later")
    assert window.pages() == [page] and page.step_title.text() == "First blood"
    press(page, "Edit")
    press(window.page, "Start the battle")
    settle()
    battle = window.page.controller.battle
    assert battle.started and page.document.value.awaits(battle.campaign.id)
    assert len(window.pages()) == 2


def test_a_level_up_a_refit_and_a_prize(window):
    page = opened(window, home(founded("greinar")))
    before, harm = page.document.value, lacks(page.document.value)
    press(page, "Refit")
    designer = window.page
    designer.document.edit("Refit", designer.document.value.with_rating("computer", 9))
    press(designer, "Finish the refit")
    pick(page, "Bolt", "Advance")
    click(dialog(window).confirm)
    press(page, "Keep")
    after = page.document.value
    assert after.party[0].ship.design.ratings.computer == 9 and lacks(after) == harm
    told = [entry.text.split(":")[0] for entry in after.journal[len(before.journal) :]]
    assert told == ["Heron is refitted", "Bolt advances", "The party keeps Corvette 1."]
    assert not list(places.ships_folder().iterdir())


def unmanned(window, book_id):
    return opened(window, party.with_new_ship(new_campaign(book_id, "Ours"), template("Frigate")))


@pytest.mark.parametrize("rules", ["zerospace", "greinar", "exatmo"])
def test_four_players_are_named_in_one_window(window, rules):
    page = unmanned(window, rules)
    press(page, "Name the crew")
    names = ["Ilse", "Bram", "Odile", "Tycho"]
    for editor, name in zip(dialog(window).form.editors.values(), names, strict=True):
        enter(editor.widget, name)
    click(dialog(window).confirm)
    campaign = page.document.value
    assert {name for name, posts in crew.aboard(campaign, "Frigate") if posts} == set(names)
    assert campaign.journal[-1].text == "Ilse, Bram, Odile and Tycho sign on aboard Frigate."
    assert not crew.free_stations(campaign, "Frigate")


def test_a_newcomer_is_offered_a_free_station_and_space_ticks_a_post(window):
    page = unmanned(window, "greinar")
    pick(page, "More", "Sign somebody")
    name, posts = dialog(window).form.editors.values()
    enter(name.widget, "Isle")
    posts.menu.popup(posts.box.mapToGlobal(posts.box.rect().center()))
    posts.menu.setActiveAction(posts.menu.actions()[1])
    QTest.keyClick(posts.menu, Qt.Key.Key_Space)
    posts.menu.close()
    click(dialog(window).confirm)
    pick(page, "Isle", "Rename")
    enter(dialog(window).form.editors["name"].widget, "Ilse")
    click(dialog(window).confirm)
    assert crew.aboard(page.document.value, "Frigate") == [("Ilse", "Pilot, Gunner")]


def test_a_level_up_begins_at_the_figure_that_rises(window):
    pick(opened(window, founded("greinar")), "Ace", "Advance")
    assert next(iter(dialog(window).form.editors)) == "pilot"


def test_a_prize_comes_first_and_each_day_is_dated_once(window):
    page = opened(window, home(founded("greinar")))
    assert page.party.list.itemAt(0).widget().findChild(QPushButton).text() == "Keep"
    assert len(page.document.value.journal) > 1 and words(page.story).lower().count("day 1") == 1


def test_the_journal_names_the_parts_of_a_refit():
    campaign = founded("greinar")
    old = campaign.party[0].ship.design
    fit = Fit(old, "greinar")
    gun = next(part for part in fit.parts if part.places)
    plating = next(part for part in fit.parts if part.field.key == "plating")
    more = party.refitted(campaign, "Heron", old, replace(fit.more(gun), notes="New"))
    assert more.journal[-1].text == f"Heron is refitted: gains {gun.name}; changes to Notes."
    less = party.refitted(campaign, "Heron", old, fit.less(gun))
    assert less.journal[-1].text == f"Heron is refitted: loses {gun.name}."
    plated = party.refitted(campaign, "Heron", old, fit.with_gear(plating.field, 900))
    assert plated.journal[-1].text.endswith(f"Armour plating 900 in place of {plating.name}.")


def test_enter_takes_the_next_step_after_a_homecoming(window, darts):
    page = opened(window, founded(darts))
    page.story.battles.setFocus()
    fight(window)
    press(window.page, "Carry it back")
    click(dialog(window).confirm)
    assert window.focusWidget() is page.go_on


def test_downtime_shows_what_comes_back_before_anything_changes(window):
    page = opened(window, home(founded("exatmo")))
    before = page.document.value
    press(page, "Put in to dock")
    assert "Then: Hull AR" in words(dialog(window))
    enter(dialog(window).form.editors["dockyard"].widget, True)
    assert "Then:" not in words(dialog(window)) and page.document.value == before
    click(dialog(window).confirm)
    assert lacks(page.document.value) == []


def test_a_missing_battle_file_is_named_and_costs_nothing_else(window, darts):
    page = opened(window, away(founded(darts))[0])
    press(page, "Go to the battle")
    assert "Battles/001.toml, is missing" in page.notice.message.text()
    press(page.notice, "Call it off")
    click(dialog(window).confirm)
    assert page.go_on.text() == "Start it"


def test_a_file_edited_by_hand_is_taken_up_and_a_broken_one_is_named(window, darts):
    page = opened(window, founded(darts))
    path = page.document.path
    files.save(path, replace(page.document.value, day=40))
    press(page, "Let days pass")
    click(dialog(window).confirm)
    assert files.load(path).day == 41
    path.write_text(path.read_text().replace("day = 41", "day = -1"))
    page.controller.catch_up()
    assert "day must be" in page.notice.message.text() and page.document.value.day == 41


def test_the_builder_is_given_the_damaged_party_and_its_choice_is_kept(window, monkeypatch):
    given = []
    monkeypatch.setattr(
        "shipyard_gui.views.encounters.window.open_encounters", lambda *each: given.extend(each[2:])
    )
    page = opened(window, home(founded("zerospace", "Ambush")))
    press(page, "Build one for me")
    party, uses = given
    assert [ship.state.lost for ship in party.ships] == [2]
    built = generator._lined_up(party)
    dict(uses)["Start"](scenario.with_ships(built, template("Corvette"), 1))
    heron = window.page.controller.battle.ships[0]
    assert (heron.party, heron.state.lost) == ("Heron", 2) and page.document.value.under_way


def test_each_encounter_shows_its_odds(window, qtbot):
    page = opened(window, founded("zerospace", "Ambush"))
    qtbot.waitUntil(lambda: "The party wins" in words(page), timeout=60_000)


def test_continue_with_these_ships_offers_repairs_by_hand_and_a_campaign(window, darts):
    battle = replace(away(founded(darts))[1], campaign=None)
    press(window.open_value(Play(battle)), "Continue with")
    pick(dialog(window), "Repair by hand", "Heron")
    press(dialog(window), "Mend everything")
    click(dialog(window).confirm)
    press(dialog(window), "Start a campaign")
    campaign = files.load(window.page.document.path)
    assert [each.name for each in campaign.party] == ["Heron", "Corvette 1"] and not lacks(campaign)


@pytest.mark.parametrize("players", [True, False])
def test_only_the_gms_print_has_notes_and_encounters(qapp, book_id, players):
    campaign = journal.written(
        replace(home(founded(book_id, "Ambush", "Showdown")), notes="Traitor"), "Spy", True
    )
    pages = all_pages(campaign_sections(campaign, named_paper("a4"), players))
    text = " ".join(each for page in pages for each in page.drawing.strings())
    assert "Ambush" in text and [page.title for page in pages][1] == "Heron"
    assert {word in text for word in ("Traitor", "Spy", "Showdown")} == {not players}


def test_its_battles_stay_out_of_the_recent_files(window, start, darts):
    page = opened(window, founded(darts))
    battle = fight(window)
    window.save()
    start().open_path(battle.document.path)
    assert set(preferences.recent()) <= {page.document.path}
