"""The top of the form: the ship's picture, name and class."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QWidget

from ...art.icons import icon
from ...art.ships import draw_ship
from ...art.sides import side_colour
from ...controllers.design import DesignController
from ...model import preferences
from ...printing.pictures import patterns, scaled_picture
from ...rules.design.fields import Field
from ...rules.design.ship import NAME
from ...rules.values import Refused
from ..editors import TextEditor
from ..theme import colours
from ..tiles import paint_space
from ..widgets import STRETCH, button, column, literal, row, scaled, tip, tool
from .gallery import Gallery


class _Portrait(QAbstractButton):
    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self.setAccessibleName("Choose a picture")
        self.setToolTip(tip("Click to choose your own picture, or drop one here."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the button beside it serves the keyboard
        self.setFixedSize(QSize(72, 72))

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = QPainterPath()
        edge.addRoundedRect(QRectF(self.rect()), 8, 8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(edge)
            paint_space(painter, self.rect())
            inside = self.rect().adjusted(4, 4, -4, -4)
            draw_ship(painter, self._controller.design, inside, side_colour(0))
            painter.strokePath(edge, QPen(colours().line))


class Identity(QWidget):
    refused = Signal(str)

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: tuple[object, ...] = ()
        self.name = TextEditor(Field("name", "Ship’s name", NAME, ""))
        self.name.box.setFont(scaled(self.font(), 1.3, bold=True))
        self.name.box.setPlaceholderText("Name")
        self.name.edited.connect(controller.rename)
        self._portrait = _Portrait(controller)
        self._portrait.clicked.connect(self.choose_picture)
        self.ship_class = button("", self.change_class)
        self.ship_class.setToolTip(tip("Change its class", "ZS-45"))
        self.picture = button("Picture…", self.choose_picture)
        self.picture.setIcon(icon("picture"))
        self.picture.setToolTip(tip("Your own picture, for its token, sheet and counter."))
        self.no_picture = tool(icon("remove"), "Remove the picture", self.remove_picture)
        buttons = row(self.ship_class, self.picture, self.no_picture, STRETCH)
        self.setLayout(row(self._portrait, column(self.name.box, buttons), spacing=10))

    def refresh(self) -> None:
        design = self._controller.design
        self.name.set_value(design.name)
        if self._shown != (shown := (design.class_name, design.outline, design.picture)):
            self._shown = shown
            self.ship_class.setText(f"{literal(design.class_name or 'No class', 20)}…")
            self.ship_class.setAccessibleName(f"Class: {design.class_name or 'none'}")
            self.no_picture.setVisible(bool(design.picture))
            self._portrait.update()

    def change_class(self) -> None:
        controller = self._controller
        Gallery(self, "Change class", controller.set_class, controller.design.ship_class).open()

    def choose_picture(self) -> None:
        kinds = f"Pictures ({patterns()});;All files (*)"
        folder = preferences.recall("designer/pictures", str(Path.home()))
        if name := QFileDialog.getOpenFileName(self, "The ship’s picture", folder, kinds)[0]:
            preferences.remember("designer/pictures", str(Path(name).parent))
            self.take_picture(Path(name))

    def take_picture(self, path: Path) -> None:
        try:
            self._controller.set_picture(scaled_picture(path))
        except Refused as refusal:
            self.refused.emit(str(refusal))

    def remove_picture(self) -> None:
        self._controller.set_picture(b"")
