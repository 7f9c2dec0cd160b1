"""What stands on the board, and what is marked over it."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from ...rules import hexes
from ...rules.battle import scenario, wings
from ...rules.battle.briefing import GoalArea, goal_areas, ship_marks
from ...rules.battle.ship import LOST, TAKEN, Ship
from ...rules.battle.state import Battle, Marker
from ...rules.blocks import Band, Danger, Facts, Link, Track, Tracks
from ...rules.design.ship import Design
from ...rules.hexes import Hex
from ...rules.registry import book
from ...rules.values import NOBODY
from ...rules.zones import Zone

_MOST_DETAILED = 8  # ships of a side; with more, their cards have no room for details


class Token(Struct, frozen=True):
    id: int
    name: str
    side: int
    design: Design
    at: Hex
    heading: int
    bars: tuple[Track, ...]  # none when its figures are not shown
    summary: str
    marks: tuple[str, ...]
    out: str
    hidden: bool
    on_board: bool
    place: int  # among the `crowd` of ships in its hex
    crowd: int
    expected: bool = False  # a reinforcement, shown while the battle is being set up
    wing: str = ""
    craft: int = 1  # how many ships it stands for
    led_by: int = NOBODY  # the token that stands for it, in a wing

    @property
    def shown(self) -> bool:
        return (self.on_board or self.expected) and self.led_by == NOBODY

    @property
    def faint(self) -> bool:
        return self.hidden or self.expected

    @property
    def look(self) -> str:
        """For `sprites.body`."""
        if self.expected:
            return "expected"
        if self.out:
            return "taken" if self.out in TAKEN else "lost"
        return "hidden" if self.hidden else ""


class Camp(Struct, frozen=True):
    """A side's share of a board that has no map."""

    side: int
    name: str
    team: int  # the first side that it is allied with
    at: Hex  # where a ship dropped there goes


class Details(Struct, frozen=True):
    """What a ship's card shows when it has the room."""

    dangers: tuple[Danger, ...]
    blocks: tuple[Facts | Tracks, ...]


class Scene(Struct, frozen=True):
    tokens: dict[int, Token] = {}  # every ship but the removed, by id
    links: tuple[Link, ...] = ()
    markers: tuple[Marker, ...] = ()
    areas: tuple[GoalArea, ...] = ()
    zones: tuple[Zone, ...] = ()
    has_map: bool = True
    camps: tuple[Camp, ...] = ()  # only with no map, as are the details
    details: dict[int, Details] = {}

    def token_for(self, ship: int) -> int:
        """The id of the token that shows a ship: its own, or its wing's."""
        token = self.tokens.get(ship)
        return ship if token is None or token.led_by == NOBODY else token.led_by

    def on_tokens(self, marks: "Marks") -> "Marks":
        """With whatever marks a craft on its wing's token."""
        keys = ("selected", "acting", "target")
        return replace(marks, **{key: self.token_for(getattr(marks, key)) for key in keys})

    @property
    def places(self) -> list[Hex]:
        """Where there is something to see."""
        ships = [token.at for token in self.tokens.values() if token.shown]
        rims = [(m.at, way, m.radius) for m in self.markers for way in hexes.DIRECTIONS]
        areas = [each.area for each in self.areas] + [zone.area for zone in self.zones]
        corners = [at for area in areas for at in area.corners]
        return ships + corners + [hexes.shifted(*rim) for rim in rims]


class Home(Struct, frozen=True):
    """Where an empty side's ships are invited."""

    side: int
    at: Hex
    text: str


class Marks(Struct, frozen=True):
    selected: int = NOBODY
    acting: int = NOBODY
    target: int = NOBODY
    bands: tuple[Band, ...] = ()  # round the selected ship
    reach: frozenset[Hex] = frozenset()
    path: tuple[Hex, ...] = ()  # of the acting ship's proposed move
    homes: tuple[Home, ...] = ()


