"""A ship's decision in its turn, and carrying it out (ZS-11)."""

from typing import ClassVar

from msgspec.structs import replace

from shipyard_gui.rules.battle import travel
from shipyard_gui.rules.battle.menus import MOVE, Menu, Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.dice.sources import Scribe

from ..design.spec import spec_of
from ..state import Battle, Ship
from . import attacks, offers, rolls, self_destruct, settings, systems, tractors
from .camouflage import enemies_in_sight
from .ending import check_ending
from .movement import Move

_MOVES = (MOVE, offers.CLOSE, offers.OPEN, offers.MAKE_FOR)
_ATTACK_WORDS = {
    "guns": "{} fires at {}",
    "megaweapon": "{} fires its megaweapon at {}",
    "tractor": "{} turns its tractor beam on {}",
}


class Act(Decision, frozen=True, tag="act"):
    """One action of a ship's turn. It comes round again until nothing is left to do."""

    crew_acts: ClassVar[bool] = True
    whole_wing: ClassVar[bool] = True

    def waits(self, battle: Battle) -> bool:
        ship = battle.ships[self.ship]
        if ship.out:
            return False
        if not ship.state.turn.begun or not offers.why_cannot_move(battle, ship):
            return True
        if attacks.why_stance_forbids(ship):
            return False
        return any(
            not attacks.why_cannot_target(battle, ship, enemy, weapon)
            for weapon in rolls.weapons_carried(spec_of(ship.design))
            if not attacks.why_cannot_fire(battle, ship, weapon)
            for enemy in attacks.near_enough(battle, ship, weapon)
        )

    def menu(self, battle: Battle, draft: Order) -> Menu:
        return offers.menu(battle, self.ship, draft)

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        was, verb = battle.ships[self.ship], order.verb
        enemies = enemies_in_sight(battle, was)
        ship = settings.apply_picks(battle, was, enemies, order)
        if log.logs:
            settings.announce(battle, was, ship, log)
        if ship.state.camouflaged:
            battle = tractors.drop_failed_holds(battle.put(ship), log)
            ship = battle.ships[ship.id]
        if verb in offers.WEAPON_OF:
            return self._fire(battle, ship, verb, log)
        if verb in _MOVES:
            to = order.to if verb == MOVE else offers.destination(battle, ship, enemies, verb)
            assert to is not None
            turn = replace(ship.state.turn, begun=True, moved=True)
            battle = battle.with_state(ship, replace(ship.state, turn=turn))
            if turn.gunners:  # its attacks come all before its move or all after it
                return battle.then(Move(ship.id, to))
            return battle.then(Move(ship.id, to), self)
        if verb == offers.LEAVE:
            log.say("{} leaves the battle | ZS-50", ship)
            return check_ending(travel.departed(battle, ship, log), log)
        if verb == offers.RELEASE:
            log.say("{} switches off its tractor beam | ZS-44", ship)
            return tractors.release(battle.put(ship), ship).then(self)
        if verb == offers.SELF_DESTRUCT:
            turn = replace(ship.state.turn, begun=True, self_destruct=True)
            attempt = self_destruct.SelfDestruct(ship.id, not ship.state.explodes)
            return battle.put(ship.altered(turn=turn)).then(attempt, self)
        if not ship.state.turn.begun:
            log.say("{} holds its position", ship)
        return battle.put(ship)

    def follow(self, battle: Battle, order: Order, leader: Ship, log: Scribe) -> Battle:
        """It takes the same settings, whatever else it can do. The leader's move has carried it."""
        ship, order = battle.ships[self.ship], replace(order, target=leader.state.target)
        enemies = enemies_in_sight(battle, ship)
        ship = settings.apply_picks(battle, ship, enemies, order)
        if order.verb in _MOVES:
            return battle.put(ship.altered(turn=replace(ship.state.turn, begun=True, moved=True)))
        battle = battle.put(ship)
        if weapon := offers.WEAPON_OF.get(order.verb):  # far quicker than asking its whole menu
            has_it = enemies and weapon in rolls.weapons_carried(spec_of(ship.design))
            if not has_it or attacks.why_not(battle, ship, battle.ships[ship.state.target], weapon):
                return battle
            return self._fire(battle, ship, order.verb, log)
        return battle if order.verb == offers.END else super().follow(battle, order, leader, log)

    def _fire(self, battle: Battle, ship: Ship, verb: str, log: Scribe) -> Battle:
        state, weapon = ship.state, offers.WEAPON_OF[verb]
        target, turn = battle.ships[state.target], state.turn
        aim = "hull" if weapon == "tractor" else state.aim
        count = attacks.shots_left(ship) if verb == offers.FIRE_ALL else 1
        gunners = range(turn.gunners, turn.gunners + count)
        turn = replace(
            turn,
            begun=True,
            shots=turn.shots + count if weapon == "guns" else turn.shots,
            gunners=gunners.stop,
            tractor=turn.tractor or weapon == "tractor",
        )
        battle = battle.with_state(ship, replace(state, turn=turn)).revealed(ship.id, log)
        if log.logs:
            where = "" if aim == "hull" else f", aiming at its {systems.SYSTEMS[aim].label}"
            log.say(_ATTACK_WORDS[weapon] + "{}", ship, target, where)
        return battle.then(*attacks.salvo(ship.id, target.id, weapon, gunners, aim), self)
