"""Continue with these ships: which go on to the next battle, how repaired, and in what design."""

from ...controllers.battle import BattleController
from ...model.library import Library
from ...play.state import Play
from ...rules.battle import carry_over
from ...rules.battle.state import Battle
from ...rules.design.fields import Choice, Choices, Field, Option, Switch
from ...rules.design.ship import Design
from ...rules.values import Table
from ..asking import FormDialog
from ..page import Page

_NOTE = "Damage, ammunition and fuel carry over into a new battle. This one stays as it is."
_MOST_NAMED = 4  # differences, beside a tick


def _update_field(key: str, old: Design, new: Design, book_id: str) -> Field:
    differences = carry_over.differences(old, new, book_id)
    named = ", ".join(differences[:_MOST_NAMED])
    if len(differences) > _MOST_NAMED:
        named += " and more"
    return Field(
        key,
        f"Update {old.name}: {named}",
        Switch(),
        False,  # it may be the battle's design that is the newer, after the GM's edits
        topic="Different in your library",
        help=f"Ticked, it takes the library's design and keeps its damage. "
        f"What differs: {', '.join(differences)}.",
    )


class CarryOverDialog(FormDialog):
    def __init__(self, page: Page, controller: BattleController, library: Library) -> None:
        self._page, self._controller = page, controller
        battle = controller.battle
        left = carry_over.survivors(battle)
        updates = library.changed_designs(ship.design for ship in left)
        self._updates = {f"update {place}": pair for place, pair in enumerate(updates.items())}
        repairs = Choice(carry_over.repairs(battle.book))
        ships = Choices(tuple(Option(ship.id, ship.name) for ship in left))
        fields = (
            Field("repair", "In between", repairs, carry_over.usual_repair(battle.book)),
            Field("ships", "Ships", ships, carry_over.usual_ships(battle)),
            *(_update_field(key, *pair, battle.book) for key, pair in self._updates.items()),
        )
        title, verb = "Continue with these ships", "Set up the next battle"
        super().__init__(page, title, fields, verb, self._open_sequel, _NOTE)
        self.form.edited.connect(self._offer_for_picked_ships)
        self._offer_for_picked_ships()

    def _picked(self, battle: Battle) -> list[int]:
        """The battle may have gone on while this was open."""
        left = carry_over.survivors(battle)
        return [ship.id for ship in left if ship.id in self.form.values["ships"]]

    def _offer_for_picked_ships(self) -> None:
        battle = self._controller.battle
        going = {battle.ships[ship].design for ship in self._picked(battle)}
        for key, (old, _) in self._updates.items():
            self.form.editors[key].widget.setEnabled(old in going)

    def _open_sequel(self, values: Table) -> None:
        battle = self._controller.battle
        updates = dict(pair for key, pair in self._updates.items() if values[key])
        sequel = carry_over.sequel(battle, self._picked(battle), values["repair"], updates)
        self._page.opening.emit(Play(sequel))


def ask(page: Page, controller: BattleController, library: Library) -> None:
    """A battle has one such window. Asking again brings it forward."""
    shown = (dialog for dialog in page.findChildren(CarryOverDialog) if dialog.isVisible())
    dialog = next(shown, None) or CarryOverDialog(page, controller, library)
    dialog.raise_()
    dialog.activateWindow()
