"""What the players are shown while the battle waits for a ship that they cannot see.

Any screen of its own would be a tell. So they get the next one early, if no more than a change
of turn lies between; and otherwise the last one stays up.
"""

from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.secrets import screens_sides, told_to_players, unseen_by_players
from ..rules.battle.state import Battle
from ..rules.values import NOBODY, Refused
from .flow import advance, asked, changed
from .history import Past
from .state import Play


def awaited(play: Play) -> int:
    """The ship whose choice or roll is waiting."""
    if waiting := engine.decision(play.battle):
        return waiting.ship
    ask = asked(play)
    return ask.roll.owner if ask else NOBODY


def waits_for_unseen(play: Play) -> bool:
    return awaited(play) in unseen_by_players(play.battle)


def _passed_over(play: Play) -> Play:
    """As if the waiting ship did nothing, and the app threw its dice."""
    battle = play.battle
    ship = battle.ships[awaited(play)]
    play = replace(play, battle=battle.put(replace(ship, rolls=())))
    if engine.decision(battle):
        play = changed(play, engine.step)
    play = advance(play)
    ship = replace(play.battle.ships[ship.id], rolls=ship.rolls)
    return replace(play, battle=play.battle.put(ship))


def _next(play: Play) -> Play | None:
    """The next moment that the players may see, unless it would tell what is yet to happen."""
    told, logged = told_to_players(play.battle), len(play.log)
    unseen = unseen_by_players(play.battle)
    for _ in range(20 * len(unseen)):  # an unseen ship has only a few choices in a row
        play = _passed_over(play)
        news = play.log.since(logged)
        if play.battle.result or any(told(entry.audience) for entry in news):
            return None
        if not waits_for_unseen(play):
            ask = asked(play)
            foretells = ask and any(unseen.isdisjoint(entry.ships) for entry in ask.so_far)
            return None if foretells or unseen_by_players(play.battle) != unseen else play
    return None


def _allowed(battle: Battle) -> tuple[object, ...]:
    """What the GM lets the players see, apart from ships."""
    markers = [marker for marker in battle.markers if not marker.hidden]
    return screens_sides(battle), battle.show_figures, markers


def _last(play: Play) -> Play | None:
    """The last moment that they saw, unless the GM has since hidden something in it."""
    past, hidden = Past(play), [ship.id for ship in play.battle.ships if ship.hidden]
    for number in reversed(range(len(past.records))):
        try:
            before = past.before(number)
        except Refused:
            return None
        battle = before.battle
        shows_more = any(i < len(battle.ships) and not battle.ships[i].hidden for i in hidden)
        if shows_more or _allowed(battle) != _allowed(play.battle):
            return None
        if not waits_for_unseen(before):
            return before
        if early := _next(before):
            return early
    return None


def on_show(play: Play) -> Play:
    """The moment of the battle that the players are to see."""
    if not waits_for_unseen(play):
        return play
    return _next(play) or _last(play) or play
