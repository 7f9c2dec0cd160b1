"""Changes to the terrain."""

from msgspec.structs import replace

from ... import hexes
from ...dice.sources import Scribe
from ...values import Refused, swap
from ...zones import MOST_ZONES, Zone
from .. import goals, terrain
from ..state import Battle
from .base import Change


class PutZone(Change, frozen=True, tag="put_zone"):
    """Replaces a zone or, if `old` is not on the board, adds one. With no `new`, removes it.

    Ships that a planet would cover go to its edge.
    """

    old: Zone | None = None
    new: Zone | None = None

    def describe(self, battle: Battle) -> str:
        if self.new is None:
            return f"removes {self.old.words if self.old else 'no terrain'}"
        return f"{'changes' if self.old in battle.zones else 'places'} {self.new.words}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        zones, new = battle.zones, self.new
        if new is None:
            return replace(battle, zones=tuple(zone for zone in zones if zone != self.old))
        if why := terrain.why_none(battle.book):
            raise Refused(f"{why}.")
        if not hexes.on_map(new.at):
            raise Refused(f"The board ends {hexes.FARTHEST:,} hexes from 0,0.")
        if self.old in zones:
            zones = swap(zones, zones.index(self.old), new)
        elif len(zones) < MOST_ZONES:
            zones += (new,)
        else:
            raise Refused(f"A battle has at most {MOST_ZONES} zones of terrain.")
        after = replace(battle, zones=zones)
        for goal in battle.goals:
            if (
                not goal.outcome
                and goals.buried_in(after, goal)
                and not goals.buried_in(battle, goal)
            ):
                whose = f"the {goal.kind} goal of {battle.sides[goal.side].name}"
                raise Refused(f"{new.subject} would cover the whole area of {whose}.")
        for ship in after.ships:
            if (ship.on_board or ship.in_play) and (
                at := after.clear_of_planets(ship.at)
            ) != ship.at:
                log.alert("{} is moved out of the planet, to {}", ship, hexes.label(at))
                after = after.put(replace(ship, at=at))
        return after
