"""A plan: what is to change in the party's enemies, as the GM's own changes and in words."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from ..rules.battle.changes import Change
from ..rules.battle.changes.missions import PutGoal, SetMorale
from ..rules.battle.changes.ships import (
    AddShips,
    HoldBack,
    MoveShip,
    Refit,
    RemoveShip,
    SetFigure,
    SetShip,
)
from ..rules.battle.ship import Ship
from ..rules.battle.sides import Morale
from ..rules.battle.state import MOST_SHIPS, Battle
from ..rules.book import Figure
from ..rules.design.classes import WARSHIPS, nearest_warship
from ..rules.design.fields import Number
from ..rules.design.ship import Design, template
from ..rules.dice.sources import Scribe
from ..rules.registry import book
from ..rules.values import EMPTY, Frozen, Table, counted
from ..rules.words import joined
from .forecast import at_risk
from .spacing import farther, together

PLAIN = tuple(map(template, WARSHIPS))
WHOLE = 10  # a berth's `wear` is in these parts


class Berth(Frozen, frozen=True):
    """What becomes of one enemy ship or, if `added`, of a new one modelled on it."""

    ship: Ship
    locked: bool = False
    added: bool = False
    gone: bool = False
    hull: Design | None = None  # in place of its own design
    ratings: Table = EMPTY  # each up or down from its own
    grades: int = 0  # of crew
    wear: int = 0  # its damage at the start
    farther: int = 0  # hexes
    arrives: int = 0  # in place of its own round
    morale: Morale | None = None

    @property
    def base(self) -> Design:
        return self.hull or self.ship.design

    @property
    def is_warship(self) -> bool:
        return self.base.outline in WARSHIPS

    @property
    def is_nameless(self) -> bool:
        """Whether it is only called after its class, as Corvette 2 is."""
        return self.added or self.ship.name.rstrip(" 0123456789") == self.ship.design.class_name

    @property
    def mass(self) -> int:
        return self.base.ratings.mass

    @property
    def is_recast(self) -> bool:
        """Whether it changes who is in the fight, and not only how they stand."""
        return self.added or self.gone or self.base != self.ship.design

    def flies_with(self, other: "Berth") -> bool:
        return not (self.added or other.added) and together(self.ship, other.ship)

    def design(self, book_id: str) -> Design:
        return _design(self.base, self.ratings, self.grades, book_id)


@lru_cache(maxsize=1024)
def _design(design: Design, ratings: Table, grades: int, book_id: str) -> Design:
    for key, step in ratings.items():
        design = design.with_rating(key, getattr(design.ratings, key) + step)
    return book(book_id).design.with_crew(design, grades) if grades else design


class Plan(Frozen, frozen=True):
    """A battle and what is to change in it."""

    original: Battle
    party: int
    berths: tuple[Berth, ...]
    deadlines: tuple[int, ...]  # one for each goal
    hulls: tuple[Design, ...] = PLAIN  # that a nameless ship may become, weakest first

    @classmethod
    def unchanged(cls, battle: Battle, party: int, locked: Collection[int] = ()) -> "Plan":
        """To lock a craft is to lock its wing."""
        kept = [battle.ships[ship] for ship in locked]
        berths = tuple(
            Berth(ship, any(together(ship, each) for each in kept))
            for ship in enemies_of(battle, party)
        )
        return cls(battle, party, berths, tuple(goal.round for goal in battle.goals))

    @property
    def kept(self) -> list[int]:
        return [place for place, berth in enumerate(self.berths) if not berth.gone]

    @property
    def free(self) -> list[int]:
        """The places of the berths that may change, the largest ship first."""
        places = (place for place in self.kept if not self.berths[place].locked)
        return sorted(places, key=lambda place: -self.berths[place].mass)

    @property
    def extent(self) -> tuple[int, int]:
        """How much it changes, for preferring the smaller of two plans: ships, then fine steps."""
        fine = (
            abs(b.grades) + sum(map(abs, b.ratings.values())) + b.wear / 2 + abs(b.farther) / 3
            for b in self.berths
        )
        recast = sum(berth.is_recast for berth in self.berths)
        return recast, len(self.lines()) + round(sum(fine))

    def size(self, design: Design) -> int:
        """The place among `hulls` of a design, or of the one nearest to it in Mass."""
        if design in self.hulls:
            return self.hulls.index(design)
        masses = [abs(hull.ratings.mass - design.ratings.mass) for hull in self.hulls]
        return masses.index(min(masses))

    def with_berth(self, place: int, **fields: object) -> "Plan":
        """A wing changes as one, but loses its craft singly."""
        one = self.berths[place]
        berths = (
            replace(each, **fields)
            if each is one or ("gone" not in fields and each.flies_with(one))
            else each
            for each in self.berths
        )
        return replace(self, berths=tuple(berths))

    def changes(self) -> tuple[Change, ...]:
        """As the GM would make them."""
        return tuple(_made(self).changes)

    def battle(self) -> Battle:
        return _made(self).battle

    def lines(self) -> tuple[str, ...]:
        """The changes in words. Ships that change alike share a line."""
        return tuple(_line(*words, names) for words, names in _made(self).told.items())


def enemies_of(battle: Battle, party: int) -> list[Ship]:
    return [ship for ship in at_risk(battle) if ship.side in battle.foes(party)]


def plain_like(design: Design) -> Design:
    is_warship = design.outline in WARSHIPS
    return template(design.outline if is_warship else nearest_warship(design.ratings.mass))


class _Making:
    """Carries a plan out, noting each change and its words."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.battle = plan, plan.original
        self.changes: list[Change] = []
        self.told: dict[tuple[str, str], list[str]] = defaultdict(list)  # round the ships' names
        for berth in sorted(plan.berths, key=lambda berth: not (berth.gone or berth.added)):
            if berth.gone:
                self.make(RemoveShip(berth.ship.id), "Remove", berth.ship.name)
            else:
                ship = self.add(berth) if berth.added else berth.ship.id
                self.refit(berth, ship)
                self.place(berth, ship)
        for place, (goal, last) in enumerate(zip(self.battle.goals, plan.deadlines, strict=True)):
            if last != goal.round:
                side = self.battle.sides[goal.side].name
                words = f"from round {goal.round} to round {last}"
                self.make(
                    PutGoal(replace(goal, round=last), place), "Move the deadline of", side, words
                )

    def make(self, change: Change, before: str = "", name: str = "", after: str = "") -> None:
        self.battle = change.apply(self.battle, Scribe())
        self.changes.append(change)
        self.tell(before, name, after)

    def tell(self, before: str, name: str, after: str = "") -> None:
        if before and name not in self.told[before, after]:
            self.told[before, after].append(name)

    def add(self, berth: Berth) -> int:
        like = berth.ship
        self.make(AddShips(berth.base, like.side, 1, like.at, like.arrives, like.hidden))
        ship = self.battle.ships[-1]
        self.tell("Add", ship.name)
        return ship.id

    def refit(self, berth: Berth, ship_id: int) -> None:
        ship, design = self.battle.ships[ship_id], berth.design(self.battle.book)
        name = ship.name
        if design != ship.design:
            self.make(Refit(ship_id, design))
        if berth.base != ship.design:
            plain = "" if ship.design == plain_like(ship.design) else "plain "
            self.tell("Change", name, f"to a {plain}{berth.base.outline.lower()}")
            taken = {each.name for each in self.battle.ships}
            names = (f"{design.outline} {number}" for number in range(1, MOST_SHIPS + 2))
            name = next(name for name in names if name not in taken)
            self.make(SetShip(ship_id, "name", name))
        for step in sorted(set(berth.ratings.values())):
            keys = [key.capitalize() for key, by in sorted(berth.ratings.items()) if by == step]
            verb = "Raise" if step > 0 else "Lower"
            self.tell(f"{verb} the {joined(keys)} of", name, f"by {abs(step)}")
        if grades := berth.grades:
            how = f"{counted(abs(grades), 'grade')} {'better' if grades > 0 else 'worse'}"
            self.tell("Give", name, f"a crew {how}")

    def place(self, berth: Berth, ship_id: int) -> None:
        ship = self.battle.ships[ship_id]
        name = ship.name
        if berth.wear and (figure := vital_figure(self.battle, ship)):
            left = worn(figure, berth.wear)
            words = f"damaged: {figure.label} {left:,}, not {figure.default:,}"
            self.make(SetFigure(ship_id, figure.key, left), "Start", name, words)
        if berth.farther and (berth.added or ship.at == berth.ship.at):  # else its wing has moved
            at = farther(self.battle, self.plan.party, ship, berth.farther)
            hexes = counted(abs(berth.farther), "hex", "hexes")
            words = f"{hexes} {'farther off' if berth.farther > 0 else 'nearer'}"
            self.make(MoveShip(ship_id, at), "Start", name, words)
        if berth.arrives and berth.arrives != ship.arrives:
            self.make(
                HoldBack(ship_id, berth.arrives), "Have", name, f"arrive in round {berth.arrives}"
            )
        if berth.morale:
            self.make(SetMorale(ship_id, berth.morale), "Make", name, berth.morale)


_made = lru_cache(maxsize=256)(_Making)


def _line(before: str, after: str, names: list[str]) -> str:
    who = joined(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} others"])
    return f"{before} {who} {after}".rstrip()


def worn(figure: Figure, wear: int) -> int:
    """What is left of a figure: always something."""
    assert isinstance(figure.default, int)
    return max(1, round(figure.default * (WHOLE - wear) / WHOLE))


@lru_cache(maxsize=256)
def vital_figure(battle: Battle, ship: Ship) -> Figure | None:
    """The figure whose loss does most to beat a ship, found by trying each."""
    rules = book(battle.book)
    best, lowest = None, rules.combat.health(ship)
    for figure in rules.gm.figures(battle, ship):
        kind, now = figure.kind, figure.default
        if isinstance(kind, Number) and isinstance(now, int) and kind.low <= 1 < now:
            hurt = figure.setter(battle, ship, worn(figure, WHOLE // 2)).ships[ship.id]
            if 0 < (health := rules.combat.health(hurt)) < lowest:
                best, lowest = figure, health
    return best
