"""The turn, fuel, defeat and escape: EX-05 to EX-13, EX-55."""

import pytest

from shipyard_gui.play.gm_commands import Skip
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.attacks import Fire
from shipyard_gui.rules.books.exatmo.combat.boarding import Board
from shipyard_gui.rules.books.exatmo.combat.condition import condition_of, turns_of_fuel
from shipyard_gui.rules.books.exatmo.combat.movement import Escape
from shipyard_gui.rules.books.exatmo.combat.orders import Declare
from shipyard_gui.rules.books.exatmo.combat.ramming import Ram
from shipyard_gui.rules.books.exatmo.combat.rolls import initiative_roll
from shipyard_gui.rules.books.exatmo.combat.round import EndOfRound, NextStep, Reveal, Stage
from shipyard_gui.rules.books.exatmo.combat.salvo import Salvo
from shipyard_gui.rules.books.exatmo.design.systems import DEFENSIVE_ECM
from shipyard_gui.rules.books.exatmo.state import Flight, Grapple, lone_ship, with_shared
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import NOBODY
from tests.commands import begin, decide, overridden
from tests.playing import resolve, run
from tests.rules.books.exatmo.scenes import (
    ARTILLERY,
    DESTROYED,
    DRIVE,
    MINOR,
    UNARMED,
    declare,
    design,
    duel,
    hurt,
    log_of,
    menu,
    person,
    plan,
    scenario,
    settings,
    stance,
    with_planet,
)

GUN = design(grenades=(), bombs=())
HULK = design(**UNARMED)


def opened(*designs, **rulings):
    return run(engine.begun(scenario(*designs, **rulings)))


def test_ex_05_declarations_take_effect_together_once_all_are_made():
    battle = run(opened(HULK, HULK), order=declare(ecm_1="assist", shields=False))
    assert (battle.phase, engine.decision(battle)) == ("Declarations", Declare(1))
    assert battle.ships[0].state.stance.ecm == ()
    battle = run(battle, order=declare())
    assert [ship.state.stance.ecm for ship in battle.ships] == [("assist",), ("defence",)]
    assert (battle.round, engine.decision(battle)) == (2, Declare(0))


def test_ex_05_declarations_are_remembered():
    picks = {"ecm_1": "assist", "shields": False, "move": "pursue", "repair_1": "nothing"}
    battle = run(run(opened(HULK, HULK), order=declare(**picks)), order=declare())
    assert {key: settings(battle)[key].default for key in picks} == picks


def test_an_unchanged_turn_of_a_duel_is_one_enter_for_each_ship():
    now = begin(Play(scenario()), 1)
    for _ in range(6):
        offered = menu(now.battle)
        now = decide(now, offered.order(offered.primary.verb))
    assert now.battle.round == 4


def test_the_menu_shows_only_what_the_ship_can_use_and_gives_chances():
    battle = opened(design("Fast attack craft"))
    assert list(settings(battle)) == [
        "artillery",
        "ramming",
        "boarding",
        "counter",
        "move",
        "repair_1",
    ]
    assert [option.value for option in settings(battle)["move"].kind.options] == [
        "hold",
        "pursue",
        "run",
    ]
    assert "artillery" not in settings(hurt(battle, 0, artillery=9))


def test_ex_05_a_chance_allows_for_a_defence_that_the_enemy_may_yet_declare():
    artillery = settings(opened(), ecm_1="defence")["artillery"]
    assert artillery.label == "Artillery: 1–40%"
    assert "declares ECM Defence, it is 1%" in artillery.odds
    defended = stance(opened(), 1, ecm=("defence",))
    assert settings(defended, ecm_1="defence")["artillery"].label == "Artillery: 1%"
    unable = hurt(opened(), 1, **dict.fromkeys(DEFENSIVE_ECM[:1], 0))
    assert settings(unable, ecm_1="defence")["artillery"].label == "Artillery: 40%"
    assert settings(unable, ecm_1="assist")["artillery"].label == "Artillery: 99%"


def test_ex_10_a_ships_summary_counts_the_fuel_that_its_shields_burn():
    battle = stance(duel(), 0, shields=True, ecm=("control",))
    raised, lowered = (BOOK.display.status(battle, ship) for ship in battle.ships)
    turns = turns_of_fuel(battle.ships[0].state)
    assert raised.summary.endswith(f"fuel {turns // 2} turns")
    assert lowered.summary.endswith(f"fuel {turns} turns")
    assert "ECM control" in raised.marks


