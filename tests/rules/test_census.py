from random import Random

from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import census
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template

FLEETS = skirmish("zerospace", [[template("Frigate")] * 20] * 2)


def test_answers_follow_every_change_and_every_undo():
    random, battles = Random(0), [FLEETS]

    def is_out(ship):
        return ship.out

    for _ in range(300):
        battle = random.choice(battles[-40:])
        ship = replace(random.choice(battle.ships), out=random.choice(["", "disabled"]))
        battle = battle.put(ship)
        battles.append(battle)
        assert battle.where(is_out) == [each for each in battle.ships if each.out]
        foes = [each for each in battle.ships if each.side != ship.side and not each.out]
        assert battle.enemies(ship) == foes


def test_a_change_asks_only_the_ship_that_changed():
    asked = []
    FLEETS.where(ask := lambda ship: asked.append(ship.id))
    asked.clear()
    after = FLEETS.altered(7, lost=1)
    assert after.where(ask) == [] and set(asked) == {7}
    assert census.differing(FLEETS.ships, after.ships) == [7]


def test_the_nearest_few_keep_their_order():
    ship, others = FLEETS.ships[0], FLEETS.ships[20:]
    apart = [hexes.distance(ship.at, other.at) for other in others]
    assert ship.distances(others) == apart
    few = ship.nearest_few(others, 5)
    assert sorted(ship.distances(few)) == sorted(apart)[:5]
    assert few == sorted(few, key=lambda each: each.id)


def test_what_is_kept_about_a_fleet_follows_moves_losses_and_undo():
    random, battles = Random(0), [FLEETS]
    for _ in range(300):
        before = random.choice(battles[-40:])
        at = random.randrange(4), random.randrange(4)
        change = random.choice([{"at": at}, {"out": "disabled"}, {"out": ""}, {"heading": 1}])
        battle = before.put(replace(random.choice(before.ships), **change))
        battles.append(battle)
        for ship in battle.ships[::13]:
            most = random.choice([1, 4, 12, 30])
            near = ship.nearest_few(battle.enemies(ship), most)
            assert battle.nearest_enemies(ship, most) == near
        for other in before, random.choice(battles):
            changed = [s.id for s in battle.ships if s is not other.ships[s.id]]
            assert census.differing(other.ships, battle.ships) == changed
