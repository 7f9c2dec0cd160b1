from itertools import cycle, islice
from time import perf_counter

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPdfWriter

from shipyard_gui.printing import blocks, output, text, tracks
from shipyard_gui.printing.pack import Options, all_pages, pack_sections
from shipyard_gui.rules import registry
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.printing.sheet_view import SheetView
from tests.commands import begin
from tests.printing.pdfs import A4, evening

FRAME = 0.016
books = pytest.mark.parametrize("book_id", registry.MODULES)


def bare_pages(path, pages):
    writer = QPdfWriter(str(path))
    with QPainter(writer) as painter:
        for page in range(pages):
            if page:
                writer.newPage()
            for box in range(400):
                painter.drawRect(QRectF(box % 40 * 220, box // 40 * 220, 200, 200))
            for line in range(150):
                painter.drawText(QPointF(line % 3 * 3000, 2600 + line // 3 * 200), f"Weapon {line}")


@books
def test_a_pack_for_50_ships(qapp, compare, book_id, tmp_path):
    classes = enumerate(islice(cycle(CLASSES), 50))
    designs = [template(name).with_rating("computer", 1 + n // 11) for n, name in classes]
    now = begin(evening(book_id, designs[:25], designs[25:]), 1)

    def pack():
        for cached in (blocks.runs, blocks.whole, tracks.track_row, text.wrap, text.measure):
            cached.cache_clear()
        pages = all_pages(pack_sections(now, Options(), A4))
        return len(list(output.save_pdf(pages, tmp_path / "pack.pdf", "Pack")))

    pages = pack()
    name = f"{book_id}: a pack for 50 ships, against as many bare pages ({pages})"
    compare(name, pack, lambda: bare_pages(tmp_path / "bare.pdf", pages), at_most=5, rounds=3)


@books
def test_an_edit_redraws_the_sheet(qtbot, record, book_id):
    view, times = SheetView(), []
    qtbot.addWidget(view)
    view.resize(700, 600)
    view.show_design(design := template("Frigate"), book_id)
    with qtbot.waitExposed(view):
        view.show()
    for key in ("mass", "weapons", "engines", "defenses", "computer") * 5:
        design = design.with_rating(key, getattr(design.ratings, key) + 1)
        start = perf_counter()
        view.show_design(design, book_id)
        view.viewport().repaint()
        times.append(perf_counter() - start)
    middle = sorted(times)[len(times) // 2]
    name = f"{book_id}: a new rating to the sheet redrawn, in frames"
    record(name, middle / FRAME, at_most=1, detail=f"{middle * 1000:.3g} ms")
