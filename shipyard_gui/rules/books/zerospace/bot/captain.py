"""The ZeroSpace bot.

What it wants comes from the core, whom it fights from `quarry`, when it fires and at what range
from `ranging` and `crowd`, where it aims from `gunner`, and its hex from `helm`.
"""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from shipyard_gui.rules.battle import prizes, terrain
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.battle.wants import FLEE, Wants, wants
from shipyard_gui.rules.values import NOBODY, Table

from ..combat import attacks, movement, offers, rolls, settings, tractors
from ..combat.camouflage import has_located
from ..combat.ranges import band
from ..combat.rolls import Weapon
from ..combat.routes import chance_past, close_on
from ..design.spec import spec_of
from ..state import Aim, Battle, Ship, Stance, StandingOrder
from . import blasts, crowd, exchange, gunner, quarry, ranging
from .aspects import cover_of, guns_of, megaweapon_of, shot
from .helm import choose_move, order_on_the_way
from .ranging import Choice, Temper

LONG_ODDS = 1 / 3
HIDES_FOR = 5  # rounds, after which it lets itself be seen by an enemy that must find it
_HASTE = 0.1  # what it costs to leave a target standing while others are near
_FADING = 0.5  # about the chance that an enemy closes again to answer
_TACTICS = {-1: offers.CLOSE, 0: "", 1: offers.OPEN}


def choose_order(battle: Battle, decision: Decision) -> Order:
    """`battle` is its side's view, so every enemy there is in sight."""
    ship = battle.ships[decision.ship]
    enemies, wanted = battle.enemies(ship), wants(battle, ship)
    if wanted.prize != NOBODY and (taking := prizes.bot_order(battle, ship, wanted.prize)):
        return taking
    if enemies:
        return _Captain(battle, ship, enemies, wanted).order()
    if wanted.flee and not offers.why_cannot_leave(battle, ship, enemies):
        return Order(offers.LEAVE)
    picks: dict[str, Any] = {}
    if not ship.state.turn.begun:
        picks["stance"] = settings.possible_stance(battle, ship, "both")
        if spec_of(ship.design).camouflage:
            picks["camouflage"] = battle.round <= HIDES_FOR
    verb, to = choose_move(battle, ship, wanted) or (offers.END, None)
    return Order(verb, to=to, picks=Table(picks))


@lru_cache(maxsize=1024)
def _exposure(at: ranging.Position, free: bool) -> float:
    """In mid-turn. It is `free` if it may still move as the fight calls for."""
    return ranging.least_exposure(at) if free else ranging.exposure(at, at.band, at.chase)


