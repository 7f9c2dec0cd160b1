"""GR-70 to GR-72."""

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import MOVE
from shipyard_gui.rules.books.greinar.combat.firing import Fire
from shipyard_gui.rules.books.greinar.combat.movement import Move
from shipyard_gui.rules.books.greinar.design.modules import CONTROLS, HULL
from shipyard_gui.rules.zones import Zone
from tests.playing import resolve
from tests.rules.books.greinar.scenes import (
    COMBAT,
    checks,
    do,
    fight,
    figure,
    left,
    menu,
    ordered,
    roll,
    ship,
    with_state,
    worn,
)

FIELD = Zone("asteroids", (-7, 0), 6)


def among(*zones, **details):
    return replace(fight(ship(speed=5), ship(), **details), zones=zones, agenda=(Move(0),))


@pytest.mark.parametrize(
    ("hexes", "name", "needs"), [(1, "normal", 60), (3, "tricky", 40), (5, "difficult", 20)]
)
def test_gr70_the_pilot_check_is_a_step_harder_for_every_two_hexes(hexes, name, needs):
    offer = menu(among(FIELD), to=(-hexes, 0)).offer(MOVE)
    assert offer.question.needed == needs and f"a {name} Pilot check" in offer.detail


def test_gr70_failure_is_a_hit_of_2d6_times_20_a_step():
    assert figure(do(among(FIELD), MOVE, 40, to=(-3, 0)), 0, "plating") == 1000
    struck = do(among(FIELD), MOVE, 41, 14, to=(-3, 0))
    assert (struck.ships[0].at, figure(struck, 0, "plating")) == ((-3, 0), 720)


def test_gr70_your_choice_is_the_hull():
    assert left(do(worn(among(FIELD), 0), MOVE, 99, 7, 20, to=(-1, 0)), 0, HULL) == 1860


def test_gr70_spare_points_go_round_and_pay_for_their_turns():
    rock = Zone("asteroids", (0, -1))
    assert menu(among(rock), to=(0, -2)).offer(MOVE).detail == "3 points"
    offer = menu(among(rock, turning_cost=True), to=(0, -2)).offer(MOVE)
    assert offer.detail.startswith("2 points · 1 hex of asteroids")


def test_gr71_a_nebula_is_4_harder_to_hit_through():
    clouded = roll(among(Zone("nebula", (1, 0))))
    assert ("nebula", -4) in clouded.roll.modifiers and clouded.needed == roll(among()).needed + 4


def test_gr71_it_takes_20_off_operate_sensors_inside_it():
    inside = ordered(among(Zone("nebula", (0, 0))), 0, ("lock on", 1))
    assert [checks(inside, die).ships[0].state.edge.hit for die in (40, 41)] == [1, 0]


def test_gr72_a_planet_blocks_fire_so_nobody_is_asked_to():
    battle = among(Zone("planet", (2, 0)))
    assert COMBAT.attacks(battle, *battle.ships) == () == COMBAT.volley(battle, *battle.ships)
    assert engine.decision(replace(battle, agenda=(Fire(0),))) is None
    assert menu(battle, to=(2, 0)).offer(MOVE).refusal.startswith("No ship can enter the planet")
    moved = do(battle, "advance")
    assert COMBAT.attacks(moved, *moved.ships)


def test_gr72_gr37_a_ship_out_of_control_stops_at_its_edge():
    battle = with_state(worn(among(Zone("planet", (0, -3))), 0, (CONTROLS, 0)), 0, moved=5)
    assert resolve(battle, [Move(0)]).ships[0].at == (0, -2)
