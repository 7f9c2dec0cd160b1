"""The state of a battle, and the steps on its agenda."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from ..design.ship import Design
from ..dice.sources import Dice, Scribe
from ..hexes import ORIGIN, Hex, distance
from ..values import NOBODY, Frozen, ShipId, Table

if TYPE_CHECKING:
    from .menus import Menu, Order

S = TypeVar("S")  # what a book keeps for each ship
B = TypeVar("B")  # what a book keeps for the whole battle

MOST_SHIPS, MOST_SIDES = 500, 8
MOST_EVER = 5000  # ships, with those removed: each leaves a blank
ROUND_CAP = 100  # bots call it a draw when this round is over

# Why a ship is out of the fight. The first three are losses, and stay on the board.
Out = Literal["", "disabled", "defeated", "destroyed", "escaped", "removed", "waiting"]
LOST = frozenset({"disabled", "defeated", "destroyed"})
OFF_BOARD = frozenset({"escaped", "removed", "waiting"})

MarkerKind = Literal["label", "planet", "asteroid field", "station"]


class Side(Frozen, frozen=True):
    name: str
    players: bool = False
    bots: bool = False  # ships that join it are run by bots
    team: str = ""  # sides that give the same one are allies
    neutral: bool = False  # nobody's enemy, and nobody's ally


@lru_cache(maxsize=64)
def _allies(sides: tuple[Side, ...]) -> tuple[frozenset[int], ...]:
    teams = [
        side.team if side.team and not side.neutral else place for place, side in enumerate(sides)
    ]
    return tuple(
        frozenset(place for place, other in enumerate(teams) if other == team) for team in teams
    )


@lru_cache(maxsize=64)
def _foes(sides: tuple[Side, ...]) -> tuple[frozenset[int], ...]:
    fighting = frozenset(place for place, side in enumerate(sides) if not side.neutral)
    return tuple(
        frozenset() if side.neutral else fighting - allies
        for side, allies in zip(sides, _allies(sides), strict=True)
    )


class Marker(Frozen, frozen=True):
    """A label or a piece of scenery."""

    kind: MarkerKind
    at: Hex
    text: str = ""
    radius: Annotated[int, Meta(ge=0, le=20)] = 0
    hidden: bool = False


class Result(Frozen, frozen=True):
    winner: Annotated[int, Meta(ge=NOBODY)]  # a side, or NOBODY for a draw
    reason: str = ""
    called: bool = False  # by the GM or as a stalemate, so no edit of a figure reopens it


class Ship(Frozen, Generic[S], frozen=True):
    """One ship in a battle. Its id is its place in `Battle.ships`, and never changes."""

    id: ShipId
    name: str
    side: Annotated[int, Meta(ge=0)]
    design: Design
    state: S
    at: Hex = ORIGIN
    heading: Annotated[int, Meta(ge=0, le=5)] = 0
    out: Out = ""
    hidden: bool = False  # by the GM: other sides cannot see it or aim at it until it attacks
    arrives: int = 0  # the round in which a waiting ship comes in
    bot: bool = False
    rolls: tuple[str, ...] | None = None  # the kinds of roll that people make; None: as its side
    note: str = ""  # the GM's own
    masked: bool = False  # only in the players' copy: its figures are not the real ones

    @property
    def on_board(self) -> bool:
        return self.out not in OFF_BOARD

    def altered(self, **changes: Any) -> "Ship[S]":
        """With some fields of its state set."""
        state: Any = self.state
        return replace(self, state=replace(state, **changes))

    def nearest(self, others: Sequence["Ship[S]"]) -> "Ship[S] | None":
        """The first, among equals."""
        if len(others) < 2:
            return others[0] if others else None
        return min(others, key=lambda other: distance(self.at, other.at))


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

    def waits(self, battle: "Battle") -> bool:
        return not battle.ships[self.ship].out

    def run(self, battle: "Battle", dice: Dice) -> "Battle":
        return battle

    def menu(self, battle: "Battle", draft: "Order") -> "Menu":
        """What may be done, given the target, hex and settings that `draft` has picked so far."""
        raise NotImplementedError

    def apply(self, battle: "Battle", order: "Order", log: Scribe) -> "Battle":
        """Carry out an order of the menu. It rolls nothing, but queues the steps that do."""
        raise NotImplementedError


class Turns(Step, frozen=True):
    """Gives each ship its turn, following `Battle.order` even if that changes meanwhile."""

    done: tuple[ShipId, ...] = ()

    def turn(self, battle: "Battle", ship: Ship) -> tuple[Step, ...]:
        """The steps of one ship's turn. None passes over it."""
        raise NotImplementedError

    def run(self, battle: "Battle", dice: Dice) -> "Battle":
        done = self.done
        passed = set(done)
        for ship in battle.order:
            if ship not in passed:
                done += (ship,)
                if steps := self.turn(battle, battle.ships[ship]):
                    return battle.then(*steps, replace(self, done=done))
        return battle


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
    show_figures: bool = False  # the players see their enemies' figures

    def put(self, ship: Ship[S]) -> "Battle[S, B]":
        ships = list(self.ships)
        ships[ship.id] = ship
        return replace(self, ships=tuple(ships))

    def with_state(self, ship: Ship[S], state: S) -> "Battle[S, B]":
        ships = list(self.ships)
        ships[ship.id] = replace(ship, state=state)
        return replace(self, ships=tuple(ships))

    def altered(self, ship: int, **changes: Any) -> "Battle[S, B]":
        """With some fields of one ship's state set."""
        old: Ship = self.ships[ship]
        return self.with_state(old, replace(old.state, **changes))

    def then(self, *steps: Step) -> "Battle[S, B]":
        """With `steps` to come next."""
        return replace(self, agenda=steps + self.agenda)

    def active(self) -> list[Ship[S]]:
        return [ship for ship in self.ships if not ship.out]

    def allies(self, side: int) -> frozenset[int]:
        """A side and those allied with it. They see what each other sees."""
        return _allies(self.sides)[side]

    def foes(self, side: int) -> frozenset[int]:
        """The sides that a side fights: the one test of who is whose enemy."""
        return _foes(self.sides)[side]

    def hostile(self, ship: Ship[S], other: Ship[S]) -> bool:
        return other.side in _foes(self.sides)[ship.side]

    def enemies(self, ship: Ship[S]) -> list[Ship[S]]:
        """Its enemies that are in the fight, and that the GM has not hidden."""
        foes = _foes(self.sides)[ship.side]
        return [s for s in self.ships if s.side in foes and not s.out and not s.hidden]

    def revealed(self, ship: int, log: Scribe) -> "Battle[S, B]":
        """Call this when a ship attacks: it ends an ambush."""
        ambusher = self.ships[ship]
        if not ambusher.hidden:
            return self
        log.say("{} breaks cover", ambusher)
        return self.put(replace(ambusher, hidden=False))

    def next_round(self, log: Scribe) -> "Battle[S, B]":
        """Begin a round. Reinforcements that are due come in, last in the order."""
        battle = replace(self, round=self.round + 1)
        for ship in self.ships:
            if ship.out == "waiting" and ship.arrives <= battle.round:
                battle = battle.entered(ship, log)
        return battle

    def entered(self, ship: Ship[S], log: Scribe) -> "Battle[S, B]":
        log.say("{} arrives", ship)
        order = self.order if ship.id in self.order else (*self.order, ship.id)
        return replace(self.put(replace(ship, out="", arrives=0)), order=order)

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
        left, foes = self.sides_left(), _foes(self.sides)
        return any(not left.isdisjoint(foes[side]) for side in left)

    def ended(self, winner: int, reason: str = "") -> "Battle[S, B]":
        return replace(self, result=Result(winner, reason))

    @property
    def verdict(self) -> str:
        """The result in words, or nothing while the battle lasts."""
        if self.result is None:
            return ""
        winner, reason = self.result.winner, self.result.reason
        words = "A draw" if winner == NOBODY else f"Victory for {self.sides[winner].name}"
        return f"{words}: {reason}" if reason else words
