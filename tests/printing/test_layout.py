import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard_gui.printing.density import USUAL
from shipyard_gui.printing.output import picture
from shipyard_gui.printing.sheets import Sheet, sheet_pages
from shipyard_gui.printing.tracks import box_values, track_row
from shipyard_gui.rules.blocks import Fact, Facts, Grid, Mark, Prose, Track, Tracks
from shipyard_gui.rules.design.ship import template
from tests.printing.pdfs import A4, saved

QUARTERS = (Mark(900, "slowed"), Mark(600, "lamed"), Mark(300, "crippled"), Mark(0, "destroyed"))


@pytest.fixture
def printed(tmp_path):
    def make(*blocks):
        sheet = Sheet(template("Frigate"), "Kestrel", blocks)
        return saved(sheet_pages(sheet, A4, "Test"), tmp_path).check()

    return make


def find(pdf, text):
    return next(string for string in pdf.pages[0] if string.text == text)


def test_narrow_blocks_share_a_row_and_wide_ones_do_not(printed):
    pdf = printed(Prose("One", ("a",), True), Prose("Two", ("b",), True), Prose("Three", ("c",)))
    one, two, three = (find(pdf, title) for title in ("One", "Two", "Three"))
    assert one.baseline == pytest.approx(two.baseline)
    assert two.left > A4.size[0] / 2
    assert three.baseline > one.baseline
    assert three.left == pytest.approx(one.left)


@pytest.mark.parametrize("narrow", [False, True])
def test_a_long_table_goes_on_under_its_headings(printed, narrow):
    rows = tuple((f"Gun{n:03}", "1d6") for n in range(150))
    pdf = printed(Grid("Weapons", ("Name", "Damage"), rows, "", narrow), Prose("End", (), narrow))
    assert [word for word in pdf.text.split() if word.startswith("Gun")] == [r[0] for r in rows]
    assert pdf.page_text(1).startswith("Weapons, continued Name Damage")
    assert f"page 2 of {len(pdf.pages)}" in pdf.page_text(1)


def test_a_table_too_wide_for_the_page_keeps_every_column(printed):
    cells = tuple(f"Column{n:02}" for n in range(30))
    words = printed(Grid("Wide", cells, (("Laser", *cells[1:]),))).text.split()
    assert all(words.count(cell) == 2 for cell in cells[1:])
    assert words.count("Laser") > 1


def test_empty_blocks_print_their_titles(printed):
    blocks = Facts("Aa", ()), Grid("Bb", (), ()), Tracks("Cc", ()), Prose("Dd", ("",))
    assert printed(*blocks, Tracks("", (Track("Ee", 0, 0, (Mark(0, "gone"),)),))).has("AaBbCcDdEe")


def test_short_and_long_facts_are_all_printed(printed):
    facts = (Fact("Speed", "6"), Fact("Motto", "far " * 90), Fact("Armour", "12"))
    pdf = printed(Facts("Figures", facts))
    assert all(pdf.has(fact.label) and pdf.has(fact.value) for fact in facts)


def test_a_large_track_has_boxes_worth_several_points_and_penalties_at_their_marks(printed):
    pdf = printed(Tracks("Damage", (Track("Plating", 1200, 1200, QUARTERS),)))
    assert pdf.has("1,200 · 100 a box") or pdf.has("1,200 · 75 a box")
    for mark in QUARTERS[:3]:
        box, penalty = find(pdf, str(mark.left)), find(pdf, mark.text)
        assert abs(penalty.left - box.left) < 15
        assert 0 < penalty.baseline - box.baseline < 20


def test_damage_crosses_boxes_off_and_is_stated_exactly():
    whole, hurt = (
        track_row(Track("Hull", 10, left, QUARTERS[3:]), 400, 80, 50, USUAL) for left in (10, 7)
    )
    assert [text for text in whole.strings() if text.isdigit()][1:4] == ["10", "9", "8"]
    assert list(hurt.strings())[:3] == ["Hull", "7 of 10", "7"]
    assert picture(hurt) != picture(whole)


@given(st.integers(1, 10**7), st.sampled_from([2, 5, 25, 1000]))
def test_every_threshold_has_a_box_of_its_own(scale, worth):
    full = scale % (worth * 40) + 1
    marks = tuple(Mark(full * quarter // 4, "") for quarter in (3, 2, 1))
    values = box_values(Track("", full, full, marks), worth)
    assert values[0] == full
    assert values == sorted(set(values), reverse=True)
    assert {mark.left for mark in marks} - {0} <= set(values)


@pytest.mark.parametrize("full", [1, 2, 3, 37, 61, 420, 99_999, 10**9])
@pytest.mark.parametrize("penalty", ["hit −", "a long and wordy penalty number "])
def test_a_track_of_any_size_takes_a_few_lines(printed, full, penalty):
    marks = tuple(Mark(full * n // 4, f"{penalty}{n}") for n in (3, 2, 1, 0))
    track = Track("Hull", full, full // 2, marks)
    pdf = printed(Tracks("Damage", (track,)))
    assert all(pdf.has(mark.text) for mark in marks)
    assert track_row(track, A4.width, 100, 90, USUAL).height < 70
