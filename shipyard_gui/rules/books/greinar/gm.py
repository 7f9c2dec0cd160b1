"""The figures and conditions that the GM may set on a ship, and refitting it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from shipyard_gui.rules.battle.ship import Out
from shipyard_gui.rules.book import Figure, GmEdits, Setter
from shipyard_gui.rules.design.fields import Choice, Number, Option, Switch
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.setters import clears, sets
from shipyard_gui.rules.values import NOBODY, clamp, swap

from .combat.attacks import shots_left
from .combat.condition import condition_of, plating_left, points_left
from .combat.ending import is_wrecked
from .combat.protection import SHIELDS, TUNINGS, ars_full, ars_held, unit_class
from .design.modules import FIRST_WEAPON, GONE, LIFE_SUPPORT, TOTAL_LIMIT, module
from .design.spec import Weapon, spec_of
from .state import Battle, Boost, Gun, Ship

DAMAGE, WEAPONS, CONDITIONS = "Damage", "Weapons", "Conditions"
PROTECTION, CREW_EFFECTS = "Shields and ARS", "Crew effects this round"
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


class GreinarGmEdits(GmEdits):
    def figures(self, battle: Battle, ship: Ship) -> tuple[Figure, ...]:
        return (
            *_damage(ship),
            *_weapons(battle, ship),
            *_protection(ship),
            *_crew_effects(battle, ship),
            *_conditions(battle, ship),
        )

    def refit(self, battle: Battle, ship: Ship, design: Design) -> Battle:
        """Damage stays with each module, and with each weapon that keeps its name."""
        old, new, state = spec_of(ship.design), spec_of(design), ship.state
        named = {weapon.name: weapon for weapon in old.weapons}
        kept = [named.get(weapon.name) for weapon in new.weapons]
        lost = (*state.lost[:FIRST_WEAPON], *(state.lost[w.part] if w else 0 for w in kept))
        state = replace(
            state,
            lost=tuple(clamp(each, 0, full) for each, full in zip(lost, new.points, strict=True)),
            guns=tuple(state.guns[weapon.index] if weapon else Gun() for weapon in kept),
            plating_lost=min(state.plating_lost, new.plating),
        )
        return _put(battle, ship, replace(ship, design=design, state=state))


def _put(battle: Battle, before: Ship, after: Ship) -> Battle:
    """Put an edited ship back: destroyed, or in the fight again, as the edit makes it."""
    if not after.on_board:
        return battle.put(after)
    if is_wrecked(spec_of(after.design), after.state):
        return battle.put(replace(after, out="destroyed"))
    if after.out == "destroyed":
        mended = is_wrecked(spec_of(before.design), before.state)
    else:
        mended = _is_airless(before) and not _is_airless(after)
    if mended and after.out != "defeated":
        return battle.put(after.with_fate(""))
    return battle.put(after)


def _is_airless(ship: Ship) -> bool:
    return condition_of(ship).stages[LIFE_SUPPORT] == GONE


def _edit(battle: Battle, ship: Ship, **changes: Any) -> Battle:
    return _put(battle, ship, ship.altered(**changes))


_sets, _clears = partial(sets, _edit), partial(clears, _edit)


def _number(
    key: str,
    label: str,
    *,
    now: int,
    least: int = 0,
    most: int,
    topic: str,
    rule: str,
    setter: Setter,
) -> Figure:
    """Its range stretches to hold its value now."""
    kind = Number(min(least, now), max(most, now))
    return Figure(key, label, kind, default=now, topic=topic, rule=rule, setter=setter)


def _part(ship: Ship, part: int, label: str, topic: str) -> Figure:
    return _number(
        f"part:{part}",
        label,
        now=points_left(ship, part),
        most=spec_of(ship.design).points[part],
        topic=topic,
        rule=module(part).rule,
        setter=partial(_set_part, part),
    )


def _set_part(part: int, battle: Battle, ship: Ship, left: int) -> Battle:
    state, lost = ship.state, spec_of(ship.design).points[part] - left
    total = max(0, state.total + lost - state.lost[part])
    return _edit(battle, ship, lost=swap(state.lost, part, lost), total=total)


def _damage(ship: Ship) -> Iterator[Figure]:
    spec = spec_of(ship.design)
    yield _number(
        "plating",
        "Plating",
        now=plating_left(ship),
        most=spec.plating,
        topic=DAMAGE,
        rule="GR-24",
        setter=_set_plating,
    )
    for part in range(FIRST_WEAPON):
        yield _part(ship, part, spec.parts[part], DAMAGE)
    yield _number(
        "total",
        "Damage past the plating",
        now=ship.state.total,
        most=TOTAL_LIMIT * spec.vep + 1,
        topic=DAMAGE,
        rule="GR-28",
        setter=_sets("total"),
    )


def _set_plating(battle: Battle, ship: Ship, left: int) -> Battle:
    return _edit(battle, ship, plating_lost=spec_of(ship.design).plating - left)


def _weapons(battle: Battle, ship: Ship) -> Iterator[Figure]:
    weapons = spec_of(ship.design).weapons
    for weapon in weapons:
        yield _part(ship, weapon.part, f"{weapon.name} hull points", WEAPONS)
    for weapon, gun in zip(weapons, ship.state.guns, strict=True):
        if weapon.ammo:
            yield _number(
                f"ammo:{weapon.index}",
                f"{weapon.name} ammunition",
                now=max(0, weapon.ammo - gun.used),
                most=weapon.ammo,
                topic=WEAPONS,
                rule="GR-23",
                setter=partial(_set_ammo, weapon),
            )
        if battle.round:
            yield _number(
                f"shots:{weapon.index}",
                f"{weapon.name} shots this round",
                now=shots_left(weapon, gun, battle.round),
                most=weapon.shots,
                topic=WEAPONS,
                rule="GR-23",
                setter=partial(_set_shots, weapon),
            )


def _set_ammo(weapon: Weapon, battle: Battle, ship: Ship, left: int) -> Battle:
    guns = ship.state.guns
    gun = replace(guns[weapon.index], used=weapon.ammo - left)
    return _edit(battle, ship, guns=swap(guns, weapon.index, gun))


def _set_shots(weapon: Weapon, battle: Battle, ship: Ship, left: int) -> Battle:
    guns = ship.state.guns
    gun = replace(guns[weapon.index], round=battle.round, shots=weapon.shots - left)
    return _edit(battle, ship, guns=swap(guns, weapon.index, gun))


def _protection(ship: Ship) -> Iterator[Figure]:
    spec, state = spec_of(ship.design), ship.state
    if spec.ars:
        yield _number(
            "ars",
            "ARS points",
            now=ars_held(spec, state),
            most=ars_full(spec, state),
            topic=PROTECTION,
            rule="GR-43",
            setter=_set_ars,
        )
    for index, tuning in enumerate(TUNINGS):
        if not unit_class(spec, index):
            continue
        boost, shield = state.boosts[index], index in SHIELDS
        yield _number(
            f"boost:{index}",
            tuning.label if shield else f"{tuning.label}, %",
            now=boost.bonus,
            most=20 if shield else 100,
            topic=PROTECTION,
            rule=tuning.rule,
            setter=partial(_set_boost, index),
        )
        yield Figure(
            f"tried:{index}",
            f"{tuning.label} has been tried",
            Switch(),
            default=boost.round > 0,
            topic=PROTECTION,
            setter=partial(_set_tried, index),
        )


def _set_ars(battle: Battle, ship: Ship, held: int) -> Battle:
    return _edit(battle, ship, ars_used=ars_full(spec_of(ship.design), ship.state) - held)


def _set_boost(tuning: int, battle: Battle, ship: Ship, bonus: int) -> Battle:
    boost = Boost(bonus, round=max(1, battle.round))
    return _edit(battle, ship, boosts=swap(ship.state.boosts, tuning, boost))


def _set_tried(tuning: int, battle: Battle, ship: Ship, tried: bool) -> Battle:
    boosts = ship.state.boosts
    if tried:
        return _set_boost(tuning, battle, ship, boosts[tuning].bonus)
    return _edit(battle, ship, boosts=swap(boosts, tuning, Boost()))


def _crew_effects(battle: Battle, ship: Ship) -> Iterator[Figure]:
    if not battle.round:
        return
    for field, (label, most) in _EDGES.items():
        yield _number(
            f"edge:{field}",
            label,
            now=getattr(ship.state.edge, field),
            least=-most,
            most=most,
            topic=CREW_EFFECTS,
            rule="GR-07",
            setter=partial(_set_edge, field),
        )


def _set_edge(field: str, battle: Battle, ship: Ship, bonus: int) -> Battle:
    return _edit(battle, ship, edge=replace(ship.state.edge, **{field: bonus}))


def _conditions(battle: Battle, ship: Ship) -> Iterator[Figure]:
    state = ship.state
    switch = partial(Figure, kind=Switch(), topic=CONDITIONS)
    yield _number(
        "moved",
        "Hexes last moved",
        now=state.moved,
        most=30,
        topic=CONDITIONS,
        rule="GR-37",
        setter=_sets("moved"),
    )
    if battle.round:
        yield switch(
            "reserve",
            "Has a point in reserve",
            default=state.reserve,
            rule="GR-13",
            setter=_sets("reserve"),
        )
        yield switch(
            "holding", "Holds its fire", default=state.holding, rule="GR-14", setter=_set_holding
        )
        yield switch(
            "leaving", "Is leaving", default=state.leaving, rule="GR-18", setter=_sets("leaving")
        )
    if state.orders:
        yield switch(
            "orders",
            "Has crew orders",
            default=True,
            help="Turn this off to be asked for its orders as the next round begins.",
            rule="GR-06",
            setter=_clears(orders=None),
        )
    if state.course:
        yield switch(
            "course",
            "Has a course plotted",
            default=True,
            rule="GR-07",
            setter=_clears(course=None),
        )
    if ship.on_board and not ship.taken:
        fates = _FATES
        if ship.out and is_wrecked(spec_of(ship.design), state):
            why = "Mend its Hull, or lower its damage past the plating"
            fates = (replace(fates[0], refusal=why), *fates[1:])
        yield Figure(
            "out",
            "Fate",
            Choice(fates),
            default=ship.out,
            topic=CONDITIONS,
            rule="GR-18",
            setter=_set_fate,
        )


def _set_holding(battle: Battle, ship: Ship, holding: bool) -> Battle:
    return _edit(battle, ship, holding=holding, before=NOBODY)


def _set_fate(battle: Battle, ship: Ship, fate: Out) -> Battle:
    return battle.put(replace(ship, out=fate))
