"""The battle's log: entries as data, in a sequence that shares its past with every undo step."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal

from ..rules.dice.questions import ATTACK
from ..rules.values import Frozen, ShipId

# A line begins an action. The details and alerts after it belong to that action.
Level = Literal["line", "detail", "alert"]


class Shift(Frozen, frozen=True, array_like=True):
    """One of a ship's tracks, before and after. With no label, only that the ship was hit."""

    ship: ShipId
    label: str = ""
    before: int = 0
    after: int = 0
    unit: str = ""


class Entry(Frozen, frozen=True, gc=False):  # the collector would stall on a long log
    round: int
    text: str
    working: str = ""  # faces, modifiers, figures and the rule's id
    level: Level = "detail"
    ships: tuple[ShipId, ...] = ()  # the actor first
    kind: str = ""  # of roll, if it is one
    faces: tuple[int, ...] = ()
    success: bool | None = None
    audience: tuple[int, ...] | None = None  # the sides that may see it; None for all
    losses: tuple[Shift, ...] = ()  # in the step that this ends, for `outcomes` to sum up
    summary: bool = False  # it says what an action did to one ship, with the figures as its working
    seen: str = ""  # what a summary tells those who may not have the figures

    def is_for(self, sides: frozenset[int]) -> bool:
        """Whether any of these sides may see it. With none, whether everybody may."""
        return self.audience is None or not sides.isdisjoint(self.audience)

    @property
    def is_shot(self) -> bool:
        """An attack roll that hit or missed. Its first two ships are who fired, and at whom."""
        return self.kind == ATTACK and self.success is not None and len(self.ships) > 1

    @property
    def is_override(self) -> bool:
        return self.audience == () and self.text.startswith("GM:")


def by_action(entries: Sequence[Entry]) -> list[Sequence[Entry]]:
    """Each line with what follows it. The first may have lost its line."""
    heads = [place for place, entry in enumerate(entries) if place == 0 or entry.level == "line"]
    return [entries[start:end] for start, end in zip(heads, [*heads[1:], None], strict=False)]


_CHUNK = 128


class Log:
    """Immutable. Adding entries copies only the last, partly filled chunk."""

    __slots__ = ("_chunks", "_tail")

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._chunks: tuple[tuple[Entry, ...], ...] = ()
        self._fill(tuple(entries))

    def _fill(self, tail: tuple[Entry, ...]) -> None:
        whole = len(tail) - len(tail) % _CHUNK
        self._chunks += tuple(tail[i : i + _CHUNK] for i in range(0, whole, _CHUNK))
        self._tail = tail[whole:]

    def plus(self, entries: Iterable[Entry]) -> "Log":
        longer = Log()
        longer._chunks = self._chunks
        longer._fill((*self._tail, *entries))
        return longer

    def __len__(self) -> int:
        return len(self._chunks) * _CHUNK + len(self._tail)

    def __getitem__(self, index: int) -> Entry:
        index = range(len(self))[index]
        return self._chunk_at(index)[index % _CHUNK]

    def __iter__(self) -> Iterator[Entry]:
        return chain(*self._chunks, self._tail)

    def __reversed__(self) -> Iterator[Entry]:
        return chain.from_iterable(map(reversed, reversed((*self._chunks, self._tail))))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Log) and self._tail == other._tail and self._chunks == other._chunks
        )

    def __hash__(self) -> int:
        return hash((len(self), self._tail))

    def __repr__(self) -> str:
        return f"Log({list(self)!r})"

    def since(self, start: int) -> list[Entry]:
        chunk = min(start // _CHUNK, len(self._chunks))
        return list(chain(*self._chunks[chunk:], self._tail))[start - chunk * _CHUNK :]

    def first(self, count: int) -> "Log":
        shorter = Log()
        shorter._chunks = self._chunks[: count // _CHUNK]
        shorter._tail = self._chunk_at(count)[: count % _CHUNK]
        return shorter

    def shared_with(self, other: "Log") -> int:
        """How many entries the two logs begin with in common."""
        count = 0
        for ours, theirs in zip(self._chunks, other._chunks, strict=False):
            if ours is not theirs and ours != theirs:
                break
            count += _CHUNK
        for mine, yours in zip(self._chunk_at(count), other._chunk_at(count), strict=False):
            if mine is not yours and mine != yours:
                break
            count += 1
        return count

    def _chunk_at(self, index: int) -> tuple[Entry, ...]:
        chunk = index // _CHUNK
        return self._chunks[chunk] if chunk < len(self._chunks) else self._tail
