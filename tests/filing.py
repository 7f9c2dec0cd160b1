"""Battles of a given kind or size, for the tests and benchmarks of files."""

from itertools import cycle, islice
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.log import Log
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import new_battle, with_ships
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.storage.errors import FileError
from tests.commands import begin, bot_move

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def refusal(text):
    """Why a file does not open."""
    with pytest.raises(FileError) as caught:
        files.loads(text, "odd.toml")
    assert "odd.toml" in str(caught.value)
    return str(caught.value)


def fleets(book_id, ships=2):
    """A scenario of two sides."""
    battle, classes = new_battle(book_id, "Ambush"), cycle(list(CLASSES)[3:7])
    for side in (0, 1):
        for first in range(0, ships // 2, 5):
            battle = with_ships(battle, template(next(classes)), side, min(5, ships // 2 - first))
    return Play(battle)


def fought(book_id, ships=2, moves=6):
    """Each state of a battle that bots fight."""
    now = begin(fleets(book_id, ships), Random(ships).randrange(2**32))
    states = [now]
    while len(states) <= moves and engine.decision(now.battle):
        states.append(now := bot_move(now))
    return states


def with_log(now, entries):
    """The same battle, its log repeated to that length."""
    again = (replace(e, text=f"{e.text} ") for e in islice(cycle(now.log), entries))
    return replace(now, log=Log(again))
