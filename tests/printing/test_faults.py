"""The faults that sheet printers are known for, each looked for in a real PDF."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QLocale
from PySide6.QtGui import QColor, QFontDatabase, QImage, QPalette

from shipyard_gui.printing import output
from shipyard_gui.printing.counters import counter_pages
from shipyard_gui.printing.paper import MM, Paper, named_paper
from shipyard_gui.printing.sheets import design_pages
from shipyard_gui.rules.battle.scenario import new_battle, skirmish
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.battle.state import MOST_SIDES, Marker
from shipyard_gui.rules.blocks import Facts, Grid, Prose, Tracks
from shipyard_gui.rules.design.classes import CLASSES, Ratings
from shipyard_gui.rules.design.fields import Choices, Listing, Number, Switch, Text
from shipyard_gui.rules.design.ship import Design, template
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import Refused, Table
from tests.commands import begin
from tests.printing.pdfs import A4, evening, named, packed, saved, with_battle, with_ship

PAPERS = {
    "a4": A4,
    "letter": named_paper("letter"),
    "wide": named_paper("letter", (50, 50, 50, 50)),
    "uneven": named_paper("a4", (42, 3, 0, 35)),
}
LONG_NAMES = {"spaced": ("Indefatigable Wanderer " * 6)[:120], "unspaced": "W" * 119 + "Z"}


def words_of(design, book_id):
    """Every word that the book puts on this design's sheet."""
    rules = book(book_id)
    for block in rules.paper.sheet(design, rules.combat.fresh(design), new_battle(book_id).rulings):
        texts = [block.title, getattr(block, "footnote", "")]
        match block:
            case Facts():
                texts += [text for fact in block.facts for text in (fact.label, fact.value)]
            case Grid():
                texts += [cell for row in (block.headers, *block.rows) for cell in row]
            case Tracks():
                texts += [track.label for track in block.tracks]
                texts += [mark.text for track in block.tracks for mark in track.marks]
            case Prose():
                texts += block.paragraphs
        yield from (word for text in texts for word in text.split())


def assert_whole(pdf, design, book_id):
    text = "".join(pdf.text.split())
    assert {word for word in words_of(design, book_id) if word not in text} == set()


def loaded(book_id):
    """Every rating at 20, every module fitted, and 40 rows in every list."""
    design = Design("Leviathan", "", Ratings(20, 20, 20, 20, 20))
    for field in book(book_id).design.fields:
        match kind := field.kind:
            case Switch():
                value = True
            case Number():
                value = kind.high
            case Choices():
                value = tuple(option.value for option in kind.options)
            case Listing():
                names = [c.key for c in kind.columns if isinstance(c.kind, Text)][:1]
                rows = kind.presets or (Table(),)
                ticks = {
                    column.key: tuple(option.value for option in column.kind.options)
                    for column in kind.columns
                    if isinstance(column.kind, Choices)
                }
                value = tuple(
                    Table(
                        {
                            **rows[n % len(rows)],
                            **ticks,
                            **dict.fromkeys(names, f"{kind.noun}{n:02}"),
                        }
                    )
                    for n in range(min(40, kind.most))
                )
            case _:
                continue
        design = design.with_figure(book_id, field.key, value)
    return design


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
def test_nothing_is_clipped_or_lost_on_any_paper(book_id, paper, tmp_path):
    now = begin(evening(book_id), 1)
    pdf = packed(now, tmp_path, paper=paper)
    assert_whole(pdf, now.battle.ships[0].design, book_id)
    sizes = {(page.mediabox.width, page.mediabox.height) for page in pdf.reader.pages}
    assert sizes == {tuple(map(round, paper.size))}


@pytest.mark.parametrize(
    ("locale", "size"),
    [("en_US", "letter"), ("fr_CA", "letter"), ("es_MX", "letter"), ("en_GB", "a4"), ("C", "a4")],
)
def test_the_default_paper_follows_the_locale(locale, size):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert named_paper() == named_paper(size)
    finally:
        QLocale.setDefault(before)


def test_paper_with_no_room_is_refused():
    with pytest.raises(Refused, match="too little room"):
        Paper((105 * MM, 148 * MM), 30, 30, 30, 30)


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_every_class_takes_one_page(book_id, size):
    counts = {name: len(design_pages(template(name), book_id, PAPERS[size])) for name in CLASSES}
    assert counts == dict.fromkeys(CLASSES, 1)


@pytest.mark.parametrize("paper", ["a4", "wide"])
@pytest.mark.parametrize("name", LONG_NAMES.values(), ids=LONG_NAMES)
def test_a_long_name_wraps_wherever_it_is_printed(book_id, name, paper, tmp_path):
    now = evening(book_id, [named("Frigate", name)])
    marker = Marker("planet", now.battle.ships[0].at, name, 1)
    now = with_battle(now, name=name, sides=(Side(name, True), Side(name)), markers=(marker,))
    now = begin(now, 1)
    for part in ("sheets", "cards", "roster", "stopped", "counters"):
        assert packed(now, tmp_path, part, paper=PAPERS[paper]).has(name), part
    packed(now, tmp_path, "mat", paper=PAPERS[paper])


