"""The menu bar, and the buttons beside the tabs."""

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from ...art.icons import icon
from ...model import places, preferences
from .. import theme
from ..guard import REPEATS
from ..keys import key_name, with_control
from ..widgets import Slot, add_action, framed, literal, row, tip
from .sidebar import Sidebar
from .tabs import REDO_KEYS, UNDO_KEYS
from .times import when
from .workspace import Workspace

_SCHEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def _add(menu: QMenu, text: str, triggered: Slot, keys: str = "", picture: str = "") -> QAction:
    action = add_action(menu, text, triggered, keys)
    if picture:
        action.setIcon(icon(picture))
    return action


def _button(action: QAction) -> QToolButton:
    widget = QToolButton()
    widget.setDefaultAction(action)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has its keys, and its place in a menu

    def describe() -> None:
        keys = key_name(action.shortcut())
        name = action.text().replace("&&", "\0").replace("&", "").replace("\0", "&")
        widget.setAccessibleName(name)
        action.setToolTip(tip(f"{name} ({keys})"))

    action.changed.connect(describe)
    describe()
    return widget


class Menus(QObject):
    def __init__(self, window: Workspace, sidebar: Sidebar, menus: list[QMenu]) -> None:
        """Fills `menus`: File, Edit, View and Help."""
        super().__init__(window)
        self._window, self._sidebar, self._help = window, sidebar, menus[-1]
        self._of_page: list[QMenu] = []
        for fill, menu in zip((self._file, self._edit, self._view, self._aid), menus, strict=True):
            fill(menu)

    def buttons(self) -> tuple[QWidget, QWidget]:
        """For the left of the tabs, and for their right."""
        right = (self.new_ship, self.new_battle, self.undo, self.redo, self.save, self.print)
        buttons = {action: _button(action) for action in right}
        for action in (self.undo, self.redo):
            buttons[action].setProperty(REPEATS, True)
        layouts = (row(_button(self.library)), row(*buttons.values(), spacing=2))
        for layout in layouts:
            layout.setContentsMargins(4, 0, 4, 2)
        return framed(layouts[0]), framed(layouts[1])

    def follow(self) -> None:
        """Suit the current tab."""
        page, bar = self._window.page, self._window.menuBar()
        for action in (self.save, self._save_as, self.print, self._close):
            action.setEnabled(page is not None)
        self._versions.menuAction().setEnabled(bool(page and page.document.path))
        self.print.setText(page.print_text if page else "&Print…")
        wanted = page.menus if page else []
        if wanted != self._of_page:
            for menu in self._of_page:
                bar.removeAction(menu.menuAction())
            self._of_page = list(wanted)
            for menu in wanted:
                bar.insertMenu(self._help.menuAction(), menu)

    def _file(self, menu: QMenu) -> None:
        window = self._window
        self.new_ship = _add(menu, "&New ship…", window.new_ship, "Ctrl+N", "new-ship")
        _add(menu, "Ro&ll a ship…", window.roll_ship)
        _add(menu, "New &encounter…", window.new_encounter, "Ctrl+Shift+B", "dice")
        self.new_battle = _add(menu, "New &battle", window.new_battle, "Ctrl+B", "new-battle")
        _add(menu, "New ca&mpaign…", window.new_campaign, picture="campaign")
        _add(menu, "&Open…", window.browse, "Ctrl+O", "open")
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        _add(menu, "Show my ships’ &folder", _show_folder)
        menu.addSeparator()
        self.save = _add(menu, "&Save", window.save, "Ctrl+S", "save")
        self._save_as = _add(menu, "Save &as…", window.save_as, "Ctrl+Shift+S")
        self._versions = menu.addMenu("Earlier &versions")
        self._versions.aboutToShow.connect(self._list_versions)
        menu.addSeparator()
        self.print = _add(menu, "&Print sheet…", window.print_page, "Ctrl+P", "print")
        menu.addSeparator()
        self._close = _add(menu, "&Close", window.close_page, "Ctrl+W")
        _add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        self.undo = self._window.undo.createUndoAction(self, "&Undo")
        self.redo = self._window.undo.createRedoAction(self, "&Redo")
        for action, name, keys in ((self.undo, "undo", UNDO_KEYS), (self.redo, "redo", REDO_KEYS)):
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.setIcon(icon(name))
            menu.addAction(action)
        menu.addSeparator()
        _add(menu, "&Find a ship", self._sidebar.reveal, "Ctrl+F", "search")

    def _view(self, menu: QMenu) -> None:
        window = self._window
        self.library = _add(menu, "Ship &library", self._sidebar.toggle, "Ctrl+L", "library")
        self.library.setCheckable(True)
        _add(menu, "&Start page", window.show_start, "Alt+Home")
        _add(menu, "&Next tab", lambda: window.tabs.step(1), with_control("Tab"))
        _add(menu, "&Previous tab", lambda: window.tabs.step(-1), with_control("Shift+Tab"))
        menu.addSeparator()
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        for scheme, text in _SCHEMES.items():
            chosen = scheme == preferences.scheme()
            group.addAction(add_action(themes, text, lambda s=scheme: _dress(s), checked=chosen))  # type: ignore[misc]

    def _aid(self, menu: QMenu) -> None:
        manual = _add(menu, "&Manual", self._manual, "F1", "help")
        manual.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        _add(menu, "&About Shipyard", self._about).setMenuRole(QAction.MenuRole.AboutRole)

    def _manual(self) -> None:
        from ..manual import cited_rule, open_manual

        open_manual(self._window, cited_rule())

    def _about(self) -> None:
        from .about import About

        About(self._window).open()

    def _list_recent(self) -> None:
        menu, paths = self._recent, preferences.recent()
        menu.clear()
        menu.setToolTipsVisible(True)
        for path in paths:
            action = _add(menu, literal(path.stem), lambda p=path: self._window.open_path(p))  # type: ignore[misc]
            action.setToolTip(tip(str(path)))
        if not paths:
            menu.addAction("Nothing yet").setEnabled(False)

    def _list_versions(self) -> None:
        window, menu = self._window, self._versions
        path = window.page.document.path if window.page else None
        versions = window.filing.versions(path) if path else []
        menu.clear()
        for version in versions:
            _add(menu, when(version.when), lambda p=version.path: window.open_path(p))  # type: ignore[misc]
        hint = "Each opens as a copy" if versions else "None yet: each save keeps the one before"
        menu.addAction(hint).setEnabled(False)


def _show_folder() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(places.ships_folder()))


def _dress(scheme: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    preferences.remember("scheme", scheme)
    theme.apply(app, scheme)
