"""The players' copy of a battle: all that their screen and their printouts are given."""

from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.secrets import confidants, masked, players_sides, unseen_by_players, view
from ..rules.battle.state import Battle, Side
from ..rules.dice.working import dice_in_hand, formula
from ..rules.values import NOBODY
from .copy_numbers import numbered
from .flow import asked, with_audiences
from .log import Entry
from .state import Play
from .table_dice import Ask, title
from .unseen_turns import awaited, on_show


class Call(Struct, frozen=True):
    """The roll that a player is being asked for."""

    title: str
    dice: str
    need: str = ""
    chance: float | None = None


class Audience(Struct, frozen=True):
    battle: Battle
    entries: tuple[Entry, ...] = ()  # the latest, oldest first
    acting: int = NOBODY
    call: Call | None = None


def _public(battle: Battle) -> Battle:
    sides = players_sides(battle)
    seen = view(numbered(battle), confidants(battle), unseen_by_players(battle))
    ships = [
        ship
        if seen.show_figures or ship.side in sides or ship.out == "removed"
        else masked(seen, ship)
        for ship in seen.ships
    ]
    while ships and ships[-1].out == "removed":  # blanks at the end would count the ambushers
        ships.pop()
    known = sides.union(ship.side for ship in ships if ship.out != "removed")
    if seen.result:
        known |= {seen.result.winner}
    named = (side if index in known else Side("") for index, side in enumerate(seen.sides))
    return replace(seen, ships=tuple(ships), sides=tuple(named)[: max([0, *known]) + 1])


def _call(ask: Ask, battle: Battle, sides: frozenset[int]) -> Call | None:
    """`battle` is the players' copy, in which an unseen ship is a blank or is not there."""
    seen = {ship.id: ship for ship in battle.ships if ship.out != "removed"}
    roll, owner = ask.roll, seen.get(ask.roll.owner)
    if owner is None or owner.masked or (roll.secret and owner.side not in sides):
        return None
    if not seen.keys() >= set(ask.ships):  # it must still be rolled, but not at whom
        blind = replace(roll, label=roll.blind or roll.label, target=NOBODY)
        return Call(title(battle, blind), str(roll.thrown))
    if any(seen[ship].masked for ship in ask.ships):  # modifiers and odds would tell its figures
        return Call(ask.title, str(roll.thrown))
    dice = dice_in_hand(roll) if ask.need else formula(roll)  # a need counts the modifiers
    return Call(ask.title, dice, ask.need, None if ask.chance is None else float(ask.chance))


def _entries(play: Play, battle: Battle, latest: int | None) -> tuple[Entry, ...]:
    """The last of the log that the players may see, with no working that is an enemy's."""
    real, ask = play.battle, asked(play)
    sides, sharing = players_sides(real), confidants(real)
    veiled = {ship.id for ship in battle.ships if ship.masked}

    def allowed(entry: Entry) -> bool:
        if sharing or not sides:
            return entry.is_for(sharing)
        return entry.audience is None or sides.issubset(entry.audience)

    def plain(entry: Entry) -> Entry:
        ours = all(real.ships[ship].side in sides for ship in entry.ships)
        if (ours or real.show_figures) and veiled.isdisjoint(entry.ships):
            return replace(entry, audience=None)
        return replace(entry, audience=None, working="", faces=())

    pending = with_audiences(list(ask.so_far), real, real) if ask else []
    newest_first = filter(allowed, chain(reversed(pending), reversed(play.log)))
    return tuple(reversed([plain(entry) for entry in islice(newest_first, latest)]))


def audience(play: Play, latest: int | None = 200) -> Audience:
    """What the players may know, with the `latest` entries that they may see, or all."""
    play = on_show(play)
    real, ask = play.battle, asked(play)
    battle = _public(real)
    entries = _entries(play, battle, latest)
    if awaited(play) in unseen_by_players(real):  # the phase would tell what it is about to do
        return Audience(replace(battle, phase=""), entries)
    waiting = engine.decision(real)
    choosing = waiting and not waiting.referee and real.ships[waiting.ship].on_board
    acting = awaited(play) if choosing else NOBODY
    return Audience(battle, entries, acting, _call(ask, battle, confidants(real)) if ask else None)
