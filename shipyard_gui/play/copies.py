"""The one gate that every export passes: a picture, a report or a pack, by window or command."""

from collections.abc import Iterable

from msgspec import Struct

from ..rules.battle import engine
from ..rules.battle.briefing import GoalLine, goal_lines
from ..rules.battle.secrets import players_sides, unseen_by_players
from ..rules.battle.state import Battle
from ..rules.values import NOBODY
from .audience import audience
from .copy_numbers import numbered
from .log import Entry
from .state import Play

GMS_COPY = "GM's copy: not for the players"


class Copy(Struct, frozen=True):
    """All that an export is drawn from."""

    battle: Battle
    entries: Iterable[Entry]
    acting: int
    mark: str  # to be shown on it: GMS_COPY, or nothing on the players'
    goals: tuple[GoalLine, ...]


def copy_of(play: Play, players: bool = True, with_log: bool = False) -> Copy:
    if players:
        seen = audience(play, latest=None if with_log else 0)
        return Copy(seen.battle, seen.entries, seen.acting, "", seen.goals)
    waiting = engine.decision(play.battle)
    entries = play.log if with_log else ()
    battle, acting = numbered(play.battle), waiting.ship if waiting else NOBODY
    return Copy(battle, entries, acting, GMS_COPY, goal_lines(battle))


def is_for_players(play: Play) -> bool:
    """Whose copy is made unless the GM chooses: the players', if there are players or secrets."""
    battle = play.battle
    return bool(
        players_sides(battle)
        or unseen_by_players(battle)
        or battle.notes
        or any(ship.note for ship in battle.ships)
        or any(marker.hidden for marker in battle.markers)
        or any(entry.is_override for entry in play.log)
    )
