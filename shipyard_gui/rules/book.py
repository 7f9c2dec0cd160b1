"""What a rulebook provides. Each part is a small interface with one kind of caller."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import log
from typing import Any, ClassVar

from msgspec import Struct

from .battle.carriers import FlightDeck
from .battle.ending import end_if_won
from .battle.menus import Order
from .battle.missions import Missions
from .battle.prizes import AnswerSurrender
from .battle.ship import Ship
from .battle.state import Battle, Decision, Step
from .battle.terrain import Terrain
from .battle.travel import Crossing
from .battle.wing_turns import Follow, Lead
from .blocks import (
    Band,
    Block,
    Card,
    Danger,
    Fact,
    Facts,
    Link,
    Status,
    Track,
    Tracks,
    nearest_danger,
)
from .crew.crewing import Crewing
from .design.fields import Field, Figures, Number, Option
from .design.hulls import Cost, Hull
from .design.rolled import Rolled
from .design.ship import Design
from .dice.questions import Question
from .dice.sources import Scribe
from .values import EMPTY, Frozen, Table


class Designing(ABC):
    fields: ClassVar[tuple[Field, ...]]
    hull: ClassVar[Hull] = Hull()  # its room, and what takes it
    costs: ClassVar[tuple[Cost, ...]] = ()  # the book's own prices
    needs_ratings: ClassVar[bool] = True  # if not, it has `ratings_for`
    has_tables: ClassVar[bool] = False  # if so, it has `roll_ship`

    def roll_ship(self, seed: int) -> Rolled:
        """A ship rolled on the book's own tables."""
        raise NotImplementedError

    def ratings_for(self, figures: Figures) -> Mapping[str, float]:
        """Roughly, the five ratings of a ship that was entered in this book's figures alone."""
        raise NotImplementedError

    def kind_of_ship(self, design: Design) -> str:
        """What such a ship is called in place of a class."""
        return ""

    def key_figures(self, design: Design) -> tuple[Fact, ...]:
        """Up to six for the fitting view, the same ones for every design, with short values."""
        return self.derived(design)[:6]

    def traits(self, design: Design) -> dict[str, float]:
        """What its points are made of, under the same names for every design.

        Each is a rough guess at what something adds to the logarithm of fire times endurance,
        which the fit then corrects. No upgrade may lower one.
        """
        return {"fire": log(0.1 + design.ratings.weapons), "endurance": log(design.ratings.mass)}

    def lesser_traits(self, design: Design) -> list[dict[str, float]]:
        """Where a higher rating costs it something, its traits with a lower one.

        It is worth at least as much as with any of these.
        """
        return []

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
    on_a_journey: bool = False  # a campaign offers it when the party travels


class Combat(ABC):
    """What play, odds and forecasts ask."""

    rulings: ClassVar[tuple[Field, ...]] = ()
    tasks: ClassVar[tuple[Task, ...]] = ()
    harm_unit: ClassVar[str]  # what `harm` counts: "Integrity"

    @abstractmethod
    def fresh(self, design: Design) -> Any:
        """The state of an undamaged ship."""

    @abstractmethod
    def opening(self, battle: Battle) -> tuple[Step, ...]:
        """The first steps. Damage already there stays. Some step must call `next_round`."""

    def check_ending(self, battle: Battle, log: Scribe) -> Battle:
        """Tidy up after a ship goes out, and call `ending.end_if_won` unless that must wait.

        Called after the GM's every change, as a round ends if there are goals, and by the book.
        """
        return end_if_won(battle)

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


Setter = Callable[[Battle, Ship, Any], Battle]


class Figure(Field, frozen=True, kw_only=True):
    """A figure or condition that the GM may set. Its default is its value now."""

    setter: Setter  # also does what follows from it, such as the ship being out or back in


class GmEdits(ABC):
    """What the GM may change on one ship."""

    @abstractmethod
    def figures(self, battle: Battle, ship: Ship) -> tuple[Figure, ...]: ...

    def figure(self, battle: Battle, ship: Ship, key: str) -> Figure | None:
        return next((each for each in self.figures(battle, ship) if each.key == key), None)

    @abstractmethod
    def refit(self, battle: Battle, ship: Ship, design: Design) -> Battle:
        """Give a ship another design at any time, keeping its damage as far as that fits."""


class Secrets:
    """What the book hides, for `battle.secrets`. As it stands, it hides nothing."""

    all_in_sight: ClassVar[bool] = False  # set it if `unseen` and `conceal` are left as they are

    def forget(self, battle: Battle, gone: frozenset[int]) -> Battle:
        """Drop every trace of these ships from `shared` and from the states of the others."""
        return battle

    def unseen(self, battle: Battle, side: int) -> frozenset[int]:
        """The ships that the rules hide from a side."""
        return frozenset()

    def conceal(self, battle: Battle, sides: frozenset[int]) -> Battle:
        """Drop whatever else these sides cannot know, such as secret declarations."""
        return battle

    def masks(self, battle: Battle, ship: int, side: int) -> bool:
        """Whether `conceal` keeps a ship's damage from a side. A book may know a quicker way."""
        return self.conceal(battle, frozenset((side,))).ships[ship].masked

    def mask(self, ship: Ship, blank: Any) -> Any:
        """An enemy's state for players who see no figures: `blank`, plus what is plain to see."""
        return blank


