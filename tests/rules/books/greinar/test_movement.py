import pytest
from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.books.greinar.combat.movement import Move, MovementTurns, Reserves
from shipyard_gui.rules.books.greinar.combat.paths import reachable
from shipyard_gui.rules.books.greinar.design.modules import CONTROLS, ENGINE
from shipyard_gui.rules.values import Refused
from tests.playing import resolve
from tests.rules.books.greinar.scenes import acting, do, fight, menu, setting, ship, worn


def phase(battle):
    return resolve(battle, [MovementTurns(), Reserves()])


def test_gr_12_a_point_enters_any_hex_and_the_last_step_sets_the_heading():
    battle = phase(fight())
    assert menu(battle).reach == set(hexes.within((0, 0), 3)) - {(0, 0)}
    assert menu(battle, to=(0, 2)).offer("move").path == ((0, 1), (0, 2))
    moved = do(battle, "move", to=(0, 2)).ships[0]
    assert (moved.at, hexes.HEADINGS[moved.heading]) == ((0, 2), "south")
    with pytest.raises(Refused, match="only 3 points"):
        do(battle, "move", to=(4, 0))


def test_gr_12_hexes_may_be_shared():
    battle = do(phase(fight()), "move", to=(3, 0))
    assert battle.ships[0].at == battle.ships[1].at


@pytest.mark.parametrize("heading", range(6))
def test_gr_12_with_the_turning_option_reach_is_that_of_every_step_and_turn(heading):
    seen = {((0, 0), heading)}
    for _ in range(6):
        seen |= {(hexes.shifted(at, hexes.DIRECTIONS[way]), way) for at, way in seen} | {
            (at, (way + turn) % 6) for at, way in seen for turn in (1, -1)
        }
    assert set(reachable(fight(), (0, 0), 6, heading)) == {at for at, _ in seen} - {(0, 0)}


def test_gr_12_with_the_turning_option_a_slow_ship_turns_on_the_spot():
    battle = phase(fight(ship(speed=1), ship(), apart=20, turning_cost=True))
    assert menu(battle).reach == {(0, -1)}
    assert menu(battle).primary.label == "Turn north-east on the spot"
    assert do(battle, "turn").ships[0].heading == 1
    with pytest.raises(Refused):
        do(battle, "turn", facing=2)


def test_gr_13_the_articles_three_ships_move_a2_b2_c3_b1_a1():
    battle, moves = phase(fight(ship(), ship(), ship())), []
    while (who := acting(battle)) is not None:
        picks = {"reserve": True} if setting(battle, "reserve") else {}
        at = battle.ships[who].at
        to = max(menu(battle, **picks).reach, key=lambda spot: hexes.distance(at, spot))
        moves.append(f"{'ABC'[who]}{hexes.distance(at, to)}")
        battle = do(battle, "move", to=to, **picks)
    assert moves == ["A2", "B2", "C3", "B1", "A1"]


def test_gr_13_an_unspent_reserve_is_lost():
    battle = do(do(do(phase(fight()), "stay", reserve=True), "stay"), "stay")
    assert acting(battle) is None
    assert not battle.ships[0].state.reserve


def test_enter_closes_to_a_good_range_and_then_stays():
    battle = phase(fight(apart=12))
    assert menu(battle).primary.label == "Close to 9 hexes from Frigate 2"
    assert do(battle, "advance").ships[0].at == (3, 0)
    assert menu(do(phase(fight(apart=2)), "stay")).primary.verb == "stay"


def test_enter_draws_off_from_inside_the_minimum_range():
    battle = do(phase(fight(ship("M3"), ship("M1"), apart=1)), "advance")
    assert hexes.distance(*(each.at for each in battle.ships)) >= 3


@pytest.mark.parametrize(("points", "speed"), [(751, 3), (750, 2), (375, 0), (0, 0)])
def test_gr_31_gr_36_a_damaged_engine_slows_and_a_ship_with_no_speed_is_not_asked(points, speed):
    battle = phase(worn(fight(), 0, (ENGINE, points)))
    assert acting(battle) == (0 if speed else 1)
    assert not speed or menu(battle).prompt == f"Move: {speed} points"


def test_gr_37_out_of_control_it_flies_on_as_it_last_moved_within_its_speed():
    battle = worn(do(resolve(fight(), [Move(0)]), "move", to=(0, 3)), 0, (CONTROLS, 0))
    battle = resolve(battle, [Move(0)])
    assert (battle.ships[0].at, acting(battle)) == ((0, 6), None)
    assert resolve(worn(battle, 0, (ENGINE, 750)), [Move(0)]).ships[0].at == (0, 8)


def test_no_move_leaves_the_map():
    battle = fight()
    battle = phase(battle.put(replace(battle.ships[0], at=(hexes.FARTHEST, 0))))
    assert max(q for q, _ in menu(battle).reach) == hexes.FARTHEST