@pytest.mark.parametrize("words", [430, 2800], ids=["3,000 characters", "20,000"])
def test_long_notes_flow_on(book_id, words, tmp_path):
    notes = [f"n{number:04}x" for number in range(words)]
    now = evening(book_id, [named("Frigate", "Kestrel", notes=" ".join(notes))])
    now = with_ship(now, 0, note=" ".join(notes))
    for part in ("sheets", "roster"):
        assert re.findall(r"n\d{4}x", packed(now, tmp_path, part).text) == notes


@pytest.mark.parametrize("paper", ["a4", "wide"])
def test_a_ship_with_everything_has_it_all_on_its_sheet(book_id, paper, tmp_path):
    design = loaded(book_id)
    pdf = saved(design_pages(design, book_id, PAPERS[paper]), tmp_path).check(PAPERS[paper])
    assert_whole(pdf, design, book_id)


def test_a_ship_with_everything_has_cards_that_fit(book_id, tmp_path):
    assert packed(evening(book_id, [loaded(book_id)]), tmp_path, "cards").has("Leviathan")


@pytest.mark.parametrize("ratings", [Ratings(0, 0, 0, 1, 0), Ratings(20, 20, 20, 20, 20)])
def test_the_least_and_the_greatest_ratings(book_id, ratings, tmp_path):
    design = Design("Extreme", "", ratings)
    assert_whole(packed(evening(book_id, [design]), tmp_path, "sheets", "cards"), design, book_id)


@pytest.mark.parametrize(
    "name",
    ["Éloïse Ångström", "Ярослав Мудрый", "日本の一番星", "A – B — C", '<b>"R&D"</b> {0} ‘fi’'],
)
def test_text_is_printed_as_typed_and_can_be_searched_for(darts, name, tmp_path):
    if name[0] == "日" and not QFontDatabase.families(QFontDatabase.WritingSystem.Japanese):
        pytest.skip("no Japanese font is installed")
    pages = design_pages(named("Frigate", name, notes=f"The office of {name}"), darts, A4)
    page = saved(pages, tmp_path).check().reader.pages[0]
    assert f"The office of {name}" in page.extract_text()
    assert page.extract_text().startswith(name)
    assert output.glyph_warning(pages) == ""
    for font in page["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/DescendantFonts"][0]["/FontDescriptor"]


def test_a_glyph_that_no_font_has_is_reported(darts):
    pages = design_pages(named("Frigate", "Kestrel", notes="a\tb \U0010fffd"), darts, A4)
    assert output.glyph_warning(pages).startswith("No installed font has U+10FFFD, so")


def test_pages_are_black_on_white_and_light_on_ink_in_a_dark_theme(book_id, qapp):
    def sheet():
        return output.picture(design_pages(template("Frigate"), book_id, A4)[0].drawing, 100)

    light, palette = sheet(), qapp.palette()
    qapp.setPalette(QPalette(QColor("#202020")))
    try:
        assert sheet() == light
    finally:
        qapp.setPalette(palette)
    assert light.allGray()
    grey = light.convertToFormat(QImage.Format.Format_Grayscale8)  # its bits go when it does
    levels = bytes(grey.constBits())
    assert min(levels) == 0
    assert sum(levels) / len(levels) > 0.92 * 255


def test_sides_tell_apart_with_no_colour_at_all(darts):
    battle = skirmish(darts, [[template("Frigate")]] * MOST_SIDES)
    inked = []
    for ship in battle.ships:
        page = counter_pages([replace(ship, name="Same")], 25, A4, "")[0]
        grey = output.picture(page.drawing, 72).convertToFormat(QImage.Format.Format_Grayscale8)
        top = bytes(grey.constBits())[: grey.bytesPerLine() * 180]
        inked.append({place for place, level in enumerate(top) if level < 200})
    for index, one in enumerate(inked):
        assert all(len(one ^ other) > 80 for other in inked[:index])


@pytest.mark.parametrize("name", ["no such folder/sheet.pdf", "folder"])
def test_a_path_that_cannot_be_written_is_an_error_and_leaves_nothing(darts, name, tmp_path):
    (tmp_path / "folder").mkdir()
    pages = design_pages(template("Frigate"), darts, A4)
    with pytest.raises(Refused, match="Cannot save"):
        list(output.save_pdf(pages, tmp_path / name, ""))
    with pytest.raises(Refused, match="Cannot save"):
        output.save_png(pages[0].drawing, tmp_path / name)
    assert list(tmp_path.rglob("*")) == [tmp_path / "folder"]


def test_a_cancelled_save_keeps_the_earlier_file(darts, tmp_path):
    path = tmp_path / "pack.pdf"
    path.write_bytes(b"earlier")
    work = output.save_pdf(design_pages(template("Frigate"), darts, A4) * 3, path, "")
    next(work)
    work.close()
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"earlier"
