"""A ship cut down to what decides an exchange of fire, so that a bot's sums are shared.

Every chance here comes from the rules' own rolls.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TypeVar, cast

from msgspec.structs import replace

from shipyard_gui.rules.battle import wings
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.pools import Pool
from shipyard_gui.rules.dice.questions import LOSE_TIE_WIN, OTHER, Contest, Question, Roll, Rows
from shipyard_gui.rules.values import NOBODY, Table

from ..combat import attacks, rolls, tractors
from ..combat.condition import Condition, badly_damaged_at
from ..combat.ranges import reach
from ..combat.rolls import Weapon
from ..design.spec import Spec, spec_of
from ..state import Battle, Harm, Outage, Ship, Stance, State, System, Systems

T = TypeVar("T")
Chances = tuple[float, ...]  # of each outcome, from 0 up
Throw = tuple[int, int]  # the dice of a roll, and its bonus
WHOLE: Systems = frozenset()
_SOFT_SPOTS: tuple[System, ...] = ("gravity", "weapons", "defenses")
_FIGHTERS = 16384  # that are remembered


class Build:
    """What an exchange does not change. There is one of each, so it is known by its identity.

    The `craft` of a wing pool their shots and Integrity, and no one hit hinders them.
    """

    def __init__(self, now: Condition, rulings: Table, drag: int, craft: int) -> None:
        spec = now.spec
        self.now, self.rulings, self.drag = now, rulings, drag
        self.craft, self.integrity, self.shots = craft, spec.integrity * craft, spec.shots * craft
        self.beside_megaweapon = min(spec.weapons, spec.gunners - 1) * craft  # shots
        self.reach = reach(spec.shots and spec.weapons)
        self.farthest = attacks.farthest(now, "guns", rulings)
        self.guard: Stance = "both" if rulings["stances_stack"] else "evasive"
        self.rows = rolls.damage_rows(rulings, spec.integrity)
        self.sore = badly_damaged_at(spec) * craft  # Integrity left
        self.frail = _worth_losing(spec) if craft == 1 else WHOLE
        self.soft = frozenset([system for system in _SOFT_SPOTS if system in self.frail][:1])
        self.small = spec.fast_attack_craft

    @property
    def whole(self) -> "Fighter":
        return _fighter(self, 0, WHOLE, "normal", False, False)


def _worth_losing(spec: Spec) -> Systems:
    """The systems whose loss tells in a fight."""
    gear = spec.megaweapon or spec.overthrusters or spec.integrity_field
    telling: dict[System, object] = {
        "gravity": not all(person.zero_g for person in spec.crew),
        "environment": any(person.breathes for person in spec.crew),
        "bridge": any(person.station == "bridge" for person in spec.crew),
        "defenses": spec.defenses,
        "weapons": spec.weapons,
        "engines": spec.engines,
        "equipment": gear or any(spec.bonuses.values()),
        "engineering": spec.integrity_field,
    }
    return frozenset([system for system, tells in telling.items() if tells])


@lru_cache(maxsize=1024)
def _build(
    spec: Spec, lasting: State, clouded: bool, rulings: Table, drag: int, craft: int
) -> Build:
    return Build(Condition(0, spec, lasting, clouded), rulings, drag, craft)


def _kept(method: Callable[["Fighter"], T]) -> "cached_property[T]":
    """A cached property that is kept outside the fighter, where it would make cycles."""
    return cast("cached_property[T]", property(lru_cache(maxsize=_FIGHTERS)(method)))


class Fighter:
    """A build as it stands. It too is known by its identity, which makes it a quick key."""

    def __init__(
        self, build: Build, lost: int, down: Systems, stance: Stance, charged: bool, far: bool
    ) -> None:
        self.build, self.lost, self.down, self.stance = build, lost, down, stance
        self.charged = charged  # its megaweapon
        self.far = far  # it fires beyond its reach (ZS-22)
        self.left = build.integrity - lost
        self.shots = 0 if "weapons" in down else build.shots
        self.has_megaweapon = charged and "weapons" not in down and "equipment" not in down
        self.mobile = "engines" not in down and build.now.spec.engines > build.drag
        self.evasive = stance in ("evasive", "both")

    def taking(self, stance: Stance) -> "Fighter":
        return _fighter(self.build, self.lost, self.down, stance, self.charged, self.far)

    def with_left(self, left: int) -> "Fighter":
        lost = self.build.integrity - left
        return _fighter(self.build, lost, self.down, self.stance, self.charged, self.far)

    def with_down(self, down: Systems) -> "Fighter":
        return _fighter(self.build, self.lost, down, self.stance, self.charged, self.far)

    def firing(self, far: bool) -> "Fighter":
        return _fighter(self.build, self.lost, self.down, self.stance, self.charged, far)

    def next_turn(self, still_down: Systems) -> "Fighter":
        """As its next turn finds it."""
        return _fighter(self.build, self.lost, still_down, "normal", self.charged, False)

    @_kept
    def rested(self) -> "Fighter":
        return self.next_turn(WHOLE)

    @_kept
    def spent(self) -> "Fighter":
        """Once it has fired all that it has."""
        return _fighter(self.build, self.lost, self.down, self.stance, False, False)

    @_kept
    def unguarded(self) -> "Fighter":
        return self.taking("normal")

    @_kept
    def shielded(self) -> "Fighter":
        return self.taking("shields")

    @_kept
    def guarded(self) -> "Fighter":
        return self.taking(self.build.guard if self.mobile else "shields")

    @_kept
    def hurt(self) -> "Fighter":
        """Just badly damaged, if it can be so and still fight."""
        return self.with_left(self.build.sore or self.build.integrity)

    @_kept
    def rolling(self) -> "Fighter":
        """Without the damage that has no bearing on its rolls."""
        build = self.build
        return self.with_left(build.sore if self.left <= build.sore else build.integrity)


_fighter = lru_cache(maxsize=_FIGHTERS)(Fighter)


@lru_cache(maxsize=_FIGHTERS)
def _as_it_stands(
    design: Design, harm: Harm, ready: bool, clouded: bool, rulings: Table, drag: int, craft: int
) -> Fighter:
    lost, outages, dead, trapped, surprised, blind, stance = harm
    spec = spec_of(design)
    lasting = State(dead=dead, trapped=trapped, surprised=surprised, blind=blind)
    build = _build(spec, lasting, clouded, rulings, drag, craft)
    down = build.frail.intersection([outage.system for outage in outages])
    charged = spec.megaweapon and spec.shots > 0 and ready
    return _fighter(build, min(lost, spec.integrity - 1) * craft, down, stance, charged, False)


def fighter(battle: Battle, ship: Ship, clouded: bool = False) -> Fighter:
    """`clouded`: its shots have a nebula to get through."""
    state = ship.state
    drag = tractors.drag(battle, ship) if state.held_by else 0
    craft = len(wings.formation(battle, ship)) if ship.wing else 1
    ready = state.recharged <= battle.round
    return _as_it_stands(ship.design, state.harm(), ready, clouded, battle.rulings, drag, craft)


def _condition(build: Build, lost: int, down: Systems, stance: Stance) -> Condition:
    now, outages = build.now, tuple([Outage(system, 0) for system in sorted(down)])
    state = replace(now.state, lost=lost // build.craft, outages=outages, stance=stance)
    return Condition(0, now.spec, state, now.clouded)


def _chances(question: Question) -> Chances:
    outcomes, ways, _ = question.ladder
    shares = dict(zip(outcomes, ways, strict=True))
    return tuple([shares.get(outcome, 0) / sum(ways) for outcome in range(max(1, *outcomes) + 1)])


def _throw(roll: Roll) -> Throw:
    return roll.thrown.count, roll.bonus


@lru_cache(maxsize=16384)
def _offence(
    build: Build, lost: int, down: Systems, stance: Stance, weapon: Weapon, far: bool
) -> Throw:
    gunner = build.now.spec.shots // 2 if weapon == "guns" else 0
    return _throw(rolls.offence(_condition(build, lost, down, stance), weapon, gunner, far))


def offence(ship: Fighter, weapon: Weapon) -> Throw:
    """That of its middling gunner."""
    down = ship.down & rolls.ON_ATTACK
    return _offence(ship.build, ship.lost, down, ship.stance, weapon, ship.far)


@lru_cache(maxsize=16384)
def _defence(build: Build, lost: int, down: Systems, stance: Stance) -> tuple[Throw, Throw]:
    now = _condition(build, lost, down, stance)
    plain = _throw(rolls.defence(now, build.rulings, "ship"))
    if not now.spec.point_defense:
        return plain, plain
    return plain, _throw(rolls.defence(now, build.rulings, "craft"))


def defence(ship: Fighter) -> tuple[Throw, Throw]:
    """Against a ship, and against a fast attack craft."""
    return _defence(ship.build, ship.lost, ship.down & rolls.ON_DEFENCE, ship.stance)


@lru_cache(maxsize=4096)
def contest(ours: Throw, theirs: Throw, rows: Rows) -> Chances:
    first, second = (
        Roll("", OTHER, NOBODY, Pool(dice, rolls.TWO_D6.sides), (("", bonus),))
        for dice, bonus in (ours, theirs)
    )
    return _chances(Contest(first, second, rows))


@lru_cache(maxsize=4096)
def _chasing(build: Build, down: Systems) -> Throw:
    return _throw(rolls.pursuit(_condition(build, 0, down, "normal"), build.drag))


@lru_cache(maxsize=4096)
def pursuit(ship: Fighter, other: Fighter) -> Chances:
    """Its chances to lose, tie and win."""
    ours, theirs = (_chasing(each.build, each.down & rolls.ON_PURSUIT) for each in (ship, other))
    return (*contest(ours, theirs, LOSE_TIE_WIN), 0.0)[:3]
