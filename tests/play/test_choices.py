"""The numbered choices, and the dice, as the players are shown them."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.play.choices import is_the_players, numbered_choices
from shipyard_gui.play.flow import asked
from shipyard_gui.play.shown_rolls import dice_in, story
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine, scenario
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.design.fields import Field
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book
from tests.commands import answer, begin, bot_move, decide
from tests.playing import random_plays


def duel(book_id, theirs=("Corvette",), apart=2, **fields):
    sides = [[template("Frigate")], list(map(template, theirs))]
    battle = scenario.skirmish(book_id, sides, apart)
    return Play(replace(battle, sides=(Side("Us", True), Side("Them")), **fields))


def our_turns(now, most=30):
    for _ in range(most):
        if now.battle.result:
            return
        if is_the_players(now.battle, engine.decision(now.battle)):
            yield now
        now = bot_move(now)


def wording(now):
    """Of every choice, with each setting opened in turn. Advice on where to go is left out."""
    waiting = engine.decision(now.battle)
    menu = waiting.menu(now.battle, Order())
    advice = [offer.label for offer in menu.offers if offer.path]
    listed = [each.choice for each in numbered_choices(now.battle, waiting, menu)]
    keys = [choice.key for choice in listed if isinstance(choice, Field)]
    shown = [audience(now, opened=key).choosing for key in ("", *keys)]
    buttons = [b for each in shown for b in (*each.buttons, *each.options) if b.label not in advice]
    return menu.prompt, [(b.label, b.value, b.note, b.on, b.number > 0) for b in buttons]


@pytest.mark.parametrize("rating", ["defenses", "weapons", "computer", "engines"])
def test_no_choice_tells_of_an_enemys_figures(book_id, rating):
    turns = list(our_turns(begin(duel(book_id, real_dice=False), 2)))
    for now in turns:
        enemy = now.battle.ships[1]
        other = book(book_id).gm.refit(now.battle, enemy, enemy.design.with_rating(rating, 13))
        if engine.decision(other):
            assert wording(replace(now, battle=other)) == wording(now)
    assert turns


def test_with_enemy_figures_shown_an_attack_has_its_chance(darts):
    for shown, note in ((False, ""), (True, "50%")):
        buttons = audience(begin(duel(darts, show_figures=shown), 1)).choosing.buttons
        assert [button.note for button in buttons if button.primary] == [note]


def test_an_offer_that_is_there_for_a_hidden_ship_has_no_number():
    turns = our_turns(begin(duel("greinar", ["Corvette"] * 2, real_dice=False), 1))
    now = next(now for now in turns if now.battle.phase == "Shooting")
    holder = replace(now.battle.ships[2].altered(holding=True), hidden=True)
    now = replace(now, battle=now.battle.put(holder))
    assert engine.decision(now.battle).menu(now.battle, Order()).offer("cut in 2")
    numbers = [button.number for button in audience(now).choosing.buttons if button.number]
    assert "Corvette 2" not in repr(audience(now).choosing)
    assert numbers == list(range(1, len(numbers) + 1))


def test_an_enemys_choices_are_not_shown(darts):
    assert audience(decide(begin(duel(darts), 1), Order("wait"))).choosing is None


@pytest.mark.parametrize("seed", range(3))
def test_the_dice_of_every_roll_can_be_read_back_from_the_log(book_id, seed):
    for now in random_plays(book_id, Random(seed), 40):
        for rolled in now.rolled:
            read = dice_in(now.log[rolled.place].working)
            thrown = [(t.faces or (t.natural,)) for t in rolled.throws]
            assert [dice.throw.faces or (dice.throw.natural,) for dice in read] == thrown


def test_the_players_see_their_own_dice_in_attack_and_defence_and_never_the_enemys():
    now, told = begin(duel("zerospace"), 1), {}
    for _ in range(40):
        if ask := asked(now):
            now = answer(now, " ".join("4" * ask.roll.thrown.count))
            seen = audience(now)
            told[ask.roll.label] = story(seen.battle, seen.entries).rolls[-1]
        elif not now.battle.result:
            now = bot_move(now)
    assert [set(told[label].dice.throw.faces) for label in ("Attack", "Defence")] == [{4}, {4}]
    assert (told["Attack"].who[:6], told["Defence"].what) == ("Gunner", "Defence")
    assert all(len(dice_in(e.working)) == 1 for e in audience(now).entries if e.kind == "attack")


def test_a_salvo_is_called_shot_by_shot_with_the_rest_to_come():
    now = begin(duel("zerospace", ["Corvette"]), 1)
    while not ((ask := asked(now)) and ask.roll.kind == "attack"):
        if ask:
            now = answer(now, "")
        else:
            now = decide(now, Order("end" if engine.decision(now.battle).ship else "fire"))
    call = audience(answer(answer(now, "2"), "2")).call
    assert (call.place, len(call.others), call.need) == ("shot 3 of 6", 3, "")
