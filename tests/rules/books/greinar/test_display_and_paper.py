import re
from pathlib import Path

import pytest

from shipyard_gui.paths import bundled
from shipyard_gui.rules.books.greinar import BOOK
from shipyard_gui.rules.books.greinar.design.crew import ROLES
from shipyard_gui.rules.books.greinar.design.modules import CONTROLS, HULL
from shipyard_gui.rules.books.greinar.state import Edge
from shipyard_gui.rules.design.fields import Listing
from shipyard_gui.rules.values import Table
from tests.rules.books.greinar.scenes import checks, fight, ordered, person, ship, with_state, worn

RULINGS = fight().rulings


def titled(blocks):
    return {block.title: block for block in blocks}


def sheet(design):
    return titled(BOOK.paper.sheet(design, BOOK.combat.fresh(design), RULINGS))


def test_the_panel_wraps_the_ship_in_plating_and_gives_present_penalties():
    battle = worn(fight(), 0, (HULL, 1000), (CONTROLS, 0))
    panel = titled(BOOK.display.panel(battle, battle.ships[0]))
    assert panel["Armour"].layers and panel["Armour"].tracks[0].left == 0
    assert panel["Modules"].tracks[HULL].status == "leaks, hit −4, Pilot −25"
    status = BOOK.display.status(battle, battle.ships[0])
    assert status.summary == "Plating 0/1,000 · Hull 1,000/2,000"
    assert status.marks == ("No control",)


def test_the_bands_are_those_of_the_chosen_weapon():
    battle = fight(ship("B2", "M3"), ship())

    def bands(weapon):
        found = BOOK.display.bands(battle, battle.ships[0], Table(weapon=weapon))
        return [(band.label, band.near, band.far) for band in found]

    assert bands(0)[-1] == ("B2 long −8, 75% damage", 7, 9)
    assert bands(1) == [
        ("Too near", 0, 2),
        ("M3 short", 3, 8),
        ("M3 medium −4", 9, 16),
        ("M3 long −8", 17, 24),
    ]


def test_lasting_effects_say_when_they_end():
    battle = fight(ship(deflection_class=2), ship(), boost_rounds=2)
    battle = checks(ordered(battle, 0, ("attack course", 2), boosts=(1, 0, 0, 0)), 1, 1)
    assert BOOK.display.effects(battle, battle.ships[0]) == (
        "Attack course: hit +2, rounds 2 to 4",
        "Deflection shield boost: AC −2, to the end of round 2",
    )


def test_gr_07_next_rounds_help_is_shown_capped_and_initiative_is_shown():
    battle = with_state(fight(), 0, edge=Edge(initiative=-7, pilot_checks=70))
    assert BOOK.display.effects(battle, battle.ships[0]) == (
        "Crew, this round: initiative −5",
        "Next round: the pilot's checks +50",
    )


def test_the_sheet_marks_each_threshold_with_its_penalty():
    hull = sheet(ship())["Plating and modules"].tracks[1]
    assert [(mark.left, mark.text) for mark in hull.marks] == [
        (1500, "75%: leaks, hit −2"),
        (1000, "50%: hit −4, Pilot −25"),
        (500, "25%: hit −6, Pilot −50"),
        (0, "0%: ship destroyed"),
    ]


def test_the_sheet_has_the_roll_at_each_range_ammunition_and_locations():
    blocks = sheet(ship("P3", gunner_bonus=2))
    assert blocks["Weapons"].rows[0][-3:] == ("2–5: 14+", "6–10: 18+", "11–15: 22+")
    assert blocks["Ammunition"].tracks[0].full == 40
    assert blocks["Location, once the plating is gone"].rows[1] == ("11–14", "Engine", "−5")


def test_each_role_has_a_card_with_its_own_numbers():
    assert [card.post.lower() for card in cards_of(ship())] == list(ROLES)
    (card,) = cards_of(ship(mc=1, crew=[person("Ada", "pilot", pilot=55)]))
    assert (card.who, card.blocks[0].rows[0][1:]) == ("Ada", ("65", "45", "25", "5", "–", "–"))


@pytest.mark.parametrize("key", RULINGS)
def test_the_reference_follows_every_ruling(key):
    other = RULINGS.put(key, not RULINGS[key])
    assert BOOK.paper.reference(other) != BOOK.paper.reference(RULINGS)


def test_every_rule_is_in_the_manual_and_named_by_a_test():
    manual = (bundled("docs") / "greinar.md").read_text(encoding="utf-8")
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*.py"))
    rules = {*range(1, 50), 60, 61, 70, 71, 72}
    assert {int(n) for n in re.findall(r"^- \*\*GR-(\d\d)\*\*", manual, re.MULTILINE)} == rules
    assert {int(n) for n in re.findall(r"gr_?(\d\d)", tests)} == rules
    for field in (*BOOK.design.fields, *BOOK.combat.rulings):
        columns = field.kind.columns if isinstance(field.kind, Listing) else ()
        assert all(f"`{each.key}`" in manual for each in (field, *columns))


def test_several_weapons_show_the_best_band_that_any_has():
    battle = fight(ship("B2", "P2", "M2"), ship())
    found = BOOK.display.bands(battle, battle.ships[0], Table())
    assert [(band.label, band.far) for band in found] == [
        ("P2 short", 4),
        ("P2 medium −4", 8),
        ("P2 long −8", 12),
    ]


def cards_of(design):
    return BOOK.paper.cards(design, BOOK.combat.fresh(design), RULINGS)