def _without_a_map(battle: Battle, scene: Scene) -> Scene:
    display, camps, details = book(battle.book).display, [], {}
    for place, side in enumerate(battle.sides):
        tokens = [token for token in scene.tokens.values() if token.side == place and token.shown]
        if tokens or (side.name and not battle.started):
            at = next((token.at for token in tokens if token.on_board), scenario.home(place))
            camps.append(Camp(place, side.name, min(battle.allies(place)), at))
        for token in tokens if len(tokens) <= _MOST_DETAILED else ():
            ship = battle.ships[token.id]
            details[ship.id] = Details(display.dangers(battle, ship), display.card(battle, ship))
            if token.craft > 1:  # the card's gauges are those of one craft
                first = replace(token, marks=(f"Showing {ship.name}", *token.marks))
                scene = replace(scene, tokens=scene.tokens | {ship.id: first})
    return replace(scene, has_map=False, camps=tuple(camps), details=details)


def _for_wing(battle: Battle, ship: Ship, token: Token) -> Token:
    """The first of a formation stands for it all, with a bar for how many craft are left."""
    first, *others = wings.formation(battle, ship)
    token = replace(token, wing=ship.wing)
    if first.id != ship.id:
        return replace(token, led_by=first.id)
    if not others:
        return token
    left = Track("Craft", len(wings.craft_of(battle, ship)), len(others) + 1)
    name, summary = wings.title(battle, ship), f"{ship.name}: {token.summary}"
    bars = (left, *token.bars[-1:])
    return replace(token, name=name, summary=summary, bars=bars, craft=left.left)


def _between_tokens(scene: Scene) -> Scene:
    """With a wing's lines drawn once."""
    ends = scene.token_for
    links = (replace(k, source=ends(k.source), target=ends(k.target)) for k in scene.links)
    return replace(scene, links=tuple(dict.fromkeys(k for k in links if k.source != k.target)))


def scene_of(battle: Battle) -> Scene:
    rules = book(battle.book)
    status, bars = rules.display.status, rules.display.bars
    expected = {ship.id for ship in battle.ships if ship.out == "waiting" and not battle.started}
    shown = [ship for ship in battle.ships if ship.on_board or ship.id in expected]
    crowds = Counter([ship.at for ship in wings.one_each(battle, shown)])
    placed: Counter[Hex] = Counter()
    tokens = {}
    for ship in battle.ships:
        if ship.out == "removed":
            continue
        now, on_board, at = status(battle, ship), ship.on_board, ship.at
        marks = (*ship_marks(battle, ship), *(now.marks if on_board or not ship.out else ()))
        tokens[ship.id] = Token(
            ship.id,
            ship.name,
            ship.side,
            ship.design,
            at,
            ship.heading,
            bars(battle, ship),
            ship.design.outline if ship.masked else now.summary,
            marks,
            ship.out,
            ship.hidden,
            on_board,
            placed.get(at, 0),
            crowds.get(at, 1),
            ship.id in expected,
        )
        if ship.wing:
            tokens[ship.id] = _for_wing(battle, ship, tokens[ship.id])
        placed[at] = placed.get(at, 0) + tokens[ship.id].shown
    tows = [Link("hold", s.id, s.tows, "In tow") for s in battle.ships if battle.in_tow(s)]
    links = (*rules.display.links(battle), *tows)
    scene = Scene(tokens, links, battle.markers, goal_areas(battle), battle.zones)
    if any(ship.wing for ship in shown):
        scene = _between_tokens(scene)
    return scene if rules.has_map else _without_a_map(battle, scene)


def in_turn_order(battle: Battle, scene: Scene) -> list[Token]:
    """The ships in the order of play, then those that have no place in it.

    A wing has one line, and its lost craft have none while any of it is left.
    """
    ids = dict.fromkeys((*battle.order, *scene.tokens))
    tokens = [t for ship in ids if (t := scene.tokens.get(ship)) and t.led_by == NOBODY]
    lines = {(t.side, t.wing): t for t in sorted(tokens, key=lambda t: not t.out) if t.wing}
    return [
        replace(t, name=t.wing, summary="") if t.wing and t.out in LOST else t
        for t in tokens
        if not (t.wing and t.out) or lines[t.side, t.wing] is t
    ]
