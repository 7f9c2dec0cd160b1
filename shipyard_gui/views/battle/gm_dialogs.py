"""The GM's overrides that need a few answers first."""

from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ...controllers.battle import BattleController
from ...play.game import fresh_seed
from ...play.gm_commands import FreeRoll, TiltRoll
from ...rules.battle.changes.setting import EndBattle, PutMarker, SetBattle, SetRulings
from ...rules.battle.state import Marker, MarkerKind
from ...rules.design.fields import (
    Choice,
    DiceText,
    Field,
    Number,
    Option,
    Switch,
    options,
)
from ...rules.design.ship import NAME, NOTES
from ...rules.dice.tilts import MOST_BONUS, MOST_BONUS_DICE, ROLL_KINDS, Tilt
from ...rules.values import NOBODY, Table
from ..asking import REASON, FormDialog


def _ships(controller: BattleController) -> tuple[Option, ...]:
    return tuple(Option(ship.id, ship.name) for ship in controller.battle.ships if ship.on_board)


def rulings(parent: QWidget, controller: BattleController) -> None:
    now, book = controller.battle.rulings, controller.book

    def accept(values: Table) -> None:
        changed = Table({key: value for key, value in values.items() if value != now[key]})
        if changed and controller.book is book:
            controller.edit(SetRulings(changed))

    fields = tuple(replace(field, default=now[field.key]) for field in book.combat.rulings)
    note = "Where the book is silent or offers a choice. Point at one for its reason."
    FormDialog(parent, f"{book.title} rulings", fields, "Apply", accept, note)


def notes(parent: QWidget, controller: BattleController) -> None:
    battle = controller.battle
    fields = (
        Field("name", "Name", NAME, battle.name),
        Field("briefing", "Briefing", NOTES, battle.briefing, help="Everybody may see this."),
        Field("notes", "GM's notes", NOTES, battle.notes, help="The players never see these."),
    )

    def accept(values: Table) -> None:
        changed: list[Any] = [field.key for field in fields if values[field.key] != field.default]
        controller.edit(*(SetBattle(key, values[key]) for key in changed))

    FormDialog(parent, "Name and notes", fields, "Apply", accept)


def next_roll(parent: QWidget, controller: BattleController, ship: int = NOBODY) -> None:
    forces = (Option(None, "As the dice fall"), Option("success", "Success, or the highest"))
    kinds = tuple(Option(kind, f"The next {words}") for kind, words in ROLL_KINDS.items())
    fields = (
        Field("bonus", "Modifier", Number(-MOST_BONUS, MOST_BONUS), 0, help="Above zero helps."),
        Field(
            "dice",
            "Bonus dice",
            Number(-MOST_BONUS_DICE, MOST_BONUS_DICE),
            0,
            help="Below zero, penalty dice. Beside a lone die, the best or the worst counts.",
        ),
        Field(
            "force", "Result", Choice((*forces, Option("failure", "Failure, or the lowest"))), None
        ),
        Field(
            "ship", "Whose roll", Choice((Option(NOBODY, "Anybody's"), *_ships(controller))), ship
        ),
        Field("roll", "Which roll", Choice(kinds), "any"),
        REASON,
    )

    def accept(values: Table) -> None:
        tilt = Tilt(values["ship"], values["bonus"], values["dice"], values["force"])
        if tilt != Tilt(tilt.ship) and (tilt.ship == NOBODY or controller.ship(tilt.ship)):
            controller.send(TiltRoll(replace(tilt, roll=values["roll"]), values["reason"]))

    FormDialog(parent, "Tilt the next roll", fields, "Apply", accept)


def give_reason(parent: QWidget, controller: BattleController, place: int) -> None:
    entry = controller.play.log[place]

    def accept(values: Table) -> None:
        if controller.play.log.since(place)[:1] == [entry]:
            controller.give_reason(place, values["reason"])

    FormDialog(
        parent, "Reason", (replace(REASON, default=entry.working),), "Apply", accept, entry.text
    )


def end_battle(parent: QWidget, controller: BattleController) -> None:
    sides = (
        Option(i, f"Victory for {side.name}") for i, side in enumerate(controller.battle.sides)
    )
    fields = (Field("winner", "Result", Choice((Option(NOBODY, "A draw"), *sides)), NOBODY), REASON)

    def accept(values: Table) -> None:
        controller.edit(EndBattle(values["winner"]), reason=values["reason"])

    FormDialog(parent, "End the battle", fields, "End it", accept)


def edit_marker(parent: QWidget, controller: BattleController, marker: Marker) -> None:
    """For one on the board, or a new one."""
    fields = (
        Field("text", "Text", NAME, marker.text),
        Field("kind", "Kind", Choice(options(*get_args(MarkerKind))), marker.kind),
        Field("radius", "Radius of scenery", Number(0, 20, "hexes"), marker.radius),
        Field("hidden", "Hidden from the players", Switch(), marker.hidden),
    )

    def accept(values: Table) -> None:
        new = replace(marker, **values)
        if new.kind == "label" and not new.text.strip():
            new = replace(new, text="Label")
        controller.edit(PutMarker(marker, new))

    note = "Ships fly and fire through scenery as if it were not there."
    FormDialog(parent, "Label or scenery", fields, "Put it on the board", accept, note)


def free_roll(parent: QWidget, controller: BattleController) -> None:
    def accept(values: Table) -> bool:
        secret = not (controller.seen or values.get("shown", True))
        if controller.send(FreeRoll(values["dice"], fresh_seed(), secret)):
            entry = controller.game.play.log[-1]
            dialog.note.setText(f"{entry.text}\n{entry.working}")
        return False

    note = "Any dice, such as 2d6, d%, 1d20+1d4-2 or 4d6kh3.\nThe result goes into the log."
    fields = [Field("dice", "Dice", DiceText(odds=False), "2d6")]
    if not controller.seen:
        fields.append(Field("shown", "Show it to the players", Switch(), False))
    dialog = FormDialog(parent, "Roll dice", tuple(fields), "Roll", accept, note)
    dialog.cancel.setText("Close")
