"""A name that is written from right to left never turns its sentence round."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage, QPainter, QTextDocument, QTextLayout
from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from shipyard_gui.bidi import CLOSE, OPEN, isolated
from shipyard_gui.printing.drawing import paint
from shipyard_gui.printing.pack import Options, pack_sections
from shipyard_gui.printing.paper import named_paper
from shipyard_gui.rules.design.ship import template
from tests.views.gm import Gm, scenario

EAGLE, BOLT, STAR = "נשר", "ברק", "نجم الصباح"


def left_to_right(text, *names):
    """The names, as they stand on the line."""
    layout = QTextLayout(text, QFont())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return tuple(sorted(names, key=lambda name: line.cursorToX(text.index(name) + 1)[0]))


@pytest.mark.parametrize(
    "sentence",
    ["{} fires at {}", "{} → {}", "{} ({}): Attack", "{} 2 rams {} 10", "Lost: {}, {}.", "{} · {}"],
)
@pytest.mark.parametrize("names", [(EAGLE, BOLT), (STAR, EAGLE)])
def test_the_first_name_stays_first(qapp, sentence, names):
    text = sentence.format(*names)
    assert left_to_right(text, *names) != names
    assert left_to_right(isolated(text), *names) == names
    rich = QTextDocument(isolated(text))
    assert rich.begin().textDirection() == Qt.LayoutDirection.LeftToRight
    assert isolated(isolated(text)) == isolated(text)


def test_a_copys_number_goes_with_its_name_and_a_figure_does_not():
    assert isolated(f"Move from {STAR} 2") == f"\u200eMove from {OPEN}{STAR} 2{CLOSE}"
    assert isolated(f"Hit {EAGLE} 45%") == f"\u200eHit {OPEN}{EAGLE}{CLOSE} 45%"


@pytest.mark.parametrize("text", ["Heron fires", "תקפו מחר, בשקט.", "תקפו את Kestrel מחר!", EAGLE])
def test_what_the_user_wrote_is_left_alone(text):
    assert isolated(text) == text


def test_every_sentence_on_screen_and_on_paper_is_isolated(window, book_id, monkeypatch):
    shown = set()

    def spy(owner, method):
        real = getattr(owner, method)

        def seen(self, *arguments):
            result = real(self, *arguments)
            shown.add(self.toPlainText() if owner is QTextDocument else arguments[-1])
            return result

        monkeypatch.setattr(owner, method, seen)

    spy(QPainter, "drawText")
    spy(QTextDocument, "setHtml")
    ships = [replace(template("Frigate"), name=name) for name in (EAGLE, BOLT, STAR)]
    gm = Gm(window, window.open_value(scenario(book_id, ships[:1], ships[1:], players=True)))
    gm.menu("Battle", "Players' screen")
    for _ in range(14):
        gm.go()
        gm.hover(BOLT)
        for top in (window, gm.page.showing.screen):
            top.grab()
            for widget in top.findChildren(QWidget):
                if isinstance(widget, QLabel):
                    shown.add(widget.text())
                elif isinstance(widget, QComboBox):
                    shown.add(widget.currentText())
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for section in pack_sections(gm.controller.play, Options(), named_paper("a4")):
            for page in section():
                paint(painter, page.drawing)
    assert sum(OPEN in text for text in shown) > 5
    assert [text for text in shown if isolated(text) != text] == []
