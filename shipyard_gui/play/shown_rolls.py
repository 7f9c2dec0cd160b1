"""The log as the players' screen tells it: their dice, what those did, and what came after."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.secrets import players_sides
from ..rules.battle.state import Battle
from ..rules.dice.questions import ATTACK
from ..rules.dice.throws import Throw
from .log import Entry, by_action
from .tally import tally

_RULE = re.compile(r"(?:^| · )[A-Z]{2}-\d+(?:, [A-Z]{2}-\d+)*$")
_THROWN = re.compile(r"\(?(\d+)d(\d+)[^\[]*\[([\d ]+)\]")
_STALE_AFTER, _MOST_TOLD = 6, 14  # actions


class Dice(Struct, frozen=True):
    count: int
    sides: int
    throw: Throw

    def __str__(self) -> str:
        """As a log entry's working has them."""
        return f"{self.count}d{self.sides} [{self.throw}]"


@lru_cache(maxsize=1024)
def dice_in(working: str) -> tuple[Dice, ...]:
    """Those of each half of a roll. If only the sum was typed there are no faces."""
    found = []
    for count, sides, shown in _THROWN.findall(working):
        numbers = tuple(map(int, shown.split()))
        faces = numbers if len(numbers) > 1 or count == "1" else ()
        found.append(Dice(int(count), int(sides), Throw(sum(numbers), faces)))
    return tuple(found)


def own_dice(entry: Entry, ours: Sequence[bool]) -> str:
    """Of a roll with an enemy, the bare dice that the players threw, and none of its sum."""
    halves = zip(dice_in(entry.working), ours, strict=False) if entry.kind else ()
    return next((str(dice) for dice, own in halves if own), "")


class ShownRoll(Struct, frozen=True):
    who: str
    what: str  # "Attack"
    verdict: str  # "hit"
    success: bool
    good: bool | None  # for the players, if it concerns them
    dice: Dice | None
    attack: bool
    theirs: bool  # the dice are the players' own


class Line(Struct, frozen=True):
    text: str
    figures: str = ""
    alert: bool = False


class Story(Struct, frozen=True):
    """The last action in which the dice decided something, and what has happened since."""

    heading: str = ""
    rolls: tuple[ShownRoll, ...] = ()
    outcome: tuple[Line, ...] = ()
    since: tuple[Line, ...] = ()
    before: tuple[Line, ...] = ()


def _party(battle: Battle) -> set[int]:
    sides = players_sides(battle)
    return {ship.id for ship in battle.listed() if ship.side in sides}


def shown_roll(battle: Battle, entry: Entry, party: set[int]) -> ShownRoll:
    """An entry reads "Kestrel (Ada): Attack → Corvette 1: hit"."""
    text, _, verdict = entry.text.rpartition(": ")
    owner = entry.ships[0] if entry.ships else len(battle.ships)
    name = battle.ships[owner].name if owner < len(battle.ships) else ""
    named = re.match(rf"{re.escape(name)}(?: \((.*?)\))?: (.*?)(?: → .*)?$", text, re.DOTALL)
    who, what = (named[1] or name, named[2]) if named else ("", text)
    halves, success = dice_in(entry.working), bool(entry.success)
    theirs = owner in party
    if owner in party or party.isdisjoint(entry.ships):
        dice, good = halves[0] if halves else None, success if owner in party else None
    else:
        dice, good = halves[-1] if halves else None, not success
        theirs = len(halves) > 1 or entry.working == str(dice)  # they rolled against it
        if theirs:
            who, what = "", "Defence" if entry.kind == ATTACK else what
    return ShownRoll(who, what, verdict, success, good, dice, entry.kind == ATTACK, theirs)


def _lines(entries: Sequence[Entry]) -> list[Line]:
    """Repeats are counted, and the last one's figures stand."""
    lines = []
    for text, alike in groupby(entries, lambda entry: entry.text):
        *earlier, last = alike
        words = f"{text} ×{len(earlier) + 1}" if earlier else text
        lines.append(Line(words, _RULE.sub("", last.working), last.level == "alert"))
    return lines


def _in_brief(actions: Sequence[Sequence[Entry]]) -> tuple[Line, ...]:
    lines = []
    for action in actions[-_MOST_TOLD:]:
        if action[0].level == "line":
            lines.append(Line(action[0].text, tally(action).words))
        lines += _lines([entry for entry in action if entry.level == "alert"])
    return tuple(lines)


def story(battle: Battle, entries: Sequence[Entry]) -> Story:
    """With a party, only an action that they had a part in takes the stage."""
    party, actions = _party(battle), by_action(entries)
    for place in reversed(range(len(actions))[-_STALE_AFTER:]):
        head, *rest = action = actions[place]
        decided = [entry for entry in action if entry.success is not None]
        if decided and (not party or any(party.intersection(e.ships) for e in decided)):
            told = [entry for entry in rest if not entry.kind]
            alerts = [entry for entry in told if entry.level == "alert"]
            return Story(
                head.text if head.level == "line" else "",
                tuple(shown_roll(battle, entry, party) for entry in decided),
                tuple(_lines(alerts or told)),
                _in_brief(actions[place + 1 :]),
                _in_brief(actions[:place]),
            )
    return Story(since=_in_brief(actions))


def last_rolls(battle: Battle, entries: Sequence[Entry], ship: int) -> dict[str, ShownRoll]:
    """The latest of each person aboard a ship, in this round or the last. A salvo is one."""
    found: dict[str, ShownRoll] = {}
    for action in reversed(by_action(entries)):
        if action[-1].round < battle.round - 1:
            break
        own = [e for e in reversed(action) if e.success is not None and e.ships[:1] == (ship,)]
        rolls = [shown_roll(battle, entry, {ship}) for entry in own]
        salvo = tally(own)
        for roll in rolls:
            if roll.attack and salvo.shots > 1:
                struck = salvo.struck
                roll = replace(roll, verdict=salvo.words, success=struck, good=struck, dice=None)
            found.setdefault(roll.who, roll)
    return found
