import pytest
from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.books.greinar.combat.attacks import Shot
from shipyard_gui.rules.books.greinar.combat.firing import HeldFire, MissileTurns, ShootingTurns
from shipyard_gui.rules.books.greinar.design.modules import ENGINE, HULL
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import NOBODY, Refused
from tests.playing import resolve
from tests.rules.books.greinar.scenes import (
    acting,
    do,
    fight,
    figure,
    left,
    menu,
    setting,
    ship,
    worn,
)

MISSES = (1, 1)  # both shots of a B2


def shooting(battle):
    return resolve(battle, [ShootingTurns(), HeldFire(), MissileTurns()])


def three():
    return shooting(fight(ship(), ship(), ship()))


def salvo(battle):
    """The weapons of what Enter fires, in order."""
    offered = menu(battle)
    after = engine.obey(battle, offered.order(offered.primary.verb), Scribe())
    return [step.weapon for step in after.agenda if isinstance(step, Shot)]


def turns(battle):
    order = []
    while (who := acting(battle)) is not None:
        order.append(who)
        battle = do(battle, "pass")
    return order


def test_gr_14_ships_fire_in_order_and_the_last_cannot_hold():
    assert turns(three()) == [0, 1, 2]
    assert menu(do(do(three(), "pass"), "pass")).offer("hold") is None


def test_gr_14_holders_fire_last_in_reverse_order_with_no_prompt_between():
    assert turns(do(do(three(), "hold"), "hold")) == [2, 1, 0]


def test_gr_14_holders_cut_in_before_the_ship_they_named_best_initiative_first():
    assert turns(do(do(three(), "hold", until=2), "hold", until=2)) == [0, 1, 2]
    assert turns(do(three(), "hold", until=2)) == [1, 0, 2]


def test_gr_14_a_holder_may_hold_on_or_cut_in_sooner():
    battle = do(do(three(), "hold", until=2), "pass")
    assert turns(do(battle, "hold", until=NOBODY)) == [2, 0]
    assert turns(do(do(three(), "hold"), "cut in 0")) == [0, 1, 2]


def test_fire_all_that_can_reach_is_one_action_in_gr_17_rising_initiative():
    battle = shooting(fight(ship("P2", "M2", "R1", "B2"), ship(), apart=5))
    assert menu(battle).primary.label == "Fire all that can reach"
    assert salvo(battle) == [3, 3, 0, 0]
    assert acting(do(battle, "fire", 1, 1, 1, 1)) == 1


def test_a_ship_with_nothing_in_reach_is_not_asked():
    assert acting(shooting(fight(apart=10))) is None


@pytest.mark.parametrize(
    ("late", "first", "second"), [(False, [0] * 3, [1]), (True, [], [0] * 3 + [1])]
)
def test_gr_15_rockets_fire_in_the_shooting_phase_unless_ruled_late(late, first, second):
    battle = fight(ship("R2", "M2"), ship(weapons=()), late_rockets=late)
    early = resolve(battle, [ShootingTurns()])
    assert (salvo(early) if early.agenda else []) == first
    assert salvo(resolve(battle, [MissileTurns()])) == second


def test_gr_16_missiles_come_last_and_are_not_held():
    battle = shooting(fight(ship("M2"), ship("M2", "B2")))
    assert turns(battle) == [1, 0, 1]
    assert menu(do(battle, "pass")).offer("hold") is None


def test_gr_16_gr_17_a_ship_destroyed_first_launches_nothing():
    battle = shooting(worn(fight([ship("M2"), ship("M2")], ship()), 0, (HULL, 1)))
    assert turns(do(do(battle, "fire", 20, 2, 1, target=0), "pass")) == [1]


def test_gr_16_declared_missiles_land_although_their_ship_is_gone():
    battle = shooting(worn(fight(ship("M2"), ship(), declared_missiles=True), 0, (HULL, 1)))
    battle = do(battle, "fire")
    assert (figure(battle, 0, "ammo:0"), figure(battle, 1, "plating")) == (5, 1000)
    battle = do(battle, "fire", 20, 2, 1, 11, 5)
    assert (battle.ships[0].out, figure(battle, 1, "plating")) == ("destroyed", 500)
    assert battle.result.winner == 1


def test_gr_23_each_shot_may_have_its_own_target():
    battle = do(shooting(fight(ship(), [ship(), ship()])), "fire", 20, 2, target=1, shots=1)
    assert menu(battle).offer("hold") is None
    battle = do(battle, "fire", 20, 3, target=2)
    assert [figure(battle, who, "plating") for who in (1, 2)] == [960, 940]


def test_one_weapon_may_fire_alone():
    battle = do(shooting(fight(ship("B2", "P2"), ship())), "fire", *MISSES, weapon=1)
    assert (figure(battle, 0, "ammo:1"), menu(battle).primary.label) == (38, "Fire B2")


def test_gr_26_a_shot_is_called_only_once_the_plating_is_gone():
    with pytest.raises(Refused, match="plating"):
        do(shooting(fight()), "fire", aim=ENGINE)
    battle = do(shooting(worn(fight(), 1)), "fire", 9, 10, 5, aim=ENGINE)
    assert left(battle, 1, ENGINE) == 1400


@pytest.mark.parametrize("allowed", [False, True])
def test_gr_27_the_hull_is_called_only_by_the_option(allowed):
    aims = setting(shooting(worn(fight(call_hull=allowed), 1)), "aim").kind.options
    assert ("Hull (+0)" in [option.label for option in aims]) == allowed


def test_firing_ends_an_ambush():
    battle = fight()
    battle = shooting(battle.put(replace(battle.ships[0], hidden=True)))
    assert not do(battle, "fire", *MISSES).ships[0].hidden
