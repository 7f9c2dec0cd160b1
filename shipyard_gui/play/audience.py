"""The players' copy of a battle: all that their screen and their printouts are given."""

from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.briefing import GoalLine, goal_lines, known_to
from ..rules.battle.menus import Order
from ..rules.battle.secrets import (
    confidants,
    knows_figures,
    masked,
    players_sides,
    screens_sides,
    told_to_players,
    unseen_by_players,
    view,
    with_players,
)
from ..rules.battle.sides import Side
from ..rules.battle.state import Battle
from ..rules.crew.stations import station_of
from ..rules.dice.pools import Pool
from ..rules.dice.questions import DEFENCE, Roll
from ..rules.dice.working import terms
from ..rules.values import NOBODY
from .choices import whose
from .copy_numbers import numbered
from .flow import asked, with_audiences
from .handfuls import handful
from .log import Entry
from .outcomes import for_outsiders
from .shown_choices import Choosing, choosing
from .shown_rolls import own_dice
from .state import Play
from .table_dice import Ask, title
from .unseen_turns import awaited, on_show

_NO_DRAFT = Order()


class Call(Struct, frozen=True):
    """The roll that a player is being asked for."""

    title: str
    ship: int
    who: str  # whose station it is, or else who rolls
    what: str  # "Attack → Corvette 1"
    pool: Pool
    modifiers: str = ""
    need: str = ""
    chance: float | None = None
    place: str = ""  # "shot 3 of 6"
    others: tuple["Call", ...] = ()  # the rest of its handful, which may be thrown with it


class Audience(Struct, frozen=True):
    battle: Battle
    entries: tuple[Entry, ...] = ()  # the latest, oldest first
    acting: int = NOBODY
    call: Call | None = None
    choosing: Choosing | None = None
    told: int = 0  # how many entries they have seen in all
    goals: tuple[GoalLine, ...] = ()  # their own and their allies'


def _public(battle: Battle) -> Battle:
    sides = players_sides(battle)
    seen = view(numbered(battle), confidants(battle), unseen_by_players(battle))
    ships = [
        ship if knows_figures(seen, ship, sides) or ship.out == "removed" else masked(seen, ship)
        for ship in seen.ships
    ]
    ships = [
        replace(ship, morale="", standing_order=None)
        if ship.morale or ship.standing_order
        else ship
        for ship in ships
    ]
    while ships and ships[-1].out == "removed":  # blanks at the end would count the ambushers
        ships.pop()
    known = sides.union(ship.side for ship in ships if ship.out != "removed")
    known |= {ship.captor for ship in ships if ship.taken}
    if seen.result:
        known |= set(seen.result.winners)
    # A goal's ships may be unseen, so only its area stays here. `Audience.goals` tells the rest.
    theirs = known_to(battle, confidants(battle))
    areas = tuple(replace(goal, ships=()) for goal in theirs if goal.at is not None)
    known |= {goal.side for goal in theirs}
    named = tuple(
        replace(side, morale="steady") if index in known else Side("")
        for index, side in enumerate(seen.sides)
    )
    return replace(seen, ships=tuple(ships), sides=named[: max([0, *known]) + 1], goals=areas)


class SeenRoll(NamedTuple):
    roll: Roll
    blind: bool  # one of its ships is unseen: it must still be rolled, but not at whom
    telling: bool  # its sum would tell the figures of a ship that is unseen or masked


def seen_roll(ask: Ask, battle: Battle) -> SeenRoll:
    """`battle` is the players' copy, in which an unseen ship is a blank or is not there."""
    seen, roll = {ship.id: ship for ship in battle.listed()}, ask.roll
    if not seen.keys() >= set(ask.ships):
        roll = replace(roll, label=roll.blind or roll.label, target=NOBODY)
        return SeenRoll(roll, blind=True, telling=True)
    return SeenRoll(roll, blind=False, telling=any(seen[ship].masked for ship in ask.ships))


def _call(ask: Ask, battle: Battle, sides: frozenset[int]) -> Call | None:
    """`battle` is the players' copy."""
    seen = {ship.id: ship for ship in battle.listed()}
    roll, owner = ask.roll, seen.get(ask.roll.owner)
    if owner is None or owner.masked or (roll.secret and owner.side not in sides):
        return None
    roll, blind, telling = seen_roll(ask, battle)
    station = station_of(battle, roll)
    who = whose(battle, owner, station, roll.post) or roll.who
    what = roll.label if roll.target == NOBODY else f"{roll.label} → {seen[roll.target].name}"
    if roll.kind == DEFENCE and not blind and ask.ships[:1] != (owner.id,):
        what = f"{roll.label} against {seen[ask.ships[0]].name}"
    call = Call(title(battle, roll), owner.id, who, what, roll.thrown)
    if telling:
        return call
    chance = None if ask.chance is None else float(ask.chance)
    return replace(call, modifiers=terms(roll.modifiers), need=ask.need, chance=chance)


def _calls(play: Play, battle: Battle) -> Call | None:
    found = handful(play)
    if found is None:
        return None
    first, *others = (_call(ask, battle, confidants(play.battle)) for ask in found.coming)
    return first and replace(first, place=found.place, others=tuple(filter(None, others)))


def _entries(play: Play, battle: Battle, latest: int | None) -> tuple[tuple[Entry, ...], int]:
    """The last entries that the players may see, less any enemy's working, and the count of all."""
    real, ask = play.battle, asked(play)
    sides, told = players_sides(real), told_to_players(real)
    veiled = {ship.id for ship in battle.ships if ship.masked}

    def plain(entry: Entry) -> Entry:
        ours = [real.ships[ship].side in sides and ship not in veiled for ship in entry.ships]
        known = all(knows_figures(real, real.ships[ship], sides) for ship in entry.ships)
        if known and veiled.isdisjoint(entry.ships):
            return replace(entry, audience=None, losses=())
        return replace(for_outsiders(entry), audience=None, working=own_dice(entry, ours), faces=())

    pending = with_audiences(list(ask.so_far), real, real) if ask else []
    seen = [e for e in chain(play.log, pending) if e.audience is None or told(e.audience)]
    first = 0 if latest is None else max(0, len(seen) - latest)
    return tuple(map(plain, seen[first:])), len(seen)


def audience(
    play: Play, latest: int | None = 200, draft: Order = _NO_DRAFT, opened: str = ""
) -> Audience:
    """What the players may know, with the `latest` entries that they may see, or all.

    `draft` is what the GM has picked so far, and `opened` a setting whose options are on show.
    """
    if (shown := on_show(play)) is not play:
        play, draft, opened = shown, _NO_DRAFT, ""
    if play.battle.no_gm and not screens_sides(play.battle):
        play = replace(play, battle=with_players(play.battle, frozenset()))
    real = play.battle
    battle = _public(real)
    entries, told = _entries(play, battle, latest)
    goals = goal_lines(numbered(real), confidants(real)) if real.goals else ()
    if awaited(play) in unseen_by_players(real):  # the phase would tell what it is about to do
        return Audience(replace(battle, phase=""), entries, told=told, goals=goals)
    waiting = engine.decision(real)
    acts = waiting and not waiting.referee and real.ships[waiting.ship].on_board
    acting = awaited(play) if acts else NOBODY
    call, choices = _calls(play, battle), choosing(real, battle, draft, opened)
    return Audience(battle, entries, acting, call, choices, told, goals)
