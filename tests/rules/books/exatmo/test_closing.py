"""Ramming and boarding: EX-21 to EX-28."""

import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.boarding import Board, Inside
from shipyard_gui.rules.books.exatmo.combat.closing import attempts, can_close, closing_roll
from shipyard_gui.rules.books.exatmo.combat.ramming import FreeRam, Ram
from shipyard_gui.rules.books.exatmo.combat.round import EndOfRound, NewRound, Reveal
from shipyard_gui.rules.books.exatmo.state import Grapple, with_shared
from tests.playing import resolve, run
from tests.rules.books.exatmo.scenes import (
    CARGO,
    DRIVE,
    MINOR,
    declare,
    design,
    duel,
    hurt,
    left,
    person,
    plan,
    settings,
    stance,
    text_of,
)


def ramming(*designs, **rulings):
    return stance(duel(*designs, **rulings), 0, ramming=True)


def boarded(**rulings):
    return resolve(stance(duel(**rulings), 0, boarding=True), [Board(0)], 76)


@pytest.mark.parametrize(
    ("their_drive", "count", "penalty"), [(8, 2, 0), (4, 4, 0), (13, 1, -3), (10, 1, 0)]
)
def test_ex_21_edges_of_2_6_minus_3_and_0(their_drive, count, penalty):
    battle = duel(design(), design(exatmo_drive=their_drive))
    found = attempts(*battle.ships, "ramming")
    assert (found.left, found.penalty) == (count, penalty)
    assert closing_roll(*battle.ships, "ramming", battle.rulings).needed == 44 - penalty


def test_ex_21_the_first_attempt_fixes_their_number_and_boarding_has_its_own():
    battle = resolve(ramming(design(), design(exatmo_drive=9, ramming=False)), [Ram(0)], 1)
    battle = hurt(battle, 1, exatmo_drive=30)
    assert not can_close(battle, *battle.ships, "ramming")
    assert attempts(*battle.ships, "boarding").left == 4


def test_ex_22_ex_26_computer_6_and_pilot_3_ram_on_10_and_board_on_58():
    battle = duel(design(computer_level=6, crew=(person("Ada", "pilot", piloting=3),)))
    needs = [closing_roll(*battle.ships, k, battle.rulings).needed for k in ("ramming", "boarding")]
    assert needs == [10, 58]


def test_ex_22_ramming_needs_its_system():
    for battle in (duel(design(ramming=False)), hurt(duel(), 0, ramming=9)):
        assert not can_close(battle, *battle.ships, "ramming")


def test_ex_23_three_failed_rams_give_three_free_ones_and_no_more():
    battle = ramming()
    for _ in range(3):
        battle = resolve(with_shared(battle, spent=()), [Ram(0)], 1)
        assert engine.decision(battle) == FreeRam(1, 0)
        battle = run(battle, 1, order=Order("ram"))
        assert battle.agenda == ()
    assert battle.ships[1].state.attempts == ()


def test_ex_24_an_extent_of_95_is_major_to_the_target_and_minor_to_the_rammer():
    battle = resolve(ramming(), [Ram(0)], 44, CARGO, 95, DRIVE)
    assert (left(battle, 1, "cargo"), left(battle, 0, "exatmo_drive")) == (60, 90)


def test_ex_24_a_minor_ram_costs_the_rammer_nothing():
    battle = resolve(ramming(), [Ram(0)], 44, CARGO, MINOR)
    assert (left(battle, 1, "cargo"), BOOK.combat.harm(battle.ships[0])) == (90, 0)


def test_ex_25_smash_backs_off_and_lash_breaches_at_the_damage_location():
    battle = resolve(ramming(), [Ram(0)], 44, DRIVE, MINOR)
    assert run(battle, order=Order("smash")).ships[0].state.grapple is None
    battle = run(battle, 3, order=Order("lash"))
    assert battle.ships[0].state.grapple == Grapple(1, "Exatmo drive", turns=2)
    for _ in range(2):
        battle = resolve(battle, [EndOfRound()])
        assert battle.agenda == ()
    assert engine.decision(resolve(battle, [EndOfRound()])) == Inside(0)


def test_ex_26_a_failed_boarding_gives_nothing_back():
    battle = resolve(stance(duel(), 0, boarding=True), [Board(0)], 75)
    assert (battle.agenda, battle.ships[0].state.grapple) == ((), None)


@pytest.mark.parametrize(("rolled", "chose"), [(1, False), (76, True)])
def test_ex_26_mutual_boarding_is_automatic_and_the_roll_picks_the_airlock(rolled, chose):
    battle = stance(stance(duel(), 0, boarding=True), 1, boarding=True)
    assert resolve(battle, [Board(0)], rolled).ships[0].state.grapple
    assert ("it chose" in text_of(battle, [Board(0)], rolled)) is chose


@pytest.mark.parametrize("locked", [True, False])
def test_ex_28_enter_rolls_so_that_a_boarding_comes_to_an_end(locked):
    battle = duel().altered(0, grapple=Grapple(1, locked=locked))
    assert Inside(0).menu(battle, Order()).primary.verb == "roll"


def test_ex_27_only_the_boarder_can_let_go():
    battle = resolve(boarded(), [NewRound()])
    assert "let_go" in settings(battle)
    assert "let_go" not in settings(run(battle, order=declare()))
    assert resolve(plan(battle, 0, let_go=True), [Reveal()]).ships[0].state.grapple is None


def test_ex_27_the_link_breaks_when_the_boarder_cannot_pay():
    assert resolve(boarded().altered(0, fuel=6), [Reveal()]).ships[0].state.grapple is None


def test_ex_28_the_gm_enters_the_result():
    battle = resolve(boarded(), [EndOfRound()])
    assert engine.decision(battle).referee
    assert run(battle, order=Order("on")).ships[0].state.grapple
    assert run(battle, order=Order("repelled")).ships[0].state.grapple is None
    taken = run(battle, order=Order("taken"))
    assert (taken.ships[1].out, taken.ships[1].captor, taken.result.winner) == ("captured", 0, 0)
    assert taken.in_tow(taken.ships[0]) == taken.ships[1]
    assert taken.verdict.endswith(f"{taken.ships[1].name} is taken")


def test_ex_28_three_quick_wins_take_the_bridge():
    battle = resolve(boarded(quick_boarding=True), [EndOfRound()], 2)
    battle = resolve(battle, [EndOfRound()] * 3, *[13, 10] * 3)
    assert battle.result.winner == 0


def test_ex_28_ex_40_the_defender_adds_2_for_working_guns_and_wins_ties():
    battle = boarded(quick_boarding=True)
    assert resolve(battle, [EndOfRound()] * 3, 1, *[12, 10] * 3).ships[0].state.grapple is None
    unarmed = resolve(hurt(battle, 1, guns=9), [Inside(0)], 1, 12, 10)
    assert unarmed.ships[0].state.grapple.wins == 1
