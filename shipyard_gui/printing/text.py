"""Type: styles, measuring and wrapping. Nothing here depends on the device that is painted."""

import re
from functools import cache, lru_cache

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout, QTextOption

SMALLEST = 7
_FAMILIES = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Liberation Sans", "Arial", "DejaVu Sans")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_REMEMBERED = 20_000


class Style(Struct, frozen=True, cache_hash=True):
    size: int
    bold: bool = False
    grey: int = 0  # 0 is black, 255 white

    @property
    def leading(self) -> float:
        return self.size * 1.28


SMALL = Style(SMALLEST)
MUTED = Style(SMALLEST, grey=70)
STRONG = Style(SMALLEST, bold=True)


@cache
def _family() -> str:
    return next(filter(QFontDatabase.hasFamily, _FAMILIES), QFont().defaultFamily())


@cache
def font(style: Style) -> QFont:
    """Unhinted, so that a line is as long on the screen as on paper."""
    # Noto Sans may lack a minus sign. Its Math has no bold, which a PDF would fake by doubling.
    made = QFont([_family(), "DejaVu Sans" if style.bold else "Noto Sans Math"])
    made.setPixelSize(style.size)
    made.setBold(style.bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    made.setFeature(QFont.Tag("liga"), 0)  # a ligature cannot be searched for
    return made


@cache
def _metrics(style: Style) -> QFontMetricsF:
    return QFontMetricsF(font(style))


@lru_cache(maxsize=_REMEMBERED)
def measure(text: str, style: Style) -> float:
    return _metrics(style).horizontalAdvance(text)


def _broken(paragraph: str, style: Style, width: float) -> list[str]:
    if measure(paragraph, style) <= width:
        return [paragraph]
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout = QTextLayout(paragraph, font(style))
    layout.setTextOption(option)
    units, lines = paragraph.encode("utf-16-le"), []  # Qt counts in UTF-16
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    return lines


@lru_cache(maxsize=_REMEMBERED)
def wrap(text: str, style: Style, width: float) -> tuple[str, ...]:
    """The lines of `text`. A word that is too long for one is broken."""
    paragraphs = (_CONTROLS.sub(" ", paragraph) for paragraph in text.splitlines())
    lines = (line for paragraph in paragraphs for line in _broken(paragraph, style, width))
    return tuple(line.replace("\xa0", " ") for line in lines)  # as a search would be typed


def shortened(text: str, style: Style, width: float) -> str:
    """One line, which loses its middle if it must: a copy's number is at the end of its name."""
    plain = _CONTROLS.sub(" ", " ".join(text.splitlines()))
    if measure(plain, style) <= width:
        return plain
    return _metrics(style).elidedText(plain, Qt.TextElideMode.ElideMiddle, width)
