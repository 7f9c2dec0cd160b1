import pytest
from msgspec.structs import replace

from shipyard_gui.rules.books.greinar.combat.checks import CrewChecks, apply_signals, skill_check
from shipyard_gui.rules.books.greinar.combat.condition import condition_of, mc, speed
from shipyard_gui.rules.books.greinar.design.modules import CONTROLS, ENGINE, SENSORS_COMMS
from shipyard_gui.rules.books.greinar.state import Edge
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.dice.working import formula
from tests.playing import resolve
from tests.rules.books.greinar.scenes import (
    COMBAT,
    checks,
    fight,
    later,
    logged,
    ordered,
    person,
    roll,
    ship,
    with_state,
    worn,
)


def edge(battle, who=0):
    return battle.ships[who].state.edge


def now(battle, figure, who=0):
    return figure(condition_of(battle.ships[who]), edge(battle, who), battle.rulings)


def needed(battle, role, step=1):
    return skill_check(0, condition_of(battle.ships[0]), role, step, 0, "").needed


def all_checks(battle, *rolls):
    steps = [CrewChecks(each.id) for each in battle.ships]
    return apply_signals(resolve(battle, steps, *rolls), Scribe())


@pytest.mark.parametrize(("die", "ac"), [(40, -2), (41, 0)])
def test_gr_02_skill_60_at_tricky_passes_on_40_and_fails_on_41(die, ac):
    assert edge(checks(ordered(fight(), 0, ("evade", 2)), die)).ac == ac


def test_gr_02_each_step_is_20_harder_and_nothing_is_automatic():
    assert [needed(fight(), "engineer", step) for step in range(1, 7)] == [60, 40, 20, 0, -20, -40]
    assert edge(checks(ordered(fight(), 0, ("lock on", 4)))) == Edge()
    assert edge(checks(ordered(fight(ship(skill=100), ship()), 0, ("lock on", 1)), 100)).hit == 1


def test_gr_03_mc_3_gives_ac_7_and_pilot_30():
    battle = fight(ship(mc=3), ship())
    assert roll(battle, by=1, at=0).needed == 15 - 7
    assert needed(battle, "pilot") == 60 + 30


@pytest.mark.parametrize("part", [ENGINE, CONTROLS])
def test_gr_03_mc_is_0_with_engine_or_controls_gone(part):
    assert now(worn(fight(ship(mc=5), ship()), 0, (part, 0)), mc) == 0


def test_gr_04_no_pilot_is_no_speed_or_mc_and_no_gunner_is_no_fire():
    battle = fight(ship(mc=3, crew=[person("A", "gunner")]), ship(crew=[person("B", "pilot")]))
    first, second = battle.ships
    assert (now(battle, speed), now(battle, mc)) == (0, 0)
    assert COMBAT.attacks(battle, first, second) and not COMBAT.attacks(battle, second, first)


def test_gr_04_one_person_may_fly_and_serve_every_weapon():
    battle = fight(ship("B2", "P2", crew=[person("Ada", "pilot", "gunner")]), ship())
    assert now(battle, speed) == 3
    assert [a.question.roll.who for a in COMBAT.attacks(battle, *battle.ships)] == ["Ada", "Ada"]


def test_gr_05_each_gunner_uses_their_own_hn_and_ability():
    crew = [person("Ada", "gunner", hn=14, gunner_bonus=2), person("Bo", "gunner", hn=18)]
    battle = fight(ship("B2", {"name": "B2", "gunner": "Bo"}, crew=crew), ship(base_ac=5))
    assert [(roll(battle, w).roll.who, roll(battle, w).needed) for w in (0, 1)] == [
        ("Ada", 7),
        ("Bo", 13),
    ]
    assert len(COMBAT.volley(battle, *battle.ships)) == 4


