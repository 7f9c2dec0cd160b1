"""What a declared ram and a declared boarding share: the run in, under counter fire."""

from collections.abc import Callable

from shipyard_gui.rules.battle.engine import run_on
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.sources import Dice

from ..state import Battle, Closing, spend
from .attacks import Counter, engage
from .closing import use_attempt, will_close


def approach(
    battle: Battle, actor: int, kind: Closing, roll: Callable[[int, int], Step], dice: Dice
) -> Battle:
    """Use an attempt on the ship's target, whose counter comes before the `roll` (EX-09)."""
    ship = battle.ships[actor]
    if not will_close(battle, ship, kind):
        return battle
    target = battle.ships[ship.state.stance.target]
    battle = engage(use_attempt(battle, ship, target, kind), ship, target, dice)
    steps = Counter(target.id, actor, kind), roll(actor, target.id)
    return run_on(spend(battle, actor, kind), steps, dice)
