"""Room, the catalogue and modules, under every book."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.paths import bundled
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.catalogue import catalogue
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.fitting import fit_of, listing, part_costs, racks
from shipyard_gui.rules.design.hulls import Gear, by_size
from shipyard_gui.rules.design.modules import Column, figures_in_play
from shipyard_gui.rules.design.overfull import what_to_drop
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.design.summary import all_facts, all_faults, module_blocks
from shipyard_gui.rules.design.topics import QUARTERS
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.rules.values import Table
from shipyard_gui.storage import files, library
from tests.playing import random_design
from tests.upgrades import upgrades

FRIGATE = template("Frigate")
real_books = pytest.mark.parametrize("book_id", MODULES)


def with_modules(book_id, *rows, design=FRIGATE):
    return design.with_figure(book_id, "modules", tuple(map(Table, rows)))


def columns(book_id):
    return {column.key: column for column in listing(racks(book_id)["modules"][1]).columns}


@real_books
@pytest.mark.parametrize("name", CLASSES)
def test_every_plain_class_fits_with_a_little_to_spare(book_id, name):
    fit = fit_of(template(name), book_id)
    most = 0.3 if fit.design.ratings.mass <= 3 else 0.16  # one part is much of a small hull
    assert 0.05 <= fit.spare / fit.room <= most


@real_books
def test_every_sample_ship_fits(book_id):
    samples = [entry.design for entry in library.scan(bundled("ships")) if entry.design]
    assert samples and [each.name for each in samples if fit_of(each, book_id).spare < 0] == []


@real_books
def test_a_heavier_hull_has_room_for_more(book_id):
    stuffed = fit_of(template("Destroyer").with_rating("weapons", 10), book_id)
    assert stuffed.spare < 0 < fit_of(stuffed.design.with_rating("mass", 9), book_id).spare


@pytest.mark.parametrize(("size", "room"), [(-3, 10), (1, 10), (1.5, 15), (3, 50), (5, 110)])
def test_a_size_off_the_table_is_in_proportion(size, room):
    assert by_size((10, 20, 50), size) == room


def test_the_parts_add_up_to_the_room_used(book_id):
    fit = fit_of(with_modules(book_id, {"room": 3}, {"room": 3}), book_id)
    assert sum(part_costs(fit, part)[0] for part in fit.parts) == pytest.approx(fit.used)
    assert fit.parts[-1].title == "Module ×2"


def test_each_addition_changes_one_part_and_taking_it_out_leaves_no_trace(book_id):
    fit = fit_of(FRIGATE, book_id)
    titles = [(part.field, part.title) for part in fit.parts]
    for addition in catalogue(book_id):
        if addition.refusal(fit) or addition.replaces(fit):
            continue
        after = fit_of(addition.added_to(fit), book_id)
        [part] = [part for part in after.parts if (part.field, part.title) not in titles]
        assert part.field is addition.field
        assert addition.costs(fit)[0] == after.used - fit.used
        assert after.used != fit.used or part.field.topic == QUARTERS  # some of those take none
        assert after.less(part) == FRIGATE
        assert files.loads(files.dumps(after.design)) == after.design


@real_books
def test_gear_stops_at_its_limits(book_id):
    for addition in catalogue(book_id):
        if isinstance(addition.fitting, Gear) and addition.field.key != "plating":
            fit = fit_of(FRIGATE, book_id)
            for _ in range(60):
                if not addition.refusal(fit):
                    fit = fit_of(addition.added_to(fit), book_id)
            assert addition.refusal(fit)
            assert files.loads(files.dumps(fit.design)) == fit.design


def test_an_overfull_ship_is_told_what_to_drop_and_then_fits(book_id):
    random, advised = Random(5), 0
    for _ in range(40):
        design = random_design(book_id, random)
        design = with_modules(book_id, {"room": 60}, {"room": 9}, design=design)
        if (advice := what_to_drop(fit_of(design, book_id))) and advice.drops:
            advised += 1
            assert fit_of(advice.design, book_id).spare >= 0
            assert advice.words in all_faults(design, book_id)[0]
    assert advised > 10


def test_what_was_added_is_dropped_first_and_no_more_than_need_be(book_id):
    design = with_modules(book_id, {"name": "Sauna", "room": 1}, {"name": "Zoo", "room": 45})
    advice = what_to_drop(fit_of(design, book_id))
    assert advice.words == "Zoo"
    assert advice.design == with_modules(book_id, {"name": "Sauna", "room": 1})
    assert what_to_drop(fit_of(advice.design, book_id)) is None


def test_an_overfull_ship_fights_as_it_would_with_room(book_id):
    def tally(design):
        return fought(Fights(ready(skirmish(book_id, [[design], [FRIGATE]]))), 1, range(5))

    assert tally(with_modules(book_id, {"room": 100})) == tally(FRIGATE)


def test_a_module_is_a_named_modifier_in_the_odds_and_wins_more_fights(book_id):
    bonus = columns(book_id)["attack"].kind.high // 3
    armed = with_modules(book_id, *[{"name": "Gizmo", "attack": bonus}] * 2)

    def attack(design):
        battle = skirmish(book_id, [[design], [FRIGATE]], 2)
        return book(book_id).combat.attacks(battle, *battle.ships)[0].question

    assert ("Gizmo", 2 * bonus) in attack(armed).roll.modifiers
    assert attack(armed).chance > attack(FRIGATE).chance
    tally = fought(Fights(ready(skirmish(book_id, [[FRIGATE], [armed]]))), 1, range(60))
    assert tally.wins[1] > tally.wins[0]


def test_a_module_adds_to_a_figure_within_its_limits_and_leaves_the_ships_own_alone(book_id):
    fields = book(book_id).design.fields
    own = FRIGATE.figures(book_id, fields)
    for field in fields:
        if field.key in columns(book_id):
            most = columns(book_id)[field.key].kind.high
            for added, wanted in ((1, own[field.key] + 1), (-most, field.kind.low)):
                design = with_modules(book_id, {"name": "Gizmo", field.key: added})
                assert figures_in_play(design, book_id, fields)[field.key] == wanted
                assert design.figures(book_id, fields)[field.key] == own[field.key]
                facts = {fact.label: fact for fact in all_facts(design, book_id)}
                assert "Gizmo" in facts[f"{field.label} with modules"].help


def test_only_a_ship_with_modules_has_them_on_its_sheet(book_id):
    assert module_blocks(FRIGATE, book_id) == ()
    [grid] = module_blocks(with_modules(book_id, {"name": "Gizmo", "attack": -1}), book_id)
    assert grid.rows[0][0] == "Gizmo" and grid.rows[0][1].endswith(" −1")


@real_books
def test_a_civilian_hull_gives_up_its_holds_with_its_class(book_id):
    freighter = template("Freighter")
    assert fit_of(freighter, book_id).parts[-1].title == "Cargo hold ×4"
    assert not fit_of(replace(freighter, ship_class="Frigate"), book_id).figures["modules"]


def test_upgrades_are_different_designs_that_give_nothing_up(book_id):
    found = dict(upgrades(FRIGATE, book_id))
    assert len({FRIGATE, *found.values()}) == len(found) + 1 > 6
    assert {"Mass rating +1", "A better crew"} <= set(found)
    trades = ("Outboard pods", "Slab armour", "Cargo hold", "Artillery: Whale gun")
    assert not [name for name in found if name.endswith(trades)]


@real_books
def test_the_sheets_own_figures_count_every_kind_of_modifier(book_id):
    rules, rulings = book(book_id), skirmish(book_id, [[FRIGATE]] * 2).rulings

    def sheet(design):
        return rules.paper.sheet(design, rules.combat.fresh(design), rulings)

    cruiser = template("Heavy cruiser")
    keys = [key for key, column in columns(book_id).items() if isinstance(column, Column)]
    shown = [key for key in keys if key != "max_crew"]  # which no sheet gives
    modified = {key: with_modules(book_id, {key: 1}, design=cruiser) for key in shown}
    assert [key for key, design in modified.items() if sheet(design) == sheet(cruiser)] == []
