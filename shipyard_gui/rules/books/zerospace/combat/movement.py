"""Moving, standing orders and the pursuit roll (ZS-18, ZS-47 to ZS-49)."""

from functools import lru_cache, partial

from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import terrain, travel, wings
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.battle.wings import identity
from shipyard_gui.rules.design.fields import Option
from shipyard_gui.rules.dice.questions import LOSE, TIE, WIN, Contest
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.hexes import Hex, distance
from shipyard_gui.rules.values import ShipId
from shipyard_gui.rules.zones import Path

from ..state import Battle, Chase, Shared, Ship, StandingOrder
from . import rolls, tractors
from .condition import for_a_roll
from .ending import check_ending
from .ranges import OUT_OF_CONTACT, band, range_words

SPEED = 3
ORDERS = (
    Option("close", "Close the range", help="Chase it if it tries to get away."),
    Option("hold", "Hold the range", help="Resist any change of range."),
    Option("open", "Open the range", help="Back off if it tries to come nearer."),
    Option("flee", "Open the range to all", help="Back off from any enemy that comes nearer."),
    Option("none", "No order", help="Let the range change freely."),
)
ORDERS_AT_ONE = ("close", "hold", "open")
_NEAR_ENOUGH_TO_MATTER = 6  # enemies that a ship steers away from


Ways = dict[int, Path]  # by ship: where it was as a move began, then each hex that it has entered


def path_to(battle: Battle, ship: Ship, to: Hex) -> Path:
    """The hexes that a move enters: none, if it is too far or a planet is in the way (ZS-72)."""
    return terrain.path(battle, ship.at, to, SPEED)


@lru_cache(maxsize=4096)
def towards(start: Hex, goal: Hex) -> Hex:
    """A full move at `goal`, stopping beside it."""
    apart = distance(start, goal)
    if apart <= 1:
        return start
    share = min(SPEED, apart - 1) / apart
    step = hexes.nearest((goal[0] - start[0]) * share + 1e-6, (goal[1] - start[1]) * share + 2e-6)
    return hexes.shifted(start, step)


def _safety(near: tuple[Hex, ...], chief: Hex | None, to: Hex) -> tuple[int, int, int]:
    gaps = [(to[0] - q, to[1] - r) for q, r in near]
    straightness = sum([q * q + q * r + r * r for q, r in gaps])
    return distance(to, chief) if chief else 0, min(hexes.distances(to, near)), straightness


@lru_cache(maxsize=1024)
def _away_in_the_open(near: tuple[Hex, ...], chief: Hex | None) -> Hex:
    """From the origin, so that the answer serves anywhere on the map."""
    return max(hexes.ring(hexes.ORIGIN, SPEED), key=partial(_safety, near, chief))


def away(battle: Battle, ship: Ship, enemies: list[Ship], chief: Ship | None = None) -> Hex:
    """The move that gets farthest from `chief`, and then from the nearest enemies.

    Among terrain, asteroids count against a move, and a planet that hides it counts for it.
    """
    start, shunned = ship.at, chief.at if chief else None
    places = [enemy.at for enemy in ship.nearest_few(enemies, _NEAR_ENOUGH_TO_MATTER)]
    near = tuple(sorted(places, key=partial(distance, start)))
    if terrain.is_open(battle, start, SPEED):
        gaps = tuple([hexes.shifted(at, start, -1) for at in near])
        step = _away_in_the_open(gaps, shunned and hexes.shifted(shunned, start, -1))
        return hexes.shifted(start, step)
    paths, risk = terrain.moves(battle, start, SPEED), terrain.risks(battle, ship, haste=True)

    def among_terrain(to: Hex) -> tuple[float, int, int]:
        from_chief, nearest, straightness = _safety(near, shunned, to)
        cover = 0.5 if terrain.planet_between(battle, to, shunned or near[0]) else 0
        return (from_chief if chief else nearest) + cover - risk(paths[to]), nearest, straightness

    return max(paths, key=among_terrain, default=start)


def pursuit_result(battle: Battle, ship: int, other: int) -> int | None:
    """How `ship` did in this round's pursuit roll with `other`, if they have made one.

    A win gains only one band, and after that counts as a tie. A wing rolls as one ship.
    """
    if not (chases := battle.shared.chases):
        return None
    ship, other = identity(battle, ship), identity(battle, other)
    for chase in reversed(chases):  # a mover asks most about its own, which are the latest
        if chase.mover == ship and chase.other == other:
            return chase.outcome
        if chase.mover == other and chase.other == ship:
            return TIE if chase.gained else WIN - chase.outcome
    return None


