"""Add a hidden ship that never acts openly, and the players are shown nothing different."""

from itertools import groupby

import pytest
from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.play.game import Game
from shipyard_gui.play.no_gm import Laptop
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.registry import book
from tests.lurking import twice

MOVES = 50


def shown(now):
    """All that the players are given, with names in place of ids."""
    seen = audience(now, latest=40)
    battle, display = seen.battle, book(seen.battle.book).display
    names = {ship.id: ship.name for ship in battle.ships if ship.out != "removed"}
    ships = [
        (
            replace(
                ship, id=0, state=None, tows=names.get(ship.tows), carrier=names.get(ship.carrier)
            ),
            display.status(battle, ship),
            display.panel(battle, ship),
        )
        for ship in battle.ships
        if ship.id in names
    ]
    links = [
        replace(link, source=names[link.source], target=names[link.target])
        for link in display.links(battle)
    ]
    entries = [replace(entry, ships=tuple(map(names.get, entry.ships))) for entry in seen.entries]
    setting = replace(battle, ships=(), shared=None, order=tuple(map(names.get, battle.order)))
    setting = replace(setting, tilts=[replace(t, ship=names.get(t.ship)) for t in battle.tilts])
    if seen.call:
        calls = [replace(c, ship=names[c.ship], others=()) for c in (seen.call, *seen.call.others)]
        seen = replace(seen, call=calls)
    if seen.choosing:
        seen = replace(
            seen, choosing=replace(seen.choosing, target=names.get(seen.choosing.target))
        )
    return (
        ships,
        links,
        replace(seen, battle=setting, entries=entries, acting=names.get(seen.acting)),
    )


def in_order(screens):
    return [screen for screen, _ in groupby(screens)]


@pytest.mark.parametrize(
    ("seed", "rivals"),
    [*((seed, False) for seed in range(18)), *((seed, True) for seed in range(14, 23))],
)
def test_the_players_screens_are_the_same_with_a_hidden_ship(book_id, seed, rivals):
    plain, lurked = twice(book_id, seed, MOVES, rivals)
    expected, found = in_order(map(shown, plain)), in_order(map(shown, lurked))
    for place, (screen, other) in enumerate(zip(expected, found, strict=False)):
        assert screen == other, f"screen {place}"
    assert len(found) == len(expected)


def on_the_laptop(states):
    """What the first side reads there whenever it is to choose."""
    for now in states:
        game, laptop = Game(now), Laptop()
        if game.stage == "order" and game.decider.side == 0:
            laptop.follow(game)
            laptop.take()
            seen = laptop.seen(game)
            menu = laptop.menu(now.battle, seen, Order())
            yield (
                seen.headline,
                [ship.name for ship in seen.play.battle.ships if ship.name],
                [(entry.text, entry.working) for entry in seen.play.log],
                [(offer.label, offer.detail, offer.refusal) for offer in menu.offers],
                menu.reach,
            )


@pytest.mark.parametrize("seed", range(3, 18, 4))
def test_with_no_gm_a_side_sees_the_same_with_a_hidden_enemy(book_id, seed):
    plain, lurked = twice(book_id, seed, MOVES)
    assert plain[0].battle.no_gm
    assert in_order(on_the_laptop(lurked)) == in_order(on_the_laptop(plain))
