from fractions import Fraction

import pytest
from msgspec.structs import replace

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.changes.ships import SetHidden
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.secrets import unseen, view
from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.books.zerospace.combat import rolls, tractors
from shipyard_gui.rules.books.zerospace.combat.condition import condition_of
from tests.commands import decide, overridden
from tests.rules.books.zerospace.scenes import (
    CORVETTE,
    DESTROYER,
    FRIGATE,
    HIT,
    MISS,
    act,
    design,
    fight,
    menu,
    passed,
    scene,
    state,
    values,
    with_figure,
    with_state,
)

SNEAK = design(camouflage=6)
TUG = design("Destroyer", tractor=6)


@pytest.mark.parametrize(("enhanced", "chance"), [(False, "145/432"), (True, "1801/2592")])
def test_zs_33_zs_37_the_chance_to_find_a_hider(enhanced, chance):
    battle = with_state(scene(design(enhanced_sensors=enhanced), SNEAK), 1, camouflaged=True)
    assert rolls.seek(*map(condition_of, battle.ships)).chance == Fraction(chance)


def test_zs_33_an_unfound_ship_is_neither_seen_nor_named():
    battle = act(fight(SNEAK), "end", 8, 7, camouflage=True)
    assert unseen(battle, 1) == {0} and unseen(battle, 0) == set()
    assert menu(battle).targets == () and "Frigate 1" not in repr(menu(battle))
    assert state(view(battle, frozenset({1})), 1).target == -1


def test_zs_33_a_found_ship_can_be_attacked_until_the_next_sweep():
    battle = act(fight(SNEAK), "end", 9, 7, camouflage=True)
    assert menu(battle).primary.verb == "fire"
    assert unseen(act(passed(battle), "end", *MISS), 1) == {0}


def test_zs_34_each_seeker_must_find_it_for_itself():
    battle = act(act(fight(SNEAK, [FRIGATE] * 2), "end", *HIT, camouflage=True), "end", *MISS)
    assert "own sensors" in menu(battle).offer("fire").refusal


def test_zs_34_a_field_dropped_at_the_start_of_a_turn_allows_fire_and_stays_down():
    battle = passed(act(fight(SNEAK), "end", *MISS, camouflage=True))
    assert "camouflage" in menu(battle).offer("fire").refusal
    battle = act(act(battle, "shot", *MISS, camouflage=False), "end", camouflage=True)
    assert unseen(battle, 1) == set()


def test_zs_34_pursuit_is_unaffected_but_the_menu_does_not_tell():
    battle = act(fight(SNEAK), "end", *MISS, camouflage=True)
    assert menu(battle, to=(9, 0)).offer("move").question is None
    assert act(battle, "move", *MISS, to=(9, 0)).ships[0].at == (4, 0)  # it follows, and gains


def test_the_log_keeps_an_unfound_ships_move_from_its_enemies():
    battle = with_state(fight(design(camouflage=20), apart=12), 0, camouflaged=True)
    log = decide(Play(battle), Order("close")).log
    assert len(log) > 1 and {entry.audience for entry in log} == {(0,)}


def test_zs_35_arming_and_stopping():
    assert menu(fight()).offer("self_destruct").question.chance == Fraction(721, 1296)
    battle = passed(act(fight(), "self_destruct", 7, 7), 2)
    assert menu(battle).offer("self_destruct").question.chance == Fraction(155, 648)
    assert state(act(battle, "self_destruct", 9, 7), 0).explodes == 101
    assert state(act(battle, "self_destruct", 10, 7), 0).explodes == 0


@pytest.mark.parametrize(("hexes", "lost", "winner"), [(5, 3, -1), (6, 0, 1)])
def test_zs_35_zs_50_the_blast_reaches_short_range(hexes, lost, winner):
    battle = passed(
        act(fight(DESTROYER, CORVETTE, apart=hexes, countdown=2), "self_destruct", *HIT), 4
    )
    assert (battle.round, battle.ships[0].out) == (3, "destroyed")
    assert (state(battle, 1).lost, battle.result.winner) == (lost, winner)


def test_zs_36_one_try_a_turn_and_none_after_half_way():
    battle = act(fight(), "self_destruct", *HIT)
    assert menu(battle).offer("self_destruct").refusal == "One try a turn"
    battle = passed(battle, 2)
    assert not menu(replace(battle, round=51)).offer("self_destruct").refusal
    assert "half way" in menu(replace(battle, round=52)).offer("self_destruct").refusal


def test_zs_36_a_disabled_ship_still_explodes_and_hurts_its_friends():
    battle = with_figure(fight([design(mass=9), FRIGATE], apart=9), 1, "explodes", 1)
    battle = passed(with_figure(battle, 1, "integrity", 0))
    assert (battle.ships[1].out, state(battle, 0).lost) == ("destroyed", 4)


def holding(holder=TUG):
    return act(fight(holder, CORVETTE), "tractor", *HIT)


@pytest.mark.parametrize(("holder", "engines"), [("Destroyer", 3), ("Battleship", 0)])
def test_zs_43_a_hold_takes_the_holders_mass_from_engines(holder, engines):
    battle = holding(design(holder, tractor=6))
    assert (tractors.engines(battle, battle.ships[1]), state(battle, 1).lost) == (engines, 0)
    assert bool(menu(passed(battle)).reach) == bool(engines)
    assert BOOK.display.links(battle)[1].kind == "hold"


def test_zs_43_leaving_the_beams_reach_frees_it():
    battle = passed(holding())
    assert values(menu(battle).offer("open").question) == (6, 9)
    assert state(act(battle, "open", *HIT), 1).held_by == ()
    assert state(act(battle, "open", *MISS), 1).held_by == (0,)


def test_zs_43_disabling_the_holder_or_hitting_its_equipment_frees_it():
    battle = passed(act(fight(TUG, CORVETTE, apart=3), "tractor", *HIT))
    assert state(act(battle, "shot", *HIT, 7, aim="equipment"), 1).held_by == ()
    assert state(act(with_state(battle, 0, lost=4), "shot", 12, 1), 1).held_by == ()


def test_zs_44_a_beam_takes_a_gunner_but_no_shot_and_is_released_freely():
    battle = holding()
    assert menu(battle).primary.detail.startswith("6 shots")
    assert menu(holding(design("Destroyer", tractor=6, gunners=6))).primary.detail[0] == "5"
    assert state(act(battle, "release"), 1).held_by == ()
    assert "reaches short" in menu(fight(design(tractor=5))).offer("tractor").refusal


def test_zs_44_holders_add_up_and_each_holds_one_ship():
    battle = fight([TUG] * 2, [CORVETTE] * 2)
    for _ in range(2):
        battle = passed(act(battle, "tractor", *HIT, target=2))
    assert (tractors.drag(battle, battle.ships[2]), tractors.engines(battle, battle.ships[2])) == (
        10,
        0,
    )
    battle = act(passed(battle, 2), "tractor", *HIT, target=3)
    assert (state(battle, 2).held_by, state(battle, 3).held_by) == ((1,), (0,))


def test_zs_44_an_unseen_ship_keeps_no_hold():
    battle = passed(holding(design(tractor=6, camouflage=6)), 2)
    assert state(act(battle, "end", *MISS, camouflage=True), 1).held_by == ()
    assert state(overridden(Play(battle), SetHidden(0, True)).battle, 1).held_by == ()
