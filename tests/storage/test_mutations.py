"""Any mutation of a good file either loads and plays, or gives our own error."""

from copy import deepcopy
from datetime import date
from pathlib import Path
from random import Random

import pytest
import tomli
import tomli_w

from shipyard_gui.play.audience import audience
from shipyard_gui.play.flow import asked
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import Design, template
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import EMPTY
from shipyard_gui.storage import files, report
from shipyard_gui.storage.errors import FileError
from tests.commands import begin, bot_move, decide, hand_over
from tests.playing import random_design, random_order, random_plays

NUMBERS = (-10**6, -2, -1, 0, 1, 2, 3, 5, 9, 40, 101, 10**6, 10**30)  # fmt: skip
ODDITIES = ("", "x", "9999d9999", True, 1.5, float("nan"), [], [[]], [-1], {}, date(2027, 1, 2))


def places(node):
    for key, value in list(node.items() if isinstance(node, dict) else enumerate(node)):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def with_a_value_changed(data, random):
    data = deepcopy(data)
    parts = [key for key in ("ships", "agenda", "shared", "dice") if data.get(key)]
    everywhere = list(places(data))
    near = list(places(data[random.choice(parts)])) if parts and random.random() < 0.75 else []
    node, key = random.choice(near or everywhere)
    alike = [n[k] for n, k in everywhere if type(n[k]) is type(node[key])]
    match random.randrange(8):
        case 0:
            del node[key]
        case 1:
            node[key] = random.choice(ODDITIES)
        case 2 if isinstance(node, list):
            node.insert(random.randrange(len(node)), node[key])
        case _ if type(node[key]) is int:
            node[key] = random.choice(NUMBERS)
        case _:
            node[key] = deepcopy(random.choice(alike))
    return tomli_w.dumps(data).encode()


def with_bytes_changed(content, random):
    at = random.randrange(len(content))
    filler = random.choice([b"", b"9", b"-", b'"', b"\n", b"[", b"\xff", b"\0", b"#"])
    return content[:at] + filler + content[at + random.choice([0, 1, 1, 30]) :]


def mutants(text, random, count):
    data = tomli.loads(text)
    for _ in range(count):
        if random.random() < 0.85:
            yield with_a_value_changed(data, random)
        else:
            yield with_bytes_changed(text.encode(), random)


def show(now):
    battle, rules = now.battle, book(now.battle.book)
    for seen in (battle, audience(now).battle):
        rules.display.links(seen)
        for ship in seen.ships:
            if ship.on_board:
                assert rules.display.status(seen, ship).summary
                assert rules.display.panel(seen, ship)
                rules.display.bands(seen, ship, EMPTY)
                rules.display.effects(seen, ship)
                assert 0 <= rules.combat.health(ship) <= 1
    for ship in battle.ships:
        assert rules.gm.figures(battle, ship)
        assert rules.paper.sheet(ship.design, ship.state, battle.rulings)


def play_on(now, random, commands=12):
    show(now)
    if not now.battle.started:
        if len(now.battle.sides_left()) < 2:
            return
        now = begin(now, 1)
    for _ in range(commands):
        waiting = engine.decision(now.battle)
        if asked(now):
            now = hand_over(now)
        elif now.battle.result:
            break
        elif random.random() < 0.7:
            now = bot_move(now)
        else:
            now = decide(now, random_order(now.battle, waiting, random))
    assert report.markdown(now)
    assert files.loads(files.dumps(now)) == now


def opens_and_plays(content, book_id, random):
    try:
        value = files.loads(content)
    except FileError:
        return False
    if isinstance(value, Design):
        value = Play(skirmish(book_id, [[value], [template("Frigate")]], 3))
    play_on(value, random)
    return True


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_battle_plays_or_is_refused(book_id, seed):
    random = Random(seed)
    states = list(random_plays(book_id, random, commands=24))
    opened = [
        opens_and_plays(content, book_id, random)
        for now in states[:: len(states) // 4 + 1]
        for content in mutants(files.dumps(now), random, 8)
    ]
    assert any(opened) and not all(opened)


def test_a_mutated_ship_plays_or_is_refused(book_id):
    random = Random(0)
    opened = [
        opens_and_plays(content, book_id, random)
        for _ in range(8)
        for content in mutants(files.dumps(random_design(book_id, random)), random, 8)
    ]
    assert any(opened) and not all(opened)


@pytest.mark.parametrize("book_id", ["zerospace", "greinar", "exatmo"])
def test_a_mutated_format_1_file_plays_or_is_refused(book_id):
    random, frozen = Random(0), Path(__file__).parents[1] / "format1"
    opened = [
        opens_and_plays(content, book_id, random)
        for path in sorted(frozen.rglob(f"{book_id}-*.toml"))
        for content in mutants(path.read_text("utf-8"), random, 3)
    ]
    assert any(opened) and not all(opened)
