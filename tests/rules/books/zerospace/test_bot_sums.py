from collections import Counter

import pytest

from shipyard_gui.rules.books.zerospace.bot import aspects, exchange, gunner
from shipyard_gui.rules.books.zerospace.bot.fighters import WHOLE, fighter
from tests.rules.books.zerospace.scenes import CORVETTE, DESTROYER, design, scene


def fighters(*designs, **rulings):
    battle = scene(*designs, **rulings)
    return [fighter(battle, ship) for ship in battle.ships]


@pytest.mark.parametrize("margin", [False, True])
@pytest.mark.parametrize("left", [1, 3, 7])
def test_zs_04_zs_25_a_salvo_at_the_hull_is_its_shots_one_by_one(margin, left):
    ship, target = fighters(DESTROYER, design(defenses=3, integrity=7), margin_of_success=margin)
    guns, chances = aspects.guns_of(ship), {left: 1.0}
    spreads = exchange.hull_fire(guns, aspects.cover_of(target.with_left(left)), left, 4)
    for spread in spreads:
        assert spread == pytest.approx([chances.get(has, 0) for has in range(left + 1)])
        after = Counter({0: chances.get(0, 0)})
        for has in range(1, left + 1):
            cover = aspects.cover_of(target.with_left(has))
            for damage, share in enumerate(aspects.shot(guns, cover)):
                after[max(0, has - damage)] += chances.get(has, 0) * share
        chances = after


def test_states_that_roll_the_same_dice_share_their_sums():
    ship, _ = fighters()
    weightless, choking = (ship.with_down(frozenset([each])) for each in ("gravity", "environment"))
    assert aspects.mover_of(weightless) is aspects.mover_of(choking)
    assert aspects.mover_of(weightless) is not aspects.mover_of(ship)


def test_a_shot_is_aimed_alike_whatever_was_weighed_before_it():
    ship, target = fighters(DESTROYER, CORVETTE)
    salvo, counts = gunner.Salvo(ship, target, WHOLE, 1.0), range(1, ship.shots + 1)

    def plans(order):
        gunner._so_far.cache_clear()
        gunner._next_shot.cache_clear()
        return {shots: gunner.next_shot(salvo, shots, False) for shots in order}

    assert plans(counts) == plans(reversed(counts))