def test_a_skipped_ship_makes_no_attack():
    battle = plan(opened(GUN, HULK), 0, target=1)
    now = overridden(Play(battle), Skip())
    assert run(now.battle, order=declare()).round == 2


def test_ex_05_a_skipped_ship_does_not_close_on_its_target():
    battle = plan(opened(HULK, HULK), 0, target=1, ramming=True, boarding=True)
    now = overridden(Play(battle), Skip())
    assert run(now.battle, 1, order=declare(boarding=True)).ships[1].state.grapple is None


def test_ex_06_ex_08_every_attack_is_used_once_in_the_order_of_the_steps():
    cruiser = design("Light cruiser", computer_level=1, ecm_units=1, exatmo_drive=6)
    battle = duel(cruiser, design(**UNARMED, ramming=False))
    battle = stance(battle, 0, ecm=("control",), ramming=True, boarding=True)
    lines = [e.text for e in log_of(battle, [Stage(1), Stage(1)], *[1] * 9) if e.level == "line"]
    expected = ["ECM", "ram", "artillery", "board", "3 mini-missiles", "1 missile", "naval"]
    assert len(lines) == 7
    assert all(word in line for word, line in zip(expected, lines, strict=True))


def test_ex_06_the_gm_may_take_the_steps_one_at_a_time():
    battle = run(opened(design(bombs=()), HULK, step_by_step=True), order=declare())
    battle = run(battle, order=declare())
    assert (battle.phase, engine.decision(battle)) == ("Step 3: Artillery", NextStep(0, 3))
    battle = run(battle, 1, order=Order("go"))
    assert engine.decision(battle).number == 5


def test_ex_07_a_roll_of_15_with_computer_4_and_pilot_3_is_22():
    ship = lone_ship(design(crew=(person("Ada", "pilot", piloting=3),)))
    assert initiative_roll(0, condition_of(ship)).outcome((15,)) == 22


def test_ex_07_ties_are_rolled_again_and_damage_applies_at_once():
    battle = hurt(duel(GUN, GUN), 0, artillery=10)
    battle = resolve(battle, [Stage(3)], 9, 9, 4, 5, 999, 78, ARTILLERY, MINOR)
    assert battle.order == (1, 0)
    assert battle.shared.spent == ((), ("artillery",))


def test_ex_09_a_counter_follows_the_attack_and_spends_the_weapon():
    battle = plan(duel(GUN, design(bombs=(), computer_level=1)), 1, counter="any")
    battle = resolve(battle, [Fire(0, 1, "artillery"), Stage(5)], 1, 1, 1, 1)
    assert battle.shared.spent == (("artillery",), ("grenades",))


def test_ex_09_there_is_no_counter_to_a_counter():
    battle = plan(plan(duel(design(), GUN), 0, counter="any"), 1, counter="any")
    assert len(resolve(battle, [Fire(0, 1, "artillery")], 1, 1).shared.spent) == 2


def test_ex_09_a_counter_comes_before_the_ram_roll_and_can_prevent_it():
    battle = stance(plan(duel(GUN, GUN), 1, counter="close"), 0, ramming=True)
    battle = resolve(battle, [Ram(0)], 999, 78, DRIVE, DESTROYED)
    assert battle.result.winner == 1


def test_ex_09_a_ship_may_ask_to_choose_its_counter():
    battle = resolve(plan(duel(), 1, counter="ask"), [Fire(0, 1, "artillery")], 1)
    assert [o.verb for o in menu(battle).offers] == [
        "mini-missiles",
        "missiles",
        "artillery",
        "pass",
    ]
    assert "artillery" in run(battle, 1, order=Order("artillery")).shared.spent[1]


def test_ex_10_15_months_are_60_turns_or_30_with_shields():
    battle = duel(design(fuel_months=15), design(fuel_months=15))
    state = battle.ships[0].state
    assert (turns_of_fuel(state), turns_of_fuel(state, shielded=True)) == (60, 30)
    battle = resolve(plan(battle, 0, shields=False), [Reveal()])
    assert [ship.state.fuel for ship in battle.ships] == [420 - 7, 420 - 14]