class Journey(Struct, frozen=True):
    """One of a book's ways to travel."""

    label: str
    days: int  # as a rule; the GM may give others
    help: str = ""
    fuel: int = 0  # that it burns, in the book's own unit


class Repairs:
    """What happens to a ship between battles. As it stands, it goes on just as it is."""

    options: ClassVar[tuple[Option, ...]] = (Option("none", "No repairs"),)  # least first
    journeys: ClassVar[tuple[Journey, ...]] = ()
    has_dock: ClassVar[bool] = False  # it has its own rule for mending everything there
    summary: ClassVar[str] = "This book mends nothing between battles."  # what time does

    def carried_over(self, battle: Battle, ship: Ship, repair: str) -> Ship:
        """The ship for the next battle, after one of `options`. Its state names no other ship."""
        return ship

    def damage(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        """Those of the GM's figures that are damage which lasts."""
        return tuple(figure for figure in figures if isinstance(figure.kind, Number))

    def stores(self, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
        """Those that are ammunition, fuel and the like."""
        return ()

    def rested(self, battle: Battle, ship: Ship, days: int, days_in_dock: int) -> Ship:
        """After some days with no battle. `days_in_dock` counts all in a row, up to their end."""
        return ship

    def why_stranded(self, ship: Ship, journey: Journey) -> str:
        return ""

    def travelled(self, battle: Battle, ship: Ship, journey: Journey) -> Battle:
        """With whatever one of `journeys` uses up."""
        return battle


class Saving:
    """What a battle file may hold. Every name, type and default here is part of the format."""

    state_type: ClassVar[type[Frozen]]  # of Ship.state
    shared_type: ClassVar[type[Frozen]]  # of Battle.shared; every field has a default
    steps: ClassVar[tuple[type[Step], ...]]  # all of its own that can be on the agenda

    @property
    def all_steps(self) -> tuple[type[Step], ...]:
        """With those that every book shares."""
        from .battle.engine import CarryOut  # both need this module
        from .crew.trying import Try

        return (*self.steps, AnswerSurrender, Crossing, Try, CarryOut, Lead, Follow, FlightDeck)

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

    def tracks(self, battle: Battle, ship: Ship) -> tuple[Track, ...]:
        """All that harm can lower, each named as it reads within a sentence."""
        blocks = self.panel(battle, ship)
        return tuple(track for each in blocks if isinstance(each, Tracks) for track in each.tracks)

    def dangers(self, battle: Battle, ship: Ship) -> tuple[Danger, ...]:
        """How near it is to each way of being beaten, in a steady order. None if it is masked."""
        if ship.masked:
            return ()
        return tuple(Danger(track, 0, "beaten at 0") for track in self.tracks(battle, ship)[:1])

    def bars(self, battle: Battle, ship: Ship) -> tuple[Track, ...]:
        """One or two for its token: any outer defence, then its nearest danger. Keep it quick."""
        dangers = self.dangers(battle, ship)
        return (nearest_danger(dangers).track,) if dangers else ()

    def card(self, battle: Battle, ship: Ship) -> tuple[Facts | Tracks, ...]:
        """For a book with no map: what the ship's card on the board shows besides its dangers."""
        return tuple(block for block in self.panel(battle, ship) if isinstance(block, Tracks))

    def bands(self, battle: Battle, ship: Ship, picks: Table) -> tuple[Band, ...]:
        """The range bands to draw round a ship, nearest first, given the menu's settings."""
        return ()

    def rulers(self, battle: Battle, ship: Ship) -> dict[str, tuple[Band, ...]]:
        """The bands to print, by the name of their weapon, or under "" if they serve them all."""
        return {"": self.bands(battle, ship, EMPTY)}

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
    def cards(self, design: Design, state: Any, rulings: Table) -> tuple[Card, ...]:
        """With the figures that the sheet has for the same state."""

    def slip(self, design: Design, state: Any, rulings: Table) -> Card | None:
        """For a book with no map: a form for one round's choices, printed in place of the mat."""
        return None

    @abstractmethod
    def reference(self, rulings: Table) -> tuple[Block, ...]:
        """The rules in most of a page, as these rulings have them."""


# A bot sees only its side's view, and always gives the same order for the same view.
Bot = Callable[[Battle, Decision], Order]


class Book(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    prefix: str  # of its rules' ids
    summary: str
    credit: str
    design: Designing
    combat: Combat
    gm: GmEdits
    saving: Saving
    display: Display
    paper: Paper
    bot: Bot
    secrets: Secrets = Secrets()
    repairs: Repairs = Repairs()
    crew: Crewing = Crewing()
    missions: Missions = Missions()
    terrain: Terrain = Terrain()
    has_map: bool = True  # off, where a ship is has no effect on play
