"""The figures and conditions that the GM may set on a ship."""

from typing import Any

from msgspec.structs import replace

from ...design.fields import Choice, Choices, Field, Number, Option, Switch, options
from ...dice.sources import Scribe
from ...values import NOBODY
from . import integrity, tractors
from .awareness import alerted
from .crew import in_quarters
from .pursuit import ORDERS
from .settings import STANCES
from .spec import spec
from .state import LAST_TO_NOTICE, Fight, Outage, Vessel
from .systems import SYSTEMS, in_order

DAMAGE, AWARENESS, ORDERS_AND_STANCE, EQUIPMENT = "Damage", "Awareness", "Orders", "Equipment"
_SYSTEMS = Choices(tuple(Option(s, row.label) for s, row in SYSTEMS.items() if s != "quarters"))
_STATIONS = Choices(options("bridge", "quarters"))
_ROUNDS_AHEAD = 1000


def _ships(ships: list[Vessel]) -> tuple[Option, ...]:
    return tuple(Option(ship.id, ship.name) for ship in ships)


def _trapped(ship: Vessel) -> list[Field]:
    names = in_quarters(spec(ship.design).crew)
    if not names:
        return []
    crew = Choices(tuple(Option(name, name) for name in names))
    now = tuple(name for name in names if name in ship.state.trapped)
    text = "Clear a name to rescue that person."
    return [Field("trapped", "Trapped in quarters", crew, now, DAMAGE, text, "ZS-31")]


def _damage(ship: Vessel) -> list[Field]:
    state, full = ship.state, spec(ship.design).integrity
    down = tuple(outage.system for outage in state.outages)
    return [
        Field("integrity", "Integrity", Number(0, full), integrity.left(ship), DAMAGE, "", "ZS-24"),
        Field("destroyed", "Destroyed", Switch(), ship.out == "destroyed", DAMAGE, "", "ZS-24"),
        Field(
            "outages",
            "Systems down",
            _SYSTEMS,
            down,
            DAMAGE,
            "One that you add is down until the end of the next round.",
            "ZS-30",
        ),
        *_trapped(ship),
        Field("dead", "Unnamed crew dead in", _STATIONS, state.dead, DAMAGE, "", "ZS-30"),
        Field("cargo_lost", "Cargo destroyed", Switch(), state.cargo_lost, DAMAGE, "", "ZS-30"),
    ]


def _awareness(battle: Fight, ship: Vessel) -> list[Field]:
    state = ship.state
    fields = [
        Field(key, label, Switch(), getattr(state, key), AWARENESS, text, rule)
        for key, label, text, rule in (
            ("aware", "Aware of the enemy", "If not, it cannot attack until fired on.", "ZS-10"),
            ("surprised", "Surprised", "A penalty die on defence until its turn.", "ZS-12"),
            ("blind", "Cannot perceive attackers", "A penalty die on defence.", "ZS-12"),
        )
    ]
    if not battle.round:
        text = "Ships that noticed first (1) act first. Those with the same number roll for it."
        when = Number(1, LAST_TO_NOTICE)
        fields.append(
            Field("noticed", "Became aware", when, state.noticed, AWARENESS, text, "ZS-10")
        )
    return fields


def _orders(battle: Fight, ship: Vessel, enemies: list[Vessel]) -> list[Field]:
    state, topic = ship.state, ORDERS_AND_STANCE
    quarry = state.quarry if any(enemy.id == state.quarry for enemy in enemies) else NOBODY
    quarries = Choice((Option(NOBODY, "Its target (at first, the nearest)"), *_ships(enemies)))
    fields = [
        Field("order", "Standing order", Choice(ORDERS), state.order, topic, "", "ZS-48"),
        Field("quarry", "Range to", quarries, quarry, topic, "", "ZS-48"),
        Field(
            "stance", "Stance", Choice(tuple(STANCES.values())), state.stance, topic, "", "ZS-26"
        ),
    ]
    if state.turn.begun:
        fired = Number(0, max(state.turn.shots, spec(ship.design).shots))
        fields += [
            Field("moved", "Has moved this turn", Switch(), state.turn.moved, topic, "", "ZS-11"),
            Field("shots", "Shots fired this turn", fired, state.turn.shots, topic, "", "ZS-20"),
        ]
    return fields


def _equipment(battle: Fight, ship: Vessel, enemies: list[Vessel]) -> list[Field]:
    state, fit = ship.state, spec(ship.design)
    rounds = Number(0, max(battle.round + _ROUNDS_AHEAD, state.recharged, state.explodes))
    rows: list[tuple[str, str, Any, Any, str, str]] = []
    if fit.camouflage:
        rows.append(("camouflaged", "Camouflage up", Switch(), state.camouflaged, "", "ZS-33"))
    if state.camouflaged and enemies:
        finders = tuple(enemy.id for enemy in enemies if enemy.id in state.found_by)
        text = "Until each makes its next sweep."
        rows.append(("found_by", "Found by", Choices(_ships(enemies)), finders, text, "ZS-33"))
    if fit.megaweapon:
        label = "Megaweapon ready in round"
        rows.append(("recharged", label, rounds, state.recharged, "0 is now.", "ZS-40"))
    if fit.tractor:
        prey = tractors.held(battle, ship)
        near = [s for s in battle.ships if s.id != ship.id and tractors.can_hold(ship, s)]
        ships = Choice((Option(NOBODY, "Nothing"), *_ships(near)))
        now = prey.id if prey and prey in near else NOBODY
        rows.append(("holds", "Tractor holds", ships, now, "A ship within its reach.", "ZS-43"))
    if fit.self_destruct:
        label = "Self-destructs in round"
        rows.append(("explodes", label, rounds, state.explodes, "0 is not armed.", "ZS-36"))
    return [Field(*row[:4], EQUIPMENT, *row[4:]) for row in rows]


def figures(battle: Fight, ship: Vessel) -> tuple[Field, ...]:
    enemies = [other for other in battle.active() if other.side != ship.side]
    return (
        *_damage(ship),
        *_orders(battle, ship, enemies),
        *_awareness(battle, ship),
        *_equipment(battle, ship, enemies),
    )


def _with(battle: Fight, ship: Vessel, key: str, value: Any) -> Vessel:
    state, turn, full = ship.state, ship.state.turn, spec(ship.design).integrity
    match key:
        case "integrity":
            return integrity.with_lost(ship, full - value)
        case "destroyed" if value and ship.on_board:
            return replace(ship.altered(lost=full), out="destroyed")
        case "destroyed":
            return replace(ship, out="disabled") if ship.out == "destroyed" else ship
        case "outages":
            known = {outage.system: outage for outage in state.outages}
            outages = [known.get(system, Outage(system, battle.round + 1)) for system in value]
            return ship.altered(outages=in_order(outages))
        case "camouflaged":
            return ship.altered(camouflaged=value, found_by=())
        case "moved":
            return ship.altered(turn=replace(turn, moved=value))
        case "shots":
            gunners = max(0, turn.gunners + value - turn.shots)
            return ship.altered(turn=replace(turn, shots=value, gunners=gunners))
    return ship.altered(**{key: value})


def with_figure(battle: Fight, ship: Vessel, key: str, value: Any) -> Fight:
    if key == "holds":
        if value == NOBODY:
            return tractors.released(battle, ship)
        return tractors.locked(battle, ship, value)
    if key == "aware" and value and not ship.state.aware:
        return alerted(battle, ship)
    return tractors.slipped(battle.put(_with(battle, ship, key, value)), Scribe())
