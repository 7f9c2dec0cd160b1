from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.books.zerospace.combat.movement import towards
from shipyard_gui.rules.dice.working import percent
from shipyard_gui.rules.hexes import distance, within
from shipyard_gui.rules.values import NOBODY
from shipyard_gui.storage import files
from tests.playing import scripted
from tests.rules.books.zerospace.scenes import (
    CORVETTE,
    FRIGATE,
    HIT,
    MISS,
    act,
    acting,
    design,
    fight,
    menu,
    passed,
    state,
    with_state,
)
from tests.shown import CASES, Recording

UNARMED = design(weapons=0)


def apart(battle, a=0, b=1):
    return distance(battle.ships[a].at, battle.ships[b].at)


def chase(order="open", blue=UNARMED, orange=UNARMED):
    """Seven hexes apart. With nothing to fire, a move ends a turn."""
    battle = fight(blue, orange, apart=7)
    for ship in battle.ships:
        battle = with_state(battle, ship.id, order=order if ship.side else "close")
    return battle


def test_zs_18_a_corvette_chases_a_frigate():
    outcomes, ways, _ = menu(chase(blue=CORVETTE), to=(3, 0)).offer("move").question.ladder
    assert outcomes == (0, 1, 2)
    assert [str(Fraction(n, sum(ways))) for n in ways] == ["155/648", "125/1296", "287/432"]


@pytest.mark.parametrize("order", ["close", "none"])
def test_zs_18_zs_49_unopposed_closing_needs_no_roll(order):
    assert menu(chase(order), to=(3, 0)).offer("move").question is None
    assert apart(act(chase(order), "move", to=(3, 0))) == 4


@pytest.mark.parametrize(("rolled", "hexes"), [(HIT, 4), (MISS, 9), ((7, 7), 7)])
def test_zs_49_one_pursuit_roll_stands_for_the_round(rolled, hexes):
    battle = act(act(chase(), "close", *rolled), "open")
    assert (battle.round, apart(battle)) == (2, hexes)
    assert menu(battle).offer("close").question


@pytest.mark.parametrize(("rolled", "hexes"), [(MISS, 5), ((7, 7), 6), (HIT, 9)])
def test_zs_18_a_pursuer_that_stayed_put_gains_its_band_when_it_wins(rolled, hexes):
    battle = with_state(fight(FRIGATE, UNARMED, apart=6), 1, order="flee")
    battle = act(act(battle, "end"), "open", *rolled)
    assert (battle.round, apart(battle)) == (2, hexes)


def test_zs_18_zs_49_a_win_gains_one_band_a_round():
    battle = fight(UNARMED, UNARMED, apart=10)
    battle = act(with_state(battle, 1, order="close"), "open", *MISS)
    assert apart(battle) == 8
    assert "will stay" in menu(battle).offer("close").detail
    assert menu(battle).primary.verb == "end"
    assert apart(act(battle, "close")) == 8


def test_zs_18_a_winner_that_holds_the_range_gains_nothing():
    assert apart(act(chase("hold"), "close", *MISS)) == 7


def test_zs_49_a_move_against_a_swarm_gives_the_chance_of_all_its_rolls():
    battle = files.load(CASES / "swarm.toml").battle
    offer = menu(battle).offer("open")
    questions = (offer.question, *offer.also_needed)
    assert offer.detail.startswith("Must win 13 pursuit rolls")
    assert percent(offer.question.chance) == "45%" and offer.chance_in_words() == "<1%"
    dice = Recording(Random(1))
    after = engine.obey(battle, menu(battle).order("open"), dice)
    for _ in questions:
        after = engine.step(after, dice)
    assert tuple(dice.asked) == questions


@pytest.mark.parametrize("order", ["open", "flee"])
def test_zs_48_zs_50_a_ship_that_is_getting_away_points_away_and_enter_leaves(order):
    battle = with_state(fight(apart=15), 0, order=order)
    kinds = {link.source: link.kind for link in BOOK.display.links(battle)}
    assert kinds == {0: "retreat", 1: "pursuit"}
    assert menu(battle).primary.verb == "leave"


def test_zs_49_a_winner_holds_the_range_whatever_its_order():
    battle = act(chase(), "close", *HIT, order="none")
    assert "will stay" in menu(battle).offer("open").detail
    assert apart(act(battle, "open")) == 4


def test_zs_49_beating_two_pursuers_gains_one_band():
    battle = act(act(chase("flee", [UNARMED] * 2), "close", *MISS), "close", *MISS)
    assert [ship.at for ship in battle.ships] == [(1, 0), (1, 0), (7, 0)]
    battle = act(battle, "open")
    assert apart(battle, 0, 2) == apart(battle, 1, 2) == 9


def test_zs_49_a_move_within_a_band_is_never_opposed():
    assert apart(act(chase("hold"), "move", to=(1, 0))) == 6


def test_zs_49_a_hidden_ship_neither_resists_nor_is_resisted():
    for ship in chase("hold").ships:
        battle = chase("hold").put(replace(ship, hidden=True))
        assert apart(act(battle, "move", to=(3, 0))) == 4


def test_zs_47_a_ship_moves_up_to_three_hexes():
    assert menu(fight()).reach == set(within((0, 0), 3)) - {(0, 0)}
    assert "1 to 3" in menu(fight(), to=(4, 0)).offer("move").refusal
    for goal in within((0, 0), 8)[19:]:
        assert distance(towards((0, 0), goal), goal) == max(1, distance((0, 0), goal) - 3)


def test_zs_47_at_engines_0_it_cannot_move_shadow_or_go_evasive():
    battle = act(chase("hold", orange=design(engines=0)), "close")
    assert (acting(battle), apart(battle), menu(battle).reach) == (1, 4, frozenset())
    stances = menu(battle).settings[0].kind.options
    assert [option.value for option in stances if not option.refusal] == ["normal", "shields"]


def test_zs_46_ships_may_share_a_hex():
    assert apart(act(fight(apart=2), "move", to=(2, 0))) == 0


def test_zs_48_at_first_the_armed_close_on_the_nearest_and_the_unarmed_flee():
    battle = fight(FRIGATE, UNARMED)
    assert [(ship.state.order, ship.state.target) for ship in battle.ships] == [
        ("close", 1),
        ("flee", 0),
    ]


def test_zs_48_an_order_is_about_one_enemy_and_stands_until_changed():
    battle = act(fight(FRIGATE, [UNARMED] * 2), "end", target=1, order="hold", quarry=2)
    assert menu(battle).offer("open").question is None
    assert menu(passed(battle)).offer("open").question
    kept = state(passed(battle, 3), 0)
    assert (kept.order, kept.quarry, kept.target) == ("hold", 2, 1)


def test_zs_48_an_order_about_all_forgets_the_enemy_that_the_last_one_named():
    battle = with_state(fight(FRIGATE, [FRIGATE] * 2, apart=12), 0, quarry=2)
    assert state(act(battle, "end", order="flee"), 0).quarry == NOBODY


def test_zs_49_a_ship_that_is_headed_off_at_once_is_said_to_stay():
    battle = fight([FRIGATE] * 2, FRIGATE, apart=9)
    battle = with_state(battle, 2, order="hold", quarry=0)
    with scripted(battle, *MISS) as dice:
        after = engine.obey(battle, menu(battle).order("close"), dice)
        while engine.runs(after):
            dice.battle = after
            after = engine.step(after, dice)
    assert after.ships[0].at == battle.ships[0].at
    assert dice.entries[-1].text.endswith("is headed off, and stays where it is")
