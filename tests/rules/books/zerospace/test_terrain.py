"""ZS-70 to ZS-72."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.odds import action_odds
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.books.zerospace.combat.self_destruct import Explosion
from shipyard_gui.rules.crew.actions import scan
from shipyard_gui.rules.crew.trying import check_for
from shipyard_gui.rules.values import Refused
from shipyard_gui.rules.zones import Zone
from tests.playing import resolve
from tests.rules.books.zerospace.scenes import (
    DESTROYER,
    FRIGATE,
    HIT,
    MISS,
    act,
    design,
    dice,
    fight,
    menu,
    shot,
    state,
    values,
    with_state,
)

FIELD = Zone("asteroids", (-4, 0), 3)  # from the hex next to Blue


def among(*zones, blue=DESTROYER, apart=6):
    battle = replace(fight(blue, FRIGATE, apart=apart), zones=zones)
    return with_state(battle, 1, order="none")


@pytest.mark.parametrize(("hexes", "value"), [(1, 3), (2, 6), (3, 9)])
def test_zs70_zs16_the_move_shows_its_manoeuvre_before_it_is_made(hexes, value):
    offer = menu(among(FIELD), to=(-hexes, 0)).offer(MOVE)
    assert values(offer.question) == (9, value) and f"of asteroids, DV {value}" in offer.detail
    assert value < 9 or offer.question.chance == Fraction(721, 1296)


def test_zs70_zs16_blind_at_full_speed_is_inconceivable():
    for battle in (with_state(among(FIELD), 0, blind=True), among(FIELD, Zone("nebula", (-3, 0)))):
        assert values(menu(battle, to=(-3, 0)).offer(MOVE).question) == (9, 12)


@pytest.mark.parametrize(("rolls", "lost"), [(HIT, 0), (MISS, 1)])
def test_zs70_zs17_failure_costs_1_integrity_and_the_move_is_made(rolls, lost):
    battle = act(among(FIELD), MOVE, *rolls, to=(-3, 0))
    assert (battle.ships[0].at, state(battle, 0).lost) == ((-3, 0), lost)


def test_zs70_leaving_a_field_or_staying_in_one_needs_no_roll():
    battle = among(Zone("asteroids", (0, 0)))
    assert act(battle, MOVE, to=(-3, 0)).ships[0].at == (-3, 0)
    assert state(act(battle, "end"), 0).lost == 0


def test_zs70_a_ship_that_shadows_through_asteroids_rolls_too():
    battle = with_state(among(Zone("asteroids", (4, 0), 1)), 1, order="hold")
    battle = act(battle, MOVE, *MISS, *MISS, to=(-3, 0))
    assert (battle.ships[1].at, state(battle, 1).lost, state(battle, 0).lost) == ((3, 0), 1, 0)


def test_zs70_a_ship_must_come_through_the_asteroids_to_reach_an_area():
    battle = replace(among(FIELD), goals=(Goal(0, "reach", at=(-3, 0)),))
    battle = with_state(battle, 0, lost=4)
    assert act(battle, MOVE, *HIT, to=(-3, 0)).result.winner == 0
    assert act(battle, MOVE, *MISS, to=(-3, 0)).result.winner == 1


@pytest.mark.parametrize("at", [(0, 0), (3, 0), (6, 0)])
def test_zs71_a_nebula_at_either_end_or_between_is_one_named_penalty_die(at):
    battle = among(Zone("nebula", at), Zone("nebula", (4, 0)))
    for question in (shot(battle), shot(battle, 1, 0)):
        assert dice(question) == (1, 2) and ("nebula", -1) in question.roll.extra
    assert "nebula" in menu(battle).offer("fire").detail


def test_zs71_a_nebula_off_the_line_does_nothing_and_one_on_it_hinders_a_scan():
    for at, count in (((3, 3), 2), ((3, 0), 1)):
        battle = among(Zone("nebula", at, 1))
        ship, other = battle.ships
        check = check_for(
            battle, ship, "Science officer", scan("science", 3, post="science"), other
        )
        assert dice(shot(battle))[0] == dice(check)[0] == count


def test_zs71_the_exact_odds_count_it():
    battle = among(Zone("nebula", (3, 0)))
    odds = action_odds(battle, Order("shot", 1))
    assert odds.spread[1] == pytest.approx(35 / 216)


def test_zs72_a_planet_blocks_fire_and_moves_and_enter_goes_round_it():
    battle = among(Zone("planet", (2, 0), 1, "Tarn"), apart=4)
    assert menu(battle).offer("fire").refusal == "Tarn blocks the line of fire"
    with pytest.raises(Refused, match="No ship can enter the planet Tarn"):
        act(battle, MOVE, to=(1, 0))
    assert (2, 0) not in menu(battle).reach and menu(battle).primary.verb == "close"
    assert menu(act(battle, "close")).primary.verb == "fire"


def test_zs72_a_ship_that_a_planet_keeps_from_shadowing_cannot_resist():
    battle = with_state(among(Zone("planet", (3, 0), 1)), 1, order="hold")
    assert [ship.at for ship in act(battle, MOVE, to=(-3, 0)).ships] == [(-3, 0), (6, 0)]


def test_zs72_a_planet_breaks_a_tractor_beam_and_stops_a_blast():
    battle = among(Zone("planet", (2, -1)), blue=design("Destroyer", tractor=9), apart=4)
    battle = with_state(battle, 1, held_by=(0,))
    battle = act(battle, MOVE, to=(0, -2))
    assert state(battle, 1).held_by == ()
    battle = resolve(with_state(battle, 0, explodes=battle.round), [Explosion(0)])
    assert (battle.ships[0].out, state(battle, 1).lost) == ("destroyed", 0)
