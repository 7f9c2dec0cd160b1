"""Who may fire at what, and what a shot does (ZS-20 to ZS-24, ZS-40, ZS-43)."""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.book import Attack
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.questions import Contest
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId, Table

from ..design.spec import spec_of
from ..state import Aim, Battle, Count, Outage, Ship, State
from . import rolls, systems, tractors
from .camouflage import enemies_in_sight, has_located, is_hiding
from .condition import Condition, for_a_roll
from .damage import lose_integrity
from .ending import check_ending
from .initiative import make_aware
from .ranges import BAND_NAMES, NO_REACH, OUT_OF_CONTACT, REMOTE, band, reach, span
from .rolls import Weapon

RECHARGE = 10  # rounds


def weapon_reach(now: Condition, weapon: Weapon, rulings: Table) -> int:
    """The farthest band that it reaches with no penalty, as things stand."""
    if not now.spec.gunners:
        return NO_REACH
    if weapon == "tractor":
        return reach(now.gear("tractor"))
    rating = now.rating("weapons")
    if weapon == "guns":
        return reach(rating)
    if not rating or not now.gear("megaweapon"):
        return NO_REACH
    return reach(rating + now.spec.mass if rulings["megaweapon_reach"] else rating)


def farthest(now: Condition, weapon: Weapon, rulings: Table) -> int:
    """The farthest band at which it may be fired (ZS-22)."""
    limit = weapon_reach(now, weapon, rulings)
    return REMOTE if rulings["beyond_reach"] and weapon != "tractor" and limit >= 0 else limit


@lru_cache(maxsize=8192)
def _limit(design: Design, outages: tuple[Outage, ...], weapon: Weapon, rulings: Table) -> int:
    return farthest(Condition(0, spec_of(design), State(outages=outages)), weapon, rulings)


def limit_of(battle: Battle, ship: Ship, weapon: Weapon) -> int:
    """The `farthest` band of a ship's weapon."""
    return _limit(ship.design, ship.state.outages, weapon, battle.rulings)


def in_reach(battle: Battle, ship: Ship, target: Ship, weapon: Weapon) -> bool:
    if battle.zones and terrain.planet_between(battle, ship.at, target.at):
        return False
    return band(ship.at, target.at) <= limit_of(battle, ship, weapon)


def near_enough(battle: Battle, ship: Ship, weapon: Weapon) -> list[Ship]:
    """The enemies in sight that are within a weapon's reach."""
    enemies = enemies_in_sight(battle, ship)
    limit = span(limit_of(battle, ship, weapon))[1]
    return [e for e, apart in zip(enemies, ship.distances(enemies), strict=True) if apart <= limit]


def shots_left(ship: Ship) -> int:
    spec, turn = spec_of(ship.design), ship.state.turn
    shots, gunners = spec.weapons - turn.shots, spec.gunners - turn.gunners
    left = shots if shots < gunners else gunners
    return left if left > 0 else 0


def why_cannot_fire(battle: Battle, ship: Ship, weapon: Weapon) -> str:
    """Why a weapon that the ship carries cannot fire at anything now, or nothing."""
    state = ship.state
    if not state.aware:
        return "It is unaware of the enemy"
    if weapon != "tractor" and state.down("weapons"):
        return "Its Weapons are offline"
    if weapon != "guns" and state.down("equipment"):
        return "Its equipment is offline"
    if weapon == "megaweapon" and state.recharged > battle.round:
        return f"Recharging until round {state.recharged}"
    if weapon == "tractor" and state.turn.tractor:
        return "The beam has been used this turn"
    if weapon == "guns" and not shots_left(ship):
        return "No shots are left this turn"
    if weapon != "guns" and state.turn.gunners >= spec_of(ship.design).gunners:
        return "Every gunner has fired this turn"
    return why_stance_forbids(ship)


def why_stance_forbids(ship: Ship) -> str:
    """ZS-26, ZS-34: why it can hit nothing at all, be it a ship or a person, or nothing."""
    if ship.state.evasive:
        return "An evasive ship cannot attack"
    return "It cannot fire while its camouflage is up" if is_hiding(ship) else ""


def why_cannot_target(battle: Battle, ship: Ship, target: Ship, weapon: Weapon) -> str:
    """Why a weapon that is ready cannot fire at this target, or nothing."""
    apart, limit = band(ship.at, target.at), limit_of(battle, ship, weapon)
    if apart == OUT_OF_CONTACT:
        return f"{target.name} is out of contact"
    if apart > limit:
        return f"{target.name} is at {BAND_NAMES[apart]} range; this reaches {BAND_NAMES[limit]}"
    if battle.zones and (why := terrain.why_no_shot(battle, ship, target)):
        return why
    if not has_located(ship, target):
        return f"This ship's own sensors have not found {target.name} this turn"
    if weapon == "tractor" and ship.id in target.state.held_by:
        return f"It already holds {target.name}"
    return ""


