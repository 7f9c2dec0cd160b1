"""Ways in which the bot was once beaten. The league in the benchmarks plays them at length."""

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.books.zerospace.state import Outage
from shipyard_gui.rules.hexes import distance
from shipyard_gui.rules.zones import Zone
from tests.benchmarks.league import cells
from tests.benchmarks.league.zerospace import TACTICS, UPGRADES
from tests.rules.books.zerospace.scenes import (
    CORVETTE,
    FRIGATE,
    MISS,
    act,
    design,
    fight,
    hand,
    passed,
    with_state,
)
from tests.rules.books.zerospace.test_bot import ROBOTS, chosen, includes

CRUISER = design("Light cruiser")


@pytest.mark.parametrize(
    ("tactic", "ships"), [("wait", 1), ("wait", 3), ("wait, gravity", 1), ("hit and run", 1)]
)
def test_an_old_trick_loses(tactic, ships):
    assert cells.mirror("zerospace", TACTICS[tactic], "Corvette", ships, games=20).share < 0.5


@pytest.mark.parametrize(
    ("upgrade", "ship_class"),
    [("megaweapon", "Light cruiser"), ("camouflage", "Frigate"), ("enhanced sensors", "Corvette")],
)
def test_an_upgrade_is_no_handicap(upgrade, ship_class):
    assert cells.upgraded("zerospace", UPGRADES[upgrade], ship_class, games=40).points >= 40


def test_with_the_initiative_it_lets_a_guarded_equal_fire_first():
    assert includes(with_state(fight(), 1, stance="both"), stance="both")


def test_without_the_initiative_it_breaks_the_standoff():
    assert includes(act(fight(), "end", stance="both"), verb="shot", stance="normal")


@pytest.mark.parametrize("round_number", [1, 15, 30])
def test_it_does_not_wait_for_an_unarmed_ship_to_fire_first(round_number):
    battle = fight(design("Freighter"), design("Shuttle"), apart=2)
    battle = replace(with_state(battle, 1, stance="both"), round=round_number)
    assert "aim" in chosen(battle)


def test_a_deadline_makes_it_attack_although_it_has_the_initiative():
    battle = replace(with_state(fight(), 1, stance="both"), goals=(Goal(0, "defeat", round=5),))
    assert includes(battle, verb="shot", stance="normal")


@pytest.mark.parametrize("round_number", [1, 30])
def test_it_never_waits_while_a_weaker_enemy_is_off_its_guard(round_number):
    ace = design("Corvette", crew=(hand("Ada", "pilot", agility=5, expertise=("pilot",)),))
    battle = replace(fight(design("Destroyer"), ace, apart=4), round=round_number)
    assert "aim" in chosen(battle)


def test_it_does_not_take_shields_alone_as_an_opening():
    patrol = design("Patrol ship")
    battle = replace(fight([patrol] * 2, [patrol] * 2, apart=1), round=30)
    for enemy in (2, 3):
        battle = with_state(battle, enemy, stance="shields")
    assert includes(battle, stance="both")


def test_it_aims_at_gravity_control_until_that_will_last_and_then_at_the_hull():
    battle = fight(FRIGATE, design("Destroyer"))
    assert includes(battle, verb="shot", aim="gravity")
    hit = with_state(battle, 1, outages=(Outage("gravity", 2, 0),))
    assert chosen(hit)["aim"] != "gravity"
    assert includes(with_state(hit, 1, lost=2), verb="fire", aim="hull")


def test_it_wastes_no_shot_on_gravity_that_nobody_needs():
    robots = design("Destroyer", weapons=0, crew=ROBOTS)
    assert chosen(fight(FRIGATE, robots))["aim"] not in ("gravity", "environment", "bridge")


def test_it_keeps_its_guard_up_rather_than_snipe_where_it_can_be_answered():
    battle = fight(design("Light cruiser", megaweapon=True), CRUISER, apart=10)
    assert chosen(with_state(battle, 1, stance="both"))["verb"] != "megaweapon"


def test_it_fires_no_futile_salvo_from_behind_shields():
    battle = with_state(passed(fight(CORVETTE, CORVETTE, apart=4)), 0, stance="both")
    assert includes(battle, stance="normal")


def test_among_several_enemies_it_fires_and_then_backs_away_from_them_all():
    battle = fight([FRIGATE] * 2, [FRIGATE] * 2, apart=7)
    assert includes(battle, order="flee") and "aim" in chosen(battle)
    assert includes(act(battle, "fire", *MISS * 6), verb="open", order="flee")


@pytest.mark.parametrize("enemies", [[FRIGATE], [FRIGATE, design(weapons=9)]])
def test_it_does_not_keep_off_one_enemy_or_a_longer_reach(enemies):
    assert chosen(act(fight([FRIGATE] * 2, enemies, apart=7), "fire", *MISS * 6))["order"] != "flee"


