"""A ship's wing and its hangars, as its panel shows them."""

from msgspec.structs import replace

from ..blocks import Block, Fact, Facts, Tracks
from ..registry import book
from . import carriers, wings
from .briefing import fate_in_words
from .ship import Ship
from .state import Battle


def wing_blocks(battle: Battle, ship: Ship) -> tuple[Block, ...]:
    """A bar for each craft of its wing or, where its figures are secret, only its fate."""
    if not ship.wing:
        return ()
    bars, craft = book(battle.book).display.bars, wings.craft_of(battle, ship)
    if any(not bars(battle, each) for each in craft):
        facts = (Fact(each.name, fate_in_words(battle, each) or "Flying") for each in craft)
        return (Facts(ship.wing, tuple(facts)),)
    tracks = (
        replace(bars(battle, each)[-1], label=each.name, status=fate_in_words(battle, each))
        for each in craft
    )
    return (Tracks(ship.wing, tuple(tracks)),)


def hangar_blocks(battle: Battle, ship: Ship) -> tuple[Block, ...]:
    facts = tuple(
        Fact(wing.name or "Not yet flown", f"{wing.count} × {wing.design.name}")
        for wing in carriers.in_hangars(battle, ship)
    )
    return (Facts("Aboard", facts),) if facts else ()
