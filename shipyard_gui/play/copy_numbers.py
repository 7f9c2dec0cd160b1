"""Copies are numbered, and wings get their call signs, in the order in which players meet them.

Otherwise a lone "Corvette 3" would tell of two more, and a lone "Ember wing" of a Talon wing.
A name that the GM made up is left alone.
"""

from collections.abc import Collection, Iterable
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.scenario import copy_number, copy_stem
from ..rules.battle.secrets import told_to_players, unseen_by_players
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.battle.wings import call_signs
from .log import Entry, Log


class Names(Struct, frozen=True):
    """The new name of each ship and each wing that has one."""

    ships: dict[int, str] = {}
    wings: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self.ships or self.wings)


def _families(ships: Iterable[Ship]) -> list[list[Ship]]:
    """The copies of each design, lowest number first."""
    families: dict[str, list[tuple[int, int, Ship]]] = {}
    for ship in ships:
        stem = copy_stem(ship.design)
        number = copy_number(ship.name, stem)
        if number is not None and ship.out != "removed":
            families.setdefault(stem, []).append((number, ship.id, ship))
    return [[ship for _, _, ship in sorted(family)] for family in families.values()]


def _dealt_again(
    family: list[Ship], unseen: Collection[int], met: Collection[int]
) -> dict[int, str]:
    """The ships that have not been `met` share out their names, those in sight first."""
    strangers = [ship for ship in family if ship.id not in met]
    seen = [ship for ship in strangers if ship.id not in unseen]
    if not seen or len(seen) == len(strangers):
        return {}
    names, design = [ship.name for ship in strangers], seen[0].design
    alone = len(seen) == 1 and len(strangers) == len(family)
    if alone and design.name != design.class_name and names[0] == f"{design.name} 1":
        names[0] = design.name  # as a lone ship is called: even a 1 would promise a 2
    stem = copy_stem(design)
    if family[0].name == stem and any(s.id in unseen and s.name == f"{stem} 1" for s in strangers):
        names.remove(f"{stem} 1")  # the next after a lone ship is its 2
        names.append(f"{stem} {(copy_number(family[-1].name, stem) or 0) + 1}")
    in_turn = seen + [ship for ship in strangers if ship.id in unseen]
    return {ship.id: name for ship, name in zip(in_turn, names, strict=True) if name != ship.name}


def _numbers(battle: Battle, unseen: Collection[int], met: Collection[int]) -> dict[int, str]:
    names: dict[int, str] = {}
    for family in _families(battle.ships):
        names |= _dealt_again(family, unseen, met)
    return names


def _wings(ships: Iterable[Ship]) -> set[str]:
    return {ship.wing for ship in ships if ship.wing and ship.out != "removed"}


def _signs(battle: Battle, unseen: Collection[int], kept: Collection[str]) -> dict[str, str]:
    """The wings share out the call signs that are not `kept`, those in sight first."""
    flown, seen = _wings(battle.ships), _wings(s for s in battle.ships if s.id not in unseen)
    given = islice(call_signs(), 10 + len(battle.ships))  # all that can have been given
    signs = [sign for sign in given if sign in flown and sign not in kept]
    in_turn = sorted(signs, key=lambda sign: sign not in seen)
    return {old: new for old, new in zip(in_turn, signs, strict=True) if old != new}


def in_a_scenario(battle: Battle) -> Names:
    if not (unseen := unseen_by_players(battle)):
        return Names()
    return Names(_numbers(battle, unseen, met=()), _signs(battle, unseen, kept=()))


def as_they_appear(before: Battle, after: Battle, log: Log) -> Names:
    """For the ships and wings that one change brings into sight, and those that they swap with."""
    if after.ships is before.ships or not (unseen := unseen_by_players(after)):
        return Names()
    was_unseen = unseen_by_players(before).union(range(len(before.ships), len(after.ships)))
    new = _wings(after.ships) - _wings(before.ships)
    if was_unseen <= unseen and not new:
        return Names()
    met, told = set(range(len(before.ships))) - was_unseen, told_to_players(after)
    for entry in log:
        if told(entry.audience):
            met.update(entry.ships)
    met |= unseen - was_unseen
    flew = {ship.id for ship in before.ships if ship.wing}
    typed = new - _wings(ship for ship in after.ships if ship.id not in flew)  # by the GM
    kept = typed | _wings(ship for ship in before.ships if ship.id in met)
    return Names(_numbers(after, unseen, met), _signs(after, unseen, kept))


def renamed(battle: Battle, names: Names) -> Battle:
    if not names:
        return battle
    ships = (
        replace(s, name=names.ships.get(s.id, s.name), wing=names.wings.get(s.wing, s.wing))
        for s in battle.ships
    )
    return replace(battle, ships=tuple(ships))


def numbered(battle: Battle) -> Battle:
    """A scenario with what is in sight named first. A battle under way stays as it is."""
    return battle if battle.started else renamed(battle, in_a_scenario(battle))


def word_to_the_gm(battle: Battle, names: Names) -> list[Entry]:
    """Its sheets may have been printed under the old names."""
    flown = _wings(battle.ships)
    pairs = [(old, new) for old, new in names.wings.items() if old in flown]
    pairs += [(ship.name, names.ships[ship.id]) for ship in battle.ships if ship.id in names.ships]
    swaps = [f"{old} is now {new}" for old, new in pairs]
    text = f"So that the players cannot count the unseen, {', '.join(swaps)}"
    return [Entry(battle.round, text, level="alert", audience=())] if swaps else []
