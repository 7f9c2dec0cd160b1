"""The players' copy of a battle: all that their screen and their printouts are given."""

from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle import engine
from ..rules.battle.secrets import masked, unseen_by_all, view
from ..rules.battle.state import Battle, Side
from ..rules.dice.working import dice_in_hand, formula
from ..rules.values import NOBODY
from .flow import asked, with_audiences
from .log import Entry
from .state import Play
from .table_dice import Ask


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


def players_sides(battle: Battle) -> frozenset[int]:
    return frozenset(index for index, side in enumerate(battle.sides) if side.players)


def _public(battle: Battle, sides: frozenset[int]) -> Battle:
    seen = view(battle, sides)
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
    ships = [battle.ships[ship] for ship in ask.ships if ship < len(battle.ships)]
    if len(ships) < len(ask.ships) or any(ship.out == "removed" for ship in ships):
        return None
    owner = battle.ships[ask.roll.owner]
    if owner.masked or (ask.roll.secret and owner.side not in sides):
        return None
    dice = dice_in_hand(ask.roll) if ask.need else formula(ask.roll)  # a need counts the modifiers
    if any(ship.masked for ship in ships):  # modifiers and odds would give its figures away
        return Call(ask.title, str(ask.roll.thrown))
    return Call(ask.title, dice, ask.need, None if ask.chance is None else float(ask.chance))


def audience(play: Play, latest: int = 200) -> Audience:
    """What the players may know, with the `latest` entries that they may see."""
    real = play.battle
    sides = players_sides(real)
    battle = _public(real, sides)
    veiled = {ship.id for ship in battle.ships if ship.masked}
    ask = asked(play)

    def allowed(entry: Entry) -> bool:
        return entry.audience is None or not sides.isdisjoint(entry.audience)

    def plain(entry: Entry) -> Entry:
        shown = real.show_figures and veiled.isdisjoint(entry.ships)
        if shown or all(real.ships[ship].side in sides for ship in entry.ships):
            return replace(entry, audience=None)
        return replace(entry, audience=None, working="", faces=())

    pending = with_audiences(list(ask.so_far), real, real) if ask else []
    newest_first = filter(allowed, chain(reversed(pending), reversed(play.log)))
    entries = tuple(reversed([plain(entry) for entry in islice(newest_first, latest)]))
    waiting = engine.decision(real)
    awaited = waiting.ship if waiting else ask.roll.owner if ask else NOBODY
    if awaited in unseen_by_all(real, sides):  # the phase would tell what it is about to do
        return Audience(replace(battle, phase=""), entries)
    acting = awaited if waiting and real.ships[awaited].on_board else NOBODY
    return Audience(battle, entries, acting, _call(ask, battle, sides) if ask else None)
