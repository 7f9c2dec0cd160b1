"""What a token shows agrees with its ship."""

from msgspec.structs import replace
from PySide6.QtGui import QColor

from shipyard_gui.play.audience import audience
from shipyard_gui.storage import files
from shipyard_gui.views.board.scene import scene_of
from shipyard_gui.views.theme import colours
from tests.rules.books.zerospace.scenes import fight
from tests.shown import CASES
from tests.views.gm import Gm, press, scenario


def test_gr_24_each_bar_is_as_full_as_its_label_says(window):
    gm = Gm(window, window.open_value(files.load(CASES / "greinar-kited.toml")))
    token = gm.board.scene.tokens[gm.ship("Mine").id]
    assert token.summary == "Plating 100/700 · Hull 1,400/1,400"
    assert [bar.share for bar in token.bars] == [1 / 7, 1]
    order = gm.page.order
    row = order.visualRect(order.model().index(order.tokens.index(token), 0))
    image = order.viewport().grab(row).toImage()

    def longest(colour):
        rows, columns = range(image.height()), range(image.width())
        return max(sum(image.pixelColor(x, y) == QColor(colour) for x in columns) for y in rows)

    assert abs(longest(colours().bad) - longest(colours().good) / 7) <= 1


def test_reinforcements_show_faintly_with_their_round_while_setting_up(window, book_id):
    now = scenario(book_id, ["Frigate"], ["Frigate", "Corvette"], players=True)
    late = replace(now.battle.ships[2], out="waiting", arrives=3)
    now = replace(now, battle=now.battle.put(late))
    assert 2 not in scene_of(audience(now).battle).tokens
    gm = Gm(window, window.open_value(now))
    token = gm.board.pieces[2].token
    assert (token.look, token.marks) == ("expected", ("Arrives in round 3",))
    gm.click("Corvette 1")
    assert gm.controller.selected == 2
    press(gm.page, "Start the battle")
    assert 2 not in gm.board.pieces


def test_zs_36_a_wreck_still_shows_its_self_destruct():
    battle = fight()
    wreck = replace(battle.ships[1].altered(explodes=5, stance="both"), out="disabled")
    assert scene_of(battle.put(wreck)).tokens[1].marks == ("Disabled", "Self destruct")
