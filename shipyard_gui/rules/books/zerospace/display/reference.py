"""The rules in brief, as a battle's rulings have them."""

from shipyard_gui.rules.blocks import Block, Grid, Prose
from shipyard_gui.rules.values import Table

from ..combat.ranges import OUT_OF_CONTACT, REMOTE, SHORT, band_label, span
from ..combat.self_destruct import TO_ARM, TO_STOP
from ..combat.systems import SYSTEMS
from ..combat.tasks import JOURNEYS, SCAN_RANGES, SCANS

ROLLING = "Both sides roll, a DV too (2d6 + DV). Equal or higher succeeds. Never fewer than 1 die."
CREW_ACTIONS = "House rule: the engineer and captain each try one action a round. See their cards."
DIFFICULTY = "Routine needs no roll. Moderate is DV 3, remarkable 6, extreme 9, inconceivable 12."
MOVING = (
    "Move up to 3 hexes. At Engines 0 a ship cannot move, shadow or go evasive.",
    "A standing order is to close, hold or open the range to one enemy, or to open it to all. "
    "A move that changes a band against an order calls for a pursuit roll, once a round for each "
    "pair. Unless the mover wins, the other ship moves with it; and if that ship wins, it gains "
    "a band its own way.",
)
CAMOUFLAGE = (
    "To attack a camouflaged ship, find it that turn: a free Sensors roll against its Camouflage. "
    "A ship cannot fire while its field is up."
)
REPAIRS = (
    "A day's work restores half the Integrity lost, rounded down, once. "
    "A week in a stardock restores it all."
)
WARP = f"{'; '.join(f'{time} {trip}' for trip, time in JOURNEYS.items()).capitalize()}."


def self_destruct(rulings: Table) -> str:
    rounds = rulings["countdown"]
    return (
        f"Self destruct: DV {TO_ARM} to arm; DV {TO_STOP} to stop in the first {rounds // 2} of "
        f"its {rounds} rounds. Every ship within {span(SHORT)[1]} hexes loses Integrity equal to "
        "the exploding ship's Mass."
    )


def stances(rulings: Table) -> Grid:
    rows = [("Shields maximum", "+1 die", "−1 die"), ("Evasive", "+1 die", "cannot attack")]
    if rulings["stances_stack"]:
        rows.append(("Both", "+2 dice", "cannot attack"))
    footnote = "Set before moving or firing; lasts until the ship's next turn."
    return Grid("Stances", ("Stance", "Defence", "Attack"), tuple(rows), footnote, narrow=True)


def range_table(rulings: Table) -> Grid:
    rows = []
    for index in range(OUT_OF_CONTACT):
        near, far = span(index)
        rating = f"{near}+" if index == REMOTE else f"{max(1, near)}–{far}"
        rows.append((band_label(index, rulings), f"{near}–{far}", rating))
    beyond = "Beyond reach: −1 die. " if rulings["beyond_reach"] else ""
    footnote = f"{beyond}15 hexes or more is out of contact."
    return Grid("Range", ("Band", "Hexes", "Weapons"), tuple(rows), footnote, narrow=True)


def system_table() -> Grid:
    rows = tuple((str(row.number), row.label, row.effect) for row in SYSTEMS.values())
    footnote = (
        "An aimed hit costs no Integrity. Roll 2d6: within 2 of the aim hits it, else the row "
        "rolled. † Until the end of the attacker's next turn."
    )
    return Grid("Aiming at a system", ("2d6", "System", "Effect"), rows, footnote, narrow=True)


def sensor_table() -> Grid:
    rows = tuple((scan, *(str(dv or "–") for dv in values)) for scan, values in SCANS.items())
    return Grid("Sensor DVs", ("Task", *SCAN_RANGES), rows, "– needs no roll.")


def page(rulings: Table) -> tuple[Block, ...]:
    margin = ", and 1 more for every full 3 of margin" if rulings["margin_of_success"] else ""
    reach = "that sum" if rulings["megaweapon_reach"] else "Weapons"
    evasive = ", and on defence while evasive" if rulings["evasive_overthrusters"] else ""
    turn = (
        "Turn order: as ships became aware, else by one Sensors roll, highest first.",
        "In a turn: set stance and camouflage; then one move and all attacks, in either order.",
        f"{ROLLING} {DIFFICULTY}",
        *([CREW_ACTIONS] if rulings["crew_actions"] else []),
    )
    attacking = (
        "Each gunner fires once, up to Weapons shots: Reason + Weapons against the pilot's "
        f"Agility + Defenses. A hit costs 1 Integrity{margin}.",
        "More than half lost: −1 die on attack and defence. At 0 the ship is disabled.",
        "Surprised, or unable to perceive the attacker: −1 die on defence for each.",
    )
    ending = (
        "A ship that starts its turn out of contact may leave. The last side left wins.",
        REPAIRS,
        self_destruct(rulings),
    )
    gear = (
        CAMOUFLAGE,
        f"Megaweapon: one more shot at Weapons + Mass, once in ten rounds; {reach} sets its reach.",
        "Tractor: Reason + rating against defence. The target's Engines drop by the holder's Mass.",
        f"Overthrusters: +1 die on pursuit{evasive}. Point defense: +1 die on defence against "
        "fast attack craft. Enhanced sensors: +1 die on sensor rolls. Integrity field: no penalty "
        "for damage while Engineering is online.",
    )
    return (
        Prose("A round", turn, narrow=True),
        Prose("Attacking", attacking, narrow=True),
        range_table(rulings),
        stances(rulings),
        Prose("Moving and pursuit", MOVING, narrow=True),
        Prose("Ending and afterwards", ending, narrow=True),
        system_table(),
        Prose("Equipment", gear, narrow=True),
    )
