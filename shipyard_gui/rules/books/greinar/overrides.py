"""Every figure and condition of a ship that the GM may set."""

from typing import Any

from msgspec.structs import replace

from ...design.fields import Choice, Field, Number, Option, Switch
from ...design.ship import Design
from ...values import NOBODY, clamp, swap
from .attacks import shots_left
from .condition import condition_of, plating_left, points_left
from .craft import craft_of
from .ending import wrecked
from .modules import FIRST_WEAPON, GONE, LIFE_SUPPORT, TOTAL_LIMIT, module
from .protection import SHIELDS, TUNINGS, ars_full, ars_held, unit_class
from .state import Battle, Boost, Gun, Ship, State

_FATES = (
    Option("", "In the fight"),
    Option("disabled", "Disabled"),
    Option("defeated", "Surrendered"),
    Option("destroyed", "Destroyed"),
    Option("escaped", "Escaped"),
)
_EDGES = {
    "ac": ("AC", 20),
    "hit": ("Hit", 20),
    "mc": ("MC", 20),
    "speed": ("Speed", 20),
    "initiative": ("Initiative", 20),
    "pilot_checks": ("Pilot's checks next round", 200),
    "other_checks": ("Other checks next round", 200),
}


def _number(key: str, label: str, low: int, high: int, now: int, topic: str, rule: str) -> Field:
    return Field(key, label, Number(min(low, now), max(high, now)), now, topic, rule=rule)


def figures(battle: Battle, ship: Ship) -> tuple[Field, ...]:
    craft, state = craft_of(ship.design), ship.state
    found = [_number("plating", "Plating", 0, craft.plating, plating_left(ship), "Damage", "GR-24")]
    for part, (name, full) in enumerate(zip(craft.parts, craft.points, strict=True)):
        topic = "Damage" if part < FIRST_WEAPON else "Weapons"
        label = name if part < FIRST_WEAPON else f"{name} hull points"
        left = points_left(ship, part)
        found.append(_number(f"part:{part}", label, 0, full, left, topic, module(part).rule))
        if part == FIRST_WEAPON - 1:
            most, label = TOTAL_LIMIT * craft.vep + 1, "Damage past the plating"
            found.append(_number("total", label, 0, most, state.total, topic, "GR-28"))
    for weapon, gun in zip(craft.weapons, state.guns, strict=True):
        if weapon.ammo:
            key, label = f"ammo:{weapon.index}", f"{weapon.name} ammunition"
            left = max(0, weapon.ammo - gun.used)
            found.append(_number(key, label, 0, weapon.ammo, left, "Weapons", "GR-23"))
        if battle.round:
            key, label = f"shots:{weapon.index}", f"{weapon.name} shots this round"
            left = shots_left(weapon, gun, battle.round)
            found.append(_number(key, label, 0, weapon.shots, left, "Weapons", "GR-23"))
    topic = "Shields and ARS"
    if craft.ars:
        full, held = ars_full(craft, state), ars_held(craft, state)
        found.append(_number("ars", "ARS points", 0, full, held, topic, "GR-43"))
    for index, tuning in enumerate(TUNINGS):
        if unit_class(craft, index):
            boost = state.boosts[index]
            label, most = (tuning.label, 20) if index in SHIELDS else (f"{tuning.label}, %", 100)
            found.append(_number(f"boost:{index}", label, 0, most, boost.bonus, topic, tuning.rule))
            label = f"{tuning.label} has been tried"
            found.append(Field(f"tried:{index}", label, Switch(), boost.round > 0, topic))
    if battle.round:
        for key, (label, most) in _EDGES.items():
            now, topic = getattr(state.edge, key), "Crew effects this round"
            found.append(_number(f"edge:{key}", label, -most, most, now, topic, "GR-07"))
    return (*found, *_conditions(battle, ship))


