"""The action panel, grouped under the crew's names."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from shipyard_gui.rules.crew.people import with_party
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.battle.station_groups import StationHeading
from tests.views.gm import Gm, enter, scenario


def party_turn(window, book_id, design=None):
    design = design or with_party(template("Frigate"))
    gm = Gm.starting(window, scenario(book_id, [design], ["Corvette"], players=True))
    gm.play_until(lambda: gm.controller.menu and gm.controller.acting == 0)
    return gm


def under_headings(gm):
    """The key of each control, by the heading above it."""
    panel, found = gm.page.panels.orders, {}
    headings = [each for each in panel.findChildren(StationHeading) if each.isVisible()]
    keys = [*panel.settings.editors, *(button.offer.verb for button in panel.buttons)]
    for key in keys:
        shown = [each for each in panel.settings.findChildren(QWidget, key) if each.isVisible()]
        for control in shown:
            top = control.mapTo(panel.settings, control.rect().topLeft()).y()
            above = max((each for each in headings if each.y() < top), key=QWidget.y)
            found[key] = f"{above.who.text()}: {above.posts.text()}"
    return found


def test_zerospace_choices_are_under_their_stations_and_enter_is_the_gunners(window):
    gm = party_turn(window, "zerospace")
    found = under_headings(gm)
    assert [found[key] for key in ("stance", "open", "shot", "aim")] == [
        *["Ace: Pilot"] * 2,
        *["Bolt: Gunner"] * 2,
    ]
    assert gm.page.panels.orders.title.text() == "Frigate 1 · Bolt"
    gm.choose("open")
    assert "Frigate 1" in gm.log and gm.battle.ships[0].state.turn.moved


def tops(panel):
    controls = {key: editor.widget for key, editor in panel.settings.editors.items()}
    controls |= {button.offer.verb: button for button in panel.buttons}
    return {key: each.mapTo(panel, each.rect().topLeft()).y() for key, each in controls.items()}


@pytest.mark.parametrize("design", [None, "Frigate"])
def test_a_change_of_stance_moves_no_button_and_no_setting(window, design):
    gm = party_turn(window, "zerospace", design)
    panel = gm.page.panels.orders
    QTest.qWait(20)
    before = tops(panel)
    for stance, blue in (("Evasive", "end"), ("Normal", "fire")):
        enter(panel.settings.editors["stance"].widget, stance)
        QTest.qWait(20)
        assert tops(panel) == before
        assert [each.offer.verb for each in panel.buttons if each.primary] == [blue]
        assert panel.settings.editors["aim"].widget.isEnabled() == (blue == "fire")


def test_the_blue_button_is_first_again_once_an_order_is_given(window):
    gm = party_turn(window, "zerospace")
    panel = gm.page.panels.orders
    enter(panel.settings.editors["stance"].widget, "Evasive")
    assert not panel.buttons[0].primary
    gm.go()
    gm.play_until(lambda: gm.controller.menu and gm.controller.acting == 0)
    assert "Frigate 1 sets its stance: evasive" in gm.log and panel.buttons[0].primary


def test_somebody_with_two_greinar_roles_has_a_heading_for_each(window):
    found = under_headings(party_turn(window, "greinar"))
    assert found["sensor"] == found["sensor_step"] == "Duke: Sensor operator"
    assert found["combat"] == "Duke: Combat coordinator"


def test_a_ship_with_no_named_people_has_no_stations(window, book_id):
    gm = party_turn(window, book_id, "Frigate")
    assert not gm.page.findChildren(StationHeading)
