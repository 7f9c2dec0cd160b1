import pytest

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area


@pytest.mark.parametrize("radius", [0, 1, 4])
def test_an_area_is_every_hex_within_its_radius(radius):
    area = Area((3, -7), radius)
    inside = hexes.within(area.at, radius)
    for place in hexes.within(area.at, radius + 3):
        assert (place in area) == (place in inside)
        assert area.distance(place) == min(hexes.distance(place, each) for each in inside)


def test_a_path_enters_at_its_first_hex_inside():
    area = Area((5, 0), 1)
    assert area.entry(hexes.line((0, 0), (9, 0))) == (4, 0)
    assert area.entry(hexes.line((0, 0), (3, 0))) is None
