from PySide6.QtCore import Qt

from shipyard_gui.views.printing.sheet_view import SheetView
from tests.printing.pdfs import named


def shown(qtbot, design, book_id):
    view = SheetView()
    qtbot.addWidget(view)
    view.resize(500, 400)
    view.show_design(design, book_id)
    view.show()
    return view


def test_the_sheet_follows_the_design_and_fills_the_width(qtbot, book_id):
    view = shown(qtbot, named("Frigate", "Kestrel"), book_id)
    before = view.viewport().grab().toImage()
    white = [x for x in range(before.width()) if before.pixelColor(x, 14).name() == "#ffffff"]
    assert len(white) >= before.width() - 22
    view.show_design(named("Frigate", "Kestrel").with_rating("engines", 9), book_id)
    assert view.viewport().grab().toImage() != before


def test_it_scrolls_by_keyboard_and_keeps_its_place_through_an_edit(qtbot, darts):
    view = shown(qtbot, named("Frigate", "Kestrel", notes="line\n" * 150), darts)
    for _ in range(2):
        qtbot.keyClick(view, Qt.Key.Key_PageDown)
    place = view.verticalScrollBar().value()
    assert view.current == 1
    view.show_design(named("Frigate", "Merlin", notes="line\n" * 150), darts)
    assert view.verticalScrollBar().value() == place
