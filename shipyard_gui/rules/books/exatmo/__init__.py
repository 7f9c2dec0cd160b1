"""Exatmo Vehicle Combat: duels without a map, won by crippling systems."""

from ...book import Book
from .bot import bot
from .combat import ExatmoCombat
from .design import ExatmoDesign
from .display import ExatmoDisplay
from .fields import BOOK_ID
from .paper import ExatmoPaper

BOOK = Book(
    id=BOOK_ID,
    title="Exatmo",
    prefix="EX",
    summary="ECM, salvoes, rams and boarding, with damage system by system."
    " Position has no effect.",
    credit="Exatmo Vehicle Combat, from EXP, The Game of Technological Chaos,"
    " by Hugh MacLeod (CC BY-SA 4.0).",
    design=ExatmoDesign(),
    combat=ExatmoCombat(),
    gm=ExatmoCombat(),
    secrets=ExatmoCombat(),
    repairs=ExatmoCombat(),
    saving=ExatmoCombat(),
    display=ExatmoDisplay(),
    paper=ExatmoPaper(),
    bot=bot,
)
