"""Rounds, turns, and carrying out a ship's orders (ZS-10, ZS-11)."""

from msgspec.structs import replace

from ...battle.menus import MOVE, Menu, Order
from ...battle.state import Decision, Step, Turns
from ...dice.sources import Dice, Scribe
from ...values import NOBODY, ShipId
from . import attacks, integrity, offers, rolls, self_destruct, settings, systems, tractors
from .camouflage import sighted, sweeps
from .pursuit import Move
from .spec import spec
from .state import NOT_BEGUN, Fight, Shared, Vessel

_ATTACK_WORDS = {
    "guns": "{} fires at {}",
    "megaweapon": "{} fires its megaweapon at {}",
    "tractor": "{} turns its tractor beam on {}",
}


class Act(Decision, frozen=True, tag="act"):
    """One action of a ship's turn. It comes round again until nothing is left to do."""

    def waits(self, battle: Fight) -> bool:
        ship = battle.ships[self.ship]
        if ship.out:
            return False
        if not ship.state.turn.begun or not offers.why_still(battle, ship):
            return True
        return any(
            not attacks.why_safe(battle, ship, enemy, weapon)
            for weapon in rolls.carried(spec(ship.design))
            if not attacks.why_silent(battle, ship, weapon)
            for enemy in sighted(battle, ship)
        )

    def menu(self, battle: Fight, draft: Order) -> Menu:
        return offers.menu(battle, self.ship, draft)

    def apply(self, battle: Fight, order: Order, log: Scribe) -> Fight:
        was, verb = battle.ships[self.ship], order.verb
        enemies = sighted(battle, was)
        ship = settings.picked(battle, was, enemies, order)
        if log.logs:
            settings.announce(battle, was, ship, log)
        if ship.state.camouflaged:
            battle = tractors.slipped(battle.put(ship), log)
            ship = battle.ships[ship.id]
        if verb in offers.WEAPON_OF:
            return self._fire(battle, ship, verb, log)
        if verb in (MOVE, offers.CLOSE, offers.OPEN):
            to = order.to if verb == MOVE else offers.destination(battle, ship, enemies, verb)
            assert to is not None
            turn = replace(ship.state.turn, begun=True, moved=True)
            battle = battle.put(ship.altered(turn=turn))
            # Its attacks come all before its move or all after it.
            return battle.then(Move(ship.id, to), *(() if turn.gunners else (self,)))
        if verb == offers.LEAVE:
            log.say("{} leaves the battle | ZS-50", ship)
            return integrity.settled(battle.put(replace(ship, out="escaped")), log)
        if verb == offers.RELEASE:
            log.say("{} switches off its tractor beam | ZS-44", ship)
            return tractors.released(battle.put(ship), ship).then(self)
        if verb == offers.SELF_DESTRUCT:
            turn = replace(ship.state.turn, begun=True, self_destruct=True)
            attempt = self_destruct.SelfDestruct(ship.id, not ship.state.explodes)
            return battle.put(ship.altered(turn=turn)).then(attempt, self)
        if not ship.state.turn.begun:
            log.say("{} holds its position", ship)
        return battle.put(ship)

    def _fire(self, battle: Fight, ship: Vessel, verb: str, log: Scribe) -> Fight:
        state, weapon = ship.state, offers.WEAPON_OF[verb]
        target, turn = battle.ships[state.target], state.turn
        aim = "hull" if weapon == "tractor" else state.aim
        count = attacks.shots_left(ship) if verb == offers.FIRE_ALL else 1
        gunners = range(turn.gunners, turn.gunners + count)
        turn = replace(
            turn,
            begun=True,
            shots=turn.shots + count * (weapon == "guns"),
            gunners=gunners.stop,
            tractor=turn.tractor or weapon == "tractor",
        )
        battle = battle.put(ship.altered(turn=turn)).revealed(ship.id, log)
        if log.logs:
            where = "" if aim == "hull" else f", aiming at its {systems.SYSTEMS[aim].label}"
            log.say(_ATTACK_WORDS[weapon] + "{}", ship, target, where)
        return battle.then(*attacks.salvo(ship.id, target.id, weapon, gunners, aim), self)


class StartTurn(Step, frozen=True, tag="start_turn"):
    """Surprise ends (ZS-12), and so does going evasive unless the ship is getting away (ZS-26)."""

    ship: ShipId

    def run(self, battle: Fight, dice: Dice) -> Fight:
        ship = battle.ships[self.ship]
        state, stance = ship.state, ship.state.stance
        if state.evasive and state.order not in ("open", "flee"):
            stance = "normal"
        return battle.put(ship.altered(surprised=False, stance=stance, turn=NOT_BEGUN))


class EndTurn(Step, frozen=True, tag="end_turn"):
    """A ship's place in the order has passed, whether or not it could act (ZS-31)."""

    ship: ShipId

    def run(self, battle: Fight, dice: Dice) -> Fight:
        ship = battle.ships[self.ship]
        if ship.state.turn != NOT_BEGUN:
            battle = battle.put(ship.altered(turn=NOT_BEGUN))
        return systems.restored(battle, ship.id, dice)


class EachShip(Turns, frozen=True, tag="each_ship"):
    def turn(self, battle: Fight, ship: Vessel) -> tuple[Step, ...]:
        state, end = ship.state, EndTurn(ship.id)
        if state.explodes and self_destruct.due(battle, ship):
            return self_destruct.Explosion(ship.id), end
        if ship.out:
            return (end,)
        steps = (*sweeps(battle, ship), Act(ship.id), end)
        stale = state.surprised or state.evasive or state.turn.begun
        return (StartTurn(ship.id), *steps) if stale else steps


class NewRound(Step, frozen=True, tag="new_round"):
    def run(self, battle: Fight, dice: Dice) -> Fight:
        before = systems.restored(battle, NOBODY, dice)
        battle = before.next_round(dice)
        if battle.ships is not before.ships:
            battle = integrity.settled(battle, dice)
        return replace(battle, shared=Shared(), agenda=(EachShip(), self, *battle.agenda))
