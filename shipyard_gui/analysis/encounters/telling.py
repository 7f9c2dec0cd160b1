"""An encounter in words, once its enemy is settled."""

import re
from collections.abc import Mapping, Sequence

from ...rules.battle.ship import Ship
from ...rules.battle.state import Battle
from ...rules.design.points import points
from ...rules.design.ship import Design
from ...rules.registry import book
from ..changes import enemies_of
from .stage import PARTY

_MOST_LISTED = 5
_EITHER = re.compile(r"\[(.*?)\|(.*?)\]")
_THE = re.compile(r"\b[Tt]he (\{(\w+)\})")
_HAS_ARTICLE = re.compile(r"the\s", re.IGNORECASE)
_POSSESSIVE = re.compile(r"\S+['’]s?\s")


def told(text: str, words: Mapping[str, str], alone: bool) -> str:
    """A scene's text with its blanks filled. `alone` is whether the leader has no escort."""

    def article(found: re.Match[str]) -> str:
        name = words[found[2]]
        needs_none = _HAS_ARTICLE.match(name) or (found[2] == "enemy" and _POSSESSIVE.match(name))
        return found[1] if needs_none else found[0]

    return _THE.sub(article, _EITHER.sub(r"\2" if alone else r"\1", text)).format(**words)


def has_own_name(design: Design) -> bool:
    """Whether it is one ship, and not only a class."""
    return design.name.strip() not in ("", design.class_name, design.outline)


def _about(battle: Battle, ship: Ship, hulls: Sequence[Design]) -> str:
    design = ship.design
    notes = [design.own_class or design.sort.lower()]
    named = [hull for hull in hulls if has_own_name(hull) and hull.name == design.name]
    if named and ship.name != design.name:
        notes = [f"sister of {design.name}"]
    plain = (h for h in hulls if not has_own_name(h) and h.class_name == design.class_name)
    if design not in hulls and (model := next(iter(named or plain), None)):
        gain = points(design, battle.book) - points(model, battle.book)
        if gain:
            notes.append("improved" if gain > 0 else "weakened")
    if book(battle.book).combat.health(ship) < 1:
        notes.append("damaged")
    if ship.hidden:
        notes.append("hidden")
    if ship.out == "waiting":
        notes.append(f"round {ship.arrives}")
    return f"{ship.name} ({', '.join(notes)})"


def line_up(battle: Battle, hulls: Sequence[Design]) -> str:
    """The enemy's ships, and how each differs from the one of `hulls` that it was made from."""
    ships = [_about(battle, ship, hulls) for ship in enemies_of(battle, PARTY)]
    if len(ships) > _MOST_LISTED:
        ships[_MOST_LISTED - 1 :] = [f"{len(ships) - _MOST_LISTED + 1} more"]
    return f"{battle.sides[1].name}: {', '.join(ships)}"
