"""GR-12, GR-13, GR-18 and GR-37: the Movement phase."""

from typing import ClassVar

from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import common_orders, terrain, travel, wings
from shipyard_gui.rules.battle.carriers import FlightDeck
from shipyard_gui.rules.battle.engine import run_on
from shipyard_gui.rules.battle.menus import MOVE, Menu, Offer, Order, at_post
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.battle.turns import Turns
from shipyard_gui.rules.battle.wants import known_wants, on_station
from shipyard_gui.rules.battle.wing_turns import led
from shipyard_gui.rules.design.fields import Field, Option, Switch, shown_values
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.hexes import FREE, Hex, on_map, turns
from shipyard_gui.rules.values import NOBODY, counted

from ..bot.helm import bearing, choose_move, opponent
from ..design.crew import PILOT
from ..state import Battle, Ship
from .condition import condition_at, condition_of, speed
from .ending import end_if_won
from .initiative import later_ships, ships_after
from .orders import ORDERS, GiveOrders, orders_offer
from .paths import Route, open_route, reachable, route
from .settings import choice, enemy_ids

ADVANCE, STAY, TURN, LEAVE = "advance", "stay", "turn", "leave"


def paid_heading(battle: Battle, ship: Ship) -> int:
    return ship.heading if battle.rulings["turning_cost"] else FREE


def best_turn(ship: Ship, at: Hex, points: int) -> int:
    """The heading within `points` that is nearest to facing a hex."""
    facing = hexes.heading(ship.at, at) if ship.at != at else ship.heading
    allowed = [to for to in range(6) if turns(ship.heading, to) <= points]
    return min(allowed, key=lambda to: turns(to, facing))


