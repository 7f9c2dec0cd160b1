"""How a book describes a sheet, a panel or the board. Views and the printer draw these."""

from typing import Literal

from msgspec import Struct


class Fact(Struct, frozen=True):
    label: str
    value: str
    help: str = ""  # the sum behind it, and the rule's id
    topic: str = ""  # where the designer shows it


class Facts(Struct, frozen=True):
    """Labelled figures, set side by side."""

    title: str
    facts: tuple[Fact, ...]
    narrow: bool = False  # may share a row of the page with another narrow block


class Grid(Struct, frozen=True):
    title: str
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    footnote: str = ""
    narrow: bool = False


class Mark(Struct, frozen=True):
    """A threshold: `text` applies once the track is down to `left`."""

    left: int
    text: str


class Track(Struct, frozen=True):
    """Pencil boxes on paper, a bar on screen."""

    label: str
    full: int
    left: int
    marks: tuple[Mark, ...] = ()
    unit: str = ""
    status: str = ""  # what its present state means: "hit −2"
    seen_as: str = ""  # what an enemy with no figures may be told was hit; with none, nothing

    @property
    def share(self) -> float:
        """How much of its bar is filled."""
        return min(1.0, max(0.0, self.left / self.full)) if self.full else 0.0

    @property
    def amount(self) -> str:
        """100/700, 48% or 39/76 turns: the figures that its bar shows."""
        if self.unit == "%":
            return f"{self.left:,}%"
        return f"{self.left:,}/{self.full:,} {self.unit}".rstrip()

    @property
    def words(self) -> str:
        return f"{self.label} {self.amount}"


class Danger(Struct, frozen=True):
    """One way in which a ship can be beaten: by `track` coming down to `limit`."""

    track: Track
    limit: int
    outcome: str  # "defeated under 30%"

    @property
    def margin(self) -> float:
        """From 1 when it is as far off as can be, to 0 when it has come."""
        room = self.track.full - self.limit
        return max(0.0, (self.track.left - self.limit) / room) if room > 0 else 0.0


def nearest_danger(dangers: tuple[Danger, ...]) -> Danger:
    """The first, among equals."""
    return min(dangers, key=lambda danger: danger.margin)


class Tracks(Struct, frozen=True):
    title: str
    tracks: tuple[Track, ...]
    footnote: str = ""
    narrow: bool = False
    layers: bool = False  # they wrap the ship, outermost first: on screen, rings round its outline


class Prose(Struct, frozen=True):
    title: str
    paragraphs: tuple[str, ...]
    narrow: bool = False


Block = Facts | Grid | Tracks | Prose


class Card(Struct, frozen=True):
    """One crew post's rolls and choices."""

    post: str
    who: str
    blocks: tuple[Block, ...]


class Status(Struct, frozen=True):
    """A ship at a glance."""

    summary: str  # "Integrity 3/4"
    marks: tuple[str, ...] = ()  # one or two words each: "Evasive"
    impaired: bool = False  # a system is knocked out, however sound the rest is


class Band(Struct, frozen=True):
    """The hexes from `near` to `far` around a ship."""

    label: str
    near: int
    far: int
    in_reach: bool = True


class Link(Struct, frozen=True):
    """A line between two ships. The label of a `missile` rides along it; `mines` lie at its end.

    A `retreat` is an arrow that points away from its target.
    """

    kind: Literal[
        "target", "pursuit", "retreat", "hold", "control", "missile", "mines", "attached", "comms"
    ]
    source: int
    target: int
    label: str = ""
    progress: float = 0.5  # how far along a missile is
