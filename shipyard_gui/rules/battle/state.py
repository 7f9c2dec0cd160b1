"""The state of a battle, and the steps on its agenda."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from ..crew.actions import Action
from ..dice.sources import Dice, Scribe
from ..dice.tilts import Tilt
from ..hexes import Crowd, Hex
from ..values import NOBODY, Frozen, ShipId, Table
from ..words import joined
from ..zones import Zone, ground_of
from . import census
from .ship import S, Ship
from .sides import Goal, Result, Side, allies_among, foes_among

if TYPE_CHECKING:
    from .menus import Menu, Order

B = TypeVar("B")  # what a book keeps for the whole battle

MOST_SHIPS, MOST_SIDES = 500, 8
MOST_EVER = 5000  # ships, with those removed: each leaves a blank
ROUND_CAP = 100  # bots call it a draw when this round is over

MOST_SIDE_POINTS = 1_000_000

_ID_AT = attrgetter("id", "at")

MarkerKind = Literal["label", "planet", "asteroid field", "station"]


def _in_the_open(ships: Sequence["Ship[S]"], sides: frozenset[int]) -> list["Ship[S]"]:
    found = []
    for ship in ships:
        if ship.side in sides and not ship.out and not ship.hidden:
            found.append(ship)
    return found


@lru_cache(maxsize=256)
def _is_in_the_open(sides: frozenset[int]) -> census.Test:
    return lambda ship: _in_the_open((ship,), sides)


@lru_cache(maxsize=256)
def _enemy_of(sides: tuple[Side, ...], side: int) -> census.Test:
    return _is_in_the_open(foes_among(sides)[side])


@lru_cache(maxsize=256)
def _are_at_war(sides: tuple[Side, ...], left: frozenset[int]) -> bool:
    return any(not left.isdisjoint(foes_among(sides)[side]) for side in left)


class Marker(Frozen, frozen=True):
    """A label or a piece of scenery. It has no effect on play."""

    kind: MarkerKind
    at: Hex
    text: str = ""
    radius: Annotated[int, Meta(ge=0, le=20)] = 0
    hidden: bool = False


class Step(Frozen, frozen=True, tag_field="step"):
    """One small thing that happens. It may be rerun, so it has no side effects.

    The GM may change anything between two steps: a step checks that it still makes sense.
    A roll that repeats (a tie, a reroll) queues a new step, and never loops within one.
    Each kind of step gives a `tag`: its name in files, which never changes with its class's.
    """

    anytime: ClassVar[bool] = False  # also runs before the battle begins and after it ends

    def waits(self, battle: "Battle") -> bool:
        """Whether somebody must choose now."""
        return False

    def run(self, battle: "Battle", dice: Dice) -> "Battle":
        """Resolve this step, which is already off the agenda."""
        raise NotImplementedError


class Decision(Step, frozen=True):
    """A step that waits for a ship's choice. With no real choice it does not wait, but runs.

    The GM may also skip it, which calls `run` too: that is the choice of doing nothing.
    """

    ship: ShipId
    referee: ClassVar[bool] = False  # the GM chooses, unless bots run every ship
    mid_attack: ClassVar[bool] = False  # it comes between a hit and its damage
    crew_acts: ClassVar[bool] = False  # its menu has `crew.duties.crew_settings`
    whole_wing: ClassVar[bool] = False  # a wing makes it once, and the other craft `follow`
    bots_choose: ClassVar[str] = ""  # the verb that a bot of any book always picks, if so

    def waits(self, battle: "Battle") -> bool:
        return not battle.ships[self.ship].out

    def run(self, battle: "Battle", dice: Dice) -> "Battle":
        return battle

    def menu(self, battle: "Battle", draft: "Order") -> "Menu":
        """What may be done, given the target, hex and settings that `draft` has picked so far."""
        raise NotImplementedError

    def foreseen(self, battle: "Battle", draft: "Order") -> "Battle":
        """The battle with a draft's settings in force, from which to work out chances."""
        return battle

    def apply(self, battle: "Battle", order: "Order", log: Scribe) -> "Battle":
        """Carry out an order of the menu. It rolls nothing, but queues the steps that do."""
        raise NotImplementedError

    def follow(self, battle: "Battle", order: "Order", leader: Ship, log: Scribe) -> "Battle":
        """Do as its wing's leader has done, if it can. A move has taken it along already."""
        if not self.waits(battle):
            return battle
        menu = self.menu(battle, order)
        offer = menu.offer(order.verb)
        if offer is None or offer.refusal:
            return battle
        return self.apply(battle, menu.order(order.verb, order.to), log)


