"""EX-57: a ship that can see no enemy is not in combat, and lasting loss of contact ends it."""

from random import Random

from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.exatmo.combat.movement import hindrance
from shipyard_gui.rules.books.exatmo.combat.plans import target_of
from shipyard_gui.rules.books.exatmo.combat.round import EndOfRound, Reveal
from shipyard_gui.rules.books.exatmo.state import Flight, Grapple, Plan, with_shared
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.values import NOBODY
from shipyard_gui.storage import files
from tests.playing import resolve
from tests.rules.books.exatmo.scenes import declare, design, duel, plan, scenario, stance, text_of
from tests.rules.missions.scenes import mission
from tests.shown import CASES

HOLD_FIRE = {"artillery": False, "grenades": "hold", "bombs": "hold"}


def hiding(battle, *ships):
    for ship in ships:
        battle = plan(battle, ship, ecm=("hide",), shields=False).altered(ship, cloaked=True)
    return battle


def burnt(battle):
    after = resolve(battle, [Reveal()])
    return [
        was.state.fuel - now.state.fuel for was, now in zip(battle.ships, after.ships, strict=True)
    ]


def turns_end(battle, turns):
    for _ in range(turns):
        battle = resolve(battle, [EndOfRound()])
    return battle


def test_ex_57_a_ship_that_sees_no_enemy_burns_nothing_and_the_one_that_watches_it_does():
    assert burnt(duel()) == [14, 14]
    assert burnt(hiding(duel(), 0)) == [7, 0]
    assert burnt(hiding(duel(), 0, 1)) == [0, 0]
    assert burnt(hiding(duel(contact=False), 0)) == [7, 14]
    assert burnt(hiding(duel(design(), design(), design()), 0)) == [7, 14, 14]


def test_ex_57_nor_does_one_whose_enemy_the_gm_has_hidden_and_that_scene_goes_on():
    battle = duel()
    battle = battle.put(replace(battle.ships[0], hidden=True))
    assert burnt(battle) == [14, 0]
    assert turns_end(battle, 9).result is None


def test_ex_57_out_of_combat_it_is_not_beaten_for_want_of_fuel_and_may_jump_on_its_last_month():
    battle = hiding(duel(), 0)
    assert not resolve(battle.altered(1, fuel=3), [Reveal()]).ships[1].out
    battle = battle.altered(1, fuel=28)
    assert not hindrance(battle, battle.ships[1], "jump", Plan())


def test_ex_57_after_five_turns_the_hidden_side_has_slipped_away():
    battle = turns_end(hiding(duel(), 0), 4)
    assert battle.result is None
    assert "Contact is lost" in text_of(battle, [EndOfRound()])
    battle = turns_end(battle, 1)
    assert (battle.ships[0].out, battle.result.winner) == ("escaped", 1)
    assert turns_end(hiding(duel(), 0, 1), 5).result.winner == NOBODY
    assert turns_end(hiding(duel(contact=False), 0), 9).result is None


def test_ex_57_any_contact_starts_the_count_again():
    battle = turns_end(hiding(duel(), 0), 4)
    battle = turns_end(battle.altered(0, cloaked=False), 1).altered(0, cloaked=True)
    assert turns_end(battle, 4).result is None


def test_ex_57_a_friend_in_sight_or_to_come_and_missiles_in_flight_are_contact():
    pair = hiding(replace(skirmish("exatmo", [[design()] * 2, [design()]]), round=1), 0)
    waiting = pair.put(replace(pair.ships[1], out="waiting", arrives=20))
    missiles = with_shared(hiding(duel(), 0), flights=(Flight(1, 0, 2, 1, 30),))
    assert [turns_end(each, 6).result for each in (pair, waiting, missiles)] == [None] * 3


def starved(**rulings):
    """Ship 0 stays hidden with its shields down, and never fires."""
    battle = engine.begun(scenario(**rulings)).altered(0, cloaked=True)
    dice, quiet = Sampler(Random(1).random), declare(ecm_1="hide", shields=False, **HOLD_FIRE)
    while battle.result is None:
        waiting = engine.decision(battle)
        ours = waiting and waiting.ship == 0
        battle = engine.obey(battle, quiet, dice) if ours else engine.bot_step(battle, dice, 100)
    return battle.result.winner, battle.round, battle.ships[1].state.fuel


def test_ex_57_hiding_no_longer_starves_the_bot():
    assert starved() == (1, 5, 532)
    assert starved(contact=False) == (0, 39, 0)


def test_ex_57_a_battle_saved_by_1_0_0_plays_without_it():
    play = files.loads((CASES / "exatmo-starved.toml").read_text("utf-8"))
    assert not play.battle.rulings["contact"] and play.battle.result.winner == 0
    assert not files.loads(files.dumps(play)).battle.rulings["contact"]
    assert scenario().rulings["contact"]


def test_ex26_the_default_target_is_the_ship_that_is_boarding():
    battle = plan(mission("exatmo", ["Frigate"], ["Frigate", "Corvette"]), 0, target=1)
    attached = battle.altered(2, grapple=Grapple(0))
    trying = stance(battle, 2, boarding=True, target=0)
    assert [target_of(b, b.ships[0], -1) for b in (battle, attached, trying)] == [1, 2, 2]
    assert target_of(attached, attached.ships[0], 1) == 1