def why_not(battle: Battle, ship: Ship, target: Ship, weapon: Weapon) -> str:
    return why_cannot_fire(battle, ship, weapon) or why_cannot_target(battle, ship, target, weapon)


def question(
    battle: Battle, ship: Ship, target: Ship, weapon: Weapon, gunner: int = 0, aim: Aim = "hull"
) -> Contest:
    rulings, attacker = battle.rulings, for_a_roll(ship, rolls.ON_ATTACK)
    if battle.zones and terrain.nebula_between(battle, ship.at, target.at):
        attacker = replace(attacker, clouded=True)
    far = rulings["beyond_reach"] and (
        weapon != "tractor" and band(ship.at, target.at) > weapon_reach(attacker, weapon, rulings)
    )
    defender = for_a_roll(target, rolls.ON_DEFENCE)
    return rolls.attack(attacker, defender, rulings, weapon, gunner, far, aim != "hull")


class Shot(Step, frozen=True, tag="shot"):
    """One gunner's attack."""

    ship: ShipId
    target: ShipId
    weapon: Weapon = "guns"
    gunner: Count = 0
    aim: Aim = "hull"

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        called_off = ship.out or target.out or target.hidden or not battle.hostile(ship, target)
        if called_off or not in_reach(battle, ship, target, self.weapon):
            return self._keep_shot(battle, ship)
        outcome = dice.ask(question(battle, ship, target, self.weapon, self.gunner, self.aim))
        if self.weapon == "megaweapon":
            battle = battle.put(ship.altered(recharged=battle.round + RECHARGE))
        if outcome:
            battle = self._hit(battle, ship, target, outcome, dice)
        if not target.state.aware and not battle.ships[target.id].out:
            dice.note("{} is now aware of the enemy | ZS-10", target)
            battle = make_aware(battle, battle.ships[target.id])
        return battle

    def _keep_shot(self, battle: Battle, ship: Ship) -> Battle:
        """The rest of a salvo is kept for another target."""
        turn = ship.state.turn
        if self.weapon != "guns" or not turn.shots or not turn.gunners:
            return battle
        turn = replace(turn, shots=turn.shots - 1, gunners=turn.gunners - 1)
        return battle.put(ship.altered(turn=turn))

    def _hit(self, battle: Battle, ship: Ship, target: Ship, damage: int, dice: Dice) -> Battle:
        if self.weapon == "tractor":
            battle = tractors.lock_on(battle, ship, target.id)
            engines = tractors.engines(battle, battle.ships[target.id])
            dice.alert("{} is held by {} | Engines {} · ZS-43", target, ship, engines)
            return tractors.drop_failed_holds(battle, dice)
        if self.aim != "hull":
            place = dice.ask(systems.location(ship.id, target.id, self.aim))
            return systems.hit_system(
                battle, target, systems.landings(self.aim)[place], ship.id, dice
            )
        battle = lose_integrity(battle, target, damage, dice)
        return check_ending(battle, dice) if battle.ships[target.id].out else battle


@lru_cache(maxsize=4096)
def salvo(ship: int, target: int, weapon: Weapon, gunners: range, aim: Aim) -> tuple[Shot, ...]:
    return tuple(Shot(ship, target, weapon, gunner, aim) for gunner in gunners)


def volley(battle: Battle, ship: Ship, target: Ship) -> tuple[Shot, ...]:
    """All that it can fire at the target's hull in one round."""
    spec = spec_of(ship.design)
    charged = ship.state.recharged <= battle.round
    mega = int(charged and in_reach(battle, ship, target, "megaweapon"))
    shots = min(spec.weapons, spec.gunners - mega) if in_reach(battle, ship, target, "guns") else 0
    return tuple(
        Shot(ship.id, target.id, "megaweapon" if gunner < mega else "guns", gunner)
        for gunner in range(mega + shots)
    )


def attack_rolls(battle: Battle, ship: Ship, target: Ship) -> tuple[Attack, ...]:
    return tuple(
        Attack(
            "Weapons" if weapon == "guns" else rolls.WEAPON_NAMES[weapon],
            question(battle, ship, target, weapon),
        )
        for weapon in rolls.weapons_carried(spec_of(ship.design))
        if in_reach(battle, ship, target, weapon)
    )
