"""What has happened between one showing of the battle and the next."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ...play.audience import Audience
from ...play.log import Entry
from ...rules.battle.secrets import confidants, players_sides
from ...rules.battle.ship import LOST, Ship
from ...rules.battle.state import Battle
from ...rules.values import NOBODY, counted
from ...rules.words import joined
from .canvas import AMBER, CYAN, GREEN, PALE, RED

_MOST_SHOTS, _MOST_NAMED, _MOST_BANNERS = 14, 3, 3


class Banner(NamedTuple):
    title: str
    detail: str
    colour: str


class Shot(NamedTuple):
    source: int
    target: int
    side: int
    hit: bool


class News(NamedTuple):
    banners: tuple[Banner, ...] = ()
    shots: tuple[Shot, ...] = ()
    lost: tuple[int, ...] = ()
    arrived: tuple[int, ...] = ()
    rolled: bool = False
    taken_back: bool = False


def _gist(entry: Entry) -> object:
    """A summary is worded anew once its ship has been scanned, and is still the same entry."""
    return entry.ships if entry.summary else entry.text


def _fresh(before: Audience, after: Audience) -> Sequence[Entry] | None:
    """The entries that are new, or None if any that were shown have been taken back.

    What the GM does while a roll waits comes ahead of the lines that have led up to that roll.
    """
    if after.told < before.told:
        return None
    scrolled = (after.told - len(after.entries)) - (before.told - len(before.entries))
    shown, fresh = deque(before.entries[max(0, scrolled) :]), []
    for entry in after.entries:
        if shown and _gist(shown[0]) == _gist(entry):
            shown.popleft()
        else:
            fresh.append(entry)
    return None if shown else fresh


def _names(ships: Sequence[Ship]) -> str:
    if len(ships) > 1 and ships[0].wing and len({(s.side, s.wing) for s in ships}) == 1:
        return f"{ships[0].wing} ×{len(ships)}"
    if len(ships) > _MOST_NAMED:
        return counted(len(ships), "ship")
    return joined([ship.name for ship in ships])


def _friendly(battle: Battle, ship: Ship) -> bool:
    return any(ship.side in battle.allies(side) for side in players_sides(battle))


def _banners(battle: Battle, arrived: list[Ship], gone: list[Ship]) -> list[Banner]:
    banners = []
    for friendly, title, colour in ((False, "New contact", AMBER), (True, "Help arrives", GREEN)):
        if ships := [ship for ship in arrived if _friendly(battle, ship) == friendly]:
            banners.append(Banner(title, _names(ships), colour))
    for fate, friendly in dict.fromkeys((ship.out, _friendly(battle, ship)) for ship in gone):
        ships = [s for s in gone if s.out == fate and _friendly(battle, s) == friendly]
        colour = CYAN if fate not in LOST else RED if friendly else GREEN
        banners.append(Banner(fate, _names(ships), colour if confidants(battle) else AMBER))
    return banners[:_MOST_BANNERS]


def between(before: Audience, after: Audience) -> News:
    was, battle = before.battle, after.battle
    if was.name != battle.name or not (was.round or before.told):
        return News()
    fresh = _fresh(before, after)
    if fresh is None:
        return News((Banner("Taken back", "The battle goes on from here", PALE),), taken_back=True)
    fates = {ship.id: ship.out for ship in was.listed()}
    present = battle.listed()
    arrived = [
        ship for ship in present if fates.get(ship.id, "aboard") == "aboard" and not ship.out
    ]
    gone = [ship for ship in present if ship.out and fates.get(ship.id, ship.out) != ship.out]
    sides = {ship.id: ship.side for ship in present}
    shots = [
        Shot(entry.ships[0], entry.ships[1], sides.get(entry.ships[0], 0), bool(entry.success))
        for entry in fresh
        if entry.is_shot
    ]
    return News(
        () if battle.result else tuple(_banners(battle, arrived, gone)),
        tuple(shots[-_MOST_SHOTS:]),
        tuple(ship.id for ship in gone if ship.out in LOST and not ship.taken),
        tuple(ship.id for ship in arrived),
        any(entry.success is not None for entry in fresh),
    )


def ending(battle: Battle) -> Banner | None:
    """It stays up for as long as the battle is over."""
    result, sides = battle.result, confidants(battle)
    if result is None:
        return None
    reason = result.reason[:1].upper() + result.reason[1:]
    if result.winner == NOBODY:
        return Banner("A draw", reason, PALE)
    if not sides:
        return Banner("Victory", battle.verdict.removeprefix("Victory for "), AMBER)
    if not sides.isdisjoint(result.winners):
        return Banner(
            "Victory", reason or f"{battle.name}, in {counted(battle.round, 'round')}", GREEN
        )
    if result.by_default:  # the players have left the field, and are not beaten
        return Banner("It is over", reason, AMBER)
    return Banner("Defeat", reason or battle.verdict, RED)
