"""GR-24 to GR-28 and GR-36: where a hit falls, and what it breaks."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import ClassVar

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import Menu, Offer, Order
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.dice.pools import D20, D100, Pool
from shipyard_gui.rules.dice.questions import DAMAGE, Lookup, Roll, Rows
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId, Table, swap

from ..design.crew import ENGINEER
from ..design.modules import (
    ENGINE,
    FIRST_WEAPON,
    GONE,
    HULL,
    LIFE_SUPPORT,
    MODULES,
    SHARES,
    TOTAL_LIMIT,
    WEAPON,
    YOUR_CHOICE_FACE,
    module,
    stage,
)
from ..design.spec import Spec, spec_of
from ..state import ANYWHERE, Battle, Count, Ship, State
from .checks import is_manned, skill_check
from .condition import condition_of, points_left
from .ending import end_if_won, is_suffocating, is_wrecked, suffocate

LOCATIONS = Rows(
    (*(each.first_face for each in (*MODULES[1:], WEAPON)), YOUR_CHOICE_FACE),
    (*(each.name for each in (*MODULES, WEAPON)), "Your choice"),
)
_A_WEAPON, _YOUR_CHOICE = FIRST_WEAPON, FIRST_WEAPON + 1
_NO_PART = -1
EXPLODES_UP_TO = 10
_EXPLOSION = Rows((EXPLODES_UP_TO + 1,), ("it is going to explode", "it holds"))

Sequel = Callable[[Battle, Ship, Scribe], Battle]
Wound = tuple[State, Sequel | None]  # a ship's state after a hit, and whatever else comes of it


@lru_cache(maxsize=4096)
def _location(ship: int, target: int) -> Lookup:
    return Lookup(Roll("Location", DAMAGE, ship, D20, target=target, rule="GR-26"), LOCATIONS)


@lru_cache(maxsize=1024)
def _which_weapon(ship: int, target: int, names: tuple[str, ...]) -> Lookup:
    roll = Roll("Which weapon", DAMAGE, ship, Pool(1, len(names)), target=target, rule="GR-27")
    return Lookup(roll, Rows(tuple(range(2, len(names) + 1)), names))


def take_hit(battle: Battle, ship: int, target: Ship, damage: int, aim: int, dice: Dice) -> Battle:
    spec, state = spec_of(target.design), target.state
    wound = struck(ship, target, spec, state, damage, aim, battle.rulings, dice)
    return wounded(battle, target, wound, dice)


def damage_part(battle: Battle, target: Ship, part: int, damage: int, log: Scribe) -> Battle:
    spec, state = spec_of(target.design), target.state
    wound = _in_part(target, spec, state, part, damage, battle.rulings, log)
    return wounded(battle, target, wound, log)


def wounded(battle: Battle, target: Ship, wound: Wound, log: Scribe) -> Battle:
    state, sequel = wound
    battle = battle.with_state(target, state)
    return sequel(battle, battle.ships[target.id], log) if sequel else battle


def struck(
    ship: int,
    target: Ship,
    spec: Spec,
    state: State,
    damage: int,
    aim: int,
    rulings: Table,
    dice: Dice,
) -> Wound:
    """A hit by `ship`: the plating takes it first, then the called part or a rolled one.

    `state` is the target's, after any earlier hits of the salvo.
    """
    plating = spec.plating - state.plating_lost
    if plating:
        taken = damage if damage < plating else plating
        state = replace(state, plating_lost=state.plating_lost + taken)
        if dice.logs:
            words = "{}'s plating takes the hit | {:,} damage, {:,} left · GR-24"
            dice.note(words, target, taken, plating - taken)
        if damage < plating:
            return state, None
        dice.alert("{}'s plating is gone", target)
        damage = 0 if rulings["excess_lost"] else damage - taken
    if not damage:
        return state, None
    if aim == ANYWHERE:
        aim = dice.ask(_location(ship, target.id))
        if aim == _YOUR_CHOICE and ship == target.id:  # GR-70: an asteroid does not choose
            aim = HULL
        elif aim == _YOUR_CHOICE:
            return state, partial(_next, YourChoice(ship, target.id, damage))
        if aim == _A_WEAPON:
            aim = _random_weapon(ship, target.id, spec, state, dice)
    return _in_part(target, spec, state, aim, damage, rulings, dice)


def _random_weapon(ship: int, target: int, spec: Spec, state: State, dice: Dice) -> int:
    left = [w for w in spec.weapons if spec.points[w.part] - state.lost[w.part]]
    if len(left) < 2:
        return left[0].part if left else _NO_PART
    return left[dice.ask(_which_weapon(ship, target, tuple([w.name for w in left])))].part


def _in_part(
    target: Ship, spec: Spec, state: State, part: int, damage: int, rulings: Table, log: Scribe
) -> Wound:
    """GR-28: a part stops at 0, but all the damage counts towards the total."""
    points, before = spec.points, state.lost
    left = 0 if part == _NO_PART else points[part] - before[part]
    taken = damage if damage < left else left
    lost = swap(before, part, before[part] + taken) if taken else before
    if taken < damage and rulings["overkill_to_hull"]:
        lost = swap(lost, HULL, min(points[HULL], lost[HULL] + damage - taken))
    state = replace(state, lost=lost, total=state.total + damage)
    if log.logs:
        _report(replace(target, state=state), before, part, damage, log)
    if is_wrecked(spec, state):
        return state, _destroyed
    if part == LIFE_SUPPORT and is_suffocating(spec, state, rulings):
        return state, _suffocated
    if part == ENGINE and 0 < left <= damage:
        return state, partial(_next, EngineBlast(target.id))
    return state, None


def _next(step: Step, battle: Battle, target: Ship, log: Scribe) -> Battle:
    return battle.then(step)


def _destroyed(battle: Battle, target: Ship, log: Scribe) -> Battle:
    why = "over 3 × VEP · GR-28" if points_left(target, HULL) else "Hull 0 · GR-30"
    log.alert("{} is destroyed | {}", target, why)
    return end_if_won(battle.put(replace(target, out="destroyed")))


def _suffocated(battle: Battle, target: Ship, log: Scribe) -> Battle:
    return end_if_won(suffocate(battle, target, log))


def _report(target: Ship, before: tuple[int, ...], part: int, damage: int, log: Scribe) -> None:
    spec, state = spec_of(target.design), target.state
    total = f"{state.total:,} of {TOTAL_LIMIT * spec.vep:,} in all"
    if part == _NO_PART:
        log.note("{} has no weapon left to hit | {:,} damage; {} · GR-28", target, damage, total)
    else:
        words = "{} is hit in the {} | {:,} damage, {:,} left; {}"
        log.note(words, target, module(part).name, damage, points_left(target, part), total)
    for each, full in enumerate(spec.points):
        was, now = stage(full, before[each]), stage(full, state.lost[each])
        rows, rule = module(each).penalties, module(each).rule
        if rows[was] == rows[now] or (each == HULL and now == GONE):
            continue
        effect = rows[now].words
        if each == LIFE_SUPPORT:  # GR-38: for the GM
            most = spec.figures["max_crew"]
            effect += f" ({most * SHARES[now] // 100:,} of {most:,} people)"
        elif each == HULL:
            effect += "; crew may be lost"
        name, fate = module(each).name, "destroyed" if now == GONE else "damaged"
        which = spec.parts[each]
        words = "{}: {} {} | {} at {}%: {} · {}"
        log.alert(words, target, name, fate, which, SHARES[now], effect, rule)


def best_part(battle: Battle, target: Ship) -> int:
    """Where damage brings the end nearest."""
    air = points_left(target, LIFE_SUPPORT)
    quicker = 0 < air < points_left(target, HULL) and not battle.rulings["suited_crews"]
    return LIFE_SUPPORT if quicker else HULL


def part_verb(part: int) -> str:
    return f"part {part}"


class YourChoice(Decision, frozen=True, tag="your_choice"):
    """GR-27: a 20 on the location table."""

    target: ShipId
    damage: Count

    mid_attack: ClassVar[bool] = True

    def waits(self, battle: Battle) -> bool:
        target = battle.ships[self.target]
        return not (battle.ships[self.ship].out or target.out or target.hidden)

    def run(self, battle: Battle, dice: Dice) -> Battle:
        target = battle.ships[self.target]
        if target.out:
            return battle
        return damage_part(battle, target, best_part(battle, target), self.damage, dice)

    def menu(self, battle: Battle, draft: Order) -> Menu:
        target = battle.ships[self.target]
        spec, best = spec_of(target.design), best_part(battle, target)
        offers = []
        for part in sorted(range(len(spec.parts)), key=lambda part: part != best):
            full, left = spec.points[part], points_left(target, part)
            after = module(part).penalties[stage(full, full - left + self.damage)].words
            detail = f"{left:,} → {max(0, left - self.damage):,}"
            if after:
                detail += f": {after}"
            offers.append(
                Offer(
                    part_verb(part),
                    f"Hit the {spec.parts[part]}",
                    detail=detail,
                    refusal="" if left or part == best else "It is already destroyed",
                    rule="GR-27",
                    minor=part >= FIRST_WEAPON,
                    aimed=False,
                )
            )
        prompt = f"Your choice: where does {target.name} take {self.damage:,} damage?"
        return Menu(prompt, tuple(offers))

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        part = int(order.verb.split()[1])
        return damage_part(battle, battle.ships[self.target], part, self.damage, log)


class EngineBlast(Step, frozen=True, tag="engine_blast"):
    """GR-36: rolled once, as the Engine is destroyed."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, rulings = battle.ships[self.ship], battle.rulings
        if ship.out or points_left(ship, ENGINE):
            return battle
        if dice.ask(
            Lookup(Roll("Wrecked engine", DAMAGE, ship.id, D100, rule="GR-36"), _EXPLOSION)
        ):
            return battle
        now = condition_of(ship)
        if is_manned(now, ENGINEER, rulings):
            helped = ship.state.helped
            check = skill_check(ship.id, now, ENGINEER, 1, helped, "Avert the blast", "GR-36")
            if dice.check(check):
                dice.alert("{}'s engineer averts an explosion", ship)
                return battle
        dice.alert("{} explodes | GR-36", ship)
        return end_if_won(battle.put(replace(ship, out="destroyed")))


def harm(ship: Ship) -> int:
    return ship.state.plating_lost + ship.state.total
