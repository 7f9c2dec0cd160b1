"""Changing a secret changes nothing in the players' copy."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.audience import audience, players_sides
from shipyard_gui.play.flow import asked
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import scenario
from shipyard_gui.rules.battle.changes.setting import AddSide
from shipyard_gui.rules.battle.changes.ships import AddShips, SetHidden
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.secrets import unseen_by_all
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.tilts import Tilt
from shipyard_gui.rules.registry import book
from tests.commands import begin, decide, overridden
from tests.playing import random_design, random_plays, random_value


def with_battle(now, battle):
    return replace(now, battle=battle)


def secret_changes(now, random):
    battle = now.battle
    sides = players_sides(battle)
    yield with_battle(now, replace(battle, notes="The duke is a traitor"))
    marker = Marker("station", (3, 3), "Secret base", hidden=True)
    yield with_battle(now, replace(battle, markers=(*battle.markers, marker)))
    yield with_battle(now, battle.put(replace(battle.ships[0], note="A spy is aboard")))
    if asked(now):
        return  # the app's half of a waiting roll is already on the table
    yield replace(now, luck=replace(now.luck, seed=now.luck.seed + 1, tilts=(Tilt(bonus=3),)))
    design = random_design(battle.book, random)
    for how in ({"hidden": True}, {"arrives": battle.round + 3}):
        yield overridden(now, AddShips(design, 1, **how), "an ambush")
    for ship in map(battle.ships.__getitem__, unseen_by_all(battle, sides)):
        moved = replace(ship, at=hexes.shifted(ship.at, (1, 0)), heading=3)
        if ship.hidden or ship.out or not battle.refers_to(ship.id):  # a goal names its quarry
            moved = replace(moved, name="Another")
        yield with_battle(now, battle.put(moved))


@pytest.mark.parametrize("seed", range(8))
def test_no_secret_shows(book_id, seed):
    random, tried = Random(seed), 0
    for now in random_plays(book_id, random, commands=24, meddling=0.25):
        if players_sides(now.battle) and not now.battle.result:
            seen = audience(now)
            assert seen.battle.agenda == ()
            for other in secret_changes(now, random):
                assert audience(other) == seen
                tried += 1
    assert tried or not players_sides(now.battle)


@pytest.mark.parametrize("seed", range(4))
def test_an_enemys_figures_show_only_if_the_gm_shows_them(book_id, seed):
    random, gm, combat = Random(seed), book(book_id).gm, book(book_id).combat
    battle = scenario.skirmish(book_id, [[template("Frigate")], [template("Corvette")]])
    battle = replace(battle, sides=(Side("Us", True), Side("Them")), real_dice=False)
    now = begin(Play(battle), seed)
    battle, enemy = now.battle, now.battle.ships[1]
    refitted = gm.refit(battle, enemy, enemy.design.with_rating("defenses", 15))
    assert audience(with_battle(now, refitted)) == audience(now)
    shown = with_battle(now, replace(refitted, show_figures=True))
    assert audience(shown).battle.ships[1].design.ratings.defenses == 15
    hurts = 0
    for figure in gm.figures(battle, enemy) * 40:
        hurt = figure.setter(battle, enemy, random_value(figure.kind, random, figure.default))
        if combat.harm(hurt.ships[1]) != combat.harm(enemy) and not hurt.ships[1].out:
            assert audience(with_battle(now, hurt)) == audience(now), figure.key
            hurts += 1
    assert hurts


def test_an_ambusher_is_in_no_line_of_the_log_until_it_fires(darts):
    battle = scenario.skirmish(darts, [[template("Frigate")], [template("Corvette")]], apart=4)
    battle = replace(battle, sides=(Side("Us", True), Side("Them")))
    now = begin(Play(battle.put(replace(battle.ships[1], hidden=True))), 1)
    now = decide(now, Order("wait"))
    assert audience(now) == audience(decide(now, Order("wait")))
    now = decide(now, Order("move", to=hexes.shifted(battle.ships[1].at, (0, 1))))
    assert "Corvette" in now.log[-1].text and "Corvette" not in repr(audience(now))
    seen = audience(decide(decide(now, Order("wait")), Order("throw")))
    assert [entry.text for entry in seen.entries[:2]] == [
        "Corvette 1 breaks cover",
        "Corvette 1 throws at Frigate 1",
    ]
    assert not any(entry.working or entry.faces for entry in seen.entries if 1 in entry.ships)


def test_a_side_that_lies_wholly_in_ambush_is_not_named(book_id):
    battle = scenario.skirmish(book_id, [[template("Frigate")], [template("Corvette")]])
    now = Play(replace(battle, sides=(Side("Us", True), Side("Them"))))
    ambush = overridden(now, AddSide())
    ambush = overridden(ambush, AddShips(template("Corvette"), 2, hidden=True))
    assert audience(ambush) == audience(now)
    ambush = overridden(ambush, SetHidden(2, False))
    ambush = overridden(ambush, SetHidden(1, True))
    assert [side.name for side in audience(ambush).battle.sides] == ["Us", "", "Green"]


def test_an_enemy_with_no_name_is_masked_like_any_other(darts):
    battle = scenario.skirmish(darts, [[template("Frigate")], [template("Corvette")]])
    battle = replace(battle, sides=(Side("Us", True), Side("Them")))
    assert audience(Play(battle.put(replace(battle.ships[1], name="")))).battle.ships[1].masked