class _Captain:
    """Works out the next action of one ship that has an enemy in sight."""

    def __init__(self, battle: Battle, ship: Ship, enemies: list[Ship], wanted: Wants) -> None:
        self.battle, self.enemies, self.wanted = battle, enemies, wanted
        self.begun = ship.state.turn.begun
        if not self.begun and (ship.state.stance != "normal" or ship.state.camouflaged):
            ship = ship.altered(stance="normal", camouflaged=False)
        self.ship, self.spec = ship, spec_of(ship.design)
        self.mobile = not offers.why_cannot_move(battle, ship)
        self.near = quarry.worth_weighing(ship, enemies)
        self.bombs = blasts.ticking(battle, ship)
        self.quarry = NOBODY  # whom its standing order is about, if not its target
        named = wanted.quarry and quarry.worth_weighing(ship, wanted.quarry_among(enemies))
        self._aim_at(named or self.near)

    def _aim_at(self, enemies: list[Ship]) -> None:
        self.target = quarry.best(self.battle, self.ship, enemies, self.mobile)
        self.at = quarry.position(self.battle, self.ship, self.target, self.near)

    @property
    def temper(self) -> Temper:
        return quarry.temper(self.battle, self.ship, self.target, self.at, self.wanted)

    @property
    def keeps_off(self) -> bool:
        """Whether to back away from every enemy while it is off its guard."""
        free = not self.wanted.destination and crowd.can_keep_off(self.ship, self.near)
        return free and self.temper != "hurry"

    def order(self) -> Order:
        wanted = self.wanted
        harmless = not quarry.can_hurt(self.at.ship, self.at.other)
        if wanted.flee and (harmless or not tractors.why_stuck(self.battle, self.ship)):
            return self._get_away()
        if harmless and not wanted.stands:
            return self._get_away()
        if harmless or (wanted.rush and quarry.is_threatened(self.battle, self.ship, self.near)):
            return self._move(Choice(0, shift=-int(self.at.band > self.at.ship.build.reach)))
        if self.begun:
            return self._going_on()
        if self._is_in_a_crowd() and (order := self._in_a_crowd()):
            return order
        if wanted.destination or not self.mobile:
            choice = ranging.on_station(self.at, self.temper)
        else:
            choice = ranging.opening(self.at, self.temper)
        if choice.fire and not choice.shift and (attack := self._attack(choice.exposure)):
            return attack
        if choice.fire and choice.shift and self._has_a_shot_after_closing():
            return self._move(choice, self._salvo(choice.exposure, closing=True)[0].ship.stance)
        return self._sniping() or self._shot_in_passing() or self._move(choice)

    def _going_on(self) -> Order:
        """Its stance is set, so it fires whatever it can, and then moves."""
        if attack := self._attack() or self._shot_in_passing():
            return attack
        if self._can_hold():
            return self._give(offers.TRACTOR, "close", "normal")
        if not self.mobile:
            return self._give(offers.END, self._order_at_rest(), None)
        if self.ship.state.turn.gunners and self.keeps_off:
            return self._back_away()
        return self._move(ranging.after_firing(self.at, self.temper))

    def _is_in_a_crowd(self) -> bool:
        """Whether it is within a move of several enemies, and is free to choose its moment."""
        build = self.at.ship.build
        near = len(self.near) > 1 and self.at.band <= build.reach + 1 and self.mobile
        return near and build.farthest == build.reach and not self.bombs and self.keeps_off

    def _in_a_crowd(self) -> Order | None:
        """It strikes if that pays. Otherwise it waits on guard, and holds the range to one."""
        battle, ship, temper = self.battle, self.ship, self.temper
        if temper == "stand" and gunner.attack(self.at.ship, self.at.other.guarded, 1.0) > 0.5:
            temper = "press"  # no attack is coming, and it is the better ship
        among = crowd.Crowd(battle, ship, self.near, temper)
        armed = not attacks.why_cannot_fire(battle, ship, "guns")
        if armed and (strike := among.best_strike()):
            if strike.to is None:  # shots left over go at another, so the weak come first
                reach = self.at.ship.build.reach
                if self.at.band > reach:
                    self._aim_at([each for each in self.near if band(ship.at, each.at) <= reach])
                return self._attack(_FADING)
            self._aim_at([strike.target])
            stance = self._salvo(1.0, closing=True)[0].ship.stance
            return replace(self._give(MOVE, "flee", stance), to=strike.to)
        if sniping := self._sniping():
            return sniping
        to = among.post()
        if terrain.planet_between(battle, to, self.target.at) or not has_located(ship, self.target):
            return self._move(Choice(0, shift=-1))
        order = self._give(offers.END if to == ship.at else MOVE, "hold", None)
        picks = order.picks.put("quarry", among.to_watch().id)
        return replace(order, to=None if to == ship.at else to, picks=picks)

    # Moving

    def _move(self, choice: Choice, stance: Stance | None = None) -> Order:
        """On guard, unless it has a stance in which to fire afterwards."""
        blocked = quarry.is_behind_a_planet(self.battle, self.ship, self.target)
        hidden = blocked or not has_located(self.ship, self.target)
        shift = -1 if blocked or (hidden and self.at.band > self.at.ship.build.reach) else None
        tactic = _TACTICS[choice.shift if shift is None else shift]
        tactic = tactic if self.at.ship.build.reach >= 0 else ""
        course = choose_move(self.battle, self.ship, self.wanted, self.target, tactic)
        if course is None:
            if self._can_hold() and not quarry.is_threatened(self.battle, self.ship, self.near):
                return self._give(offers.TRACTOR, "close", "normal")
            return self._give(offers.END, choice.order, None)
        verb, to = course
        if to is not None and not (self.begun or self.bombs) and self._fires_from(to):
            stance = "normal"
        return replace(self._give(verb, choice.order, stance), to=to)

    def _fires_from(self, to: tuple[int, int]) -> bool:
        """Whether it will want to fire from a hex on its way to an area."""
        at = replace(self.at, band=band(to, self.target.at))
        if at.band > at.ship.build.reach or not quarry.can_hurt(at.ship, at.other):
            return False
        if self.wanted.rush and quarry.is_threatened(self.battle, self.ship, self.near):
            return False
        return ranging.on_station(at, self.temper).fire

    def _has_a_shot_after_closing(self) -> bool:
        battle, ship, target = self.battle, self.ship, self.target
        if not has_located(ship, target) or attacks.why_cannot_fire(battle, ship, "guns"):
            return False
        if self.bombs and blasts.danger(battle, ship, self.bombs, close_on(battle, ship, target)):
            return False
        if len(self.enemies) == 1 and not battle.zones:
            return True
        to, chance = close_on(battle, ship, target), 1.0
        beyond = band(to, target.at) > self.at.ship.build.reach
        if beyond or terrain.planet_between(battle, to, target.at):
            return False
        for other in movement.opposers(battle, ship, to):
            if other.id != target.id:  # `ranging` has counted that one
                chance *= chance_past(battle, ship, other)
        return chance >= LONG_ODDS or not quarry.is_threatened(battle, ship, self.near)

    def _get_away(self) -> Order:
        if not offers.why_cannot_leave(self.battle, self.ship, self.enemies):
            return self._give(offers.LEAVE, "flee", None)
        return self._back_away()

    def _back_away(self) -> Order:
        verb, to = choose_move(self.battle, self.ship, FLEE, self.target) or (offers.END, None)
        return replace(self._give(verb, "flee", None), to=to)

    def _order_at_rest(self) -> StandingOrder:
        """For when it makes no more moves in this turn."""
        at = self.at
        if at.band > at.other.build.reach:
            return "hold"
        return "open" if at.ship.build.reach > at.other.build.reach else "close"

    # Firing

    def _can_fire(self, weapon: Weapon) -> bool:
        return weapon in rolls.weapons_carried(self.spec) and not attacks.why_not(
            self.battle, self.ship, self.target, weapon
        )

    def _can_hold(self) -> bool:
        return self._can_fire("tractor") and tractors.engines(self.battle, self.target) > 0

    def _salvo(self, exposure: float, closing: bool = False) -> tuple[gunner.Salvo, int, bool]:
        """With the shots of its guns, and whether the megaweapon goes first."""
        at, ship = self.at, self.ship
        shots = attacks.shots_left(ship)
        megaweapon = at.ship.has_megaweapon and (closing or self._can_fire("megaweapon"))
        if megaweapon:
            shots = min(shots, self.spec.gunners - ship.state.turn.gunners - 1)
        me = at.ship.firing(far=True) if at.band - closing > at.ship.build.reach else at.ship
        shots, haste = shots * me.build.craft, _HASTE if at.covered else 0.0
        salvo = gunner.Salvo(me, at.other, at.lasting, round(exposure * 2) / 2, haste)
        if not self.begun:
            salvo = gunner.best_stance(salvo, shots, megaweapon)
        return salvo, shots, megaweapon

    def _attack(self, exposure: float | None = None) -> Order | None:
        """A salvo, which the megaweapon opens."""
        if not self._can_fire("guns"):
            return None
        if exposure is None:
            exposure = _exposure(self.at, self.mobile and not self.wanted.destination)
        (salvo, shots, megaweapon), order = self._salvo(exposure), self._order_at_rest()
        stance, spare = salvo.ship.stance, self.spec.gunners - self.ship.state.turn.gunners
        aim = self._at_a_runner(salvo, shots) or gunner.next_shot(salvo, shots, megaweapon)[1]
        if megaweapon:
            return self._give(offers.MEGAWEAPON, order, stance, aim)
        if spare > self.spec.weapons and self._can_hold():
            return self._give(offers.TRACTOR, order, stance)
        singly = aim != "hull" and attacks.shots_left(self.ship) > 1
        return self._give(offers.ONE_SHOT if singly else offers.FIRE_ALL, order, stance, aim)

    def _at_a_runner(self, salvo: gunner.Salvo, shots: int) -> Aim | None:
        """The Engines, if the target is likely to outlive this salvo and then get out of reach."""
        at, target = self.at, self.target
        runs = target.state.order == "flee" and at.band == at.ship.build.reach and at.other.mobile
        if not runs or crowd.is_keeping_off(self.battle, target):
            return None
        if movement.question(self.battle, target, self.ship).p < 1 - LONG_ODDS:
            return None
        guns, cover = guns_of(salvo.ship), cover_of(at.other)
        beaten = exchange.hull_fire(guns, cover, at.other.left, shots)[-1][0]
        return "engines" if beaten < LONG_ODDS else None

    def _sniping(self) -> Order | None:
        """The megaweapon alone, from where nothing can answer, unless it is worth more later."""
        at = self.at
        if not self._can_fire("megaweapon") or ranging.exposure(at, at.band, at.chase):
            return None
        hit = 1 - shot(megaweapon_of(at.ship), cover_of(at.other))[0]
        for_later = self.mobile and not self.wanted.destination and at.order != "flee"
        if hit < LONG_ODDS / 2 or (for_later and ranging.keeps_megaweapon(at, self.temper, hit)):
            return None
        return self._give(offers.MEGAWEAPON, self._order_at_rest(), "normal", "hull")

    def _shot_in_passing(self) -> Order | None:
        """At another enemy, when the one that it is after is out of reach."""
        battle, ship, target, at = self.battle, self.ship, self.target, self.at
        if len(self.near) < 2:
            return None
        reach, wanted = at.ship.build.reach, self.wanted
        closes = self.mobile and not wanted.destination and at.band <= reach + 1
        if not self.begun and (closes or not (wanted.quarry or wanted.destination)):
            return None
        if attacks.why_cannot_fire(battle, ship, "guns"):
            return None
        others = [
            enemy
            for enemy in self.near
            if enemy is not target
            and band(ship.at, enemy.at) <= reach
            and not quarry.is_behind_a_planet(battle, ship, enemy)
        ]
        if not others:
            return None
        self._aim_at(others)
        self.quarry = target.id
        fires = self.begun or ranging.on_station(self.at, "stand").fire
        attack = self._attack(1.0) if fires else None
        self._aim_at([target])
        self.quarry = NOBODY
        return attack

    def _is_off_guard(self, stance: Stance | None) -> bool:
        return not self.ship.state.evasive if self.begun else stance in ("normal", "shields")

    def _give(
        self, verb: str, order: StandingOrder, stance: Stance | None, aim: Aim | None = None
    ) -> Order:
        """With no stance, it goes on guard if it still may."""
        wanted, about = self.wanted, self.quarry
        if wanted.flee:
            order = "flee"
        elif self.bombs:
            order, about = blasts.standing_order(self.battle, self.ship, self.bombs)
        elif wanted.destination and order != "flee":
            order = order_on_the_way(self.ship, self.enemies, wanted)
        elif self.quarry != NOBODY:
            order = "close"
        elif verb != offers.CLOSE and self._is_off_guard(stance) and self.keeps_off:
            order = "flee"
        picks: dict[str, Any] = {"order": order}
        if len(self.enemies) > 1 and order in movement.ORDERS_AT_ONE:
            picks["quarry"] = about
        if aim:
            picks["aim"] = aim
        if not self.begun:
            picks["stance"] = stance or settings.possible_stance(self.battle, self.ship, "both")
            if self.spec.camouflage:
                awaits = (
                    self.temper not in ranging.ATTACKING and verb == offers.END and order != "flee"
                )
                picks["camouflage"] = not (stance or (awaits and self.battle.round > HIDES_FOR))
        return Order(verb, self.target.id, picks=Table(picks))
