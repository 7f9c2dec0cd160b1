"""The building blocks of frozen state."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Generic, NoReturn, TypeVar, Union

from msgspec import Meta, Struct

T = TypeVar("T")

NOBODY = -1

# Opening a file checks that every value of these types names a ship that is there.
ShipId = Annotated[int, Meta(ge=0, title="ship")]
MaybeShip = Annotated[int, Meta(ge=NOBODY, title="ship")]


class Refused(ValueError):
    """What was asked cannot be done. The message says why, in words for the user."""


class Frozen(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable, hashable value that can be saved."""


class Table(dict[str, Any]):
    """A hashable mapping that never changes."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (dict(self),)

    def _frozen(self, *_: Any) -> NoReturn:
        raise TypeError("a Table never changes: use put() or without()")

    __setitem__ = __delitem__ = _frozen

    def put(self, key: str, value: Any) -> "Table":
        return Table({**self, key: value})

    def without(self, key: str) -> "Table":
        return Table({name: value for name, value in self.items() if name != key})


EMPTY = Table()


class Kept(Generic[T]):
    """A `cached_property` without the lock that makes Python 3.11's slow to fill."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._name] = self._work_out(instance)
        return value


def frozen(value: Any) -> Any:
    """Plain data with its dicts as Tables and its lists as tuples."""
    if isinstance(value, dict):
        return Table({key: frozen(item) for key, item in value.items()})
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def saved_kinds(base: type[Struct]) -> Any:
    """The union of a tagged Struct's named subclasses, for reading any of them back."""

    def named(kind: type[Struct]) -> Iterator[type[Struct]]:
        for each in kind.__subclasses__():
            if each.__struct_config__.tag != each.__name__:
                yield each
            yield from named(each)

    return Union[tuple(named(base))]  # noqa: UP007


def swap(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    """`items` with the one at `index` replaced."""
    copy = list(items)
    copy[index] = item
    return tuple(copy)


def clamp(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


def signed(value: int) -> str:
    """+3 or −3."""
    return f"{value:+}".replace("-", "−")


_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹘﹣－", "-"))


def with_minus(text: str) -> str:
    """Typed or pasted text with any dash as the keyboard's minus."""
    return text.translate(_DASHES)


def counted(count: int, noun: str, plural: str = "") -> str:
    """1 shot, 2 shots."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
