"""Exatmo Vehicle Combat: duels without a map, won by crippling systems."""

from shipyard_gui.rules.book import Book
from shipyard_gui.rules.registry import TITLES

from .bot.captain import choose_order
from .combat.combat import ExatmoCombat
from .crew import ExatmoCrewing
from .design.designer import ExatmoDesigning
from .design.fields import BOOK_ID
from .display.board import ExatmoDisplay
from .display.paper import ExatmoPaper
from .gm import ExatmoGmEdits
from .missions import ExatmoMissions
from .repairs import ExatmoRepairs
from .saving import ExatmoSaving
from .secrets import ExatmoSecrets

BOOK = Book(
    id=BOOK_ID,
    title=TITLES[BOOK_ID],
    prefix="EX",
    summary="ECM, salvoes, rams and boarding, with damage system by system."
    " Position has no effect.",
    credit="Exatmo Vehicle Combat, from EXP, The Game of Technological Chaos,"
    " by Hugh MacLeod (CC BY-SA 4.0).",
    design=ExatmoDesigning(),
    combat=ExatmoCombat(),
    gm=ExatmoGmEdits(),
    secrets=ExatmoSecrets(),
    repairs=ExatmoRepairs(),
    saving=ExatmoSaving(),
    display=ExatmoDisplay(),
    paper=ExatmoPaper(),
    bot=choose_order,
    missions=ExatmoMissions(),
    crew=ExatmoCrewing(),
    has_map=False,
)
