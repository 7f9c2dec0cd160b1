"""The manual: the pages of docs/, offline, opened at a rule if one is wanted."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QCursor,
    QDesktopServices,
    QImage,
    QKeySequence,
    QResizeEvent,
    QShortcut,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QListWidget,
    QMenu,
    QTextBrowser,
    QTextEdit,
    QToolTip,
    QWidget,
)

from ..paths import bundled
from ..rules import registry
from ..search import find, plain
from .dialog import Dialog
from .theme import colours
from .widgets import column, framed, label, letters, row, scaled

FIRST_PAGES = (
    "playing",
    "players-screen",
    "crew",
    "missions",
    "terrain",
    "carriers",
    "campaigns",
    "designing",
    "forecasts",
    "printing",
)
LAST_PAGES = ("performance", "architecture", "adding-a-rulebook")
RULE_ID = re.compile(r"\b[A-Z]{2}-\d\d\b")


def cited_rule() -> str:
    """The rule that the tooltip under the pointer cites, else that of the control in focus."""
    pointer = QCursor.pos()
    tips = [QToolTip.text()] if QToolTip.isVisible() else []
    for widget, pointed in (
        (QApplication.widgetAt(pointer), True),
        (QApplication.focusWidget(), False),
    ):
        while widget:
            if isinstance(widget, QMenu) and (action := widget.activeAction()):
                tips.append(action.toolTip())
            elif isinstance(widget, QAbstractItemView):
                under = widget.indexAt(widget.viewport().mapFromGlobal(pointer))
                index = under if pointed else widget.currentIndex()
                tips.append(index.data(Qt.ItemDataRole.ToolTipRole) or "")
            tips.append(widget.toolTip())
            widget = None if widget.isWindow() else widget.parentWidget()
    prefixes = {book.prefix for book in registry.books()} if RULE_ID.search(" ".join(tips)) else ()
    return next((rule for rule in RULE_ID.findall(" ".join(tips)) if rule[:2] in prefixes), "")


def _pages() -> dict[str, str]:
    """Each page's Markdown by its name: playing first, then the rulebooks, then the rest."""
    order = [*FIRST_PAGES, *registry.MODULES, "files", "commands", "install", *LAST_PAGES]
    found = {path.stem: path.read_text(encoding="utf-8") for path in bundled("docs").glob("*.md")}
    return {name: found[name] for name in [*order, *sorted(found)] if name in found}


