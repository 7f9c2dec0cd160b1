"""Copies are numbered in the order in which the players meet them.

Otherwise a lone "Corvette 3" would tell of two more. A name that the GM made up is left alone.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from ..rules.battle.scenario import copy_number, copy_stem
from ..rules.battle.secrets import confidants, players_sides, unseen_by_players
from ..rules.battle.state import Battle, Ship
from .log import Entry, Log

Names = dict[int, str]  # the new name of each ship that has one


def _families(ships: Iterable[Ship]) -> list[list[Ship]]:
    """The copies of each design, lowest number first."""
    families: dict[str, list[tuple[int, int, Ship]]] = {}
    for ship in ships:
        stem = copy_stem(ship.design)
        number = copy_number(ship.name, stem)
        if number is not None and ship.out != "removed":
            families.setdefault(stem, []).append((number, ship.id, ship))
    return [[ship for _, _, ship in sorted(family)] for family in families.values()]


def _dealt_again(family: list[Ship], unseen: Collection[int], met: Collection[int]) -> Names:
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


def in_a_scenario(battle: Battle) -> Names:
    unseen = unseen_by_players(battle)
    names: Names = {}
    for family in _families(battle.ships) if unseen else ():
        names |= _dealt_again(family, unseen, met=())
    return names


def as_they_appear(before: Battle, after: Battle, log: Log) -> Names:
    """For the ships that one change brings into sight, and those that they swap with."""
    if after.ships is before.ships or not (unseen := unseen_by_players(after)):
        return {}
    was_unseen = unseen_by_players(before).union(range(len(before.ships), len(after.ships)))
    if was_unseen <= unseen:
        return {}
    met, sides = set(range(len(before.ships))) - was_unseen, players_sides(after)
    sharing = confidants(after)
    for entry in log:  # rivals have met only what they have all seen
        if entry.is_for(sharing) or (sides and sides.issubset(entry.audience or ())):
            met.update(entry.ships)
    met |= unseen - was_unseen
    names: Names = {}
    for family in _families(after.ships):
        names |= _dealt_again(family, unseen, met)
    return names


def renamed(battle: Battle, names: Names) -> Battle:
    if not names:
        return battle
    ships = (replace(s, name=names[s.id]) if s.id in names else s for s in battle.ships)
    return replace(battle, ships=tuple(ships))


def numbered(battle: Battle) -> Battle:
    """A scenario with the copies in sight numbered first. A battle under way stays as it is."""
    return battle if battle.started else renamed(battle, in_a_scenario(battle))


def word_to_the_gm(battle: Battle, names: Names) -> list[Entry]:
    """Its sheets may have been printed under the old names."""
    swaps = [f"{ship.name} is now {names[ship.id]}" for ship in battle.ships if ship.id in names]
    text = f"So that the players cannot count the unseen, {', '.join(swaps)}"
    return [Entry(battle.round, text, level="alert", audience=())] if swaps else []
