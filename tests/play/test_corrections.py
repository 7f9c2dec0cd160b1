"""Correcting the past. Most of it is under the tiny book, where a dart hits on 4."""

from itertools import takewhile
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.commands import GiveOrder
from shipyard_gui.play.corrections import PastOrder, PastRoll, orders_behind
from shipyard_gui.play.flow import asked, waiting_for
from shipyard_gui.play.gm_commands import TiltRoll
from shipyard_gui.play.history import Past
from shipyard_gui.play.joiners import renumbered
from shipyard_gui.play.preview import preview
from shipyard_gui.play.replay import Replayed
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.changes.setting import SetBattle
from shipyard_gui.rules.battle.changes.ships import AddShips, MoveShip, SetHidden
from shipyard_gui.rules.battle.engine import decision
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.luck import Answer, Luck, RollId
from shipyard_gui.rules.dice.pools import Pool
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.rules.dice.throws import Throw
from shipyard_gui.rules.dice.tilts import Tilt
from shipyard_gui.rules.values import Refused
from shipyard_gui.storage import files
from tests.commands import answer, begin, bot_move, decide, overridden
from tests.playing import random_order, random_plays

THROW, WAIT = Order("throw"), Order("wait")


def table(book_id, *sides, apart=3, seed=1, bots=()):
    """People make every roll for the first side."""
    battle = skirmish(book_id, [list(map(template, side)) for side in sides], apart)
    ships = tuple(
        replace(ship, rolls=() if ship.side else KINDS, bot=ship.id in bots)
        for ship in battle.ships
    )
    return begin(Play(replace(battle, ships=ships)), seed)


@pytest.fixture
def three(darts):
    """A frigate of 4 hull against two patrol ships of 2."""
    return table(darts, ["Frigate"], ["Patrol ship", "Patrol ship"])


def throw(now, target, face):
    return answer(decide(now, Order("throw", target)), str(face))


def others_wait(now):
    while waiting_for(now).ship > 0:
        now = decide(now, WAIT)
    return now


def rolls(now):
    return [place for place, entry in enumerate(now.log) if entry.kind]


def faces(now):
    return [now.log[place].faces for place in rolls(now)]


def holes(now):
    return [ship.state.count for ship in now.battle.ships]


def roll(now, number):
    return PastRoll(Past(now), rolls(now)[number])


def order_at(now, place):
    past = Past(now)
    return PastOrder(past, orders_behind(past, place)[0])


def made(correction, reason=""):
    return correction.made(correction.replayed(), reason)


def test_a_mistyped_roll_is_corrected_and_every_later_roll_keeps_its_dice(three):
    now = throw(decide(decide(throw(three, 1, 1), THROW), THROW), 2, 5)
    after = made(roll(now, 0).corrected(("6",)), "A slip")
    assert faces(after) == [(6,), *faces(now)[1:]]
    assert holes(after) == [holes(now)[0], 1, 1] and waiting_for(after) == waiting_for(now)
    assert after.log[-1].text.endswith("miss” from 1 to 6") and after.log[-1].working == "A slip"


def test_an_order_for_the_missiles_is_not_given_to_guns_that_a_correction_leaves_unfired():
    now = begin(files.load(bundled("ships") / "battles" / "greinar-the-pay-ship.toml"), 1)

    def play_to(now, phase):
        while (waiting_for(now).ship, now.battle.phase) != (0, phase):
            now = bot_move(now)
        return now

    now = play_to(now, "Shooting")
    for ship, apart in ((1, 10), (2, 3)):  # only some of its guns reach the first
        at = now.battle.ships[0].at
        now = overridden(now, MoveShip(ship, (at[0] + apart, at[1])))
    place = len(now.log)
    now = decide(play_to(decide(now, Order("fire", 2)), "Missiles"), Order("fire", 1))
    replayed = order_at(now, place).corrected(Order("fire", 1)).replayed()
    assert replayed.stopped == "Kestrel now has a choice to make that was not there before."
    assert replayed.play.battle.phase == "Shooting"


def test_the_gms_later_edits_stand_through_a_reroll(three):
    now = decide(throw(three, 1, 1), THROW)
    for change in (SetBattle("notes", "Fog"), SetHidden(2, True), AddShips(template("Frigate"), 1)):
        now = overridden(now, change)
    for correction in (roll(now, 1).rerolled(("",)), roll(now, 0).overruled(1)):
        battle = made(correction).battle
        assert (battle.notes, battle.ships[2].hidden, len(battle.ships)) == ("Fog", True, 4)


