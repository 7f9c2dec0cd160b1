"""The figures and conditions that the GM may set on a ship, and refitting it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from shipyard_gui.rules.book import Figure, GmEdits
from shipyard_gui.rules.design.fields import Choice, Choices, Number, Option, Switch, options
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.setters import sets
from shipyard_gui.rules.values import NOBODY

from .combat import tractors
from .combat.damage import integrity_left, with_lost
from .combat.initiative import make_aware
from .combat.movement import ORDERS
from .combat.settings import STANCES
from .combat.systems import SYSTEMS, in_order
from .design.crew import in_quarters
from .design.spec import spec_of
from .state import LAST_TO_NOTICE, Battle, Outage, Ship, System

DAMAGE, AWARENESS, ORDERS_AND_STANCE, EQUIPMENT = "Damage", "Awareness", "Orders", "Equipment"
_SYSTEMS = Choices(tuple(Option(s, row.label) for s, row in SYSTEMS.items() if s != "quarters"))
_ROUNDS_AHEAD = 1000


class ZeroSpaceGmEdits(GmEdits):
    def figures(self, battle: Battle, ship: Ship) -> tuple[Figure, ...]:
        enemies = [other for other in battle.active() if battle.hostile(ship, other)]
        return (
            *_damage(ship),
            *_orders(ship, enemies),
            *_awareness(battle, ship),
            *_equipment(battle, ship, enemies),
        )

    def refit(self, battle: Battle, ship: Ship, design: Design) -> Battle:
        spec, state = spec_of(design), ship.state
        trapped = tuple(name for name in in_quarters(spec.crew) if name in state.trapped)
        ship = replace(ship, design=design).altered(trapped=trapped)
        if not spec.camouflage:
            ship = ship.altered(camouflaged=False, found_by=())
        if not spec.self_destruct:
            ship = ship.altered(explodes=0)
        lost = spec.integrity if ship.out == "destroyed" else state.lost
        return _put(battle, with_lost(ship, lost))


def _put(battle: Battle, ship: Ship) -> Battle:
    """Put an edited ship back, and drop any tractor hold that the edit has broken."""
    return tractors.drop_failed_holds(battle.put(ship), Scribe())


def _edit(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    return _put(battle, ship.altered(**changes))


_sets = partial(sets, _edit)


def _ships(ships: list[Ship]) -> tuple[Option, ...]:
    return tuple(Option(ship.id, ship.name, names_ship=True) for ship in ships)


def _damage(ship: Ship) -> Iterator[Figure]:
    state, spec = ship.state, spec_of(ship.design)
    figure = partial(Figure, topic=DAMAGE)
    yield figure(
        "integrity",
        "Integrity",
        Number(0, spec.integrity),
        default=integrity_left(ship),
        rule="ZS-24",
        setter=_set_integrity,
    )
    yield figure(
        "destroyed",
        "Destroyed",
        Switch(),
        default=ship.out == "destroyed",
        rule="ZS-24",
        setter=_set_destroyed,
    )
    yield figure(
        "outages",
        "Systems down",
        _SYSTEMS,
        default=tuple(outage.system for outage in state.outages),
        help="One that you add is down until the end of the next round.",
        rule="ZS-30",
        setter=_set_outages,
    )
    if names := in_quarters(spec.crew):
        yield figure(
            "trapped",
            "Trapped in quarters",
            Choices(tuple(Option(name, name) for name in names)),
            default=tuple(name for name in names if name in state.trapped),
            help="Clear a name to rescue that person.",
            rule="ZS-31",
            setter=_sets("trapped"),
        )
    yield figure(
        "dead",
        "Unnamed crew dead in",
        Choices(options("bridge", "quarters")),
        default=state.dead,
        rule="ZS-30",
        setter=_sets("dead"),
    )
    yield figure(
        "cargo_lost",
        "Cargo destroyed",
        Switch(),
        default=state.cargo_lost,
        rule="ZS-30",
        setter=_sets("cargo_lost"),
    )


def _set_integrity(battle: Battle, ship: Ship, left: int) -> Battle:
    return _put(battle, with_lost(ship, spec_of(ship.design).integrity - left))


def _set_destroyed(battle: Battle, ship: Ship, destroyed: bool) -> Battle:
    if destroyed and ship.on_board:
        ship = replace(ship.altered(lost=spec_of(ship.design).integrity), out="destroyed")
    elif ship.out == "destroyed":
        ship = replace(ship, out="disabled")
    return _put(battle, ship)


def _set_outages(battle: Battle, ship: Ship, down: tuple[System, ...]) -> Battle:
    known = {outage.system: outage for outage in ship.state.outages}
    outages = [known.get(system, Outage(system, battle.round + 1)) for system in down]
    return _put(battle, ship.altered(outages=in_order(outages)))


def _orders(ship: Ship, enemies: list[Ship]) -> Iterator[Figure]:
    state = ship.state
    figure = partial(Figure, topic=ORDERS_AND_STANCE)
    yield figure(
        "order",
        "Standing order",
        Choice(ORDERS),
        default=state.order,
        rule="ZS-48",
        setter=_sets("order"),
    )
    yield figure(
        "quarry",
        "Range to",
        Choice((Option(NOBODY, "Its target (at first, the nearest)"), *_ships(enemies))),
        default=state.quarry if any(enemy.id == state.quarry for enemy in enemies) else NOBODY,
        rule="ZS-48",
        setter=_sets("quarry"),
    )
    yield figure(
        "stance",
        "Stance",
        Choice(tuple(STANCES.values())),
        default=state.stance,
        rule="ZS-26",
        setter=_sets("stance"),
    )
    if state.turn.begun:
        yield figure(
            "moved",
            "Has moved this turn",
            Switch(),
            default=state.turn.moved,
            rule="ZS-11",
            setter=_set_moved,
        )
        yield figure(
            "shots",
            "Shots fired this turn",
            Number(0, max(state.turn.shots, spec_of(ship.design).shots)),
            default=state.turn.shots,
            rule="ZS-20",
            setter=_set_shots,
        )


def _set_moved(battle: Battle, ship: Ship, moved: bool) -> Battle:
    return _put(battle, ship.altered(turn=replace(ship.state.turn, moved=moved)))


def _set_shots(battle: Battle, ship: Ship, shots: int) -> Battle:
    turn = ship.state.turn
    gunners = max(0, turn.gunners + shots - turn.shots)
    return _put(battle, ship.altered(turn=replace(turn, shots=shots, gunners=gunners)))


def _awareness(battle: Battle, ship: Ship) -> Iterator[Figure]:
    state = ship.state
    figure = partial(Figure, topic=AWARENESS)
    yield figure(
        "aware",
        "Aware of the enemy",
        Switch(),
        default=state.aware,
        help="If not, it cannot attack until fired on.",
        rule="ZS-10",
        setter=_set_aware,
    )
    yield figure(
        "surprised",
        "Surprised",
        Switch(),
        default=state.surprised,
        help="A penalty die on defence until its turn.",
        rule="ZS-12",
        setter=_sets("surprised"),
    )
    yield figure(
        "blind",
        "Cannot perceive attackers",
        Switch(),
        default=state.blind,
        help="A penalty die on defence.",
        rule="ZS-12",
        setter=_sets("blind"),
    )
    if not battle.round:
        yield figure(
            "noticed",
            "Became aware",
            Number(1, LAST_TO_NOTICE),
            default=state.noticed,
            help="Ships that noticed first (1) act first. Those with the same number roll for it.",
            rule="ZS-10",
            setter=_sets("noticed"),
        )


def _set_aware(battle: Battle, ship: Ship, aware: bool) -> Battle:
    if aware and not ship.state.aware:
        return make_aware(battle, ship)
    return _put(battle, ship.altered(aware=aware))


def _equipment(battle: Battle, ship: Ship, enemies: list[Ship]) -> Iterator[Figure]:
    state, spec = ship.state, spec_of(ship.design)
    figure = partial(Figure, topic=EQUIPMENT)
    rounds = Number(0, max(battle.round + _ROUNDS_AHEAD, state.recharged, state.explodes))
    if spec.camouflage:
        yield figure(
            "camouflaged",
            "Camouflage up",
            Switch(),
            default=state.camouflaged,
            rule="ZS-33",
            setter=_set_camouflaged,
        )
    if state.camouflaged and enemies:
        yield figure(
            "found_by",
            "Found by",
            Choices(_ships(enemies)),
            default=tuple(enemy.id for enemy in enemies if enemy.id in state.found_by),
            help="Until each makes its next sweep.",
            rule="ZS-33",
            setter=_sets("found_by"),
        )
    if spec.megaweapon:
        yield figure(
            "recharged",
            "Megaweapon ready in round",
            rounds,
            default=state.recharged,
            help="0 is now.",
            rule="ZS-40",
            setter=_sets("recharged"),
        )
    if spec.tractor:
        held = tractors.held_ship(battle, ship)
        near = [s for s in battle.ships if s.id != ship.id and tractors.can_hold(ship, s)]
        yield figure(
            "holds",
            "Tractor holds",
            Choice((Option(NOBODY, "Nothing"), *_ships(near))),
            default=held.id if held and held in near else NOBODY,
            help="A ship within its reach.",
            rule="ZS-43",
            setter=_set_hold,
        )
    if spec.self_destruct:
        yield figure(
            "explodes",
            "Self-destructs in round",
            rounds,
            default=state.explodes,
            help="0 is not armed.",
            rule="ZS-36",
            setter=_sets("explodes"),
        )


def _set_camouflaged(battle: Battle, ship: Ship, camouflaged: bool) -> Battle:
    return _put(battle, ship.altered(camouflaged=camouflaged, found_by=()))


def _set_hold(battle: Battle, ship: Ship, target: int) -> Battle:
    if target == NOBODY:
        return tractors.release(battle, ship)
    return tractors.lock_on(battle, ship, target)
