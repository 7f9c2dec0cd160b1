"""New encounter, for the main window: whichever is chosen opens in a tab."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from ...model.library import Library
from ...play.state import Play
from ...rules.battle.state import Battle
from ...rules.design.ship import Design, OwnClass, ship_of, template
from ..page import Page
from .window import EncounterWindow, open_encounters


def _usual_party(library: Library, page: Page | None) -> Sequence[Design]:
    """The ship in view, or else the one that the user saved last."""
    if page and isinstance(design := page.document.value, Design):
        return [ship_of(design) if isinstance(design, OwnClass) else design]
    library.own_designs()
    newest_first = sorted(library.own, key=lambda entry: entry.saved, reverse=True)
    return [next((each.design for each in newest_first if each.design), template("Frigate"))]


def new_encounter(
    parent: QWidget, library: Library, page: Page | None, open_tab: Callable[[Play], Page]
) -> EncounterWindow:
    def edit(battle: Battle) -> Any:
        return open_tab(Play(battle))

    uses = (
        ("Edit", edit),
        ("Print…", lambda battle: edit(battle).print_out()),
        ("Play", lambda battle: edit(battle).controller.begin()),
    )
    return open_encounters(parent, library, _usual_party(library, page), uses)
