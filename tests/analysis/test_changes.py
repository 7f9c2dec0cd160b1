from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis import nudges
from shipyard_gui.analysis.changes import Plan
from shipyard_gui.analysis.forecast import at_risk, ready
from shipyard_gui.analysis.nudges import FINE, LENGTH, MOST_ADDED, classes, deep, ladder, numbers
from shipyard_gui.play.gm_commands import Edit
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import files
from tests.commands import overridden

FRIGATE, CORVETTE = template("Frigate"), template("Corvette")
KESTREL = replace(template("Destroyer"), name="Kestrel")
EVERY_STEP = (*FINE, *LENGTH, numbers, classes, deep)
each_way = pytest.mark.parametrize("way", [-1, 1])


def scenario(book_id, *goals):
    return replace(skirmish(book_id, [[FRIGATE], [CORVETTE, KESTREL]]), goals=goals)


@pytest.fixture
def plan(darts):
    return Plan.unchanged(scenario(darts), party=0)


def rungs(plan, nudge, way):
    return list(ladder(plan, (nudge,), way))


def test_the_smallest_ship_is_removed_and_the_others_keep_their_ids(plan):
    (fewer,) = rungs(plan, numbers, -1)
    assert fewer.lines() == ("Remove Corvette 1",)
    assert [(s.id, s.name) for s in at_risk(fewer.battle())] == [(0, "Frigate 1"), (2, "Kestrel")]


def test_added_ships_join_the_enemy_up_to_a_limit(plan):
    more = rungs(plan, numbers, +1)
    assert len(more) == MOST_ADDED
    assert more[1].lines() == ("Add Corvette 2 and Corvette 3",)
    assert [ship.side for ship in more[1].battle().ships[3:]] == [1, 1]


def test_a_named_ship_is_not_copied_and_nor_is_a_civilian(darts):
    plan = Plan.unchanged(skirmish(darts, [[FRIGATE], [template("Shuttle"), KESTREL]]), party=0)
    assert numbers(plan, +1).lines() == ("Add Destroyer 1",)
    assert classes(plan, +1) is None


def test_only_a_nameless_ship_changes_class_and_its_name_follows(plan):
    assert classes(plan, +1).lines() == ("Change Corvette 1 to a frigate",)
    assert classes(plan, +1).battle().ships[1].name == "Frigate 2"
    assert rungs(plan, classes, -1)[-1].battle().ships[2].design == KESTREL


def test_crews_change_ship_by_ship(plan):
    assert [worse.lines() for worse in rungs(plan, nudges.crews, -1)] == [
        ("Give Kestrel a crew 1 grade worse",),
        ("Give Corvette 1 and Kestrel a crew 1 grade worse",),
        ("Give Corvette 1 a crew 1 grade worse", "Give Kestrel a crew 2 grades worse"),
        ("Give Corvette 1 and Kestrel a crew 2 grades worse",),
    ]


def test_one_rating_changes_at_a_time_and_never_overfills_a_hull():
    plan = Plan.unchanged(scenario("zerospace"), 0)
    assert nudges.ratings(plan, -1).lines() == ("Lower the Weapons of Kestrel by 1",)
    for ship in rungs(plan, deep, +1)[-1].battle().ships:
        assert fit_of(ship.design, "zerospace").spare >= 0


@pytest.mark.parametrize("rules", ["zerospace", "greinar", "exatmo"])
def test_starting_damage_lowers_health_and_leaves_the_ship_in_the_fight(rules):
    worn = rungs(Plan.unchanged(scenario(rules), 0), nudges.damage, -1)
    assert worn[0].lines()[0].startswith("Start Kestrel damaged: ")
    for ship in worn[-1].battle().ships[1:]:
        assert not ship.out and 0 < book(rules).combat.health(ship) < 1


@pytest.mark.parametrize(
    ("goal", "easier"),
    [
        (Goal(0, "defeat", round=5), 6),
        (Goal(0, "protect", round=5), 4),
        (Goal(1, "defeat", round=5), 4),
        (Goal(1, "protect", round=5), 6),
    ],
)
def test_a_deadline_moves_the_way_that_its_goal_needs(darts, goal, easier):
    plan = nudges.deadlines(Plan.unchanged(scenario(darts, goal), 0), -1)
    assert plan.battle().goals[0].round == easier


def test_a_party_that_must_escape_is_helped_by_distance_and_by_slow_pursuers():
    plan = Plan.unchanged(scenario("zerospace", Goal(0, "escape")), 0)
    party, corvette, _ = nudges.ranges(plan, -1).battle().ships
    assert hexes.distance(party.at, corvette.at) == 14
    assert nudges.ratings(plan, -1).lines() == ("Lower the Engines of Kestrel by 1",)


def test_an_escort_becomes_a_reinforcement_that_comes_later_and_later(plan):
    late = [each.battle().ships[1] for each in rungs(plan, nudges.arrivals, -1)]
    assert [(ship.out, ship.arrives) for ship in late] == [("waiting", r) for r in (2, 3, 4)]


def test_a_ship_that_the_party_hunts_is_not_made_cautious(darts, plan):
    assert nudges.nerves(plan, -1).lines() == ("Make Corvette 1 and Kestrel cautious",)
    assert nudges.nerves(Plan.unchanged(scenario(darts, Goal(0, "defeat", (2,))), 0), -1) is None


@each_way
def test_no_step_touches_a_locked_ship_or_the_party_and_every_plan_can_be_saved(book_id, way):
    battle = scenario(book_id, Goal(0, "defeat", round=6))
    *_, last = ladder(Plan.unchanged(battle, 0, locked={2}), EVERY_STEP, way)
    assert last.battle() != battle
    assert [last.battle().ships[ship] for ship in (0, 2)] == [battle.ships[0], battle.ships[2]]
    edited = overridden(Play(battle), Edit(last.changes()))
    assert edited.battle == last.battle()
    assert files.loads(files.dumps(edited)) == edited


@each_way
def test_a_battle_changed_half_way_spares_the_party_and_can_be_finished(book_id, way):
    battle, dice = ready(scenario(book_id)), Sampler(Random(0).random)
    for _ in range(6):
        battle = engine.bot_step(battle, dice, 100)
    *_, last = ladder(Plan.unchanged(battle, party=0), EVERY_STEP, way)
    changed = last.battle()
    assert changed != battle
    assert changed.ships[0].design == FRIGATE
    assert [ship.at for ship in changed.ships[:3]] == [ship.at for ship in battle.ships]
    assert book(book_id).saving.flaws(changed) == ()
    assert engine.play_out(changed, dice).result


@each_way
def test_a_wing_changes_as_one(way):
    battle = skirmish("zerospace", [[FRIGATE], [KESTREL, CORVETTE, CORVETTE]])
    for craft in battle.ships[2:]:
        battle = battle.put(replace(craft, wing="Reds", at=battle.ships[2].at))
    for plan in ladder(Plan.unchanged(battle, 0), (*FINE, *LENGTH), way):
        first, second = plan.battle().ships[2:]
        assert replace(first, id=second.id, name=second.name) == second
    assert [berth.locked for berth in Plan.unchanged(battle, 0, {3}).berths] == [False, True, True]
