"""What a declared ram and a declared boarding share: the run in, under counter fire."""

from collections.abc import Callable

from ...battle.state import Step
from ...dice.sources import Scribe
from .closing import attempted, will_close
from .state import Closing, Fight, spend
from .weapons import Counter, engage


def approach(
    battle: Fight, actor: int, kind: Closing, roll: Callable[[int, int], Step], log: Scribe
) -> Fight:
    """Use an attempt on the ship's target, whose counter comes before the `roll` (EX-09)."""
    ship = battle.ships[actor]
    if not will_close(battle, ship, kind):
        return battle
    target = battle.ships[ship.state.stance.target]
    battle = engage(attempted(battle, ship, target, kind), ship, target, log)
    return spend(battle, actor, kind).then(Counter(target.id, actor, kind), roll(actor, target.id))
