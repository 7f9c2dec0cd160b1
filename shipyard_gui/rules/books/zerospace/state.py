"""What a ZeroSpace battle keeps for each ship, and for all of them."""

from typing import Annotated, Literal

from msgspec import Meta

from shipyard_gui.rules.battle import state as core
from shipyard_gui.rules.battle.ship import Ship as AnyShip
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.values import NOBODY, Frozen, MaybeShip, ShipId

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Stance = Literal["normal", "shields", "evasive", "both"]
StandingOrder = Literal["close", "hold", "open", "flee", "none"]
Station = Literal["bridge", "quarters", "elsewhere"]
System = Literal[
    "bridge",
    "defenses",
    "engineering",
    "computer",
    "quarters",
    "equipment",
    "gravity",
    "sensors",
    "engines",
    "weapons",
    "environment",
]
Systems = frozenset[System]
Aim = Literal["hull"] | System

LAST_TO_NOTICE = 9


class Outage(Frozen, frozen=True):
    """A system that is down until `after` has had its place in `round`, or that round ends."""

    system: System
    round: Count
    after: MaybeShip = NOBODY


class Turn(Frozen, frozen=True):
    """What a ship has done so far in its own turn."""

    begun: bool = False  # its stance and its camouflage are locked
    moved: bool = False
    shots: Count = 0
    gunners: Count = 0  # busy with a shot, the megaweapon or the tractor
    tractor: bool = False
    self_destruct: bool = False


NOT_BEGUN = Turn()


Harm = tuple[int, tuple[Outage, ...], tuple[Station, ...], tuple[str, ...], bool, bool, Stance]


class State(Frozen, frozen=True):
    lost: Count = 0  # Integrity
    patched: Count = 0  # the part of `lost` that only a stardock can mend
    outages: tuple[Outage, ...] = ()
    dead: tuple[Station, ...] = ()  # the unnamed crew there
    trapped: tuple[str, ...] = ()  # the names of the crew who await rescue
    cargo_lost: bool = False
    aware: bool = True
    noticed: Annotated[int, Meta(ge=1, le=LAST_TO_NOTICE)] = 1
    surprised: bool = False
    blind: bool = False
    stance: Stance = "normal"
    camouflaged: bool = False
    found_by: tuple[ShipId, ...] = ()
    held_by: tuple[ShipId, ...] = ()
    order: StandingOrder = "close"
    quarry: MaybeShip = NOBODY  # whom the order is about; nobody means the target
    target: MaybeShip = NOBODY
    aim: Aim = "hull"
    recharged: Count = 0  # the round from which the megaweapon can fire again
    explodes: Count = 0  # the round in which it self-destructs
    turn: Turn = NOT_BEGUN

    @property
    def evasive(self) -> bool:
        return self.stance in ("evasive", "both")

    @property
    def shielded(self) -> bool:
        return self.stance in ("shields", "both")

    @property
    def field_up(self) -> bool:
        """Whether its camouflage is switched on and online (ZS-32)."""
        return self.camouflaged and not self.down("equipment")

    @property
    def ordered_at(self) -> int:
        """The ship that the standing order is about."""
        return self.target if self.quarry == NOBODY else self.quarry

    def harm(self) -> Harm:
        """All that the ship's dice depend on. It is a quick key, and many states share it."""
        return (
            self.lost,
            self.outages,
            self.dead,
            self.trapped,
            self.surprised,
            self.blind,
            self.stance,
        )

    def down(self, system: System) -> bool:
        for outage in self.outages:  # noqa: SIM110 - asked at every step, and `any` is far slower
            if outage.system == system:
                return True
        return False


class Chase(Frozen, frozen=True):
    """A pursuit roll, which stands for the round. The outcome is the mover's."""

    mover: ShipId
    other: ShipId
    outcome: Annotated[int, Meta(ge=0, le=2)]
    gained: bool = False  # the other ship won, and has taken its band


class Shared(Frozen, frozen=True):
    chases: tuple[Chase, ...] = ()


Ship = AnyShip[State]
Battle = core.Battle[State, Shared]


def fresh(design: Design) -> State:
    """An armed ship's standing order is to close; an unarmed one's, to get away."""
    return State(order="close" if design.ratings.weapons else "flee")
