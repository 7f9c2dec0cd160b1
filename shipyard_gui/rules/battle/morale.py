"""When a bot gives a fight up. It is judged as each round begins, from what its side can see.

A fight is a race: the rounds that a side would last, against the rounds that it needs to win.
"""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from ..dice.sources import Scribe
from ..registry import book
from . import carriers, goals, prizes, wings
from .missions import Missions
from .secrets import unseen
from .ship import Ship
from .sides import Goal, Morale
from .state import Battle

# A fight is hopeless when the rounds that the side would last are under this share of its need.
HOPELESS: dict[Morale, float] = {"cautious": 0.5, "steady": 0.2, "fanatical": 0.0}
RALLIES = 1.0  # the share at which a ship that is running turns back
_LUCK = 0.5  # rounds added to both, since a short race may go either way
_MOST_WEIGHED = 6  # ships of a side; each stands for its share of a larger fleet
_ROUNDS_TO_ESCAPE = 3
_LEAST, _MOST, _EXACT = range(3)  # one of `Missions.share_bounds`, or the share itself


def of(battle: Battle, ship: Ship) -> Morale:
    return ship.morale or battle.sides[ship.side].morale


def _weighed(ships: list[Ship]) -> list[Ship]:
    if len(ships) <= _MOST_WEIGHED:
        return ships
    by_size = sorted(ships, key=lambda ship: -ship.design.ratings.mass)
    return [by_size[len(ships) * place // _MOST_WEIGHED] for place in range(_MOST_WEIGHED)]


class _Race:
    """The sums for one round's start. Both sides ask about the same pairs of ships."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.missions = battle, book(battle.book).missions
        self._bounds: dict[tuple[int, int], tuple[float, float]] = {}

    def share(self, ship: Ship, target: Ship, bound: int) -> float:
        key = ship.id, target.id
        bounds = self._bounds.get(key)
        if bounds is None:
            bounds = self._bounds[key] = self.missions.share_bounds(self.battle, ship, target)
        if bound != _EXACT:
            return bounds[bound]
        if bounds[_LEAST] != bounds[_MOST]:
            share = self.missions.share_a_round(self.battle, ship, target)
            bounds = self._bounds[key] = share, share
        return bounds[_LEAST]

    def rounds_to_beat(self, attackers: list[Ship], targets: list[Ship], bound: int) -> float:
        some, marks, rounds = _weighed(attackers), _weighed(targets), 0.0
        for target in marks:
            share = 0.0
            for ship in some:
                share += self.share(ship, target, bound)
            rounds += 1 / (share * len(attackers) / len(some)) if share else inf
        return rounds * len(targets) / len(marks)

    def _armed(self, ships: list[Ship]) -> list[Ship]:
        """A freighter neither keeps its side in the fight nor has to be beaten."""
        if len(ships) == 1:
            return ships
        return [ship for ship in ships if self.missions.reach(self.battle, ship) >= 0] or ships

    def _rounds_for(self, goal: Goal, friends: list[Ship]) -> float:
        """How long a side must last to meet a goal without beating every enemy."""
        battle = self.battle
        ships = [ship for ship in goals.subjects(battle, goal) if not (ship.out or ship.hidden)]
        if goal.kind in goals.AGAINST_ENEMIES:
            if not (goal.ships and ships):
                return inf
            return self.rounds_to_beat(friends, ships, _EXACT)
        if goal.kind == "escape":
            return _ROUNDS_TO_ESCAPE
        if goal.kind == "reach":
            paces = [(goal.area.distance(s.at), self.missions.pace(battle, s)) for s in ships]
            return max([apart / pace if pace else inf for apart, pace in paces], default=0)
        return goal.round - battle.round + 1 if goal.round else inf

    def _needs(self, side: int, ours: list[Ship]) -> float:
        """The rounds that its mission takes, if that can be done with the enemy unbeaten."""
        battle, allies = self.battle, self.battle.allies(side)
        tasks = [
            goal
            for goal in battle.goals
            if goal.side in allies and not goal.lasting and goals.by_fates(battle, goal) == "open"
        ]
        return max([self._rounds_for(goal, ours) for goal in tasks], default=inf)

    def hope(self, side: int, exact: bool = True) -> tuple[float, list[Ship]]:
        """The rounds that a side would last as a share of those it needs, and its enemies.

        Enemies that also fight each other are not added up: the worst of them counts.
        Unless it is `exact`, this is the least that the share can be.
        """
        battle = self.battle
        dealt, taken = (_EXACT, _EXACT) if exact else (_LEAST, _MOST)
        allies, foes, blind = battle.allies(side), battle.foes(side), unseen(battle, side)
        enemies = [s for s in battle.ships if s.side in foes and not s.out and s.id not in blind]
        if not enemies:
            return HOPELESS["cautious"], enemies  # no reason to run, nor to turn back
        # A hidden ship lends no courage: that would tell of it.
        ours = [s for s in battle.ships if s.side in allies and s.in_play and not s.hidden]
        ours = self._armed(ours)
        mission = self._needs(side, ours) if battle.goals else inf
        hope = inf
        for team in {battle.allies(foe) for foe in foes}:
            theirs = self._armed([enemy for enemy in enemies if enemy.side in team])
            if theirs and (lasts := self.rounds_to_beat(theirs, ours, taken)) < inf:
                needs = min(mission, self.rounds_to_beat(ours, theirs, dealt))
                hope = min(hope, _hope(lasts, needs, self.missions))
        return hope, enemies


def _hope(lasts: float, needs: float, missions: Missions) -> float:
    hope: float = ((lasts + _LUCK) / (needs + _LUCK)) ** missions.decisiveness
    return hope


def _is_open_duel(battle: Battle) -> bool:
    """Whether there are only two ships, and even the one that is behind is sure to fight on."""
    if len(battle.ships) != 2:
        return False
    one, other = battle.ships
    if one.out or other.out or one.nerve or other.nerve or not (one.bot or other.bot):
        return False
    missions = book(battle.book).missions
    least, most = missions.share_bounds(battle, one, other)
    its_least, its_most = missions.share_bounds(battle, other, one)
    if not (least and its_least):
        return False
    return (
        _hope(1 / its_most, 1 / least, missions) >= HOPELESS[of(battle, one)]
        and _hope(1 / most, 1 / its_least, missions) >= HOPELESS[of(battle, other)]
    )


def _must_go_on(battle: Battle, ship: Ship) -> bool:
    """Whether its surrender would lose its side's mission."""
    return any(
        goal.kind in ("escape", "reach", "protect")
        and goal.side in battle.allies(ship.side)
        and goals.by_fates(battle, goal) == "open"
        and goals.is_about(battle, goal, ship)
        for goal in battle.goals
    )


def _gives_up(battle: Battle, ship: Ship, enemies: Sequence[Ship]) -> bool:
    missions = book(battle.book).missions
    if _must_go_on(battle, ship):
        return not missions.pace(battle, ship)
    return missions.is_cornered(battle, ship, enemies)


def _tell(battle: Battle, ship: Ship, words: str, log: Scribe) -> None:
    """Once for a whole wing."""
    if log.logs and wings.leader(battle, ship).id == ship.id:
        log.say(words, wings.named(battle, ship))


def tested(battle: Battle, log: Scribe) -> Battle:
    """With each bot's nerve as the odds leave it, and any offers of surrender to come next."""
    launched = carriers.all_launched(battle)
    if _is_open_duel(launched):  # as in most rounds of most forecasts
        return battle
    race, hopes, least = _Race(launched), {}, {}
    yielding: dict[int, list[Ship]] = {}
    for ship in battle.ships:
        if ship.out or ship.hidden or not ship.bot:
            continue
        limit = 0.0 if ship.standing_order else HOPELESS[of(battle, ship)]
        if not limit:
            if ship.nerve:
                battle = battle.put(replace(ship, nerve=""))
            continue
        if ship.side not in hopes:
            if not ship.nerve and ship.side not in least:
                least[ship.side] = race.hope(ship.side, exact=False)[0]
            if not ship.nerve and least[ship.side] >= limit:
                continue
            hope, enemies = race.hope(ship.side)
            out = (s for s in enemies if s.id < len(battle.ships) and not battle.ships[s.id].out)
            hopes[ship.side] = hope, list(out)  # craft in a hangar corner nobody
        hope, enemies = hopes[ship.side]
        if hope < limit or (ship.nerve and hope < RALLIES):
            if ship.nerve != "offered" and enemies and _gives_up(battle, ship, enemies):
                yielding.setdefault(ship.side, []).append(ship)
                battle = battle.put(replace(ship, nerve="offered"))
            elif not ship.nerve:
                battle = battle.put(replace(ship, nerve="broken"))
                if not _must_go_on(battle, ship):
                    _tell(battle, ship, "{} breaks off: the odds are against it", log)
                    battle = race.missions.breaking_off(battle, ship.id)
        elif ship.nerve:
            _tell(battle, ship, "{} takes heart", log)
            battle = battle.put(replace(ship, nerve=""))
    for ships in yielding.values():
        battle = prizes.offer_surrender(battle, ships, log)
    return battle
