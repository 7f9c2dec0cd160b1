"""What ramming and boarding share: attempts, chances and attaching (EX-21, EX-22, EX-26)."""

from functools import partial

from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.dice.questions import ATTACK, Check
from shipyard_gui.rules.values import Table

from ..design.fittings import CLOSING
from ..design.spec import spec_of
from ..design.systems import portion
from ..state import ESCAPES, Attempts, Battle, Closing, Grapple, Ship, grips, in_sight, spent_by
from .condition import ECM_CHANCE, airlocks_held, condition_of, ecm_effect, works
from .rolls import success_roll

MOST_ATTEMPTS = 4
BASES = {"ramming": (12, "Ram", "EX-22"), "boarding": (4, "Boarding", "EX-26")}


def _on_target(ship: Ship, target: Ship, kind: Closing) -> Attempts:
    """EX-21: those left against one ship, or those that a first attempt would fix."""
    for fixed in ship.state.attempts:
        if fixed.kind == kind and fixed.target == target.id:
            return fixed
    ours, theirs = condition_of(ship), condition_of(target)
    edge = ours.drive + ours.computer + ours.piloting - theirs.drive - theirs.piloting
    return Attempts(kind, target.id, min(max(edge, 1), MOST_ATTEMPTS), min(edge, 0))


def _tried(ship: Ship, kind: Closing) -> int:
    return ship.state.ramming_tried if kind == "ramming" else ship.state.boarding_tried


def attempts(ship: Ship, target: Ship, kind: Closing) -> Attempts:
    """EX-21: those left against a ship. The four of a battle are shared among all targets."""
    on_target, in_battle = _on_target(ship, target, kind), MOST_ATTEMPTS - _tried(ship, kind)
    return on_target if on_target.left <= in_battle else replace(on_target, left=max(0, in_battle))


def is_equipped(ship: Ship, kind: Closing) -> bool:
    """Its system works, it has not attached itself, and no enemy holds its airlocks (EX-18)."""
    state = ship.state
    if ship.out or state.grapple or not works(spec_of(ship.design), state, kind):
        return False
    return kind == "ramming" or not airlocks_held(state)


def can_close(battle: Battle, ship: Ship, target: Ship, kind: Closing) -> bool:
    """Whether it could declare a ram or a boarding on this target."""
    if not is_equipped(ship, kind) or not in_sight(battle, ship, target):
        return False
    if kind == "ramming" and grips(target, ship):
        return False
    return bool(target.out) or attempts(ship, target, kind).left > 0


def will_close(battle: Battle, ship: Ship, kind: Closing) -> bool:
    stance = ship.state.stance
    return (
        getattr(stance, kind)
        and stance.target >= 0
        and stance.move not in ESCAPES
        and kind not in spent_by(battle, ship.id)
        and can_close(battle, ship, battle.ships[stance.target], kind)
    )


def own_chance(ship: Ship, kind: Closing, rulings: Table) -> int:
    """EX-22, EX-26: the chance before ECM and the target count."""
    now = condition_of(ship)
    chance = (BASES[kind][0] + now.piloting) * now.computer
    return (
        portion(chance, getattr(ship.state.function, kind)) if rulings["closing_scales"] else chance
    )


def closing_roll(
    ship: Ship, target: Ship, kind: Closing, rulings: Table, free: bool = False
) -> Check:
    """A free ram (EX-23) is no attempt, and has no penalty."""
    (_, label, rule), now = BASES[kind], condition_of(ship)
    parts = (
        ("pilot and computer", own_chance(ship, kind, rulings)),
        ("outmanoeuvred", 0 if free else attempts(ship, target, kind).penalty),
        ("ECM assist", ecm_effect(ship.state, now, "assist", ECM_CHANCE)),
        ("ECM defence", -ecm_effect(target.state, condition_of(target), "defence", ECM_CHANCE)),
        *now.spec.bonuses[CLOSING],
    )
    return success_roll(label, ATTACK, ship.id, parts, now.pilot, rule, target.id)


def use_attempt(battle: Battle, ship: Ship, target: Ship, kind: Closing) -> Battle:
    """With one attempt used. A drifting ship costs none (EX-12)."""
    if target.out:
        return battle
    before = _on_target(ship, target, kind)
    others = [fixed for fixed in ship.state.attempts if fixed != before]
    left = (*others, replace(before, left=before.left - 1))
    return battle.altered(ship.id, attempts=left, **{f"{kind}_tried": _tried(ship, kind) + 1})


def attach(battle: Battle, ship_id: int, grapple: Grapple) -> Battle:
    """EX-54: attached ships lie side by side."""
    ship, there = battle.ships[ship_id], battle.ships[grapple.target].at
    at = ship.at
    if hexes.distance(at, there) != 1:
        at = min(hexes.ring(there, 1), key=partial(hexes.distance, at))
    state = replace(ship.state, grapple=grapple)
    return battle.put(replace(ship, at=at, heading=hexes.heading(at, there), state=state))
