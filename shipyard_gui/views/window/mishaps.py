"""An unexpected exception is logged and shown. The app and its documents carry on."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QDateTime, QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from ... import __version__
from ...model import places
from ..widgets import Notice

_MOST_BYTES = 2**20


def log_path() -> Path:
    return places.data_folder() / "errors.log"


def _log(report: str) -> bool:
    path, when = log_path(), QDateTime.currentDateTime().toString(Qt.DateFormat.ISODate)
    with suppress(OSError):
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{when} Shipyard {__version__} on {sys.platform}\n{report}\n")
        return True
    return False


class Mishaps(QObject):
    _happened = Signal(str)

    def __init__(self, parent: QObject, notice: Notice) -> None:
        super().__init__(parent)
        self._notice = notice
        self._last, self._logged = "", False
        # Queued, since the exception may come from another thread, or from a paint.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.caught
        threading.excepthook = lambda at: self.caught(at.exc_type, at.exc_value, at.exc_traceback)

    def caught(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        from traceback import format_exception

        report = "".join(format_exception(kind, error, trace))
        if report != self._last:  # a fault in painting comes again with every frame
            self._last, self._logged = report, _log(report)
            if sys.stderr:
                sys.stderr.write(report)
        self._happened.emit(f"{kind.__name__}: {error}"[:300])

    def _show(self, what: str) -> None:
        text = f"Something went wrong in Shipyard ({what}). Your work is still here."
        if self._logged:
            text += f" The details are in {log_path()}."
        if self._notice.isHidden() or self._notice.message.text() != text:
            url = QUrl.fromLocalFile(log_path())
            choices = [("Open the log", lambda: QDesktopServices.openUrl(url))] * self._logged
            self._notice.tell(text, *choices, warning=True)
