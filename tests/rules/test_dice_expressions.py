from collections import Counter
from itertools import pairwise, product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard_gui.play.gm_commands import FreeRoll
from shipyard_gui.play.history import perform
from shipyard_gui.rules.dice.luck import Answer, Luck, RollId
from shipyard_gui.rules.dice.pools import parse_dice, parse_pool, ways_below
from shipyard_gui.rules.dice.questions import Roll, Total
from shipyard_gui.rules.dice.sources import branches
from shipyard_gui.rules.dice.throws import Throw, read_throw
from shipyard_gui.rules.values import Refused
from tests.views.gm import scenario


@st.composite
def terms(draw):
    """One term as it is typed, and as icepool has it."""
    count, sides = draw(st.integers(1, 6)), draw(st.sampled_from([2, 4, 6, 10, 20]))
    keep, kept = draw(st.sampled_from(["", "kh", "kl"])), draw(st.integers(1, count))
    times = draw(st.sampled_from([1, 1, -1, 2, -3, 10]))
    die = icepool.d(sides)
    dice = {"": count @ die, "kh": die.highest(count, kept), "kl": die.lowest(count, kept)}[keep]
    text = f"{'+' if times > 0 else '-'}{count}d{sides}{keep}{kept if keep else ''}x{abs(times)}"
    return text, dice * times


@given(st.lists(terms(), min_size=1, max_size=3), st.integers(-9, 9))
def test_the_odds_of_any_weapon_agree_with_icepool(drawn, plus):
    pool = parse_pool("".join(text for text, _ in drawn).removeprefix("+") + f"{plus:+}")
    die = sum((die for _, die in drawn), icepool.Die([plus]))
    question = Total(Roll("Damage", "damage", 0, pool))
    assert dict(branches(lambda dice: dice.ask(question))) == {n: die.probability(n) for n in die}
    assert pool.mean == pytest.approx(float(die.mean()))


@pytest.mark.parametrize("text", ["3d4kh2-2d3kl1x2", "-1d4+7", "1d6x10+1d4x20", "4d4kl2"])
@pytest.mark.parametrize("more", [0, 1, -1])
def test_the_odds_count_what_thrown_dice_give(text, more):
    pool = Roll("", "damage", 0, parse_pool(text), extra=(("GM", more),)).thrown
    faces = product(*(range(1, sides + 1) for sides in pool.dice))
    ways = enumerate(pairwise(ways_below(pool)), pool.least)
    counted = {natural: high - low for natural, (low, high) in ways if high > low}
    assert Counter(map(pool.natural, faces)) == counted


@pytest.mark.parametrize(
    ("text", "dice", "value"),
    [
        ("1d20+1d4", (20, 4), lambda f: f[0] + f[1]),
        ("3d6-1d4", (6, 6, 6, 4), lambda f: sum(f[:3]) - f[3]),
        ("2d6+3+2", (6, 6), lambda f: sum(f) + 5),
        ("4d6kh3", (6,) * 4, lambda f: sum(f) - min(f)),
        ("2D20KL", (20, 20), min),
        ("1d20–2", (20,), lambda f: f[0] - 2),
        ("1d20 — 2", (20,), lambda f: f[0] - 2),
        ("d%", (100,), lambda f: f[0]),
        ("10 - d4", (4,), lambda f: 10 - f[0]),
        ("2d6x10+1d4", (6, 6, 4), lambda f: 10 * sum(f[:2]) + f[2]),
        ("10d1000", (1000,) * 10, sum),
    ],
)
def test_the_roller_rolls_what_was_typed(darts, text, dice, value):
    for seed in range(1, 20):
        entry = perform(scenario(darts, ["Frigate"], ["Frigate"]), FreeRoll(text, seed)).log[-1]
        assert all(1 <= face <= sides for face, sides in zip(entry.faces, dice, strict=True))
        assert entry.text.endswith(f": {value(entry.faces):,}")


@pytest.mark.parametrize(
    "text",
    ["2d6+", "2d6+1d", "2d6 3", "2d6++1", "4d6kh5", "4d6kh0", "2d6!", "7", "60d6+60d6", "1d6,5"],
)
def test_no_part_of_a_bad_expression_is_taken(text):
    with pytest.raises(Refused, match="dice such as"):
        parse_dice(text)


@pytest.mark.parametrize("text", ["10d1000", "50d100kh25", "2d6x1000+1d4"])
def test_a_weapon_refuses_what_has_no_exact_odds(text):
    assert parse_dice(text)
    with pytest.raises(Refused, match="exact odds"):
        parse_pool(text)


def test_unlike_dice_are_typed_as_a_sum_or_face_by_face():
    pool = parse_pool("1d4-1d10")
    assert read_throw("3 0", pool) == Throw(-7, (3, 10))
    assert read_throw("−7", pool) == Throw(-7)
    with pytest.raises(Refused, match="A d4 shows 1 to 4"):
        read_throw("7 3", pool)
    with pytest.raises(Refused, match="between -9 and 3"):
        read_throw("4", pool)


def test_typed_dice_stay_when_a_correction_adds_a_die():
    was = parse_pool("2d6+1d20")
    answer = Answer(RollId(1, 0, "Damage"), was, Throw(29, (5, 6, 18)))
    faces = Luck(1).given(answer, was.with_more(1)).faces
    assert faces[:2] == (5, 6) and faces[2] <= 6 and faces[3] == 18
