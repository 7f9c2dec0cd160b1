"""The GM has somebody try something, and changes who is at which post."""

from PySide6.QtCore import Qt

from shipyard_gui.play.audience import audience
from shipyard_gui.rules.crew.stations import stations
from tests.views.battle.test_stations import party_turn
from tests.views.gm import choose_in, click, enter, press


def set_in(gm, **values):
    for key, value in values.items():
        enter(gm.dialog.form.editors[key.replace("__", " ")].widget, value)


def posts(gm):
    return {each.who: each.unable or each.title for each in stations(gm.battle, gm.battle.ships[0])}


def test_a_name_and_enter_are_enough_to_try_something(window, book_id):
    gm = party_turn(window, book_id)
    gm.key(Qt.Key.Key_A)
    set_in(gm, name="Loop <b>the</b> loop")
    click(gm.dialog.confirm)
    assert gm.controller.ask.title == "Frigate 1 (Ace): Loop <b>the</b> loop"
    gm.type("")
    assert gm.controller.menu and not gm.battle.actions


def test_an_action_is_made_kept_tried_again_corrected_and_forgotten(window):
    gm = party_turn(window, "greinar")
    gm.right_click("Frigate 1", "Try anything")
    set_in(gm, who="Cog", name="Overload the drive", difficulty="Tricky", keep="Yes, in this")
    set_in(gm, failure__does="Damage", failure__part="Engine", failure__points=300)
    assert gm.dialog.form.editors["difficulty"].widget.currentText() == "Tricky: 40%"
    click(gm.dialog.confirm)
    gm.type(93)
    assert "Frigate 1 is damaged | Engine 1,050 → 750" in gm.log
    gm.menu("GM", "The last roll", "Overrule")
    gm.fill(outcome="Success")
    assert "is damaged" not in gm.log and "1 bonus die on its next attack" in gm.log

    gm.key(Qt.Key.Key_A)
    set_in(gm, known="Overload")
    assert (gm.dialog.picks.action,) == gm.battle.actions
    assert gm.dialog.form.values["who"] == "Cog"
    press(gm.dialog, "Forget")
    assert gm.battle.actions == ()


def test_an_action_kept_for_a_post_is_at_that_station(window, book_id):
    gm = party_turn(window, book_id)
    gm.key(Qt.Key.Key_A)
    set_in(gm, name="Barrel roll", keep="Yes, and offer it each round: Pilot")
    press(gm.dialog, "Keep it without")
    gm.set(**{"action of Ace": "Barrel roll"})
    gm.go()
    assert gm.controller.ask.title == "Frigate 1 (Ace): Barrel roll"


def test_two_people_swap_posts_and_a_third_is_absent_in_one_step(window):
    gm = party_turn(window, "zerospace")
    before = posts(gm)
    gm.key(Qt.Key.Key_C)
    rows = gm.dialog.rows
    rows["Ace"].swap.menu().popup(window.pos())
    choose_in(rows["Ace"].swap.menu(), "Bolt")
    click(rows["Duke"].absent)
    assert "Nobody holds the Science post" in gm.dialog.faults.text()
    click(rows["Cog"].ticks.boxes["science"])
    assert gm.dialog.faults.text() == ""
    click(gm.dialog.confirm)
    assert posts(gm) == {
        "Ace": "Gunner",
        "Bolt": "Pilot, Navigator",
        "Cog": "Science, Engineer, Medic",
        "Duke": "absent",
    }
    assert gm.page.panels.orders.title.text() == "Frigate 1 · Ace"
    gm.key(Qt.Key.Key_C)
    click(gm.dialog.rows["Duke"].absent)
    click(gm.dialog.confirm)
    assert posts(gm)["Duke"] == "Science, Captain"
    gm.undo()
    gm.undo()
    assert posts(gm) == before


def test_the_gm_shows_one_ships_figures_and_takes_that_back(window, book_id):
    gm = party_turn(window, book_id)
    gm.controller.select(1)
    for words, masked in (("Show its figures", False), ("Keep its figures", True)):
        gm.menu("GM", "Selected ship", words)
        assert audience(gm.controller.play).battle.ships[1].masked == masked