def _slug(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual page")
        self.setOpenLinks(False)
        self.setFont(scaled(self.font(), 1.1))
        self._pictures: list[tuple[QTextCursor, QImage]] = []

    def blocks(self) -> list[QTextBlock]:
        document = self.document()
        return [document.findBlockByNumber(number) for number in range(document.blockCount())]

    def show_markdown(self, text: str) -> None:
        self.setExtraSelections([])
        self.setMarkdown(text)
        document = self.document()
        document.setDocumentMargin(22)
        editing = QTextCursor(document)
        editing.beginEditBlock()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                shape = table.format()
                shape.setBorderCollapse(True)
                shape.setBorderBrush(QColor(colours().line))
                shape.setCellPadding(5)
                shape.setTopMargin(8)
                shape.setBottomMargin(8)
                table.setFormat(shape)
        self._pictures = []
        for block in self.blocks():
            self._space(block)
            self._note_pictures(block)
        self._fit_pictures()
        editing.endEditBlock()

    def _space(self, block: QTextBlock) -> None:
        shape = block.blockFormat()
        if shape.headingLevel():
            shape.setTopMargin(20 if block.position() else 0)
            shape.setBottomMargin(6)
        elif shape.hasProperty(QTextFormat.Property.BlockCodeFence):
            shape.setBackground(QColor(colours().window))
            shape.setNonBreakableLines(False)
        QTextCursor(block).setBlockFormat(shape)

    def _note_pictures(self, block: QTextBlock) -> None:
        for place, character in enumerate(block.text() if "\ufffc" in block.text() else ""):
            if character == "\ufffc":
                cursor = QTextCursor(block)
                cursor.movePosition(QTextCursor.MoveOperation.Right, n=place)
                cursor.movePosition(QTextCursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
                name = cursor.charFormat().toImageFormat().name()
                if not (picture := QImage(str(bundled("docs") / name))).isNull():
                    self._pictures.append((cursor, picture))

    def _fit_pictures(self) -> None:
        """Qt's own shrinking leaves a screenshot speckled."""
        for cursor, picture in self._pictures:
            shape = cursor.charFormat().toImageFormat()
            shape.setWidth(max(40, min(picture.width(), self.width() - 70)))
            pixels = round(shape.width() * self.devicePixelRatioF())
            fitted = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            kind = QTextDocument.ResourceType.ImageResource
            self.document().addResource(kind, QUrl(shape.name()), fitted)
            cursor.setCharFormat(shape)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def find_next(self, wanted: str) -> bool:
        cursor = self.textCursor()
        found = wanted and find(wanted, self.toPlainText(), cursor.selectionEnd())
        if found:
            cursor.setPosition(found[0])
            cursor.setPosition(found[1], QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
        return bool(found)

    def go_to(self, block: QTextBlock) -> None:
        """Bring a paragraph to the top, and mark it."""
        mark, wash = QTextEdit.ExtraSelection(), QTextCharFormat()
        wash.setBackground(QColor(colours().tint))
        mark.cursor = QTextCursor(block)
        self.setTextCursor(mark.cursor)
        mark.cursor.movePosition(
            QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
        )
        mark.format = wash
        self.setExtraSelections([mark])
        layout = self.document().documentLayout()
        layout.documentSize()  # finishes the layout, so that the scroll bar has its full range
        self.verticalScrollBar().setValue(int(layout.blockBoundingRect(block).top()) - 36)


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Shipyard manual")
        self.setWindowFlags(Qt.WindowType.Window)
        self._texts = _pages()
        self._names = list(self._texts)
        self._plain_texts = list(map(plain, self._texts.values()))
        self.reader = _Reader()
        self.pages = QListWidget()
        self.pages.setAccessibleName("Pages of the manual")
        self.pages.setProperty("role", "contents")
        self.pages.setWordWrap(True)
        self.pages.addItems([text.split("\n", 1)[0].lstrip("# ") for text in self._texts.values()])
        self.search = QLineEdit(placeholderText="Search, or a rule’s id", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self._hint = label(role="muted", wrap=True)
        side = framed(column(self.search, self.pages, self._hint, margin=8), "side")
        side.setFixedWidth(letters(self, 29))
        self.lay_out(row(side, self.reader, spacing=1), width=130, lines=54, margin=0)
        self.pages.currentRowChanged.connect(self._turn)
        self.reader.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

    @property
    def page(self) -> str:
        return self._names[self.pages.currentRow()]

    def show_page(self, name: str, heading: str = "") -> None:
        self.pages.setCurrentRow(self._names.index(name))
        for block in self.reader.blocks() if heading else ():
            if block.blockFormat().headingLevel() and _slug(block.text()) == heading:
                self.reader.go_to(block)
                return

    def show_rule(self, rule: str) -> bool:
        """Whether the manual has that rule."""
        name = next((name for name, text in self._texts.items() if _defines(name, text, rule)), "")
        if name:
            self.show_page(name)
            for block in self.reader.blocks():
                if block.text().startswith(rule) and not QTextCursor(block).currentTable():
                    self.reader.go_to(block)
                    break
        return bool(name)

    def _turn(self, place: int) -> None:
        if place >= 0:
            self.reader.show_markdown(self._texts[self._names[place]])
            self.reader.find_next(self.search.text().strip())

    def _follow(self, url: QUrl) -> None:
        name = Path(url.path()).stem or self.page
        if url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
        elif name in self._texts:
            self.search.clear()
            self.show_page(name, url.fragment())

    def _matches(self) -> list[int]:
        wanted = plain(self.search.text().strip())
        return [place for place, text in enumerate(self._plain_texts) if wanted in text]

    def _filter(self, text: str) -> None:
        matches, text = self._matches(), text.strip()
        for place in range(self.pages.count()):
            self.pages.setRowHidden(place, place not in matches)
        self._hint.setText(text and ("Enter finds the next." if matches else "No page has that."))
        if text and matches and not self.show_rule(text.upper()):
            if self.pages.currentRow() not in matches:
                self.pages.setCurrentRow(matches[0])
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find_next(text)

    def _find_next(self) -> None:
        matches, text = self._matches(), self.search.text().strip()
        if matches and text and not self.reader.find_next(text):
            later = (place for place in matches if place > self.pages.currentRow())
            self.pages.setCurrentRow(next(later, matches[0]))
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find_next(text)


def _defines(name: str, text: str, rule: str) -> bool:
    return name in registry.MODULES and bool(RULE_ID.fullmatch(rule)) and f"**{rule}" in text


def open_manual(parent: QWidget, rule: str = "") -> Manual:
    """There is one manual for each main window. It opens at `rule`, else where it was."""
    while above := parent.parentWidget():
        parent = above
    manual = next((m for m in parent.findChildren(Manual) if m.isVisible()), None) or Manual(parent)
    manual.search.clear()
    manual.setWindowState(manual.windowState() & ~Qt.WindowState.WindowMinimized)
    manual.show()
    if not manual.show_rule(rule) and manual.pages.currentRow() < 0:
        manual.pages.setCurrentRow(0)
    manual.reader.setFocus()
    manual.raise_()
    manual.activateWindow()
    return manual
