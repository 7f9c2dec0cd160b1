"""Roll a ship, and ships for one rulebook, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shipyard_gui.model import preferences
from shipyard_gui.rules.registry import book
from shipyard_gui.views.designer.gallery import Gallery
from shipyard_gui.views.designer.rolling import RollShip
from shipyard_gui.views.printing.dialogs import SheetsWindow
from tests.views.driving import settle


def click(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    settle()


def test_a_ship_is_rolled_again_called_back_by_its_seed_and_kept(start):
    window = start()
    window.new_ship()
    click(window.findChild(Gallery).roll)
    dialog = window.findChild(RollShip)
    first = dialog.design
    click(dialog.again)
    assert dialog.design != first
    dialog.seed.box.selectAll()
    QTest.keyClicks(dialog.seed.box, "42")
    rolled = book("exatmo").design.roll_ship(42)
    assert dialog.throws.topLevelItemCount() == len(rolled.throws)
    click(dialog.keep)
    page = window.tabs.currentWidget()
    assert (page.document.value, page.document.modified) == (rolled.design, True)
    window.menus.print.trigger()
    assert window.findChild(SheetsWindow).book.currentData() == "exatmo"


def test_a_bare_ship_opens_under_its_book_with_no_ratings_until_it_is_given_some(start):
    window = start()
    window.new_ship()
    gallery = window.findChild(Gallery)
    gallery.shelves.setCurrentIndex(3)
    click(gallery.tiles["Exatmo ship"])
    page = window.tabs.currentWidget()
    assert (page.book_id, preferences.group_book()) == ("exatmo", "zerospace")
    assert not page.form.ratings.isVisible()
    click(page.book_buttons["zerospace"])
    assert page.book_id == "zerospace"
    click(page.form.give_ratings)
    assert page.form.ratings.isVisible()
    assert not page.document.value.made_for
