"""Which enemy a bot aims at."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache, partial
from heapq import nsmallest
from operator import attrgetter
from random import Random

from shipyard_gui.rules.battle.wants import Wants
from shipyard_gui.rules.values import NOBODY

from ..combat.attacks import open_to_mines
from ..combat.ecm import grip
from ..combat.ending import health
from ..state import Battle, Ship, grips
from .estimates import rate, size_up
from .race import guns, storming

SQUADRON = 4  # ships that gang up on one enemy. More would waste their shots on a wreck
MOST_TARGETS = 6  # of the enemy's ships, those that it weighs
LOYALTY = 1.1  # another must be this much better than the ship that it aims at
LOYALTY_TO_HELD = 2.2  # or this, if turning away would release its control (EX-17)
TRUST = 0.4  # how far it counts on an enemy to stay as undefended as it was
GUESSWORK = 4  # the most by which a whim can favour one defended enemy over another

_ID = attrgetter("id")


@lru_cache(maxsize=64)
def _fighting_for(sides: frozenset[int]) -> Callable[[Ship], bool]:
    """A hidden ship is not counted, or its friends would give it away by their aim."""
    return lambda ship: ship.side in sides and not (ship.out or ship.hidden)


def _its_share(battle: Battle, ship: Ship, enemies: list[Ship]) -> list[Ship]:
    """A fleet fights in squadrons, among which the enemies are dealt out."""
    if len(enemies) < 2:
        return enemies
    friends = battle.where(_fighting_for(battle.allies(ship.side)))
    squadrons = min(len(enemies), -(-len(friends) // SQUADRON)) or 1
    share = enemies[bisect_left(friends, ship.id, key=_ID) % squadrons :: squadrons]
    return share if len(share) <= MOST_TARGETS else nsmallest(MOST_TARGETS, share, key=health)


@lru_cache(maxsize=4096)
def _leaning(whim: int, name: str) -> float:
    """From −0.5 to 0.5: the same for all its friends, but not to be guessed.

    An enemy that knew whom it would aim at could leave every other ship undefended. It goes by
    name, since a hidden ship shifts the ids.
    """
    return Random(f"{whim} {name}").random() - 0.5


def _appeal(battle: Battle, ship: Ship, enemy: Ship) -> float:
    """How fast it would silence how much fire."""
    ours, theirs = size_up(ship), size_up(enemy)
    battery = guns(battle, ship, ours, enemy, theirs)[open_to_mines(battle, ship, enemy)]
    dealt = rate(battery, theirs.ar, theirs.screen.guard - ours.screen.assist)
    if guard := theirs.suite.best_guard:  # it may defend this turn, whatever it did in the last
        guarded = rate(battery, theirs.ar, guard - ours.screen.assist)
        dealt = guarded * (dealt / guarded) ** TRUST
        dealt *= GUESSWORK ** _leaning(battle.shared.whim, enemy.name)
    share = dealt / theirs.stamina
    attached = grips(enemy, ship) or grips(ship, enemy)
    battery = guns(battle, enemy, theirs, ship, ours)[attached]
    threat = 1 + rate(battery, ours.ar, ours.screen.guard - theirs.screen.assist)
    if grapple := enemy.state.grapple:  # its boarders go down with it
        boarded = battle.ships[grapple.target]
        if boarded.side in battle.allies(ship.side) and not boarded.out:
            threat += size_up(boarded).stamina * storming(enemy, boarded)
    if enemy.id != ship.state.stance.target:
        return share * threat
    return share * threat * (LOYALTY_TO_HELD if grip(battle, ship) else LOYALTY)


def choose_target(battle: Battle, ship: Ship, wanted: Wants) -> tuple[Ship | None, list[Ship]]:
    """Its target, and the enemies that it must beware of. `battle` has only those in sight.

    Its quarry come before the rest, as do those who aim at its ward.
    """
    enemies = battle.enemies(ship)
    if len(enemies) < 2:
        return enemies[0] if enemies else None, enemies
    first = []
    if wanted.quarry:
        first = wanted.quarry_among(enemies)
    elif wanted.ward != NOBODY:
        first = [enemy for enemy in enemies if enemy.state.stance.target == wanted.ward]
    facing = _its_share(battle, ship, enemies)
    targets = {enemy.id: enemy for enemy in (_its_share(battle, ship, first) or facing)}
    state = ship.state
    for known in (state.stance.target, state.grapple.target if state.grapple else NOBODY):
        pool = first or enemies
        place = bisect_left(pool, known, key=_ID)
        if place < len(pool) and pool[place].id == known:
            targets[known] = pool[place]
    return max(targets.values(), key=partial(_appeal, battle, ship)), facing
