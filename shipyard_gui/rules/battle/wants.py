"""What a ship is after, whatever the book. Each book's bot asks this, and works out how.

The GM's standing order comes first, then the goals of its side, and its nerve. It may be asked
of a side's view, in which an unseen ship is as good as gone.
"""

from math import ceil

from msgspec.structs import replace

from ..areas import Area
from ..hexes import distance
from ..registry import book
from ..values import NOBODY, Frozen
from . import carriers, goals, morale, story, terrain, wings
from .prizes import ALONGSIDE, tractor_reach
from .secrets import view
from .ship import BEATEN, Ship, StandingOrder
from .sides import Goal
from .state import Battle

_STATION = 2  # hexes from its ward at which an escort keeps
_SPARE_ROUNDS = 2  # that a ship allows for being hindered on its way
_BADLY_HURT = 0.5  # health
_WORK = ("defeat", "capture", "hold")  # the goals that take fighting


class Wants(Frozen, frozen=True):
    flee: bool = False  # leave the battle by the book's rule, and fight only if it cannot move
    destination: Area | None = None  # get there and stay, firing on the way
    rush: bool = False  # getting there matters more than any shot
    quarry: tuple[int, ...] = ()  # the enemies to go for before any other
    whole: tuple[int, ...] = ()  # the enemies to beat without destroying them
    prize: int = NOBODY  # a beaten enemy to take now; `destination` is beside it
    ward: int = NOBODY  # the friend that it guards
    keeps_station: bool = False  # its ward is to escape or be protected, and is bound for no area
    stands: bool = False  # it stays even if it can hurt nothing
    lands: bool = False  # on its carrier, which is its `ward`; `destination` is beside that

    def quarry_among(self, enemies: list[Ship]) -> list[Ship]:
        return [enemy for enemy in enemies if enemy.id in self.quarry] if self.quarry else []

    def whither(self, battle: Battle) -> str:
        """What its destination is called."""
        assert self.destination
        for ship in (self.prize, self.ward):
            if ship != NOBODY:
                return battle.ships[ship].name
        return story.place_name(battle, self.destination)


FIGHT, FLEE, STAND = Wants(), Wants(flee=True), Wants(stands=True)


def wants(battle: Battle, ship: Ship) -> Wants:
    if ship.standing_order and (ordered := _as_ordered(battle, ship, ship.standing_order)):
        return ordered
    if ship.carrier != NOBODY and (homing := _homing(battle, ship)):
        return homing
    stands = battle.sides[ship.side].neutral or morale.of(battle, ship) == "fanatical"
    if battle.goals:
        return _for_goals(battle, ship, stands)
    if ship.nerve:
        return FLEE
    return STAND if stands else FIGHT


def _homing(battle: Battle, craft: Ship) -> Wants | None:
    """It goes back when it has lost heart or has nothing to fire, or its carrier is to leave."""
    rules, carrier = book(battle.book), carriers.home(battle, craft)
    if carrier is None:
        return None
    armed = any(rules.missions.reach(battle, each) >= 0 for each in wings.formation(battle, craft))
    busy = any(goal.kind in _WORK for goal in _open_goals(battle, craft))
    recalled = not busy and carrier.carrier == NOBODY and wants(battle, carrier).flee
    if armed and not (craft.nerve or recalled):
        return None
    beside = Area(carrier.at, ALONGSIDE) if rules.has_map else None
    return Wants(destination=beside, rush=True, ward=carrier.id, stands=True, lands=True)


def has_errand(battle: Battle, ship: Ship) -> bool:
    """Whether it may want anything but to fight or to flee."""
    return bool(battle.goals or ship.standing_order) or ship.carrier != NOBODY


def known_wants(battle: Battle, ship: Ship) -> Wants:
    """For a menu, which is given the whole battle and must not tell of unseen ships."""
    if has_errand(battle, ship):
        battle = view(battle, frozenset((ship.side,)))
    return wants(battle, ship)


