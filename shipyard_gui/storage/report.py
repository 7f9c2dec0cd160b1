"""A battle's report in Markdown: the result, the goals, the losses and the log."""

import re
from itertools import groupby

from ..bidi import isolated
from ..play.copies import copy_of
from ..play.log import Entry
from ..play.state import Play
from ..rules.battle.ship import LOST, Ship
from ..rules.battle.state import Battle
from ..rules.registry import book
from ..rules.values import counted

_MARKUP = re.compile(r"[\\`*_<>|&~#$]|\](?=[(\[:])")
_LIST_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def _plain(text: str) -> str:
    """One line that Markdown shows as it was typed."""
    return _LIST_MARK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", isolated(" ".join(text.split()))))


def markdown(play: Play, players: bool = True) -> str:
    copy = copy_of(play, players, with_log=True)
    battle = copy.battle
    blocks = [f"# {_plain(battle.name)}", _result(battle)]
    if copy.mark:
        blocks.insert(1, f"> **{copy.mark}**")
    blocks += [_plain(line) for line in battle.briefing.splitlines() if line.strip()]
    if copy.goals:
        lines = (f"{battle.sides[goal.side].name} · {goal.words}" for goal in copy.goals)
        blocks += ["## Goals", "\n".join(f"- {_plain(line)}" for line in lines)]
    blocks += ["## Losses", _losses(battle), "## Ships", _ships(battle)]
    if copy.entries:
        blocks.append("## Log")
    for number, entries in groupby(copy.entries, lambda entry: entry.round):
        blocks += [f"### Round {number}" if number else "### Before the first round"]
        blocks += [_log(list(entries))]
    return "\n\n".join(blocks) + "\n"


def _result(battle: Battle) -> str:
    rules = f"{book(battle.book).title} rules"
    if battle.result:
        return f"**{_plain(battle.verdict)}** · {counted(battle.round, 'round')} · {rules}"
    stage = f"Unfinished, in round {max(1, battle.round)}" if battle.started else "Not yet begun"
    return f"**{stage}** · {rules}"


def _took_part(battle: Battle, side: int) -> list[Ship]:
    return [s for s in battle.ships if s.side == side and s.out not in ("removed", "waiting")]


def _losses(battle: Battle) -> str:
    lines = []
    for index, side in enumerate(battle.sides):
        if ships := _took_part(battle, index):
            lost = [f"{_plain(ship.name)} ({ship.out})" for ship in ships if ship.out in LOST]
            tally = f"{len(lost) or 'none'} of {counted(len(ships), 'ship')}"
            names = f": {', '.join(lost)}" if lost else ""
            lines.append(f"- {_plain(side.name)} lost {tally}{names}")
    return "\n".join(lines) or "No ship took part."


def _ships(battle: Battle) -> str:
    rules = book(battle.book)
    lines = ["| Side | Ship | Class | Fate | Condition |", "|---|---|---|---|---|"]
    for index, side in enumerate(battle.sides):
        for ship in _took_part(battle, index):
            fate = ship.out or ("survived" if battle.result else "in the fight")
            condition = "not known" if ship.masked else rules.display.status(battle, ship).summary
            cells = (side.name, ship.name, ship.design.class_name, fate, condition)
            lines.append(f"| {' | '.join(map(_plain, cells))} |")
    return "\n".join(lines)


def _log(entries: list[Entry]) -> str:
    """Each action, with its rolls and details under it."""
    lines, indent = [], ""
    for entry in entries:
        text = f"**{_plain(entry.text)}**" if entry.level == "alert" else _plain(entry.text)
        working = f" — {_plain(entry.working)}" if entry.working else ""
        lines.append(f"{'' if entry.level == 'line' else indent}- {text}{working}")
        if entry.level == "line":
            indent = "  "
    return "\n".join(lines)
