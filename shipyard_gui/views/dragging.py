"""Ships on their way from the library to a battle."""

from collections.abc import Sequence

from msgspec import json
from PySide6.QtCore import QMimeData

from ..rules.design.ship import Design
from ..storage import files

MIME = "application/x-shipyard-ships"


def to_mime(designs: Sequence[Design]) -> QMimeData:
    data = QMimeData()
    data.setData(MIME, json.encode([files.dumps(design) for design in designs]))
    return data


def from_mime(data: QMimeData) -> list[Design]:
    if not data.hasFormat(MIME):
        return []
    loaded = map(files.loads, json.decode(bytes(data.data(MIME).data())))
    return [design for design in loaded if isinstance(design, Design)]