class CampaignLink(Frozen, frozen=True):
    """What ties a battle to the campaign that started it."""

    id: str  # the campaign's record of it has the same
    file: str = ""  # the name of the campaign's, which is in the folder above the battle's
    designs: tuple[str, ...] = ()  # a digest of each that the party set out with


class Battle(Frozen, Generic[S, B], frozen=True):
    """Everything the rules know. At round 0 it is a scenario, not yet begun."""

    book: str
    name: str
    rulings: Table  # every ruling of the book
    sides: tuple[Side, ...]
    shared: B
    ships: tuple[Ship[S], ...] = ()
    round: Annotated[int, Meta(ge=0)] = 0
    phase: str = ""
    order: tuple[ShipId, ...] = ()
    agenda: tuple[Step, ...] = ()
    result: Result | None = None
    markers: tuple[Marker, ...] = ()
    notes: str = ""  # the GM's own
    briefing: str = ""  # for everybody
    real_dice: bool = True  # off, the app rolls everything
    no_gm: bool = False  # the sides share one laptop, and dice make the referee's choices
    show_figures: bool = False  # the players see their enemies' figures
    goals: tuple[Goal, ...] = ()
    zones: tuple[Zone, ...] = ()  # terrain, which acts: see `terrain.py`
    played_on: bool = False  # past an ending, and nobody has been left to fight since
    actions: tuple[Action, ...] = ()  # the group's own, kept by name
    tilts: tuple[Tilt, ...] = ()  # that crews have earned. The GM's are in the battle's Luck
    campaign: CampaignLink | None = None
    points_limit: Annotated[int, Meta(ge=0, le=MOST_SIDE_POINTS)] = 0  # for each side; 0 is none

    def put(self, ship: Ship[S]) -> "Battle[S, B]":
        return replace(self, ships=census.swapped(self.ships, ship.id, ship))

    def with_state(self, ship: Ship[S], state: S) -> "Battle[S, B]":
        return replace(self, ships=census.swapped(self.ships, ship.id, replace(ship, state=state)))

    def where(self, test: census.Test) -> list[Ship[S]]:
        """The ships that pass a test. In a fleet, this is far quicker than a loop at every step."""
        ships = self.ships
        return [*filter(test, ships)] if len(ships) <= census.FEW else census.passing(ships, test)

    def altered(self, ship: int, **changes: Any) -> "Battle[S, B]":
        """With some fields of one ship's state set."""
        old: Ship = self.ships[ship]
        return self.with_state(old, replace(old.state, **changes))

    def then(self, *steps: Step) -> "Battle[S, B]":
        """With `steps` to come next."""
        return replace(self, agenda=steps + self.agenda)

    def runs(self) -> bool:
        """Whether the next step can run by itself."""
        if not self.agenda:
            return False
        step = self.agenda[0]
        return (self.result is None or step.anytime) and not step.waits(self)

    def listed(self) -> list[Ship[S]]:
        """Every ship but the removed, and the blanks that stand for unseen ones."""
        return [ship for ship in self.ships if ship.out != "removed"]

    def active(self) -> list[Ship[S]]:
        return [ship for ship in self.ships if not ship.out]

    def allies(self, side: int) -> frozenset[int]:
        """A side and those allied with it. They see what each other sees."""
        return allies_among(self.sides)[side]

    def foes(self, side: int) -> frozenset[int]:
        """The sides that a side fights: the one test of who is whose enemy."""
        return foes_among(self.sides)[side]

    def hostile(self, ship: Ship[S], other: Ship[S]) -> bool:
        return other.side in foes_among(self.sides)[ship.side]

    def enemies(self, ship: Ship[S]) -> list[Ship[S]]:
        """Its enemies that are in the fight, and that the GM has not hidden."""
        if len(self.ships) <= census.FEW:
            return _in_the_open(self.ships, foes_among(self.sides)[ship.side])
        return census.passing(self.ships, _enemy_of(self.sides, ship.side))

    def nearest_enemies(self, ship: Ship[S], most: int) -> list[Ship[S]]:
        """The `nearest_few` of its enemies, without measuring a whole fleet again each time."""
        ships = self.ships
        if len(ships) <= census.FEW:
            enemies = _in_the_open(ships, foes_among(self.sides)[ship.side])
            return enemies if len(enemies) <= most else ship.nearest_few(enemies, most)
        crowd = census.digest(ships, _enemy_of(self.sides, ship.side), _ID_AT, Crowd)
        return [ships[each] for each in sorted(crowd.nearest(ship.at, most))]

    def about_enemies(
        self, ship: Ship[S], read: census.Read, make: Callable[[list[Any]], census.Made]
    ) -> census.Made:
        """A `census.digest` of its enemies."""
        return census.digest(self.ships, _enemy_of(self.sides, ship.side), read, make)

    def in_tow(self, ship: Ship[S]) -> Ship[S] | None:
        """The prize that a ship is towing."""
        if ship.tows == NOBODY or ship.out:
            return None
        prize = self.ships[ship.tows]
        return prize if prize.on_board and prize.captor in self.allies(ship.side) else None

    def host(self, ship: Ship[S]) -> Ship[S]:
        """The ship whose fate it shares: its carrier while it is aboard, else itself."""
        return self.ships[ship.carrier] if ship.out == "aboard" else ship

    def refers_to(self, ship: int) -> bool:
        """Whether a goal, an order or a craft names a ship, so that its id must stay its own."""
        orders = (each.standing_order for each in self.ships)
        named = any(order and order.ship == ship for order in orders)
        named = named or any(each.carrier == ship for each in self.ships)
        return named or any(ship in goal.ships for goal in self.goals)

    def revealed(self, ship: int, log: Scribe) -> "Battle[S, B]":
        """Call this when a ship attacks: it ends an ambush."""
        ambusher = self.ships[ship]
        if not ambusher.hidden:
            return self
        battle, wing = self, (ambusher.side, ambusher.wing, ambusher.at, ambusher.out)
        for each in self.ships if ambusher.wing else (ambusher,):
            if each.hidden and (each.side, each.wing, each.at, each.out) == wing:
                battle = battle.put(replace(each, hidden=False))
        log.say("{} breaks cover", replace(ambusher, name=ambusher.wing or ambusher.name))
        return battle

    def next_round(self, log: Scribe) -> "Battle[S, B]":
        """Begin a round. Reinforcements that are due come in, last in the order."""
        battle = replace(self, round=self.round + 1)
        for ship in self.ships:
            if ship.out == "waiting" and ship.arrives <= battle.round:
                battle = battle.entered(ship, log)
        return battle

    def entered(self, ship: Ship[S], log: Scribe) -> "Battle[S, B]":
        if not ship.wing:
            log.say("{} arrives", ship)
        elif any((s.side, s.wing, s.out) == (ship.side, ship.wing, "") for s in self.ships):
            log.note("{} arrives with {}", ship, ship.wing)
        else:
            log.say("{} arrives", replace(ship, name=ship.wing))
        at = self.clear_of_planets(ship.at)
        order = self.order if ship.id in self.order else (*self.order, ship.id)
        return replace(self.put(replace(ship, out="", arrives=0, at=at)), order=order)

    def clear_of_planets(self, at: Hex) -> Hex:
        """That hex or, if no ship can be in it, the nearest in which one can."""
        return ground_of(self.zones).clear_of_planets(at) if self.zones else at

    @property
    def started(self) -> bool:
        """Whether it is past being a scenario. Rolls before the first round count."""
        return self.round > 0 or any(not step.anytime for step in self.agenda)

    def sides_left(self) -> set[int]:
        """The sides with a ship in the fight or still to come."""
        return {ship.side for ship in self.ships if not ship.out or ship.out == "waiting"}

    @property
    def contested(self) -> bool:
        """Whether enemies are left to fight each other."""
        return _are_at_war(self.sides, frozenset(self.sides_left()))

    @property
    def verdict(self) -> str:
        """The result in words, or nothing while the battle lasts."""
        if self.result is None:
            return ""
        reason = self.result.reason
        if self.result.by_default:
            return reason[:1].upper() + reason[1:]
        winners = joined([self.sides[side].name for side in self.result.winners])
        words = "A draw" if self.result.winner == NOBODY else f"Victory for {winners}"
        return f"{words}: {reason}" if reason else words
