"""A ship cut down to what decides an exchange of fire, so that a bot's sums are shared.

Every chance here comes from the rules' own rolls.
"""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.battle import wings
from shipyard_gui.rules.dice.pools import Pool
from shipyard_gui.rules.dice.questions import OTHER, Contest, Question, Roll, Rows
from shipyard_gui.rules.values import NOBODY, Frozen, Table

from ..combat import attacks, rolls, tractors
from ..combat.condition import Condition, badly_damaged_at
from ..combat.ranges import reach
from ..combat.rolls import Weapon
from ..design.spec import Spec, spec_of
from ..state import Battle, Outage, Ship, Stance, State, System

Systems = frozenset[System]
Chances = tuple[float, ...]  # of each outcome, from 0 up
WHOLE: Systems = frozenset()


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


_build = lru_cache(maxsize=1024)(Build)


class Fighter(Frozen, frozen=True):
    build: Build
    lost: int = 0
    down: Systems = WHOLE
    stance: Stance = "normal"
    charged: bool = False  # its megaweapon
    far: bool = False  # it fires beyond its reach (ZS-22)

    @property
    def left(self) -> int:
        return self.build.integrity - self.lost

    @property
    def shots(self) -> int:
        return 0 if "weapons" in self.down else self.build.shots

    @property
    def has_megaweapon(self) -> bool:
        return self.charged and "weapons" not in self.down and "equipment" not in self.down

    @property
    def mobile(self) -> bool:
        return "engines" not in self.down and self.build.now.spec.engines > self.build.drag

    @property
    def evasive(self) -> bool:
        return self.stance in ("evasive", "both")

    def taking(self, stance: Stance) -> "Fighter":
        return replace(self, stance=stance)

    def firing(self, stance: Stance) -> "Fighter":
        """Without the damage that has no bearing on its shots."""
        build = self.build
        lost = build.integrity - build.sore
        return replace(self, stance=stance, lost=lost if self.lost >= lost else 0)

    def guarded(self) -> "Fighter":
        return replace(self, stance=self.build.guard if self.mobile else "shields")

    def recovered(self, still_down: Systems = WHOLE) -> "Fighter":
        return replace(self, down=still_down)


def fighter(battle: Battle, ship: Ship, clouded: bool = False) -> Fighter:
    """`clouded`: its shots have a nebula to get through."""
    state, spec = ship.state, spec_of(ship.design)
    lasting = State(
        dead=state.dead, trapped=state.trapped, surprised=state.surprised, blind=state.blind
    )
    drag, craft = tractors.drag(battle, ship), len(wings.formation(battle, ship))
    build = _build(Condition(0, spec, lasting, clouded), battle.rulings, drag, craft)
    down = build.frail.intersection([o.system for o in state.outages]) if state.outages else WHOLE
    charged = spec.megaweapon and spec.shots > 0 and state.recharged <= battle.round
    return Fighter(build, min(state.lost, spec.integrity - 1) * craft, down, state.stance, charged)


def _condition(ship: Fighter) -> Condition:
    now, outages = ship.build.now, tuple([Outage(system, 0) for system in sorted(ship.down)])
    state = replace(
        now.state, lost=ship.lost // ship.build.craft, outages=outages, stance=ship.stance
    )
    return Condition(0, now.spec, state, now.clouded)


def _chances(question: Question) -> Chances:
    outcomes, ways, _ = question.ladder
    shares = dict(zip(outcomes, ways, strict=True))
    return tuple([shares.get(outcome, 0) / sum(ways) for outcome in range(max(1, *outcomes) + 1)])


@lru_cache(maxsize=16384)
def _offence(ship: Fighter, weapon: Weapon) -> tuple[int, int]:
    """The dice and the bonus of its middling gunner."""
    gunner = ship.build.now.spec.shots // 2 if weapon == "guns" else 0
    roll = rolls.offence(_condition(ship), weapon, gunner, ship.far)
    return roll.thrown.count, roll.bonus


@lru_cache(maxsize=16384)
def _defence(ship: Fighter, attacker: Build) -> tuple[int, int]:
    roll = rolls.defence(_condition(ship), attacker.rulings, attacker.now.spec)
    return roll.thrown.count, roll.bonus


@lru_cache(maxsize=4096)
def _contest(ours: tuple[int, int], theirs: tuple[int, int], rows: Rows) -> Chances:
    first, second = (
        Roll("", OTHER, NOBODY, Pool(dice, rolls.TWO_D6.sides), (("", bonus),))
        for dice, bonus in (ours, theirs)
    )
    return _chances(Contest(first, second, rows))


def shot(ship: Fighter, target: Fighter, weapon: Weapon = "guns") -> Chances:
    """The chance of each damage from one shot at the hull. The first is that of a miss."""
    return _contest(_offence(ship, weapon), _defence(target, ship.build), target.build.rows)


@lru_cache(maxsize=4096)
def pursuit(ship: Fighter, other: Fighter) -> Chances:
    """Its chances to lose, tie and win."""
    roll = rolls.chase(_condition(ship), ship.build.drag, _condition(other), other.build.drag)
    return (*_chances(roll), 0.0)[:3]