@pytest.mark.parametrize(
    ("action", "gives"),
    [
        ("evade", Edge(ac=-3)),
        ("line up", Edge(hit=3)),
        ("manoeuvre", Edge(mc=2)),
        ("steady", Edge(other_checks=30)),
        ("anticipate", Edge(initiative=-3)),
        ("speed", Edge(speed=2)),
        ("thrusters", Edge(mc=2)),
        ("lock on", Edge(hit=3)),
        ("guide", Edge(pilot_checks=30)),
        ("direct", Edge(marked=3, mark=1)),
    ],
)
def test_gr_06_each_action_at_difficult(action, gives):
    assert edge(checks(ordered(fight(), 0, (action, 3)), 20)) == gives


def test_gr_06_the_engineer_adds_to_speed_and_mc():
    battle = with_state(fight(), 0, edge=Edge(speed=2, mc=1))
    assert (now(battle, speed), now(battle, mc)) == (5, 1)


def test_gr_06_the_coordinator_helps_only_against_the_named_target():
    battle = checks(ordered(fight(ship(), [ship(), ship()]), 0, ("direct", 2, 2)), 1)
    assert [roll(battle, at=target).needed for target in (1, 2)] == [5, 3]


@pytest.mark.parametrize(
    ("action", "gives"),
    [("jam guns", Edge(hit=-2)), ("jam crew", Edge(pilot_checks=-20, other_checks=-20))],
)
def test_gr_06_jamming_hinders_one_enemy(action, gives):
    battle = all_checks(ordered(fight(ship(), [ship(), ship()]), 0, (action, 2, 2)), 1)
    assert [edge(battle, who) for who in range(3)] == [Edge(), Edge(), gives]


@pytest.mark.parametrize(
    ("action", "gives"),
    [
        ("link guns", Edge(hit=2)),
        ("link crews", Edge(pilot_checks=20, other_checks=20)),
        ("link helms", Edge(initiative=-2)),
        ("link defences", Edge(ac=-2)),
    ],
)
def test_gr_06_a_link_helps_the_friends_in_it(action, gives):
    battle = all_checks(ordered(fight([ship()] * 3, ship()), 0, (action, 2), unlinked=(2,)), 1)
    assert [edge(battle, who) for who in range(4)] == [gives, gives, Edge(), Edge()]


def test_gr_06_a_link_needs_two_ships():
    assert edge(all_checks(ordered(fight(), 0, ("link guns", 1)))) == Edge()


@pytest.mark.parametrize(("cut", "hit"), [(1, 1), (2, 0), (3, 0)])
def test_gr_06_a_cut_lowers_a_links_step_whoever_rolls_first(cut, hit):
    battle = ordered(ordered(fight(ship(), [ship()] * 2), 0, ("cut", cut)), 1, ("link guns", 2))
    assert edge(all_checks(battle, 1, 1), 2).hit == hit


def test_a_hidden_ship_does_not_give_itself_away_by_jamming():
    battle = ordered(fight(), 0, ("jam guns", 1))
    assert edge(all_checks(battle.put(replace(battle.ships[0], hidden=True))), 1) == Edge()


def test_a_hidden_ship_is_not_given_away_by_a_friends_link():
    battle = ordered(fight([ship(), ship()], ship()), 0, ("link guns", 1))
    assert edge(all_checks(battle.put(replace(battle.ships[1], hidden=True))), 1) == Edge()


def test_gr_07_effects_last_a_round_and_help_with_checks_comes_the_next():
    first = checks(ordered(fight(), 0, ("steady", 2), ("lock on", 1)), 1, 61)
    assert edge(first) == Edge(other_checks=20)
    second = checks(later(first), 41, 80)
    assert edge(second) == Edge(hit=1)
    assert edge(checks(later(second), 41, 61)) == Edge()


def test_gr_07_a_course_applies_for_the_next_three_rounds():
    battle, hits = checks(ordered(fight(), 0, ("attack course", 2)), 1), []
    for _ in range(5):
        hits.append(edge(battle).hit)
        battle = checks(later(battle), 100)
    assert hits == [0, 2, 2, 2, 0]


