"""What goals, morale and prizes ask of Exatmo."""

from collections.abc import Sequence

from shipyard_gui.rules.book import Missions

from .bot.helm import way_out
from .bot.race import share_a_round, share_bounds
from .design.spec import spec_of
from .state import Battle, Ship, is_attached


class ExatmoMissions(Missions):
    has_escape = True
    taking = "Board it and take its bridge (EX-26 to EX-28). It is then in tow."
    decisiveness = 0.55  # one hit on a drive, or one boarding party, can settle it

    share_a_round = staticmethod(share_a_round)
    share_bounds = staticmethod(share_bounds)

    def can_move(self, battle: Battle, ship: Ship) -> bool:
        return bool(spec_of(ship.design).drive) and not is_attached(battle, ship)

    def reach(self, battle: Battle, ship: Ship) -> int:
        return 0 if spec_of(ship.design).arms else -1

    def is_cornered(self, battle: Battle, ship: Ship, enemies: Sequence[Ship]) -> bool:
        return way_out(battle, ship, enemies) is None

    def unhidden(self, battle: Battle, ship: int) -> Battle:
        return battle.altered(ship, cloaked=False)
