"""Changes to the battle as a whole: its notes, rulings, sides, scenery and result."""

from typing import Any, Literal

from msgspec.structs import replace

from ... import hexes
from ...design.fields import describe
from ...dice.sources import Scribe
from ...registry import book
from ...values import Table, swap
from .. import ending, scenario
from ..sides import Result
from ..state import Battle, Marker
from .base import Change

_NAMES = {
    "name": "the battle's name",
    "briefing": "the briefing",
    "notes": "the notes",
    "real_dice": "“Players roll real dice”",
    "no_gm": "“No GM”",
    "points_limit": "the limit in points",
    "show_figures": "“Show enemy figures to the players”",
}


class SetBattle(Change, frozen=True, tag="set_battle"):
    """Sets a field that nothing else depends on."""

    key: Literal["name", "briefing", "notes", "real_dice", "show_figures", "no_gm", "points_limit"]
    value: Any

    def describe(self, battle: Battle) -> str:
        if isinstance(self.value, bool):
            return f"turns {'on' if self.value else 'off'} {_NAMES[self.key]}"
        return f"edits {_NAMES[self.key]}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return replace(battle, **{self.key: self.value})


class SetRulings(Change, frozen=True, tag="set_rulings"):
    rulings: Table  # only those that change

    def describe(self, battle: Battle) -> str:
        fields = (field for field in book(battle.book).combat.rulings if field.key in self.rulings)
        words = (
            f"{field.label}: {describe(field.kind, self.rulings[field.key])}" for field in fields
        )
        return f"rules {', '.join(words)}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return replace(battle, rulings=Table({**battle.rulings, **self.rulings}))


class SetBook(Change, frozen=True, tag="set_book"):
    book: str

    def describe(self, battle: Battle) -> str:
        return f"plays by {book(self.book).title}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return scenario.with_book(battle, self.book)


class AddSide(Change, frozen=True, tag="add_side"):
    def describe(self, battle: Battle) -> str:
        return "adds a side"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return scenario.with_side(battle)


class RemoveSide(Change, frozen=True, tag="remove_side"):
    side: int

    def describe(self, battle: Battle) -> str:
        return f"removes the side {battle.sides[self.side].name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return scenario.without_side(battle, self.side)


class SetSide(Change, frozen=True, tag="set_side"):
    side: int
    key: Literal["name", "players", "morale"]
    value: Any

    def describe(self, battle: Battle) -> str:
        return f"changes the side {battle.sides[self.side].name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        side = replace(battle.sides[self.side], **{self.key: self.value})
        return replace(battle, sides=swap(battle.sides, self.side, side))


class SetBots(Change, frozen=True, tag="set_bots"):
    """Hands a whole side to bots, or to people."""

    side: int
    on: bool

    def describe(self, battle: Battle) -> str:
        return f"hands {battle.sides[self.side].name} to {'bots' if self.on else 'people'}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        sides = swap(battle.sides, self.side, replace(battle.sides[self.side], bots=self.on))
        ships = tuple(
            replace(ship, bot=self.on) if ship.side == self.side else ship for ship in battle.ships
        )
        return replace(battle, sides=sides, ships=ships)


class PutMarker(Change, frozen=True, tag="put_marker"):
    """Replaces a marker or, if `old` is not on the board, adds one. With no `new`, removes it."""

    old: Marker
    new: Marker | None = None

    def describe(self, battle: Battle) -> str:
        verb, kind = "places" if self.new else "removes", (self.new or self.old).kind
        return f"{verb} the {kind} at {hexes.label(self.old.at)}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        kept = tuple(marker for marker in battle.markers if marker != self.old)
        return replace(battle, markers=(*kept, self.new) if self.new else kept)


class EndBattle(Change, frozen=True, tag="end_battle"):
    winner: int

    def describe(self, battle: Battle) -> str:
        return "ends the battle"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return replace(battle, result=Result(self.winner, called=True))


class Resume(Change, frozen=True, tag="resume"):
    def describe(self, battle: Battle) -> str:
        return "lets the battle go on"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return ending.played_on(battle)