class Move(Decision, frozen=True, tag="move"):
    """A ship's move or, once the later ships have moved, its reserved point."""

    reserved: bool = False
    whole_wing: ClassVar[bool] = True

    def points(self, battle: Battle, ship: Ship) -> int:
        """A wing goes at the pace of its slowest craft, and leaves any that cannot move."""
        state = ship.state
        points = speed(condition_at(ship.design, state.lost), state.edge, battle.rulings)
        for mate in wings.mates(battle, ship) if ship.wing else ():
            if (now := condition_of(mate)).in_control:
                points = min(points, speed(now, mate.state.edge, battle.rulings) or points)
        return 1 if self.reserved and points else points

    def may_reserve(self, battle: Battle) -> bool:
        """GR-13: any ship but the last."""
        if self.reserved:
            return False
        ships = later_ships if battle.ships[self.ship].wing else ships_after
        return any(ships(battle, self.ship))

    def waits(self, battle: Battle) -> bool:
        ship = battle.ships[self.ship]
        if ship.out:
            return False
        now = condition_at(ship.design, ship.state.lost)
        return now.in_control and speed(now, ship.state.edge, battle.rulings) > 0

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.out:
            return battle
        if self.reserved:
            return battle.put(ship.altered(reserve=False))
        # GR-37: out of control, it goes on as it last went.
        drift = min(ship.state.moved, self.points(battle, ship))
        for steps in range(drift if battle.zones else 0, 0, -1):  # GR-72
            if terrain.planet_at(
                battle, hexes.shifted(ship.at, hexes.DIRECTIONS[ship.heading], steps)
            ):
                drift = steps - 1
        to = hexes.shifted(ship.at, hexes.DIRECTIONS[ship.heading], drift)
        if condition_of(ship).in_control or not drift or not on_map(to):
            return battle.put(ship.altered(moved=0))
        dice.say("{} flies on out of control to {} | GR-37", ship, hexes.label(to))
        battle = battle.put(replace(ship, at=to, state=replace(ship.state, moved=drift)))
        return _settled(battle, ship, hexes.line(ship.at, to), dice)

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ship, settings = battle.ships[self.ship], []
        points, heading = self.points(battle, ship), paid_heading(battle, ship)
        if self.may_reserve(battle):
            keep = bool(draft.picks.get("reserve"))
            text = "Spend it after the later ships have moved."
            settings.append(
                Field("reserve", "Reserve a point", Switch(), default=keep, help=text, rule="GR-13")
            )
            if keep:
                points -= 1
        targets = enemy_ids(battle, ship)
        wanted = on_station(battle, ship, known_wants(battle, ship))
        target = (
            battle.ships[draft.target]
            if draft.target in targets
            else opponent(battle, ship, wanted)
        )
        reach = frozenset(reachable(battle, ship.at, points, heading))
        offers = []
        leaves = wanted.flee and not self.reserved
        if leaves:
            offers.append(replace(_leave(ship), minor=False))
        if (spot := choose_move(battle, ship, wanted, target, points, heading)) != ship.at:
            whither = (
                wanted.whither(battle)
                if wanted.destination and ship.at not in wanted.destination
                else ""
            )
            advance = _advance(ship, target, route(battle, ship.at, spot, points, heading), whither)
            offers.append(terrain.on_offer(battle, ship, advance, target))
        if heading != FREE:
            facing = best_turn(ship, bearing(battle, ship, wanted, target, points), points)
            ways = []
            for to, name in enumerate(hexes.HEADINGS):
                why = "Too few points" if turns(heading, to) > points else ""
                ways.append(Option(to, name.capitalize(), refusal=why))
            settings.append(choice("facing", "Turn to", ways, facing, draft.picks, rule="GR-12"))
            to = shown_values(settings)["facing"]
            why = "It already faces that way" if to == heading else ""
            offers.append(
                Offer(TURN, f"Turn {hexes.HEADINGS[to]} on the spot", refusal=why, aimed=False)
            )
        away = ""
        if target:
            away = f"{_hexes(hexes.distance(ship.at, target.at))} from {target.name}"
        offers.append(Offer(STAY, "Stay here", away, aimed=False))
        if draft.to is not None:
            move = _move(battle, ship, draft.to, reach, points, heading)
            offers.append(terrain.on_offer(battle, ship, move, target))
        if not (self.reserved or leaves):
            offers.append(_leave(ship))
        what = "Spend the reserved point" if self.reserved else f"Move: {counted(points, 'point')}"
        own = (*at_post(PILOT, offers), *orders_offer(battle, ship))
        return Menu(
            what,
            own if self.reserved else common_orders.around(battle, ship, own),
            settings=at_post(PILOT, settings),
            targets=targets,
            target=target.id if target else NOBODY,
            reach=reach,
        )

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        ship, verb = battle.ships[self.ship], order.verb
        state = ship.state
        if verb == ORDERS:
            steps = GiveOrders(ship.id), self
            return run_on(battle, steps, log) if isinstance(log, Dice) else battle.then(*steps)
        if verb == LEAVE:
            log.say("{} prepares to leave by NLS or Foldspace | GR-18", ship)
            return battle.with_state(ship, replace(state, leaving=True, moved=0))
        keep = bool(order.picks.get("reserve")) and self.may_reserve(battle)
        at, heading, moved = ship.at, ship.heading, state.moved if self.reserved else 0
        path: tuple[Hex, ...] = ()
        if verb == TURN:
            heading = order.picks["facing"]
            log.say("{} turns {}", ship, hexes.HEADINGS[heading])
        elif verb != STAY:
            at, (_, path, heading) = self._way(battle, ship, order, keep)
            moved += len(path)
            if log.logs:
                how = "spends its reserved point to move" if self.reserved else "moves"
                log.say("{} {} {} to {}", ship, how, _hexes(len(path)), hexes.label(at))
        elif log.logs:
            log.say("{} stays at {}", ship, hexes.label(at))
        if keep:
            log.alert("{} keeps a point in reserve | GR-13", ship)
        state = replace(state, moved=moved, reserve=keep)
        battle = battle.put(replace(ship, at=at, heading=heading, state=state))
        return _settled(battle, ship, path, log) if path else battle

    def _way(self, battle: Battle, ship: Ship, order: Order, keep: bool) -> tuple[Hex, Route]:
        """Where an order takes it, and by which way."""
        to, paid = order.to, paid_heading(battle, ship)
        if order.verb == MOVE and to and not battle.zones:  # so spare points are of no use
            return to, open_route(ship.at, to, paid)
        points = self.points(battle, ship) - (1 if keep else 0)
        if order.verb == ADVANCE:
            target = None if order.target == NOBODY else battle.ships[order.target]
            wanted = on_station(battle, ship, known_wants(battle, ship))
            to = choose_move(battle, ship, wanted, target, points, paid)
        assert to is not None
        return to, route(battle, ship.at, to, points, paid)

    def follow(self, battle: Battle, order: Order, leader: Ship, log: Scribe) -> Battle:
        if order.verb == LEAVE:
            return super().follow(battle, order, leader, log)
        ship = battle.ships[self.ship]
        if order.verb == ORDERS or not ship.wing:
            return battle
        state = replace(ship.state, moved=leader.state.moved, reserve=leader.state.reserve)
        return battle.put(replace(ship, heading=leader.heading, state=state))


