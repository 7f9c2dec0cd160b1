"""What a rulebook provides. Its design, combat, board, paper and bot interfaces are kept apart."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from msgspec import Struct

from .battle import Battle, Decision, Ship, Step
from .blocks import Band, Block, Card, Fact, Link, Status
from .design import Design
from .dice import Scribe
from .fields import Field, Option
from .menus import Order
from .questions import Question
from .values import NOBODY, Frozen, Table


class Designing(ABC):
    fields: ClassVar[tuple[Field, ...]]

    def derived(self, design: Design) -> tuple[Fact, ...]:
        """Figures that follow from the fields and cannot be set."""
        return ()

    def faults(self, design: Design) -> tuple[str, ...]:
        """What is odd about a design, in words. It still saves and fights."""
        return ()

    @abstractmethod
    def with_crew(self, design: Design, grades: int) -> Design:
        """The design with a crew that many grades better, or below zero worse."""


class Attack(Struct, frozen=True):
    """One attack roll of one weapon."""

    name: str
    question: Question


class Task(Struct, frozen=True):
    """Something that the Tasks menu rolls for a ship. Its step is an `anytime` step."""

    label: str
    fields: Callable[[Battle, Ship], tuple[Field, ...]]
    step: Callable[[int, Table], Step]


class Combat(ABC):
    state_type: ClassVar[type[Frozen]]  # of Ship.state
    shared_type: ClassVar[type[Frozen]]  # of Battle.shared; every field has a default
    steps: ClassVar[tuple[type[Step], ...]]  # all that can be on the agenda
    rulings: ClassVar[tuple[Field, ...]] = ()
    tasks: ClassVar[tuple[Task, ...]] = ()
    repairs: ClassVar[tuple[Option, ...]]  # what can be done between battles, least first
    harm_unit: ClassVar[str]  # what `harm` counts: "Integrity"

    @abstractmethod
    def fresh(self, design: Design) -> Any:
        """The state of an undamaged ship."""

    @abstractmethod
    def opening(self, battle: Battle) -> tuple[Step, ...]:
        """The first steps. Damage already there stays. Some step must call `next_round`."""

    def settle(self, battle: Battle, log: Scribe) -> Battle:
        """End the battle if it is won. Called after the GM's every change, and by the book."""
        left = battle.sides_left()
        return battle if len(left) > 1 else battle.ended(min(left, default=NOBODY))

    @abstractmethod
    def health(self, ship: Ship) -> float:
        """From 1 when whole to 0 when beaten."""

    @abstractmethod
    def harm(self, ship: Ship) -> float:
        """The damage that it has taken, in `harm_unit`."""

    @abstractmethod
    def attacks(self, battle: Battle, ship: Ship, target: Ship) -> tuple[Attack, ...]:
        """One roll of each weapon that can reach `target`, as things stand. Also in a scenario."""

    @abstractmethod
    def volley(self, battle: Battle, ship: Ship, target: Ship) -> tuple[Step, ...]:
        """The steps of a full round of fire at `target`. Also in a scenario."""

    @abstractmethod
    def figures(self, battle: Battle, ship: Ship) -> tuple[Field, ...]:
        """Every figure and condition that the GM may set, each default being its value now."""

    @abstractmethod
    def with_figure(self, battle: Battle, ship: Ship, key: str, value: Any) -> Battle:
        """Set one of `figures`, with what follows from it, such as being out or back in."""

    @abstractmethod
    def refit(self, battle: Battle, ship: Ship, design: Design) -> Battle:
        """Give a ship another design at any time, keeping its damage as far as that fits."""

    @abstractmethod
    def carried_over(self, battle: Battle, ship: Ship, repair: str) -> Ship:
        """The ship for the next battle, after one of `repairs`. Its state names no other ship."""

    def forget(self, battle: Battle, gone: frozenset[int]) -> Battle:
        """Drop every trace of these ships from `shared` and from the states of the others."""
        return battle

    def unseen(self, battle: Battle, side: int) -> frozenset[int]:
        """The ships that the rules hide from a side."""
        return frozenset()

    def conceal(self, battle: Battle, sides: frozenset[int]) -> Battle:
        """Drop whatever else these sides cannot know, such as secret declarations."""
        return battle

    def mask(self, ship: Ship, blank: Any) -> Any:
        """An enemy's state for players who see no figures: `blank`, plus what is plain to see."""
        return blank

    def flaws(self, battle: Battle) -> tuple[str, ...]:
        """What is impossible in a battle read from a file, beyond its types and ship ids."""
        return ()


class Display(ABC):
    """Every method must cope with a scenario, and with the players' filtered copy."""

    @abstractmethod
    def status(self, battle: Battle, ship: Ship) -> Status:
        """Asked for every ship after every change, so it must be quick."""

    @abstractmethod
    def panel(self, battle: Battle, ship: Ship) -> tuple[Block, ...]:
        """The selected ship, for a column about 300 pixels wide."""

    def bands(self, battle: Battle, ship: Ship, picks: Table) -> tuple[Band, ...]:
        """The range bands to draw round a ship, nearest first, given the menu's settings."""
        return ()

    def links(self, battle: Battle) -> tuple[Link, ...]:
        return ()

    def effects(self, battle: Battle, ship: Ship) -> tuple[str, ...]:
        """Its lasting effects and when each ends, for the recap and "where we stopped"."""
        return ()


class Paper(ABC):
    @abstractmethod
    def sheet(self, design: Design, state: Any, rulings: Table) -> tuple[Block, ...]:
        """The record sheet below its heading, which has the name, outline, ratings and notes."""

    @abstractmethod
    def cards(self, design: Design, rulings: Table) -> tuple[Card, ...]: ...

    @abstractmethod
    def reference(self, rulings: Table) -> tuple[Block, ...]:
        """The rules in most of a page, as these rulings have them."""


# A bot sees only its side's view, and always gives the same order for the same view.
Bot = Callable[[Battle, Decision], Order]


class Book(Struct, frozen=True):
    id: str
    title: str
    prefix: str  # of its rules' ids
    summary: str
    credit: str
    design: Designing
    combat: Combat
    display: Display
    paper: Paper
    bot: Bot