def on_station(battle: Battle, ship: Ship, wanted: Wants) -> Wants:
    """For the move that a person is offered: an escort fights from beside its ward.

    It goes out only for an enemy that can fire on the ward from beyond its own reach.
    """
    if wanted.ward == NOBODY or wanted.destination:
        return wanted
    reach, ward = book(battle.book).missions.reach, battle.ships[wanted.ward]
    ours = reach(battle, ship) + _STATION
    threats = (battle.ships[enemy] for enemy in wanted.quarry)
    if any(ours < distance(enemy.at, ward.at) <= reach(battle, enemy) for enemy in threats):
        return wanted
    return replace(wanted, destination=Area(ward.at, _STATION))


def _as_ordered(battle: Battle, ship: Ship, order: StandingOrder) -> Wants | None:
    """Nothing, once the ship that the order is about has gone."""
    if order.kind == "flee":
        return FLEE
    whole = _to_take_whole(battle, _open_goals(battle, ship))
    if order.kind == "go":
        return Wants(destination=order.area, whole=whole, stands=True)
    other = battle.ships[order.ship]
    if other.out or battle.hostile(ship, other) != (order.kind == "hunt"):
        return None
    if order.kind == "hunt":
        return Wants(quarry=(other.id,), whole=whole, stands=True)
    return _guarding(battle, other, Wants(whole=whole), follow=True)


def _open_goals(battle: Battle, ship: Ship) -> list[Goal]:
    """Its side's and its allies', and any other that sends it somewhere."""
    allies = battle.allies(ship.side)
    return [
        goal
        for goal in battle.goals
        if (goal.side in allies or (goal.kind in goals.LEAVING and ship.id in goal.ships))
        and goals.by_fates(battle, goal) == "open"
    ]


def _to_take_whole(battle: Battle, mission: list[Goal]) -> tuple[int, ...]:
    captures = [goal for goal in mission if goal.kind == "capture"]
    return tuple([ship.id for goal in captures for ship in goals.subjects(battle, goal)])


def _rounds_to_spare(battle: Battle, ship: Ship, goal: Goal) -> float:
    """Before it must set out, if it is to be in time."""
    if not goal.round:
        return goals.last_deadline(battle) + 1
    rounds = 0
    if goal.at is not None:
        pace = book(battle.book).missions.pace(battle, ship)
        rounds = ceil(terrain.hexes_to(battle, ship.at, goal.area) / max(1, pace))
    return goal.round - battle.round - rounds - _SPARE_ROUNDS


def _has_work_first(battle: Battle, ship: Ship, way_out: Goal, mission: list[Goal]) -> bool:
    """Whether there is fighting to do before it leaves, and no ship that stays to do it."""
    missions = book(battle.book).missions
    work = [goal for goal in mission if goal.kind in _WORK]
    if not work or ship.nerve or missions.reach(battle, ship) < 0:
        return False
    if _rounds_to_spare(battle, ship, way_out) <= 0:
        return False
    leaving = {s.id for g in mission if g.kind in goals.LEAVING for s in goals.subjects(battle, g)}
    return not any(
        friend.side == ship.side
        and friend.id not in leaving
        and missions.reach(battle, friend) >= 0
        for friend in battle.active()
    )


def _tail(battle: Battle, ship: Ship) -> tuple[int, ...]:
    """The pursuers that it cannot shake off, if it would get the better of a fight."""
    rules, enemies = book(battle.book), battle.enemies(ship)
    tail = [enemy for enemy in enemies if rules.missions.is_dogged_by(battle, ship, enemy)]
    if not tail:
        return ()
    share = rules.missions.share_a_round
    taken = sum([share(battle, enemy, ship) for enemy in enemies])
    dealt = min([share(battle, ship, enemy) for enemy in tail]) / len(tail)
    return tuple([enemy.id for enemy in tail]) if dealt > taken else ()


