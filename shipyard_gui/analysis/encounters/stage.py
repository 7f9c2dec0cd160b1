"""A scenario being set up: the party at the origin, and all else placed from there."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from ...rules import hexes
from ...rules.battle import terrain
from ...rules.battle.scenario import with_ships
from ...rules.battle.ship import Ship
from ...rules.battle.sides import Goal, GoalKind, Morale
from ...rules.battle.state import Battle, Marker, MarkerKind
from ...rules.design.points import points
from ...rules.design.ship import Design, template
from ...rules.hexes import Hex
from ...rules.registry import book
from ...rules.values import clamp
from ...rules.zones import Zone, ZoneKind
from .forces import force
from .names import Names

PARTY, ENEMY = 0, 1
_COLUMN, _ROW = 14, 15  # of the party
_SCENERY: dict[ZoneKind, MarkerKind] = {
    "asteroids": "asteroid field",
    "nebula": "label",
    "planet": "planet",
}


class Stage:
    """A place is so many columns ahead of the party, and so many rows aside."""

    def __init__(
        self, party: Battle, hulls: Sequence[Design], odds: float, names: Names, random: Random
    ) -> None:
        """The enemy is first guessed at `odds` times the party's worth."""
        self.battle, self.rules = party, book(party.book)
        self.hulls, self.names, self.random = hulls, names, random
        self.party = party.ships
        self.recast: list[int] = []  # the enemies whose class is still to be settled
        self.words: dict[str, str] = {}  # for the briefing
        self._worth = odds * sum(
            points(ship.design, party.book) * self.rules.combat.health(ship) for ship in self.party
        )
        self._flip = random.choice((-1, 1))
        missions = self.rules.missions
        self.apart = clamp(max(missions.reach(party, s) for s in self.party) + 4, 11, 14)
        self.apart += random.randint(-1, 1)

    @property
    def has_map(self) -> bool:
        return self.rules.has_map

    @property
    def rounds(self) -> int:
        """About how long the party would take to beat its like."""
        ship = self.party[0]
        share = self.rules.missions.share_a_round(self.battle, ship, ship)
        return clamp(round(1 / max(share, 0.1)) + 2, 4, 8)

    def hex(self, ahead: int, aside: int = 0) -> Hex:
        return hexes.from_grid(_COLUMN + ahead, _ROW + aside * self._flip)

    def _add(self, design: Design, side: int, at: Hex, **fields: object) -> int:
        battle = with_ships(self.battle, design, side, near=at, unseen=True)
        ship = battle.ships[-1]
        towards = self.hex(0 if side == ENEMY else 30)
        heading = hexes.heading(ship.at, towards) if ship.at != towards else 0
        self.battle = battle.put(replace(ship, heading=heading, **fields))
        return ship.id

    def enemies(
        self,
        more: int,
        ahead: int,
        aside: int = 0,
        strength: float = 1,
        hidden: bool = False,
        morale: Morale | None = None,
    ) -> list[int]:
        """About `more` ships than the party has, with their leader first, who has that morale."""
        count = clamp(len(self.party) + more, 1, max(4, len(self.party)))
        designs = force(self.hulls, self.battle.book, self._worth * strength, count)
        ships = [self._add(each, ENEMY, self.hex(ahead, aside), hidden=hidden) for each in designs]
        self.recast += ships
        if morale:
            self.change(ships[0], morale=morale)
        return ships

    def civilian(self, ship_class: str, side: int, ahead: int, aside: int = 0) -> int:
        """A bot runs it. It is the briefing's `ward`."""
        name = self.words["ward"] = self.names.deal(
            "station" if ship_class == "Station" else "civilian"
        )
        design = replace(template(ship_class), name=name)
        return self._add(design, side, self.hex(ahead, aside), bot=True)

    def change(self, ship: int, **fields: object) -> None:
        self.battle = self.battle.put(replace(self.battle.ships[ship], **fields))

    def ship(self, ship: int) -> Ship:
        return self.battle.ships[ship]

    def terrain(self, kind: ZoneKind, ahead: int, aside: int, radius: int) -> None:
        """Place it before any ship near it. Under a book that has none, it is scenery."""
        name = self.words[kind] = self.names.deal(kind)
        at = self.hex(ahead + self.random.randint(0, 1), aside)
        if terrain.why_none(self.battle.book):
            self._mark(Marker(_SCENERY[kind], at, name, 0 if kind == "nebula" else radius))
            return
        ships = (ship.at for ship in self.battle.ships)
        if kind == "planet":
            radius = min(radius, *(hexes.distance(at, each) - 1 for each in ships))
        if radius >= 0:
            zones = (*self.battle.zones, Zone(kind, at, radius, name))
            self.battle = replace(self.battle, zones=zones)

    def landmark(self, kind: str, ahead: int, aside: int = 0) -> Hex:
        """A gate or a station, which is the briefing's `place`."""
        name = self.words["place"] = self.names.deal(kind)
        at = self.hex(ahead, aside)
        self._mark(Marker("station" if kind == "station" else "label", at, name))
        return at

    def _mark(self, marker: Marker) -> None:
        self.battle = replace(self.battle, markers=(*self.battle.markers, marker))

    def goal(
        self,
        side: int,
        kind: GoalKind,
        ships: Sequence[int] = (),
        at: Hex | None = None,
        radius: int = 0,
        by: int = 0,
    ) -> None:
        goal = Goal(side, kind, tuple(ships), at, radius, by)
        self.battle = replace(self.battle, goals=(*self.battle.goals, goal))

    def rounds_to(self, ship: int, at: Hex) -> int:
        """Unhindered."""
        pace = max(1, self.rules.missions.pace(self.battle, self.ship(ship)))
        return -(-hexes.distance(self.ship(ship).at, at) // pace)

    def run_of(self, ship: int, rounds: int) -> int:
        """The hexes that a ship covers in that time, kept to what a table can hold."""
        return clamp(self.rules.missions.pace(self.battle, self.ship(ship)) * rounds, 10, 24)
