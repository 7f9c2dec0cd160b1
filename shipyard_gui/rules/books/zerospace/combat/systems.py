"""Aiming at a system, what a hit there does, and how long it lasts (ZS-29 to ZS-32)."""

from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from shipyard_gui.rules.dice.questions import DAMAGE, Lookup, Roll, Rows
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import NOBODY

from ..design.crew import Person, in_quarters
from ..design.spec import spec_of
from ..state import Battle, Outage, Ship, State, Station, System
from . import tractors
from .condition import fate
from .rolls import TWO_D6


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
HAS_OUTAGES = attrgetter("state.outages")
_MOST_NAMED = 4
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
    starts = tuple(SYSTEMS[s].number - (LEEWAY if s == aim else 0) for s in systems[1:])
    roll = Roll("System hit", DAMAGE, ship, TWO_D6, target=target, rule="ZS-29")
    return Lookup(roll, Rows(starts, tuple(SYSTEMS[system].label for system in systems)))


@lru_cache
def as_aimed(aim: System) -> float:
    """The chance that a hit lands where it was aimed."""
    outcomes, ways, _ = location(NOBODY, NOBODY, aim).ladder
    return ways[outcomes.index(landings(aim).index(aim))] / sum(ways)


def in_order(outages: list[Outage]) -> tuple[Outage, ...]:
    return tuple(sorted(outages, key=lambda outage: SYSTEMS[outage.system].number))


def ends(battle: Battle, outage: Outage) -> tuple[int, int]:
    """ZS-31: the round in which it ends, and the place in the order after which it does."""
    order = battle.order
    return outage.round, order.index(outage.after) if outage.after in order else len(order)


def _with_outage(battle: Battle, state: State, new: Outage) -> State:
    if not (outages := state.outages):
        return replace(state, outages=(new,))
    if new.system == "engineering":
        outages = tuple(
            replace(o, round=o.round + 1) if o.system in _EXTENDED else o for o in outages
        )
    earlier = [outage for outage in outages if outage.system == new.system]
    last = max([new, *earlier], key=partial(ends, battle)) if earlier else new
    return replace(state, outages=in_order([last, *(o for o in outages if o.system != new.system)]))


def _with_casualties(ship: Ship, station: Station, log: Scribe) -> State:
    state, crew = ship.state, spec_of(ship.design).crew
    there = [person for person in crew if person.station == station]
    if not all(person.named for person in there):
        state = replace(state, dead=tuple(sorted({*state.dead, station})))
    if station == "quarters":
        state = replace(state, trapped=in_quarters(crew))
    for person in there:
        if fate(person, state) != fate(person, ship.state):
            log.note("{} loses a hand | {} is {} · ZS-30", ship, person.name, fate(person, state))
    return state


def _effect_on(ship: Ship, system: System) -> str:
    """What a hit there does to this ship and the people now aboard it."""
    spec = spec_of(ship.design)
    people = [person for person in spec.crew if not fate(person, ship.state)]
    if system == "bridge" or system == "quarters":
        there = [person for person in people if person.station == system]
        befalls = "−1 die" if system == "bridge" else "trapped"
        fates = (
            _who([person for person in there if person.named], befalls),
            _who([person for person in there if not person.named], "killed"),
        )
        return "; ".join(filter(None, fates)) or "nobody is there"
    if system == "gravity":
        return _who([p for p in people if not p.zero_g], "−1 die") or "nobody is hindered"
    if system == "environment":
        return _who([p for p in people if p.breathes], "−1 die") or "nobody needs the air"
    return SYSTEMS[system].effect.replace("†", "")


def _who(people: list[Person], befalls: str) -> str:
    """Wren, Flint and 3 more trapped."""
    names = ", ".join(person.name for person in people[:_MOST_NAMED])
    more = f" and {len(people) - _MOST_NAMED} more" if len(people) > _MOST_NAMED else ""
    return f"{names}{more} {befalls}" if people else ""


def hit_system(battle: Battle, ship: Ship, system: System, attacker: int, log: Scribe) -> Battle:
    row, state = SYSTEMS[system], ship.state
    if log.logs:
        log.alert("{} is hit: {} | {} · ZS-30", ship, row.label, _effect_on(ship, system))
    if system == "bridge" or system == "quarters":
        state = _with_casualties(ship, system, log)
    if system != "quarters":
        state = _with_outage(battle, state, Outage(system, battle.round + 1, attacker))
    if system == "equipment":
        return tractors.drop_failed_holds(
            battle.with_state(ship, replace(state, cargo_lost=True)), log
        )
    return battle.with_state(ship, state)


def end_outages(battle: Battle, after: int, log: Scribe) -> Battle:
    """End what lasts until this ship's place in the order or, for NOBODY, until the round's end."""
    if not (damaged := battle.where(HAS_OUTAGES)):
        return battle
    due = [
        ship.id
        for ship in damaged
        for outage in ship.state.outages
        if outage.round <= battle.round and (after == outage.after or after == NOBODY)
    ]
    for place in dict.fromkeys(due):
        ship = battle.ships[place]
        outages = ship.state.outages
        over = [o for o in outages if o.round <= battle.round and after in (o.after, NOBODY)]
        battle = battle.put(ship.altered(outages=tuple([o for o in outages if o not in over])))
        if log.logs and not ship.out:
            names = ", ".join(SYSTEMS[outage.system].label for outage in over)
            log.say("{} recovers: {} | ZS-31", ship, names)
    return battle
