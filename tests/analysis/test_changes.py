from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.changes import MOST_ADDED, Plan, classes, crews, numbers
from shipyard_gui.analysis.forecast import at_risk, ready
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import book

FRIGATE, CORVETTE = template("Frigate"), template("Corvette")
KESTREL = replace(template("Destroyer"), name="Kestrel")


@pytest.fixture
def plan(darts):
    return Plan.unchanged(skirmish(darts, [[FRIGATE], [CORVETTE, KESTREL]]), party=0)


def rungs(plan, nudge, way):
    while plan := nudge(plan, way):
        yield plan


def test_the_smallest_ship_is_removed_and_the_others_keep_their_ids(plan):
    (fewer,) = rungs(plan, numbers, -1)
    assert fewer.lines() == ("Remove Corvette 1",)
    assert [(s.id, s.name) for s in at_risk(fewer.battle())] == [(0, "Frigate 1"), (2, "Kestrel")]


def test_added_ships_join_the_enemy_up_to_a_limit(plan):
    more = list(rungs(plan, numbers, +1))
    assert len(more) == MOST_ADDED
    assert more[1].lines() == ("Add 2 × Corvette",)
    added = more[1].battle().ships[3:]
    assert [(s.name, s.side) for s in added] == [("Corvette 2", 1), ("Corvette 3", 1)]


def test_a_ship_of_another_class_keeps_a_name_of_its_own_but_not_its_class_s(plan):
    smaller, larger = classes(plan, -1), classes(plan, +1)
    assert smaller.lines() == ("Make Kestrel a plain frigate",)
    assert (smaller.battle().ships[2].name, smaller.battle().ships[2].design) == (
        "Kestrel",
        FRIGATE,
    )
    assert larger.battle().ships[1].name == "Frigate 2"


def test_crews_change_ship_by_ship_as_far_as_the_book_allows(plan):
    assert [worse.lines() for worse in rungs(plan, crews, -1)] == [
        ("Give Kestrel a crew 1 grade worse",),
        ("Give Corvette 1 and Kestrel a crew 1 grade worse",),
        ("Give Corvette 1 a crew 1 grade worse", "Give Kestrel a crew 2 grades worse"),
        ("Give Corvette 1 and Kestrel a crew 2 grades worse",),
    ]


@pytest.mark.parametrize("way", [-1, 1])
@pytest.mark.parametrize("nudge", [numbers, classes, crews])
def test_a_battle_changed_half_way_spares_the_party_and_can_be_finished(book_id, nudge, way):
    battle = ready(skirmish(book_id, [[FRIGATE], [CORVETTE, KESTREL]]))
    dice = Sampler(Random(0).random)
    for _ in range(12):
        battle = engine.bot_step(battle, dice, 100)
    changed = nudge(Plan.unchanged(battle, party=0), way).battle()
    assert changed != battle
    assert changed.ships[0].design == FRIGATE
    assert book(book_id).saving.flaws(changed) == ()
    assert engine.play_out(changed, dice).result


def test_a_civilian_ship_keeps_its_class_and_is_not_the_one_copied(darts):
    plan = Plan.unchanged(skirmish(darts, [[FRIGATE], [template("Shuttle"), KESTREL]]), party=0)
    assert {berth.classes for each in rungs(plan, classes, +1) for berth in each.berths[:1]} == {0}
    assert numbers(plan, +1).lines() == ("Add 1 × Kestrel",)