def _holding(battle: Battle, mover: Ship) -> set[int]:
    """The ships that have moved and not lost to it in this round, and so hold the range to it."""
    its = identity(battle, mover.id)
    return {
        craft.id
        for chase in battle.shared.chases
        if chase.other == its and (chase.outcome != LOSE or chase.gained)
        for craft in wings.craft_of(battle, battle.ships[chase.mover])
    }


def _is_against(order: StandingOrder, shift: int) -> bool:
    return order == "hold" or order in (("close",) if shift > 0 else ("open", "flee"))


def opposers(battle: Battle, ship: Ship, to: Hex, among: list[Ship] | None = None) -> list[Ship]:
    """The enemies whose order a move goes against, and that are able to resist it.

    In a fleet, a bot asks only `among` those that are near.
    """
    if ship.hidden:
        return []
    holders = _holding(battle, ship) if battle.shared.chases else ()
    ours = [craft.id for craft in wings.craft_of(battle, ship)] if ship.wing else (ship.id,)
    resisting = [
        other
        for other in among or battle.enemies(ship)
        if (other.id in holders or other.state.order == "flee" or other.state.ordered_at in ours)
        and (shift := band(to, other.at) - band(ship.at, other.at))
        and (other.id in holders or _is_against(other.state.order, shift))
        and other.state.aware
        and tractors.engines(battle, other)
        and (not battle.zones or _shadowing(battle, other, ship.at, to))
    ]
    return wings.one_each(battle, resisting) if len(resisting) > 1 else resisting


def _shadowing(battle: Battle, other: Ship, start: Hex, to: Hex) -> Path:
    """Its path if it matches another ship's move."""
    return path_to(battle, other, hexes.shifted(other.at, hexes.shifted(to, start, -1)))


def question(battle: Battle, ship: Ship, other: Ship) -> Contest:
    mine, theirs = tractors.drag(battle, ship), tractors.drag(battle, other)
    mover, rival = for_a_roll(ship, rolls.ON_PURSUIT), for_a_roll(other, rolls.ON_PURSUIT)
    return rolls.chase(mover, mine, rival, theirs)


def _place(battle: Battle, ship: Ship, path: Path, ways: Ways) -> Battle:
    way = ways[ship.id] = (*ways.get(ship.id, (ship.at,)), *path)
    moved = replace(ship, at=way[-1], heading=hexes.heading(way[-2], way[-1]))
    battle = battle.put(moved)
    return wings.carried_along(battle, moved, ship.at) if ship.wing else battle


def _can_shadow(battle: Battle, ship: Ship, shadowers: list[Ship], by: Hex) -> bool:
    if len(battle.ships) == 1 + len(shadowers):
        return True
    moving = {craft.id for each in (ship, *shadowers) for craft in wings.formation(battle, each)}
    return all(
        band(hexes.shifted(other.at, by), third.at) == band(other.at, third.at)
        for other in shadowers
        for third in battle.enemies(other)
        if third.id not in moving
    )


def _chase(battle: Battle, mover: Ship, other: Ship, outcome: int) -> Chase:
    return Chase(identity(battle, mover.id), identity(battle, other.id), outcome)


def _band_won(battle: Battle, winner: Ship, mover: Ship) -> int:
    """ZS-18: −1 or 1 if a ship has just beaten a mover and wants it nearer or farther; else 0."""
    if _chase(battle, mover, winner, LOSE) not in battle.shared.chases:
        return 0
    way = {"close": -1, "open": 1, "flee": 1}.get(winner.state.order, 0)
    return way if 0 <= band(winner.at, mover.at) + way <= OUT_OF_CONTACT else 0


def _take_band(battle: Battle, winner: Ship, mover: Ship, ways: Ways, log: Scribe) -> Battle:
    """By the shortest move that changes no band to another enemy. With none, its win can wait."""
    wanted = band(winner.at, mover.at) + _band_won(battle, winner, mover)
    chased = {craft.id for craft in wings.formation(battle, mover)}
    thirds = [third.at for third in battle.enemies(winner) if third.id not in chased]
    names = wings.named(battle, winner), wings.named(battle, mover)
    for steps in range(1, SPEED + 1):
        places = [
            to
            for to in hexes.ring(winner.at, steps)
            if band(to, mover.at) == wanted
            and all(band(to, at) == band(winner.at, at) for at in thirds)
            and (not battle.zones or _is_clear(battle, path_to(battle, winner, to)))
        ]
        if places:
            break
    else:
        log.alert("{} beats {}, but its way is barred: the range stays | ZS-49", *names)
        return battle
    to = min(places, key=lambda to: _off_line(to, winner.at, mover.at))
    log.alert("{} beats {}, and is now {} | ZS-18", *names, range_words(wanted))
    lost = _chase(battle, mover, winner, LOSE)
    chases = [replace(c, gained=True) if c == lost else c for c in battle.shared.chases]
    return replace(
        _place(battle, winner, path_to(battle, winner, to), ways), shared=Shared(tuple(chases))
    )


