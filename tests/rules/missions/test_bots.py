"""Bots play the mission, obey standing orders, and know when to give up."""

from random import Random
from statistics import median

import pytest
from msgspec.structs import replace

from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.ship import StandingOrder
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.battle.state import ROUND_CAP
from shipyard_gui.rules.battle.wants import wants
from shipyard_gui.rules.books.zerospace.combat import offers
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.storage import files
from tests.missions import played, random_mission
from tests.play.test_handfuls import begun, play_until
from tests.rules.missions.scenes import mission, tally, west_of
from tests.shown import CASES

every_real_book = pytest.mark.parametrize("book_id", MODULES)
on_a_map = pytest.mark.parametrize("book_id", ["zerospace", "greinar"])
FANATICS = ("fanatical", "fanatical")


def after_rounds(battle, rounds):
    bots = tuple(replace(ship, bot=True) for ship in battle.ships)
    return engine.play_out(
        engine.begun(replace(battle, ships=bots)), Sampler(Random(1).random), rounds
    )


def ordered(battle, ship, order):
    return battle.put(replace(battle.ships[ship], standing_order=order))


def could_win(battle, ship):
    """It can move, and its enemies' armour is not so thick that 100 rounds are too few."""
    ratings, share = ship.design.ratings, book(battle.book).missions.share_a_round
    quick = any(share(battle, ship, enemy) > 1 / ROUND_CAP for enemy in battle.enemies(ship))
    return ratings.engines and ratings.weapons and quick


def test_random_missions_end_with_only_legal_orders(book_id):
    ends = [played(random_mission(book_id, Random(seed)), seed) for seed in range(25)]
    for end in ends:  # only stations and unarmed ships may be left unable to force an ending
        assert not (end.result.called and any(could_win(end, ship) for ship in end.active()))


@every_real_book
def test_a_steady_corvette_runs_from_a_battleship_and_a_fanatical_one_never(book_id):
    steady = tally(mission(book_id, ["Corvette"], ["Battleship"], apart=14))
    assert steady.escapes[0] > 40 and steady.wins[1] == 60
    fanatical = tally(mission(book_id, ["Corvette"], ["Battleship"], morale=FANATICS), 20)
    assert fanatical.escapes[0] == 0


@every_real_book
def test_an_even_fight_is_fought(book_id):
    for sides in (2, 3):
        battle = after_rounds(mission(book_id, *[["Frigate"]] * sides, morale=["cautious"] * 3), 1)
        assert [ship.nerve for ship in battle.ships if ship.out] == []
        assert "escaped" not in [ship.out for ship in battle.ships]


@every_real_book
def test_a_cautious_ship_goes_sooner(book_id):
    def nerve(morale):
        battle = mission(book_id, ["Frigate"], ["Frigate"] * 2, morale=[morale], apart=14)
        battle = engine.begun(
            replace(battle, ships=tuple(replace(s, bot=True) for s in battle.ships))
        )
        dice = Sampler(Random(1).random)
        for _ in range(50):
            battle = battle if battle.round else engine.step(battle, dice)
        return battle.ships[0].nerve

    assert (nerve("cautious"), nerve("steady")) == ("broken", "")


@on_a_map
def test_a_ship_that_cannot_run_from_a_hopeless_fight_surrenders(book_id):
    hulk = template("Corvette").with_rating("engines", 0).with_figure("greinar", "speed", 0)
    assert tally(mission(book_id, [hulk], ["Battleship"]), 5).captures[0] == 5


def test_a_side_waits_for_its_reinforcements(book_id):
    battle = mission(book_id, ["Corvette", "Dreadnought"], ["Battleship"], apart=60)
    battle = battle.put(replace(battle.ships[1], out="waiting", arrives=5))
    assert after_rounds(battle, 1).ships[0].nerve == ""


@on_a_map
def test_a_faster_ship_out_of_reach_escapes_nine_times_in_ten(book_id):
    apart = {"zerospace": 12, "greinar": 19}[book_id]
    chase = mission(book_id, ["Corvette"], ["Frigate"], goals=[Goal(0, "escape")], apart=apart)
    assert tally(chase, 200).chance(0) >= 0.9


@on_a_map
def test_a_freighter_makes_for_its_area_and_not_away_from_the_enemy(book_id):
    battle = mission(
        book_id, ["Freighter", "Light cruiser"], ["Patrol ship"], morale=FANATICS, apart=30
    )
    gate = west_of(battle, 0, -9)
    end = played(replace(battle, goals=(Goal(0, "reach", (0,), gate, 1),)), 1)
    assert end.result.winners == (0,)
    assert hexes.distance(end.ships[0].at, gate) < 9 and end.ships[0].out != "escaped"


@on_a_map
def test_a_side_goes_to_hold_its_area(book_id):
    battle = mission(book_id, ["Frigate"], ["Frigate"], apart=90)
    hold = Goal(0, "hold", (), west_of(battle, 0, 7), 1, 5)
    assert tally(replace(battle, goals=(hold,)), 5).wins[0] == 5


