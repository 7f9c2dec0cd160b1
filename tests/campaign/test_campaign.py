"""The party from battle to battle, under every book and the fourth."""

import pytest
from msgspec.structs import replace

from shipyard_gui.campaign import (
    crew,
    downtime,
    encounters,
    homecomers,
    homecoming,
    journal,
    outlook,
    party,
)
from shipyard_gui.campaign.downtime import Plan
from shipyard_gui.campaign.homecomers import Terms
from shipyard_gui.rules.battle import carriers, carry_over, mending
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.crew import people
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.rules.values import Refused, Table
from tests.campaigns import away, founded, home, lacks

BOOKS = pytest.mark.parametrize("rules", list(MODULES))


def figures(campaign, ship="Heron"):
    battle = party.at_rest(campaign)
    return {
        f.key: f.default for f in mending.figures(battle, battle.ships[campaign.place_of(ship)])
    }


def passed(campaign, where, **plan):
    return downtime.passed(campaign, replace(downtime.usual_plan(campaign, where), **plan))


def test_an_encounter_prepared_earlier_meets_the_party_of_the_day(book_id):
    campaign = party.with_standing(home(founded(book_id)), "Corvette 1", "in service")
    battle = encounters.today(campaign, campaign.encounter("Pursuit"))
    ours = {ship.name: ship for ship in battle.ships if ship.side == 0}
    assert lacks(campaign) and mending.lacks(battle, ours["Heron"]) == lacks(campaign)
    assert set(ours) == {"Heron", "Corvette 1"} and not ours["Corvette 1"].bot
    assert len({ship.name for ship in battle.ships}) == len({s.at for s in battle.ships}) == 3


def test_a_prize_stays_at_home_until_it_is_kept(book_id):
    campaign = home(founded(book_id))
    assert campaign.member("Corvette 1").standing == "prize"
    assert [s.party for s in encounters.today(campaign, campaign.encounters[0]).ships] == [
        "Heron",
        "",
    ]
    sold = party.sold(campaign, "Corvette 1", "900 marks")
    assert len(sold.party) == 1 and sold.journal[-1].text == "Corvette 1 is sold for 900 marks."


def test_a_battle_comes_back_once_and_can_be_taken_back_after_downtime(book_id):
    started, battle = away(founded(book_id))
    after = homecoming.carried_back(started, battle, Terms(), "Battles/001.toml")
    assert [each.name for each in after.encounters] == ["Pursuit"]
    with pytest.raises(Refused, match="already been carried back"):
        homecoming.carried_back(after, battle, Terms())
    later = passed(after, "dock")
    assert homecoming.lost_with_it(later) == [later.journal[-1].text]
    assert homecoming.taken_back(later, "a1") == started


def test_nothing_changes_a_party_that_is_away_not_even_another_battle(book_id):
    campaign = founded(book_id)
    (started, _), (_, other) = away(campaign), away(campaign, "b2")
    with pytest.raises(Refused, match="away in “Ambush”"):
        passed(started, "dock")
    with pytest.raises(Refused, match="away in “Ambush”"):
        homecoming.carried_back(started, other, Terms())


def test_the_gm_may_change_what_comes_back(book_id):
    campaign = founded(book_id)
    whole = Table(figures(campaign))
    terms = Terms({1: "left"}, {0: whole}, keeps_encounter=True, journal="A near thing.")
    after = home(campaign, terms=terms)
    assert (after.party, after.encounters) == (campaign.party, campaign.encounters)
    assert after.journal[-1].text == "A near thing."


@BOOKS
def test_a_lost_ships_people_wait_ashore_and_its_successor_takes_its_place(rules):
    campaign = home(founded(rules), terms=Terms({0: "lost"}))
    assert [each.name for each in campaign.ashore] == list(people.PARTY)
    assert outlook.next_step(campaign).title == "No ship is in service"
    campaign = party.with_standing(campaign, "Corvette 1", "in service")
    campaign = crew.moved(campaign, crew.ASHORE, "Ace", "Corvette 1")
    first = encounters.today(campaign, campaign.encounters[0]).ships[0]
    assert first.party == "Corvette 1" and people.people(first.design) == ("Ace",)


@BOOKS
def test_a_level_up_and_a_refit_made_at_once_both_reach_the_next_battle_with_the_damage(rules):
    campaign = home(founded(rules))
    opened, harm = campaign.member("Heron").ship.design, lacks(campaign)
    better = crew.a_grade_better(campaign, "Heron", "Bolt")
    raised = [f.key for f in crew.skills(campaign, "Heron", "Bolt") if f.default != better[f.key]]
    campaign = crew.advanced(campaign, "Heron", "Bolt", better)
    assert campaign.journal[-1].text.startswith("Bolt advances: ")
    campaign = party.refitted(campaign, "Heron", opened, opened.with_rating("computer", 9))
    ship = encounters.today(campaign, campaign.encounters[0]).ships[0]
    assert ship.design.ratings.computer == 9 and lacks(campaign) == harm
    now = {field.key: field.default for field in crew.skills(campaign, "Heron", "Bolt")}
    assert raised and all(now[key] == better[key] for key in raised)


def test_a_refit_never_overwrites_a_change_to_the_same_figure(darts):
    campaign = founded(darts)
    opened = campaign.member("Heron").ship.design
    campaign = party.refitted(campaign, "Heron", opened, replace(opened, notes="One"))
    with pytest.raises(Refused, match="same figure"):
        party.refitted(campaign, "Heron", opened, replace(opened, notes="Another"))


