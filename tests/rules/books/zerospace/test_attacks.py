from fractions import Fraction

import pytest

from shipyard_gui.rules.battle.carry_over import sequel
from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.values import EMPTY
from tests.rules.books.zerospace.scenes import (
    COMBAT,
    FRIGATE,
    HIT,
    MISS,
    act,
    acting,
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


def names(battle):
    return [attack.name for attack in COMBAT.attacks(battle, *battle.ships)]


@pytest.mark.parametrize(("weapons", "gunners", "shots"), [(6, 4, 4), (2, 5, 2)])
def test_zs_20_shots_are_the_lesser_of_weapons_and_gunners(weapons, gunners, shots):
    battle = fight(design(weapons=weapons, gunners=gunners), apart=2)
    assert len(COMBAT.volley(battle, *battle.ships)) == shots
    assert "No shots" in menu(act(battle, "fire", *MISS * shots)).offer("fire").refusal


def test_zs_20_each_gunner_fires_once_the_best_first():
    battle = fight(design(crew=(hand("Ada", "gunner", reason=2), hand("Bo", "gunner", reason=6))))
    who = []
    for _ in range(6):
        who.append(menu(battle).offer("fire").question.roll.who)
        battle = act(battle, "shot" if len(who) < 6 else "fire", *MISS)
    assert who == ["Bo", "Gunner 1", "Gunner 2", "Gunner 3", "Gunner 4", "Ada"]


def test_zs_20_shots_left_over_from_a_kill_go_at_another_target():
    battle = act(fight(FRIGATE, [design(mass=1), FRIGATE]), "fire", *MISS, 7, 7, target=1)
    offer = menu(battle).primary
    assert (offer.label, offer.detail[:7]) == ("Fire all at Frigate 3", "4 shots")


def test_zs_20_weapons_0_fires_nothing_but_a_tractor_works():
    assert names(scene(design(weapons=0, megaweapon=True, tractor=6))) == ["Tractor beam"]
    battle = with_figure(fight(design(megaweapon=True, tractor=6)), 0, "outages", ("weapons",))
    assert names(battle) == ["Tractor beam"]
    assert "offline" in menu(battle).offer("megaweapon").refusal


@pytest.mark.parametrize(
    ("weapons", "hexes"),
    [(1, 2), (2, 2), (3, 5), (5, 5), (6, 8), (8, 8), (9, 11), (11, 11), (12, 14), (20, 14)],
)
def test_zs_21_zs_46_reach(weapons, hexes):
    assert names(scene(design(weapons=weapons), apart=hexes)) == ["Weapons"]
    assert names(scene(design(weapons=weapons), apart=hexes + 1)) == []


def test_zs_21_thousandfold_ranges_change_only_the_labels():
    battle = scene(thousandfold_ranges=True)
    bands = BOOK.display.bands(battle, battle.ships[0], EMPTY)
    assert [(band.label, band.far, band.in_reach) for band in bands] == [
        ("Close", 2, True),
        ("Short (10,000 km)", 5, True),
        ("Medium (50,000 km)", 8, True),
        ("Long (500,000 km)", 11, False),
        ("Remote", 14, False),
    ]


def test_zs_22_shots_beyond_reach_cost_a_die():
    assert "long range" in menu(fight(apart=9)).offer("fire").refusal
    assert [dice(shot(scene(apart=n, beyond_reach=True)))[0] for n in (8, 9, 14)] == [2, 1, 1]
    assert "out of contact" in menu(fight(apart=15, beyond_reach=True)).offer("fire").refusal


def test_zs_24_a_disabled_ship_stays_on_the_map_and_takes_no_turns():
    battle = passed(act(fight(FRIGATE, [design(mass=1), FRIGATE]), "shot", *HIT, target=1))
    wreck = battle.ships[1]
    assert (wreck.out, wreck.on_board, acting(battle)) == ("disabled", True, 2)


def test_zs_24_zs_50_the_last_side_left_wins():
    battle = act(fight(), "fire", *HIT * 3, 12, 1)
    assert (state(battle, 1).lost, battle.result.winner) == (4, 0)


def repaired(battle, repair):
    return sequel(battle, [0, 1], repair)


@pytest.mark.parametrize(("lost", "restored"), [(1, 0), (4, 2), (5, 2)])
def test_zs_28_a_days_work_restores_half_and_only_once(lost, restored):
    battle = with_figure(fight(design(mass=5)), 0, "integrity", 5 - lost)
    once = repaired(battle, "day")
    assert (state(once, 0).lost, once.ships[0].out) == (lost - restored, "")
    assert state(repaired(once, "day"), 0).lost == lost - restored
    assert state(repaired(battle, "none"), 0).lost == lost
    assert state(repaired(once, "stardock"), 0).lost == 0


def test_zs_28_new_damage_can_be_worked_on_again():
    battle = repaired(with_state(fight(design(mass=9)), 0, lost=4), "day")
    assert state(repaired(with_figure(battle, 0, "integrity", 3), "day"), 0).lost == 4


def test_zs_28_the_dead_the_cargo_and_a_destroyed_ship_do_not_return():
    battle = with_state(fight(), 0, dead=("bridge",), cargo_lost=True, trapped=("Ada",))
    battle = with_figure(with_figure(battle, 0, "outages", ("engines",)), 1, "destroyed", True)
    after = repaired(battle, "stardock")
    kept = state(after, 0)
    assert (kept.dead, kept.cargo_lost) == (("bridge",), True)
    assert (kept.trapped, kept.outages, after.ships[1].out) == ((), (), "destroyed")


def test_zs_40_a_megaweapon_fires_once_in_ten_rounds():
    battle = fight(design("Battleship", megaweapon=True), design("Battleship"))
    question = menu(battle).offer("megaweapon").question
    assert (values(question), question.chance) == ((22, 13), Fraction(1295, 1296))
    battle = act(battle, "megaweapon", 7, 7)
    assert state(battle, 1).lost == 1
    assert menu(battle).offer("fire").detail.startswith("10 shots")
    battle = passed(battle, 18)
    assert (battle.round, menu(battle).offer("megaweapon").refusal) == (
        10,
        "Recharging until round 11",
    )
    assert not menu(passed(battle, 2)).offer("megaweapon").refusal


def test_zs_40_a_megaweapon_takes_a_gunner():
    battle = act(fight(design(megaweapon=True, gunners=6)), "megaweapon", *MISS)
    assert menu(battle).offer("fire").detail.startswith("5 shots")


def test_zs_40_mass_extends_its_reach():
    armed = design(megaweapon=True)
    assert names(scene(armed, apart=11)) == ["Megaweapon"]
    assert names(scene(armed, apart=11, megaweapon_reach=False)) == []
