"""Corrections that change which ships join the battle, and so their ids."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.commands import GiveOrder
from shipyard_gui.play.corrections import PastOrder
from shipyard_gui.play.flow import asked
from shipyard_gui.play.gm_commands import Skip
from shipyard_gui.play.history import Past
from shipyard_gui.play.joiners import renumbered
from shipyard_gui.play.preview import preview
from shipyard_gui.play.replay import Replayed
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import carriers, engine
from shipyard_gui.rules.battle.changes.missions import SetOrder
from shipyard_gui.rules.battle.changes.ships import AddShips, SetShip
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.ship import StandingOrder
from shipyard_gui.rules.design.hangars import with_craft
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.dice.luck import Luck
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.storage import battle_file
from tests.commands import answer, begin, bot_move, decide, overridden
from tests.play.test_corrections import faces, others_wait, throw
from tests.playing import random_order
from tests.rules.missions.scenes import mission

GNAT, PICKET = template("Fast attack craft"), template("Patrol ship")
ARK = with_craft(template("Carrier"), [Craft(GNAT, 2), Craft(PICKET, 1)])
GNATS, PICKETS = (Order(f"{carriers.LAUNCH} new {place}") for place in (0, 1))


def at_sea(book_id, *enemies, seed=1):
    battle = mission(book_id, [ARK], list(enemies), apart=3, morale=["fanatical"] * 2)
    ships = (replace(s, bot=False, rolls=() if s.side else KINDS) for s in battle.ships)
    return begin(Play(replace(battle, ships=tuple(ships), real_dice=True)), seed)


def launches(now):
    past = Past(now)
    return [
        PastOrder(past, number)
        for number, record in enumerate(past.records)
        if isinstance(record.command, GiveOrder)
        and record.command.order.verb.startswith(carriers.LAUNCH)
    ]


def until(now, ship):
    while engine.decision(now.battle).ship != ship:
        now = decide(now, Order("wait"))
    return now


def test_edits_orders_and_dice_follow_a_ship_whose_id_changes(darts):
    now = decide(at_sea(darts, "Frigate"), GNATS)
    now = overridden(now, AddShips(template("Corvette"), 1, near=now.battle.ships[1].at))
    now = overridden(overridden(now, SetShip(4, "note", "Spy")), SetShip(4, "rolls", KINDS))
    now = overridden(now, SetOrder(0, StandingOrder("hunt", 4)))
    now = throw(until(throw(now, 4, 6), 4), 0, 5)
    replayed = launches(now)[0].corrected(PICKETS).replayed(bots_step_in=True)
    ark, _, picket, spy = replayed.play.battle.ships
    assert (picket.note, spy.note, ark.standing_order.ship) == ("", "Spy", 3)
    assert spy.state == now.battle.ships[4].state != picket.state
    assert (faces(replayed.play)[0], faces(replayed.play)[-1]) == ((6,), (5,))
    changes = preview(now, replayed).changes
    assert "Fast attack craft 1: has not joined the battle" in changes
    assert not [change for change in changes if change.startswith(spy.name)]


def test_play_stops_at_an_edit_of_a_craft_that_is_no_longer_launched(darts):
    now = overridden(decide(at_sea(darts, "Frigate"), GNATS), SetShip(2, "note", "Ace"))
    replayed = launches(others_wait(throw(now, 1, 1)))[0].corrected(PICKETS).replayed()
    assert replayed.stopped.endswith("Fast attack craft 1 has not joined the battle.")
    assert [ship.note for ship in replayed.play.battle.ships] == [""] * 3


def test_a_wing_that_is_launched_again_is_the_same_wing(darts):
    now = decide(decide(at_sea(darts, "Frigate"), PICKETS), Order("wait"))
    now = decide(until(now, 0), GNATS)
    now = decide(until(decide(now, Order("wait")), 3), Order(carriers.LAND))
    now = decide(until(now, 0), Order(f"{carriers.LAUNCH} 3"))
    after = launches(now)[0].corrected(Order("wait")).replayed(bots_step_in=True).play
    assert [(ship.design, ship.out) for ship in after.battle.ships[2:]] == [(GNAT, "")] * 2
    assert after.log[-1].text.startswith("Carrier 1 launches")


def busy_deck(book_id, seed):
    """Wings fly from both sides, and the GM adds ships and notes on each what it is."""
    random, now = Random(seed), at_sea(book_id, ARK, seed=seed)
    for turn in range(45):
        waiting, ships = engine.decision(now.battle), now.battle.ships
        if ask := asked(now):
            now = answer(now, str(Luck(turn).throw(ask.id, ask.roll.thrown)))
        elif not waiting:
            break
        elif random.random() < 0.08:
            now = overridden(now, AddShips(random.choice([GNAT, PICKET]), random.randrange(2)))
        elif unnoted := [ship.id for ship in ships[2:] if not ship.note]:
            for ship in unnoted:
                now = overridden(now, SetShip(ship, "note", now.luck.dice_name(ship)))
        elif ready := [
            offer
            for offer in waiting.menu(now.battle, Order()).offers
            if offer.verb.startswith(carriers.LAUNCH) and not offer.refusal
        ]:
            now = decide(now, Order(random.choice(ready).verb))
        else:
            now = bot_move(now) if random.random() < 0.7 else overridden(now, Skip())
    return now


def typed(play):
    """Each roll that a person made, under the dice's names for its ships."""
    answers = (getattr(record.command, "answer", None) for record in Past(play).records)
    return {renumbered(a.roll, play.luck.dice_name): a.throw for a in answers if a and a.throw}


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_or_typed_roll_goes_to_another_ship_whatever_is_launched(book_id, seed):
    now, random = busy_deck(book_id, seed), Random(seed)
    assert launches(now)
    for given in launches(now)[:3]:
        assert given.corrected(given.order).replayed() == Replayed(now)
        waiting = engine.decision(given.battle)
        others = [Order(o.verb) for o in given.menu(Order()).offers if not o.refusal][-2:]
        for other in (*others, random_order(given.battle, waiting, random)):
            correction = given.corrected(other)
            replayed = correction.replayed(bots_step_in=random.random() < 0.7)
            after = correction.made(replayed)
            noted = {ship.note: after.luck.dice_name(ship.id) for ship in after.battle.ships}
            assert all(note in ("", name) for note, name in noted.items())
            lost = {ship.note for ship in now.battle.ships} - noted.keys() - {""}
            assert len(lost) == sum("note" in record.text for record in replayed.unplayed)
            assert typed(after).items() <= typed(now).items()
            reopened = Past(battle_file.read(battle_file.checked(after)))
            assert reopened.before(0)