def test_zs_28_a_day_mends_half_once_and_seven_days_in_dock_all():
    campaign = founded("zerospace")
    full = figures(campaign)["integrity"]
    campaign = party.adjusted(campaign, "Heron", {"integrity": full - 4, "cargo_lost": True})
    campaign = passed(passed(campaign, "field"), "field", days=30)
    assert figures(campaign)["integrity"] == full - 2
    campaign = passed(campaign, "dock", days=6)
    assert figures(campaign)["integrity"] == full - 2
    campaign = passed(campaign, "dock", days=1)
    assert lacks(campaign) == ["Cargo destroyed"] and campaign.day == 39


def test_gr_46_the_ars_mends_plating_and_only_a_dock_refills_it():
    campaign = founded("greinar")
    opened = campaign.member("Heron").ship.design
    campaign = party.refitted(
        campaign, "Heron", opened, opened.with_figure("greinar", "ars_class", 2)
    )
    new = figures(campaign)
    campaign = party.adjusted(campaign, "Heron", {"plating": new["plating"] - 50, "part:1": 1})
    rested = passed(campaign, "field")
    assert (
        figures(rested)["plating"] == new["plating"] and figures(rested)["ars"] == new["ars"] - 50
    )
    docked = figures(passed(rested, "dock"))
    assert (docked["ars"], docked["part:1"]) == (new["ars"], 1)


def test_ex_52_time_mends_nothing_and_ex_10_a_jump_burns_28_days_of_fuel():
    campaign = home(founded("exatmo"))
    assert lacks(passed(campaign, "field", days=90)) == lacks(campaign)
    assert figures(passed(campaign, "travel"))["fuel"] == figures(campaign)["fuel"] - 28
    dry = party.adjusted(campaign, "Heron", {"fuel": 27})
    assert "27 of the 28" in downtime.stranded(dry, downtime.usual_plan(dry, "travel"))[0]


def test_our_dockyard_mends_everything_only_when_ticked_and_after_a_week(book_id):
    campaign = home(founded(book_id))
    assert not downtime.usual_plan(campaign, "dock").dockyard
    assert lacks(downtime.passed(campaign, Plan("dock", 7, dockyard=True, resupply=True))) == []


def test_zs_16_a_botched_manoeuvre_on_the_way_costs_integrity():
    campaign = founded("zerospace")
    task = next(task for task in downtime.travel_tasks(campaign) if task.label == "Manoeuvre")
    after, _ = downtime.attempted(campaign, task, "Heron", Table(difficulty=12), 1, "1 1")
    assert figures(after)["integrity"] == figures(campaign)["integrity"] - 1
    assert "botches it" in after.journal[-1].text


def test_house_rules_ticked_in_a_battle_reach_the_next():
    started, battle = away(founded("zerospace"))
    battle = replace(battle, rulings=battle.rulings.put("margin_of_success", True))
    for keeps in (True, False):
        after = homecoming.carried_back(started, battle, Terms(house_rules=keeps))
        assert encounters.battle_for(after, "Pursuit", "b2").rulings["margin_of_success"] is keeps


def test_a_goal_follows_a_renamed_ship_and_forgets_one_that_stays_at_home(darts):
    campaign = party.with_new_ship(founded(darts), template("Frigate"))
    battle = replace(encounters.blank(campaign), name="Escort", goals=(Goal(0, "protect", (0, 1)),))
    campaign = party.renamed(encounters.added(campaign, battle), "Heron", "Egret")
    campaign = party.with_standing(campaign, "Frigate", "reserve")
    met = encounters.today(campaign, campaign.encounter("Escort"))
    assert [met.ships[ship].name for ship in met.goals[0].ships] == ["Egret"]


def test_the_players_get_no_notes_encounters_or_secret_lines(book_id):
    campaign = replace(home(founded(book_id)), notes="A secret plan")
    campaign = journal.written(campaign, "A secret plan", secret=True)
    shown = repr(journal.for_players(campaign))
    assert "Ambush" in shown and "secret plan" not in shown and "Pursuit" not in shown


def test_continuing_without_a_campaign_takes_the_gms_repairs_and_can_found_one(book_id):
    campaign = founded(book_id)
    battle = replace(away(campaign)[1], campaign=None)
    least = book(book_id).repairs.options[0].value
    sequel = carry_over.sequel(battle, [0, 1], least, figures={0: Table(figures(campaign))})
    assert mending.lacks(sequel, sequel.ships[0]) == []
    new = homecoming.founded(battle, sequel, [0, 1])
    assert [each.standing for each in new.party] == ["in service", "prize"]


def test_a_carriers_lost_craft_stay_lost_and_the_rest_go_back_to_its_hangars(book_id):
    campaign = founded(book_id)
    opened, wasps = campaign.member("Heron").ship.design, Craft(template("Fast attack craft"), 3)
    started, battle = away(
        party.refitted(campaign, "Heron", opened, replace(opened, craft=(wasps,)))
    )
    battle = carriers.all_launched(battle)
    battle = battle.put(replace(battle.ships[-1], out="destroyed"))
    battle = battle.put(replace(battle.ships[-2], out="disabled"))
    coming = homecomers.homecomers(started, battle)
    assert [each.ship.id for each in coming] == [0, 1]
    told = homecomers.about(started, battle, coming[0], Terms())
    assert told.endswith("1 of its craft lost · its hangar crew mends 1 damaged craft")
    heron = homecoming.carried_back(started, battle, Terms()).member("Heron").ship
    assert sum(wing.count for wing in carriers.unflown(heron)) == 2
