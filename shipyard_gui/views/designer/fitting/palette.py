"""Each topic's colour and short name, shared by the bar of room and the two lists."""

from PySide6.QtGui import QColor

from ....rules.design import hangars
from ....rules.design.topics import HULL, MODULES, PROTECTION, SENSORS, WEAPONS

_SHELVES = {
    WEAPONS: ("Weapons", "#f0954a"),
    PROTECTION: ("Armour", "#56a8f0"),
    HULL: ("Drives", "#3fbf9a"),
    SENSORS: ("Systems", "#d9b93c"),
    MODULES: ("Modules", "#b48ae8"),
    hangars.TOPIC: ("Craft", "#ee86a6"),
}
SHELVES = tuple(name for name, _ in _SHELVES.values())


def shelf_of(topic: str) -> str:
    """Whatever has no shelf of its own is a system."""
    return _SHELVES.get(topic, _SHELVES[SENSORS])[0]


def topic_colour(topic: str) -> QColor:
    return QColor(_SHELVES.get(topic, _SHELVES[SENSORS])[1])