def _settled(battle: Battle, was: Ship, path: tuple[Hex, ...], log: Scribe) -> Battle:
    """What follows from a move."""
    battle = travel.moved(battle, was.id, (was.at, *path), log)
    return end_if_won(battle) if battle.ships[was.id].out else battle


def _hexes(count: int) -> str:
    return counted(count, "hex", "hexes")


def _advance(ship: Ship, target: Ship | None, way: Route, whither: str) -> Offer:
    cost, path, _ = way
    label, spot = f"Make for {whither}", path[-1]
    if target and not whither:
        before, after = hexes.distance(ship.at, target.at), hexes.distance(spot, target.at)
        how = "Close" if after < before else "Draw off" if after > before else "Come round"
        label = f"{how} to {_hexes(after)} from {target.name}"
    detail = f"{counted(cost, 'point')}, to {hexes.label(spot)}"
    return Offer(ADVANCE, label, detail, rule="GR-12", path=path)


def _move(
    battle: Battle, ship: Ship, to: Hex, reach: frozenset[Hex], points: int, heading: int
) -> Offer:
    label = f"Move to {hexes.label(to)}"
    if to not in reach:
        why = "It is already there" if to == ship.at else f"It has only {counted(points, 'point')}"
        if hexes.distance(ship.at, to) <= points:
            why = terrain.why_no_way(battle, ship.at, to) or why
        return Offer(MOVE, label, refusal=why, rule="GR-12", aimed=False)
    cost, path, _ = route(battle, ship.at, to, points, heading)
    return Offer(MOVE, label, counted(cost, "point"), rule="GR-12", path=path, aimed=False)


def _leave(ship: Ship) -> Offer:
    why = "" if condition_of(ship).can_leave else "Its Engine is too damaged"
    detail = "In place of its move. It goes at the round's end, if its Engine is above 75%"
    return Offer(
        LEAVE,
        "Leave by NLS or Foldspace",
        detail=detail,
        refusal=why,
        rule="GR-18",
        minor=True,
        aimed=False,
    )


class MovementTurns(Turns, frozen=True, tag="movement_turns"):
    def turn(self, battle: Battle, ship: Ship) -> tuple[Step, ...]:
        if ship.out:
            return ()
        move = Move(ship.id)
        stuck = (ship.launched or ship.design.hangars) and not move.waits(battle)
        return (FlightDeck(ship.id), move) if stuck else (move,)


class Reserves(Step, frozen=True, tag="reserves"):
    """GR-13: reserved points are spent in reverse order."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ships, moves = battle.ships, []
        for ship in reversed(battle.order):
            if ships[ship].state.reserve:
                moves.append(Move(ship, reserved=True))
        return run_on(battle, led(battle, moves), dice) if moves else battle
