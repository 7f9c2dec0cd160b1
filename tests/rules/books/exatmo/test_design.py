"""Designs, the GM's edits and paper: EX-53."""

import re
from pathlib import Path

import pytest

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.changes.ships import SetFigure
from shipyard_gui.rules.blocks import Grid, Tracks
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.condition import condition_of, shield_strength
from shipyard_gui.rules.books.exatmo.combat.orders import Declare
from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.books.exatmo.state import lone_ship
from tests.commands import begin, overridden
from tests.rules.books.exatmo.scenes import design, duel, hurt, left, person, scenario, weapon


def words(blocks):
    return " ".join(map(repr, blocks))


def test_ex_53_the_frigate():
    ship = lone_ship(design())
    figures = spec_of(ship.design).figures
    keys = "computer_level exatmo_drive inatmo_drive special_drive"
    keys += " tonnes hull_ar fuel_months ecm_units"
    assert [figures[key] for key in keys.split()] == [4, 6, 3, 3, 160, 1000, 19, 1]
    assert (shield_strength(ship.state, condition_of(ship)), condition_of(ship).piloting) == (
        600,
        2,
    )
    assert condition_of(ship).watch == 12


@pytest.mark.parametrize(
    ("ship_class", "units", "arms"),
    [
        ("Fast attack craft", 0, ["Whale gun"]),
        ("Patrol ship", 0, ["Whale gun", "Molecular disruptor"]),
        ("Destroyer", 2, ["Howitzer", "Fusion", "Bomb"]),
        ("Heavy cruiser", 2, ["Lazer cannon", "Torc", "Bomb", "Lazer cannon"]),
        ("Dreadnought", 3, ["Disintegrator", "Torc", "Nuclear device", "Disintegrator"]),
    ],
)
def test_ex_53_ecm_and_weapons_by_class(ship_class, units, arms):
    kit = spec_of(design(ship_class))
    assert (kit.units, [arm.name for arm in kit.arms.values()]) == (units, arms)


def test_a_weapon_is_named_from_the_book_or_brings_its_own_dice():
    own = design(
        artillery=weapon("mag CANNON"),
        bombs=weapon("Rock", damage="3d6x10+5"),
        grenades=weapon("Pebble"),
    )
    assert [str(arm.damage) for arm in spec_of(own).arms.values()] == ["15d12", "5d10", "3d6×10+5"]
    assert BOOK.design.faults(own) == (
        "Pebble is not in the book and has no HPS, so it does 5d10.",
    )


def test_a_figure_past_the_books_range_is_a_fault():
    assert BOOK.design.faults(design(hull_ar=3000)) == ("Hull AR is above the book's 2,500.",)


def test_a_better_or_worse_crew_keeps_its_names():
    better, worse = (lone_ship(BOOK.design.with_crew(design(), grades)) for grades in (1, -1))
    assert (
        condition_of(better).piloting,
        condition_of(better).gunnery,
        condition_of(worse).piloting,
    ) == (3, 5, 1)
    assert condition_of(better).pilot == "Pilot"


def test_the_gm_can_defeat_a_ship_and_bring_it_back():
    now = begin(Play(scenario()), 1)
    for key, lost, restored in (
        ("exatmo_drive", 9, 10),
        ("fuel", 6, 7),
        ("bridge", "captured", "held"),
    ):
        now = overridden(now, SetFigure(0, key, lost))
        assert now.battle.result.winner == 1
        now = overridden(now, SetFigure(0, key, restored))
        assert engine.decision(now.battle) == Declare(0)


def test_a_refit_keeps_damage_and_what_was_spent():
    battle = hurt(duel(), 0, cargo=50, shields=20).altered(0, ar=900, fuel=500)
    battle = BOOK.gm.refit(
        battle, battle.ships[0], design(hull_ar=1500, fuel_months=20, shields=False)
    )
    state = battle.ships[0].state
    assert (left(battle, 0, "cargo"), state.ar, state.fuel) == (50, 1400, 528)


def test_the_sheet_has_a_track_for_every_system_and_rolls_with_and_without_ecm():
    ship = lone_ship(design("Battleship"))
    kit, blocks = spec_of(ship.design), BOOK.paper.sheet(ship.design, ship.state, duel().rulings)
    labels = {t.label.removesuffix(" *") for b in blocks if isinstance(b, Tracks) for t in b.tracks}
    assert labels >= {*map(kit.name, kit.systems), "Fuel", "Charges"}
    rows = {row[0]: row for b in blocks if isinstance(b, Grid) for row in b.rows}
    assert rows["Artillery"][1] == "step 3" and rows["Artillery"][4:6] == ("+600", "+1500")
    assert rows["Board"] == ("Board", "64+", "46+")
    assert rows["12–15"][1] == "roll again"


def test_each_post_that_the_ship_needs_has_a_card_with_its_name():
    crew = (person("Ada", "pilot", "ecm"), person("Bo", "gunner"))
    made = design(crew=crew)
    cards = BOOK.paper.cards(made, BOOK.combat.fresh(made), duel().rulings)
    assert [(card.post, card.who) for card in cards] == [
        ("Pilot", "Ada"),
        ("Gunner", "Bo"),
        ("ECM operator", "Ada"),
        ("Lookout", ""),
    ]


@pytest.mark.parametrize("ruling", BOOK.combat.rulings[1:], ids=lambda ruling: ruling.key)
def test_the_reference_follows_each_ruling(ruling):
    usual = duel().rulings
    other = (
        not ruling.default if isinstance(ruling.default, bool) else ruling.kind.options[-1].value
    )
    assert BOOK.paper.reference(usual) != BOOK.paper.reference(usual.put(ruling.key, other))


def test_every_rule_is_in_the_manual_and_named_by_a_test():
    here = Path(__file__).parent
    manual = (here.parents[3] / "docs" / "exatmo.md").read_text(encoding="utf-8")
    names = " ".join(
        re.findall(
            r"def (test_\w+)",
            "".join(p.read_text(encoding="utf-8") for p in here.glob("test_*.py")),
        )
    )
    for number in range(1, 58):
        assert f"**EX-{number:02}**" in manual
        assert f"ex_{number:02}" in names
    assert all(f"`{field.key}`" in manual for field in (*BOOK.design.fields, *BOOK.combat.rulings))
