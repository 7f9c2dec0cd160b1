"""A real printer: its paper, the edges that it cannot reach, and the pages that were asked for."""

from collections.abc import Sequence

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrinter

from ..rules.values import Refused
from .flow import Page
from .output import painted
from .paper import Paper


def new_printer(paper: Paper, title: str) -> QPrinter:
    device = QPrinter(QPrinter.PrinterMode.HighResolution)
    device.setPageSize(QPageSize(QSizeF(*paper.size), QPageSize.Unit.Point))
    device.setDocName(title)
    device.setCreator("Shipyard")
    return device


def paper_in(device: QPrinter, wanted: Paper) -> Paper:
    """The printer's paper, with the margins wanted or, if they are wider, its own."""
    layout = device.pageLayout()
    layout.setUnits(QPageLayout.Unit.Point)
    size, least = layout.fullRect(), layout.minimumMargins()
    return Paper(
        (size.width(), size.height()),
        max(wanted.left, least.left()),
        max(wanted.top, least.top()),
        max(wanted.right, least.right()),
        max(wanted.bottom, least.bottom()),
    )


def chosen_pages(device: QPrinter, pages: Sequence[Page]) -> list[Page]:
    """The range, order and copies that the print dialog asked for."""
    ranges = device.pageRanges()
    chosen = [page for at, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(at)]
    if not chosen:
        raise Refused(f"No page is in that range: the last is {len(pages)}.")
    if device.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        chosen.reverse()
    return chosen * (1 if device.supportsMultipleCopies() else device.copyCount())


def send(pages: Sequence[Page], device: QPrinter) -> None:
    """All in one go. Qt cannot take back a job that has begun, so half of one would print."""
    device.setFullPage(True)
    for _ in painted(pages, device):
        pass
    if device.printerState() == QPrinter.PrinterState.Error:
        raise Refused("The printer reported an error. Check it, or save a PDF instead.")
