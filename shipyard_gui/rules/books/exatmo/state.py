"""What Exatmo keeps for each ship and for the battle."""

from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules.battle import census
from shipyard_gui.rules.battle import state as core
from shipyard_gui.rules.battle.engine import behind, run_on
from shipyard_gui.rules.battle.ship import Ship as AnyShip
from shipyard_gui.rules.battle.sides import foes_among
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import NOBODY, Frozen, MaybeShip, ShipId

from .design.fields import AR_FLOOR, MOST_AR
from .design.spec import spec_of
from .design.systems import MOST_UNITS, WHOLE, Function, Parts

Count = Annotated[int, Meta(ge=0)]
# "break" is never declared: a Defence unit turns to it in step 1.
Mode = Literal["off", "assist", "defence", "control", "hide", "break"]
Modes = Annotated[tuple[Mode, ...], Meta(max_length=MOST_UNITS)]
Controlled = Literal[
    "computer", "drives", "gravity", "life support", "fuel", "airlocks", "robot", "probe"
]
Move = Literal["hold", "pursue", "orbit", "run", "dive", "jump"]
Launch = Literal["either", "missiles", "mines", "hold"]
Mines = Literal["mini-mines", "mines"]
Closing = Literal["ramming", "boarding"]
Bridge = Literal["held", "surrendered", "captured", "destroyed"]

# Tests for `Battle.where`.
GRAPPLING, HELD, CLOAKED = map(attrgetter, ("state.grapple", "state.held", "state.cloaked"))
_GRIPPED = attrgetter("state.grapple.target")

ESCAPES = frozenset({"run", "dive", "jump"})


class Plan(Frozen, frozen=True):
    """A ship's declarations, remembered from turn to turn. Only its own side sees them."""

    target: MaybeShip = NOBODY
    ecm: Modes = ()
    control: Controlled = "computer"
    shields: bool = True
    move: Move = "hold"
    ramming: bool = False
    boarding: bool = False
    let_go: bool = False
    artillery: bool = True
    grenades: Launch = "either"
    bombs: Launch = "either"
    naval_artillery: bool = True
    counter: Literal["close", "any", "ask", "never"] = "close"
    actives: Literal["all", "heavy", "bombs", "never"] = "all"
    repairs: tuple[str, ...] = ()  # each mechanic's job
    points: Annotated[int, Meta(ge=0, le=100)] = 0  # of each repair; 0 for the best return


class Stance(Frozen, frozen=True):
    """The part of a plan that everybody sees once it is revealed (EX-05)."""

    target: MaybeShip = NOBODY
    ecm: Modes = ()
    shields: bool = False
    move: Move = "hold"
    ramming: bool = False
    boarding: bool = False
    busy: tuple[Count, ...] = ()  # the mechanics who are repairing


class Hold(Frozen, frozen=True):
    """An enemy's ECM control of one system (EX-17)."""

    by: ShipId
    system: Controlled
    amount: Count = 0  # levels, or months of fuel


class Attempts(Frozen, frozen=True):
    """The rams or boardings left against one ship (EX-21)."""

    kind: Closing
    target: ShipId
    left: Count
    penalty: Annotated[int, Meta(le=0)] = 0


class Grapple(Frozen, frozen=True):
    """A ship's grip on the one that it lashed or boarded (EX-25 to EX-28)."""

    target: ShipId
    entry: str = ""  # the location of a breach; nothing for an airlock
    locked: bool = False  # the airlock's time has not been rolled
    turns: Count = 0  # until the boarders are in
    wins: Count = 0
    losses: Count = 0
    inside: bool = False  # the boarders have got in


class State(Frozen, frozen=True, dict=True):
    # Answers that a state keeps in its `__dict__`, each with the design that it was worked out
    # for. They are not saved, compared or copied. An `lru_cache` would hash every new state.
    kept_condition: ClassVar[tuple[Design | None, Any]] = None, None
    kept_size: ClassVar[Any] = None

    ar: Annotated[int, Meta(ge=AR_FLOOR, le=MOST_AR)]
    fuel: Count  # days
    charges: Count = 0
    function: Function = WHOLE
    patches: tuple[tuple[str, Parts], ...] = ()  # the part of each function that will not last
    stance: Stance = Stance()
    tries: Count = 0  # of its actives, this turn
    held: tuple[Hold, ...] = ()
    resisted: tuple[tuple[ShipId, Controlled], ...] = ()  # its own failed control attacks
    attempts: tuple[Attempts, ...] = ()
    ramming_tried: Count = 0  # its attempts in this battle, on all targets
    boarding_tried: Count = 0
    grapple: Grapple | None = None
    engaged: bool = False  # it has attacked or been attacked
    cloaked: bool = False  # hidden by its ECM
    sprang: Count = 0  # the turn in which it attacked from hiding
    dry: bool = False  # it had under a week of fuel when that was checked
    bridge: Bridge = "held"


