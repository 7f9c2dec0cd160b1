"""Aiming at a system, what a hit there does, and how long it lasts (ZS-29 to ZS-32)."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ...dice.questions import DAMAGE, Lookup, Roll, Rows
from ...dice.sources import Scribe
from ...values import NOBODY
from . import tractors
from .crew import fate, in_quarters
from .rolls import TWO_D6
from .spec import spec
from .state import Fight, Outage, State, Station, System, Vessel


class Row(NamedTuple):
    number: int
    label: str
    mark: str
    effect: str  # † marks what lasts until the end of the attacker's next turn


SYSTEMS: dict[System, Row] = {
    "bridge": Row(2, "Bridge", "Bridge hit", "named crew −1 die†; extras killed"),
    "defenses": Row(3, "Defenses", "Defenses off", "Defenses 0†"),
    "engineering": Row(4, "Engineering", "Engineering off", "offline†; outages last +1 round"),
    "computer": Row(5, "Computer", "Computer off", "Computer 0, no comms†"),
    "quarters": Row(6, "Crew quarters", "Trapped", "named trapped; extras killed"),
    "equipment": Row(7, "Cargo/equipment", "Equipment off", "cargo lost; equipment offline†"),
    "gravity": Row(8, "Gravity control", "No gravity", "−1 die without Zero-G Combat†"),
    "sensors": Row(9, "Sensors", "Sensors off", "Computer 0 on sensor rolls†"),
    "engines": Row(10, "Engines", "Engines off", "Engines 0†"),
    "weapons": Row(11, "Weapons", "Weapons off", "Weapons 0†"),
    "environment": Row(12, "Environmental", "Bad air", "−1 die for all who breathe†"),
}
LEEWAY = 2
_EXTENDED = frozenset({"defenses", "computer", "equipment", "sensors", "engines", "weapons"})


@lru_cache
def landings(aim: System) -> tuple[System, ...]:
    """The systems that a hit aimed at one can land on, in the table's order."""
    number = SYSTEMS[aim].number
    return tuple(s for s, row in SYSTEMS.items() if s == aim or abs(row.number - number) > LEEWAY)


@lru_cache(maxsize=1024)
def location(ship: int, target: int, aim: System) -> Lookup:
    """Its outcome is a place in `landings`."""
    systems = landings(aim)
    starts = tuple(SYSTEMS[s].number - LEEWAY * (s == aim) for s in systems[1:])
    roll = Roll("System hit", DAMAGE, ship, TWO_D6, target=target, rule="ZS-29")
    return Lookup(roll, Rows(starts, tuple(SYSTEMS[system].label for system in systems)))


@lru_cache
def as_aimed(aim: System) -> float:
    """The chance that a hit lands where it was aimed."""
    outcomes, ways, _ = location(NOBODY, NOBODY, aim).ladder
    return ways[outcomes.index(landings(aim).index(aim))] / sum(ways)


def in_order(outages: list[Outage]) -> tuple[Outage, ...]:
    return tuple(sorted(outages, key=lambda outage: SYSTEMS[outage.system].number))


def _with_outage(battle: Fight, state: State, new: Outage) -> State:
    def ends(outage: Outage) -> tuple[int, int]:
        order = (*battle.order, outage.after)
        return outage.round, order.index(outage.after)

    outages = state.outages
    if new.system == "engineering":
        outages = tuple(replace(o, round=o.round + (o.system in _EXTENDED)) for o in outages)
    last = max([new, *(outage for outage in outages if outage.system == new.system)], key=ends)
    return replace(state, outages=in_order([last, *(o for o in outages if o.system != new.system)]))


def _with_casualties(ship: Vessel, station: Station, log: Scribe) -> State:
    state, crew = ship.state, spec(ship.design).crew
    there = [hand for hand in crew if hand.station == station]
    if not all(hand.named for hand in there):
        state = replace(state, dead=tuple(sorted({*state.dead, station})))
    if station == "quarters":
        state = replace(state, trapped=in_quarters(crew))
    for hand in there:
        if fate(hand, state) != fate(hand, ship.state):
            log.note("{} loses a hand | {} is {} · ZS-30", ship, hand.name, fate(hand, state))
    return state


def struck(battle: Fight, ship: Vessel, system: System, attacker: int, log: Scribe) -> Fight:
    row, state = SYSTEMS[system], ship.state
    log.alert("{} is hit: {} | {} · ZS-30", ship, row.label, row.effect.replace("†", ""))
    if system == "bridge" or system == "quarters":
        state = _with_casualties(ship, system, log)
    if system != "quarters":
        state = _with_outage(battle, state, Outage(system, battle.round + 1, attacker))
    if system == "equipment":
        return tractors.slipped(battle.with_state(ship, replace(state, cargo_lost=True)), log)
    return battle.with_state(ship, state)


def restored(battle: Fight, after: int, log: Scribe) -> Fight:
    """End what lasts until this ship's place in the order or, for NOBODY, until the round's end."""
    for ship in battle.ships:
        if outages := ship.state.outages:
            over = [o for o in outages if o.round <= battle.round and after in (o.after, NOBODY)]
            if over:
                battle = battle.put(
                    ship.altered(outages=tuple(o for o in outages if o not in over))
                )
                if not ship.out:
                    names = ", ".join(SYSTEMS[outage.system].label for outage in over)
                    log.say("{} recovers: {} | ZS-31", ship, names)
    return battle


def rebased(battle: Fight, outage: Outage, gone: frozenset[int]) -> Outage:
    """Its end as a side sees it, told without naming a ship that is gone or unseen."""
    if outage.after not in gone:
        return outage
    if outage.after not in battle.order:
        return replace(outage, after=NOBODY)
    before = [i for i in battle.order[: battle.order.index(outage.after)] if i not in gone]
    if before:
        return replace(outage, after=before[-1])
    return Outage(outage.system, max(0, outage.round - 1))
