"""ZeroSpace on the board and in the panel."""

from ...blocks import Band, Block, Fact, Facts, Link, Mark, Prose, Status, Track, Tracks
from ...book import Display
from ...dice.questions import Roll
from ...dice.working import formula
from ...values import NOBODY, Table
from . import attacks, integrity, rolls, self_destruct, tractors
from .crew import fate
from .pursuit import ORDERS, ORDERS_AT_ONE
from .ranges import OUT_OF_CONTACT, band_label, reach_words, span
from .rolls import Unit
from .spec import EQUIPMENT, Spec, spec
from .state import Fight, Outage, Vessel
from .systems import SYSTEMS

_ORDER_LABELS = {option.value: option.label for option in ORDERS}
_LINK_LABELS = {"close": "closing", "hold": "holding", "open": "opening"}


def integrity_track(ship: Unit) -> Track:
    full, threshold = ship.fit.integrity, rolls.battered_at(ship.fit)
    marks = [Mark(0, "disabled")]
    if threshold:
        unless = " if its field is down" if ship.fit.integrity_field else ""
        marks.insert(0, Mark(threshold, f"−1 die on attack and defence{unless}"))
    left = max(0, full - ship.state.lost)
    status = "disabled" if not left else "−1 die" if rolls.battered(ship) else ""
    return Track("Integrity", full, left, tuple(marks), status=status)


def equipment(fit: Spec) -> list[tuple[str, str]]:
    """The key and the name, with any rating, of each piece that a ship carries."""
    return [
        (field.key, field.label if value is True else f"{field.label} {value}")
        for field in EQUIPMENT
        if (value := getattr(fit, field.key))
    ]


def _marks(ship: Vessel) -> tuple[str, ...]:
    state = ship.state
    conditions = (
        (state.explodes, "Self destruct"),
        (state.held_by, "Held"),
        (state.field_up, "Camouflaged"),
        (state.evasive, "Evasive"),
        (state.shielded, "Shields"),
        (not state.aware, "Unaware"),
        (state.surprised, "Surprised"),
        (state.blind, "Blind"),
        (state.trapped, "Crew trapped"),
        (state.lost and rolls.battered(rolls.unit(ship)), "Badly damaged"),
    )
    marks = [mark for on, mark in conditions if on]
    return (*marks, *[SYSTEMS[outage.system].mark for outage in state.outages])


def _until(battle: Fight, outage: Outage) -> str:
    if outage.after == NOBODY:
        return f"until the end of round {outage.round}"
    return f"until after {battle.ships[outage.after].name}'s turn in round {outage.round}"


def _roll_fact(label: str, roll: Roll) -> Fact:
    return Fact(label, rolls.brief(roll), f"{roll.who}: {formula(roll)} · {roll.rule}")


def _order_words(battle: Fight, ship: Vessel) -> str:
    state = ship.state
    words = _ORDER_LABELS[state.order]
    if state.order not in ORDERS_AT_ONE:
        return words
    if state.ordered_at == NOBODY or battle.ships[state.ordered_at].out:
        return f"{words} to its next target"
    return f"{words} to {battle.ships[state.ordered_at].name}"


class ZeroSpaceDisplay(Display):
    def status(self, battle: Fight, ship: Vessel) -> Status:
        marks: tuple[str, ...] = ()
        if not ship.out:
            marks = _marks(ship)
        elif ship.out == "disabled" and ship.state.explodes:
            marks = ("Self destruct",)
        if ship.masked:
            return Status(ship.design.outline, marks)
        return Status(f"Integrity {integrity.left(ship)}/{spec(ship.design).integrity}", marks)

    def panel(self, battle: Fight, ship: Vessel) -> tuple[Block, ...]:
        effects = self.effects(battle, ship)
        now = (Prose("Now", effects),) if effects else ()
        if ship.masked:
            return Facts("", (Fact("Class", ship.design.outline),)), *now
        unit, rulings = rolls.unit(ship), battle.rulings
        weapons = rolls.carried(unit.fit)
        facts = [_roll_fact(rolls.WEAPON_NAMES[w], rolls.offence(unit, w)) for w in weapons]
        facts += [
            _roll_fact("Defence", rolls.defence(unit, rulings)),
            _roll_fact("Pursuit", rolls.pursuit(unit, tractors.drag(battle, ship))),
            _roll_fact("Sensors", rolls.sensors(unit)),
        ]
        if "guns" in weapons:
            shots = 0 if ship.state.down("weapons") else attacks.shots_left(ship)
            facts += [
                Fact("Shots", f"{shots} of {unit.fit.shots}", "ZS-20"),
                Fact("Reach", reach_words(attacks.weapon_reach(unit, "guns", rulings)), "ZS-21"),
            ]
        lines = [f"Standing order: {_order_words(battle, ship)}"]
        if carried := [name for key, name in equipment(unit.fit) if key != "self_destruct"]:
            lines.append(", ".join(carried))
        tracks = Tracks("", (integrity_track(unit),))
        return tracks, Facts("Rolls", tuple(facts)), *now, Prose("", tuple(lines))

    def bands(self, battle: Fight, ship: Vessel, picks: Table) -> tuple[Band, ...]:
        reach = (
            -1 if ship.masked else attacks.weapon_reach(rolls.unit(ship), "guns", battle.rulings)
        )
        return tuple(
            Band(band_label(index, battle.rulings), *span(index), index <= reach)
            for index in range(OUT_OF_CONTACT)
        )

    def links(self, battle: Fight) -> tuple[Link, ...]:
        ships, links = battle.ships, []
        for ship in ships:
            state = ship.state
            if ship.on_board:
                links += [
                    Link("hold", i, ship.id, "tractor") for i in state.held_by if not ships[i].out
                ]
            if not ship.out and state.order in ORDERS_AT_ONE:
                other = state.ordered_at
                if other != NOBODY and not ships[other].out:
                    links.append(Link("pursuit", ship.id, other, _LINK_LABELS[state.order]))
        return tuple(links)

    def effects(self, battle: Fight, ship: Vessel) -> tuple[str, ...]:
        state, fit = ship.state, spec(ship.design)
        lines = [f"{SYSTEMS[o.system].mark} {_until(battle, o)}" for o in state.outages]
        if state.held_by:
            names = ", ".join(battle.ships[holder].name for holder in state.held_by)
            engines = "" if ship.masked else f": Engines {tractors.engines(battle, ship)}"
            lines.append(f"Held by {names}{engines}")
        if state.explodes:
            last = self_destruct.last_chance(battle, ship)
            stop = (
                f"can be stopped through round {last}"
                if battle.round <= last
                else "too late to stop"
            )
            lines.append(f"Self-destructs in round {state.explodes}; {stop}")
        for word in ("trapped", "dead"):
            if names := ", ".join(hand.name for hand in fit.crew if fate(hand, state) == word):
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
