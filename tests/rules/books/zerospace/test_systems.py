from fractions import Fraction

import pytest

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.changes.ships import (
    AddShips,
    ChangeSide,
    RemoveShip,
    SetFigure,
    SetHidden,
)
from shipyard_gui.rules.battle.secrets import view
from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.books.zerospace.combat import rolls
from shipyard_gui.rules.books.zerospace.combat.condition import condition_of
from shipyard_gui.rules.books.zerospace.combat.systems import SYSTEMS, as_aimed, hit_system
from tests.commands import overridden
from tests.playing import scripted
from tests.rules.books.zerospace.scenes import (
    FRIGATE,
    HIT,
    act,
    acting,
    design,
    dice,
    fight,
    hand,
    menu,
    passed,
    shot,
    state,
    values,
    with_figure,
)


def hit(battle, system, target=1):
    """The acting ship aims at a system and hits it, whatever the target's dice."""
    defence = dice(shot(battle, acting(battle), target))[1]
    return act(battle, "shot", 12, defence, SYSTEMS[system].number, target=target, aim=system)


def down(battle, ship=1):
    return [outage.system for outage in state(battle, ship).outages]


def unit(battle):
    return condition_of(battle.ships[1])


@pytest.mark.parametrize(("rolled", "system"), [(4, "bridge"), (5, "computer")])
def test_zs_29_within_two_of_the_aim_hits_it_and_costs_no_integrity(rolled, system):
    battle = act(fight(margin_of_success=True), "shot", *HIT, rolled, aim="bridge")
    assert (down(battle), state(battle, 1).lost) == ([system], 0)


def test_zs_29_the_chance_that_a_hit_lands_as_aimed():
    chances = [float(Fraction(chance)) for chance in ("1/6", "5/18", "5/12", "5/9", "23/36", "2/3")]
    assert [as_aimed(system) for system in SYSTEMS] == chances + chances[-2::-1]


def test_zs_30_offline_ratings_are_0():
    assert values(shot(hit(fight(), "defenses"))) == (9, 3)
    assert "offline" in menu(passed(hit(fight(), "weapons"))).offer("fire").refusal
    assert "offline" in menu(passed(hit(fight(), "engines"))).offer("close").refusal
    for system, navigation in (("computer", 3), ("sensors", 7)):
        ship = unit(hit(fight(), system))
        assert (rolls.sensors(ship).bonus, rolls.navigation(ship).bonus) == (3, navigation)


@pytest.mark.parametrize(
    ("system", "spared"),
    [
        ("bridge", {"station": "elsewhere"}),
        ("gravity", {"zero_g": True}),
        ("environment", {"breathes": False}),
    ],
)
def test_zs_30_penalty_dice_fall_on_the_crew_concerned(system, spared):
    ship = unit(hit(fight(FRIGATE, design(crew=(hand("Ada", "pilot", **spared),))), system))
    assert (rolls.pursuit(ship).thrown.count, rolls.offence(ship).thrown.count) == (2, 1)


def test_zs_30_zs_08_unskilled_hands_replace_the_dead():
    battle = passed(hit(fight(FRIGATE, design(gunners_named=False)), "bridge"), 3)
    roll = menu(battle).offer("fire").question.roll
    assert (roll.who, roll.bonus, roll.extra) == ("unskilled hand", 6, ())


def test_zs_30_zs_31_crew_in_quarters_are_trapped_until_the_gm_rescues_them():
    crew = (hand("Ada", "pilot", station="quarters"),)
    battle = passed(hit(fight(FRIGATE, design(crew=crew)), "quarters"), 6)
    assert values(shot(battle)) == (9, 6)
    assert values(shot(with_figure(battle, 1, "trapped", ()))) == (9, 9)
    assert not state(hit(fight(), "quarters"), 1).trapped


def test_zs_31_the_trapped_are_rescued_one_by_one():
    crew = (hand("Ada", "pilot", station="quarters"), hand("Bo", "science", station="quarters"))
    battle = hit(fight(FRIGATE, design(crew=crew)), "quarters")
    assert state(battle, 1).trapped == ("Ada", "Bo")
    rescue = SetFigure(1, "trapped", ("Bo",))
    battle = overridden(Play(battle), rescue).battle
    ship = unit(battle)
    assert (rolls.pursuit(ship).who, rolls.sensors(ship).who) == ("Ada", "unskilled hand")
    assert state(BOOK.gm.refit(battle, battle.ships[1], design(crew=crew[:1])), 1).trapped == ()