def test_gr_07_a_new_course_replaces_the_old():
    battle = checks(ordered(fight(), 0, ("attack course", 2)), 1)
    battle = checks(later(ordered(battle, 0, ("evasive course", 1))), 1)
    assert edge(battle) == Edge(hit=2)
    assert edge(checks(later(battle), 100)) == Edge(ac=-1)


def test_gr_07_a_courses_pilot_bonus_ends_with_it():
    battle = ordered(checks(ordered(fight(), 0, ("easy course", 2)), 1), 0, ("evade", 1))
    passed = []
    for _ in range(4):
        battle = checks(later(battle), 80)
        passed.append(edge(battle).ac < 0)
    assert passed == [True, True, True, False]


@pytest.mark.parametrize(("cap", "bonus", "limit"), [(True, 5, 110), (False, 8, 130)])
def test_gr_07_effects_add_up_to_5_and_checks_to_50(cap, bonus, limit):
    battle = fight(ship(), ship(base_ac=0), crew_cap=cap)
    battle = with_state(battle, 0, edge=Edge(hit=6, marked=2, mark=1, other_checks=70))
    assert roll(battle).needed == 15 - bonus
    assert f"= {limit} " in logged(ordered(battle, 0, ("speed", 1)), CrewChecks(0), 50)[1]


def test_gr_08_a_pilot_who_navigates_has_20_less_in_both():
    battle = fight(ship(crew=[person("Ada", "pilot", "navigator", "engineer")]), ship())
    assert [needed(battle, role) for role in ("pilot", "navigator", "engineer")] == [40, 40, 60]


@pytest.mark.parametrize(("people", "teams", "hit"), [(3, True, 1), (2, True, 0), (2, False, 1)])
def test_gr_09_a_destroyers_sensor_team_needs_three(people, teams, hit):
    crew = [
        person("Ada", "sensor operator", team=people - 1),
        person("Bo", "sensor operator", team=1),
    ]
    battle = fight(ship(crew=crew).with_rating("mass", 5), ship(), teams=teams)
    assert edge(checks(ordered(battle, 0, ("lock on", 1)), *[1] * hit)).hit == hit


def test_gr_37_out_of_control_the_pilot_and_navigator_do_nothing():
    battle = worn(fight(ship(skill=250), ship()), 0, (CONTROLS, 0))
    battle = ordered(battle, 0, ("evade", 1), ("anticipate", 1), ("lock on", 1))
    assert edge(checks(battle, 1)) == Edge(hit=1)


def test_gr_39_without_communications_a_ship_makes_joins_and_cuts_no_link():
    battle = worn(fight([ship()] * 3, ship()), 1, (SENSORS_COMMS, 375))
    battle = ordered(ordered(battle, 0, ("link guns", 1)), 1, ("cut", 1))
    assert [edge(all_checks(battle, 1), who).hit for who in range(3)] == [1, 0, 1]


def test_gr_39_with_sensors_gone_their_operator_does_nothing():
    battle = ordered(worn(fight(), 0, (SENSORS_COMMS, 0)), 0, ("lock on", 1))
    assert edge(checks(battle)) == Edge()


def test_a_check_names_who_rolls():
    battle = ordered(fight(ship(crew=[person("Ada", "pilot")]), ship()), 0, ("evade", 2))
    assert "(Ada): Evade (Pilot): success" in logged(battle, CrewChecks(0), 7)[1]


@pytest.mark.parametrize(
    ("step", "words"),
    [(1, "1d100 against skill 60"), (2, "1d100 against skill 60 −20 tricky = 40")],
)
def test_gr_02_a_difficulty_is_shown_lowering_the_skill_and_not_the_roll(step, words):
    check = skill_check(0, condition_of(fight().ships[0]), "engineer", step, 0, "")
    assert formula(check.roll) == words
