from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import scenario
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import EMPTY
from shipyard_gui.views.board.board import Board
from shipyard_gui.views.board.scene import Marks, scene_of


def melee(seed, ships, across):
    random = Random(seed)
    sides = [[template(random.choice(list(CLASSES))) for _ in range(ships // 2)] for _ in range(2)]
    battle = scenario.skirmish("zerospace", sides)
    places = [
        hexes.from_grid(random.randrange(across), random.randrange(across)) for _ in range(99)
    ]
    markers = tuple(Marker(kind, places[0], "Tarn", 1) for kind in ("label", "planet"))
    ships = tuple(replace(ship, at=at) for ship, at in zip(battle.ships, places, strict=False))
    return replace(battle, ships=ships, markers=markers).altered(0, stance="evasive")


def painted(battle, size=(700, 480)):
    board = Board()
    board.resize(*size)
    bands = book(battle.book).display.bands(battle, battle.ships[0], EMPTY)
    board.show_scene(scene_of(battle), Marks(0, 0, 1, bands))
    board.fit()
    board.grab()
    return board


def assert_nothing_is_covered(board):
    labels = [QRect(*box) for box in board.labels]
    tokens = [
        QRect(p.x - p.half, p.y - p.half, 2 * p.half, 2 * p.half) for p in board.pieces.values()
    ]
    assert not any(a.intersects(b) for a, b in combinations(labels, 2))
    assert not any(label.intersects(token) for label in labels for token in tokens)


@pytest.mark.parametrize(("ships", "across"), [(4, 2), (8, 4), (20, 8), (80, 16), (80, 70)])
@pytest.mark.parametrize("seed", range(3))
def test_labels_cover_no_token_and_no_other_label(qapp, seed, ships, across):
    board = painted(melee(seed, ships, across))
    assert len(board.labels) >= (ships if ships < 10 else 1)
    assert_nothing_is_covered(board)


def test_tokens_grow_with_mass(qapp):
    names = ["Fast attack craft", "Frigate", "Heavy cruiser", "Star fortress"]
    battle = scenario.skirmish("zerospace", [list(map(template, names)), [template("Frigate")]])
    radii = [painted(battle).pieces[ship].radius for ship in range(4)]
    assert radii == sorted(set(radii)) and radii[-1] > 1.6 * radii[0]
