"""The designer's tab: the form, beside the fitting view or the sheet, the charts and the faults."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QMenu,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from ...art.icons import icon
from ...controllers.design import DesignController, copy_of
from ...model import preferences
from ...model.document import Document
from ...model.library import Library
from ...printing.pictures import is_picture
from ...rules.design.fields import Field
from ...rules.design.ship import NAME, Design, class_of, template
from ...rules.registry import MODULES, book, books
from ...rules.values import Table
from ..asking import FormDialog
from ..keys import key_name
from ..page import Page
from ..printing.sheet_view import SheetView
from ..tasks import tasks_menu
from ..typed import all_typed
from ..widgets import (
    STRETCH,
    Bar,
    Notice,
    add_action,
    button,
    column,
    framed,
    label,
    letters,
    literal,
    row,
    scrolling,
    switch,
    tip,
)
from .faults import Faults
from .fitting.view import FittingView
from .form import DesignForm
from .points_meter import PointsMeter

if TYPE_CHECKING:
    from ..charts.design_charts import DesignCharts


def _picture_in(data: QMimeData) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next((path for path in paths if is_picture(path)), None)


class DesignerPage(Page):
    print_text = "&Print sheet…"

    def __init__(self, document: Document[Design], library: Library) -> None:
        super().__init__(document)
        self.controller, self._library = DesignController(document), library
        self.book_id = ""  # of the sheet, the charts and the forecast
        self._limit = 0  # in points, as last shown
        self._own_book = document.value.made_for  # shown until the user picks a book
        self.charts: DesignCharts | None = None
        self.form = DesignForm(self.controller, library)
        self.fitting = FittingView(self.controller, library)
        self.fitting.revealing.connect(self._reveal)
        self.fitting.opening.connect(self.opening)
        self.fitting.keeping.connect(self.keeping)
        self.form.keeping.connect(self.keeping)
        library.changed.connect(self.fitting.stock)
        self.sheet, self.faults, self.notice = SheetView(), Faults(), Notice()
        self.form.identity.refused.connect(partial(self.notice.tell, warning=True))
        self.points = PointsMeter()
        self.points.limit_changed.connect(self._refresh)
        self._make_controls()
        self._lay_out()
        self.menus = [self._ship_menu(), tasks_menu(self, lambda: document.value)]
        self.setAcceptDrops(True)
        document.changed.connect(self._refresh)
        document.filed.connect(self._show_filing)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)
        self._follow_view()
        self._follow_filter()
        self._show_filing()
        if document.kind == "class":
            self.notice.tell("This is a class. Ships made from it earlier will not change.")
        name = self.form.identity.name.box
        self.setFocusProxy(name)
        if document.path is None:
            name.selectAll()

    def print_out(self) -> None:
        from ..printing.dialogs import print_sheets

        if all_typed(self):
            print_sheets(self.window(), [self.document.value], self.book_id)

    def _make_controls(self) -> None:
        self.book_buttons, group = {}, QButtonGroup(self)
        for each in books():
            choice = self.book_buttons[each.id] = switch(each.title, each.summary)
            choice.clicked.connect(partial(self._choose_book, each.id))
            group.addButton(choice)
        self.all_books = switch("+ Other books", "Show the other rulebooks’ fields too.")
        self.all_books.clicked.connect(self._choose_all)
        self.parts_menu = QMenu(self)
        self.parts_menu.aboutToShow.connect(self._list_parts)
        self.parts_button = QPushButton("Go to")
        self.parts_button.setToolTip(
            tip(f"Jump to the weapons, the crew or another part ({key_name('Ctrl+G')})")
        )
        self.parts_button.setMenu(self.parts_menu)
        self.fitting_button = switch("Fitting", "Its parts, its room and the catalogue.")
        self.sheet_button = switch("Sheet", "Its record sheet, as it will print.")
        views = QButtonGroup(self)
        for choice in (self.fitting_button, self.sheet_button):
            views.addButton(choice)
            choice.clicked.connect(self._choose_view)
        self.compare_button = button("Compare…", self.compare)
        self.compare_button.setToolTip(tip("Beside up to three other ships, with their odds."))
        self.charts_button = switch("Charts", "Hit chance and damage by range, against any ship.")
        self.charts_button.setIcon(icon("chart"))
        self.charts_button.clicked.connect(self.toggle_charts)
        self.forecast_button = button("Forecast…", self.forecast)
        self.forecast_button.setToolTip(tip("Its chance of beating other ships, as bots play."))
        self.class_button = button("Save as a class…", self.save_as_class)
        self.class_button.setToolTip(tip("Keep it for new ships to start from."))
        if self.document.kind == "class":
            self.class_button.hide()
        self.encounter_button = button("Encounter…", self.encounter_wanted.emit)
        self.encounter_button.setToolTip(tip("Three fair missions for this ship, ready to play."))
        self.print_button = button("Print…", self.print_out)
        self.save_button = button("Save", self.save_wanted.emit, primary=True)

    def _lay_out(self) -> None:
        choices = row(
            label("Rulebook", "muted"),
            row(*self.book_buttons.values(), spacing=2),
            self.all_books,
            self.parts_button,
            STRETCH,
            spacing=8,
        )
        buttons = (
            self.points,
            self.class_button,
            self.encounter_button,
            self.print_button,
            self.save_button,
        )
        bar = Bar(choices, row(STRETCH, *buttons, spacing=8))
        self._previews = QSplitter(Qt.Orientation.Vertical)
        self._views = QStackedWidget()
        self._views.addWidget(scrolling(self.fitting))
        self._views.addWidget(self.sheet)
        self._previews.addWidget(self._views)
        tools = Bar(
            row(self.fitting_button, self.sheet_button, STRETCH, spacing=2),
            row(STRETCH, self.charts_button, self.compare_button, self.forecast_button, spacing=4),
        )
        tools.layout().setContentsMargins(8, 3, 10, 3)  # type: ignore[union-attr]
        beside = column(tools, self._previews, self.faults, spacing=0)
        beside.setStretch(1, 1)
        halves = QSplitter()
        halves.addWidget(self.form)
        halves.addWidget(framed(beside))
        halves.setStretchFactor(1, 1)
        halves.setSizes([preferences.recall("designer/width", letters(self, 59)), 1])
        halves.splitterMoved.connect(lambda at, _: preferences.remember("designer/width", at))
        for splitter in (halves, self._previews):
            splitter.setHandleWidth(1)
            splitter.setChildrenCollapsible(False)
        layout = column(bar, self.notice, halves, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def _ship_menu(self) -> QMenu:
        menu, identity = QMenu("&Ship", self), self.form.identity
        add_action(menu, "&Duplicate", self.duplicate, "Ctrl+D").setIcon(icon("duplicate"))
        add_action(menu, "&Save as a class…", self.save_as_class)
        add_action(menu, "Change &class…", identity.change_class)
        add_action(menu, "Choose a &picture…", identity.choose_picture).setIcon(icon("picture"))
        add_action(menu, "&Go to…", self.parts_button.showMenu, "Ctrl+G")
        menu.addSeparator()
        add_action(menu, "Fi&tting or sheet", self.flip_view, "Ctrl+E")
        add_action(menu, "Co&mpare…", self.compare, "Ctrl+Shift+C")
        self._charts_action = add_action(menu, "C&harts", self.toggle_charts, "Ctrl+K", False)
        add_action(menu, "&Forecast…", self.forecast, "Ctrl+Shift+F")
        add_action(menu, "&Limit in points…", self.points.ask_limit)
        menu.addSection("Rulebook")
        for number, each in enumerate(books(), 1):
            add_action(
                menu, literal(each.title), self.book_buttons[each.id].click, f"Ctrl+{number}"
            )
        return menu

    def _list_parts(self) -> None:
        self.parts_menu.clear()
        for title in self.form.parts():
            add_action(self.parts_menu, f"&{title}", partial(self.form.go_to, title))

    def duplicate(self) -> None:
        if all_typed(self):
            self.opening.emit(copy_of(self.document.value))

    def save_as_class(self) -> None:
        def keep(values: Table) -> bool:
            name = values["name"].strip()
            if name:
                self.keeping.emit(class_of(self.document.value, name))
            return bool(name)

        if all_typed(self):
            name = Field("name", "Name of the class", NAME, self.document.value.name)
            note = "New ships can start from it. Each takes a copy of all that this one has now."
            FormDialog(self, "Save as a class", (name,), "Save", keep, note)

    def compare(self) -> None:
        from .compare import Compare

        if all_typed(self):
            design = self.document.value
            plain = replace(template(design.outline), name=f"Plain {design.outline.lower()}")
            Compare(self, [design, plain], self.book_id, self._library.to_compare).show()

    def flip_view(self) -> None:
        (self.sheet_button if self.fitting_button.isChecked() else self.fitting_button).click()

    def forecast(self) -> None:
        from ..forecast.dialog import open_design_forecast

        if all_typed(self):
            open_design_forecast(
                self, self.document.value, self.book_id, self._library.to_compare()
            )

    def toggle_charts(self) -> None:
        preferences.remember("designer/charts", not preferences.recall("designer/charts", False))
        self._follow_charts()

    def shut(self) -> None:
        if self.charts:
            self.charts.shut()
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if child.isWindow():
                child.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_filter()  # another tab may have changed it
        if self.sheet_button.isChecked() != preferences.recall("designer/sheet", False):
            self._follow_view()
        if self._limit != preferences.points_limit():
            self._refresh()
        self._follow_charts()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _picture_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _picture_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.form.identity.take_picture(path)

    def _choose_book(self, book_id: str, _checked: bool = True) -> None:
        preferences.remember("book", book_id)
        self._library.book_changed.emit()
        self._own_book = ""
        self._follow_filter()

    def _choose_all(self, wanted: bool) -> None:
        preferences.remember("designer/all", wanted)
        self._follow_filter()

    def _choose_view(self) -> None:
        preferences.remember("designer/sheet", self.sheet_button.isChecked())
        self._follow_view()

    def _follow_view(self) -> None:
        wants_sheet = preferences.recall("designer/sheet", False)
        (self.sheet_button if wants_sheet else self.fitting_button).setChecked(True)
        self._views.setCurrentIndex(int(wants_sheet))
        if self.book_id:
            self._refresh()

    def _reveal(self, field: Field, place: int | None) -> None:
        self.form.reveal(self.book_id, field, place)

    def _follow_filter(self) -> None:
        book_id = self._own_book or preferences.group_book()
        every = preferences.recall("designer/all", False)
        shown = tuple(map(book, MODULES if every else [book_id]))
        if (book_id, shown) != (self.book_id, self.form.books):
            self.book_id = book_id
            self.book_buttons[book_id].setChecked(True)
            self.all_books.setChecked(every)
            self.form.show_books(shown)
            self._refresh()

    def _follow_charts(self) -> None:
        wanted = preferences.recall("designer/charts", False)
        self.charts_button.setChecked(wanted)
        self._charts_action.setChecked(wanted)
        if wanted and self.charts is None:
            from ..charts.design_charts import DesignCharts

            self.charts = DesignCharts(self._library.to_compare)
            self._previews.addWidget(self.charts)
            self._previews.setSizes([1200, 1000])
            self.charts.show_design(self.document.value, self.book_id)
        if self.charts:
            self.charts.setVisible(wanted)

    def _refresh(self) -> None:
        design, self._limit = self.document.value, preferences.points_limit()
        self.form.refresh()
        self.points.show_design(design, self.book_id)
        if self.sheet_button.isChecked():
            self.sheet.show_design(design, self.book_id)
            self.faults.show_faults(design, self.form.books)
        else:
            self.fitting.show_design(design, self.book_id, self._limit)
            self.faults.show_faults(design, self.form.books, room_shown=self.book_id)
        if self.charts:
            self.charts.show_design(design, self.book_id)

    def _show_filing(self) -> None:
        path, modified = self.document.path, self.document.modified
        new = not (path or self.document.keeper)
        self.save_button.setText("Save to library" if new else "Save" if modified else "Saved")
        widest = max(self.save_button.minimumWidth(), self.save_button.sizeHint().width())
        self.save_button.setMinimumWidth(widest)  # or saving would move the buttons beside it
        self.save_button.setEnabled(modified or new)
        self.save_button.setToolTip(tip(str(path or "")))

    def _focus_moved(self) -> None:
        self.controller.end_run()
