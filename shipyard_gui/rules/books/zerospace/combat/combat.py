"""What play, odds and forecasts ask of ZeroSpace."""

from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.book import Combat

from ..rulings import RULINGS
from ..state import Battle, fresh
from .attacks import attack_rolls, volley
from .damage import harm
from .ending import check_ending, health
from .initiative import Muster
from .round import NewRound
from .tasks import TASKS


class ZeroSpaceCombat(Combat):
    rulings = RULINGS
    tasks = TASKS
    harm_unit = "Integrity"

    fresh = staticmethod(fresh)
    check_ending = staticmethod(check_ending)
    health = staticmethod(health)
    harm = staticmethod(harm)
    attacks = staticmethod(attack_rolls)
    volley = staticmethod(volley)

    def opening(self, battle: Battle) -> tuple[Step, ...]:
        return Muster(), NewRound()
