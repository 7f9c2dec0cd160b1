"""What one side cannot know of another (ZS-33)."""

from msgspec.structs import replace

from shipyard_gui.rules.battle.secrets import unseen_by_all
from shipyard_gui.rules.battle.ship import OFF_BOARD
from shipyard_gui.rules.book import Secrets
from shipyard_gui.rules.values import NOBODY

from .combat import camouflage, systems
from .state import Battle, Outage, Shared, Ship, State


def _without(state: State, gone: frozenset[int]) -> State:
    return replace(
        state,
        found_by=tuple([ship for ship in state.found_by if ship not in gone]),
        held_by=tuple([ship for ship in state.held_by if ship not in gone]),
        quarry=NOBODY if state.quarry in gone else state.quarry,
        target=NOBODY if state.target in gone else state.target,
    )


def _hide_attacker(battle: Battle, outage: Outage, gone: frozenset[int]) -> Outage:
    """Its end as a side sees it, told without naming a ship that is gone or unseen."""
    if outage.after not in gone:
        return outage
    if outage.after not in battle.order:
        return replace(outage, after=NOBODY)
    before = [i for i in battle.order[: battle.order.index(outage.after)] if i not in gone]
    if before:
        return replace(outage, after=before[-1])
    return Outage(outage.system, max(0, outage.round - 1))


def _is_removed(ship: Ship) -> bool:
    return ship.out == "removed"


def _may_be_gone(ship: Ship) -> bool:
    return ship.hidden or ship.state.camouflaged or ship.out in OFF_BOARD


class ZeroSpaceSecrets(Secrets):
    unseen = staticmethod(camouflage.unseen)

    def forget(self, battle: Battle, gone: frozenset[int]) -> Battle:
        """An outage still ends at its attacker's place (ZS-31); `conceal` keeps that from view."""
        ships = []
        for ship in battle.ships:
            state = _without(ship.state, gone)
            if ship.id in gone:
                state = replace(state, held_by=(), found_by=(), quarry=NOBODY, target=NOBODY)
            ships.append(ship if state == ship.state else replace(ship, state=state))
        chases = [c for c in battle.shared.chases if c.mover not in gone and c.other not in gone]
        return replace(battle, ships=tuple(ships), shared=Shared(tuple(chases)))

    def conceal(self, battle: Battle, sides: frozenset[int]) -> Battle:
        if not (battle.where(_may_be_gone) and (damaged := battle.where(systems.HAS_OUTAGES))):
            return battle
        gone = unseen_by_all(battle, sides).union([ship.id for ship in battle.where(_is_removed)])
        if not gone:
            return battle
        for ship in damaged:
            outages = tuple([_hide_attacker(battle, o, gone) for o in ship.state.outages])
            battle = battle.put(ship.altered(outages=outages))
        return battle

    def mask(self, ship: Ship, blank: State) -> State:
        state = ship.state
        return replace(
            blank, stance=state.stance, camouflaged=state.field_up, held_by=state.held_by
        )
