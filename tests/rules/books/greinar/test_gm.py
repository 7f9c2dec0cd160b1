from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle.carry_over import sequel
from shipyard_gui.rules.books.greinar import BOOK
from shipyard_gui.rules.books.greinar.design.modules import ENGINE, FIRST_WEAPON, HULL, LIFE_SUPPORT
from shipyard_gui.rules.books.greinar.state import Edge, Orders
from tests.playing import random_value
from tests.rules.books.greinar.scenes import (
    COMBAT,
    fight,
    figure,
    left,
    ordered,
    set_figure,
    ship,
    shoot,
    with_state,
    worn,
)

LOADED = fight(ship("B2", "P2", ars_class=2, deflection_class=1, missile_shield_class=3), ship())


@pytest.mark.parametrize("field", BOOK.gm.figures(LOADED, LOADED.ships[0]), ids=lambda f: f.key)
def test_every_figure_reads_back_as_it_was_set(field):
    value = random_value(field.kind, Random(3))
    assert figure(set_figure(LOADED, 0, field.key, value), 0, field.key) == value


def test_the_hull_takes_a_ship_out_and_brings_it_back():
    wreck = set_figure(fight(), 0, f"part:{HULL}", 0)
    assert (wreck.ships[0].out, COMBAT.health(wreck.ships[0])) == ("destroyed", 0)
    assert set_figure(wreck, 0, f"part:{HULL}", 2000) == fight()


def test_life_support_brings_a_disabled_ship_back_and_nothing_else_does():
    battle = set_figure(worn(fight(), 0, (LIFE_SUPPORT, 0)), 0, "out", "disabled")
    assert set_figure(battle, 0, "plating", 5).ships[0].out == "disabled"
    assert set_figure(battle, 0, f"part:{LIFE_SUPPORT}", 5).ships[0].out == ""


def test_a_refit_keeps_damage_with_each_module_and_named_weapon():
    battle = worn(LOADED, 0, (ENGINE, 1400), (FIRST_WEAPON + 1, 70))
    battle = set_figure(battle, 0, "ammo:1", 9)
    battle = BOOK.gm.refit(battle, battle.ships[0], ship("P2", "M1"))
    assert [left(battle, 0, part) for part in (ENGINE, 5, 6)] == [1400, 70, 50]
    assert (figure(battle, 0, "ammo:0"), BOOK.saving.flaws(battle)) == (9, ())


def test_the_next_battle_keeps_ammunition_spent_and_has_missiles_loaded():
    battle = replace(sequel(shoot(fight(ship("M2"), ship()), 1), [0, 1], "none"), round=1)
    assert [figure(battle, 0, key) for key in ("ammo:0", "shots:0")] == [5, 1]


def test_forgetting_a_ship_leaves_no_trace_of_it():
    def watching(target):
        battle = ordered(fight(ship(), [ship()] * 2), 0, ("direct", 1, target), unlinked=(target,))
        battle = with_state(battle, 0, before=target, edge=Edge(mark=target))
        return BOOK.secrets.forget(battle, frozenset((1, 2)))

    assert watching(1) == watching(2)


@pytest.mark.parametrize(
    "fields",
    [
        {"lost": (0,)},
        {"guns": ()},
        {"plating_lost": 1001},
        {"boosts": ()},
        {"orders": Orders(boosts=(1,))},
        {"initiative": (3,)},
    ],
)
def test_an_impossible_state_is_a_flaw(fields):
    assert BOOK.saving.flaws(with_state(fight(), 0, **fields))


def test_an_unknown_crew_action_is_a_flaw():
    assert BOOK.saving.flaws(ordered(fight(), 0, ("dance", 1))) == (
        "Frigate 1: “dance” is no crew action",
    )
