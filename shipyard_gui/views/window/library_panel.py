"""The searchable ship library at the side of the window."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QDrag, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListView, QMenu, QWidget

from ...art.icons import icon
from ...art.ships import ship_icon
from ...controllers.design import copy_of, new_design
from ...kinds import format_of
from ...model import preferences
from ...model.library import Library, by_faction
from ...rules.design.classes import CLASSES
from ...rules.design.ship import Design, book_for, template
from ...rules.values import counted
from ...search import Index
from ...storage.library import Listed
from ..dragging import to_mime
from ..theme import colours
from ..widgets import add_action, column, label
from .library_list import Row, RowPainter, Rows
from .workspace import Workspace

OWN, SAMPLES, PLAIN = "Your ships", "Sample ships", "Plain classes"
OWN_CLASSES, PARTS = "Your classes", "Your parts"
_HEADINGS = (OWN, OWN_CLASSES, PARTS, SAMPLES, PLAIN)
MOST_OPENED = 20  # tabs at one go
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def _row(entry: Listed, file: str) -> Row:
    """A ship is described by its class or, if it needs telling from another, its `file`."""
    design, part = entry.design, entry.part
    if part:
        detail = f"{format_of(entry.kind).summary(part)} · {part.words}"
        return Row(part.name or "Unnamed", detail, None, entry.path, kind=entry.kind)
    if design is None:
        return Row(entry.path.name, entry.error, None, entry.path, kind=entry.kind, broken=True)
    detail = f"Class · {design.outline} hull" if entry.kind == "class" else design.class_name
    name = design.name or "Unnamed"
    return Row(name, file or detail or "No class", design, entry.path, kind=entry.kind)


def _words_of(row: Row) -> tuple[str, str]:
    if design := row.design:
        about = f"{design.class_name} {design.ship_class} {design.faction} {design.notes}"
    else:
        about = "broken" if row.broken else row.kind
    return row.name, f"{row.detail} {about}"


def _groups(library: Library) -> dict[str, list[Row]]:
    """By heading. Broken files come first under theirs, where they will be noticed."""
    entries = (*library.own, *library.classes, *library.parts)
    rows = [_row(entry, library.clashes.get(entry.path, "")) for entry in entries]
    loose = [row for row in rows if not (row.design and row.design.faction.strip())]
    loose.sort(key=lambda row: not row.broken)
    groups = {OWN: [row for row in loose if row.kind == "ship"]}
    for faction, members in by_faction(rows, lambda row: row.design).items():
        groups[f"{faction} faction" if faction in _HEADINGS else faction] = members
    return groups | {
        OWN_CLASSES: [row for row in loose if row.kind == "class"],
        PARTS: [row for row in loose if row.kind == "part"],
        SAMPLES: [_row(entry, "") for entry in library.samples],
        PLAIN: [Row(name, kind.role, template(name)) for name, kind in CLASSES.items()],
    }


class _Search(QLineEdit):
    left = Signal()  # downwards, for the list

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.left.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class _List(QListView):
    chosen = Signal()

    def __init__(self, rows: Rows) -> None:
        super().__init__()
        self._rows = rows
        self.setAccessibleName("Ship library")
        self.setModel(rows)
        self.setItemDelegate(RowPainter(self))
        self.setUniformItemSizes(True)
        self.setDragEnabled(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def picked(self) -> list[Row]:
        places = sorted(index.row() for index in self.selectedIndexes())
        return [self._rows.rows[place] for place in places]

    def designs(self) -> list[Design]:
        return [row.design for row in self.picked() if row.design]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        if designs := self.designs():
            drag = QDrag(self)
            drag.setMimeData(to_mime(designs))
            drag.setPixmap(ship_icon(designs[0], QColor(colours().accent)).pixmap(48, 48))
            drag.setHotSpot(QPoint(24, 24))
            drag.exec(Qt.DropAction.CopyAction)


class LibraryPanel(QWidget):
    def __init__(self, window: Workspace) -> None:
        super().__init__()
        self._window = window
        self._groups: dict[str, Index[Row]] = {}
        self._shut = set(preferences.recall("library/folded", []))
        self.rows = Rows(self)
        self.list = _List(self.rows)
        self.search = _Search()
        self.search.setPlaceholderText("Find a ship")
        self.search.setAccessibleName("Find a ship by its name, class, faction or notes")
        self.search.setClearButtonEnabled(True)
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._hint = label(role="muted", wrap=True)
        self._hint.setContentsMargins(10, 6, 10, 8)
        self.setLayout(column(column(self.search, margin=7), self.list, self._hint, spacing=0))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._filter)
        self.search.left.connect(self._enter_list)
        self.search.returnPressed.connect(self._use_first)
        self.list.chosen.connect(self._enter)
        self.list.clicked.connect(self._fold)
        self.list.doubleClicked.connect(self._double_clicked)
        self.list.customContextMenuRequested.connect(self._pop_up)
        window.library.changed.connect(self._read)
        window.tabs.currentChanged.connect(self._advise)
        window.tabs.currentChanged.connect(self._follow_page)
        window.library.book_changed.connect(self._follow_book)
        self._follow_page()
        self._read()

    def _follow_page(self) -> None:
        """A battle has a rulebook of its own, which can change."""
        if (page := self._window.page) and self._window.on_battle:
            page.document.changed.connect(self._follow_book, Qt.ConnectionType.UniqueConnection)
        self._follow_book()

    def _follow_book(self) -> None:
        if self.rows.book_id != (book_id := self._book_id()):
            self.rows.book_id = book_id
            self.list.viewport().update()

    def _read(self) -> None:
        library = self._window.library
        if library.loaded:
            self._groups = {
                title: Index(rows, _words_of) for title, rows in _groups(library).items()
            }
        self._filter_in_place()

    def _filter_in_place(self) -> None:
        """Keep the selection and the scroll position."""
        picked = {row.path or row.name for row in self.list.picked()}
        scrolled = self.list.verticalScrollBar().value()
        self._filter()
        selection = QItemSelection()
        for place, shown in enumerate(self.rows.rows if picked else ()):
            if (shown.path or shown.name) in picked:
                selection.select(self.rows.index(place), self.rows.index(place))
        self.list.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        if scrolled:
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)

    def _filter(self) -> None:
        words, shown = self.search.text().strip(), []
        for title, index in self._groups.items():
            found = index.matching(words)
            folded = title in self._shut and not words
            if found:
                shown.append(Row(f"{title} · {len(found):,}", "", folded=folded))
                shown += () if folded else found
            elif title == OWN and not (words or self._window.library.own):
                shown.append(Row(title, "Ships that you save appear here"))
        self.rows.show(shown)
        self._advise()

    def _advise(self) -> None:
        if self._groups and not self.rows.rows:
            self._hint.setText("No ship matches.")
        elif self._window.on_battle:
            self._hint.setText("Drag ships onto the board, or double-click to add one.")
        else:
            self._hint.setText("Double-click a ship to open it.")

    def _fold(self, index: QModelIndex) -> None:
        if index.isValid() and (heading := self.rows.rows[index.row()]).is_heading:
            self._shut ^= {heading.name.rsplit(" · ", 1)[0]}
            preferences.remember("library/folded", sorted(self._shut))
            self._filter_in_place()
            self.list.setCurrentIndex(self.rows.index(index.row()))

    def _select_first(self) -> None:
        ships = (place for place, row in enumerate(self.rows.rows) if not row.is_heading)
        self.list.setCurrentIndex(self.rows.index(next(ships, 0)))

    def _enter_list(self) -> None:
        self._select_first()
        self.list.setFocus()

    def _use_first(self) -> None:
        self._select_first()
        self._use()

    def _enter(self) -> None:
        if self.list.picked():
            self._use()
        else:
            self._fold(self.list.currentIndex())

    def _double_clicked(self, index: QModelIndex) -> None:
        if not self.rows.rows[index.row()].is_heading:
            self._use()

    def _use(self) -> None:
        if self._window.on_battle and self.list.designs():
            self._add_to_battle()
        else:
            self._open()

    def _too_many(self) -> bool:
        if too_many := len(self.list.picked()) > MOST_OPENED:
            self._window.notice.tell(f"Pick at most {MOST_OPENED} ships to open at once.")
        return too_many

    def _open(self) -> None:
        """A class gives a new ship."""
        picked = [] if self._too_many() else self.list.picked()
        self._window.open_paths(row.path for row in picked if row.path and not row.is_class)
        for row in picked:
            if row.design and (row.is_class or not row.path):
                self._window.open_value(new_design(row.design))

    def _edit_classes(self) -> None:
        picked = [] if self._too_many() else self.list.picked()
        self._window.open_paths(row.path for row in picked if row.path and row.is_class)

    def _compare(self) -> None:
        from ...analysis.comparison import MOST_COMPARED
        from ..designer.compare import Compare

        window, designs = self._window, self.list.designs()
        if len(designs) > MOST_COMPARED:
            window.notice.tell(f"Pick at most {MOST_COMPARED} ships to compare.")
        else:
            Compare(window, designs, self._book_id(), window.library.to_compare).show()

    def _book_id(self) -> str:
        window, page = self._window, self._window.page
        in_play = page.document.value.battle.book if page and window.on_battle else ""
        return in_play or preferences.group_book()

    def _duplicate(self) -> None:
        for design in [] if self._too_many() else self.list.designs():
            self._window.open_value(copy_of(design), unsaved=True)

    def _add_to_battle(self) -> None:
        window, designs = self._window, self.list.designs()
        page = window.page if window.on_battle else window.new_battle()
        page.add_designs(designs)  # type: ignore[union-attr]

    def _print(self) -> None:
        from ..printing.dialogs import print_sheets

        designs = self.list.designs()
        print_sheets(self._window, designs, book_for(designs, self._book_id()))

    def _pop_up(self, at: QPoint) -> None:
        if not self.list.picked():
            return
        menu, count = QMenu(self), len(self.list.designs())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picked = self.list.picked()
        if all(row.broken for row in picked):
            add_action(menu, "&Show what is wrong", self._open)
        elif all(row.is_class for row in picked):
            add_action(menu, "&New ship of this class", self._open)
            add_action(menu, "&Edit the class", self._edit_classes)
        else:
            add_action(menu, "&Open", self._open)
        if count:
            battle = "this" if self._window.on_battle else "a new"
            sheets = "sheet" if count == 1 else counted(count, "sheet")
            add_action(menu, "&Duplicate", self._duplicate)
            add_action(menu, f"&Add to {battle} battle", self._add_to_battle)
            add_action(menu, "&Compare…", self._compare)
            add_action(menu, f"&Print {sheets}…", self._print)
        menu.popup(self.list.viewport().mapToGlobal(at))
