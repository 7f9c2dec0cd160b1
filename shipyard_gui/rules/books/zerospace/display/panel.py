"""The selected ship's panel, and its lasting effects."""

from shipyard_gui.rules.blocks import Block, Fact, Facts, Prose, Tracks
from shipyard_gui.rules.dice.questions import Roll
from shipyard_gui.rules.dice.working import formula
from shipyard_gui.rules.values import NOBODY

from ..combat import attacks, rolls, self_destruct, tractors
from ..combat.condition import condition_of, fate
from ..combat.movement import ORDERS, ORDERS_AT_ONE
from ..combat.ranges import reach_words
from ..combat.systems import SYSTEMS
from ..design.fields import EQUIPMENT
from ..design.spec import Spec, spec_of
from ..state import Battle, Outage, Ship
from .tracks import integrity_track

_ORDER_LABELS = {option.value: option.label for option in ORDERS}


def equipment(spec: Spec) -> list[tuple[str, str]]:
    """The key and the name, with any rating, of each piece that a ship carries."""
    return [
        (field.key, field.label if value is True else f"{field.label} {value}")
        for field in EQUIPMENT
        if (value := getattr(spec, field.key))
    ]


def _until(battle: Battle, outage: Outage) -> str:
    if outage.after == NOBODY:
        return f"until the end of round {outage.round}"
    return f"until after {battle.ships[outage.after].name}'s turn in round {outage.round}"


def _roll_fact(label: str, roll: Roll) -> Fact:
    return Fact(label, rolls.brief(roll), f"{roll.who}: {formula(roll)} · {roll.rule}")


def _order_words(battle: Battle, ship: Ship) -> str:
    state = ship.state
    words = _ORDER_LABELS[state.order]
    if state.order not in ORDERS_AT_ONE:
        return words
    if state.ordered_at == NOBODY or battle.ships[state.ordered_at].out:
        return f"{words} to its next target"
    return f"{words} to {battle.ships[state.ordered_at].name}"


def panel(battle: Battle, ship: Ship) -> tuple[Block, ...]:
    effects = lasting_effects(battle, ship)
    in_effect = (Prose("Now", effects),) if effects else ()
    if ship.masked:
        return Facts("", (Fact("Class", ship.design.outline),)), *in_effect
    now, rulings = condition_of(ship), battle.rulings
    weapons = rolls.weapons_carried(now.spec)
    facts = [_roll_fact(rolls.WEAPON_NAMES[w], rolls.offence(now, w)) for w in weapons]
    facts += [
        _roll_fact("Defence", rolls.defence(now, rulings)),
        _roll_fact("Pursuit", rolls.pursuit(now, tractors.drag(battle, ship))),
        _roll_fact("Sensors", rolls.sensors(now)),
    ]
    if "guns" in weapons:
        shots = 0 if ship.state.down("weapons") else attacks.shots_left(ship)
        why = attacks.why_stance_forbids(ship)
        facts += [
            Fact(
                "Shots", "cannot attack" if why else f"{shots} of {now.spec.shots}", why or "ZS-20"
            ),
            Fact("Reach", reach_words(attacks.weapon_reach(now, "guns", rulings)), "ZS-21"),
        ]
    lines = [f"Standing order: {_order_words(battle, ship)}"]
    if carried := [name for key, name in equipment(now.spec) if key != "self_destruct"]:
        lines.append(", ".join(carried))
    tracks = Tracks("", (integrity_track(now),))
    return tracks, Facts("Rolls", tuple(facts)), *in_effect, Prose("", tuple(lines))


def lasting_effects(battle: Battle, ship: Ship) -> tuple[str, ...]:
    state, spec = ship.state, spec_of(ship.design)
    lines = [f"{SYSTEMS[o.system].mark} {_until(battle, o)}" for o in state.outages]
    if state.held_by:
        names = ", ".join(battle.ships[holder].name for holder in state.held_by)
        engines = "" if ship.masked else f": Engines {tractors.engines(battle, ship)}"
        lines.append(f"Held by {names}{engines}")
    if state.explodes:
        last = self_destruct.last_chance(battle, ship)
        stop = (
            f"can be stopped through round {last}" if battle.round <= last else "too late to stop"
        )
        lines.append(f"Self-destructs in round {state.explodes}; {stop}")
    for word in ("trapped", "dead"):
        if names := ", ".join(person.name for person in spec.crew if fate(person, state) == word):
            lines.append(f"{word.capitalize()}: {names}")
    conditions = (
        (state.recharged > battle.round, f"Megaweapon ready in round {state.recharged}"),
        (state.evasive, "Evasive until its next turn"),
        (state.shielded, "Shields at maximum until its next turn"),
        (state.field_up, "Camouflage field up"),
        (not state.aware, "Unaware of the enemy"),
        (state.surprised, "Surprised until its turn"),
        (state.blind, "Cannot perceive its attackers"),
    )
    if not ship.out:
        lines += [line for on, line in conditions if on]
    return (*lines, "Cargo destroyed") if state.cargo_lost else tuple(lines)