def _conditions(battle: Battle, ship: Ship) -> list[Field]:
    state, topic = ship.state, "Conditions"
    found = [_number("moved", "Hexes last moved", 0, 30, state.moved, topic, "GR-37")]
    if battle.round:
        found += [
            Field("reserve", "Has a point in reserve", Switch(), state.reserve, topic, "", "GR-13"),
            Field("holding", "Holds its fire", Switch(), state.holding, topic, "", "GR-14"),
            Field("leaving", "Is leaving", Switch(), state.leaving, topic, "", "GR-18"),
        ]
    if state.orders:
        text = "Turn this off to be asked for its orders as the next round begins."
        found.append(Field("orders", "Has crew orders", Switch(), True, topic, text, "GR-06"))
    if state.course:
        found.append(Field("course", "Has a course plotted", Switch(), True, topic, "", "GR-07"))
    if ship.on_board:
        fates = _FATES
        if ship.out and wrecked(craft_of(ship.design), state):
            why = "Mend its Hull, or lower its damage past the plating"
            fates = (replace(fates[0], refusal=why), *fates[1:])
        found.append(Field("out", "Fate", Choice(fates), ship.out, topic, rule="GR-18"))
    return found


def _state_with(battle: Battle, ship: Ship, key: str, value: Any) -> State:
    craft, state = craft_of(ship.design), ship.state
    kind, _, which = key.partition(":")
    index = int(which) if which.isdigit() else 0
    match kind:
        case "plating":
            return replace(state, plating_lost=craft.plating - value)
        case "part":
            lost = craft.points[index] - value
            total = max(0, state.total + lost - state.lost[index])
            return replace(state, lost=swap(state.lost, index, lost), total=total)
        case "ammo":
            gun = replace(state.guns[index], used=craft.weapons[index].ammo - value)
            return replace(state, guns=swap(state.guns, index, gun))
        case "shots":
            gun = Gun(state.guns[index].used, battle.round, craft.weapons[index].shots - value)
            return replace(state, guns=swap(state.guns, index, gun))
        case "ars":
            return replace(state, ars_used=ars_full(craft, state) - value)
        case "boost" | "tried":
            bonus = value if kind == "boost" else state.boosts[index].bonus
            boost = Boost(bonus, max(1, battle.round)) if value or kind == "boost" else Boost()
            return replace(state, boosts=swap(state.boosts, index, boost))
        case "edge":
            return replace(state, edge=replace(state.edge, **{which: value}))
        case "orders" | "course":
            return state if value else replace(state, **{kind: None})
        case "holding":
            return replace(state, holding=value, before=NOBODY)
    return replace(state, **{kind: value})


def _followed(battle: Battle, before: Ship, after: Ship) -> Battle:
    """A ship is destroyed, or back in the fight, as the change makes it."""
    was_wreck = wrecked(craft_of(before.design), before.state)
    was_airless, airless = (condition_of(s).stages[LIFE_SUPPORT] == GONE for s in (before, after))
    if not after.on_board:
        return battle.put(after)
    if wrecked(craft_of(after.design), after.state):
        return battle.put(replace(after, out="destroyed"))
    mended = was_wreck if after.out == "destroyed" else was_airless and not airless
    return battle.put(replace(after, out="") if mended and after.out != "defeated" else after)


def with_figure(battle: Battle, ship: Ship, key: str, value: Any) -> Battle:
    if key == "out":
        return battle.put(replace(ship, out=value))
    return _followed(battle, ship, replace(ship, state=_state_with(battle, ship, key, value)))


def refit(battle: Battle, ship: Ship, design: Design) -> Battle:
    """Damage stays with each module, and with each weapon that keeps its name."""
    old, new, state = craft_of(ship.design), craft_of(design), ship.state
    named = {weapon.name: weapon for weapon in old.weapons}
    kept = [named.get(weapon.name) for weapon in new.weapons]
    lost = (*state.lost[:FIRST_WEAPON], *(state.lost[w.part] if w else 0 for w in kept))
    state = replace(
        state,
        lost=tuple(clamp(each, 0, full) for each, full in zip(lost, new.points, strict=True)),
        guns=tuple(state.guns[weapon.index] if weapon else Gun() for weapon in kept),
        plating_lost=min(state.plating_lost, new.plating),
    )
    return _followed(battle, ship, replace(ship, design=design, state=state))