def test_each_reroll_gives_new_dice_and_a_person_may_type_them(three):
    now, seen = decide(throw(three, 1, 1), THROW), set()
    for _ in range(20):
        now = made(roll(now, 1).rerolled(("",)))
        seen.add(faces(now)[1])
    assert len(seen) > 3 and faces(now)[0] == (1,)
    assert faces(made(roll(now, 0).rerolled(("5",))))[0] == (5,)


def test_an_overruled_roll_keeps_its_dice_until_new_ones_are_typed(three):
    now = made(roll(others_wait(throw(three, 1, 6)), 0).overruled(0))
    assert holes(now)[1] == 0 and faces(now) == [(6,)]
    assert "the GM makes it miss" in now.log[rolls(now)[0]].working
    assert holes(made(roll(now, 0).corrected(("5",))))[1] == 1


def test_the_wrong_target_is_corrected_and_the_attack_keeps_its_dice(three):
    now = decide(throw(three, 1, 6), THROW)
    after = made(order_at(now, rolls(now)[0]).corrected(Order("throw", 2)))
    assert holes(after)[1:] == [0, 1] and faces(after) == faces(now)
    assert "to “Frigate 1, Throw at Patrol ship 2”" in after.log[-1].text


def test_an_order_that_could_not_have_been_given_is_refused(three):
    now = throw(three, 1, 6)
    with pytest.raises(Refused, match="cannot be the target"):
        order_at(now, rolls(now)[0]).corrected(Order("throw", 0))


def test_play_stops_at_an_order_that_is_no_longer_legal_and_loses_no_dice_or_edit(three):
    now = others_wait(throw(others_wait(throw(three, 1, 6)), 1, 1))
    now = overridden(throw(now, 1, 2), SetBattle("notes", "Fog"))
    correction = roll(now, 1).corrected(("6",))
    replayed = correction.replayed()
    assert "Throw at Patrol ship 1” can no longer be done" in replayed.stopped
    assert "Left out: Round 3: Frigate 1, Throw at Patrol ship 1" in preview(now, replayed).notes
    assert correction.replayed(bots_step_in=True).stopped == ""
    after = correction.made(replayed)
    assert (after.battle.round, waiting_for(after).ship, after.battle.notes) == (3, 0, "Fog")
    assert faces(decide(after, Order("throw", 2)))[-1] == (2,)


def test_a_spent_tilt_goes_to_no_other_roll_when_play_stops_before_its_own(three):
    now = others_wait(throw(others_wait(throw(three, 1, 6)), 1, 1))
    now = throw(others_wait(overridden(throw(now, 1, 1), TiltRoll(Tilt(0, 2)))), 2, 2)
    assert made(roll(now, 1).corrected(("6",))).luck.tilts == ()


@pytest.mark.parametrize("bots", [(), (1,)])
def test_a_ship_that_now_survives_takes_its_turn(darts, bots):
    now = table(darts, ["Frigate"], ["Fast attack craft", "Frigate"], bots=bots)
    now = throw(others_wait(throw(now, 1, 6)), 2, 5)
    replayed = roll(now, 0).corrected(("1",)).replayed()
    if bots:
        assert (replayed.stopped, replayed.bot_choices, holes(replayed.play)[2]) == ("", 1, 1)
    else:
        assert replayed.stopped.startswith("Fast attack craft 1 now has a choice")


def test_the_orders_of_a_ship_that_is_now_out_are_left_out(darts):
    now = table(darts, ["Frigate"], ["Fast attack craft", "Frigate"])
    now = throw(others_wait(throw(now, 1, 1)), 2, 5)
    replayed = roll(now, 0).corrected(("6",)).replayed()
    assert not replayed.stopped and holes(replayed.play) == [0, 1, 1]
    seen = preview(now, replayed)
    assert seen.notes == ("Left out: Round 1: Fast attack craft 1, Wait",)
    assert seen.changes[0] == "Fast attack craft 1: Hull 1 → 0; now disabled"
    assert seen.new[0].text.endswith("hit") and seen.gone[0].text.endswith("miss")


def test_a_correction_can_win_the_battle_or_reopen_it(darts):
    now = others_wait(throw(table(darts, ["Frigate"], ["Fast attack craft"]), 1, 1))
    won = made(roll(now, 0).corrected(("6",)))
    assert won.battle.result.winner == 0
    assert made(roll(won, 0).corrected(("2",))).battle.result is None


def typed_to(now, enough, random):
    while not enough(now):
        if ask := asked(now):
            pool = ask.roll.thrown
            now = answer(
                now, " ".join(str(random.randint(1, pool.sides)) for _ in range(pool.count))
            )
        else:
            now = bot_move(now)
    return now


