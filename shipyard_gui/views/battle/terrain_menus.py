"""Placing, moving, resizing and removing terrain."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from ...controllers.battle import BattleController
from ...rules.areas import WIDEST, Area
from ...rules.battle import terrain
from ...rules.battle.changes.setting import PutMarker
from ...rules.battle.changes.terrain import PutZone
from ...rules.battle.state import Marker, MarkerKind
from ...rules.design.fields import Choice, Field, Number, Option
from ...rules.design.ship import NAME
from ...rules.hexes import Hex
from ...rules.values import Table
from ...rules.zones import NOUNS, Zone, ZoneKind
from ..asking import FormDialog
from ..board.picking import Picking
from ..widgets import add_action, literal
from .picker import BoardPicker

_USUAL_RADIUS = 2
_AS_SCENERY: dict[ZoneKind, MarkerKind] = {
    "asteroids": "asteroid field",
    "planet": "planet",
    "nebula": "label",
}
_AS_TERRAIN: dict[MarkerKind, ZoneKind] = {"asteroid field": "asteroids", "planet": "planet"}
_DOES: dict[ZoneKind, str] = {
    "asteroids": "&Asteroid field: calls for a piloting roll",
    "nebula": "&Nebula: hinders sensors and aim",
    "planet": "&Planet: blocks movement and fire",
}


class TerrainMenus:
    def __init__(self, page: QWidget, controller: BattleController, picker: BoardPicker) -> None:
        self._page, self._controller, self._picker = page, controller, picker

    def _change(self, menu: QMenu, text: str, old: Zone | None, new: Zone | None) -> None:
        add_action(menu, text, partial(self._controller.edit, PutZone(old, new)))

    def fill_kinds(self, menu: QMenu, at: Hex | None = None) -> None:
        """Each puts a zone at a hex or, with none, asks where."""
        menu.clear()
        if why := terrain.why_none(self._controller.battle.book):
            menu.addAction(literal(why, 99)).setEnabled(False)
            return
        for kind, text in _DOES.items():
            if at is None:
                add_action(
                    menu, text, partial(self._place, Zone(kind, (0, 0), _USUAL_RADIUS), None)
                )
            else:
                self._change(menu, text, None, Zone(kind, at, _USUAL_RADIUS))

    def fill_for_zones(self, menu: QMenu, at: Hex) -> None:
        for zone in self._controller.battle.zones:
            if at in zone.area:
                menu.addSection(literal(zone.caption, 40))
                add_action(menu, "Move or redraw it", partial(self._place, zone, zone))
                for text, radius in (("Larger", zone.radius + 1), ("Smaller", zone.radius - 1)):
                    if 0 <= radius <= WIDEST:
                        self._change(menu, text, zone, replace(zone, radius=radius))
                add_action(menu, "Name, kind and radius…", partial(self._edit, zone))
                add_action(menu, "Make it scenery", partial(self._make_scenery, zone))
                self._change(menu, "Remove it", zone, None)

    def fill_for_marker(self, menu: QMenu, marker: Marker) -> None:
        if marker.kind in _AS_TERRAIN and self._controller.book.has_map:
            zone = Zone(_AS_TERRAIN[marker.kind], marker.at, marker.radius, marker.text)
            changes = PutMarker(marker), PutZone(None, zone)
            text = "Reveal it as terrain" if marker.hidden else "Make it terrain"
            add_action(menu, f"{text}, which acts", partial(self._controller.edit, *changes))

    def _make_scenery(self, zone: Zone) -> None:
        text = zone.caption if zone.kind == "nebula" else zone.name
        marker = Marker(_AS_SCENERY[zone.kind], zone.at, text[: NAME.longest], zone.radius)
        self._controller.edit(PutZone(zone), PutMarker(marker, marker))

    def _place(self, zone: Zone, old: Zone | None) -> None:
        def put(area: Area) -> None:
            self._picker.finish()
            self._controller.edit(PutZone(old, replace(zone, at=area.at, radius=area.radius)))

        picking = Picking(on_escape=self._picker.finish, on_area=put, radius=zone.radius)
        prompt = f"Click the middle of the {NOUNS[zone.kind]}, or drag from there to its edge."
        self._picker.ask(picking, prompt)

    def _edit(self, zone: Zone) -> None:
        effects = self._controller.book.terrain.effects
        kinds = [Option(k, noun.capitalize(), help=effects[k].brief) for k, noun in NOUNS.items()]
        fields = (
            Field("name", "Name", NAME, zone.name),
            Field("kind", "Kind", Choice(tuple(kinds)), zone.kind, rule=effects[zone.kind].rule),
            Field("radius", "Radius", Number(0, WIDEST, "hexes"), zone.radius),
        )

        def accept(values: Table) -> bool:
            return self._controller.edit(PutZone(zone, replace(zone, **values)))

        note = "Terrain is Shipyard's own addition to the rulebook. Everybody sees it."
        FormDialog(self._page, "Terrain", fields, "Apply", accept, note)
