"""Terrain under every book: placing it, its files, goals among it, and bots."""

import pytest
from msgspec.structs import replace

from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine, goals, terrain
from shipyard_gui.rules.battle.changes.missions import PutGoal
from shipyard_gui.rules.battle.changes.setting import SetBook
from shipyard_gui.rules.battle.changes.ships import AddShips, BringIn, MoveShip
from shipyard_gui.rules.battle.changes.terrain import PutZone
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import NOBODY, Refused
from shipyard_gui.rules.zones import Zone
from shipyard_gui.storage import battle_file
from shipyard_gui.storage.errors import Fault
from tests.missions import played
from tests.rules.missions.scenes import mission, tally

MIDDLE = hexes.from_grid(20, 15)  # between the two sides
TARN = Zone("planet", MIDDLE, 3, "Tarn")


@pytest.fixture
def duel(book_id):
    if not book(book_id).has_map:
        pytest.skip("it has no map")
    return mission(book_id, ["Frigate"], ["Frigate"], morale=["fanatical"] * 2)


def changed(battle, *changes):
    for change in changes:
        battle = change.apply(battle, Scribe())
    return battle


def typed(**tables):
    sides = [{"name": "Convoy"}, {"name": "Pirates"}]
    ships = [{"side": side["name"], "design": "Frigate"} for side in sides]
    data = {"rules": "zerospace", "sides": sides, "ships": ships, "end": {}}
    return battle_file.read(data | tables).battle


def test_a_zone_is_placed_changed_and_removed(duel):
    larger = replace(TARN, radius=4)
    assert changed(duel, PutZone(None, TARN), PutZone(TARN, larger)).zones == (larger,)
    assert changed(duel, PutZone(None, TARN), PutZone(TARN)) == duel


def test_no_ship_is_ever_inside_a_planet(duel):
    duel = duel.put(replace(duel.ships[1], at=MIDDLE, out="escaped"))
    late = AddShips(template("Corvette"), 1, near=MIDDLE, arrives=3)
    battle = changed(duel, MoveShip(0, MIDDLE), late, PutZone(None, TARN))
    battle = changed(battle, replace(late, copies=9), BringIn(1))
    assert all(hexes.distance(ship.at, MIDDLE) > 3 for ship in battle.ships)
    assert hexes.distance(battle.ships[0].at, MIDDLE) == 4
    with pytest.raises(Refused, match="No ship can enter the planet Tarn"):
        changed(battle, MoveShip(0, MIDDLE))


def test_a_goals_area_inside_a_planet_is_refused_whichever_comes_first(duel):
    goal, planet = PutGoal(Goal(0, "reach", at=MIDDLE, radius=3)), PutZone(None, TARN)
    with pytest.raises(Refused, match="area is inside the planet Tarn"):
        changed(duel, planet, goal)
    with pytest.raises(Refused, match=r"Tarn would cover .* the reach goal of Convoy"):
        changed(duel, goal, planet)
    orbit = changed(duel, planet, PutGoal(Goal(0, "reach", at=MIDDLE, radius=4)))
    assert played(orbit, 1).verdict == "Victory for Convoy: Frigate 1 reaches Tarn"


def test_the_way_round_a_planet_counts_towards_a_deadline():
    battle = mission("zerospace", ["Frigate"], ["Frigate"])
    goal = Goal(0, "reach", at=battle.ships[1].at, round=3)
    battle = replace(engine.begun(battle).put(replace(battle.ships[1], out="disabled")), round=0)
    assert goals.state(replace(battle, goals=(goal,)), goal) == "open"
    assert goals.state(replace(battle, goals=(goal,), zones=(TARN,)), goal) == "failed"


def test_exatmo_refuses_zones_and_says_why():
    battle, why = mission("greinar", ["Frigate"], ["Frigate"]), "Exatmo has no map"
    with pytest.raises(Refused, match=why):
        changed(battle, SetBook("exatmo"), PutZone(None, TARN))
    with pytest.raises(Refused, match=f"{why}.*make it scenery"):
        changed(battle, PutZone(None, TARN), SetBook("exatmo"))
    with pytest.raises(Fault, match=why):
        typed(rules="exatmo", zones=[{"kind": "nebula", "at": "1,1"}])


def test_a_file_keeps_zones_and_takes_them_as_typed(duel):
    battle = changed(duel, PutZone(None, TARN), PutZone(None, Zone("nebula", (0, 0))))
    assert battle_file.read(battle_file.checked(Play(battle))).battle == battle
    row = {"Kind": "Asteroid field", "at": [20, 15], "radius": "2"}
    assert typed(zones=[row]).zones == (Zone("asteroids", MIDDLE, 2),)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"zones": [{"kind": "nebulla", "at": "1,1"}]}, "nebula"),
        ({"zones": [{"kind": "nebula"}]}, "at.* is missing"),
        ({"zones": [{"kind": "nebula", "at": "1,1", "radius": 21}]}, "from 0 to 20"),
        ({"zones": [{"kind": "nebula", "at": "1,1"}] * 65}, "64"),
        ({"goals": [{"side": 0, "kind": "reach", "at": "20,15"}]}, "inside the planet at 20,15"),
        ({"ships": [{"side": 0, "design": "Frigate", "at": "20,15"}]}, "puts Frigate 1 inside"),
    ],
)
def test_a_bad_file_names_the_cause(tables, message):
    with pytest.raises(Fault, match=message):
        typed(**{"zones": [{"kind": "planet", "at": "20,15", "radius": 1}]} | tables)


def test_a_typed_ship_with_no_hex_is_put_outside_a_planet():
    battle = typed(zones=[{"kind": "planet", "at": "14,15", "radius": 2}])
    assert not any(terrain.planet_at(battle, ship.at) for ship in battle.ships)


@pytest.mark.parametrize("radius", [1, 5])
def test_bots_go_round_a_planet_to_fight_it_out(duel, radius):
    fights = tally(changed(duel, PutZone(None, replace(TARN, radius=radius))), 20)
    assert fights.wins[NOBODY] <= 1 and fights.round_by(1) < 50


def runner(duel, zone):
    """Convoy's ship is to reach where the Pirates' was, and that is far away and unarmed."""
    goal, pirate = (
        Goal(0, "reach", at=duel.ships[1].at),
        template("Station").with_rating("weapons", 0),
    )
    battle = mission(duel.book, ["Frigate"], [pirate], goals=[goal], morale=["fanatical"] * 2)
    return changed(battle, MoveShip(1, (200, 0)), PutZone(None, zone))


def test_bots_go_round_a_small_field_and_through_a_wide_one(duel):
    harm = book(duel.book).combat.harm
    ends = [played(runner(duel, Zone("asteroids", MIDDLE, 1)), seed) for seed in range(8)]
    assert all(end.result.winner == 0 and harm(end.ships[0]) == 0 for end in ends)
    ends = [played(runner(duel, Zone("asteroids", MIDDLE, 20)), seed) for seed in range(8)]
    assert sum(end.result.winner == 0 for end in ends) >= 6


def test_a_slow_greinar_bot_turns_to_go_round_a_planet():
    slow = template("Frigate").with_figure("greinar", "speed", 1)
    battle = mission("greinar", [slow], [slow], morale=["fanatical"] * 2, turning_cost=True)
    assert not played(changed(battle, PutZone(None, replace(TARN, radius=5))), 1).result.called
