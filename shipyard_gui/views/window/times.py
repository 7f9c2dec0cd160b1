"""A moment in the user's own language and clock."""

from datetime import datetime

from PySide6.QtCore import QDateTime, QLocale


def when(moment: datetime) -> str:
    locale, stamp = QLocale(), QDateTime.fromSecsSinceEpoch(int(moment.timestamp()))
    clock = "h:mm:ss ap" if "a" in locale.timeFormat().lower() else "HH:mm:ss"
    year = "" if moment.year == datetime.now().year else " yyyy"
    return locale.toString(stamp, f"ddd d MMM{year}, {clock}")
