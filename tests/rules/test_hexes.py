from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from shipyard_gui.rules import hexes

places = st.tuples(st.integers(-40, 40), st.integers(-40, 40))


@given(places, places)
def test_a_line_takes_one_step_for_each_hex_of_distance(start, end):
    path = (start, *hexes.line(start, end))
    assert len(path) - 1 == hexes.distance(start, end) and path[-1] == end
    assert all(hexes.distance(a, b) == 1 for a, b in pairwise(path))


@given(places, st.integers(1, 9))
def test_a_ring_holds_every_hex_at_its_radius(centre, radius):
    ring = set(hexes.ring(centre, radius))
    assert len(ring) == 6 * radius
    assert {hexes.distance(centre, at) for at in ring} == {radius}


@given(places)
def test_columns_and_rows_name_one_hex(at):
    assert hexes.from_grid(*hexes.to_grid(at)) == at
