"""GR-19 to GR-23: the roll to hit, rate of fire and ammunition. Each shot is one step."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.book import Attack
from shipyard_gui.rules.dice.pools import D20
from shipyard_gui.rules.dice.questions import ATTACK, DAMAGE, HIT_OR_MISS, Check, Roll, Total
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId, Table, signed, swap

from ..design.catalogue import BEAM
from ..design.modules import HULL, module
from ..design.spec import (
    BANDS,
    DEFLECTION,
    MISSILE_SHIELD,
    NO_SHIELD,
    NO_SHOT,
    Spec,
    Weapon,
    spec_of,
)
from ..state import ANYWHERE, Aim, Battle, Boost, Count, Edge, Gun, Missile, Ship, State
from .condition import (
    Condition,
    bearing_on_ac,
    capped,
    condition_at,
    mc,
    shared,
)
from .damage import struck, take_hit, wounded
from .ending import end_if_won, usable_weapons
from .protection import shield

RANGE_PENALTY = (0, -4, -8)  # GR-20
BEAM_SHARE = (100, 90, 75)  # GR-21
NEBULA_AIM = -4  # GR-71
BLOCKED = 10 * hexes.FARTHEST  # as a range: beyond every weapon

Loaded = tuple[tuple[Weapon, int], ...]  # weapons, each with its shots
Armour = tuple[int, int, int, int]  # base AC, then what MC, crew and shield add to it


def firing_range(battle: Battle, ship: Ship, target: Ship) -> int:
    """The hexes between two ships, or BLOCKED if a planet is in the way (GR-72)."""
    if battle.zones and terrain.planet_between(battle, ship.at, target.at):
        return BLOCKED
    return hexes.distance(ship.at, target.at)


def armour(now: Condition, state: State, edge: Edge, which: int, rulings: Table) -> Armour:
    """GR-19: the parts of the AC against weapons that meet one kind of shield, or none."""
    crew = capped(edge.ac, rulings) if edge.ac else 0
    return now.spec.base_ac, -mc(now, edge, rulings), crew, -shield(now, state, which)


@lru_cache(maxsize=8192)
def armours(
    now: Condition, boosts: tuple[Boost, ...], edge: Edge, rulings: Table
) -> tuple[Armour, ...]:
    """For each kind of shield that a weapon may meet."""
    state, kinds = State((), boosts=boosts), (DEFLECTION, MISSILE_SHIELD, NO_SHIELD)
    return tuple([shared(armour(now, state, edge, each, rulings)) for each in kinds])


def armour_of(ship: Ship, rulings: Table) -> tuple[Armour, ...]:
    state = ship.state
    return armours(condition_at(ship.design, state.lost).for_ac, state.boosts, state.edge, rulings)


def plain_number(value: int) -> str:
    return signed(value).lstrip("+")


def armour_in_words(ac: Armour) -> str:
    """base 10 − MC 1 − crew 4."""
    terms = zip(("MC", "crew", "shield"), ac[1:], strict=True)
    rest = (f" {'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in terms if value)
    return f"base {plain_number(ac[0])}{''.join(rest)}"


@lru_cache(maxsize=4096)
def _basis(hn: int, ac: Armour) -> str:
    words = f"HN {hn} − target's AC {plain_number(sum(ac))}"
    return f"{words}; AC is {armour_in_words(ac)}" if any(ac[1:]) else words


def crew_bonus(edge: Edge, target: int, rulings: Table) -> int:
    bonus = edge.hit + edge.marked if edge.mark == target else edge.hit
    return bonus and capped(bonus, rulings)


def to_reach(roll: Roll, need: int, basis: str = "") -> Check:
    """GR-19: a natural 1 misses, and a natural 20 hits."""
    return Check(roll, need, HIT_OR_MISS, basis, never=1, always=20)


def call_penalty(aim: int) -> int:
    return 0 if aim == ANYWHERE else module(aim).called


@lru_cache(maxsize=65536)
def attack_roll(
    ship: int,
    target: int,
    weapon: Weapon,
    band: int,
    aim: int,
    crew: int,
    damage: int,
    ac: Armour,
    nebula: bool = False,
) -> Check:
    """GR-19: d20 + modifiers must reach HN − AC."""
    who, hn, ability = weapon.gunner
    modifiers = (
        ("gunner", ability),
        ("weapon", weapon.hit),
        (f"{BANDS[band]} range", RANGE_PENALTY[band]),
        ("called shot", call_penalty(aim)),
        ("crew", crew),
        ("damage", damage),
        *([("nebula", NEBULA_AIM)] if nebula else []),
        *weapon.attack_bonuses,
    )
    roll = Roll(weapon.name, ATTACK, ship, D20, modifiers, who=who, target=target, rule="GR-19")
    return to_reach(roll, hn - sum(ac), _basis(hn, ac))


@lru_cache(maxsize=16384)
def _summed_roll(ship: int, target: int, weapon: Weapon, band: int, aim: int, figure: int) -> Check:
    return attack_roll(ship, target, weapon, band, aim, 0, 0, (figure, 0, 0, 0))


@lru_cache(maxsize=8192)
def _defences(
    now: Condition, boosts: tuple[Boost, ...], edge: Edge, rulings: Table
) -> tuple[tuple[Armour, ...], tuple[int, ...]]:
    parts = armours(now, boosts, edge, rulings)
    return parts, shared(tuple(map(sum, parts)))


class Line(Struct):
    """A line of fire as things stand: all that bears on any shot along it."""

    ship: Ship
    target: Ship
    apart: int  # as a `firing_range`
    ours: Condition
    theirs: Condition
    crew: int
    nebula: bool
    armours: tuple[Armour, ...]
    acs: tuple[int, ...]  # their sums

    def roll(self, weapon: Weapon, band: int, aim: int, summed: bool = False) -> Check:
        """If nobody reads the working, its figures may be `summed`, so that rolls recur."""
        ship, target, damage = self.ship.id, self.target.id, self.ours.hits[weapon.index]
        if summed and not self.nebula:
            figure = self.crew + damage + self.acs[weapon.shield]
            return _summed_roll(ship, target, weapon, band, aim, figure)
        ac = self.armours[weapon.shield]
        return attack_roll(ship, target, weapon, band, aim, self.crew, damage, ac, self.nebula)


def line_of_fire(battle: Battle, ship: Ship, target: Ship) -> Line:
    one, other, rulings = ship.state, target.state, battle.rulings
    ours, theirs = condition_at(ship.design, one.lost), condition_at(target.design, other.lost)
    parts, acs = _defences(theirs.for_ac, other.boosts, other.edge, rulings)
    nebula = terrain.nebula_between(battle, ship.at, target.at) if battle.zones else False
    apart, crew = firing_range(battle, ship, target), crew_bonus(one.edge, target.id, rulings)
    return Line(ship, target, apart, ours, theirs, crew, nebula, parts, acs)


def to_hit(battle: Battle, ship: Ship, target: Ship, weapon: Weapon, band: int, aim: int) -> Check:
    """The roll of one shot as things stand."""
    return line_of_fire(battle, ship, target).roll(weapon, band, aim)


def damage_roll(ship: int, weapon: Weapon) -> Total:
    label, who = f"{weapon.name} damage", weapon.gunner.who
    return Total(Roll(label, DAMAGE, ship, weapon.damage, weapon.damage_bonuses, who=who))


def damage_share(weapon: Weapon, band: int) -> int:
    return BEAM_SHARE[band] if weapon.group == BEAM else 100


def shots_left(weapon: Weapon, gun: Gun, round_now: int) -> int:
    """GR-23: what rate of fire, reloading and ammunition allow this round."""
    shots = weapon.shots
    if gun.shots:
        if gun.round == round_now:
            shots -= gun.shots
        elif round_now - gun.round <= weapon.reload:
            return 0
    if weapon.ammo and weapon.ammo - gun.used < shots:
        shots = weapon.ammo - gun.used
    return shots if shots > 0 else 0


@lru_cache(maxsize=16384)
def _after_firing(
    guns: tuple[Gun, ...], weapons: Loaded, taken: int, round_now: int
) -> tuple[Gun, ...]:
    """Once the first `taken` of these shots have gone."""
    for weapon, shots in weapons:
        if fired := min(shots, taken):
            gun, taken = guns[weapon.index], taken - fired
            earlier = gun.shots if gun.round == round_now else 0
            guns = swap(guns, weapon.index, Gun(gun.used + fired, round_now, earlier + fired))
    return shared(guns)


def call_refusal(spec: Spec, state: State, part: int, rulings: Table) -> str:
    """GR-26, GR-27: why a part cannot be called, or nothing."""
    if spec.plating - state.plating_lost:
        return "No shot can be called until its plating is gone"
    if part == HULL and not rulings["call_hull"]:
        return "The Hull cannot be called"
    gone = part >= len(state.lost) or spec.points[part] == state.lost[part]
    return "That is already destroyed" if gone else ""


def _called(spec: Spec, state: State, aim: int, rulings: Table) -> int:
    """A call that can no longer be made is dropped."""
    return ANYWHERE if aim == ANYWHERE or call_refusal(spec, state, aim, rulings) else aim


@lru_cache(maxsize=4096)
def _harm(ship: int, weapon: Weapon, band: int) -> tuple[Total, int]:
    return damage_roll(ship, weapon), damage_share(weapon, band)


def _damage(ship: Ship, weapon: Weapon, band: int, dice: Dice) -> int:
    roll, share = _harm(ship.id, weapon, band)
    rolled = dice.ask(roll)
    damage = rolled * share // 100 if rolled > 0 else 0
    if share < 100 and dice.logs:
        words = "{}'s beam weakens with range | {}% of {:,} is {:,} · GR-21"
        dice.note(words, ship, share, rolled, damage)
    return damage


def shoot(battle: Battle, line: Line, weapons: Loaded, call: int, dice: Dice) -> tuple[Battle, int]:
    """Fire shots that are loaded and in reach, until a hit has a sequel. With how many went."""
    ship, target, spec, rulings = line.ship, line.target, line.theirs.spec, battle.rulings
    state, lost, aim, taken, sequel = target.state, target.state.lost, call, 0, None
    for weapon, shots in weapons:
        band, roll = weapon.bands[line.apart], None
        while shots and not sequel:
            shots, taken = shots - 1, taken + 1
            # Only a hit can change the roll, and only in these two ways.
            if call != ANYWHERE and (called := _called(spec, state, call, rulings)) != aim:
                aim, roll = called, None
            if state.lost is not lost and bearing_on_ac(state.lost) != bearing_on_ac(lost):
                line, roll = line_of_fire(battle, ship, replace(target, state=state)), None
            if roll is None:
                roll, lost = line.roll(weapon, band, aim, dice.runs_on), state.lost
            if dice.ask(roll):
                damage = _damage(ship, weapon, band, dice)
                state, sequel = struck(ship.id, target, spec, state, damage, aim, rulings, dice)
    guns = _after_firing(ship.state.guns, weapons, taken, battle.round)
    battle = battle.with_state(ship, replace(ship.state, guns=guns))
    if sequel or state is not target.state:
        battle = wounded(battle, target, (state, sequel), dice)
    return battle, taken


class Shot(Step, frozen=True, tag="shot"):
    """One attack roll. If its target is gone the shot is kept; if its called part is, the call."""

    ship: ShipId
    target: ShipId
    weapon: Count
    aim: Aim = ANYWHERE
    declared: bool = False  # GR-16's option: it leaves now, and lands in the Missile phase

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        if ship.out or target.out:
            return battle
        line = line_of_fire(battle, ship, target)
        for weapon, _ in in_reach(loaded_weapons(ship, battle.round), line.apart):
            if weapon.index == self.weapon:
                break
        else:
            return battle
        guns, one = ship.state.guns, ((weapon, 1),)
        if guns[weapon.index].used + 1 == weapon.ammo:
            dice.alert("{} fires the last shot of its {}", ship, weapon.name, secret=True)
        if not self.declared:
            return shoot(battle, line, one, self.aim, dice)[0]
        battle = battle.altered(ship.id, guns=_after_firing(guns, one, 1, battle.round))
        aim = _called(line.theirs.spec, target.state, self.aim, battle.rulings)
        return _declared(battle, line, weapon, aim)


def _declared(battle: Battle, line: Line, weapon: Weapon, aim: int) -> Battle:
    band, damage = weapon.bands[line.apart], line.ours.hits[weapon.index]
    missile = Missile(
        line.ship.id, line.target.id, weapon.index, aim, band, line.crew, damage, line.nebula
    )
    return _with_missiles(battle, (*battle.shared.missiles, missile))


def _with_missiles(battle: Battle, missiles: tuple[Missile, ...]) -> Battle:
    return replace(battle, shared=replace(battle.shared, missiles=missiles))


class Landing(Step, frozen=True, tag="landing"):
    """GR-16's option: a ship's next declared shot lands, whatever has become of the ship."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        missiles = list(battle.shared.missiles)
        shot = next((missile for missile in missiles if missile.ship == self.ship), None)
        if shot is None:
            return battle if missiles else end_if_won(battle)
        missiles.remove(shot)
        battle = _with_missiles(battle, tuple(missiles)).then(self)
        ship, target = battle.ships[shot.ship], battle.ships[shot.target]
        weapons = spec_of(ship.design).weapons
        if target.out or shot.weapon >= len(weapons):
            return battle
        weapon = weapons[shot.weapon]
        aim = _called(spec_of(target.design), target.state, shot.aim, battle.rulings)
        dice.say("{}'s {} reaches {}", ship, weapon.group, target)
        ac = armour_of(target, battle.rulings)[weapon.shield]
        roll = attack_roll(
            ship.id, target.id, weapon, shot.band, aim, shot.crew, shot.damage, ac, shot.nebula
        )
        if not dice.check(roll):
            return battle
        return take_hit(battle, ship.id, target, _damage(ship, weapon, shot.band, dice), aim, dice)


