"""Print sheets and Print table pack."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from ...play.copies import copy_of, is_for_players
from ...play.state import Play
from ...printing.maps import Area
from ...printing.mat import MOST_HEXES, tiles, usual_area
from ...printing.pack import (
    HEX_SIZES,
    NO_PLAYERS,
    Options,
    Section,
    pack_sections,
    part_names,
    sheet_sections,
    without_players,
)
from ...printing.paper import Paper, local_size
from ...printing.records import board_poster
from ...rules.design.ship import Design
from ...rules.hexes import FARTHEST
from ...rules.registry import book, books
from ...rules.values import counted
from ..widgets import Part, button, label
from .setup import number_box
from .window import PrintWindow


def _choice(name: str, *options: tuple[str, object]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for text, value in options:
        box.addItem(text, value)
    return box


class SheetsWindow(PrintWindow):
    def __init__(self, parent: QWidget | None, designs: Sequence[Design], book_id: str) -> None:
        one = len(designs) == 1
        name = (designs[0].name or designs[0].outline) if one else "Ship sheets"
        super().__init__(parent, "Print sheet" if one else f"Print {len(designs)} sheets", name)
        self.designs = tuple(designs)
        self.book = _choice("Rulebook", *((rules.title, rules.id) for rules in books()))
        self.book.setCurrentIndex(self.book.findData(book_id))
        self.book.currentIndexChanged.connect(self.refresh)
        self.build([label("Rulebook", "heading"), self.book])

    def sections(self, paper: Paper) -> list[Section]:
        return sheet_sections(self.designs, self.book.currentData(), paper)


class PackWindow(PrintWindow):
    def __init__(self, parent: QWidget | None, play: Play) -> None:
        super().__init__(parent, "Print table pack", play.battle.name)
        self.play = play
        self.whose = _choice(
            "Whose pack", ("The players': no secrets", True), ("The GM's: everything", False)
        )
        self.whose.setCurrentIndex(self.whose.findData(is_for_players(play)))
        self.damage = _choice(
            "Damage on sheets", ("Sheets with present damage", False), ("Blank sheets", True)
        )
        self.share_pages = QCheckBox("Small craft share pages")
        self.all_cards = QCheckBox("Cards for the GM's ships too")
        self.all_cards.toggled.connect(self.refresh)
        self.ticks = {part: QCheckBox(name) for part, name in part_names(play.battle).items()}
        self.hex_size = _choice(
            "Hex size", ("25 mm", HEX_SIZES["25mm"]), ("1 inch", HEX_SIZES["1in"])
        )
        self.hex_size.setCurrentIndex(local_size() == "letter")
        area = usual_area(copy_of(play).battle)
        self.area = (
            number_box("First column", -2 * FARTHEST, 2 * FARTHEST, area.column),
            number_box("First row", -2 * FARTHEST, 2 * FARTHEST, area.row),
            number_box("Columns", 1, MOST_HEXES, area.columns),
            number_box("Rows", 1, MOST_HEXES, area.rows),
        )
        self.mat_note, self.caution = label(role="muted"), label(NO_PLAYERS, "error", wrap=True)
        self.board_button = button("Save &board as PNG…", self._save_board)
        for tick in (self.share_pages, *self.ticks.values()):
            tick.setChecked(True)
            tick.toggled.connect(self.refresh)
        for box in (self.whose, self.damage, self.hex_size):
            box.currentIndexChanged.connect(self.refresh)
        for number in self.area:
            number.valueChanged.connect(self.refresh)
        self.whole_page.setChecked(True)
        choices: list[Part] = [
            *(label("Pack", "heading"), self.whose, self.caution, *self.ticks.values()),
            *(label("Sheets and cards", "heading"), self.damage, self.share_pages, self.all_cards),
        ]
        if book(play.battle.book).has_map:
            choices += [label("Mat and counters", "heading"), self._mat_form(), self.mat_note]
        else:
            choices += [label("Size of counters", "heading"), self.hex_size]
        self.build(choices, [self.board_button])

    def _mat_form(self) -> QGridLayout:
        grid = QGridLayout()
        grid.addWidget(label("Hexes", "muted"), 0, 0)
        grid.addWidget(self.hex_size, 0, 1, 1, 3)
        for line, words in enumerate((("From hex", ","), ("Size", "×")), 1):
            for place, word in enumerate(words):
                grid.addWidget(label(word, "muted"), line, 2 * place)
                grid.addWidget(self.area[2 * line - 2 + place], line, 2 * place + 1)
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(3, 1)
        return grid

    @property
    def options(self) -> Options:
        return Options(
            frozenset(part for part, tick in self.ticks.items() if tick.isChecked()),
            self.whose.currentData(),
            self.damage.currentData(),
            self.share_pages.isChecked(),
            self.hex_size.currentData(),
            self._area(),
            self.all_cards.isChecked(),
        )

    def _area(self) -> Area:
        return Area(*(number.value() for number in self.area))

    def sections(self, paper: Paper) -> list[Section]:
        return pack_sections(self.play, self.options, paper)

    def refresh(self) -> None:
        options, battle, area = self.options, self.play.battle, self._area()
        self.name = f"{battle.name} - {'players' if options.players else 'GM'}"
        self.caution.setVisible(without_players(battle, options))
        self.damage.setEnabled(bool(options.parts & {"sheets", "cards"}))
        self.share_pages.setEnabled("sheets" in options.parts)
        self.all_cards.setEnabled("cards" in options.parts)
        self.all_cards.setVisible(any(side.players for side in battle.sides))
        for number in self.area:
            number.setEnabled("mat" in options.parts)
        self.hex_size.setEnabled(bool(options.parts & {"mat", "counters"}))
        pages = "The mat takes " + counted(
            len(tiles(area, options.hex_mm, self.setup.paper)), "page"
        )
        off = sum(ship.on_board and not area.holds(ship.at) for ship in battle.ships)
        self.mat_note.setText(f"{pages}; {off} off the mat" if off else pages)
        super().refresh()

    def _save_board(self) -> None:
        copy = copy_of(self.play, self.options.players)
        self.save_picture(board_poster(copy), f"{self.name} board")


def _opened(window: PrintWindow) -> PrintWindow:
    window.open()
    return window


def print_sheets(parent: QWidget, designs: Sequence[Design], book_id: str) -> PrintWindow:
    return _opened(SheetsWindow(parent, designs, book_id))


def print_pack(parent: QWidget, play: Play) -> PrintWindow:
    return _opened(PackWindow(parent, play))
