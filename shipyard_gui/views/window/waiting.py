"""The bar and the Cancel button that lie over the window during long work."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QWidget

from ...controllers.long_work import wait
from ..widgets import button, label, letters, row, set_style

_Type = QEvent.Type
_INPUT = frozenset(
    (
        *(_Type.KeyPress, _Type.Shortcut, _Type.InputMethod, _Type.ContextMenu, _Type.Wheel),
        *(_Type.MouseButtonPress, _Type.MouseButtonRelease, _Type.MouseButtonDblClick),
        *(_Type.Drop, _Type.Close),
    )
)


class Waiting(QFrame):
    """It takes no focus, and while it is up no window takes any input but its Cancel or Esc."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._home = window
        self.doing, self.bar = label(), QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(letters(self, 24))
        self.cancel = button("Cancel", wait.cancel)
        self.cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.doing, self.bar, self.cancel, margin=12, spacing=12))
        set_style(self, "role", "notice")
        self.hide()
        wait.progressed.connect(self._show)
        wait.ended.connect(self._end)

    def _show(self, doing: str, done: float) -> None:
        self.bar.setRange(0, 100 if done else 0)
        self.bar.setValue(round(done * 100))
        if self.isHidden():
            self.doing.setText(f"{doing}…")
            dialog = QApplication.activeModalWidget() or QApplication.activeWindow()
            over = dialog if dialog and dialog.inherits("QDialog") else self._home
            self.setParent(over)
            self.adjustSize()
            self.move(over.rect().center() - self.rect().center())
            self.show()
            self.raise_()
            if app := QApplication.instance():
                app.installEventFilter(self)

    def _end(self) -> None:
        if app := QApplication.instance():
            app.removeEventFilter(self)
        self.hide()
        self.setParent(self._home)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _INPUT or watched is self.cancel:
            return False
        if isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape:
                wait.cancel()
        elif watched.isWindowType() and kind != _Type.Close:
            return False  # on its way to a widget, which may be the button
        event.setAccepted(kind != _Type.Close)
        return True
