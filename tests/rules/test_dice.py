from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard_gui.rules.dice.luck import Luck, RollId
from shipyard_gui.rules.dice.pools import D6, D10, D20, D100, D1000, Pool, parse_pool
from shipyard_gui.rules.dice.questions import (
    LOSE_TIE_WIN,
    Check,
    Contest,
    Lookup,
    Roll,
    Rows,
    Total,
)
from shipyard_gui.rules.dice.sources import Sampler, branches
from shipyard_gui.rules.dice.throws import Throw, read_throw
from shipyard_gui.rules.dice.tilts import Tilt, chance_with
from shipyard_gui.rules.dice.working import needs, percent, working
from shipyard_gui.rules.values import Refused

TWO_D6 = Pool(2, 6)
pools = st.builds(Pool, st.integers(1, 4), st.sampled_from([4, 6, 10]))
bonuses = st.integers(-12, 12)


def roll(pool, bonus=0, dice=0, owner=0, low=False):
    return Roll("Test", "other", owner, pool, (("skill", bonus),), (("luck", dice),), low=low)


def chances(question):
    return dict(branches(lambda dice: dice.ask(question)))


@given(pools, pools, bonuses)
def test_a_contest_agrees_with_icepool(ours, theirs, edge):
    gap = ours.count @ icepool.d(ours.sides) + edge - theirs.count @ icepool.d(theirs.sides)
    found = chances(Contest(roll(ours, edge), roll(theirs), LOSE_TIE_WIN))
    assert [found.get(row, 0) for row in range(3)] == [
        gap.probability(way, 0) for way in ("<", "==", ">")
    ]


@given(pools, bonuses)
def test_a_total_agrees_with_icepool(pool, bonus):
    die = (pool.count @ icepool.d(pool.sides)) * 10 + 2 + bonus
    question = Total(roll(Pool(pool.count, pool.sides, 10, 2), bonus))
    assert chances(question) == {total: die.probability(total) for total in die}


@pytest.mark.parametrize(
    "question",
    [
        Check(roll(D20, 3), 15, never=1, always=20),
        Check(roll(D20, -30), 15, never=1, always=20),
        Check(roll(D20, 30, dice=-1), 15, never=1, always=20),
        Check(roll(D100, -20, dice=1, low=True), 60),
        Check(roll(D100, 10), 80, ("miss", "near", "hit"), near=51),
        Lookup(roll(TWO_D6, 1, dice=1), Rows((5, 9), ("a", "b", "c"))),
        Total(roll(D10, -2, dice=2, low=True)),
    ],
)
def test_the_odds_count_exactly_what_thrown_dice_would_give(question):
    pool = question.roll.thrown
    throws = list(product(range(1, pool.sides + 1), repeat=pool.count))
    outcomes = [question.outcome((pool.natural(faces),)) for faces in throws]
    assert chances(question) == {o: Fraction(outcomes.count(o), len(throws)) for o in set(outcomes)}
    assert question.p == pytest.approx(float(question.chance))


def test_sampling_follows_the_odds():
    question, dice = Contest(roll(TWO_D6), roll(TWO_D6)), Sampler(Random(1).random)
    share = sum(dice.check(question) for _ in range(20_000)) / 20_000
    assert share == pytest.approx(721 / 1296, abs=0.01)


def test_a_later_question_may_depend_on_an_earlier_answer():
    def rule(dice):
        return dice.ask(Total(roll(Pool(1, 2)))) if dice.check(Check(roll(D6), 5)) else 0

    assert dict(branches(rule)) == {0: Fraction(2, 3), 1: Fraction(1, 6), 2: Fraction(1, 6)}


def test_seeded_dice_are_fair_and_repeat():
    luck = Luck(seed=5)
    faces = [luck.throw(RollId(1, 0, "Attack", shot), D6).natural for shot in range(3000)]
    assert all(440 < faces.count(face) < 560 for face in range(1, 7))
    assert faces[:9] == [
        Luck(seed=5).throw(RollId(1, 0, "Attack", shot), D6).natural for shot in range(9)
    ]


@pytest.mark.parametrize(
    ("text", "pool", "throw"),
    [
        ("9", TWO_D6, Throw(9)),
        (" 4  5 ", TWO_D6, Throw(9, (4, 5))),
        ("4,5", TWO_D6, Throw(9, (4, 5))),
        ("0", D10, Throw(10, (10,))),
        ("00", D100, Throw(100, (100,))),
        ("000", D1000, Throw(1000, (1000,))),
        ("4 7", D100, Throw(47, (47,))),
        ("40 7", D100, Throw(47, (47,))),
        ("00 0", D100, Throw(100, (100,))),
        ("9 0 5", D1000, Throw(905, (905,))),
        ("07", D100, Throw(7, (7,))),
        ("0 3", Pool(2, 10), Throw(13, (10, 3))),
    ],
)
def test_typed_dice(text, pool, throw):
    assert read_throw(text, pool) == throw


@pytest.mark.parametrize(
    "text", ["1", "13", "0", "7 1", "1 2 3", "-4", "4.5", "six", "²", "9" * 5000]
)
def test_an_impossible_entry_is_refused(text):
    with pytest.raises(Refused):
        read_throw(text, TWO_D6)


@pytest.mark.parametrize(
    ("text", "pool"),
    [("2d6", TWO_D6), ("D20", D20), ("2 d6 × 10", Pool(2, 6, 10)), ("3d8-2", Pool(3, 8, 1, -2))],
)
def test_dice_expressions(text, pool):
    assert parse_pool(text) == pool


@pytest.mark.parametrize("text", ["", "0d6", "2d1", "9999d9999", "2d6x0", "2d6+", "lots"])
def test_a_bad_expression_says_what_is_allowed(text):
    with pytest.raises(Refused, match="2d6"):
        parse_pool(text)


def test_each_half_of_a_contest_is_told_what_it_needs():
    contest = Contest(roll(TWO_D6, 9), roll(TWO_D6, 7, owner=1))
    assert needs(contest, 0, other=9) == ("needs 7 or more", Fraction(21, 36))
    assert needs(contest, 1, other=7) == ("needs 10 or more", Fraction(6, 36))
    assert needs(contest, 1, other=12) == ("cannot succeed", 0)
    assert needs(contest, 1) == ("", 1 - contest.chance)
    assert needs(Check(roll(D100, -20, low=True), 60)) == ("needs 40 or less", Fraction(2, 5))


def test_the_working_shows_every_die_and_modifier():
    contest = Contest(roll(TWO_D6, 9, dice=1), roll(TWO_D6, -2))
    assert working(contest, (Throw(10, (1, 4, 5)), Throw(7))) == (
        "3d6 (+1 die luck) [1 4 5] +9 skill = 19 against 2d6 [7] −2 skill = 5"
    )


def test_a_tilt_helps_whoever_it_is_for():
    contest = Contest(roll(TWO_D6), roll(TWO_D6, owner=1))

    def chance(question, **tilt):
        return chance_with(question, (Tilt(**tilt),))

    assert chance(contest, ship=0, bonus=3) == Fraction(545, 648)
    assert chance(contest, ship=1, bonus=3) == Fraction(155, 648)
    assert chance(contest, ship=2, bonus=3) == Fraction(721, 1296)
    assert chance(contest, ship=1, force="success") == 0
    assert chance(Check(roll(D100, low=True), 50), dice=1) == Fraction(3, 4)


def test_rounding_never_makes_a_chance_certain():
    assert [percent(c) for c in (0, 0.001, 0.556, 0.999, 1)] == ["0%", "<1%", "56%", ">99%", "100%"]
