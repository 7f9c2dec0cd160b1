"""Zones as geometry: lines, moves and ways."""

from itertools import pairwise
from random import Random

import pytest

from shipyard_gui.rules import hexes, zones
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.zones import Zone, ground_of

PLANET, FIELD = Zone("planet", (0, 0), 2), Zone("asteroids", (0, 0), 1)


def test_a_line_is_blocked_alike_from_either_end():
    ground, places = ground_of((PLANET,)), list(hexes.ring((0, 0), 3)) + list(hexes.ring((1, 0), 7))
    for start in places:
        for end in places:
            crosses = any(at in PLANET.area for at in hexes.line(start, end))
            assert bool(ground.between("planet", start, end)) == crosses
            assert ground.between("planet", start, end) == ground.between("planet", end, start)


def test_a_move_goes_straight_unless_spare_points_take_it_round_asteroids():
    ground, start, to = ground_of((Zone("asteroids", (0, 0)),)), (-1, 0), (1, 0)
    assert zones.moves(ground, start, 2)[to] == ((0, 0), to)
    round_it = zones.moves(ground, start, 3)[to]
    assert len(round_it) == 3 and ground.rocks_on(round_it) == 0
    assert zones.moves(ground, start, 3)[-4, 1] == hexes.line(start, (-4, 1))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("heading", [hexes.FREE, 2])
def test_every_path_is_whole_affordable_and_clear_of_planets(seed, heading):
    random = Random(seed)
    places = random.sample(hexes.within((0, 0), 4)[1:], 16)
    ground = ground_of(tuple(Zone(random.choice(["planet", "asteroids"]), at) for at in places))
    for to, path in zones.moves(ground, (0, 0), 5, heading).items():
        steps = [
            hexes.DIRECTIONS.index(hexes.shifted(b, a, -1)) for a, b in pairwise(((0, 0), *path))
        ]
        turning = sum(hexes.turns(*two) for two in pairwise((heading, *steps)))
        assert path[-1] == to and ground.planets.keys().isdisjoint(path)
        assert len(path) + (0 if heading == hexes.FREE else turning) <= 5


def test_with_nothing_in_the_way_every_hex_is_reached():
    assert set(zones.moves(ground_of(()), (0, 0), 4)) == set(hexes.within((0, 0), 4)[1:])


def test_a_way_goes_round_a_planet_and_round_asteroids_only_if_they_cost_enough():
    goal = Area((4, 0))
    assert len(zones.way(ground_of((PLANET,)), (-4, 0), goal, 0)) == 11
    assert len(zones.way(ground_of((FIELD,)), (-4, 0), goal, 0.25)) == 8
    assert len(zones.way(ground_of((FIELD,)), (-4, 0), goal, 2)) == 10


def test_a_way_to_a_line_of_fire_ends_as_soon_as_there_is_one():
    ground, target = ground_of((PLANET,)), (3, 0)
    path = zones.way(ground, (-3, 0), Area(target, 10), 0, sighted=True)
    assert [bool(ground.between("planet", at, target)) for at in path[-2:]] == [True, False]


def test_a_way_that_cannot_be_finished_ends_as_near_as_it_can():
    assert zones.way(ground_of((PLANET,)), (-6, 0), Area((0, 0)), 0)[-1] == (-3, 0)
