"""Reads back what a PDF really holds: each string, its size and its place."""

import re
from typing import NamedTuple

from msgspec.structs import replace
from pypdf import PdfReader

from shipyard_gui.play.state import Play
from shipyard_gui.printing import output
from shipyard_gui.printing.pack import Options, all_pages, pack_sections
from shipyard_gui.printing.paper import named_paper
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template

A4 = named_paper("a4")
_OPERATIONS = re.compile(r"^(?:(q|Q|Q q|q q)|(.*) cm|BT\n((?s:.*?))\nET)$", re.MULTILINE)
_GLYPH = re.compile(r"(\S+) (\S+) Td <(\w+)> Tj")


class Written(NamedTuple):
    """In points from the top left corner of the paper."""

    text: str
    size: float
    left: float
    right: float
    baseline: float

    @property
    def top(self):
        return self.baseline - 0.76 * self.size

    @property
    def bottom(self):
        return self.baseline + 0.2 * self.size


def _font(font):
    """The character and the width of each glyph."""
    text = font["/ToUnicode"].get_data().decode().partition("beginbfrange")[2]
    characters = {}
    for first, last, codes in re.findall(r"<(\w+)> <(\w+)> (\[.*?\]|<\w+>)", text):
        listed = [int(code, 16) for code in re.findall(r"\w+", codes)]
        for step in range(int(last, 16) - int(first, 16) + 1):
            code = listed[step] if codes[0] == "[" else listed[0] + step
            characters[int(first, 16) + step] = chr(code)
    details = font["/DescendantFonts"][0].get_object()
    widths, entries = {}, iter(details.get("/W", ()))
    for first in entries:
        run = next(entries)
        listed = run if isinstance(run, list) else [next(entries)] * (run + 1 - first)
        widths.update(enumerate(map(float, listed), first))
    return characters, lambda glyph: widths.get(glyph, details.get("/DW", 1000)) / 1000


def written(page):
    """Every string on a page. Text is never turned, so only scale and shift are followed."""
    fonts = {name: _font(font.get_object()) for name, font in page["/Resources"]["/Font"].items()}
    state, saved, found = (1, 1, 0, 0), [], []
    for stacking, matrix, text in _OPERATIONS.findall(page.get_contents().get_data().decode()):
        wide, tall, across, down = state
        for operation in stacking.split():
            if operation == "q":
                saved.append(state)
            else:
                state = saved.pop()
        if matrix:
            a, _, _, d, e, f = map(float, matrix.split())
            state = (wide * a, tall * d, across + wide * e, down + tall * f)
        if text:
            name, size = text.split()[:2]
            (characters, width), x, y, places = fonts[name], 0, 0, []
            for dx, dy, code in _GLYPH.findall(text):
                x, y = x + float(dx), y + float(dy)
                places.append((x, int(code, 16)))
            end = x + width(places[-1][1]) * float(size)
            found.append(
                Written(
                    "".join(characters[glyph] for _, glyph in places),
                    float(size) * wide,
                    across + wide * places[0][0],
                    across + wide * end,
                    float(page.mediabox.height) - (down - tall * y),
                )
            )
    return found


class Pdf:
    def __init__(self, path):
        self.reader = PdfReader(path)
        self.pages = [written(page) for page in self.reader.pages]

    def page_text(self, index):
        return " ".join(string.text for string in self.pages[index])

    @property
    def text(self):
        return " ".join(map(self.page_text, range(len(self.pages))))

    def has(self, text):
        """Whether the text is there in order, however it was broken into lines."""
        return "".join(text.split()) in "".join(self.text.split())

    def check(self, paper=A4):
        """Nothing is beyond the margins, under 7 pt, or over other text."""
        for number, strings in enumerate(self.pages, 1):
            strings = sorted(strings, key=lambda string: string.top)
            for index, one in enumerate(strings):
                assert one.size >= 7, (number, one)
                assert one.left >= paper.left - 0.6, (number, one)
                assert one.right <= paper.size[0] - paper.right + 0.6, (number, one)
                assert paper.top <= one.top, (number, one)
                assert one.bottom <= paper.size[1] - paper.bottom + 0.2, (number, one)
                for other in strings[index + 1 :]:
                    if other.top >= one.bottom:
                        break
                    overlap = min(one.right, other.right) - max(one.left, other.left)
                    assert overlap < 0.5, (number, one, other)
        return self


def saved(pages, folder):
    path = folder / "printed.pdf"
    for _ in output.save_pdf(pages, path, "Test"):
        pass
    return Pdf(path)


def packed(now, folder, *parts, paper=A4, **options):
    chosen = Options(frozenset(parts), **options) if parts else Options(**options)
    return saved(all_pages(pack_sections(now, chosen, paper)), folder).check(paper)


def named(ship_class, name, **fields):
    return replace(template(ship_class), name=name, **fields)


def evening(book_id, ours=None, theirs=None):
    """A scenario whose first side is the players'."""
    sides = [ours or [named("Frigate", "Kestrel")], theirs or [named("Corvette", "Jackal")]]
    battle = skirmish(book_id, sides)
    first = replace(battle.sides[0], players=True)
    return Play(replace(battle, sides=(first, battle.sides[1]), real_dice=False))


def with_ship(now, ship, **fields):
    return replace(now, battle=now.battle.put(replace(now.battle.ships[ship], **fields)))


def with_battle(now, **fields):
    return replace(now, battle=replace(now.battle, **fields))
