"""Ships that join a battle in play. In a corrected past they may come in another order, or never.

An id is only a place in `Battle.ships`, so a replay knows each of these by where it came from.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.changes.ships import SetFigure
from ..rules.battle.menus import Order
from ..rules.battle.state import MOST_EVER, Battle
from ..rules.design.fields import Choice, Choices, Field
from ..rules.dice.luck import WITH_SHIP, Answer, RollId
from ..rules.registry import book
from ..rules.values import NOBODY, Refused, Table
from .commands import GiveAhead, GiveOrder
from .gm_commands import Edit, RunTask
from .history import Past
from .state import Command, Wait

T = TypeVar("T")
Origin = tuple[object, ...]
Renumber = Callable[[int], int]


class NotJoined(Refused):
    """A command is about a ship that has not come, this time."""


def _holds_ships(hint: Any) -> bool:
    if isinstance(hint, Meta):
        return hint.title == "ship"
    return any(map(_holds_ships, get_args(hint)))


@cache
def _fields(kind: type) -> dict[str, bool]:
    """Each field of a Struct, and whether its numbers are ships' ids."""
    hints, names = get_type_hints(kind, include_extras=True), kind.__struct_fields__  # type: ignore[attr-defined]
    return {name: _holds_ships(hints[name]) for name in names}


def renumbered(value: T, number: Renumber, is_ship: bool = False) -> T:
    """With another id wherever its type says that it names a ship."""
    new: Any = value
    if isinstance(value, int) and is_ship:
        new = number(value)
    elif isinstance(value, tuple):
        new = tuple(renumbered(each, number, is_ship) for each in value)
    elif isinstance(value, RollId):
        purpose = re.sub(rf"(?<={WITH_SHIP})\d+", lambda n: str(number(int(n[0]))), value.purpose)
        new = replace(value, ship=number(value.ship), purpose=purpose)
    elif isinstance(value, Struct):
        fields = _fields(type(value)).items()
        new = replace(value, **{k: renumbered(getattr(value, k), number, s) for k, s in fields})
    return value if new == value else new


def _picked(picks: Table, fields: Iterable[Field], number: Renumber) -> Table:
    for field in fields:
        options = field.kind.options if isinstance(field.kind, Choice | Choices) else ()
        if field.key in picks and any(option.names_ship for option in options):
            picks = picks.put(field.key, renumbered(picks[field.key], number, is_ship=True))
    return picks


def _origins(
    before: Battle, after: Battle, old_id: Renumber, seen: Counter[Origin]
) -> dict[Origin, int]:
    """Of the ships that one command brought: a place in a carrier's wing, or among the GM's."""
    found = {}
    for ship in after.ships[len(before.ships) :] if before.started else ():
        source: Origin = (ship.design, ship.side)
        if ship.carrier != NOBODY:
            source = (old_id(ship.carrier), after.ships[ship.carrier].launched[-1:])
        seen[source] += 1
        found[(*source, seen[source])] = ship.id
    return found


class Joiners:
    """Which ship of a replay is which of the past that it repeats, from record `first` on.

    One that is not in both has an id in the other that no ship can have.
    """

    def __init__(self, past: Past, first: int) -> None:
        self._present = past.play.battle
        self._were: dict[Origin, int] = {}
        self._old: dict[int, int] = {}  # by new id
        self._seen = Counter[Origin]()
        before, seen = past.before(first).battle, Counter[Origin]()
        for number in range(first, len(past.records)):
            if before.started and len(before.ships) == len(self._present.ships):
                break
            after = past.before(number + 1).battle
            self._were |= _origins(before, after, int, seen)
            before = after
        self._new = {ship: MOST_EVER + ship for ship in self._were.values()}  # by old id

    def follow(self, before: Battle, after: Battle) -> None:
        """Take note of any ships that a command of the replay has brought."""
        for origin, ship in _origins(before, after, self.old_id, self._seen).items():
            old = self._old[ship] = self._were.get(origin, MOST_EVER + ship)
            self._new[old] = ship

    def back_to(self, battle: Battle) -> None:
        """Forget the craft launched since then, in play that is not kept."""
        for ship in [ship for ship in self._old if ship >= len(battle.ships)]:
            old = self._old.pop(ship)
            self._new[old] = MOST_EVER + old

    def new_id(self, ship: int) -> int:
        return self._new.get(ship, ship)

    def old_id(self, ship: int) -> int:
        return self._old.get(ship, ship)

    def moved(self) -> tuple[tuple[int, int], ...]:
        """Each old id that is no longer its ship's, with the new one or NOBODY."""
        ids = ((old, self._new[old]) for old in self._were.values())
        found = ((old, new if new < MOST_EVER else NOBODY) for old, new in ids)
        return tuple((old, new) for old, new in found if old != new)

    def as_it_was(self, value: T) -> T:
        return renumbered(value, self.old_id) if self._old else value

    def wait_as_it_was(self, wait: Wait) -> Wait:
        return replace(self.as_it_was(wait), ship=self.old_id(wait.ship))

    def _joined(self, ship: int) -> int:
        if (new := self.new_id(ship)) < MOST_EVER:
            return new
        raise NotJoined(f"{self._present.ships[ship].name} has not joined the battle")

    def is_here(self, answer: Answer) -> bool:
        try:
            renumbered(answer.roll, self._joined)
        except NotJoined:
            return False
        return True

    def command(self, command: Command, battle: Battle) -> Command:
        """A recorded command, for the same ships in `battle`. Raises NotJoined."""
        if not self._were:
            return command
        if isinstance(command, GiveOrder):
            return replace(command, order=self._order(command.order, battle))
        if isinstance(command, GiveAhead):
            command = GiveAhead(tuple(filter(self.is_here, command.answers)))
        command, rules = renumbered(command, self._joined), book(battle.book)
        if isinstance(command, RunTask):
            task = next(task for task in rules.combat.tasks if task.label == command.task)
            fields = task.fields(battle, battle.ships[command.ship])
            return replace(command, picks=_picked(command.picks, fields, self._joined))
        if isinstance(command, Edit):
            return replace(command, changes=tuple(self._change(c, battle) for c in command.changes))
        return command

    def _change(self, change: T, battle: Battle) -> T:
        if not isinstance(change, SetFigure):
            return change
        figure = book(battle.book).gm.figure(battle, change.subject(battle), change.key)
        picks = _picked(Table({change.key: change.value}), filter(None, [figure]), self._joined)
        return replace(change, value=picks[change.key])

    def _order(self, order: Order, battle: Battle) -> Order:
        """The menu refuses a ship that has not joined, as it does one that has gone."""
        waiting = engine.decision(battle)
        if waiting is None or all(old == new for old, new in self._new.items()):
            return order
        order = replace(order, target=self.new_id(order.target))
        menu = waiting.menu(battle, order)
        order = replace(order, picks=_picked(order.picks, menu.settings, self.new_id))
        stem, _, ship = order.verb.rpartition(" ")
        stems = {offer.verb.rpartition(" ")[0] for offer in menu.offers if offer.names_ship}
        return replace(order, verb=f"{stem} {self.new_id(int(ship))}") if stem in stems else order