@lru_cache(maxsize=4096)
def loaded(weapons: tuple[Weapon, ...], guns: tuple[Gun, ...], round_now: int) -> Loaded:
    ready = [(w, n) for w in weapons if (n := shots_left(w, guns[w.index], round_now))]
    return shared(tuple(ready))


def loaded_weapons(ship: Ship, round_now: int) -> Loaded:
    """The weapons that can fire this round, in firing order, each with its shots."""
    state = ship.state
    return loaded(condition_at(ship.design, state.lost).weapons, state.guns, round_now)


@lru_cache(maxsize=4096)
def in_reach(weapons: Loaded, distance: int) -> Loaded:
    return shared(tuple([(w, n) for w, n in weapons if w.minimum <= distance <= w.reach]))


def attack_rolls(battle: Battle, ship: Ship, target: Ship) -> tuple[Attack, ...]:
    distance = firing_range(battle, ship, target)
    return tuple(
        Attack(weapon.name, to_hit(battle, ship, target, weapon, band, ANYWHERE))
        for weapon in usable_weapons(ship)
        if (band := weapon.band(distance)) != NO_SHOT
    )


def volley(battle: Battle, ship: Ship, target: Ship) -> tuple[Step, ...]:
    weapons = in_reach(loaded_weapons(ship, battle.round), firing_range(battle, ship, target))
    in_turn = sorted(weapons, key=lambda each: each[0].is_late(battle.rulings["late_rockets"]))
    return tuple(Shot(ship.id, target.id, w.index) for w, shots in in_turn for _ in range(shots))
