"""Arming, stopping and suffering a self destruct (ZS-35, ZS-36)."""

from msgspec.structs import replace

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.questions import Contest
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import ShipId

from ..design.spec import spec_of
from ..state import Battle, Ship
from . import rolls
from .condition import condition_of
from .damage import lose_integrity
from .ending import check_ending
from .ranges import SHORT, band

TO_ARM, TO_STOP = 3, 6


def last_chance(battle: Battle, ship: Ship) -> int:
    """The last round in which its countdown can be stopped."""
    return ship.state.explodes - (battle.rulings["countdown"] + 1) // 2


def why_not(battle: Battle, ship: Ship) -> str:
    if ship.state.explodes and battle.round > last_chance(battle, ship):
        return "The countdown is past half way"
    return "One try a turn" if ship.state.turn.self_destruct else ""


def question(ship: Ship) -> Contest:
    """To arm it or, once it is armed, to stop it."""
    value = TO_STOP if ship.state.explodes else TO_ARM
    return Contest(rolls.engineering(condition_of(ship)), rolls.difficulty(value))


def is_ticking(ship: Ship) -> bool:
    return ship.state.explodes > 0 and ship.out in ("", "disabled", "captured")


def is_due(battle: Battle, ship: Ship, within: int = 0) -> bool:
    """Whether it explodes in this round, or within so many more."""
    return is_ticking(ship) and ship.state.explodes <= battle.round + within


class SelfDestruct(Step, frozen=True, tag="self_destruct"):
    """One try at arming it, or at stopping it."""

    ship: ShipId
    arm: bool

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if ship.out or self.arm == bool(ship.state.explodes):
            return battle
        dice.say("{} tries to {} its self destruct", ship, "arm" if self.arm else "stop")
        if not dice.check(question(ship)):
            dice.alert("{} fails", ship)
            return battle
        if not self.arm:
            dice.alert("{} stops the countdown", ship)
            return battle.put(ship.altered(explodes=0))
        explodes = battle.round + battle.rulings["countdown"]
        dice.alert("{} starts the countdown | explodes in round {} · ZS-36", ship, explodes)
        return battle.put(ship.altered(explodes=explodes))


class Explosion(Step, frozen=True, tag="explosion"):
    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship = battle.ships[self.ship]
        if not is_due(battle, ship):
            return battle
        spec = spec_of(ship.design)
        wreck = ship.altered(lost=spec.integrity, explodes=0)
        battle = battle.put(replace(wreck, out="destroyed", hidden=False))
        dice.say("{} self-destructs | ZS-35", ship)
        for other in battle.active():
            sheltered = terrain.planet_between(battle, ship.at, other.at)
            if band(ship.at, other.at) <= SHORT and not sheltered:
                dice.alert("{} is caught in the blast", other)
                battle = lose_integrity(battle, other, spec.mass, dice)
        return check_ending(battle, dice)
