from shipyard_gui.views.window.about import About
from shipyard_gui.views.window.licences import Licences
from tests.views.driving import click


def test_about_shows_each_licence_beginning_with_qts(window):
    about = About(window)
    about.open()
    click(about, "Licences…")
    shown = about.findChild(Licences)
    text = shown.text.toPlainText()
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text and "GNU GENERAL PUBLIC LICENSE" in text
    names = [shown.names.item(row).text() for row in range(shown.names.count())]
    shown.names.setCurrentRow(names.index("Python"))
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in shown.text.toPlainText()
