"""Who is in combat, and the end of a battle in which enemies cannot find each other (EX-57)."""

from msgspec.structs import replace

from shipyard_gui.rules.battle import travel
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.dice.sources import Dice
from shipyard_gui.rules.values import counted

from ..state import ADRIFT, CLOAKED, Battle, Ship, with_shared
from .ending import drop_broken_ties, end_if_won

TURNS_TO_LOSE_CONTACT = 5


def in_combat(battle: Battle, ship: Ship) -> bool:
    """EX-10, EX-57: whether a ship burns combat fuel. A neutral has no enemy to see."""
    if not battle.rulings["contact"]:
        return bool(battle.foes(ship.side))
    return not all(map(CLOAKED, battle.enemies(ship)))


def _lurking(battle: Battle) -> list[Ship]:
    """If ECM alone keeps all enemies apart, the ships of the sides that are wholly hidden by it.

    Ships that the GM has hidden or has yet to bring in count as there: their scene is to come.
    """
    there = {s.side for s in battle.ships if s.out in ("", "waiting") and not s.state.cloaked}
    if battle.shared.flights or any(there & battle.foes(side) for side in there):
        return []
    hidden = [ship for ship in battle.active() if there.isdisjoint(battle.allies(ship.side))]
    return [ship for ship in hidden if battle.foes(ship.side)] if battle.contested else []


class Contact(Step, frozen=True, tag="contact"):
    """As a turn ends."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        lurking = _lurking(battle) if battle.rulings["contact"] else []
        if not lurking:
            return with_shared(battle, no_contact=0) if battle.shared.no_contact else battle
        turns = battle.shared.no_contact + 1
        if turns < TURNS_TO_LOSE_CONTACT:
            left = counted(TURNS_TO_LOSE_CONTACT - turns, "more turn")
            dice.say("No contact: after {} of this, whoever is hiding slips away | EX-57", left)
            return with_shared(battle, no_contact=turns)
        dice.say("Contact is lost: whoever was hiding has slipped away | EX-57")
        battle = with_shared(battle, no_contact=0)
        for ship in lurking:
            state = replace(ship.state, stance=ADRIFT, cloaked=False)
            battle = travel.departed(battle, replace(ship, state=state), dice)
        return end_if_won(drop_broken_ties(battle, dice))
