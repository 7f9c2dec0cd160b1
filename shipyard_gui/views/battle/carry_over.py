"""Continue with these ships: which go on to the next battle, how repaired, and in what design."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QMenu

from ...campaign.homecoming import founded
from ...controllers.battle import BattleController
from ...model.library import Library
from ...play.state import Play
from ...rules.battle import carry_over
from ...rules.battle.state import Battle
from ...rules.design.fields import Choice, Choices, Field, Option, Switch
from ...rules.design.ship import Design
from ...rules.values import NOBODY, Refused, Table
from ..asking import FormDialog
from ..mending import MendingDialog
from ..page import Page
from ..widgets import STRETCH, add_action, button, literal, menu_button, row, tip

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
        self._figures: dict[int, Table] = {}
        self._add_buttons()
        self.form.edited.connect(self._offer_for_picked_ships)
        self._offer_for_picked_ships()

    def _add_buttons(self) -> None:
        by_hand = menu_button("Repair by hand", self._list_ships)
        by_hand.setToolTip(tip("Set one ship's damage and stores yourself, after those repairs."))
        campaign = button("Start a campaign with them", self._found_campaign)
        campaign.setToolTip(
            tip("One file that keeps these ships and their people from week to week.")
        )
        layout = self.form.parentWidget().layout().itemAt(0)  # type: ignore[union-attr]
        assert isinstance(layout, QBoxLayout)
        layout.insertLayout(layout.indexOf(self.form) + 1, row(by_hand, STRETCH, campaign))
        for each in (by_hand, campaign):
            each.show()  # or it would take no room until later
        self.fit()

    def _list_ships(self, menu: QMenu) -> None:
        battle = self._controller.battle
        for ship in self._picked(battle):
            add_action(menu, f"{literal(battle.ships[ship].name)}…", partial(self._repair, ship))

    def _repair(self, ship: int) -> None:
        def accept(values: Table) -> None:
            self._figures[ship] = Table({**self._figures.get(ship, {}), **values})

        MendingDialog(self, self._sequel([ship]), 0, accept)

    def _sequel(self, ships: list[int]) -> Battle:
        values = self.form.values
        updates = dict(pair for key, pair in self._updates.items() if values[key])
        battle = self._controller.battle
        return carry_over.sequel(battle, ships, values["repair"], updates, self._figures)

    def _found_campaign(self) -> None:
        battle = self._controller.battle
        ships = [ship for ship in self._picked(battle) if battle.ships[ship].carrier == NOBODY]
        try:
            campaign = founded(battle, self._sequel(ships), ships)
        except Refused as error:
            self.note.setText(str(error))
        else:
            self.accept()
            self._page.opening.emit(campaign)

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
        self._page.opening.emit(Play(self._sequel(self._picked(self._controller.battle))))


def ask(page: Page, controller: BattleController, library: Library) -> None:
    """A battle has one such window. Asking again brings it forward."""
    shown = (dialog for dialog in page.findChildren(CarryOverDialog) if dialog.isVisible())
    dialog = next(shown, None) or CarryOverDialog(page, controller, library)
    dialog.raise_()
    dialog.activateWindow()
