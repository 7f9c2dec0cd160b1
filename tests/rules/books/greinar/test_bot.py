from random import Random

import pytest

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.greinar.combat.firing import Fire
from shipyard_gui.rules.books.greinar.combat.movement import Move
from shipyard_gui.rules.books.greinar.combat.orders import GiveOrders, advised_orders
from shipyard_gui.rules.books.greinar.design.modules import HULL, LIFE_SUPPORT, SENSORS_COMMS
from shipyard_gui.rules.design.classes import WARSHIPS
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from tests.playing import random_picks, resolve, run
from tests.rules.books.greinar.scenes import COMBAT, fight, ship, with_state, worn

NAMES = list(WARSHIPS)


def choice(battle, decision):
    return engine.bot_order(resolve(battle, [decision]), decision)


def duels(first, second, count):
    battle = engine.begun(skirmish("greinar", [[template(first)], [template(second)]]))
    dice = Sampler(Random(1).random)
    return [engine.play_out(battle, dice) for _ in range(count)]


def test_it_closes_although_one_move_gains_nothing():
    assert choice(fight(ship("B3", speed=1), ship("B3"), apart=12), Move(0)).to == (1, 0)


def test_it_keeps_out_of_a_shorter_weapons_reach_and_reserves_to_stay_there():
    order = choice(fight(ship("P3"), ship("R2"), apart=5), Move(0))
    assert hexes.distance(order.to, (5, 0)) == 6
    assert order.picks["reserve"]


def test_it_boosts_its_shields_and_its_ars():
    battle = resolve(fight(ship(deflection_class=1, ars_class=1), ship()), [GiveOrders(0)])
    battle = run(battle, order=choice(battle, GiveOrders(0)))
    assert [step > 0 for step in battle.ships[0].state.orders.boosts] == [True, False, True, True]


def test_it_changes_orders_that_damage_has_spoilt():
    battle = with_state(fight(), 0, orders=advised_orders(fight(), fight().ships[0]))
    assert choice(battle, Move(0)).verb != "orders"
    assert choice(worn(battle, 0, (SENSORS_COMMS, 250)), Move(0)).verb == "orders"


@pytest.mark.parametrize(("ac", "picks"), [(10, {"aim": LIFE_SUPPORT}), (3, {})])
def test_it_calls_a_shot_only_where_that_pays(ac, picks):
    assert choice(worn(fight(ship(), ship(base_ac=ac)), 1), Fire(0)).picks == picks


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
