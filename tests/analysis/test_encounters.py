from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.changes import enemies_of
from shipyard_gui.analysis.encounters import MISSIONS, Request, encounters, muster
from shipyard_gui.analysis.encounters.generator import Draft
from shipyard_gui.analysis.encounters.names import Names
from shipyard_gui.analysis.encounters.telling import line_up
from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.analysis.workers import Workers
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.changes.ships import SetFigure
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.points import fleet_points
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.rules.values import Refused
from shipyard_gui.storage import files

KESTREL = replace(template("Frigate"), name="Kestrel {0}")
SCENES = [scene for each in MISSIONS.values() for scene in (*each.scenes, *each.spares)]


def drafted(party, scene=SCENES[0], seed=0, **request):
    random = Random(seed)
    draft = Draft(Request(party, **request), scene, Names(random), random)
    return draft.finished(draft.start)


def found(request, **options):
    with Workers(1) as workers:
        return list(encounters(workers, request, **options))[-1]


@pytest.mark.parametrize("rules", MODULES)
@pytest.mark.parametrize(
    "party", [[KESTREL], [template("Battleship"), *[template("Corvette")] * 3]]
)
def test_every_scene_is_a_whole_scenario_that_saves_and_begins(rules, party):
    for seed, scene in enumerate(SCENES):
        battle = drafted(muster(rules, party), scene, seed)
        assert files.loads(files.dumps(Play(battle))).battle == battle
        assert ready(battle).started
        assert [ship.design for ship in battle.ships[: len(party)]] == party
        assert battle.sides[0].players and battle.sides[1].bots
        assert any(goal.side == 0 for goal in battle.goals)
        assert bool(battle.zones) == book(rules).has_map
        places = [ship.at for ship in battle.ships]
        assert len(set(places)) == len(places), scene
        assert not any(terrain.planet_at(battle, at) for at in places), scene
        for ship in enemies_of(battle, 0):
            assert ship.bot and ship.name.rstrip(" 0123456789") not in CLASSES
            if ship.hidden or ship.out:
                assert ship.name not in battle.name + battle.briefing, scene


def test_three_different_encounters_each_give_the_chance_wanted(darts):
    three = found(Request(muster(darts, [KESTREL]), "fight", 0.6))
    assert len({each.battle.name for each in three}) == 3
    assert len({each.battle.sides[1].name for each in three}) == 3
    for each in three:
        fresh = fought(Fights(ready(each.battle)), 99, range(500))
        assert fresh.chance(0) == pytest.approx(each.tally.chance(0), abs=0.1)
        assert each.tally.chance(0) == pytest.approx(0.6, abs=0.05 if each.near else 0.1)


def test_a_damaged_party_keeps_its_damage_and_rulings_and_meets_a_weaker_enemy():
    whole = muster("zerospace", [template("Dreadnought")])
    ruling = next(key for key, value in whole.rulings.items() if isinstance(value, bool))
    whole = replace(whole, rulings=whole.rulings.put(ruling, not whole.rulings[ruling]))
    hurt = SetFigure(0, "integrity", 2).apply(whole, Scribe())
    battles = [drafted(party) for party in (hurt, whole)]
    assert battles[0].ships[0].state == hurt.ships[0].state
    assert battles[0].rulings == whole.rulings
    weak, strong = (
        fleet_points([ship.design for ship in enemies_of(battle, 0)], "zerospace")
        for battle in battles
    )
    assert weak < strong


def test_a_faction_flies_only_its_own_armed_designs(darts):
    designs = tuple(replace(template(name), name=f"Red {name}") for name in ("Corvette", "Frigate"))
    request = Request(muster(darts, [KESTREL]), faction="Reds", designs=designs)
    (encounter,) = found(request, count=1)
    assert encounter.battle.sides[1].name == "Reds"
    assert all(ship.design.name.startswith("Red ") for ship in enemies_of(encounter.battle, 0))
    with pytest.raises(Refused, match="Pilgrims has no armed ship"):
        drafted(muster("zerospace", [KESTREL]), faction="Pilgrims", designs=(template("Liner"),))


def test_a_party_with_no_ship_is_refused(darts):
    with pytest.raises(Refused, match="no ship that can fight"):
        found(Request(muster(darts, [])))


def test_names_never_run_out_or_repeat():
    names = Names(Random(0), ["Shrike"])
    dealt = [names.deal("escort") for _ in range(100)]
    assert len({*dealt, "Shrike"}) == 101


def test_a_factions_ship_keeps_its_name_and_the_line_up_says_what_was_done_to_it():
    hail = replace(template("Corvette"), name="Hailstorm")
    random = Random(0)
    request = Request(muster("zerospace", [template("Battleship")]), designs=(hail,))
    draft = Draft(request, SCENES[1], Names(random), random)
    battle = draft.finished(draft.start.with_berth(0, grades=-2))
    leader, escort = enemies_of(battle, 0)
    assert leader.name == "Hailstorm" != escort.name
    assert "their flagship, the Hailstorm, and the rest" in battle.briefing
    ships = f"Hailstorm (corvette, weakened), {escort.name} (sister of Hailstorm)"
    assert line_up(battle, [hail]) == f"{battle.sides[1].name}: {ships}"


def test_no_enemy_takes_the_name_of_the_partys_ship():
    battle = drafted(muster("zerospace", [KESTREL]), designs=(KESTREL,))
    assert [ship.name for ship in battle.ships].count(KESTREL.name) == 1


@pytest.mark.parametrize("faction", ["The Hegemony", "Orrin's Wreckers"])
def test_a_story_gives_a_lone_enemy_no_friends_and_a_name_no_second_article(faction):
    party, big = muster("zerospace", [template("Corvette")]), template("Battleship")
    for scene in SCENES:
        battle = drafted(party, scene, faction=faction, designs=(replace(big, name="The Maw"),))
        story = f"{battle.name} {battle.briefing} {battle.notes}".lower()
        assert not set(story) & set("[|]{}")
        for words in ("the the", "the orrin", "its friends", "the rest", "the others", "astern"):
            assert words not in story, scene


def test_a_factions_ships_of_like_strength_take_turns_to_lead(darts):
    designs = tuple(replace(template("Frigate"), name=name) for name in ("Ash", "Elm", "Oak"))
    three = found(Request(muster(darts, [KESTREL]), "fight", 0.6, "Reds", designs))
    assert len({enemies_of(each.battle, 0)[0].name for each in three}) > 1