def test_zs_31_an_outage_lasts_through_the_attackers_next_turn():
    battle = passed(hit(passed(fight(), 2), "engines"), 2)
    assert (battle.round, acting(battle), down(battle)) == (3, 0, ["engines"])
    assert down(passed(battle)) == []


def test_zs_31_zs_32_an_engineering_hit_adds_a_round_to_what_is_offline():
    battle = hit(hit(hit(passed(fight(), 2), "engines"), "gravity"), "engineering")
    assert down(battle) == ["engineering", "gravity", "engines"]
    battle = passed(battle, 4)
    assert (battle.round, acting(battle), down(battle)) == (4, 0, ["engines"])
    assert down(passed(battle)) == []


def test_zs_31_a_repeat_hit_keeps_the_later_end_and_rows_stack():
    battle = hit(hit(hit(fight(), "sensors"), "engineering"), "sensors")
    assert state(battle, 1).outages[-1].round == 3
    ship = unit(hit(hit(fight(), "gravity"), "bridge"))
    assert rolls.pursuit(ship).extra == (("bridge hit", -1), ("no gravity", -1))


@pytest.mark.parametrize("fate", ["disabled", "removed"])
def test_zs_31_it_ends_at_the_attackers_place_even_if_the_attacker_is_gone(fate):
    battle = passed(hit(passed(fight([FRIGATE] * 2, FRIGATE)), "engines", target=2))
    attacker = battle.ships[1]
    gone = RemoveShip(attacker.id) if fate == "removed" else SetFigure(attacker.id, "integrity", 0)
    battle = passed(overridden(Play(battle), gone).battle)
    assert (battle.round, acting(battle), down(battle, 2)) == (2, 0, ["engines"])
    assert down(passed(battle), 2) == []


def test_zs_31_it_lasts_through_the_turn_of_an_attacker_that_changes_sides():
    battle = hit(fight(FRIGATE, [FRIGATE] * 2), "engines")
    battle = overridden(Play(battle), AddShips(FRIGATE, 0)).battle
    battle = overridden(Play(battle), ChangeSide(0, 1)).battle
    battle = passed(battle, 4)
    assert (battle.round, acting(battle), down(battle)) == (2, 0, ["engines"])
    assert down(passed(battle)) == []


def test_zs_31_it_ends_at_once_if_the_attacker_is_removed_in_that_next_turn():
    battle = passed(hit(fight([FRIGATE] * 2), "engines", target=2), 3)
    battle = overridden(Play(battle), RemoveShip(0)).battle
    assert (battle.round, acting(battle), down(battle, 2)) == (2, 1, [])


@pytest.mark.parametrize("vanish", [SetHidden(1, True), RemoveShip(1)])
def test_an_outage_does_not_name_an_attacker_that_is_out_of_sight(vanish):
    battle = hit(passed(fight([FRIGATE] * 2)), "engines", target=2)
    battle = overridden(Play(battle), vanish).battle
    assert [outage.after for outage in state(view(battle, frozenset({1})), 2).outages] == [0]


def test_zs_32_row_7_takes_out_all_equipment_but_the_self_destruct():
    fitted = design(megaweapon=True, tractor=6, overthrusters=True, medical_bay=3)
    battle = passed(hit(fight(FRIGATE, fitted), "equipment"))
    refused = [
        menu(battle).offer(verb).refusal for verb in ("megaweapon", "tractor", "self_destruct")
    ]
    assert refused == ["Its equipment is offline", "Its equipment is offline", ""]
    assert (rolls.pursuit(unit(battle)).extra, rolls.medicine(unit(battle)).bonus) == ((), 3)
    assert state(battle, 1).cargo_lost


def effect_of(system, crew):
    battle = fight(FRIGATE, design(crew=crew, gunners=0))
    with scripted(battle) as log:
        hit_system(battle, battle.ships[1], system, 0, log)
    return log.entries[0].working.removesuffix(" · ZS-30")


def test_zs_30_a_hit_says_who_was_really_affected():
    ada, bo = hand("Ada", "pilot", zero_g=True), hand("Bo", station="quarters", breathes=False)
    cook = hand("Cook", station="quarters", named=False)
    assert effect_of("quarters", (ada,)) == "nobody is there"
    assert effect_of("quarters", (ada, bo, cook)) == "Bo trapped; Cook killed"
    assert effect_of("bridge", (ada, bo)) == "Ada −1 die"
    assert effect_of("bridge", (bo,)) == "nobody is there"
    assert effect_of("gravity", (ada, bo)) == "Bo −1 die"
    assert effect_of("gravity", (ada,)) == "nobody is hindered"
    assert effect_of("environment", (ada, bo)) == "Ada −1 die"
