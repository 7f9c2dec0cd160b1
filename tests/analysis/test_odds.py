from fractions import Fraction
from random import Random

import icepool
import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.gunnery import Duel
from shipyard_gui.analysis.margins import with_margin
from shipyard_gui.analysis.odds import Action, ActionOdds, action_odds
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.values import Refused
from tests.playing import run
from tests.tinybook import Act, Dart

FRIGATE = template("Frigate")


def facing(darts, target=FRIGATE, apart=3):
    return run(engine.begun(skirmish(darts, [[FRIGATE], [target]], apart)))


def salvo(darts, shots):
    return Action(replace(facing(darts), agenda=(Dart(0, 1),) * shots), (1,))


def test_an_order_is_followed_only_through_the_steps_that_it_queued(darts):
    battle = facing(darts)
    battle = replace(battle, agenda=(battle.agenda[0], Dart(0, 1), *battle.agenda[1:]))
    assert action_odds(battle, Order("throw", 1)).text == "0.50 hull points on average"


def test_the_chance_to_put_the_target_out_is_told(darts):
    odds = action_odds(facing(darts, template("Fast attack craft")), Order("throw"))
    assert odds.text == "0.50 hull points on average · 50% to put it out"


def test_a_refused_order_has_no_odds(darts):
    with pytest.raises(Refused, match="out of reach"):
        action_odds(facing(darts, apart=9), Order("throw", 1))


def test_a_choice_in_the_middle_of_an_action_does_not_cut_it_short(darts):
    battle = replace(facing(darts), agenda=(Dart(0, 1), Act(0), Dart(0, 1)))
    assert Action(battle, (1,)).odds().mean == 1.5


def test_the_ship_s_next_order_is_no_part_of_this_one(darts, monkeypatch):
    battle = facing(darts, apart=4)
    monkeypatch.setattr(Act, "apply", lambda self, battle, *_: battle.then(Dart(0, 1), self))
    assert action_odds.__wrapped__(battle, Order("throw")).mean == 0.5


def test_equal_states_merge_so_that_a_long_salvo_is_exact(darts):
    odds = salvo(darts, 20).odds()
    hits = (20 @ (icepool.d6 >= 4)).clip(0, 4)
    assert odds.samples == 0
    assert odds.spread == pytest.approx({n: float(hits.probability(n)) for n in hits})
    assert odds.out == pytest.approx(float(hits.probability(4)))


def test_past_the_budget_the_same_steps_are_sampled_and_say_so(darts):
    exact, rough = salvo(darts, 6).odds(), salvo(darts, 6).odds(budget=5)
    assert rough.samples and rough == salvo(darts, 6).odds(budget=5)
    assert rough.text.count("≈") == rough.text.count("±") == 2
    sharper = rough.plus(salvo(darts, 6).sampled(15_000, seed=1))
    assert exact.out == Fraction(22, 64)
    assert sharper.spread == pytest.approx(exact.spread, abs=0.03)
    assert sharper.out == pytest.approx(exact.out, abs=0.03)


def test_a_margin_is_two_points_at_2400_and_never_nothing():
    assert ActionOdds("", {}, 0, 2400).chance_text(0.41) == "≈ 41% ± 2"
    assert with_margin(0, 10) == "0% ± 28"
    assert with_margin(10**6, 10**6) == "100% ± 1"


def test_a_volley_of_every_book_does_harm_with_chances_that_sum_to_one(book_id):
    odds = Duel(book_id, FRIGATE, FRIGATE).volley(3).odds()
    assert sum(odds.spread.values()) == pytest.approx(1)
    assert odds.mean > 0


def test_every_attack_offered_in_a_duel_has_odds(book_id):
    battle = engine.begun(skirmish(book_id, [[FRIGATE], [FRIGATE]], 3))
    dice, found = Sampler(Random(0).random), []
    while battle.result is None and len(found) < 5:
        if waiting := engine.decision(battle):
            menu = waiting.menu(battle, Order())
            attacks = [offer for offer in menu.offers if offer.attack and not offer.refusal]
            found += [action_odds(battle, menu.order(offer.verb)) for offer in attacks]
        battle = engine.bot_step(battle, dice, 100)
    if not found:
        pytest.skip("under this book, attacks follow from declarations")
    assert any(odds.mean > 0 for odds in found)
    assert all(sum(odds.spread.values()) == pytest.approx(1) for odds in found)
