"""A printer that writes to a file stands in for one that uses paper."""

import pytest
from PySide6.QtPrintSupport import QPrinter

from shipyard_gui.printing import printer
from shipyard_gui.printing.pack import all_pages, sheet_sections
from shipyard_gui.printing.paper import named_paper
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Refused
from tests.printing.pdfs import A4, Pdf, saved

DESIGNS = [template(name) for name in ("Corvette", "Frigate", "Destroyer")]


@pytest.fixture
def device(tmp_path):
    made = printer.new_printer(named_paper("letter"), "Test")
    made.setOutputFileName(str(tmp_path / "paper.pdf"))
    return made


def test_the_printer_gets_the_same_page_as_the_pdf_on_its_own_paper(darts, device, tmp_path):
    paper = printer.paper_in(device, A4)
    assert paper == named_paper("letter")
    pages = all_pages(sheet_sections(DESIGNS, darts, paper))
    printer.send(pages, device)
    assert len(Pdf(tmp_path / "paper.pdf").pages) == 3
    on_paper, in_file = Pdf(tmp_path / "paper.pdf").pages[1], saved(pages, tmp_path).pages[1]
    for one, other in zip(on_paper, in_file, strict=True):
        assert one[1:] == pytest.approx(other[1:], abs=0.01)


def test_the_range_and_order_asked_for_are_printed(darts, device):
    pages = all_pages(sheet_sections(DESIGNS, darts, A4))
    device.setFromTo(2, 3)
    device.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    assert [page.title for page in printer.chosen_pages(device, pages)] == ["Destroyer", "Frigate"]
    device.setFromTo(7, 9)
    with pytest.raises(Refused, match="the last is 3"):
        printer.chosen_pages(device, pages)


@pytest.mark.qt_log_ignore("QPainter::begin")
def test_a_printer_that_will_not_start_is_an_error(darts, device, tmp_path):
    device.setOutputFileName(str(tmp_path / "gone" / "paper.pdf"))
    with pytest.raises(Refused, match="could not start"):
        printer.send(all_pages(sheet_sections(DESIGNS, darts, A4)), device)
