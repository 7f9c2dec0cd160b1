"""The ZeroSpace bot.

It closes under guard, fires whenever it can, keeps outside a shorter reach, and steps back out
of an equal one after firing. A ship that can hurt nothing gets away. What it wants
comes from the core, and where it moves from `helm`.
"""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from shipyard_gui.rules.battle import prizes, terrain
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.battle.wants import FLEE, Wants, wants
from shipyard_gui.rules.dice.questions import WIN
from shipyard_gui.rules.hexes import distance
from shipyard_gui.rules.values import NOBODY, Table

from ..combat import attacks, movement, offers, rolls, settings, tractors
from ..combat.camouflage import enemies_in_sight, has_located
from ..combat.condition import Condition
from ..combat.ranges import band, reach
from ..combat.rolls import Weapon
from ..combat.routes import close_on
from ..design.spec import spec_of
from ..state import Aim, Battle, Ship, Stance, StandingOrder
from .estimates import best_aim, firepower, left, once_recovered, outlook, per_shot
from .helm import Course, choose_move, order_on_the_way

HARMLESS = 0.01  # Integrity a round that is not worth staying for, or guarding against
LONG_ODDS = 1 / 3
PATIENCE = 5  # rounds for which it stays camouflaged with no enemy in sight


@lru_cache(maxsize=2048)
def choose_order(battle: Battle, decision: Decision) -> Order:
    ship = battle.ships[decision.ship]
    enemies, wanted = enemies_in_sight(battle, ship), wants(battle, ship)
    if taking := prizes.bot_order(battle, ship, wanted.prize):
        return taking
    if enemies:
        return _Captain(battle, ship, enemies, wanted).order()
    if wanted.flee and not offers.why_cannot_leave(battle, ship, enemies):
        return Order(offers.LEAVE)
    picks: dict[str, Any] = {}
    if not ship.state.turn.begun:
        picks["stance"] = settings.possible_stance(battle, ship, "both")
        if spec_of(ship.design).camouflage:
            picks["camouflage"] = battle.round <= PATIENCE
    verb, to = choose_move(battle, ship, wanted) or (offers.END, None)
    return Order(verb, to=to, picks=Table(picks))


def _reach(ship: Ship) -> int:
    return reach(ship.design.ratings.weapons)