def test_with_a_deadline_it_does_not_keep_off():
    battle = fight([FRIGATE] * 2, [FRIGATE] * 2, apart=7)
    assert chosen(replace(battle, goals=(Goal(0, "defeat", round=5),)))["order"] != "flee"


def test_it_does_not_take_a_ship_that_keeps_off_for_a_runner():
    battle = fight([FRIGATE] * 2, design(engines=12, mass=12), apart=7)
    battle = with_state(battle, 2, order="flee")
    assert chosen(battle)["aim"] != "engines"
    assert includes(
        with_state(fight(FRIGATE, battle.ships[2].design), 1, order="flee"), aim="engines"
    )


def facing_a_wall(apart, order="hold", quarry=3):
    """The enemy has won the turn order and sits on guard, so it is for ship 2 to attack."""
    battle = fight([FRIGATE] * 2, [FRIGATE] * 2, apart=apart)
    for _ in range(2):
        battle = act(battle, "end", stance="both", order=order, quarry=quarry)
    return with_state(battle, 3, stance="both", order="hold", quarry=0)


def test_it_comes_up_on_guard_to_the_very_edge_of_its_reach():
    battle = facing_a_wall(11)
    assert includes(battle, verb="move", stance="both")
    to = engine.bot_order(battle, engine.decision(battle)).to
    assert min(distance(to, enemy.at) for enemy in battle.ships[:2]) == 8


def test_it_fires_at_a_guarded_line_that_will_let_it_back_away():
    assert "aim" in chosen(facing_a_wall(8))


def test_it_keeps_its_guard_while_it_would_be_held_unless_its_whole_side_stays_held():
    held = facing_a_wall(8, quarry=2)
    assert includes(held, stance="both")
    assert includes(replace(held, round=6), stance="both")  # its friend is free to fire
    assert "aim" in chosen(replace(with_state(held, 1, quarry=3), round=6))


def test_it_holds_the_range_to_an_enemy_that_its_friend_does_not():
    held = facing_a_wall(8, quarry=2)
    assert includes(held, order="hold", quarry=1)
    assert includes(with_state(held, 3, quarry=1), order="hold", quarry=0)


def test_it_does_not_drop_its_guard_for_a_chase_under_the_guns_of_others():
    battle = fight([FRIGATE] * 2, [FRIGATE] * 3, apart=8)
    for enemy in (2, 3):
        battle = with_state(battle, enemy, stance="both", order="hold", quarry=0)
    battle = with_state(battle, 4, stance="shields", order="flee")
    battle = battle.put(
        replace(battle.ships[4], at=(battle.ships[0].at[0] + 11, battle.ships[0].at[1]))
    )
    assert includes(battle, stance="both")


def test_it_does_not_wait_among_asteroids():
    battle = facing_a_wall(11)
    usual = engine.bot_order(battle, engine.decision(battle)).to
    rocky = replace(battle, zones=(Zone("asteroids", usual, 0),))
    assert engine.bot_order(rocky, engine.decision(rocky)).to not in (usual, None)


def test_it_waits_beside_a_friend_and_not_on_top_of_it():
    battle = facing_a_wall(9)
    usual = engine.bot_order(battle, engine.decision(battle)).to
    battle = battle.put(replace(battle.ships[3], at=usual))
    assert distance(engine.bot_order(battle, engine.decision(battle)).to, usual) == 1


def test_when_it_can_wait_it_does_not_dash_at_bait_whose_friends_can_answer():
    def line_at(apart, order):
        battle = fight([FRIGATE] * 3, [FRIGATE] * 3, apart=apart)
        for enemy in (3, 4, 5):
            battle = with_state(battle, enemy, order=order)
        return battle

    assert includes(line_at(11, "flee"), stance="both")
    assert chosen(line_at(11, "none"))["stance"] != "both"


@pytest.mark.parametrize(("ours", "fires"), [(design("Heavy cruiser"), True), (FRIGATE, False)])
def test_only_the_better_ships_stop_waiting_for_a_line_that_never_fires(ours, fires):
    battle = replace(fight([ours] * 3, [FRIGATE] * 3, apart=7), round=11)
    for enemy in (3, 4, 5):
        battle = with_state(battle, enemy, stance="both", order="hold", quarry=0)
    assert ("aim" in chosen(battle)) == fires


@pytest.mark.parametrize(("order", "apart"), [("flee", 9), ("open", 9), ("none", 8)])
def test_when_it_can_wait_it_does_not_go_in_alone_to_a_line_that_keeps_away(order, apart):
    battle = fight([FRIGATE] * 2, [FRIGATE] * 2, apart=10)
    battle = with_state(with_state(battle, 2, stance="both"), 3, stance="both", order=order)
    battle = with_state(battle, 2, order="none")
    to = engine.bot_order(battle, engine.decision(battle)).to
    assert min(distance(to, enemy.at) for enemy in battle.ships[2:]) == apart
