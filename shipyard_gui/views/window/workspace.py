"""The documents that are open, each in a tab: opening, saving and closing them."""

import os
from collections.abc import Iterable
from functools import cached_property, partial
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoGroup
from PySide6.QtWidgets import QMainWindow

from ...kinds import KINDS, format_of, page_of
from ...model import places, preferences
from ..typed import all_typed
from ..widgets import Notice
from .tabs import Tabs

if TYPE_CHECKING:  # all of these wait for the first paint
    from ...controllers.filing import Filing, Recovery
    from ...model.document import Document, Named
    from ...model.library import Library
    from ...rules.design.parts import Part
    from ...rules.design.ship import OwnClass
    from ..page import Page
    from .saving import Saving

_MOST_ERRORS = 4  # shown at once, when many files are opened together


class Workspace(QMainWindow):
    """The main window without its frame. The menus, library and start page need no more."""

    adding = Signal()  # a page is about to be
    library_wanted = Signal()  # by a page, or no longer

    def __init__(self) -> None:
        super().__init__()
        self.undo = QUndoGroup(self)
        self.notice, self.tabs = Notice(), Tabs()
        self._copies: dict[str, Page] = {}  # by the sample or earlier version that each began as
        self._passing = ""  # a notice that goes at the next opening or saving
        self.tabs.closing.connect(self.close_page)

    @property
    def page(self) -> "Page | None":
        """The current tab, unless it is the start page."""
        return self.tabs.page

    @property
    def on_battle(self) -> bool:
        return self.page is not None and self.page.document.kind == "battle"

    @cached_property
    def library(self) -> "Library":
        from ...model.library import Library

        return Library(self)

    @cached_property
    def filing(self) -> "Filing":
        from ...controllers.filing import Filing

        filing = Filing(self)
        filing.failed.connect(self._warn)
        return filing

    @cached_property
    def saving(self) -> "Saving":
        from .saving import Saving

        saving = Saving(self, self.filing)
        saving.saved.connect(self._saved)
        saving.spared.connect(self._tell_in_passing)
        saving.not_kept.connect(self._warn)
        saving.failed.connect(self._not_saved)
        return saving

    def show_start(self) -> None:
        self.tabs.setCurrentWidget(self.tabs.start)

    def pages(self) -> list["Page"]:
        return self.tabs.pages()

    def show_page(self, page: "Page") -> None:
        self.tabs.setCurrentWidget(page)

    # Opening

    def new_ship(self) -> None:
        from ...controllers.design import new_design
        from ..designer.gallery import Gallery

        own = self.library.own_classes()
        Gallery(
            self,
            "New ship",
            lambda picked: self.open_value(new_design(picked)),
            own=own,
            roll=self.roll_ship,
        ).open()

    def roll_ship(self) -> None:
        from ..designer.rolling import RollShip

        RollShip(self, lambda design: self.open_value(design, unsaved=True)).open()

    def new_encounter(self) -> None:
        from ..encounters.opening import new_encounter

        if all_typed(self):
            new_encounter(self, self.library, self.page, partial(self.open_value, unsaved=True))

    def new_battle(self) -> "Page":
        from ...play.state import Play
        from ...rules.battle.scenario import new_battle

        return self.open_value(Play(new_battle(preferences.group_book())))

    def new_campaign(self) -> None:
        from ..campaign.settings import ask_for_new

        ask_for_new(self, self)

    def carry_back(self, page: Any) -> None:
        from ..campaign.returning import carry_back

        carry_back(self, page)

    def resume(self, path: Path) -> "Page | None":
        """Open a file or, if the app was cut off with unsaved work on it, that work."""
        if all(page.document.path != path for page in self.pages()):
            for work in self.filing.recoverable():
                if work.file == os.fsencode(path) and work.summary and not work.missing:
                    self.recover(work)
                    return self.page
        return self.open_path(path)

    def browse(self) -> None:
        from ..questions import files_to_open

        recent = preferences.recent()
        folder = recent[0].parent if recent else places.ships_folder().parent
        self.open_paths(files_to_open(self, folder))

    def open_value(self, value: "Named", unsaved: bool = False) -> "Page":
        """Open it in a new tab. Unless `unsaved`, it closes without a question until changed."""
        from ...model.document import Document

        document = Document(value)
        if unsaved:
            document.mark_unsaved()
        self.filing.track(document)
        return self._add(document)

    def open_path(self, path: Path) -> "Page | None":
        """The file's tab, or nothing if it cannot be opened: then the window says why."""
        return next(iter(self.open_paths([path])), None)

    def open_paths(self, paths: Iterable[Path]) -> list["Page"]:
        from ...storage.errors import FileError

        self._clear_passing()
        pages, errors = [], []
        for path in paths:
            try:
                pages.append(self._open(Path(path)))
            except FileError as error:
                errors.append(str(error))
        if len(errors) > _MOST_ERRORS + 1:
            errors[_MOST_ERRORS:] = [f"{len(errors) - _MOST_ERRORS} more files cannot be opened."]
        if errors:
            self._warn("\n".join(errors))
            self._passing = self.notice.message.text()
        return pages

    def recover(self, recovery: "Recovery") -> None:
        from ...storage.errors import FileError

        try:
            self._add(self.filing.recover(recovery))
        except FileError as error:
            self._warn(str(error))

    def _open(self, path: Path) -> "Page":
        real = realpath(path)
        for page in self.tabs.pages():
            document = page.document
            is_its_file = document.path and realpath(document.path) == real
            if is_its_file and not self.filing.has_outgrown(document):
                self.tabs.setCurrentWidget(page)
                self._check_file(page, path)
                return page
            if self._copies.get(real) is page and not (document.path or document.modified):
                self.tabs.setCurrentWidget(page)
                return page
        page = self._add(self.filing.open(path))
        document = page.document
        if not document.path:
            self._copies[real] = page
        elif format_of(document.value.kind).stands_alone(document.value):
            preferences.add_recent(document.path)
        return page

    def _check_file(self, page: "Page", path: Path) -> None:
        from ...storage.files import load

        if (
            not (page.document.modified or page.document.keeper)
            and load(path) != page.document.value
        ):
            self.notice.tell(
                f"{path} was changed by another program or window.",
                ("Reload it", lambda: self.close_page(page) and self.open_path(path)),
            )

    def _add(self, document: "Document") -> "Page":
        self.adding.emit()
        try:
            page: Page = page_of(document.kind)(document, self.library)
            page.join(self)
        except Exception:
            if not document.modified:  # else its autosave may be the only copy
                self.filing.release(document)
            raise
        document.setParent(page)
        page.opening.connect(self._open_unsaved)
        page.library_wanted.connect(self.library_wanted)
        page.keeping.connect(self.keep)
        page.encounter_wanted.connect(self.new_encounter)
        page.save_wanted.connect(self.save)
        self.undo.addStack(document.undo)
        self.tabs.add(page, KINDS[document.kind].icon)
        page.setFocus()
        return page

    def _open_unsaved(self, value: "Named") -> None:
        self.open_value(value, unsaved=True)

    # Saving, printing and closing

    def save(self) -> bool:
        return self.page is not None and all_typed(self) and self.saving.save(self.page.document)

    def save_as(self) -> bool:
        return self.page is not None and all_typed(self) and self.saving.save_as(self.page.document)

    def save_to(self, document: "Document", path: Path) -> bool:
        return self.saving.write(document, path)

    def keep(self, value: "OwnClass | Part") -> None:
        """Save a class or a part in the library."""
        if self.saving.keep(value, self.library.file_of(value)):
            where = "New ship, under Yours" if value.kind == "class" else "the catalogue"
            self._tell_in_passing(f"Saved “{value.name}” as a {value.kind}. It is in {where}.")

    def _saved(self) -> None:
        self._clear_passing()
        self.library.refresh()

    def _not_saved(self, why: str, document: "Document") -> None:
        def elsewhere() -> None:
            if any(page.document is document for page in self.tabs.pages()):
                self.saving.save_as(document)

        self.notice.tell(why, ("Save somewhere else…", elsewhere), warning=True)
        self._passing = why

    def print_page(self) -> None:
        if self.page and all_typed(self):
            self.page.print_out()

    def close_page(self, page: "Page | None" = None) -> bool:
        """Close a tab, by default the current one, unless the user thinks better of it."""
        page = page or self.page
        if page not in self.tabs.pages() or page is None or not self._may_close(page):
            return False
        self._drop(page)
        return True

    def _may_close(self, page: "Page") -> bool:
        if page.document.modified or self.filing.has_lost_its_file(page.document):
            self.tabs.setCurrentWidget(page)
        return self.saving.may_close(page.document)

    def _drop(self, page: "Page") -> None:
        page.shut()
        self.filing.release(page.document)
        self.undo.removeStack(page.document.undo)
        self.tabs.removeTab(self.tabs.indexOf(page))
        self._copies = {source: copy for source, copy in self._copies.items() if copy is not page}
        page.deleteLater()

    def _warn(self, text: str) -> None:
        self.notice.tell(text, warning=True)

    def _tell_in_passing(self, text: str) -> None:
        self.notice.tell(text)
        self._passing = text

    def _clear_passing(self) -> None:
        if self.notice.message.text() == self._passing:
            self.notice.hide()
