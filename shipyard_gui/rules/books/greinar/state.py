"""What Greinar keeps for each ship, and for the battle."""

from typing import Annotated

from msgspec import Meta

from shipyard_gui.rules.battle import state as core
from shipyard_gui.rules.battle.ship import Ship as AnyShip
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import NOBODY, Frozen, MaybeShip, ShipId

from .design.spec import spec_of

Count = Annotated[int, Meta(ge=0, le=10**12)]
Bonus = Annotated[int, Meta(ge=-(10**6), le=10**6)]
Difficulty = Annotated[int, Meta(ge=1, le=6)]
ANYWHERE = -1  # a shot that calls no part
Aim = Annotated[int, Meta(ge=ANYWHERE)]


class Gun(Frozen, frozen=True):
    """One weapon: the shots it has fired in all, and in the last round in which it fired."""

    used: Count = 0
    round: Count = 0
    shots: Count = 0


class Duty(Frozen, frozen=True):
    """What one role tries each round."""

    action: str  # a key of design.crew.ACTIONS
    step: Difficulty = 1
    target: MaybeShip = NOBODY  # NOBODY leaves the enemy to the crew


class Orders(Frozen, frozen=True):
    """Standing orders. `boosts` holds the step declared for each of protection.TUNINGS, or 0."""

    duties: tuple[Duty, ...] = ()
    boosts: tuple[Annotated[int, Meta(ge=0, le=6)], ...] = (0, 0, 0, 0)
    unlinked: tuple[ShipId, ...] = ()  # friends left out of its link


class Edge(Frozen, frozen=True):
    """This round's crew effects, before the cap of GR-07. Those on checks wait for the next."""

    ac: Bonus = 0
    hit: Bonus = 0
    mc: Bonus = 0
    speed: Annotated[int, Meta(ge=-20, le=20)] = 0
    initiative: Bonus = 0
    pilot_checks: Bonus = 0
    other_checks: Bonus = 0
    marked: Bonus = 0  # the combat coordinator's step
    mark: MaybeShip = NOBODY  # and target


class Course(Frozen, frozen=True):
    duty: Duty
    until: Count  # the last round in which it applies


class Boost(Frozen, frozen=True):
    """A shield's further AC, or an ARS's further per cent, and the round of the try (0: none)."""

    bonus: Count = 0
    round: Count = 0


NO_BOOSTS = (Boost(),) * 4
NO_EDGE = Edge()


class State(Frozen, frozen=True):
    lost: tuple[Count, ...]  # hull points, for each module and then each weapon
    guns: tuple[Gun, ...] = ()
    plating_lost: Count = 0
    total: Count = 0  # GR-28: all damage past the plating
    ars_used: Count = 0
    boosts: tuple[Boost, ...] = NO_BOOSTS
    orders: Orders | None = None  # None until they are given
    edge: Edge = NO_EDGE
    helped: Bonus = 0  # what last round's work adds to this round's checks, but for the pilot's
    course: Course | None = None
    initiative: tuple[Bonus, ...] = ()  # the total, minus MC, then any roll-offs
    moved: Count = 0  # hexes, in its last move
    reserve: bool = False
    leaving: bool = False
    holding: bool = False
    before: MaybeShip = NOBODY  # whose turn a holder cuts in on; NOBODY fires last


class Signal(Frozen, frozen=True):
    """A passed check that touches other ships: a jam, a link or a cut."""

    ship: ShipId
    duty: Duty


class Missile(Frozen, frozen=True):
    """GR-16's option: a shot declared during Shooting, with the modifiers that it had then."""

    ship: ShipId
    target: ShipId
    weapon: Count
    aim: Aim
    band: Annotated[int, Meta(ge=0, le=2)]
    crew: Bonus
    damage: Bonus
    nebula: bool = False


class Shared(Frozen, frozen=True):
    signals: tuple[Signal, ...] = ()
    missiles: tuple[Missile, ...] = ()


Ship = AnyShip[State]
Battle = core.Battle[State, Shared]


def fresh(design: Design) -> State:
    spec = spec_of(design)
    return State((0,) * len(spec.points), (Gun(),) * len(spec.weapons))
