"""What each roll of a handful did. It stays up until somebody gives the next order."""

import re
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from ...controllers.battle import BattleController
from ...play.commands import GiveOrder
from ...play.handfuls import Handful, Outcome, shown_log
from ...play.log import Entry
from ...play.state import Play
from ...rules.values import counted
from ..theme import colours
from ..widgets import Line, column, framed, scrolling
from .log_view import span

_RULE = re.compile(r"(^| · )[A-Z]{2}-\d\d\b")
_MARGIN = 10


def _effect(entry: Entry) -> str:
    figures = _RULE.sub("", entry.working).removeprefix(" · ")
    return f"{entry.text}: {figures}" if figures else entry.text


def _rows(outcomes: list[Outcome]) -> str:
    """Like rolls in a row that did nothing share a line."""
    look, rows = colours(), []
    named = len({outcome.purpose for outcome in outcomes}) > 1

    def likeness(each: tuple[int, Outcome]) -> object:
        number, outcome = each
        return number if outcome.effects else (outcome.purpose, outcome.result)

    for _, group in groupby(enumerate(outcomes, 1), likeness):
        numbers, alike = zip(*group, strict=True)
        first: Outcome = alike[0]
        colour = look.good if first.good else look.fair if first.effects else look.muted
        words = [span(", ".join(each.thrown for each in alike), look.text, 600)]
        words.append(span(first.result, colour, 600))
        if named:
            words.append(span(f"· {first.purpose}", look.muted))
        lines = [" ".join(words), *(span(_effect(each), look.muted) for each in first.effects)]
        place = f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
        rows.append(f'<tr><td align="right"><nobr>{span(place, look.muted)}</nobr></td>')
        rows.append(f'<td style="padding-left:6px">{"<br>".join(lines)}</td></tr>')
    summary = (entry for entry in outcomes[-1].followed if entry not in outcomes[-1].effects)
    closing = (span(_effect(entry), look.fair) for entry in summary if not entry.kind)
    return f"<table>{''.join(rows)}</table>{'<br>'.join(closing)}"


class HandfulResults(QFrame):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.setProperty("role", "results")
        self.title = Line(role="strong")
        self.rows = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.rows.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroller = scrolling(framed(column(self.rows)))
        self.setLayout(column(self.title, self._scroller, margin=_MARGIN, spacing=2))
        self._latest: Handful | None = None  # that has been asked for
        self._shown: Handful | None = None
        self._sides = controller.laptop.sides
        self._drawn: Play | None = None
        self.hide()

    def refresh(self) -> None:
        play, rolls = self.controller.play, self.controller.handful
        if play is self._drawn:
            return
        self._drawn = play
        history, sides = self.controller.game.play.history, self.controller.laptop.sides
        records = history[-1].records if history else ()  # none, after an undo to their start
        last = records[-1].command if records else None
        handed_over, self._sides = sides != self._sides, sides
        if handed_over or (isinstance(last, GiveOrder) and not last.by_bot):
            self._latest = self._shown = None
        waiting = rolls if rolls and rolls.size > 1 else None
        found = (each for each in (waiting, self._latest, self._shown) if each)
        with_outcomes = ((each, each.outcomes(shown_log(play))) for each in found)
        self._shown, outcomes = next((each for each in with_outcomes if each[1]), (None, []))
        self._latest = waiting or self._latest
        if shown := self._shown:
            ship = self.controller.ship(shown.coming[0].roll.owner)
            made = counted(len(outcomes), shown.noun)
            left = f" of {shown.size}" if len(outcomes) < shown.size else ""
            self.title.setText(f"{ship.name}: {made}{left}" if ship else made)
            self.rows.setText(_rows(outcomes))
            self.fit()
        self.setVisible(self._shown is not None)

    def fit(self) -> None:
        """As high as its rows, up to two fifths of the column."""
        if self._shown and (holder := self.parentWidget()):
            rows = self.rows.heightForWidth(holder.width() - 2 * _MARGIN)
            wanted = rows + self.title.sizeHint().height() + 2 * _MARGIN + 6
            self.setFixedHeight(min(wanted, holder.height() * 2 // 5))
