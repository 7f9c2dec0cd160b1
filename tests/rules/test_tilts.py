"""A tilt waits for the kind of roll that it is for."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.dice.pools import D20
from shipyard_gui.rules.dice.questions import ATTACK, CREW, DEFENCE, Check, Contest, Roll
from shipyard_gui.rules.dice.tilts import Tilt, chance_with, tilt_in_words, tilted

SHOT = Check(Roll("Shot", ATTACK, 0, D20, target=1), 11)
REPAIR = Check(Roll("Repair", CREW, 0, D20), 11)
DUEL = Contest(SHOT.roll, Roll("Defence", DEFENCE, 1, D20))


@pytest.mark.parametrize(
    ("tilt", "shot", "repair"),
    [
        (Tilt(0, 2), 12, 12),
        (Tilt(0, 2, roll="attack"), 12, 10),
        (Tilt(0, 2, roll="crew"), 10, 12),
        (Tilt(1, 2, roll="attack"), 10, 10),
        (Tilt(0, 2, roll="defence"), 10, 10),
        (Tilt(1, 2, roll="defence"), 8, 10),
        (Tilt(1, dice=1, roll="defence"), 5, 10),
        (Tilt(1, force="success", roll="defence"), 0, 10),
    ],
)
def test_the_chances_in_twenty_of_a_shot_and_a_repair(tilt, shot, repair):
    assert [chance_with(each, (tilt,)) * 20 for each in (SHOT, REPAIR)] == [shot, repair]


def test_a_defence_that_is_rolled_takes_the_bonus_itself_under_its_sources_name():
    tilt = Tilt(1, 2, roll="defence", source="Brace")
    question, _, unspent = tilted(DUEL, (tilt,))
    assert (question.roll, question.against.modifiers, unspent) == (SHOT.roll, (("Brace", 2),), ())
    assert tilt_in_words(tilt, "its") == "+2 on its next defence"


def test_a_secret_attack_does_not_give_itself_away_by_spending_a_defence():
    mine = replace(SHOT, roll=replace(SHOT.roll, secret=True))
    assert chance_with(mine, (Tilt(1, 2, roll="defence"),)) == Fraction(1, 2)
