"""The user's own folders. Each is made when it is first asked for."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths


def _folder(location: QStandardPaths.StandardLocation, *names: str) -> Path:
    folder = Path(QStandardPaths.writableLocation(location), "Shipyard", *names)
    with suppress(OSError):  # whatever then tries to write there reports it
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def ships_folder() -> Path:
    return _folder(QStandardPaths.StandardLocation.DocumentsLocation, "Ships")


def battles_folder() -> Path:
    return _folder(QStandardPaths.StandardLocation.DocumentsLocation, "Battles")


def data_folder() -> Path:
    """For autosaves, earlier versions and the error log."""
    return _folder(QStandardPaths.StandardLocation.GenericDataLocation)
