"""What stands on the board, and what is marked over it."""

from collections import Counter

from msgspec import Struct

from ...rules import hexes
from ...rules.battle.briefing import GoalArea, goal_areas, ship_marks
from ...rules.battle.state import Battle, Marker
from ...rules.blocks import Band, Link
from ...rules.design.ship import Design
from ...rules.hexes import Hex
from ...rules.registry import book
from ...rules.values import NOBODY


class Token(Struct, frozen=True):
    id: int
    name: str
    side: int
    design: Design
    at: Hex
    heading: int
    health: float | None  # None when its figures are not shown
    summary: str
    marks: tuple[str, ...]
    out: str
    hidden: bool
    on_board: bool
    place: int  # among the `crowd` of ships in its hex
    crowd: int


class Scene(Struct, frozen=True):
    tokens: dict[int, Token] = {}  # every ship but the removed, by id
    links: tuple[Link, ...] = ()
    markers: tuple[Marker, ...] = ()
    areas: tuple[GoalArea, ...] = ()

    @property
    def places(self) -> list[Hex]:
        """Where there is something to see."""
        ships = [token.at for token in self.tokens.values() if token.on_board]
        rims = [(m.at, way, m.radius) for m in self.markers for way in hexes.DIRECTIONS]
        goals = [at for each in self.areas for at in each.area.corners]
        return ships + goals + [hexes.shifted(*rim) for rim in rims]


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


def scene_of(battle: Battle) -> Scene:
    rules = book(battle.book)
    status, health = rules.display.status, rules.combat.health
    crowds = Counter([ship.at for ship in battle.ships if ship.on_board])
    placed: Counter[Hex] = Counter()
    tokens = {}
    for ship in battle.ships:
        if ship.out == "removed":
            continue
        now, on_board, at = status(battle, ship), ship.on_board, ship.at
        marks = (*ship_marks(battle, ship), *(() if ship.out else now.marks))
        tokens[ship.id] = Token(
            ship.id,
            ship.name,
            ship.side,
            ship.design,
            at,
            ship.heading,
            None if ship.masked else health(ship),
            ship.design.outline if ship.masked else now.summary,
            marks,
            ship.out,
            ship.hidden,
            on_board,
            placed.get(at, 0),
            crowds.get(at, 1),
        )
        placed[at] = placed.get(at, 0) + on_board
    tows = [Link("hold", s.id, s.tows, "In tow") for s in battle.ships if battle.in_tow(s)]
    links = (*rules.display.links(battle), *tows)
    return Scene(tokens, links, battle.markers, goal_areas(battle))


def in_turn_order(battle: Battle, scene: Scene) -> list[Token]:
    """The ships in the order of play, then those that have no place in it."""
    ids = dict.fromkeys((*battle.order, *scene.tokens))
    return [scene.tokens[ship] for ship in ids if ship in scene.tokens]
