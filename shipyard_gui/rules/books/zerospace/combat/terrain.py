"""Asteroids, nebulae and planets (ZS-70 to ZS-72)."""

from functools import lru_cache

from msgspec.structs import replace

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.terrain import BLOCKS, Effect, Q, Terrain
from shipyard_gui.rules.dice.questions import Contest, Question
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.zones import Path

from ..design.crew import SCIENCE
from ..state import Battle, Ship
from . import rolls, tractors
from .condition import Condition, condition_of
from .damage import integrity_left, lose_integrity

DV_A_HEX, FULL_SPEED, BLIND = 3, 9, 3  # ZS-16


@lru_cache(maxsize=2048)
def _crossing(now: Condition, drag: int, rocks: int, blind: bool) -> Contest:
    against = rolls.difficulty(min(FULL_SPEED, DV_A_HEX * rocks), "asteroids")
    against = replace(against, modifiers=(*against.modifiers, ("blind", BLIND if blind else 0)))
    return Contest(replace(rolls.manoeuvre(now, drag), label="Asteroids", rule="ZS-70"), against)


class ZeroSpaceTerrain(Terrain):
    effects = {  # noqa: RUF012
        "asteroids": Effect(
            "Manoeuvre at DV 3 a hex entered, or lose 1 Integrity",
            "A move into asteroids is a manoeuvre (ZS-16): DV 3, 6 or 9 for 1, 2 or 3 hexes of "
            "them, and 3 more if blind, with Sensors offline or ending in a nebula. Failure costs "
            "1 Integrity (ZS-17). A ship that shadows another rolls too.",
            "ZS-70",
        ),
        "nebula": Effect(
            "A penalty die on attack and sensor rolls",
            "A penalty die on an attack or a sensor roll whose line starts in, ends in or crosses "
            "a nebula.",
            "ZS-71",
        ),
        "planet": Effect(
            BLOCKS,
            "No ship enters it. It stops any shot, tractor beam or blast whose line crosses it. A "
            "ship that it keeps from shadowing a move cannot resist that move.",
            "ZS-72",
        ),
    }
    sensor_skill = SCIENCE

    def crossing(self, battle: Battle, ship: Ship, path: Path) -> Contest:
        state, end = ship.state, path[-1]
        blind = state.blind or state.down("sensors") or terrain.nebula_between(battle, end, end)
        rocks = terrain.rocks_on(battle, path)
        return _crossing(condition_of(ship), tractors.drag(battle, ship), rocks, blind)

    def difficulty(self, question: Question) -> str:
        return f"DV {question.rolls[1].bonus}"

    def strike(self, battle: Battle, ship: Ship, rocks: int, dice: Dice) -> Battle:
        return lose_integrity(battle, ship, 1, dice)

    def share_lost(self, ship: Ship, rocks: int) -> float:
        return 1 / max(1, integrity_left(ship))

    def hindered(self, question: Q) -> Q:
        roll = question.roll
        return replace(question, roll=replace(roll, extra=(*roll.extra, rolls.NEBULA)))
