"""What every rulebook must hold to, whatever is played."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.carry_over import FULL_REFIT, sequel
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.fields import refusal
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Dice, Sampler, Scribe
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import EMPTY
from tests.playing import random_design, random_order, random_plays, random_scenario

SEEDS = range(12)


class OneTryAtATime(Sampler):
    attempt = Dice.attempt  # as the odds do


def describe_everything(battle):
    rules = book(battle.book)
    for link in rules.display.links(battle):
        assert battle.ships[link.source].on_board and battle.ships[link.target].on_board
    for ship in battle.ships:
        if ship.on_board:
            assert rules.display.status(battle, ship).summary
            assert rules.display.panel(battle, ship)
            assert all(band.near <= band.far for band in rules.display.bands(battle, ship, EMPTY))
            assert all(rules.display.effects(battle, ship))
            assert 0 <= rules.combat.health(ship) <= 1
            for enemy in battle.enemies(ship)[:1]:
                attacks = rules.combat.attacks(battle, ship, enemy)
                assert all(0 <= attack.question.chance <= 1 for attack in attacks)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_raises_nothing_and_somebody_can_always_act(book_id, seed):
    rules = book(book_id)
    for now in random_plays(book_id, Random(seed)):
        battle = now.battle
        assert hash(battle) == hash(replace(battle))
        assert all(type(step) in rules.saving.all_steps for step in battle.agenda)
        assert rules.saving.flaws(battle) == ()
        if waiting := engine.decision(battle):
            menu = waiting.menu(battle, Order())
            assert menu.primary, "Enter must always do something"
            assert len({offer.verb for offer in menu.offers}) == len(menu.offers)
            engine.checked(battle, menu.order(menu.primary.verb))
        describe_everything(battle)
        describe_everything(audience(now).battle)
    for ship in battle.ships:
        assert not any(refusal(f.kind, f.default) for f in rules.gm.figures(battle, ship))
        assert book(book_id).paper.sheet(ship.design, ship.state, battle.rulings)
    for repair in (FULL_REFIT, *(option.value for option in rules.repairs.options)):
        last = [ship.id for ship in battle.ships if ship.out != "removed"][-1:]
        describe_everything(sequel(battle, last, repair))


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_the_odds_of_every_step_sum_to_one(book_id, seed):
    random, most, summed = Random(seed), 300, 0
    battle, dice = engine.begun(random_scenario(book_id, random)), OneTryAtATime(random.random)
    for _ in range(150):
        if waiting := engine.decision(battle):
            battle = engine.obey(battle, random_order(battle, waiting, random), dice)
        elif engine.runs(battle):
            outcomes = list(islice(engine.step_outcomes(battle), most))
            battle = engine.step(battle, dice)
            if len(outcomes) < most:
                assert sum(chance for _, chance in outcomes) == 1
                assert battle in dict(outcomes)
                summed += 1
    assert summed


@pytest.mark.parametrize("seed", SEEDS)
def test_bots_give_only_orders_that_the_menu_offers(book_id, seed):
    random = Random(seed)
    battle, dice = engine.begun(random_scenario(book_id, random)), Sampler(random.random)
    while battle.result is None and battle.round < 8:
        if waiting := engine.decision(battle):
            order = engine.bot_order(battle, waiting)
            whole = engine.obey(battle, engine.checked(battle, order), Scribe())
            battle = engine.obey(battle, order, dice)
            assert battle == whole, "forecasts skip the menu, and must not differ for it"
        else:
            battle = engine.step(battle, dice)
    assert engine.play_out(battle, dice).result


def test_a_bot_beats_random_play_nine_times_in_ten(book_id):
    random, frigate, wins, duels = Random(1), template("Frigate"), 0, 60
    dice = Sampler(random.random)
    for duel in range(duels):
        battle, bot = engine.begun(skirmish(book_id, [[frigate], [frigate]])), duel % 2
        while battle.result is None and battle.round <= 100:
            if (waiting := engine.decision(battle)) is None:
                battle = engine.step(battle, dice)
            elif waiting.ship == bot or waiting.referee:
                battle = engine.obey(battle, engine.bot_order(battle, waiting), dice)
            else:
                battle = engine.obey(battle, random_order(battle, waiting, random), dice)
        wins += battle.result is not None and battle.result.winner == bot
    assert wins >= 0.9 * duels


def test_every_class_and_odd_design_has_its_papers(book_id):
    rules, random = book(book_id), Random(0)
    rulings = skirmish(book_id, []).rulings
    plain = [template(name) for name in CLASSES]
    assert not any(map(rules.design.faults, plain))
    for design in (*plain, *(random_design(book_id, random) for _ in range(30))):
        assert rules.paper.sheet(design, rules.combat.fresh(design), rulings)
        assert all(
            card.blocks for card in rules.paper.cards(design, rules.combat.fresh(design), rulings)
        )
        assert all(fact.value for fact in rules.design.derived(design))
        assert all(rules.design.faults(design))
        figures = design.figures(book_id, rules.design.fields)
        for field in rules.design.fields:
            assert not refusal(field.kind, figures[field.key]), field.key
            field.formula.format_map({**figures, **design.context})
    assert rules.design.with_crew(plain[3], 1) != rules.design.with_crew(plain[3], -1)
    assert rules.paper.reference(rulings)