def _for_goals(battle: Battle, ship: Ship, stands: bool) -> Wants:
    mission, rules = _open_goals(battle, ship), book(battle.book)
    own = [goal for goal in mission if goals.is_about(battle, goal, ship)]
    whole = _to_take_whole(battle, mission)
    way_out = next((goal for goal in own if goal.kind in goals.LEAVING), None)
    if way_out and not _has_work_first(battle, ship, way_out, mission):
        if way_out.kind == "escape":
            tail = _tail(battle, ship)
            return Wants(quarry=tail, whole=whole, stands=True) if tail else FLEE
        return Wants(destination=way_out.area, rush=True, whole=whole, stands=True)
    if ship.nerve:
        return FLEE
    frail = rules.missions.reach(battle, ship) < 0 or rules.combat.health(ship) <= _BADLY_HURT
    if frail and not stands and any(goal.kind == "protect" for goal in own):
        return FLEE
    named = [goal for goal in mission if goal.kind in goals.AGAINST_ENEMIES and goal.ships]
    quarry = tuple([s.id for goal in named for s in goals.subjects(battle, goal) if not s.out])
    wanted = Wants(quarry=quarry, whole=whole, stands=stands or way_out is not None)
    if fetching := _fetching(battle, ship, wanted):
        return fetching
    if hold := next((goal for goal in own if goal.kind == "hold"), None):
        return _holding(battle, ship, hold, wanted)
    return wanted if quarry else _escorting(battle, ship, mission, wanted)


def _fetching(battle: Battle, ship: Ship, wanted: Wants) -> Wants | None:
    """The nearest ship that can move goes to take a wreck. With no map, any may."""
    rules, allies = book(battle.book), battle.allies(ship.side)
    wrecks = [battle.ships[each] for each in wanted.whole if battle.ships[each].out in BEATEN]
    for wreck in sorted(wrecks, key=lambda wreck: distance(ship.at, wreck.at)):
        if not rules.has_map:
            return replace(wanted, prize=wreck.id, stands=True)
        able = [s for s in battle.active() if s.side in allies and rules.missions.pace(battle, s)]
        nearest = wreck.nearest([s for s in able if s.bot or s.id == ship.id])
        if nearest is None or nearest.id == ship.id:
            beside = Area(wreck.at, max(ALONGSIDE, tractor_reach(battle, ship, wreck)))
            return replace(wanted, prize=wreck.id, destination=beside, rush=True, stands=True)
    return None


def _holding(battle: Battle, ship: Ship, goal: Goal, wanted: Wants) -> Wants:
    """It keeps to the area, but goes out after a longer reach while there is time."""
    reach = book(battle.book).missions.reach
    intruders = tuple([s.id for s in goals.holders(battle, goal)[1] if not s.hidden])
    wanted = replace(wanted, quarry=intruders or wanted.quarry, stands=True)
    outranged = any(
        0 <= reach(battle, ship) < distance(ship.at, enemy.at) <= reach(battle, enemy)
        for enemy in battle.enemies(ship)
    )
    if (outranged or wanted.quarry) and _rounds_to_spare(battle, ship, goal) > 0:
        return wanted
    return replace(wanted, destination=goal.area)


def _escorting(battle: Battle, ship: Ship, mission: list[Goal], wanted: Wants) -> Wants:
    if book(battle.book).missions.reach(battle, ship) < 0:
        return wanted
    for kind in ("reach", "escape", "protect"):
        named = [each for goal in mission if goal.kind == kind for each in goal.ships]
        wards = [battle.ships[each] for each in named if each != ship.id]
        if ward := ship.nearest([ward for ward in wards if not ward.out]):
            return _guarding(battle, ward, wanted, follow=kind == "reach")
    return wanted


def _guarding(battle: Battle, ward: Ship, wanted: Wants, follow: bool) -> Wants:
    """It goes for whoever could fire on its ward next round, and otherwise keeps beside it."""
    rules = book(battle.book)
    wanted = replace(wanted, ward=ward.id, keeps_station=not follow, stands=True)
    if not rules.has_map:
        return wanted
    threats = [
        enemy.id
        for enemy in battle.enemies(ward)
        if (reach := rules.missions.reach(battle, enemy)) >= 0
        and distance(enemy.at, ward.at) <= reach + rules.missions.pace(battle, enemy) + _STATION
    ]
    if threats or not follow:
        return replace(wanted, quarry=tuple(threats))
    return replace(wanted, destination=Area(ward.at, _STATION))