def test_bots_go_for_the_ship_that_is_named(book_id):
    battle = mission(book_id, ["Heavy cruiser"], ["Frigate", "Destroyer"], morale=FANATICS, apart=4)
    for quarry, other in ((1, 2), (2, 1)):
        fates = tally(replace(battle, goals=(Goal(0, "defeat", (quarry,)),)), 30)
        assert sum(fates.fates(quarry)) > 2 * sum(fates.fates(other))


@every_real_book
def test_a_quarry_is_taken_whole_under_its_escorts_nose(book_id):
    battle = mission(
        book_id, ["Light cruiser"], ["Corvette", "Freighter"], morale=FANATICS, apart=4
    )
    fates = tally(replace(battle, goals=(Goal(0, "capture", (1,)),)), 20)
    assert fates.wins[0] == fates.captures[1] >= 16


def test_an_escort_turns_on_whoever_threatens_its_ward():
    battle = mission("zerospace", ["Freighter", "Frigate"], ["Corvette"] * 2, apart=30)
    battle = replace(battle, goals=(Goal(0, "reach", (0,), west_of(battle, 0, 20), 1),))
    assert wants(battle, battle.ships[1]).destination.at == battle.ships[0].at
    battle = battle.put(replace(battle.ships[3], at=west_of(battle, 0, 8)))
    assert wants(battle, battle.ships[1]).quarry == (3,)


@on_a_map
def test_a_ship_goes_where_it_is_told_and_its_guard_with_it(book_id):
    battle = mission(book_id, ["Frigate", "Corvette"], ["Frigate"], apart=200)
    spot = west_of(battle, 0, 9)
    battle = ordered(ordered(battle, 0, StandingOrder("go", at=spot)), 1, StandingOrder("guard", 0))
    told, guard, _ = after_rounds(battle, 8).ships
    assert told.at == spot and hexes.distance(guard.at, spot) <= 2


@every_real_book
def test_a_standing_order_outranks_morale_and_goals(book_id):
    battle = mission(book_id, ["Battleship"], ["Corvette"], goals=[Goal(0, "defeat")], apart=20)
    battle = ordered(ordered(battle, 0, StandingOrder("flee")), 1, StandingOrder("hunt", 0))
    assert [ship.out for ship in played(battle, 1).ships] == ["escaped", ""]


@pytest.mark.parametrize("raiders", [["Corvette"] * 2, ["Destroyer"]])
def test_enter_keeps_a_greinar_escort_beside_the_ship_that_it_guards(raiders):
    goal = Goal(0, "reach", (1,), at=(-40, 10))
    battle = mission("greinar", ["Frigate", "Tanker"], raiders, apart=14, goals=[goal])
    ships = tuple(replace(ship, bot=ship.id > 0) for ship in battle.ships)
    game = begun(Play(replace(battle, ships=ships)))
    for number in range(1, 5):
        play_until(game, lambda number=number: game.play.battle.round > number)
        escort, freighter, *_ = game.play.battle.ships
        assert hexes.distance(escort.at, freighter.at) <= 6  # two, and the freighter's own move


def by_enter(battle, seed):
    """Each battle in which a person is to choose, and the offer that Enter takes."""
    battle, dice = engine.begun(battle), Sampler(Random(seed).random)
    while battle.result is None:
        waiting = engine.decision(battle)
        if waiting and not waiting.referee and not battle.ships[waiting.ship].bot:
            menu = waiting.menu(battle, Order())
            yield battle, menu.primary
            battle = engine.obey(battle, menu.order(menu.primary.verb), dice)
        else:
            battle = engine.bot_step(battle, dice, ROUND_CAP)


@pytest.mark.parametrize("kind", ["protect", "escape"])
def test_enter_keeps_a_zerospace_escort_beside_its_ward(kind):
    battle = replace(files.load(CASES / "escort.toml").battle, goals=(Goal(0, kind, (4,)),))
    gaps, held_off = [], 0
    for seed in range(8):
        for now, offer in by_enter(battle, seed):
            escort, *_, ward = now.ships
            gaps.append(hexes.distance(escort.at, ward.at))
            held_off += bool(offer.label == "Make for Molly Malone" and offer.question)
    # At worst it is held off for a round while its ward runs on.
    assert held_off and median(gaps) <= 5 and max(gaps) <= 11


def test_enter_takes_an_escort_off_station_only_for_an_enemy_that_can_fire_on_its_ward():
    battle = mission("zerospace", ["Frigate", "Station"], ["Frigate"], apart=30)
    battle = replace(battle, goals=(Goal(0, "protect", (1,)),))
    battle = battle.put(replace(battle.ships[0], at=west_of(battle, 1, 2)))
    reach = book("zerospace").missions.reach(battle, battle.ships[2])

    def suggested(apart):
        placed = battle.put(replace(battle.ships[2], at=west_of(battle, 1, -apart)))
        return offers.menu(placed, 0, Order()).primary

    assert suggested(reach + 3).detail == "It is on station beside Station 1"
    assert (suggested(reach + 3).verb, suggested(reach).verb) == ("end", "close")