class _Captain:
    """Works out the next action of one ship that has an enemy in sight."""

    def __init__(self, battle: Battle, ship: Ship, enemies: list[Ship], wanted: Wants) -> None:
        self.battle, self.enemies, self.rulings = battle, enemies, battle.rulings
        self.wanted = wanted
        if not ship.state.turn.begun:
            ship = ship.altered(stance="normal", camouflaged=False)
        self.ship, self.me, self.spec = ship, outlook(ship), spec_of(ship.design)
        self.mobile = not offers.why_cannot_move(battle, ship)
        self.threats = [
            once_recovered(outlook(enemy))
            for enemy in enemies
            if band(ship.at, enemy.at) <= _reach(enemy) + 1
        ]
        quarry = [enemy for enemy in enemies if enemy.id in wanted.quarry]
        self.quarry = NOBODY  # whom its standing order is about, if not its target
        self._aim_at(quarry or enemies)

    def _aim_at(self, enemies: list[Ship]) -> None:
        self.target = enemies[0] if len(enemies) == 1 else max(enemies, key=self._appeal)
        self.apart = band(self.ship.at, self.target.at)
        self.blocked = False  # by a planet
        if self.battle.zones:
            self.blocked = self._is_behind_a_planet(self.target)
            self.me = self._aiming(self.me, self.target)

    def _is_behind_a_planet(self, enemy: Ship) -> bool:
        return terrain.planet_between(self.battle, self.ship.at, enemy.at) is not None

    def _aiming(self, me: Condition, enemy: Ship) -> Condition:
        """With any nebula that lies between it and an enemy within its reach."""
        ship = self.ship
        near = band(ship.at, enemy.at) <= _reach(ship)
        return me._replace(clouded=near and terrain.nebula_between(self.battle, ship.at, enemy.at))

    def _appeal(self, enemy: Ship) -> tuple[bool, int, float, int]:
        """One that it can hurt, soon; then the one whose guns are silenced for the least fire."""
        ship, them, me = self.ship, outlook(enemy), once_recovered(self.me)
        this_turn = 1 if self.mobile else 0
        moves = max(0, band(ship.at, enemy.at) - _reach(ship) - this_turn)
        if self.battle.zones:
            me, moves = self._aiming(me, enemy), moves + self._is_behind_a_planet(enemy)
        danger = firepower(once_recovered(them), me, self.rulings) + 0.1
        worth = danger * firepower(me, them, self.rulings) / left(them)
        worth *= 1 if band(ship.at, enemy.at) <= _reach(ship) else 0.5
        soon = -moves if has_located(ship, enemy) else -moves - 1
        hurts = firepower(me, once_recovered(them), self.rulings) >= HARMLESS
        return hurts, soon, worth, -distance(ship.at, enemy.at)

    def order(self) -> Order:
        ship, target, wanted = self.ship, self.target, self.wanted
        hurts = firepower(once_recovered(self.me), once_recovered(outlook(target)), self.rulings)
        harmless = hurts < HARMLESS
        if wanted.flee and (harmless or not tractors.why_stuck(self.battle, ship)):
            return self._get_away()
        if harmless and not wanted.stands:
            return self._get_away()
        under_guard = harmless or (wanted.rush and self._incoming("normal") >= HARMLESS)
        if not under_guard and (attack := self._attack() or self._shot_in_passing()):
            return attack
        fired, tactic = ship.state.turn.gunners > 0, ""
        if self.mobile and _reach(ship) >= 0 and (self.apart > _reach(ship) or self.blocked):
            tactic = offers.CLOSE
        elif self.mobile and self._steps_back(fired):
            tactic = offers.OPEN
        if course := choose_move(self.battle, ship, wanted, target, tactic):
            return self._steer(course, under_guard)
        unguarded = fired or not self.threats  # a hold is not worth its guard
        if unguarded and not under_guard and self._can_hold():
            return self._give(offers.TRACTOR, self.apart, fighting=True)
        return self._give(offers.END, self.apart, fighting=False)

    def _steer(self, course: Course, under_guard: bool) -> Order:
        verb, to = course
        if verb == offers.CLOSE:
            fighting = not under_guard and self._may_fire_after_closing()
            return self._give(verb, self.apart - 1, fighting=fighting)
        if verb == offers.OPEN:
            return self._give(verb, self.apart + 1, fighting=False)
        assert to is not None
        in_reach = any(band(to, enemy.at) <= _reach(self.ship) for enemy in self.enemies)
        order = self._give(verb, self.apart, fighting=in_reach and not under_guard)
        return replace(order, to=to)

    def _shot_in_passing(self) -> Order | None:
        """At another enemy, when its move will not bring the one that it is after into reach."""
        ship, target = self.ship, self.target
        closes = self.mobile and not self.wanted.destination and self.apart <= _reach(ship) + 1
        if closes or not (self.wanted.quarry or self.wanted.destination):
            return None
        near = [
            enemy
            for enemy in self.enemies
            if band(ship.at, enemy.at) <= _reach(ship) and not self._is_behind_a_planet(enemy)
        ]
        if not near:
            return None
        self._aim_at(near)
        self.quarry = target.id
        attack = self._attack()
        self._aim_at([target])
        self.quarry = NOBODY
        return attack

    def _can_fire(self, weapon: Weapon, target: Ship) -> bool:
        return weapon in rolls.weapons_carried(self.spec) and not attacks.why_not(
            self.battle, self.ship, target, weapon
        )

    def _can_hold(self) -> bool:
        engines = tractors.engines(self.battle, self.target)
        return engines > 0 and self._can_fire("tractor", self.target)

    def _attack(self) -> Order | None:
        ship, target = self.ship, self.target
        them = outlook(target)
        if self._can_fire("megaweapon", target):
            chance = per_shot(self.me, them, self.rulings, "megaweapon")
            best = per_shot(
                once_recovered(self.me), once_recovered(them), self.rulings, "megaweapon"
            )
            if chance >= best / 4:
                return self._give(
                    offers.MEGAWEAPON, self.apart, fighting=True, aim=self._aim("megaweapon", 1)
                )
        if not self._can_fire("guns", target):
            return None
        free = self.mobile and not self.wanted.destination
        if self.apart == _reach(ship) + 1 and free and not ship.state.turn.gunners:
            return None  # one move takes the penalty die away
        if self._can_hold() and self.spec.gunners - ship.state.turn.gunners > self.spec.weapons:
            return self._give(offers.TRACTOR, self.apart, fighting=True)
        shots = attacks.shots_left(ship)
        aim = self._aim("guns", shots)
        verb = offers.ONE_SHOT if aim != "hull" and shots > 1 else offers.FIRE_ALL
        return self._give(verb, self.apart, fighting=True, aim=aim)

    def _aim(self, weapon: Weapon, shots: int) -> Aim:
        battle, ship, target = self.battle, self.ship, self.target
        silenced = any(
            o.system == "weapons" and o.round > battle.round for o in target.state.outages
        )
        armed = not silenced and self.apart <= _reach(target) + 1
        slips = (
            target.state.order in ("open", "flee")
            and self.apart == _reach(ship)
            and tractors.engines(battle, target) > 0
            and movement.question(battle, target, ship).p > 1 - LONG_ODDS
        )
        return best_aim(self.me, outlook(target), self.rulings, weapon, shots, armed, slips)

    def _may_fire_after_closing(self) -> bool:
        battle, ship, target = self.battle, self.ship, self.target
        if self.apart - 1 > _reach(ship) or not has_located(ship, target):
            return False
        if attacks.why_cannot_fire(battle, ship, "guns"):
            return False
        to, chance = close_on(battle, ship, target), 1.0
        if battle.zones and (
            terrain.planet_between(battle, to, target.at) or band(to, target.at) > _reach(ship)
        ):
            return False
        for other in movement.opposers(battle, ship, to):
            outcome = movement.pursuit_result(battle, ship.id, other.id)
            chance *= (
                movement.question(battle, ship, other).p if outcome is None else outcome == WIN
            )
        return chance >= LONG_ODDS or self._incoming("normal") < HARMLESS

    def _steps_back(self, fired: bool) -> bool:
        """Out of the target's reach or towards that, if it can still fire next turn."""
        mine, theirs = _reach(self.ship), _reach(self.target)
        if self.apart > theirs or self._incoming("normal") < HARMLESS:
            return False
        if mine > theirs:
            return True
        return (
            fired and self.apart == mine == theirs and self.target.state.order in ("close", "none")
        )

    def _get_away(self) -> Order:
        if not offers.why_cannot_leave(self.battle, self.ship, self.enemies):
            return self._give(offers.LEAVE, None, fighting=False)
        verb, to = choose_move(self.battle, self.ship, FLEE, self.target) or (offers.END, None)
        return replace(self._give(verb, None, fighting=False), to=to)

    def _incoming(self, stance: Stance) -> float:
        me = outlook(self.ship, stance)
        return sum([firepower(threat, me, self.rulings) for threat in self.threats])

    def _fighting_stance(self) -> Stance:
        """Shields, if they spare a greater share of damage than they cost, and it still hurts."""
        them = outlook(self.target)
        stances = [outlook(self.ship, stance) for stance in ("normal", "shields")]
        if self.me.clouded:
            stances = [me._replace(clouded=True) for me in stances]
        dealt, shielded = (min(left(them), firepower(me, them, self.rulings)) for me in stances)
        if shielded < dealt / 2 or shielded < LONG_ODDS:
            return "normal"
        taken = self._incoming("normal")
        pays = taken >= HARMLESS and shielded * taken > dealt * self._incoming("shields")
        return "shields" if pays else "normal"

    def _standing_order(self, apart: int | None) -> StandingOrder:
        """For the band at which it expects to be, or None if it is getting away."""
        if apart is None or self.wanted.flee:
            return "flee"
        if self.wanted.destination:
            return order_on_the_way(self.ship, self.enemies, self.wanted)
        if self.quarry != NOBODY:
            return "close"
        mine, theirs = _reach(self.ship), _reach(self.target)
        if apart <= mine:
            if mine <= theirs:
                return "close"
            return "hold" if apart > theirs else "open"
        backing_off = apart > self.apart
        return "hold" if backing_off else "close"

    def _give(
        self, verb: str, apart: int | None, *, fighting: bool, aim: Aim | None = None
    ) -> Order:
        order = self._standing_order(apart)
        picks: dict[str, Any] = {"order": order}
        if len(self.enemies) > 1 and order in movement.ORDERS_AT_ONE:
            picks["quarry"] = self.quarry
        if aim:
            picks["aim"] = aim
        if not self.ship.state.turn.begun:
            guard = settings.possible_stance(self.battle, self.ship, "both")
            picks["stance"] = self._fighting_stance() if fighting else guard
            if self.spec.camouflage:
                picks["camouflage"] = not fighting
        return Order(verb, self.target.id, picks=Table(picks))
