"""What ramming and boarding share: attempts, chances and attaching (EX-21, EX-22, EX-26)."""

from msgspec.structs import replace

from ... import hexes
from ...dice.questions import ATTACK, Check
from ...values import Table
from .kit import kit_of
from .levels import ECM_CHANCE, airlocks_held, ecm_effect, levels, works
from .rolls import success_roll
from .state import ESCAPES, Attempts, Closing, Fight, Grapple, Vessel, grips, in_sight
from .systems import portion

MOST_ATTEMPTS = 4
BASES = {"ramming": (12, "Ram", "EX-22"), "boarding": (4, "Boarding", "EX-26")}


def attempts(ship: Vessel, target: Vessel, kind: Closing) -> Attempts:
    """EX-21: those left, or those that a first attempt would fix."""
    for fixed in ship.state.attempts:
        if fixed.kind == kind and fixed.target == target.id:
            return fixed
    ours, theirs = levels(ship), levels(target)
    edge = ours.drive + ours.computer + ours.piloting - theirs.drive - theirs.piloting
    return Attempts(kind, target.id, min(max(edge, 1), MOST_ATTEMPTS), min(edge, 0))


def equipped(ship: Vessel, kind: Closing) -> bool:
    """Its system works, it has not attached itself, and no enemy holds its airlocks (EX-18)."""
    state = ship.state
    if ship.out or state.grapple or not works(kit_of(ship.design), state, kind):
        return False
    return kind == "ramming" or not airlocks_held(state)


def can_close(ship: Vessel, target: Vessel, kind: Closing) -> bool:
    """Whether it could declare a ram or a boarding on this target."""
    if not equipped(ship, kind) or not in_sight(ship, target):
        return False
    if kind == "ramming" and grips(target, ship):
        return False
    return bool(target.out) or attempts(ship, target, kind).left > 0


def will_close(battle: Fight, ship: Vessel, kind: Closing) -> bool:
    stance = ship.state.stance
    return (
        getattr(stance, kind)
        and stance.target >= 0
        and stance.move not in ESCAPES
        and (ship.id, kind) not in battle.shared.spent
        and can_close(ship, battle.ships[stance.target], kind)
    )


def own_chance(ship: Vessel, kind: Closing, rulings: Table) -> int:
    """EX-22, EX-26: the chance before ECM and the target count."""
    level = levels(ship)
    chance = (BASES[kind][0] + level.piloting) * level.computer
    return (
        portion(chance, getattr(ship.state.function, kind)) if rulings["closing_scales"] else chance
    )


def closing_roll(
    ship: Vessel, target: Vessel, kind: Closing, rulings: Table, free: bool = False
) -> Check:
    """A free ram (EX-23) is no attempt, and has no penalty."""
    (_, label, rule), level = BASES[kind], levels(ship)
    parts = (
        ("pilot and computer", own_chance(ship, kind, rulings)),
        ("outmanoeuvred", 0 if free else attempts(ship, target, kind).penalty),
        ("ECM assist", ecm_effect(ship.state, level, "assist", ECM_CHANCE)),
        ("ECM defence", -ecm_effect(target.state, levels(target), "defence", ECM_CHANCE)),
    )
    return success_roll(label, ATTACK, ship.id, parts, level.pilot, rule, target.id)


def attempted(battle: Fight, ship: Vessel, target: Vessel, kind: Closing) -> Fight:
    """With one attempt used. A drifting ship costs none (EX-12)."""
    if target.out:
        return battle
    before = attempts(ship, target, kind)
    others = [fixed for fixed in ship.state.attempts if fixed != before]
    return battle.altered(ship.id, attempts=(*others, replace(before, left=before.left - 1)))


def attach(battle: Fight, ship_id: int, grapple: Grapple) -> Fight:
    """EX-54: attached ships lie side by side."""
    ship, there = battle.ships[ship_id], battle.ships[grapple.target].at
    at = ship.at
    if hexes.distance(at, there) != 1:
        taken = {other.at for other in battle.ships if other.on_board and not other.hidden}
        at = min(hexes.ring(there, 1), key=lambda to: (to in taken, hexes.distance(to, ship.at)))
    state = replace(ship.state, grapple=grapple)
    return battle.put(replace(ship, at=at, heading=hexes.heading(at, there), state=state))