@pytest.mark.parametrize(("days", "out"), [(7, ""), (6, "defeated")])
def test_ex_11_under_a_week_of_fuel_is_defeat(days, out):
    ship = resolve(duel().altered(0, fuel=days), [Reveal()]).ships[0]
    assert (ship.out, ship.state.stance.shields) == (out, False)


@pytest.mark.parametrize(
    ("damage", "out"),
    [
        ({"gravity": 30}, ""),
        ({"gravity": 27}, "defeated"),
        ({"exatmo_drive": 10}, ""),
        ({"exatmo_drive": 9}, "defeated"),
        ({"exatmo_feed": 9}, "defeated"),
        ({"computer": 9}, "defeated"),
    ],
)
def test_ex_11_gravity_the_drive_and_the_computer(damage, out):
    battle = BOOK.combat.check_ending(hurt(duel(), 0, **damage), Scribe())
    assert battle.ships[0].out == out
    assert (battle.result and battle.result.winner) == (1 if out else None)


def test_ex_11_with_the_option_off_the_crew_fight_on_at_level_0():
    battle = BOOK.combat.check_ending(hurt(duel(computer_is_bridge=False), 0, computer=9), Scribe())
    assert (battle.result, condition_of(battle.ships[0]).computer) == (None, 0)


def test_ex_11_surrender_loses_the_bridge():
    offered = run(opened(), order=Order("surrender"))
    assert run(offered, order=Order("accept")).result.winner == 1


def test_ex_11_two_ships_out_of_fuel_draw():
    battle = resolve(duel().altered(0, fuel=0).altered(1, fuel=6), [Reveal()])
    assert battle.result.winner == NOBODY


def test_ex_11_a_salvo_stops_when_its_target_is_defeated():
    battle = resolve(duel(), [Salvo(0, 1, "mini-missiles", 12)], 999, 60, DRIVE, DESTROYED)
    assert battle.result.winner == 0


def test_ex_12_a_defeated_ship_drifts_and_is_boarded_without_a_roll():
    battle = stance(duel(design(), design(), design()), 1, ecm=("defence",), shields=True)
    battle = BOOK.combat.check_ending(hurt(battle, 1, exatmo_drive=0), Scribe())
    drifting = battle.ships[1].state.stance
    assert (drifting.ecm, drifting.shields) == ((), False)
    battle = resolve(stance(battle, 0, boarding=True), [Fire(1, 0, "artillery"), Board(0)])
    assert battle.ships[0].state.grapple.target == 1


def test_ex_13_a_runner_fires_nothing_and_takes_a_parting_shot():
    battle = run(opened(design(), GUN), order=declare(move="run"))
    battle = run(battle, 1, order=declare())
    assert (battle.ships[0].out, battle.result.winner) == ("escaped", 1)


def test_ex_13_a_runner_may_mine_its_pursuer():
    battle = stance(stance(duel(design(grenades=()), HULK), 0, move="run"), 1, move="pursue")
    assert resolve(battle, [Stage(1)], 1, 100, 1, 1, 1, 1).shared.spent == (("bombs",),)


@pytest.mark.parametrize(
    ("drive", "pursuer", "always", "out"),
    [
        (100, 10, False, "escaped"),
        (100, 6, True, ""),
        (90, 5, False, ""),
        (90, 4, False, "escaped"),
    ],
)
def test_ex_13_a_damaged_drive_must_outrun_every_pursuer(drive, pursuer, always, out):
    battle = hurt(
        duel(design(), design(exatmo_drive=pursuer), must_outrun=always), 0, exatmo_drive=drive
    )
    battle = stance(stance(battle, 0, move="run"), 1, move="pursue")
    assert resolve(battle, [Escape(0)]).ships[0].out == out


def test_ex_13_a_jump_costs_a_month_and_needs_its_drive_and_feed():
    battle = stance(duel(), 0, move="jump")
    assert resolve(battle, [Escape(0)]).ships[0].state.fuel == 18 * 28
    for broken in (
        hurt(battle, 0, special_feed=9),
        hurt(battle, 0, special_drive=9),
        battle.altered(0, fuel=27),
    ):
        assert not resolve(broken, [Escape(0)]).ships[0].out


