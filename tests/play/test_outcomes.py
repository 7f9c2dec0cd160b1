"""Every attack says what it did."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.audience import audience
from shipyard_gui.play.flow import advance, asked
from shipyard_gui.play.outcomes import in_words, shifts
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.changes.ships import SetFigure
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.exatmo.combat.attacks import Fire
from shipyard_gui.rules.books.exatmo.combat.ramming import RamRoll
from shipyard_gui.rules.books.exatmo.state import fresh, with_shared
from shipyard_gui.rules.books.greinar.combat import firing
from shipyard_gui.rules.books.zerospace.combat.tasks import Attempt
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.storage import files
from tests.commands import answer, begin, bot_move, decide, overridden
from tests.playing import random_plays
from tests.rules.books.exatmo import scenes as ex
from tests.rules.books.greinar import scenes as gr
from tests.rules.books.zerospace import scenes as zs
from tests.shown import CASES


def by_hand(battle, *steps, players=(0,)):
    """Running these steps, with people to make every roll."""
    ships = tuple(replace(ship, rolls=KINDS) for ship in battle.ships)
    sides = tuple(replace(side, players=at in players) for at, side in enumerate(battle.sides))
    return advance(Play(replace(battle, ships=ships, sides=sides, agenda=steps)))


def rolled(now, *rolls):
    for roll in rolls:
        now = answer(now, str(roll))
    return now


def said(entries):
    return [(entry.text, entry.working) for entry in entries if entry.summary]


def test_the_shot_that_settles_a_goal_is_in_its_salvos_sum():
    sample = files.load(bundled("ships") / "battles" / "zerospace-first-contact.toml")
    for seed in range(4):
        now = begin(replace(sample, battle=all_bots(sample.battle)), seed)
        while not now.battle.result:
            now = bot_move(now)
        *_, blow, news, _verdict = now.log
        assert news.text.startswith("Goal") and blow.summary and blow.working.endswith("→ 0")


def all_bots(battle):
    ships = (replace(ship, bot=True, morale="fanatical") for ship in battle.ships)
    return replace(battle, ships=tuple(ships))


def three_mini_missiles(**details):
    battle = ex.duel(ex.design(computer_level=1), ex.design(), **details.pop("rulings", {}))
    return by_hand(battle.altered(1, fuel=74 * 7), Fire(0, 1, "mini-missiles"), **details)


ON_SHIELDS, ON_FUEL, MISS = (999, 60, ex.SHIELDS, ex.MAJOR), (999, 60, ex.FUEL, ex.MAJOR), (11,)
DONE = [("Damage to Frigate 2", "Shields 100% → 36%; fuel 74 → 44 turns")]


def test_ex_44_a_salvo_is_summed_up_once_when_it_is_over():
    now = rolled(three_mini_missiles(), *ON_SHIELDS, *ON_FUEL)
    assert said(now.log) == []
    now = rolled(now, *ON_SHIELDS)
    assert said(now.log) == DONE and now.log[-1].level == "alert"


def test_a_salvo_that_is_saved_half_way_is_summed_up_whole():
    now = files.loads(files.dumps(rolled(three_mini_missiles(), *ON_SHIELDS, *ON_FUEL)))
    assert said(rolled(now, *ON_SHIELDS).log) == DONE


def test_ex_42_a_hit_that_does_nothing_says_so_and_a_miss_needs_no_word():
    now = rolled(three_mini_missiles(), 999, 60, ex.CARGO, ex.TRIVIAL, *MISS, *MISS)
    assert said(now.log) == [("No damage to Frigate 2", "")]
    assert said(rolled(three_mini_missiles(), *MISS * 3).log) == []


def test_the_players_get_their_own_figures_and_of_an_enemy_only_what_was_hit():
    rolls = (*ON_SHIELDS, *ON_FUEL, *ON_SHIELDS)
    ours, theirs = (rolled(three_mini_missiles(players=(side,)), *rolls) for side in (1, 0))
    assert said(audience(ours).entries) == DONE
    assert said(audience(theirs).entries) == [("Damage to Frigate 2: shields, fuel", "")]
    assert not any(entry.losses for now in (ours, theirs) for entry in audience(now).entries)
    shown = replace(theirs, battle=replace(theirs.battle, show_figures=True))
    assert said(audience(shown).entries) == DONE


def test_ex_56_secret_damage_is_summed_up_only_for_its_own_side():
    now = three_mini_missiles(rulings={"public_damage": False})
    now = rolled(now, *ON_SHIELDS, *ON_FUEL, *ON_SHIELDS)
    assert said(now.log) == DONE
    assert said(audience(replace(now, battle=replace(now.battle, show_figures=True))).entries) == []


def test_ex_24_a_ram_says_what_it_did_to_both_ships():
    now = rolled(by_hand(ex.duel(), RamRoll(0, 1)), 100, ex.CARGO, ex.MAJOR, ex.DRIVE)
    assert said(now.log) == [
        ("Damage to Frigate 2", "Cargo 100% → 60%"),
        ("Damage to Frigate 1", "Exatmo drive 100% → 90%"),
    ]


def test_ex_34_a_field_of_mines_names_every_system_that_it_damaged():
    battle = files.load(CASES / "exatmo-eight-mines.toml").battle
    ships = tuple(replace(ship, state=fresh(ship.design), out="") for ship in battle.ships)
    before = ex.stance(replace(battle, ships=ships, result=None), 0, target=1, move="pursue")
    before = with_shared(before, spent=())
    now = advance(Play(replace(before, agenda=(Fire(1, 0, "mini-mines"),), real_dice=False)))
    [(_, figures)] = said(now.log)
    assert figures.lower() == in_words(shifts(before, now.battle, 0)).lower()
    assert figures.count("→") > 2


def fired(battle, *rolls):
    return rolled(decide(by_hand(battle, firing.Fire(0)), Order("fire", 1)), *rolls)


def test_gr_24_a_summary_names_only_what_was_hit():
    assert said(fired(gr.fight(), 20, 5, 20, 6).log) == [
        ("Damage to Frigate 2", "Plating 1,000 → 780")
    ]
    now = fired(gr.worn(gr.fight(), 1), 20, 5, 11, 20, 2, 19)
    figures = "Engine 1,500 → 1,400; B2 100 → 60; all modules 3,000 → 2,860"
    assert said(now.log) == [("Damage to Frigate 2", figures)]
    assert said(audience(now).entries) == [("Damage to Frigate 2: Engine, Weapon", "")]


def test_gr_27_a_hit_that_waits_for_a_choice_is_summed_up_after_it():
    now = fired(gr.worn(gr.fight(), 1), 20, 5, 20)
    assert engine.decision(now.battle) and said(now.log) == []
    [(_, figures)] = said(rolled(decide(now, Order("part 0")), 1).log)
    assert figures.startswith("Hull 2,000 → 1,900")


def test_zs_16_harm_that_is_no_attack_is_summed_up_too():
    now = by_hand(zs.fight(), Attempt(0, "manoeuvre", 12))
    assert said(rolled(now, 2).log) == [("Damage to Frigate 1", "Integrity 4 → 3")]


def test_what_the_gm_sets_is_not_announced():
    assert said(overridden(Play(zs.fight()), SetFigure(1, "integrity", 1)).log) == []


@pytest.mark.parametrize("seed", range(3))
def test_the_summaries_of_a_battle_add_up_to_its_damage(book_id, seed):
    """Each takes a track on from where the last left it, unless something mended or spent it."""
    battle = skirmish(book_id, [[template("Frigate")], [template("Corvette")] * 2], 4)
    now, checked = begin(Play(battle), seed), 0
    for _ in range(400):
        if now.battle.result:
            break
        before, now = now, bot_move(now)
        entries = now.log.since(len(before.log))
        for ship in now.battle.ships:
            told = "; ".join(e.working for e in entries if e.summary and e.ships == (ship.id,))
            for each in shifts(before.battle, now.battle, ship.id):
                if each.after < each.before and each.label != "fuel" and ship.out != "destroyed":
                    assert f"{each.label} {each.before:,}".lower() in told.lower()
                    checked += 1
    assert checked


@pytest.mark.parametrize("seed", range(4))
def test_a_summary_comes_before_the_next_action_and_the_verdict(book_id, seed):
    *_, now = random_plays(book_id, Random(seed), commands=120, meddling=0)
    owed, spared = set(), {s.id for s in now.battle.ships if s.out == "destroyed"}
    for entry in now.log:
        assert not (owed and entry.level == "line"), entry
        owed |= {loss.ship for loss in entry.losses if loss.label} - spared
        if entry.summary:
            owed -= set(entry.ships)
    assert asked(now) or not owed
