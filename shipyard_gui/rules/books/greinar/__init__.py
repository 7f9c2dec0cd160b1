"""Greinar: hex combat with armour plating and modules. docs/greinar.md gives its rules."""

from ...book import Book
from .bot import bot
from .combat import GreinarCombat
from .designing import GreinarDesigning
from .display import GreinarDisplay
from .fields import BOOK_ID
from .paper import GreinarPaper

BOOK = Book(
    id=BOOK_ID,
    title="Greinar",
    prefix="GR",
    summary="Move on hexes, wear through armour plating, then wreck modules one by one.",
    credit="After “Space Combat”, an article by Nonnib, 2007.",
    design=GreinarDesigning(),
    combat=GreinarCombat(),
    gm=GreinarCombat(),
    secrets=GreinarCombat(),
    repairs=GreinarCombat(),
    saving=GreinarCombat(),
    display=GreinarDisplay(),
    paper=GreinarPaper(),
    bot=bot,
)
