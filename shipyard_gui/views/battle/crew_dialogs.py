"""The GM's windows on a crew: what somebody tries, and who is at which post."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from ...controllers.battle import BattleController
from ...play.action_form import ActionForm, crewed_ships
from ...play.game import fresh_seed
from ...play.gm_commands import TryAction
from ...rules.battle.changes import Change
from ...rules.battle.changes.crew import DropAction, KeepAction, SetAbsent, SetPosts
from ...rules.battle.ship import Ship
from ...rules.crew.absences import with_everybody_back
from ...rules.crew.stations import stations
from ...rules.dice.sources import Scribe
from ...rules.values import NOBODY, Refused, Table
from ..asking import Asking
from ..form import Form
from ..post_ticks import PostNames, PostTicks
from ..typed import all_typed
from ..widgets import STRETCH, Line, add_action, button, column, label, letters, literal, row


class TryDialog(Asking):
    def __init__(self, parent: QWidget, controller: BattleController, picks: ActionForm) -> None:
        self.controller, self.picks = controller, picks
        self.form = Form()
        self.form.edited.connect(self._pick)
        self.keep = button("Keep it without rolling", self._keep)
        self.forget = button("Forget this action", self._forget)
        body = column(self.form, row(self.keep, self.forget, STRETCH), STRETCH, spacing=10)
        super().__init__(parent, "Try anything", body, "Roll", self._roll, width=62, lines=35)
        self._show()
        self.show()
        self.form.editors["name"].widget.setFocus()

    def _show(self) -> None:
        self.form.set_fields(self.picks.fields)
        kept = [action.name for action in self.controller.battle.actions]
        self.keep.setVisible(self.picks.keeps)
        self.forget.setVisible(self.picks.values.get("known") in kept)

    def _pick(self, key: str, value: Any) -> None:
        self.picks = self.picks.with_pick(key, value)
        self._show()

    @property
    def _stale(self) -> bool:
        """Whether the scenario has gone over to another book meanwhile."""
        return self.controller.battle.book != self.picks.battle.book

    def _keep(self) -> None:
        if all_typed(self) and (self._stale or self.controller.edit(KeepAction(self.picks.action))):
            self.accept()

    def _forget(self) -> None:
        self.controller.edit(DropAction(self.picks.values["known"]))
        self.accept()

    def _roll(self) -> bool:
        picks = self.picks
        who, keep = picks.values["who"], picks.keeps
        command = TryAction(picks.ship.id, who, picks.action, picks.aim, fresh_seed(), keep)
        return self._stale or self.controller.send(command)


def try_anything(parent: QWidget, controller: BattleController, ship: int = NOBODY) -> None:
    try:
        TryDialog(parent, controller, ActionForm(controller.battle, Table(ship=ship)))
    except Refused as error:
        controller.refused.emit(str(error))


class _PostsRow(QWidget):
    def __init__(self, dialog: "PostsDialog", who: str) -> None:
        super().__init__()
        self.ticks = PostTicks(dialog.controller.book.crew.posts)
        self.ticks.ticked.connect(partial(dialog.tick, who))
        self.absent, self.swap = QCheckBox("Absent"), QPushButton("Swap with")
        self.absent.setAccessibleName(f"{who} is absent")
        self.absent.clicked.connect(lambda absent: dialog.set_absent(who, absent))
        self.swap.setAutoDefault(False)
        self.swap.setProperty("role", "small")
        self.swap.setMenu(menu := QMenu(self.swap))
        for other in dialog.posts:
            if other != who:
                add_action(menu, literal(other), partial(dialog.swap, who, other))
        self.swap.setEnabled(not menu.isEmpty())
        self.ends = QWidget()
        self.ends.setLayout(row(self.swap, self.absent, spacing=10))
        self.ends.setFixedWidth(letters(self, 26))
        self.setLayout(layout := row(Line(who, "strong"), self.ticks, self.ends, spacing=0))
        layout.setStretch(0, 1)


class PostsDialog(Asking):
    """Nothing changes until it is applied, so no post is empty while two people swap."""

    def __init__(self, parent: QWidget, controller: BattleController, ship: Ship) -> None:
        self.controller, self._ship, battle = controller, ship, controller.battle
        aboard = stations(battle, with_everybody_back(ship, battle.book))
        self._book, self._was = battle.book, {s.who: {p.key for p in s.posts} for s in aboard}
        self.posts = dict(self._was)
        self.absent = {who for who in self.posts if ship.crew.is_absent(who)}
        self.rows = {who: _PostsRow(self, who) for who in self.posts}
        after = next(iter(self.rows.values())).ends.maximumWidth()
        names = PostNames(controller.book.crew.posts, after)
        self.faults = label(role="error", wrap=True)
        note = label("Somebody absent holds no post. Tick another to stand in.", "muted", wrap=True)
        body = column(note, names, *self.rows.values(), self.faults, STRETCH, spacing=4)
        lines = 13 + round(1.8 * len(self.rows))
        super().__init__(parent, f"Crew of {ship.name}", body, "Apply", self._apply, 66, lines)
        self._show()
        self.show()

    def tick(self, who: str, post: str, held: bool) -> None:
        self.posts[who] = self.posts[who] | {post} if held else self.posts[who] - {post}
        self._show()

    def swap(self, who: str, other: str) -> None:
        self.posts[who], self.posts[other] = self.posts[other], self.posts[who]
        self._show()

    def set_absent(self, who: str, absent: bool) -> None:
        self.absent = self.absent | {who} if absent else self.absent - {who}
        self._show()

    def _changes(self) -> list[Change]:
        ship, changes = self._ship, list[Change]()
        for who, posts in self.posts.items():
            away = ship.crew.is_absent(who)
            if away and (posts != self._was[who] or who not in self.absent):
                changes.append(SetAbsent(ship.id, who, on=False))
                away = False
            if posts != self._was[who]:
                changes.append(SetPosts(ship.id, who, tuple(sorted(posts))))
            if who in self.absent and not away:
                changes.append(SetAbsent(ship.id, who, on=True))
        return changes

    def _show(self) -> None:
        for who, line in self.rows.items():
            line.ticks.show_posts(who, self.posts[who])
            line.ticks.setEnabled(who not in self.absent)
            line.absent.setChecked(who in self.absent)
        self.faults.setText("\n".join(self._new_faults()))

    def _new_faults(self) -> list[str]:
        """What the book would have to say of the crew as it is ticked."""
        battle, faults = self.controller.battle, self.controller.book.design.faults
        try:
            for change in self._changes():
                battle = change.apply(battle, Scribe())
        except Refused as error:
            return [str(error)]
        known = faults(with_everybody_back(self._ship, self._book).design)
        return [fault for fault in faults(battle.ships[self._ship.id].design) if fault not in known]

    def _apply(self) -> bool:
        return self.controller.battle.book != self._book or self.controller.edit(*self._changes())


def posts(parent: QWidget, controller: BattleController, ship: int = NOBODY) -> None:
    """Of that ship or, with none, of the party's."""
    battle = controller.battle
    chosen = controller.ship(ship) or next(iter(crewed_ships(battle)), None)
    if chosen and stations(battle, chosen):
        PostsDialog(parent, controller, chosen)
    else:
        controller.refused.emit(
            "No crew is listed for that ship." if chosen else "Add a ship first."
        )
