import pytest

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.changes.ships import SetHidden
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.values import Refused
from tests.commands import begin, decide, overridden
from tests.playing import run
from tests.rules.books.zerospace.scenes import (
    CORVETTE,
    FRIGATE,
    HIT,
    MISS,
    act,
    acting,
    design,
    dice,
    fight,
    menu,
    passed,
    scene,
    shot,
    started,
    state,
    with_figure,
    with_state,
)


def settings(battle):
    return {field.key: field.default for field in menu(battle).settings}


@pytest.mark.parametrize(
    ("other", "rolled", "order"),
    [
        (FRIGATE, (7, 8), (1, 0)),
        (CORVETTE, (6, 8), (0, 1)),  # level on 13: the higher Computer
        (FRIGATE, (7, 7, 5, 5, 3, 4), (1, 0)),
    ],
)
def test_zs_10_turn_order_is_rolled_once(other, rolled, order):
    battle = run(engine.begun(scene(FRIGATE, other)), *rolled)
    assert battle.order == order
    assert (passed(battle, 2).round, passed(battle, 2).order) == (2, order)


def test_zs_10_ships_act_as_they_became_aware_and_only_equals_roll():
    battle = with_figure(scene([FRIGATE] * 2, [FRIGATE] * 2), 0, "noticed", 2)
    battle = with_figure(battle, 1, "aware", False)
    assert run(engine.begun(battle), 3, 9).order == (3, 2, 0, 1)


def test_zs_10_an_unaware_ship_cannot_attack_until_it_is_fired_on():
    battle = started(with_figure(scene(), 1, "aware", False))
    assert "unaware" in menu(passed(battle)).offer("fire").refusal
    assert menu(passed(act(battle, "shot", *MISS))).primary.verb == "fire"


def test_zs_10_becoming_aware_goes_ahead_of_the_unaware():
    battle = with_state(with_state(fight(FRIGATE, [FRIGATE] * 2), 1, aware=False), 2, aware=False)
    assert with_figure(battle, 2, "aware", True).order == (0, 2, 1)


def test_zs_37_enhanced_sensors_count_for_turn_order():
    assert run(engine.begun(scene(FRIGATE, design(enhanced_sensors=True))), 12, 18).order == (1, 0)


def test_zs_11_the_stance_locks_with_the_first_action():
    battle = fight(design(camouflage=6))
    assert list(settings(battle)) == ["stance", "camouflage", "aim", "order"]
    battle = act(battle, "shot", 1, 12, stance="shields")
    assert list(settings(battle)) == ["aim", "order"]
    assert dice(menu(battle, stance="normal").offer("fire").question) == (1, 2)


def test_zs_11_attacks_come_all_before_the_move_or_all_after_it():
    moved = act(fight(), "close")
    assert "has moved" in menu(moved).offer("close").refusal
    assert acting(act(moved, "fire", *MISS * 6)) == 1
    assert acting(act(act(fight(), "shot", *MISS), "close")) == 1


def test_zs_26_an_evasive_ship_cannot_attack_and_is_guarded_until_its_next_turn():
    assert "evasive" in menu(fight(), stance="evasive").offer("fire").refusal
    battle = act(fight(), "end", stance="evasive")
    assert dice(shot(battle, 1, 0)) == (2, 3)
    assert settings(passed(battle))["stance"] == "normal"


def test_shields_aim_and_a_fleeing_ships_evasion_are_remembered():
    battle = passed(act(fight(), "end", stance="shields", aim="engines", order="hold"))
    assert settings(battle) == {"stance": "shields", "aim": "engines", "order": "hold"}
    assert menu(battle).primary.label == "Fire all at Frigate 2: Engines"
    battle = passed(act(battle, "end", stance="evasive", order="flee"))
    assert settings(battle)["stance"] == "evasive"


@pytest.mark.parametrize(
    ("apart", "order", "verb"),
    [
        (6, "close", "fire"),
        (6, "open", "fire"),
        (9, "close", "close"),
        (9, "none", "close"),
        (9, "hold", "end"),
        (9, "open", "open"),
        (14, "flee", "open"),
        (15, "flee", "leave"),
        (15, "close", "close"),
    ],
)
def test_enter_does_the_sensible_thing(apart, order, verb):
    assert menu(fight(apart=apart), order=order).primary.verb == verb


def test_enter_ends_the_turn_once_it_has_fired():
    assert menu(act(fight(), "fire", *MISS * 6)).primary.verb == "end"


def test_a_turn_with_nothing_left_ends_by_itself():
    assert acting(act(fight(apart=12), "close")) == 1


def test_enter_alone_fights_a_battle_to_its_end():
    now = begin(Play(scene(design(camouflage=6), [CORVETTE] * 2, 12)), seed=1)
    for _ in range(60):
        if now.battle.result is None:
            now = decide(now, Order(menu(now.battle).primary.verb))
    assert now.battle.result


def test_a_salvo_is_one_line_of_the_log_with_its_figures_in_the_working():
    now = decide(Play(fight(FRIGATE, design(mass=20))), Order("fire"))
    entries = list(now.log)
    assert [e.text for e in entries if e.level == "line"] == ["Frigate 1 fires at Frigate 2"]
    assert [e.text for e in entries if e.kind][5].startswith("Frigate 1 (Gunner 6): Attack")
    losses = [e.working for e in entries if e.text == "Frigate 2 loses Integrity"]
    assert f"{20 - state(now.battle, 1).lost} of 20 left" in losses[-1]


def test_attacking_ends_an_ambush():
    battle = overridden(Play(fight()), SetHidden(0, True)).battle
    assert not act(battle, "shot", *HIT).ships[0].hidden


def test_zs_50_a_ship_out_of_contact_may_leave():
    with pytest.raises(Refused, match="15 hexes"):
        act(fight(apart=14), "leave")
    battle = act(fight(apart=15), "leave")
    assert (battle.ships[0].out, battle.result.winner) == ("escaped", 1)
    assert "Engines" in menu(fight(design(engines=0), apart=15)).offer("leave").refusal


def test_zs_50_it_must_be_out_of_contact_as_its_turn_starts():
    battle = act(with_state(fight(apart=14), 1, order="none"), "open", order="flee")
    assert acting(battle) == 1
    assert menu(passed(battle)).primary.verb == "leave"
