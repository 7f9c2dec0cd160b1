"""The light and dark looks."""

from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from ..paths import bundled


class Colours(NamedTuple):
    window: str
    panel: str  # cards and lists
    base: str  # what is typed into
    raised: str  # buttons
    hover: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str  # legible as text
    fill: str  # the accent under white text
    tint: str  # the accent as a wash
    good: str
    fair: str
    bad: str
    warm: str  # `bad` as a wash

    @property
    def dark(self) -> bool:
        return self is DARK

    def health(self, share: float) -> QColor:
        return QColor(self.good if share > 0.5 else self.fair if share > 0.25 else self.bad)


DARK = Colours(
    *("#141922", "#1b222e", "#10141c", "#262f3f", "#303b4e", "#2e384a", "#e6ebf3", "#9aa7ba"),
    *("#5b687c", "#6cb8ff", "#1f6fd0", "#1b3049", "#4fd1a1", "#f0c04a", "#ff8072", "#3a2024"),
)
LIGHT = Colours(
    *("#f1f3f7", "#ffffff", "#ffffff", "#fafbfd", "#e3e8f0", "#d0d6e0", "#1a2230", "#566277"),
    *("#9aa4b4", "#125fbd", "#1a68c7", "#dfecfc", "#0c7f58", "#946500", "#c0301f", "#fdeae7"),
)


def colours() -> Colours:
    """The colours in use. A widget that keeps any should ask again on a PaletteChange event."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def _palette(look: Colours) -> QPalette:
    palette = QPalette(QColor(look.raised), QColor(look.window))
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for part, colour in (
        *((part, look.text) for part in texts),
        (role.Base, look.panel),
        (role.AlternateBase, look.window),
        (role.ToolTipBase, look.raised),
        (role.PlaceholderText, look.muted),
        (role.Highlight, look.fill),
        (role.HighlightedText, "white"),
        (role.Link, look.accent),
        (role.Mid, look.line),
    ):
        palette.setColor(part, QColor(colour))
    for part in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(look.faint))
    return palette


def apply(app: QApplication, scheme: str = "system") -> None:
    """Dress the app. Call it again when the choice or the system's scheme changes."""
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    look = DARK if scheme == "dark" or (scheme == "system" and system_is_dark) else LIGHT
    folder = bundled("resources") / "controls"
    size = app.font().pointSizeF()
    sheet = Template((folder / "style.qss").read_text(encoding="utf-8")).substitute(
        look._asdict(), folder=folder.as_posix(), title=size * 1.45, small=size * 0.88
    )
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(look))
    app.setStyleSheet(sheet)
