"""ZeroSpace 3e starship combat. The rules as played are in docs/zerospace.md."""

from shipyard_gui.rules.book import Book
from shipyard_gui.rules.registry import TITLES

from .bot.captain import choose_order
from .combat.combat import ZeroSpaceCombat
from .combat.terrain import ZeroSpaceTerrain
from .crew import ZeroSpaceCrewing
from .design.designer import ZeroSpaceDesigning
from .design.fields import BOOK_ID
from .display.board import ZeroSpaceDisplay
from .display.paper import ZeroSpacePaper
from .gm import ZeroSpaceGmEdits
from .missions import ZeroSpaceMissions
from .repairs import ZeroSpaceRepairs
from .saving import ZeroSpaceSaving
from .secrets import ZeroSpaceSecrets

BOOK = Book(
    id=BOOK_ID,
    title=TITLES[BOOK_ID],
    prefix="ZS",
    summary="Quick space opera: opposed 2d6 rolls, five range bands and chases.",
    credit="ZeroSpace 3e, © 2016–2019 Brandon Blackmoor, CC BY-SA 4.0.",
    design=ZeroSpaceDesigning(),
    combat=ZeroSpaceCombat(),
    gm=ZeroSpaceGmEdits(),
    secrets=ZeroSpaceSecrets(),
    repairs=ZeroSpaceRepairs(),
    saving=ZeroSpaceSaving(),
    display=ZeroSpaceDisplay(),
    paper=ZeroSpacePaper(),
    bot=choose_order,
    missions=ZeroSpaceMissions(),
    terrain=ZeroSpaceTerrain(),
    crew=ZeroSpaceCrewing(),
)
