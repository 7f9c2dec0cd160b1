import pytest

from shipyard_gui.analysis.gunnery import FARTHEST, Duel, at_range, survey
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book

FRIGATE = template("Frigate")


def surveyed(*duels):
    with Workers(1) as workers:
        return next(filter(None, survey(workers, duels)))


def test_ranges_with_the_same_attacks_are_worked_out_once(darts):
    sharp = FRIGATE.with_figure(darts, "aim", 1)
    dealt, taken = surveyed(Duel(darts, sharp, FRIGATE), Duel(darts, FRIGATE, sharp))
    assert [(stretch.near, stretch.far) for stretch in dealt] == [(0, 5), (6, FARTHEST)]
    assert at_range(dealt, 5).volley.mean == pytest.approx(2 / 3)
    assert at_range(taken, 5).hits == (("Dart", 0.5),)
    assert at_range(dealt, 1000).volley is None


def test_the_chances_at_every_range_are_the_book_s_own(book_id):
    duel = Duel(book_id, template("Light cruiser"), FRIGATE)
    (fire,) = surveyed(duel)
    for hexes in range(0, 30, 2):
        battle = duel.at(hexes)
        attacks = book(book_id).combat.attacks(battle, *battle.ships)
        assert at_range(fire, hexes).hits == tuple(
            (a.name, float(a.question.effect_chance)) for a in attacks
        )