class Flight(Frozen, frozen=True):
    """Missiles on their way (EX-32)."""

    ship: ShipId
    target: ShipId
    count: Annotated[int, Meta(ge=1, le=10_000)]
    launched: Count
    due: Count


class Minefield(Frozen, frozen=True):
    """Mines laid in the latest turn, for the board."""

    ship: ShipId
    target: ShipId
    weapon: Mines
    count: Count
    seen: bool = False


class Shared(Frozen, frozen=True):
    plans: tuple[Plan, ...] = ()  # by ship
    spent: tuple[tuple[str, ...], ...] = ()  # by ship: the attacks used this turn (EX-08)
    flights: tuple[Flight, ...] = ()
    mines: tuple[Minefield, ...] = ()
    no_contact: Count = 0  # turns in a row (EX-57)
    whim: Count = 0  # this turn's `Dice.whim`, where there are targets to choose between


Ship = AnyShip[State]
Battle = core.Battle[State, Shared]
Agenda = tuple[core.Step, ...]

NO_PLAN, ADRIFT = Plan(), Stance()


def fresh(design: Design) -> State:
    spec = spec_of(design)
    return State(spec.ar, spec.fuel, spec.charges)


def lone_ship(design: Design, state: State | None = None) -> Ship:
    """A ship outside any battle, so that the designer and the sheet can ask the rules of it."""
    return AnyShip(0, design.name, 0, design, state or fresh(design))


def with_shared(battle: Battle, **fields: object) -> Battle:
    return replace(battle, shared=replace(battle.shared, **fields))


def plan_of(battle: Battle, ship: int) -> Plan:
    try:
        return battle.shared.plans[ship]
    except IndexError:
        return NO_PLAN


def with_plan(battle: Battle, ship: int, plan: Plan) -> Battle:
    if plan == plan_of(battle, ship):
        return battle
    plans = list(battle.shared.plans)
    plans += [NO_PLAN] * (ship + 1 - len(plans))
    plans[ship] = plan
    return with_shared(battle, plans=tuple(plans))


def spent_by(battle: Battle, ship: int) -> tuple[str, ...]:
    spent = battle.shared.spent
    return spent[ship] if ship < len(spent) else ()


def spend(battle: Battle, ship: int, attack: str) -> Battle:
    shared = battle.shared
    spent = [*shared.spent]
    while len(spent) <= ship:
        spent.append(())
    spent[ship] += (attack,)
    return replace(battle, shared=replace(shared, spent=tuple(spent)))


def go_on(battle: Battle, step: core.Step, dice: Dice) -> Battle:
    """With `step` to come next. If nobody could stop before it, it is run at once."""
    return step.run(battle, dice) if dice.runs_on else battle.then(step)


def go_on_behind(battle: Battle, agenda: Agenda, steps: Agenda, dice: Dice) -> Battle:
    """With `steps` to follow whatever has been queued since `agenda`, or run on if nothing has."""
    return run_on(battle, steps, dice) if battle.agenda is agenda else behind(battle, agenda, steps)


def _shows(ship: Ship) -> bool:
    """A defeated one still drifts (EX-12)."""
    return not (ship.hidden or ship.state.cloaked) and ship.out in ("", "defeated")


def in_sight(battle: Battle, ship: Ship, other: Ship) -> bool:
    """Whether `other` is an enemy that can be aimed at."""
    return _shows(other) and other.side in foes_among(battle.sides)[ship.side]


@lru_cache(maxsize=64)
def _showing(sides: frozenset[int]) -> census.Test:
    return lambda ship: ship.side in sides and _shows(ship)


def all_in_sight(battle: Battle, ship: Ship) -> list[Ship]:
    return battle.where(_showing(battle.foes(ship.side)))


def is_attached(battle: Battle, ship: Ship) -> bool:
    """Whether it grips another ship, or is gripped."""
    return bool(ship.state.grapple) or is_gripped(battle, ship)


def is_gripped(battle: Battle, ship: Ship) -> bool:
    return ship.id in map(_GRIPPED, battle.where(GRAPPLING))


def grips(ship: Ship, other: Ship) -> bool:
    grapple = ship.state.grapple
    return grapple is not None and grapple.target == other.id
