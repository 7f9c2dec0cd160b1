"""Small changes to the party's enemies: a ship more or fewer, another class, another crew."""

from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.changes import Change
from ..rules.battle.changes.ships import AddShips, Refit, RemoveShip, SetShip
from ..rules.battle.scenario import room_left
from ..rules.battle.state import MOST_SHIPS, Battle, Ship
from ..rules.design.classes import WARSHIPS, nearest_warship
from ..rules.design.ship import Design, template
from ..rules.dice.sources import Scribe
from ..rules.registry import book
from ..rules.values import counted, swap
from .forecast import at_risk

MOST_GRADES, MOST_ADDED = 3, 12
_CLASSES = tuple(WARSHIPS)


class Berth(Struct, frozen=True):
    """What becomes of one enemy ship or, if `added`, of a new one modelled on it."""

    ship: Ship
    added: bool = False
    gone: bool = False
    classes: int = 0  # up or down from its own
    grades: int = 0  # of crew

    @property
    def is_warship(self) -> bool:
        """Only a warship changes class: the story needs its freighter or its carrier."""
        return self.ship.design.outline in WARSHIPS

    @property
    def size(self) -> int:
        design = self.ship.design
        like = design.outline if self.is_warship else nearest_warship(design.ratings.mass)
        return _CLASSES.index(like) + self.classes

    def design(self, book_id: str) -> Design:
        design = template(_CLASSES[self.size]) if self.classes else self.ship.design
        return book(book_id).design.with_crew(design, self.grades) if self.grades else design


class Plan(Struct, frozen=True):
    """A battle and what is to change in it."""

    original: Battle
    berths: tuple[Berth, ...]

    @classmethod
    def unchanged(cls, battle: Battle, party: int) -> "Plan":
        enemies = [ship for ship in at_risk(battle) if ship.side in battle.foes(party)]
        return cls(battle, tuple(map(Berth, enemies)))

    @property
    def kept(self) -> list[int]:
        return [place for place, berth in enumerate(self.berths) if not berth.gone]

    @property
    def extent(self) -> int:
        """How much it changes, for preferring the smaller of two plans."""
        return sum(2 * (b.added or b.gone) + abs(b.classes) + abs(b.grades) for b in self.berths)

    def with_berth(self, place: int, **fields: int) -> "Plan":
        return replace(self, berths=swap(self.berths, place, replace(self.berths[place], **fields)))

    def changes(self) -> tuple[Change, ...]:
        """As the GM would make them."""
        battle, taken = self.original, {ship.name for ship in self.original.ships}
        changes: list[Change] = []
        for berth in sorted(self.berths, key=lambda berth: berth.added):
            ship, design = berth.ship, berth.design(battle.book)
            if berth.gone:
                changes.append(RemoveShip(ship.id))
            elif berth.added:
                changes.append(AddShips(design, ship.side, 1, ship.at, ship.arrives, ship.hidden))
            elif design != ship.design:
                changes.append(Refit(ship.id, design))
                if name := _new_name(ship, design, taken):
                    taken = taken - {ship.name} | {name}
                    changes.append(SetShip(ship.id, "name", name))
        return tuple(changes)

    def battle(self) -> Battle:
        battle = self.original
        for change in self.changes():
            battle = change.apply(battle, Scribe())
        return battle

    def lines(self) -> tuple[str, ...]:
        """The changes in words. Ships that change alike share a line."""
        alike: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        for berth in sorted(self.berths, key=lambda berth: not (berth.gone or berth.added)):
            new_class = _CLASSES[berth.size].lower() if berth.classes else ""
            if new_class and berth.ship.design != template(berth.ship.design.outline):
                new_class = f"plain {new_class}"
            if berth.gone:
                alike["remove", "", 0].append(berth.ship.name)
            elif berth.added:
                name = berth.design(self.original.book).name or berth.ship.design.outline
                alike["add", name, berth.grades].append(name)
            elif new_class or berth.grades:
                alike["alter", new_class, berth.grades].append(berth.ship.name)
        return tuple(_line(*change, names) for change, names in alike.items())


def _new_name(ship: Ship, design: Design, taken: set[str]) -> str:
    """A ship that was called after its old class is called after its new one."""
    old = ship.design.ship_class
    if old == design.ship_class or not old or ship.name.rstrip(" 0123456789") != old:
        return ""
    names = (f"{design.ship_class} {number}" for number in range(1, MOST_SHIPS + 2))
    return next(name for name in names if name not in taken)


def _line(verb: str, what: str, grades: int, names: list[str]) -> str:
    *most, last = names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} others"]
    who = f"{', '.join(most)} and {last}" if most else last
    crew = f"a crew {counted(abs(grades), 'grade')} {'better' if grades > 0 else 'worse'}"
    with_crew = f" with {crew}" if grades else ""
    if verb == "remove":
        return f"Remove {who}"
    if verb == "add":
        return f"Add {len(names)} × {what}{with_crew}"
    if what:
        return f"Make {who} {'a' if len(names) == 1 else 'each a'} {what}{with_crew}"
    return f"Give {who} {crew}"


# Makes the enemy one notch stronger (+1) or weaker (−1), or gives None if it cannot.
Nudge = Callable[[Plan, int], Plan | None]


def numbers(plan: Plan, way: int) -> Plan | None:
    """One more of the smallest warship, or one fewer. No side loses its last."""
    berths = plan.berths
    smallest_first = sorted(
        plan.kept, key=lambda place: (not berths[place].is_warship, berths[place].size, -place)
    )
    if way > 0:
        added = sum(berth.added for berth in berths)
        if added == MOST_ADDED or added >= room_left(plan.original):
            return None
        return replace(plan, berths=(*berths, replace(berths[smallest_first[0]], added=True)))
    sides = [berths[place].ship.side for place in smallest_first]
    named = plan.original.refers_to  # a goal or an order needs it
    smallest_first = [p for p in smallest_first if berths[p].added or not named(berths[p].ship.id)]
    spare = (place for place in smallest_first if sides.count(berths[place].ship.side) > 1)
    return next((plan.with_berth(place, gone=True) for place in spare), None)


def classes(plan: Plan, way: int) -> Plan | None:
    """The smallest warship one class larger, or the largest one class smaller."""
    warships = [place for place in plan.kept if plan.berths[place].is_warship]
    if not warships:
        return None
    place = min(warships, key=lambda place: (way * plan.berths[place].size, -place))
    berth = plan.berths[place]
    if not 0 <= berth.size + way < len(_CLASSES):
        return None
    return plan.with_berth(place, classes=berth.classes + way)


def crews(plan: Plan, way: int) -> Plan | None:
    """A crew one grade better or worse, for each ship in turn from the largest."""
    berths, book_id = plan.berths, plan.original.book
    for place in sorted(plan.kept, key=lambda p: (way * berths[p].grades, -berths[p].size)):
        grades = berths[place].grades + way
        nudged = plan.with_berth(place, grades=grades)
        differs = nudged.berths[place].design(book_id) != berths[place].design(book_id)
        if differs and abs(grades) <= MOST_GRADES:
            return nudged
    return None
