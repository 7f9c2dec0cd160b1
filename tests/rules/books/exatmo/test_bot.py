"""The bot uses what its ship carries, where that pays."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.table_dice import TableDice
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.exatmo.combat.ecm import Defend
from shipyard_gui.rules.books.exatmo.combat.orders import Declare
from shipyard_gui.rules.books.exatmo.combat.round import NewRound
from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.books.exatmo.state import Grapple, Hold, with_shared
from shipyard_gui.rules.dice.luck import Luck
from shipyard_gui.rules.dice.sources import Sampler
from tests.playing import random_order, resolve, run
from tests.rules.books.exatmo.scenes import UNARMED, design, duel, hurt, scenario, stance


def picks(battle):
    battle = resolve(replace(battle, round=1), [NewRound()])
    return engine.checked(battle, engine.bot_order(battle, engine.decision(battle))).picks


def verb(battle):
    return engine.bot_order(battle, engine.decision(battle)).verb


def test_it_defends_against_guns_and_assists_when_nothing_can_hurt_it():
    assert picks(duel())["ecm_1"] == "defence"
    assert picks(duel(design(), design(**UNARMED, ecm_units=0)))["ecm_1"] == "assist"


def test_a_spare_unit_takes_control():
    found = picks(duel(design("Battlecruiser"), design("Light cruiser")))
    assert {found[f"ecm_{unit}"] for unit in (1, 2, 3)} == {"assist", "defence", "control"}
    assert found["control"] == "computer"


def test_it_boards_a_ship_with_no_mines_but_keeps_clear_of_mines_that_hit():
    assert picks(duel(design("Fast attack craft"), design("Fast attack craft")))["boarding"]
    wary = picks(duel(gunnery_for_all=True))
    assert not wary["boarding"] and not wary["ramming"]
    assert picks(duel())["boarding"]  # with no gunnery bonus, mini-mines seldom beat AR 1000


def test_it_counters_repairs_and_lowers_its_shields_to_save_the_last_of_its_fuel():
    assert {key: picks(duel())[key] for key in ("counter", "repair_1", "shields")} == {
        "counter": "any",
        "repair_1": "urgent",
        "shields": True,
    }
    assert not picks(duel().altered(0, fuel=42))["shields"]


@pytest.mark.parametrize(
    ("hold", "expected"), [(Hold(0, "computer", 3), "break 0"), (Hold(0, "airlocks"), "guard")]
)
def test_it_breaks_a_control_that_is_worth_breaking(hold, expected):
    battle = stance(stance(duel(), 0, ecm=("control",)), 1, ecm=("defence",)).altered(
        1, held=(hold,)
    )
    assert verb(resolve(battle, [Defend(1, 0)])) == expected


def test_it_shoots_first_at_the_enemy_that_is_nearly_beaten():
    battle = hurt(scenario(*[design("Corvette")] * 3), 2, exatmo_feed=12)
    battle = run(engine.begun(battle))
    assert engine.bot_order(battle, engine.decision(battle)).target == 2


def fleets(ship_class, count=3, **rulings):
    """In turn 2. Every enemy has aimed at ship 0, and everybody has defended."""
    battle = skirmish("exatmo", [[design(ship_class)] * count] * 2, rulings=rulings)
    battle = replace(battle, round=2, order=tuple(range(2 * count)))
    for ship in battle.ships:
        target, units = 0 if ship.side else count, spec_of(ship.design).units
        battle = stance(battle, ship.id, target=target, ecm=("defence", "assist")[:units])
        battle = battle.altered(ship.id, engaged=True)
    return battle


def declared(battle, ship=0):
    return engine.bot_order(battle, Declare(ship))


def test_a_ship_that_nobody_has_aimed_at_still_defends():
    found = declared(fleets("Light cruiser"), 1).picks
    assert "defence" in (found["ecm_1"], found["ecm_2"])


@pytest.mark.parametrize("held", [(), (Hold(3, "computer", 1),)])
def test_at_close_quarters_three_units_take_three_jobs_and_go_for_the_computer(held):
    battle = stance(fleets("Battleship"), 3, ecm=("defence", "assist", "control"))
    found = declared(battle.altered(0, grapple=Grapple(3), ar=420, held=held)).picks
    assert {found[f"ecm_{unit}"] for unit in (1, 2, 3)} == {"assist", "defence", "control"}
    assert found["control"] == "computer"


def test_it_keeps_its_guard_up_against_three_attackers_and_breaks_a_control_against_none():
    battle, held = fleets("Battlecruiser"), (Hold(3, "computer", 2),)
    battle = stance(battle, 3, ecm=("defence", "assist", "control"))
    battle = battle.altered(0, held=held).altered(1, held=held)
    assert [engine.bot_order(battle, Defend(ship, 0)).verb for ship in (0, 1)] == [
        "guard",
        "break 3",
    ]


def test_it_turns_less_often_from_an_enemy_that_it_controls():
    def kept_to(held):
        battle = stance(fleets("Star fortress"), 0, ecm=("defence", "assist", "control"))
        battle = battle.altered(3, held=held)
        return sum(declared(with_shared(battle, whim=whim)).target == 3 for whim in range(1, 101))

    assert kept_to((Hold(0, "airlocks"),)) > 1.5 * kept_to(())


def under_one_attacker():
    battle = stance(fleets("Battlecruiser"), 3, target=1, ecm=("defence", "assist", "control"))
    battle = stance(battle, 1, ecm=("defence", "assist", "control"))
    return battle.altered(1, held=(Hold(3, "computer", 2),))


def test_it_does_not_drop_its_guard_to_break_a_control_that_would_be_taken_again():
    assert engine.bot_order(under_one_attacker(), Defend(1, 0)).verb == "guard"


@pytest.mark.parametrize("ship_class", ["Destroyer", "Heavy cruiser", "Battleship"])
@pytest.mark.parametrize("levels", [1, 3])
def test_among_several_enemies_it_keeps_its_guard_up_against_even_one(ship_class, levels):
    battle = stance(fleets(ship_class), 3, target=1, ecm=("control",))
    battle = battle.altered(1, held=(Hold(3, "computer", levels),))
    assert engine.bot_order(battle, Defend(1, 0)).verb == "guard"


def test_it_answers_a_control_by_a_ship_that_has_since_been_hidden():
    battle = under_one_attacker()
    battle = battle.put(replace(battle.ships[3], hidden=True))
    assert engine.bot_order(battle, Defend(1, 0)).verb == "guard"


def test_a_ship_that_nobody_has_aimed_at_still_boards():
    assert declared(fleets("Patrol ship"), 1).picks["boarding"]


def test_a_squadron_fires_together_but_not_always_at_the_same_defended_ship():
    turns = [with_shared(fleets("Light cruiser"), whim=whim) for whim in range(1, 13)]
    targets = [{declared(battle, ship).target for ship in range(3)} for battle in turns]
    assert all(len(together) == 1 for together in targets)
    assert set().union(*targets) == {3, 4, 5}


def opened(dice_for):
    battle = engine.begun(skirmish("exatmo", [[design("Destroyer")] * 3] * 2))
    return engine.step(battle, dice_for(battle))


def test_the_same_set_up_does_not_always_open_on_the_same_ship():
    sources = {
        "play": lambda seed: lambda battle: TableDice(battle, Luck(seed)),
        "forecast": lambda seed: lambda battle: Sampler(Random(seed).random),
    }
    for source in sources.values():
        assert {declared(opened(source(seed))).target for seed in range(20)} == {3, 4, 5}


def test_its_whim_is_not_logged_and_undo_does_not_change_it():
    dice = []
    battles = [opened(lambda b: dice.append(TableDice(b, Luck(7))) or dice[-1]) for _ in range(2)]
    assert battles[0] == battles[1] and battles[0].shared.whim
    assert not dice[0].entries and not dice[0].rolled


def test_it_mostly_turns_on_a_ship_that_has_dropped_its_defence():
    bare = stance(fleets("Light cruiser"), 5, ecm=("assist", "control"))
    targets = [declared(with_shared(bare, whim=whim)).target for whim in range(1, 101)]
    assert 60 <= targets.count(5) < 100


def test_a_fleet_spreads_its_fire_by_squadrons():
    battle = engine.begun(skirmish("exatmo", [[design()] * 20] * 2))
    crowds = Counter(declared(battle, ship).target for ship in range(20))
    assert sorted(crowds.values()) == [4] * 5


def test_it_goes_for_the_ship_whose_boarders_are_about_to_take_a_friend():
    battle = fleets("Corvette").altered(5, grapple=Grapple(1, wins=2, inside=True))
    assert declared(battle).target == 5


def test_it_keeps_to_missiles_where_they_do_more_than_mines():
    battle = duel(design("Destroyer"), design("Corvette")).altered(0, engaged=True)
    assert declared(battle).picks["grenades"] == "missiles"  # only they get the assist
    assert picks(duel())["grenades"] == "either"


def test_it_keeps_to_missiles_where_they_do_as_little_as_mines_unless_the_guard_drops():
    order = declared(fleets("Battlecruiser"))
    assert "assist" in order.picks.values()  # from a spare unit: it cannot beat this guard
    assert order.picks["grenades"] == "missiles"


def test_a_ship_that_hides_to_open_with_mines_does_not_also_ram_into_them():
    found = picks(duel(*[design("Light cruiser")] * 2, gunnery_for_all=True))
    assert not found["ramming"] and not found["boarding"]


def test_with_no_enemy_in_sight_it_is_ready_to_counter_an_ambush():
    assert declared(duel().altered(1, cloaked=True)).picks["counter"] == "any"


@pytest.mark.parametrize(
    ("gunnery_for_all", "duels", "share"), [(True, 60, 0.8), (False, 40, 0.75)]
)
def test_it_beats_random_play_that_neither_flees_nor_surrenders(gunnery_for_all, duels, share):
    """Without that bonus most damage is by near misses, which no choice makes likelier."""
    random, wins = Random(2), 0
    dice = Sampler(random.random)
    for number in range(duels):
        battle, bot = engine.begun(scenario(gunnery_for_all=gunnery_for_all)), number % 2
        while battle.result is None:
            if (waiting := engine.decision(battle)) is None:
                battle = engine.step(battle, dice)
                continue
            order = engine.bot_order(battle, waiting)
            if waiting.ship != bot and not waiting.referee:
                order = random_order(battle, waiting, random)
                if isinstance(waiting, Declare):
                    move = random.choice(["hold", "pursue"])
                    order = replace(order, verb="declare", picks=order.picks.put("move", move))
            battle = engine.obey(battle, order, dice)
        wins += battle.result.winner == bot
    assert wins >= share * duels
