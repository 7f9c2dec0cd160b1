from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.forecast import ready
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.greinar.bot.duties import advised_orders
from shipyard_gui.rules.books.greinar.combat.damage import YourChoice, part_verb
from shipyard_gui.rules.books.greinar.combat.firing import Fire
from shipyard_gui.rules.books.greinar.combat.movement import Move
from shipyard_gui.rules.books.greinar.combat.orders import GiveOrders
from shipyard_gui.rules.books.greinar.design.modules import (
    CONTROLS,
    FIRST_WEAPON,
    HULL,
    LIFE_SUPPORT,
    SENSORS_COMMS,
)
from shipyard_gui.rules.books.greinar.state import Edge, Gun
from shipyard_gui.rules.design.classes import WARSHIPS
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from tests.playing import random_picks, resolve, run
from tests.rules.books.greinar.scenes import COMBAT, fight, set_figure, ship, with_state, worn

NAMES = list(WARSHIPS)


def choice(battle, decision):
    return engine.bot_order(resolve(battle, [decision]), decision)


def duels(first, second, count):
    battle = ready(skirmish("greinar", [[template(first)], [template(second)]]))
    dice = Sampler(Random(1).random)
    return [engine.play_out(battle, dice) for _ in range(count)]


def test_it_closes_although_one_move_gains_nothing():
    assert choice(fight(ship("B3", speed=1), ship("B3"), apart=12), Move(0)).to == (1, 0)


def test_it_keeps_out_of_a_shorter_weapons_reach_and_reserves_to_stay_there():
    order = choice(fight(ship("P3"), ship("R2"), apart=5), Move(0))
    assert hexes.distance(order.to, (5, 0)) == 7
    assert order.picks["reserve"]


def test_it_boosts_its_shields_and_its_ars():
    battle = resolve(fight(ship(deflection_class=1, ars_class=1), ship()), [GiveOrders(0)])
    battle = run(battle, order=choice(battle, GiveOrders(0)))
    assert [step > 0 for step in battle.ships[0].state.orders.boosts] == [True, False, True, True]


def test_it_changes_orders_that_damage_has_spoilt():
    battle = with_state(fight(), 0, orders=advised_orders(fight(), fight().ships[0]))
    assert choice(battle, Move(0)).verb != "orders"
    assert choice(worn(battle, 0, (SENSORS_COMMS, 250)), Move(0)).verb == "orders"


def stripped(ours, theirs, *parts, **edge):
    return with_state(worn(fight(ours, theirs), 1, *parts), 0, edge=Edge(**edge))


def aim(battle):
    return choice(battle, Fire(0)).picks.get("aim")


def test_it_rolls_for_location_when_that_cripples_more_than_a_call_would_gain():
    assert aim(stripped(ship(), ship("B2", "P2", "M2"))) is None


def test_it_calls_life_support_that_is_nearly_gone():
    assert aim(stripped(ship(), ship("B2", "P2", "M2"), (LIFE_SUPPORT, 200))) == LIFE_SUPPORT


def test_it_calls_the_sensors_when_their_loss_would_silence_the_enemy():
    assert (
        aim(stripped(ship(), ship("B2", "P2", "M2"), (SENSORS_COMMS, 50), hit=4)) == SENSORS_COMMS
    )


def test_it_calls_an_enemys_only_weapon():
    assert aim(stripped(ship(), ship("B2"), hit=4)) == FIRST_WEAPON


def test_a_free_choice_silences_an_enemy_that_it_cannot_end():
    battle = worn(fight(), 1)
    assert choice(battle, YourChoice(0, 1, 100)).verb == part_verb(FIRST_WEAPON)
    assert choice(battle, YourChoice(0, 1, 1000)).verb == part_verb(LIFE_SUPPORT)


def test_it_strips_the_plating_with_one_weapon_so_as_to_call_with_the_next():
    battle = stripped(ship("B2", "P2"), ship(), (LIFE_SUPPORT, 200))
    assert choice(set_figure(battle, 1, "plating", 20), Fire(0)).picks == {"weapon": 0}
    assert choice(set_figure(battle, 1, "plating", 1000), Fire(0)).picks == {}


def test_it_holds_its_fire_while_a_friend_strips_the_plating():
    battle = fight([ship(gunner_bonus=12), ship()], ship("B2", "P2", "M2"))
    battle = set_figure(battle, 2, "plating", 100)
    order = choice(battle, Fire(0, during=0))
    assert (order.verb, order.picks) == ("hold", {"until": 2})
    assert choice(replace(battle, order=(0, 2, 1)), Fire(0, during=0)).verb == "fire"


