from fractions import Fraction

import pytest

from shipyard_gui.play.gm_commands import RunTask
from shipyard_gui.play.history import perform
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.fields import resolve as filled
from tests.playing import resolve, scripted
from tests.rules.books.zerospace.scenes import (
    COMBAT,
    CORVETTE,
    DESTROYER,
    FRIGATE,
    MISS,
    design,
    fight,
    hand,
    scene,
    state,
    with_figure,
)

TASKS = {task.label: task for task in COMBAT.tasks}


def alone(made=FRIGATE):
    return skirmish("zerospace", [[made]])


def step(battle, label, **picks):
    task = TASKS[label]
    return task.step(0, filled(task.fields(battle, battle.ships[0]), picks))


def rolled(battle, label, **picks):
    picks = filled(TASKS[label].fields(battle, battle.ships[0]), picks)
    return perform(Play(battle), RunTask(label, 0, picks, seed=1))


def log(battle, label, **picks):
    return list(rolled(battle, label, **picks).log)


@pytest.mark.parametrize("label", TASKS)
def test_every_task_works_for_a_lone_ship_and_in_mid_turn(label):
    assert [entry.level for entry in log(alone(), label)][-1] == "alert"
    battle = fight()
    after = rolled(battle, label)
    assert len(after.log) and after.battle.agenda == battle.agenda


def test_zs_03_zs_13_routine_needs_no_roll_and_a_dv_rolls_too():
    battle = alone()
    levels = TASKS["Chart a course"].fields(battle, battle.ships[0])[0].kind.options
    assert [level.value for level in levels] == [0, 3, 6, 9, 12]
    assert not any(entry.kind for entry in log(battle, "Chart a course", difficulty=0))
    working = log(battle, "Chart a course", difficulty=9)[1].working
    assert "+3 Reason +4 Computer" in working and "against 2d6" in working and "+9 DV" in working


@pytest.mark.parametrize(("rolled", "words"), [(8, "earlier"), (9, "level"), (10, "later")])
def test_zs_14_a_race(rolled, words):
    battle = scene(FRIGATE, CORVETTE)
    with scripted(battle, 7, rolled) as dice:
        step(battle, "Race across a system").run(battle, dice)
    assert dice.entries[-1].text.endswith(words)


@pytest.mark.parametrize(
    ("row", "values"),
    [(0, [0, 0, 0, 3]), (1, [6, 6, 6, 9]), (2, [0, 0, 3, 6]), (3, [3, 6, 9, 12])],
)
def test_zs_15_sensor_difficulties(row, values):
    battle = alone()
    scan = TASKS["Use the sensors"].fields(battle, battle.ships[0])[0].kind.options[row].value
    assert [step(battle, "Use the sensors", scan=scan, range=r).value for r in range(4)] == values


@pytest.mark.parametrize(
    ("made", "chance"), [(DESTROYER, "721/1296"), (design("Destroyer", crew=()), "155/648")]
)
def test_zs_16_a_destroyer_in_the_asteroids(made, chance):
    battle = alone(made)
    outcomes = engine.step_outcomes(battle.then(step(battle, "Manoeuvre", difficulty=9)))
    assert {state(b, 0).lost: p for b, p in outcomes}[0] == Fraction(chance)


@pytest.mark.parametrize(
    ("label", "lost"), [("Manoeuvre", 1), ("Withstand the environment", 1), ("Chart a course", 0)]
)
def test_zs_17_failed_flying_costs_integrity(label, lost):
    assert state(resolve(alone(), [step(alone(), label)], *MISS), 0).lost == lost


def test_zs_17_a_crash_ends_a_battle_but_not_a_scenario():
    frail = design(mass=1)
    crash = [step(alone(), "Manoeuvre")]
    wreck = resolve(alone(frail), crash, *MISS)
    assert (wreck.ships[0].out, wreck.result) == ("disabled", None)
    assert resolve(fight(frail), crash, *MISS).result.winner == 1


def test_zs_19_travel_times():
    assert "1–2 weeks" in log(alone(), "Travel time", journey="across a galaxy")[0].text


def test_zs_23_ten_more_against_a_person():
    assert "+6 Weapons +10 against a person" in log(alone(), "Fire at a person")[1].working
    assert "no Weapons" in log(alone(design(weapons=0)), "Fire at a person")[0].working


@pytest.mark.parametrize(
    ("figures", "changes", "why"),
    [
        ({}, {"stance": "evasive"}, "evasive"),
        ({}, {"stance": "both"}, "evasive"),
        ({"camouflage": 3}, {"camouflaged": True}, "camouflage"),
        ({"gunners": 0, "crew": (hand("Ada", "pilot"),)}, {}, "no gunner"),
    ],
)
def test_zs_23_zs_26_zs_34_a_ship_that_can_hit_no_ship_can_hit_no_person(figures, changes, why):
    [entry] = log(alone(design(**figures)).altered(0, **changes), "Fire at a person")
    assert entry.text.endswith("cannot fire at a person") and why in entry.working


def test_zs_23_zs_24_a_disabled_ship_fires_at_nobody():
    [entry] = log(with_figure(alone(), 0, "integrity", 0), "Fire at a person")
    assert "disabled" in entry.working


def test_zs_39_a_medical_bay_adds_its_rating():
    working = log(alone(design(medical_bay=2)), "Treat a patient")[1].working
    assert "+3 Reason +2 medical bay" in working
