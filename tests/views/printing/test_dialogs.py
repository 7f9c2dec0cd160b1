import errno

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from shipyard_gui.printing import printer
from shipyard_gui.printing.paper import named_paper
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.printing import progress
from shipyard_gui.views.printing.dialogs import print_pack, print_sheets
from shipyard_gui.views.printing.setup import remembered_paper
from tests.printing.pdfs import Pdf, evening, named, with_ship


@pytest.fixture
def parent(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


@pytest.fixture
def click(qtbot):
    """Clicks, answers the file chooser with `path` if there is one, and waits for the job."""

    def press(window, widget, path=None, wait=True):
        def answer():
            chooser = QApplication.activeModalWidget()
            assert isinstance(chooser, QFileDialog)
            chooser.focusWidget().setText(str(path))
            chooser.accept()

        qtbot.waitUntil(widget.isEnabled)
        if path:
            QTimer.singleShot(0, answer)
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, widget.height() // 2))
        if wait:
            qtbot.waitUntil(lambda: not window.progress.busy)

    return press


def titles(window):
    return [page.title for page in window.preview.pages]


def test_several_ships_are_saved_in_one_pdf(parent, click, darts, tmp_path):
    window = print_sheets(parent, [named("Frigate", "Kestrel"), template("Corvette")], darts)
    click(window, window.pdf_button, tmp_path / "fleet")
    pdf = Pdf(tmp_path / "fleet.pdf")
    assert [page[0].text for page in pdf.pages] == ["Kestrel", "Corvette"]
    assert window.notice.message.text() == f"Saved {tmp_path / 'fleet.pdf'}"


def test_a_sheet_and_the_board_are_saved_as_png(parent, click, darts, tmp_path):
    window = print_pack(parent, evening(darts))
    window.setup.size_box.setCurrentText("Letter")
    click(window, window.png_button, tmp_path / "sheet.png")
    click(window, window.board_button, tmp_path / "board.png")
    assert QImage(str(tmp_path / "sheet.png")).size().toTuple() == (1700, 2200)
    assert QImage(str(tmp_path / "board.png")).width() == 2100


def test_each_tick_adds_or_drops_its_part(parent, click, darts):
    window = print_pack(parent, evening(darts))
    for tick in window.ticks.values():
        click(window, tick)
    assert titles(window) == []
    assert not window.pdf_button.isEnabled()
    click(window, window.ticks["roster"])
    assert titles(window) == ["Roster"]
    assert window.print_button.isEnabled()


def test_the_pack_is_the_players_until_the_gms_is_chosen(qtbot, parent, darts):
    window = print_pack(parent, evening(darts))
    qtbot.waitUntil(window.pdf_button.isEnabled)
    assert titles(window)[:2] == ["Kestrel", "Crew cards"]
    qtbot.keyClick(window.whose, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: "Jackal" in titles(window))


def test_the_gm_picks_the_mats_area(qtbot, parent, darts):
    window = print_pack(parent, with_ship(evening(darts), 1, at=(40, 0)))
    for box, number in zip(window.area, ("12", "13", "5", "4"), strict=True):
        box.selectAll()
        qtbot.keyClicks(box, number + "\r")
    qtbot.waitUntil(window.pdf_button.isEnabled)
    assert [title for title in titles(window) if "mat" in title] == ["Hex mat, tile A1"]
    assert window.mat_note.text() == "The mat takes 1 page; 1 off the mat"


def test_the_list_of_contents_jumps_to_a_part(qtbot, parent, darts):
    window = print_pack(parent, evening(darts))
    qtbot.waitUntil(window.pdf_button.isEnabled)
    qtbot.keyClick(window.contents, Qt.Key.Key_End)
    assert window.preview.current == len(window.pages) - 1
    window.preview.go_to(1)
    assert window.contents.currentText() == "Crew cards"


def test_paper_and_margins_are_remembered(qtbot, parent, darts):
    window = print_sheets(parent, [template("Frigate")], darts)
    window.setup.size_box.setCurrentText("Letter")
    qtbot.keyClick(window.setup.margins[0], Qt.Key.Key_Up)
    chosen = named_paper("letter", (13, 12, 12, 12))
    assert remembered_paper() == chosen
    assert print_pack(parent, evening(darts)).setup.paper == chosen


def test_a_missing_glyph_is_reported(qtbot, parent, darts):
    window = print_sheets(parent, [named("Frigate", "\U0010fffd")], darts)
    qtbot.waitUntil(window.notice.isVisible)
    assert "U+10FFFD" in window.notice.message.text()


def test_a_large_pack_shows_progress_and_can_be_cancelled(
    qtbot, parent, click, darts, tmp_path, monkeypatch
):
    monkeypatch.setattr(progress, "_SLICE", 0)
    window = print_pack(parent, evening(darts, theirs=[template("Frigate")] * 49))
    assert window.progress.isVisible()
    assert 0 < window.progress.bar.value() < window.progress.bar.maximum()
    click(window, window.progress.cancel_button)
    assert not window.pdf_button.isEnabled()
    window.refresh()
    click(window, window.pdf_button, tmp_path / "pack.pdf", wait=False)
    assert window.progress.doing.text() == "Saving"
    window.progress.cancel_button.click()
    assert list(tmp_path.iterdir()) == []
    assert window.pdf_button.isEnabled()


def test_a_file_that_cannot_be_written_is_reported(parent, click, darts, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    window = print_sheets(parent, [template("Frigate")], darts)
    click(window, window.pdf_button, tmp_path / "sheet.pdf")
    assert window.notice.message.text().startswith("Cannot save")


def test_with_no_printer_it_says_so(parent, click, darts, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    window = print_sheets(parent, [template("Frigate")], darts)
    click(window, window.print_button)
    assert window.notice.message.text().startswith("No printer is set up")


def test_print_sends_the_pages_to_the_chosen_printer(parent, click, darts, tmp_path, monkeypatch):
    def choose(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "paper.pdf"))
        return True

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    monkeypatch.setattr(QPrintDialog, "exec", choose)
    window = print_sheets(parent, [template("Frigate")], darts)
    click(window, window.print_button)
    assert window.notice.message.text() == "Sent 1 page to the printer."
    assert Pdf(tmp_path / "paper.pdf").has("Frigate")


@pytest.fixture
def slow_pack(parent, darts, monkeypatch):
    """A print window whose jobs stop after every step, with a printer to choose."""
    monkeypatch.setattr(progress, "_SLICE", 0)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    return print_pack(parent, evening(darts))


def test_a_print_job_is_sent_whole_or_not_at_all(slow_pack, click, monkeypatch):
    sent = []
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: True)
    monkeypatch.setattr(printer, "send", lambda pages, _: sent.append(len(pages)))
    click(slow_pack, slow_pack.print_button, wait=False)
    slow_pack.progress.cancel_button.click()
    assert (sent, slow_pack.notice.message.text()) == ([], "Cancelled.")
    click(slow_pack, slow_pack.print_button)
    assert sent == [len(slow_pack.pages)]


def test_printing_to_a_file_is_done_before_preview_can_open_it(
    slow_pack, click, tmp_path, monkeypatch
):
    def choose(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "preview.pdf"))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", choose)
    click(slow_pack, slow_pack.print_button, wait=False)
    assert len(Pdf(tmp_path / "preview.pdf").pages) == len(slow_pack.pages) > 1


def test_the_pack_window_fits_a_small_screen(parent, darts):
    least = print_pack(parent, evening(darts, [named("Frigate", "W" * 200)])).minimumSizeHint()
    assert least.width() <= 1000
    assert least.height() <= 640
