"""What goals, morale and prizes ask of Exatmo."""

from collections.abc import Sequence

from shipyard_gui.rules.book import Missions

from .bot.estimates import rate, size_up
from .bot.helm import way_out
from .bot.race import guns
from .design.spec import spec_of
from .state import Battle, Ship


class ExatmoMissions(Missions):
    has_escape = True

    def reach(self, battle: Battle, ship: Ship) -> int:
        return 0 if spec_of(ship.design).arms else -1

    def share_a_round(self, battle: Battle, ship: Ship, target: Ship) -> float:
        (ours, _), (theirs, stamina) = size_up(ship), size_up(target)
        battery = guns(battle, ship, ours, target, theirs)[0]
        if not battery.guns:
            return 0.0
        return rate(battery, target.state.ar, theirs.screen.guard - ours.screen.assist) / stamina

    def is_cornered(self, battle: Battle, ship: Ship, enemies: Sequence[Ship]) -> bool:
        return way_out(battle, ship, enemies) is None

    def unhidden(self, battle: Battle, ship: int) -> Battle:
        return battle.altered(ship, cloaked=False)
