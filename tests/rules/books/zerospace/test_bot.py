from random import Random

import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.design.classes import WARSHIPS
from shipyard_gui.rules.dice.sources import Sampler
from tests.rules.books.zerospace.scenes import (
    CORVETTE,
    FRIGATE,
    MISS,
    act,
    design,
    fight,
    hand,
    scene,
    with_state,
)

ROBOTS = (hand("Unit", "pilot", zero_g=True, breathes=False, station="elsewhere"),)


def chosen(battle):
    order = engine.bot_order(battle, engine.decision(battle))
    engine.checked(battle, order)
    return {"verb": order.verb, "target": order.target, **order.picks}


def includes(battle, **wanted):
    order = chosen(battle)
    return {key: order.get(key) for key in wanted} == wanted


def test_it_closes_under_guard_and_drops_the_guard_to_fire():
    sneak = design(camouflage=6)
    assert includes(fight(sneak, apart=12), verb="close", stance="both", camouflage=True)
    assert includes(fight(sneak, apart=9), verb="close", stance="normal", camouflage=False)
    assert includes(fight(sneak), stance="normal", camouflage=False)


def test_it_keeps_outside_a_shorter_reach():
    assert includes(fight(FRIGATE, CORVETTE), verb="fire", order="hold")
    assert includes(act(fight(FRIGATE, CORVETTE, apart=4), "fire", *MISS * 6), verb="open")


def test_it_raises_shields_when_it_will_hit_anyway_and_must_take_an_answer():
    battle = fight(design(weapons=14, defenses=2), design(mass=20, defenses=2))
    assert includes(battle, verb="shot", stance="shields")


def test_it_finishes_the_weak_first():
    assert includes(with_state(fight(FRIGATE, [FRIGATE] * 2), 2, lost=3), target=2)


def test_it_strips_the_defenses_of_a_tough_ship():
    hulk = design(defenses=18, mass=12, weapons=0, crew=ROBOTS)
    assert includes(fight(design(weapons=12), hulk), verb="shot", aim="defenses")


def test_it_silences_a_ship_that_it_cannot_kill_first():
    assert includes(fight(design(weapons=14), design(weapons=20, mass=20)), aim="weapons")


def test_it_shoots_the_engines_of_a_ship_that_is_getting_away():
    assert includes(fight(FRIGATE, design(weapons=0, engines=12, mass=12)), aim="engines")


def test_it_uses_a_megaweapon_and_a_tractor():
    assert includes(fight(design(megaweapon=True)), verb="megaweapon")
    assert includes(fight(design(tractor=6)), verb="tractor")


def test_it_gets_away_from_what_it_cannot_hurt():
    fighter, fortress = design("Fast attack craft"), design("Star fortress")
    assert includes(fight(fighter, fortress), verb="open", order="flee")
    assert includes(fight(fighter, fortress, apart=15), verb="leave")


@pytest.mark.parametrize("ship_class", WARSHIPS)
def test_mirror_duels_end_quickly(ship_class):
    battle = engine.begun(scene(design(ship_class), design(ship_class), 12))
    dice = Sampler(Random(0).random)
    assert max(engine.play_out(battle, dice).round for _ in range(6)) < 30


def test_two_ships_that_cannot_find_each_other_still_fight():
    ghost = design(camouflage=20)
    battle = engine.play_out(engine.begun(scene(ghost, ghost, 14)), Sampler(Random(0).random))
    assert battle.result.winner >= 0
