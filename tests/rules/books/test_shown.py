"""Under every book, what is shown is what happens, and every place shows it alike."""

from collections import defaultdict
from random import Random

import pytest

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.secrets import unseen
from shipyard_gui.rules.blocks import Facts, Grid, Tracks
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import NOBODY
from shipyard_gui.storage import files
from tests.playing import random_design, random_order, random_picks
from tests.shown import CASES, Recording


def random_battles(book_id, random, steps=400):
    sides = [[random_design(book_id, random) for _ in range(2)] for _ in range(2)]
    battle, dice = engine.begun(skirmish(book_id, sides, 4)), Sampler(random.random)
    for _ in range(steps):
        if waiting := engine.decision(battle):
            yield battle, waiting
            order = random_order(battle, waiting, random)
            if order.verb in ("surrender", "leave") or random.random() < 0.5:
                order = engine.bot_order(battle, waiting)
            battle = engine.obey(battle, order, dice)
        elif engine.runs(battle):
            battle = engine.step(battle, dice)


def rolls_that_follow(battle, order, random):
    dice = Recording(random)
    battle = engine.obey(battle, engine.checked(battle, order), dice)
    for _ in range(40):
        if engine.runs(battle):
            battle = engine.step(battle, dice)
    return [question for question in dice.asked if question.roll.owner != NOBODY]  # no lookout's


def test_the_chance_on_an_offer_is_that_of_the_rolls_that_follow(book_id):
    compared = 0
    for seed in range(8):
        random = Random(seed)
        for battle, waiting in random_battles(book_id, random):
            if unseen(battle, battle.ships[waiting.ship].side):  # it may resist, unannounced
                continue
            plain = waiting.menu(battle, Order())
            to = random.choice(sorted(plain.reach)) if plain.reach else None
            menu = waiting.menu(battle, Order(to=to, picks=random_picks(plain.settings, random)))
            for offer in menu.offers:
                if offer.question and not offer.refusal:
                    shown = [offer.question, *offer.also_needed]
                    asked = rolls_that_follow(battle, menu.order(offer.verb, to), random)
                    flies = battle.rulings.get("declared_missiles") or offer.verb == "missiles"
                    flies = flies or offer.detail.startswith("Unless they are spotted")
                    assert flies or asked[: len(shown)] == shown, offer  # those roll on landing
                    compared += 1
    assert compared >= 8


def damaged(book_id):
    """Ships part of the way through fights between bots."""
    for seed, name in enumerate(("Frigate", "Heavy cruiser", "Battleship") * 2):
        battle = engine.begun(skirmish(book_id, [[template(name)]] * 2))
        dice = Sampler(Random(seed).random)
        for last in (2, 4, 6):
            while battle.result is None and battle.round <= last:
                battle = engine.bot_step(battle, dice, 100)
            yield from ((battle, s) for s in battle.ships if book(book_id).combat.harm(s))


def figures(*blocks):
    """Each figure that the blocks give, under a name for it."""
    for block in blocks:
        match block:
            case Facts():
                yield from ((fact.label, fact.value) for fact in block.facts)
            case Tracks():
                for track in block.tracks:
                    name = track.label.removesuffix(" *").lower(), track.unit
                    yield name, (track.left, track.full)
            case Grid() if block.headers and block.headers[0] != "d100":
                for first, *cells in block.rows:
                    for header, cell in zip(block.headers[1:], cells, strict=True):
                        if header in ("Dice", "d100", "Shots", "d1000") or "roll" in header:
                            yield (first, header), cell


def disagreements(battle, ship):
    rules, values = book(battle.book), defaultdict(set)
    display, about = rules.display, (ship.design, ship.state, battle.rulings)
    on_screen = (
        *(block for block in display.panel(battle, ship) if isinstance(block, Tracks)),
        Tracks("", display.tracks(battle, ship)),
        Tracks("", display.bars(battle, ship)),
        Tracks("", tuple(danger.track for danger in display.dangers(battle, ship))),
    )
    on_cards = (block for card in rules.paper.cards(*about) for block in card.blocks)
    for name, value in figures(*rules.paper.sheet(*about), *on_cards, *on_screen):
        values[name].add(value)
    return {name: found for name, found in values.items() if len(found) > 1}


def test_the_sheet_the_cards_and_the_screen_agree_on_a_damaged_ship(book_id):
    ships = list(damaged(book_id))
    assert len(ships) >= 8
    for battle, ship in ships:
        assert disagreements(battle, ship) == {}


def facts_of(*blocks):
    return {name: value for name, value in figures(*blocks) if isinstance(name, str)}


def on_paper(battle, ship):
    paper, about = book(battle.book).paper, (ship.design, ship.state, battle.rulings)
    return paper.sheet(*about), [block for card in paper.cards(*about) for block in card.blocks]


def test_ex_03_a_damaged_drive_has_one_level_on_every_page():
    battle = files.load(CASES / "exatmo-captured.toml").battle
    levels = []
    for ship in battle.active():
        sheet, cards = on_paper(battle, ship)
        panel = facts_of(*book("exatmo").display.panel(battle, ship))
        levels.append(facts_of(*sheet)["Exatmo drive"])
        assert facts_of(*cards)["Drive"] == levels[-1] == panel["Drives"].split()[0]
    assert "5" in levels


def test_gr_33_gr_35_damage_shows_on_the_sheet_and_cards_as_it_does_on_the_panel():
    battle = skirmish("greinar", [[template("Corvette")]] * 2)
    rules = book("greinar")
    for key, value in (("part:1", 200), ("part:3", 130), ("part:5", 0)):
        battle = rules.gm.figure(battle, battle.ships[0], key).setter(
            battle, battle.ships[0], value
        )
    sheet, cards = on_paper(battle, battle.ships[0])
    printed, panel = facts_of(*sheet), facts_of(*rules.display.panel(battle, battle.ships[0]))
    for figure, value in (("Speed", "2"), ("MC", "1"), ("AC", "9")):
        assert printed[figure] == panel[figure] == value
    assert dict(figures(*sheet))["B2", "Short: roll"] == "destroyed"
    rolls = dict(figures(*cards))
    assert ("B2", "Short: roll") not in rolls and rolls["P1", "Short: roll"] == "0–3: 21+"


@pytest.mark.parametrize("ship_class", ["Heavy cruiser", "Dreadnought"])
def test_gr_20_gr_23_gr_41_every_weapon_has_a_ruler_and_every_tracked_thing_a_space(ship_class):
    battle = skirmish("greinar", [[template(ship_class)]] * 2)
    ship, sheet = battle.ships[0], on_paper(battle, battle.ships[0])[0]
    rulers = book("greinar").display.rulers(battle, ship)
    [weapons] = [block for block in sheet if block.title == "Weapons"]
    for name, *_, short, _, _ in weapons.rows:
        [bands] = [bands for names, bands in rulers.items() if name in names]
        first = next(band for band in bands if band.in_reach)
        assert short.startswith(f"{first.near}–{first.far}:")
    [spaces] = [block for block in sheet if block.title == "In this battle"]
    assert {row[0] for row in spaces.rows} == {
        *("Deflection shield boost", "Missile shield boost", "Faster ARS", "More ARS points"),
        *("Course", "Reloaded in round"),
    }
