from random import Random
from time import process_time

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.trials import random_design
from shipyard_gui.rules.design.points import points
from shipyard_gui.rules.registry import MODULES


@pytest.mark.parametrize("book_id", MODULES)
def test_the_points_of_a_design_never_seen_before(book_id, record):
    random = Random(1)
    designs = [replace(random_design(book_id, random), name=f"New {n}") for n in range(500)]
    start = process_time()
    for design in designs:
        points(design, book_id)
    each = (process_time() - start) / len(designs)
    record(f"points against a millisecond, {book_id}", each * 1000, 1)
