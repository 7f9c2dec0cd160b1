"""What storage asks of each kind of document."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .patches import Patch
from .syntax import unparse

T = TypeVar("T")
Tables = dict[str, Any]


class Format(ABC, Generic[T]):
    """A document as plain tables, and back. Files and autosaves both hold those tables."""

    @abstractmethod
    def write(self, value: T) -> Tables: ...

    @abstractmethod
    def read(self, tables: Tables, name: str = "") -> T:
        """Raises Fault. `name` serves if the tables give none."""

    @abstractmethod
    def summary(self, value: T) -> str:
        """A few words, for the start page."""

    def stage(self, value: T) -> str:
        """If a file of this kind may serve different ends, which: Save never turns one to another.

        It is a word for a file's name.
        """
        return ""

    def stands_alone(self, value: T) -> bool:
        """If not, it is reached through another document, and is not among the recent files."""
        return True

    def progress(self, value: T) -> str:
        """How far it has come, such as "round 3". Autosave begins a generation at each."""
        return ""

    def checked(self, value: T) -> Tables:
        """All of its file's tables, if they would open."""
        tables = self.write(value)
        self.read(tables)
        return tables

    def dumps(self, value: T) -> str:
        """The same, as the file's text."""
        return unparse(self.checked(value))

    def is_vast(self, value: T) -> bool:
        """Whether to pack it without first trying plain text."""
        return False

    def recover(self, tables: Tables) -> T:
        """From an autosave, which nobody has edited."""
        return self.read(tables)

    def patcher(self) -> Callable[[T], list[Patch]]:
        """Given each value in turn, it says how its tables differ from the last one's."""
        return lambda value: [Patch((), self.write(value))]
