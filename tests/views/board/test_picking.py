from PySide6.QtCore import Qt

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.views.board.picking import Picking
from tests.views.gm import Gm, scenario


def test_while_picking_clicks_and_drags_choose_and_move_nothing(window, darts):
    gm = Gm.starting(window, scenario(darts, ["Frigate"], ["Corvette"], apart=8))
    before, heard = gm.battle, []
    gm.board.pick(
        Picking(
            on_escape=lambda: heard.append("stop"),
            on_ship=heard.append,
            ships=frozenset({1}),
            on_area=heard.append,
        )
    )
    home = gm.ship("Frigate 1").at
    near = hexes.shifted(home, (1, 0))
    assert gm.hover("Corvette 1").lines == ("Pick Corvette 1",)
    gm.click("Corvette 1")
    gm.click(near)
    assert gm.drag("Frigate 1", hexes.shifted(home, (0, 2))).lines == ("Radius 2",)
    gm.key(Qt.Key.Key_Escape)
    assert heard == [1, Area(near, 1), Area(home, 2), "stop"] and gm.battle == before
    gm.board.pick(None)
    gm.click(near)
    assert gm.ship("Frigate 1").at == near