@pytest.mark.parametrize(
    ("used", "apart", "verb"), [(0, 15, "fire"), (3, 15, "pass"), (3, 10, "fire")]
)
def test_it_keeps_its_last_missiles_for_a_nearer_shot(used, apart, verb):
    battle = with_state(fight(ship("M2"), ship(), apart=apart), 0, guns=(Gun(used),))
    assert choice(battle, Fire(0, late=True)).verb == verb


def test_it_spends_its_last_missiles_on_a_ship_that_is_leaving():
    battle = with_state(fight(ship("M2"), ship(), apart=15), 0, guns=(Gun(5),))
    assert choice(with_state(battle, 1, leaving=True), Fire(0, late=True)).verb == "fire"


def test_it_closes_when_damage_has_spoilt_its_long_shots_and_the_enemy_draws_off():
    battle = worn(fight(ship(), ship(), apart=5), 0, (CONTROLS, 125))
    hurt = choice(replace(battle, order=(1, 0)), Move(0)).to
    assert hexes.distance(hurt, (5, 0)) <= 3
    assert hexes.distance(choice(replace(battle, order=(0, 1)), Move(1)).to or (5, 0), (0, 0)) > 3


def test_the_ship_that_draws_the_fire_falls_back_while_its_friends_close():
    battle = worn(fight([ship()] * 3, [ship()] * 3, apart=5), 0, (LIFE_SUPPORT, 900))
    battle = replace(with_state(battle, 0, total=1500), order=(3, 4, 5, 0, 1, 2))
    hurt, fresh = (hexes.distance(choice(battle, Move(i)).to, (5, 0)) for i in (0, 1))
    assert hurt > 5 > fresh


def test_it_goes_for_the_guns_and_not_for_a_nearer_decoy():
    battle = fight(ship(), [ship(weapons=(), vep=300), ship()], apart=6)
    battle = battle.put(replace(battle.ships[1], at=(-2, 0)))
    assert choice(battle, Move(0)).target == choice(battle, Fire(0)).target == 2


def actions(battle, bot=True):
    orders = advised_orders(battle, replace(battle.ships[0], bot=bot))
    return {duty.action for duty in orders.duties}


def test_its_crew_aim_when_it_seldom_hits_and_dodge_when_the_enemy_seldom_does():
    assert {"evade", "attack course", "lock on"} <= actions(fight())
    assert "line up" in actions(fight(ship(), ship(base_ac=3)))
    assert {"evasive course", "jam guns"} <= actions(fight(ship(base_ac=3), ship()))


def test_far_off_its_crew_hurry_and_prepare_but_a_persons_are_advised_for_the_fight():
    assert {"speed", "steady", "jam crew"} <= actions(fight(apart=40))
    assert actions(fight(apart=40), bot=False) == actions(fight())


def test_it_pushes_its_engine_after_a_ship_that_runs_as_fast():
    battle = with_state(fight(apart=8), 1, moved=3)
    assert "speed" in actions(battle.put(replace(battle.ships[1], heading=2)))
    assert "speed" not in actions(battle.put(replace(battle.ships[1], heading=5)))


def test_it_cuts_links_when_outnumbered_and_a_linked_fleet_finds_other_work():
    assert "cut" in actions(fight(ship(), [ship()] * 3))
    assert "link guns" in actions(fight([ship()] * 3, [ship()] * 3))
    assert {"manoeuvre", "jam guns"} <= actions(fight([ship()] * 20, ship()))


def test_it_finishes_the_enemy_nearest_its_end():
    assert choice(worn(fight(ship(), [ship()] * 3), 2, (HULL, 100)), Fire(0)).target == 2


def test_with_no_weapon_it_leaves():
    assert choice(fight(ship(weapons=()), ship()), Move(0)).verb == "leave"


@pytest.mark.parametrize("place", range(1, len(NAMES)))
def test_gr_48_gr_49_each_class_beats_the_next_smaller_and_mirror_duels_end(place):
    results = duels(NAMES[place], NAMES[place - 1], 80)
    assert sum(battle.result.winner == 0 for battle in results) > 40
    assert max(battle.round for battle in duels(NAMES[place], NAMES[place], 20)) < 100


@pytest.mark.parametrize("seed", range(10))
def test_fleets_of_any_classes_fight_to_a_result_under_any_rulings(seed):
    random = Random(seed)
    sides = [[template(random.choice(NAMES)) for _ in range(3)] for _ in range(3)]
    battle = skirmish("greinar", sides, rulings=random_picks(COMBAT.rulings, random))
    assert engine.play_out(engine.begun(battle), Sampler(random.random)).round < 100
