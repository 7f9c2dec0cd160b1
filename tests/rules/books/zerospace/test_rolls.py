from fractions import Fraction

import icepool
import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.books.zerospace.combat import rolls, systems
from shipyard_gui.rules.books.zerospace.combat.condition import Condition, condition_of
from shipyard_gui.rules.books.zerospace.design.spec import spec_of
from shipyard_gui.rules.books.zerospace.state import Outage, State
from shipyard_gui.rules.design.classes import WARSHIPS
from shipyard_gui.rules.values import Table
from tests.rules.books.zerospace.scenes import (
    COMBAT,
    DESTROYER,
    FRIGATE,
    act,
    design,
    dice,
    fight,
    hand,
    menu,
    passed,
    scene,
    shot,
    state,
    values,
    with_figure,
    with_state,
)

EXPERT_GUNNER = design(crew=(hand("Ada", "gunner", expertise=("gunner",)), hand("Bo", "pilot")))


@pytest.mark.parametrize(
    ("edge", "chance"),
    [(0, "721/1296"), (3, "545/648"), (-3, "155/648"), (-10, "1/1296"), (-11, "0"), (10, "1")],
)
def test_zs_01_both_sides_roll_and_a_tie_succeeds(edge, chance):
    battle = scene(design(weapons=12 + edge // 2), design(defenses=12 + edge // 2 - edge))
    assert shot(battle).chance == Fraction(chance)


@pytest.mark.parametrize(
    ("attacker", "mine", "theirs", "thrown", "chance"),
    [
        (EXPERT_GUNNER, "normal", "normal", (3, 2), "1099/1296"),
        (FRIGATE, "shields", "normal", (1, 2), "35/216"),
        (FRIGATE, "normal", "evasive", (2, 3), "287/1296"),
        (FRIGATE, "normal", "both", (2, 4), "35/576"),
    ],
)
def test_zs_02_zs_06_zs_26_zs_27_bonus_and_penalty_dice(attacker, mine, theirs, thrown, chance):
    question = shot(with_state(with_state(scene(attacker), 0, stance=mine), 1, stance=theirs))
    assert (dice(question), question.chance) == (thrown, Fraction(chance))


def test_zs_02_zs_12_surprised_and_unable_to_perceive_leaves_one_die():
    battle = with_figure(scene(), 1, "surprised", True)
    assert dice(shot(battle)) == (2, 1)
    question = shot(with_figure(battle, 1, "blind", True))
    assert question.against.extra == (("surprised", -1), ("cannot perceive", -1))
    assert dice(question) == (2, 1)


def test_zs_12_surprise_ends_at_the_ships_first_turn():
    battle = with_state(fight(), 1, surprised=True, blind=True)
    after = state(passed(battle), 1)
    assert (after.surprised, after.blind) == (False, True)


@pytest.mark.parametrize(("margin", "damage"), [(-1, 0), (0, 1), (2, 1), (3, 2), (6, 3)])
def test_zs_04_margin_of_success(margin, damage):
    assert state(act(fight(margin_of_success=True), "shot", 4 + margin, 4), 1).lost == damage
    assert state(act(fight(), "shot", 4 + margin, 4), 1).lost == min(damage, 1)


def test_zs_07_the_unskilled_add_no_attribute_and_still_roll_two_dice():
    for crew in ((), (hand("Ada", "navigator", reason=8, skilled=False),)):
        roll = rolls.navigation(Condition(0, spec_of(design(crew=crew)), State()))
        assert (roll.bonus, roll.thrown.count) == (4, 2)


def test_zs_07_the_best_holder_of_a_post_rolls_and_others_add_nothing():
    crew = (hand("Ada", "pilot", "gunner", agility=2, reason=6), hand("Bo", "pilot", agility=5))
    battle = scene(design(crew=crew), design(crew=crew))
    assert [(roll.who, roll.bonus) for roll in shot(battle).rolls] == [("Ada", 12), ("Bo", 11)]


def test_zs_09_each_task_adds_its_own_attribute_and_system():
    made = design(computer=1, engines=2, defenses=4, weapons=8, crew_agility=10, crew_reason=5)
    ship = Condition(0, spec_of(made), State())
    tasks = (rolls.sensors, rolls.analysis, rolls.navigation, rolls.manoeuvre, rolls.pursuit)
    assert [task(ship).bonus for task in tasks] == [6, 6, 6, 12, 12]
    assert values(shot(scene(made, made))) == (13, 14)


@pytest.mark.parametrize(("full", "lost"), [(1, 1), (2, 2), (4, 3), (5, 3), (11, 6)])
def test_zs_25_more_than_half_lost_costs_a_die(full, lost):
    battle = scene(design(mass=full), design(mass=full))
    for now, count in ((lost - 1, 2), (lost, 1)):
        hurt = with_state(with_state(battle, 0, lost=now), 1, lost=now)
        assert dice(shot(hurt)) == (count, count)
        unit = condition_of(hurt.ships[0])
        assert rolls.pursuit(unit).extra == rolls.sensors(unit).extra == ()


def test_zs_27_stances_need_not_stack():
    battle = fight(stances_stack=False)
    assert "both" not in [option.value for option in menu(battle).settings[0].kind.options]
    assert dice(shot(with_state(battle, 1, stance="both"))) == (2, 3)


def test_zs_38_an_integrity_field_works_while_engineering_is_online():
    battle = with_state(scene(FRIGATE, design(integrity_field=True)), 1, lost=3)
    assert dice(shot(battle)) == (2, 2)
    for system in ("engineering", "equipment"):
        assert dice(shot(with_figure(battle, 1, "outages", (system,)))) == (2, 1)


@pytest.mark.parametrize(("ruling", "evasive_dice"), [(True, 4), (False, 3)])
def test_zs_41_overthrusters(ruling, evasive_dice):
    battle = scene(FRIGATE, design(overthrusters=True), evasive_overthrusters=ruling)
    assert rolls.pursuit(condition_of(battle.ships[1])).thrown.count == 3
    assert dice(shot(battle)) == (2, 2)
    assert dice(shot(with_state(battle, 1, stance="evasive"))) == (2, evasive_dice)


def test_zs_42_point_defense_works_only_against_fast_attack_craft():
    fighter, guarded = design("Fast attack craft"), design("Destroyer", point_defense=True)
    assert shot(scene(fighter, DESTROYER, 2)).chance == Fraction(103, 648)
    assert shot(scene(fighter, guarded, 2)).chance == Fraction(7, 216)
    assert dice(shot(scene(design("Patrol ship"), guarded, 2))) == (2, 2)


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes() if die[outcome]}


@pytest.mark.parametrize(("stance", "count"), [("normal", 2), ("shields", 3), ("both", 4)])
def test_icepool_agrees_on_every_class_against_every_class(stance, count):
    margin = 2 @ icepool.d6 - count @ icepool.d6
    for attacker in WARSHIPS.values():
        for target in WARSHIPS.values():
            battle = scene(design(attacker.name), design(target.name), 0)
            edge = attacker.ratings.weapons - target.ratings.defenses
            chance = shot(with_state(battle, 1, stance=stance)).chance
            assert chance == margin.probability(">=", -edge)


@pytest.mark.parametrize("margins", [False, True])
def test_icepool_agrees_on_a_whole_salvo_in_which_hits_weaken_the_defence(margins):
    def fired_on(lost):
        margin = 2 @ icepool.d6 - (1 if lost > 2 else 2) @ icepool.d6
        return margin.map(lambda m: lost if m < 0 else min(4, lost + 1 + margins * (m // 3)))

    battle = scene(margin_of_success=margins)
    now = {battle.then(*COMBAT.volley(battle, *battle.ships)): Fraction(1)}
    for _ in range(6):
        following = {}
        for before, chance in now.items():
            for after, share in engine.step_outcomes(before):
                following[after] = following.get(after, 0) + chance * share
        now = following
    ours = {state(after, 1).lost: chance for after, chance in now.items()}
    assert ours == exact(icepool.Die([0]).map(fired_on, repeat=6))


@pytest.mark.parametrize("aim", systems.SYSTEMS)
def test_icepool_agrees_on_where_an_aimed_hit_lands(aim):
    number = systems.SYSTEMS[aim].number
    outcomes, ways, _ = systems.location(0, 1, aim).ladder
    rows = [systems.SYSTEMS[systems.landings(aim)[outcome]].number for outcome in outcomes]
    theirs = (2 @ icepool.d6).map(lambda roll: number if abs(roll - number) <= 2 else roll)
    assert {row: Fraction(n, 36) for row, n in zip(rows, ways, strict=True)} == exact(theirs)


@pytest.mark.parametrize(
    ("bearing", "roll"),
    [
        (rolls.ON_ATTACK, lambda now: rolls.offence(now, "megaweapon")),
        (rolls.ON_DEFENCE, lambda now: rolls.defence(now, scene().rulings, "craft")),
        (rolls.ON_PURSUIT, rolls.pursuit),
    ],
)
def test_zs_30_just_the_outages_listed_for_a_roll_bear_on_it(bearing, roll):
    module = Table(name="X", attack=1, defence=1, pursuit=1)
    spec = spec_of(design(integrity_field=True, modules=(module,)))

    def with_down(*down):
        outages = tuple(Outage(system, 1) for system in down)
        return roll(Condition(0, spec, State(lost=spec.integrity - 1, outages=outages)))

    assert {system for system in systems.SYSTEMS if with_down(system) != with_down()} == bearing
