"""What the start page offers: work to recover or resume, recent files and sample battles."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from ...art.icons import icon
from ...art.scenery import draw_scenery
from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...controllers.filing import Recovery
from ...kinds import KINDS
from ...model import places, preferences
from ...paths import bundled
from ...rules.design.ship import template
from ...rules.registry import TITLES
from ...storage.samples import Sample, samples
from .. import questions
from ..tiles import Tile, paint_space
from ..widgets import Line, button, clear, column, framed, label, row, tip
from .times import when
from .workspace import Workspace

_ACROSS = 3
_RECENT_SHOWN = 6
# The banner's ships: class, then centre and size in banner heights from its top right corner.
_FLEET = (
    ("Corvette", 3.3, 0.3, 0.42),
    ("Frigate", 3.0, 0.74, 0.56),
    ("Battlecruiser", 2.0, 0.48, 1.3),
    ("Fast attack craft", 1.2, 0.84, 0.26),
)


def paint_fleet(painter: QPainter, rect: QRect) -> None:
    def square(x: float, y: float, size: float) -> QRectF:
        unit = rect.height()
        return QRectF(
            rect.right() - (x + size / 2) * unit, (y - size / 2) * unit, *[size * unit] * 2
        )

    draw_scenery(painter, "planet", square(0.35, 0.75, 1.5))
    for name, *place in _FLEET:
        if square(*place).left() >= rect.left():
            draw_ship(painter, template(name), square(*place), QColor(side_colour(0)), 80)


def _paint_battle(sample: Sample, painter: QPainter, rect: QRect) -> None:
    """The first side's largest ships facing the others'."""
    paint_space(painter, rect, len(sample.name))
    for side, way in enumerate((-1, 1)):
        reach = rect.height() * 0.14
        for ship in (ship for ship in sample.ships if ship.first_side == (side == 0)):
            size = rect.height() * min(1.1, 0.5 + ship.mass * 0.06)
            if reach + size > rect.width() / 2:
                break
            place = QRectF(0, 0, size, size)
            place.moveCenter(QRectF(rect).center())
            place.translate(way * (reach + size / 2), 0)
            colour = QColor(side_colour(side))
            draw_ship(painter, template(ship.ship_class), place, colour, -90 * way)
            reach += size


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(10)
    for place in range(_ACROSS):
        grid.setColumnStretch(place, 1)
    return grid


class StartLists(QWidget):
    def __init__(self, window: Workspace) -> None:
        super().__init__()
        self._window = window
        self._recoveries = window.filing.recoverable()
        self._left_open = preferences.recall_paths("window/open")
        self._work, self._recent, self._samples = column(spacing=8), _grid(), _grid()
        self._recent_heading = label("Recent", "heading")
        self._campaign = column()
        self.setLayout(
            column(
                self._campaign,
                self._work,
                self._recent_heading,
                self._recent,
                label("Samples, ready to play", "heading"),
                self._samples,
                spacing=8,
            )
        )
        self.samples: list[Tile] = []
        self._list_samples()
        if self._recoveries and window.page and window.notice.isHidden():
            text = "The start page has unsaved work from when Shipyard was last cut off."
            window.notice.tell(text, ("Show it", window.show_start))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._list_work()
            self._lead_with_campaign()
            self._list_recent()

    def _sample_campaign(self) -> Tile:
        return Tile(
            "The Tarn Run",
            "Three linked missions. The Kestrel keeps her damage, her people and her prizes.",
            partial(self._window.open_path, bundled("ships") / "campaigns" / "the-tarn-run.toml"),
            icon("campaign").paint,
            tag="A ZeroSpace campaign",
        )

    def _lead_with_campaign(self) -> None:
        clear(self._campaign)
        if path := preferences.last_campaign():
            from .campaign_lead import campaign_lead

            lead = campaign_lead(self._window, path)
            self._campaign.addWidget(lead)
            lead.setFocus()

    def _list_samples(self) -> None:
        """Each book's battles run down a column. The campaign is under the first row, in sight."""
        found = samples()
        for across, (book, title) in enumerate(TITLES.items()):
            for down, sample in enumerate(sample for sample in found if sample.book == book):
                tile = Tile(
                    sample.name,
                    sample.briefing,
                    partial(self._window.open_path, sample.path),
                    partial(_paint_battle, sample),
                    art_height=84,
                    lines=2,
                    tag=title,
                )
                tile.setToolTip(tip(sample.briefing))
                self.samples.append(tile)
                self._samples.addWidget(tile, down + 1 if down else 0, across)
        self._samples.addWidget(self._sample_campaign(), 1, 0, 1, _ACROSS)

    def _list_recent(self) -> None:
        clear(self._recent)
        leading = preferences.last_campaign()
        paths = [path for path in preferences.recent() if path != leading][:_RECENT_SHOWN]
        self._recent_heading.setVisible(bool(paths))
        pictures = {places.folder_for(name): kind.icon for name, kind in KINDS.items()}
        for place, path in enumerate(paths):
            saved = datetime.fromtimestamp(path.stat().st_mtime)
            tile = Tile(
                path.stem,
                f"{path.parent.name} · {when(saved)}",
                partial(self._window.open_path, path),
                icon(pictures.get(path.parent) or pictures.get(path.parent.parent, "open")).paint,
            )
            tile.setToolTip(tip(str(path)))
            self._recent.addWidget(tile, *divmod(place, _ACROSS))

    def _list_work(self) -> None:
        clear(self._work)
        self._recoveries = [work for work in self._recoveries if work.folder.is_dir()]
        for recovery in self._recoveries:
            self._offer_back(recovery)
        opened = {page.document.path for page in self._window.tabs.pages()}
        opened.add(preferences.last_campaign())  # it has the lead
        self._left_open = [
            p for p in self._left_open if p not in opened and preferences.is_there(p)
        ]
        if self._left_open:
            self._offer(
                "Carry on where you left off",
                ", ".join(path.stem for path in self._left_open),
                button("Resume", partial(self._resume, self._left_open), primary=True),
            )

    def _offer_back(self, recovery: Recovery) -> None:
        title = f"Unsaved work: {recovery.name}" if recovery.name else "Unsaved work"
        changed = f"Last changed {when(recovery.when)}."
        detail, warning = f"{recovery.summary}. {changed}", ""
        buttons = [
            button("Recover", partial(self._recover, recovery), primary=True),
            button("Discard…", partial(self._discard, recovery)),
        ]
        kept = f"It will be kept in {self._window.filing.damaged}."
        if not recovery.summary:
            detail, warning = changed, f"Its autosave is damaged. {recovery.missing} {kept}"
            buttons = [button("Put it aside", partial(self._put_aside, recovery))]
        elif recovery.missing:
            detail = f"{recovery.summary}. This is the last good state."
            warning = f"Its autosave is damaged. {recovery.missing} {kept}"
        self._offer(title, detail, *buttons, warning=warning)

    def _offer(self, title: str, detail: str, *buttons: QPushButton, warning: str = "") -> None:
        words = column(Line(title, "strong"), Line(detail, "muted"), spacing=1)
        if warning:
            words.addWidget(label(warning, "error", wrap=True))
        layout = row(words, *buttons, margin=10, spacing=8)
        layout.setStretch(0, 1)
        self._work.addWidget(framed(layout, "notice"))
        for widget in buttons:
            widget.setAutoDefault(True)
            widget.setAccessibleDescription(f"{title}. {detail} {warning}".strip())
        if self._work.count() == 1:
            buttons[0].setFocus()

    def _resume(self, paths: list[Path]) -> None:
        self._left_open = []
        self._list_work()
        self._window.open_paths(paths)

    def _recover(self, recovery: Recovery) -> None:
        self._forget(recovery)
        self._window.recover(recovery)

    def _discard(self, recovery: Recovery) -> None:
        question, drop = f"Discard the unsaved work on “{recovery.name}”?", "Discard"
        if questions.ask(self._window, question, "This cannot be undone.", "Keep it", drop) == drop:
            self._put_aside(recovery)

    def _put_aside(self, recovery: Recovery) -> None:
        self._window.filing.discard(recovery)
        self._forget(recovery)

    def _forget(self, recovery: Recovery) -> None:
        self._recoveries = [work for work in self._recoveries if work != recovery]
        self._list_work()
