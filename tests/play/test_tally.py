import pytest

from shipyard_gui.play.shown_rolls import story
from shipyard_gui.play.tally import Tally, tally
from tests.play.test_handfuls import begun, play_until
from tests.views.gm import scenario


@pytest.mark.parametrize(
    ("salvo", "words"),
    [
        (Tally(6, 0, 0), "0 of 6 hit"),
        (Tally(6, 2, 1), "2 of 6 hit, 1 near miss"),
        (Tally(6, 0, 3), "3 near misses in 6"),
        (Tally(1, 0, 1), "Near miss"),
    ],
)
def test_a_salvo_in_words(salvo, words):
    assert salvo.briefly == words and salvo.struck == ("near" in words.lower())


def test_exatmos_near_misses_are_counted_for_the_players():
    game = begun(scenario("exatmo", ["Battleship"], ["Battleship"], players=True))
    play_until(game, lambda: tally(game.play.log).near)
    play_until(game, lambda: game.stage == "order")
    told = story(game.play.battle, list(game.play.log))
    lines = [line.figures for line in (*told.before, *told.since)]
    assert any("near miss" in words for words in (*lines, *(r.verdict for r in told.rolls)))
