"""GR-70 to GR-72: asteroids, nebulae and planets."""

from functools import lru_cache
from math import ceil

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.terrain import BLOCKS, Effect, Q, Terrain
from shipyard_gui.rules.dice.pools import D100, Pool
from shipyard_gui.rules.dice.questions import CREW, DAMAGE, Check, Question, Roll, Total
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import signed
from shipyard_gui.rules.zones import Path

from ..bot.estimates import damage_to_finish
from ..design.crew import PILOT, SENSORS, SKILL_OF, STEPS
from ..state import ANYWHERE, Battle, Ship
from .attacks import NEBULA_AIM
from .checks import NEBULA_SENSORS, in_nebula, skill_check
from .condition import condition_of
from .damage import take_hit

HEXES_A_STEP = 2


def _step(rocks: int) -> int:
    return min(STEPS[-1], ceil(rocks / HEXES_A_STEP))


@lru_cache(maxsize=1024)
def _damage(ship: int, step: int) -> Total:
    return Total(Roll("Asteroid damage", DAMAGE, ship, Pool(2 * step, 6, 20), rule="GR-70"))


class GreinarTerrain(Terrain):
    effects = {  # noqa: RUF012
        "asteroids": Effect(
            "A Pilot check, a step harder for every 2 hexes entered",
            "A move into asteroids needs a Pilot check at step s: normal for 1 or 2 hexes of them, "
            "tricky for 3 or 4, and so on. Failure is a hit of s × 2d6×20.",
            "GR-70",
        ),
        "nebula": Effect(
            f"Hit {signed(NEBULA_AIM)}, and Operate Sensors {signed(NEBULA_SENSORS)}",
            f"Hit {signed(NEBULA_AIM)} if the line starts in, ends in or crosses a nebula. The "
            f"sensor operator's actions have {signed(NEBULA_SENSORS)} inside one, as does a scan "
            "through one.",
            "GR-71",
        ),
        "planet": Effect(
            BLOCKS,
            "No ship enters it, and one that is out of control stops at its edge. It stops any "
            "shot whose line crosses it, missiles too.",
            "GR-72",
        ),
    }
    sensor_skill = SKILL_OF[SENSORS]

    def crossing(self, battle: Battle, ship: Ship, path: Path) -> Check:
        now, step = condition_of(ship), _step(terrain.rocks_on(battle, path))
        if PILOT not in now.spec.posts:  # the GM has taken its pilot since it moved
            return Check(Roll("Asteroids", CREW, ship.id, D100, rule="GR-70", low=True), 0)
        return skill_check(ship.id, now, PILOT, step, 0, "Asteroids", "GR-70")

    def difficulty(self, question: Question) -> str:
        return "".join(f"a {name} Pilot check" for name, _ in question.roll.modifiers[:1])

    def strike(self, battle: Battle, ship: Ship, rocks: int, dice: Dice) -> Battle:
        damage = dice.ask(_damage(ship.id, _step(rocks)))
        return take_hit(battle, ship.id, ship, damage, ANYWHERE, dice)

    def share_lost(self, ship: Ship, rocks: int) -> float:
        return _damage(ship.id, _step(rocks)).roll.pool.mean / damage_to_finish(ship)

    def hindered(self, question: Q) -> Q:
        return in_nebula(question)
