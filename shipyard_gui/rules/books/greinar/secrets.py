"""What one side cannot know of another."""

from msgspec.structs import replace

from shipyard_gui.rules.book import Secrets
from shipyard_gui.rules.values import NOBODY

from .state import Battle, Duty, Shared, Ship, State


def _without(state: State, gone: frozenset[int]) -> State:
    if state.before in gone:
        state = replace(state, before=NOBODY)
    if state.edge.mark in gone:
        state = replace(state, edge=replace(state.edge, mark=NOBODY))
    orders = state.orders
    if orders and not gone.isdisjoint((*orders.unlinked, *[d.target for d in orders.duties])):
        duties = tuple(Duty(d.action, d.step) if d.target in gone else d for d in orders.duties)
        unlinked = tuple(ship for ship in orders.unlinked if ship not in gone)
        state = replace(state, orders=replace(orders, duties=duties, unlinked=unlinked))
    return state


class GreinarSecrets(Secrets):
    all_in_sight = True

    def forget(self, battle: Battle, gone: frozenset[int]) -> Battle:
        ships = []
        for ship in battle.ships:
            state = _without(ship.state, gone)
            ships.append(ship if state is ship.state else replace(ship, state=state))
        shared = battle.shared
        signals = tuple(s for s in shared.signals if gone.isdisjoint((s.ship, s.duty.target)))
        missiles = tuple(m for m in shared.missiles if gone.isdisjoint((m.ship, m.target)))
        return replace(battle, ships=tuple(ships), shared=Shared(signals, missiles))

    def mask(self, ship: Ship, blank: State) -> State:
        state = ship.state
        return replace(blank, reserve=state.reserve, holding=state.holding, leaving=state.leaving)
