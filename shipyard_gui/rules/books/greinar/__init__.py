"""Greinar: hex combat with armour plating and modules. docs/greinar.md gives its rules."""

from shipyard_gui.rules.book import Book
from shipyard_gui.rules.registry import TITLES

from .bot.captain import choose_order
from .combat.combat import GreinarCombat
from .combat.terrain import GreinarTerrain
from .crew import GreinarCrewing
from .design.designer import GreinarDesigning
from .design.fields import BOOK_ID
from .display.board import GreinarDisplay
from .display.paper import GreinarPaper
from .gm import GreinarGmEdits
from .missions import GreinarMissions
from .repairs import GreinarRepairs
from .saving import GreinarSaving
from .secrets import GreinarSecrets

BOOK = Book(
    id=BOOK_ID,
    title=TITLES[BOOK_ID],
    prefix="GR",
    summary="Move on hexes, wear through armour plating, then wreck modules one by one.",
    credit="After “Space Combat”, an article by Nonnib, 2007.",
    design=GreinarDesigning(),
    combat=GreinarCombat(),
    gm=GreinarGmEdits(),
    secrets=GreinarSecrets(),
    repairs=GreinarRepairs(),
    saving=GreinarSaving(),
    display=GreinarDisplay(),
    paper=GreinarPaper(),
    bot=choose_order,
    missions=GreinarMissions(),
    terrain=GreinarTerrain(),
    crew=GreinarCrewing(),
)
