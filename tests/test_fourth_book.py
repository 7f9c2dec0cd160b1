"""What a new rulebook gets from the core. Darts hits on a 4, reaches 5 hexes and moves 2."""

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.encounters import MISSIONS, muster
from shipyard_gui.campaign import encounters
from shipyard_gui.play.corrections import PastRoll
from shipyard_gui.play.flow import asked
from shipyard_gui.play.history import Past
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.crew import people
from shipyard_gui.rules.design.points import points
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.rules.values import Refused
from shipyard_gui.rules.zones import Zone
from shipyard_gui.storage import files
from tests import campaigns
from tests.analysis.test_encounters import drafted
from tests.commands import answer, begin, decide
from tests.missions import played
from tests.moments import moment
from tests.rules.missions.scenes import mission, west_of

pytestmark = pytest.mark.usefixtures("darts")
FRIGATE = template("Frigate")


def duel(ours=FRIGATE, zone=None):
    """People roll for the first ship. Any zone is on the next hex towards the other."""
    battle = mission("darts", [ours], ["Frigate"], apart=4)
    battle = battle.put(replace(battle.ships[0], rolls=KINDS))
    step = hexes.line(*(ship.at for ship in battle.ships))[1]
    return begin(Play(replace(battle, zones=(Zone(zone, step),) if zone else ())), 1)


def holes(now):
    return [ship.state.count for ship in now.battle.ships]


def test_its_bot_makes_for_a_goals_area_and_wins_there():
    battle = mission("darts", ["Frigate"], ["Battleship"])
    goal = Goal(0, "reach", (0,), west_of(battle, 0, 6))
    end = played(replace(battle, goals=(goal,)), seed=1)
    assert (end.result.winner, end.ships[0].out, end.round) == (0, "got through", 3)


def test_a_planet_blocks_its_fire_and_a_nebula_hinders_it():
    with pytest.raises(Refused, match="out of reach"):
        decide(duel(zone="planet"), Order("throw"))
    assert holes(answer(decide(duel(), Order("throw")), "4")) == [0, 1]
    assert holes(answer(decide(duel(zone="nebula"), Order("throw")), "4")) == [0, 0]


@pytest.mark.parametrize(("face", "struck"), [("1", 1), ("2", 0)])
def test_asteroids_call_for_the_cores_roll(face, struck):
    now = duel(zone="asteroids")
    now = decide(now, Order(MOVE, to=now.battle.zones[0].at))
    assert holes(answer(now, face)) == [struck, 0]


def test_each_offer_and_roll_is_at_its_persons_station():
    design = people.with_party(FRIGATE)
    pilot, thrower, *_ = people.people(design)
    now = duel(design)
    owners = {o.verb: s.station.who for s in moment(now).shares if s.station for o in s.offers}
    assert (owners["wait"], owners["throw"]) == (pilot, thrower)
    now = decide(now, Order("throw"))
    assert asked(now) and moment(now).lead.who == thrower


def test_a_past_miss_is_corrected_to_a_hit():
    now = decide(answer(decide(duel(), Order("throw")), "3"), Order("wait"))
    [place] = [place for place, entry in enumerate(now.log) if entry.kind]
    correction = PastRoll(Past(now), place).corrected(("4",))
    corrected = correction.made(correction.replayed(), "")
    assert (holes(now), holes(corrected)) == ([0, 0], [0, 1])
    assert engine.decision(corrected.battle) == engine.decision(now.battle)


def test_it_has_points_with_no_fit():
    tougher = FRIGATE.with_figure("darts", "hull", 8)
    assert points(template("Corvette"), "darts") < points(FRIGATE, "darts") == 100
    assert points(tougher, "darts") > 100


@pytest.mark.parametrize("kind", MISSIONS)
def test_every_kind_of_encounter_is_drafted_saved_and_fought_out(kind):
    battle = drafted(muster("darts", [FRIGATE]), MISSIONS[kind].scenes[-1])
    assert battle.goals and battle.zones
    assert files.loads(files.dumps(Play(battle))).battle == battle
    assert played(battle, seed=1).round < engine.last_round(battle)


def test_a_campaign_takes_its_damage_into_the_next_battle():
    after = files.loads(files.dumps(campaigns.home(campaigns.founded("darts"))))
    battle = encounters.battle_for(after, "Pursuit", "a2")
    assert [ship.state.count for ship in battle.ships if ship.party] == [2]
