"""The window that previews pages, and prints or saves them."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QKeySequence
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QWidget

from ...model import preferences
from ...printing import output, printer
from ...printing.drawing import Drawing
from ...printing.flow import Page
from ...printing.pack import Section
from ...printing.paper import Paper
from ...rules.values import Refused, counted
from ...storage.names import safe_name
from ..dialog import Dialog
from ..typed import all_typed
from ..widgets import STRETCH, Notice, Part, button, column, label, row, scrolling
from .pages import PagesView
from .progress import Job, Progress
from .setup import PaperSetup

NO_PRINTER = "No printer is set up on this computer. Add one in its settings, or save a PDF."


class PrintWindow(Dialog):
    """Choices on the left, the pages on the right. A subclass says what the pages are."""

    def __init__(self, parent: QWidget | None, title: str, name: str) -> None:
        super().__init__(parent, title)
        self.name = name  # of the files saved
        self.pages: list[Page] = []
        self._complete = False
        self._choices = QWidget()
        self.setup, self.preview = PaperSetup(), PagesView()
        self.notice, self.progress, self.place = Notice(), Progress(), label(role="muted")
        self.contents = QComboBox()
        self.contents.setAccessibleName("Go to")
        self.contents.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.contents.setMinimumContentsLength(22)
        self.contents.setMaxVisibleItems(20)
        self.contents.activated.connect(self._jump)
        self.whole_page = QCheckBox("&Whole page")
        self.png_button = button("Save P&NG…", self._save_page)
        self.png_button.setToolTip("Save the page in view as a picture")
        self.pdf_button = button("&Save PDF…", self._save_pdf)
        self.print_button = button("&Print…", self._print, primary=True)
        self.setup.changed.connect(self.refresh)
        self.preview.moved.connect(self._show_place)
        self.whole_page.toggled.connect(self.preview.show_whole_page)
        self.progress.advanced.connect(self._show_state)
        self.progress.cancelled.connect(self._cancelled)
        self.progress.failed.connect(self._warn)
        self.addAction("Print", QKeySequence.StandardKey.Print, self.print_button.click)
        self.addAction("Save PDF", QKeySequence.StandardKey.Save, self.pdf_button.click)

    def sections(self, paper: Paper) -> list[Section]:
        raise NotImplementedError

    def build(self, choices: Sequence[Part], buttons: Sequence[Part] = ()) -> None:
        """Finish the window with a subclass's own controls."""
        panel = self._choices
        panel.setLayout(column(*choices, label("Paper", "heading"), self.setup, STRETCH, spacing=5))
        panel.layout().setContentsMargins(0, 0, 8, 0)  # type: ignore[union-attr]
        side = scrolling(panel)
        side.setFrameShape(side.Shape.NoFrame)
        side.setFixedWidth(max(270, panel.sizeHint().width() + 16))
        status = row(self.contents, self.place, STRETCH, self.progress, self.whole_page, spacing=12)
        right = column(self.notice, self.preview, status)
        right.setStretch(1, 1)
        close = button("Close", self.reject)
        actions = row(*buttons, self.png_button, STRETCH, close, self.pdf_button, self.print_button)
        self.lay_out(row(side, right), actions, width=142, lines=60, margin=12)
        self.refresh()

    def done(self, result: int) -> None:
        self.progress.stop()
        super().done(result)

    def refresh(self) -> None:
        """Lay the pages out again."""
        self.notice.hide()
        self.progress.start(self._previewing())

    def _laid_out(self, paper: Paper, pages: list[Page]) -> Job:
        sections = self.sections(paper)
        for done, section in enumerate(sections, 1):
            pages += section()
            yield "Laying out", done, len(sections)

    def _previewing(self) -> Job:
        self.pages, self._complete = [], False
        yield from self._laid_out(self.setup.paper, self.pages)
        self._complete = True
        if warning := output.glyph_warning(self.pages):
            self._warn(warning)

    def _show_state(self) -> None:
        if self._complete or len(self.pages) > self.preview.current or not self.progress.busy:
            self._show_pages(tuple(self.pages))
        # A change while a file is being saved would abandon it.
        self._choices.setEnabled(not (self._complete and self.progress.busy))
        for action in (self.png_button, self.pdf_button, self.print_button):
            action.setEnabled(bool(self._complete and self.pages and not self.progress.busy))

    def _show_pages(self, pages: tuple[Page, ...]) -> None:
        if pages != self.preview.pages:
            self.contents.clear()
            for at, page in enumerate(pages):
                if not at or page.title != pages[at - 1].title:
                    self.contents.addItem(" ".join(page.title.split()), at)
        self.contents.setVisible(self.contents.count() > 1)
        self.preview.show_pages(pages)

    def _jump(self, entry: int) -> None:
        self.preview.go_to(self.contents.itemData(entry))

    def _show_place(self) -> None:
        pages, at = self.preview.pages, self.preview.current
        self.place.setText(f"Page {at + 1} of {len(pages)}" if pages else "Nothing to print")
        starts = [self.contents.itemData(entry) for entry in range(self.contents.count())]
        self.contents.setCurrentIndex(bisect(starts, at) - 1)

    def _warn(self, text: str) -> None:
        self.notice.tell(text, warning=True)

    def _cancelled(self) -> None:
        if self._complete:
            self.notice.tell("Cancelled.")
        else:
            self.notice.tell("Cancelled before every page was ready.", ("Try again", self.refresh))

    def _ready(self) -> bool:
        """With the pages laid out as the boxes say, though one still has the focus."""
        if not all_typed(self):
            return False
        self.progress.finish()
        return bool(self._complete and self.pages)

    def _ask_path(self, name: str, kind: str) -> Path | None:
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        folder, suffix = Path(preferences.recall("printing/folder", documents)), kind.lower()
        chooser = QFileDialog(self, f"Save {kind}", str(folder), f"{kind} files (*.{suffix})")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(suffix)
        chooser.selectFile(f"{safe_name(name)}.{suffix}")
        path = Path(chooser.selectedFiles()[0]) if chooser.exec() else None
        chooser.deleteLater()
        if path:
            preferences.remember("printing/folder", str(path.parent))
        return path

    def _saved(self, path: Path) -> None:
        url = QUrl.fromLocalFile(str(path))
        self.notice.tell(f"Saved {path}", ("Open", lambda: QDesktopServices.openUrl(url)))

    def _save_pdf(self) -> None:
        if self._ready() and (path := self._ask_path(self.name, "PDF")):
            self.progress.start(self._saving(path))

    def _saving(self, path: Path) -> Job:
        self.notice.hide()
        yield from _counted("Saving", output.save_pdf(self.pages, path, self.name), len(self.pages))
        self._saved(path)

    def _save_page(self) -> None:
        if not self._ready():
            return
        at = self.preview.current
        name = f"{self.name} page {at + 1}" if len(self.pages) > 1 else self.name
        self.save_picture(self.pages[at].drawing, name)

    def save_picture(self, drawing: Drawing, name: str) -> None:
        if path := self._ask_path(name, "PNG"):
            try:
                output.save_png(drawing, path)
            except Refused as refusal:
                self._warn(str(refusal))
            else:
                self._saved(path)

    def _print(self) -> None:
        if not self._ready():
            return
        if not QPrinterInfo.availablePrinterNames():
            self.notice.tell(NO_PRINTER, ("Save PDF…", self._save_pdf), warning=True)
            return
        device = printer.new_printer(self.setup.paper, self.name)
        chooser = QPrintDialog(device, self)
        chooser.setMinMax(1, len(self.pages))
        accepted = chooser.exec()
        chooser.deleteLater()
        if not accepted:
            return
        self.progress.start(self._printing(device))
        if device.outputFileName():  # macOS shows the file in Preview as soon as we return
            self.progress.finish()

    def _printing(self, device: QPrinter) -> Job:
        """The printer may have other paper or need wider margins, so the pages are made anew."""
        self.notice.hide()
        pages: list[Page] = []
        yield from self._laid_out(printer.paper_in(device, self.setup.paper), pages)
        pages = printer.chosen_pages(device, pages)
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            printer.send(pages, device)
        finally:
            QGuiApplication.restoreOverrideCursor()
        self.notice.tell(f"Sent {counted(len(pages), 'page')} to the printer.")


def _counted(doing: str, work: output.Work, steps: int) -> Job:
    with closing(work):
        for done, _ in enumerate(work, 1):
            yield doing, done, steps