@pytest.mark.parametrize(
    ("days", "shields", "jumps"),
    [(34, False, False), (35, False, True), (41, True, False), (42, True, True)],
)
def test_ex_13_a_jump_is_offered_only_if_a_month_is_left_after_this_turn(days, shields, jumps):
    battle = opened(HULK, HULK).altered(0, fuel=days)
    jump = settings(battle, shields=shields)["move"].kind.options[-1]
    assert (jump.value, not jump.refusal) == ("jump", jumps)
    if jumps:
        battle = run(battle, order=declare(move="jump", shields=shields))
        assert run(battle, order=declare()).ships[0].out == "escaped"


def test_ex_13_the_menu_promises_an_escaping_ship_only_mines():
    labels = [o.label for o in settings(opened(), move="run")["bombs"].kind.options]
    assert labels[:2] == [
        "Auto: mines, only if it closes, 4 at 50%",
        "Missiles: not while escaping",
    ]


@pytest.mark.parametrize(("due", "label"), [(1, "Missiles: 4 at 50%"), (2, "Missiles: 1 at 50%")])
def test_ex_32_the_menu_counts_the_missiles_that_will_still_be_in_flight(due, label):
    battle = with_shared(opened(), flights=(Flight(0, 1, 3, 0, due),))
    assert settings(battle)["bombs"].kind.options[1].label == label


def test_ex_13_a_dive_needs_a_planet_and_an_attached_ship_cannot_escape():
    battle = stance(duel(), 0, move="dive")
    assert not resolve(battle, [Escape(0)]).ships[0].out
    battle = with_planet(battle)
    assert resolve(battle, [Escape(0)]).ships[0].out == "escaped"
    assert not resolve(battle.altered(1, grapple=Grapple(0)), [Escape(0)]).ships[0].out


@pytest.mark.parametrize(("move", "rolls"), [("run", (1, 1)), ("jump", ()), ("dive", ())])
def test_ex_13_ex_36_missiles_reach_a_runner_but_not_a_jumper_or_a_diver(move, rolls):
    battle = with_shared(
        stance(with_planet(duel()), 0, move=move), flights=(Flight(1, 0, 2, 1, 5),)
    )
    battle = resolve(battle, [Escape(0)], *rolls)
    assert (battle.ships[0].out, battle.shared.flights) == ("escaped", ())


def test_ex_13_two_ships_that_both_run_draw():
    battle = stance(stance(duel(), 0, move="run"), 1, move="run")
    assert resolve(battle, [EndOfRound()]).result.winner == NOBODY


def test_ex_55_all_ships_share_a_step_and_a_counter_goes_at_any_attacker():
    battle = plan(duel(GUN, GUN, GUN), 0, counter="any")
    lines = [e.text for e in log_of(battle, [Stage(3)], 1, 2, 3, 1, 1, 1) if e.level == "line"]
    assert lines[1:] == [
        "Frigate 3 fires its artillery at Frigate 1",
        "Frigate 1 counters Frigate 3 with its artillery",
        "Frigate 2 fires its artillery at Frigate 1",
    ]


@pytest.mark.parametrize(("rolls", "winner"), [((1,), 0), ((999, 275, DRIVE, DESTROYED), NOBODY)])
def test_ex_55_the_last_side_must_outlive_the_missiles_in_flight(rolls, winner):
    battle = with_shared(duel(), flights=(Flight(1, 0, 1, 1, 4),))
    battle = resolve(battle, [Salvo(0, 1, "artillery", 1)], 999, 78, DRIVE, DESTROYED, *rolls)
    assert battle.result.winner == winner


def test_ex_32_the_menu_says_why_no_missile_can_be_fired():
    battle = with_shared(opened(), flights=(Flight(0, 1, 4, 0, 2),))
    assert settings(battle)["bombs"].kind.options[1].label == "Missiles: all in flight"


def test_a_ships_summary_tells_of_damage_that_spares_its_drive():
    battle = hurt(duel(), 0, shields=48, cargo=90)
    damaged, whole = (BOOK.display.status(battle, ship).summary for ship in battle.ships)
    assert damaged == f"2 systems damaged · {whole}"