@pytest.mark.parametrize("name", ["greinar", "exatmo"])
def test_a_miss_made_a_hit_takes_no_other_shots_damage_dice(name):
    now = table(name, ["Light cruiser"], ["Destroyer"], apart=2)
    now = typed_to(now, lambda now: now.battle.round > 5 or now.battle.result, Random(1))
    shots = [p for p in rolls(now) if now.log[p].kind == "attack" and now.log[p].ships[0] == 0]
    misses = [p for p in shots if now.log[p].text.endswith(": miss") and p + 1 in shots]

    def damage(play, place):
        action = takewhile(lambda entry: entry.level != "line", play.log.since(place))
        return [
            e.faces for e in action if e.kind == "damage" and e.text.endswith(("HPS", "damage"))
        ]

    gained = 0
    for miss in [miss for miss in misses if damage(now, miss)][:6]:
        past = PastRoll(Past(now), miss)
        after = past.overruled(past.question.good).replayed(bots_step_in=True).play
        was, kept = damage(now, miss), damage(after, miss)
        assert kept[-len(was) :] == was
        gained += len(kept) > len(was)
    assert gained


def test_a_roll_is_corrected_while_its_step_still_waits_for_another():
    now = table("greinar", ["Frigate"], ["Frigate"])
    now = typed_to(now, lambda now: asked(now) and len(asked(now).rolled) == 2, Random(1))
    after = made(PastRoll(Past(now), len(now.log) + asked(now).rolled[0].place).corrected(("13",)))
    thrown = [rolled.throws for rolled in asked(after).rolled]
    assert thrown == [(Throw(13, (13,)),), asked(now).rolled[1].throws]


def test_typed_faces_stay_when_the_roll_now_takes_more_or_fewer_dice():
    answer = Answer(RollId(1, 0, "Attack"), Pool(2, 6), Throw(9, (4, 5)), kept=True)
    assert Luck().given(answer, Pool(1, 6)) == Throw(4, (4,))
    assert Luck().given(answer, Pool(3, 6)).faces[:2] == (4, 5)


def random_corrections(now, random, change):
    past, ask = Past(now), asked(now)
    places = [*rolls(now), *(len(now.log) + rolled.place for rolled in (ask.rolled if ask else ()))]
    for place in random.sample(places, min(3, len(places))):
        past_roll = PastRoll(past, place)
        if change:
            yield past_roll.rerolled(("",) * len(past_roll.rolled.throws))
            yield past_roll.overruled(random.choice(past_roll.question.outcomes))
        else:
            yield past_roll.corrected(tuple(map(str, past_roll.rolled.throws)))
            yield past_roll.overruled(past_roll.rolled.outcome)
    orders = [n for n, record in enumerate(past.records) if isinstance(record.command, GiveOrder)]
    for number in random.sample(orders, min(3, len(orders))):
        given = PastOrder(past, number)
        other = random_order(given.battle, decision(given.battle), random)
        yield given.corrected(other if change else given.order)


@pytest.mark.parametrize("seed", range(8))
def test_correcting_anything_to_what_it_already_was_changes_nothing(book_id, seed):
    random = Random(seed)
    *_, now = random_plays(book_id, random, commands=random.randint(10, 45), meddling=0.15)
    for _ in range(2):  # the second time, in a past that has been corrected
        for correction in random_corrections(now, random, change=False):
            replayed = correction.replayed()
            assert replayed == Replayed(now) and correction.made(replayed) is now
        if corrections := list(random_corrections(now, random, change=True)):
            now = made(random.choice(corrections))


@pytest.mark.parametrize("seed", range(8))
def test_any_correction_keeps_the_dice_of_every_roll_that_still_happens(book_id, seed):
    def thrown(play):
        past = Past(play)
        states = [past.before(number) for number in range(len(past.records))]
        made = (
            r.command.apply(replace(s, rolled=()))
            for r, s in zip(past.records, states, strict=True)
        )
        return {
            # A new target rolls its own defence, and an id may pass to a ship that joins sooner.
            (renumbered(roll_id, name), name(roll.owner), roll.thrown): throw
            for after in made
            for name in [after.luck.dice_name]
            for each in after.rolled
            for roll_id, roll, throw in zip(each.ids, each.question.rolls, each.throws, strict=True)
        }

    random = Random(seed)
    *_, now = random_plays(book_id, random, commands=35, meddling=0.1)
    before = thrown(now)
    for correction in random_corrections(now, random, change=True):
        after = thrown(made(correction))
        differ = {key for key in before.keys() & after.keys() if before[key] != after[key]}
        assert len(differ) <= (2 if correction.text.startswith("rerolls") else 0)