def _is_clear(battle: Battle, path: Path) -> bool:
    """No ship is sent into asteroids by its own win (ZS-70)."""
    return bool(path) and not terrain.rocks_on(battle, path)


def _off_line(at: Hex, start: Hex, end: Hex) -> int:
    return abs((at[0] - start[0]) * (end[1] - start[1]) - (at[1] - start[1]) * (end[0] - start[0]))


def _headed_off(battle: Battle, ship: Ship, to: Hex, unbeaten: list[Ship]) -> Path:
    """As much of its path as ends at the same bands."""
    path = path_to(battle, ship, to)
    allowed = [
        steps
        for steps, at in enumerate(path, 1)
        if all(band(at, other.at) == band(ship.at, other.at) for other in unbeaten)
    ]
    return path[: max(allowed, default=0)]


def stop_if_resisted(battle: Battle, ship: Ship, to: Hex, unbeaten: list[Ship]) -> Hex:
    """Where a move ends if the ship does not beat these."""
    if _can_shadow(battle, ship, unbeaten, hexes.shifted(to, ship.at, -1)):
        return to
    return (ship.at, *_headed_off(battle, ship, to, unbeaten))[-1]


def _resist_move(
    battle: Battle, ship: Ship, to: Hex, unbeaten: list[Ship], ways: Ways, log: Scribe
) -> Battle:
    if _can_shadow(battle, ship, unbeaten, hexes.shifted(to, ship.at, -1)):
        for other in unbeaten:
            if log.logs and not _band_won(battle, other, ship):
                names = wings.named(battle, other), wings.named(battle, ship)
                log.alert("{} matches the move of {}: the range stays | ZS-49", *names)
            battle = _place(battle, other, _shadowing(battle, other, ship.at, to), ways)
        return _place(battle, ship, path_to(battle, ship, to), ways)
    path = _headed_off(battle, ship, to, unbeaten)
    stop = f"stops at {hexes.label(path[-1])}" if path else "stays where it is"
    log.alert("{} is headed off, and {} | ZS-49", wings.named(battle, ship), stop)
    return _place(battle, ship, path, ways) if path else battle


def _settled(battle: Battle, ways: Ways, log: Scribe) -> Battle:
    """What follows once these ships have all moved."""
    for ship, way in ways.items():
        battle = travel.moved(battle, ship, way, log)
    return check_ending(battle, log) if battle.goals else tractors.drop_failed_holds(battle, log)


class Move(Step, frozen=True, tag="move"):
    """Makes one pursuit roll that the move still needs, or else the move."""

    ship: ShipId
    to: Hex
    announced: bool = False

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        path = path_to(battle, ship, self.to)
        if ship.out or not path:
            return battle
        if not tractors.engines(battle, ship):
            return battle
        if dice.logs and not self.announced:
            dice.say("{} moves to {}", wings.named(battle, ship), hexes.label(self.to))
        unbeaten = []
        for other in opposers(battle, ship, self.to):
            outcome = pursuit_result(battle, ship.id, other.id)
            if outcome is None:
                chase = _chase(battle, ship, other, dice.ask(question(battle, ship, other)))
                battle = replace(battle, shared=Shared((*battle.shared.chases, chase)))
                return battle.then(Move(ship.id, self.to, announced=True))
            if outcome != WIN:
                unbeaten.append(other)
        ways: Ways = {}
        if not unbeaten:
            return _settled(_place(battle, ship, path, ways), ways, dice)
        battle = _resist_move(battle, ship, self.to, unbeaten, ways, dice)
        for other in unbeaten:
            winner, mover = battle.ships[other.id], battle.ships[ship.id]
            if _band_won(battle, winner, mover):
                battle = _take_band(battle, winner, mover, ways, dice)
        return _settled(battle, ways, dice)
