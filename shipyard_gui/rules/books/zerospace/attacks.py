"""Who may fire at what, and what a shot does (ZS-20 to ZS-24, ZS-40, ZS-43)."""

from functools import lru_cache

from msgspec.structs import replace

from ...battle.state import Step
from ...dice.questions import Contest
from ...dice.sources import Dice
from ...values import ShipId, Table
from . import integrity, rolls, systems, tractors
from .awareness import alerted
from .camouflage import hiding, located
from .ranges import BAND_NAMES, NO_REACH, OUT_OF_CONTACT, REMOTE, band, reach
from .rolls import Unit, Weapon, unit
from .spec import spec
from .state import Aim, Count, Fight, Vessel

RECHARGE = 10  # rounds


@lru_cache(maxsize=4096)
def weapon_reach(ship: Unit, weapon: Weapon, rulings: Table) -> int:
    """The farthest band that it reaches with no penalty, as things stand."""
    if not ship.fit.gunners:
        return NO_REACH
    if weapon == "tractor":
        return reach(ship.gear("tractor"))
    rating = ship.rating("weapons")
    if weapon == "guns":
        return reach(rating)
    if not rating or not ship.gear("megaweapon"):
        return NO_REACH
    return reach(rating + ship.fit.mass * rulings["megaweapon_reach"])


def farthest(ship: Unit, weapon: Weapon, rulings: Table) -> int:
    """The farthest band at which it may be fired (ZS-22)."""
    limit = weapon_reach(ship, weapon, rulings)
    return REMOTE if rulings["beyond_reach"] and weapon != "tractor" and limit >= 0 else limit


def in_reach(battle: Fight, ship: Vessel, target: Vessel, weapon: Weapon) -> bool:
    return band(ship.at, target.at) <= farthest(unit(ship), weapon, battle.rulings)


def shots_left(ship: Vessel) -> int:
    fit, turn = spec(ship.design), ship.state.turn
    return max(0, min(fit.weapons - turn.shots, fit.gunners - turn.gunners))


def why_silent(battle: Fight, ship: Vessel, weapon: Weapon) -> str:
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
    if state.turn.gunners >= spec(ship.design).gunners:
        return "Every gunner has fired this turn"
    if state.evasive:
        return "An evasive ship cannot attack"
    return "It cannot fire while its camouflage is up" if hiding(ship) else ""


def why_safe(battle: Fight, ship: Vessel, target: Vessel, weapon: Weapon) -> str:
    """Why a weapon that is ready cannot fire at this target, or nothing."""
    apart, limit = band(ship.at, target.at), farthest(unit(ship), weapon, battle.rulings)
    if apart == OUT_OF_CONTACT:
        return f"{target.name} is out of contact"
    if apart > limit:
        return f"{target.name} is at {BAND_NAMES[apart]} range; this reaches {BAND_NAMES[limit]}"
    if not located(ship, target):
        return f"This ship's own sensors have not found {target.name} this turn"
    if weapon == "tractor" and ship.id in target.state.held_by:
        return f"It already holds {target.name}"
    return ""


def why_not(battle: Fight, ship: Vessel, target: Vessel, weapon: Weapon) -> str:
    return why_silent(battle, ship, weapon) or why_safe(battle, ship, target, weapon)


def question(
    battle: Fight, ship: Vessel, target: Vessel, weapon: Weapon, gunner: int = 0, aim: Aim = "hull"
) -> Contest:
    rulings, attacker = battle.rulings, unit(ship)
    far = rulings["beyond_reach"] and (
        weapon != "tractor" and band(ship.at, target.at) > weapon_reach(attacker, weapon, rulings)
    )
    return rolls.attack(attacker, unit(target), rulings, weapon, gunner, far, aim != "hull")


class Shot(Step, frozen=True, tag="shot"):
    """One gunner's attack."""

    ship: ShipId
    target: ShipId
    weapon: Weapon = "guns"
    gunner: Count = 0
    aim: Aim = "hull"

    def run(self, battle: Fight, dice: Dice) -> Fight:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        called_off = ship.out or target.out or target.hidden or ship.side == target.side
        if called_off or not in_reach(battle, ship, target, self.weapon):
            return self._unfired(battle, ship)
        outcome = dice.ask(question(battle, ship, target, self.weapon, self.gunner, self.aim))
        if self.weapon == "megaweapon":
            battle = battle.put(ship.altered(recharged=battle.round + RECHARGE))
        if outcome:
            battle = self._hit(battle, ship, target, outcome, dice)
        if not target.state.aware and not battle.ships[target.id].out:
            dice.note("{} is now aware of the enemy | ZS-10", target)
            battle = alerted(battle, battle.ships[target.id])
        return battle

    def _unfired(self, battle: Fight, ship: Vessel) -> Fight:
        """The rest of a salvo is kept for another target."""
        turn = ship.state.turn
        if self.weapon != "guns" or not turn.shots or not turn.gunners:
            return battle
        turn = replace(turn, shots=turn.shots - 1, gunners=turn.gunners - 1)
        return battle.put(ship.altered(turn=turn))

    def _hit(self, battle: Fight, ship: Vessel, target: Vessel, damage: int, dice: Dice) -> Fight:
        if self.weapon == "tractor":
            battle = tractors.locked(battle, ship, target.id)
            engines = tractors.engines(battle, battle.ships[target.id])
            dice.alert("{} is held by {} | Engines {} · ZS-43", target, ship, engines)
            return tractors.slipped(battle, dice)
        if self.aim != "hull":
            place = dice.ask(systems.location(ship.id, target.id, self.aim))
            return systems.struck(battle, target, systems.landings(self.aim)[place], ship.id, dice)
        battle = integrity.wounded(battle, target, damage, dice)
        return integrity.settled(battle, dice) if battle.ships[target.id].out else battle


@lru_cache(maxsize=4096)
def salvo(ship: int, target: int, weapon: Weapon, gunners: range, aim: Aim) -> tuple[Shot, ...]:
    return tuple(Shot(ship, target, weapon, gunner, aim) for gunner in gunners)


def volley(battle: Fight, ship: Vessel, target: Vessel) -> tuple[Shot, ...]:
    """All that it can fire at the target's hull in one round."""
    fit = spec(ship.design)
    charged = ship.state.recharged <= battle.round
    mega = int(charged and in_reach(battle, ship, target, "megaweapon"))
    shots = min(fit.weapons, fit.gunners - mega) if in_reach(battle, ship, target, "guns") else 0
    return tuple(
        Shot(ship.id, target.id, "megaweapon" if gunner < mega else "guns", gunner)
        for gunner in range(mega + shots)
    )
