"""The user's own folders. Each is made when it is first asked for."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from ..kinds import KINDS


def _folder(location: QStandardPaths.StandardLocation, *names: str) -> Path:
    folder = Path(QStandardPaths.writableLocation(location), "Shipyard", *names)
    with suppress(OSError):  # whatever then tries to write there reports it
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def folder_for(kind: str) -> Path:
    """Where new documents of one kind go."""
    return _folder(QStandardPaths.StandardLocation.DocumentsLocation, KINDS[kind].folder)


def ships_folder() -> Path:
    return folder_for("ship")


def battles_folder() -> Path:
    return folder_for("battle")


def data_folder() -> Path:
    """For autosaves, earlier versions and the error log."""
    return _folder(QStandardPaths.StandardLocation.GenericDataLocation)
