"""ZeroSpace 3e starship combat. The rules as played are in docs/zerospace.md."""

from ...book import Book
from .bot import bot
from .combat import ZeroSpaceCombat
from .design import ZeroSpaceDesign
from .display import ZeroSpaceDisplay
from .paper import ZeroSpacePaper
from .spec import ID

BOOK = Book(
    id=ID,
    title="ZeroSpace",
    prefix="ZS",
    summary="Quick space opera: opposed 2d6 rolls, five range bands and chases.",
    credit="ZeroSpace 3e, © 2016–2019 Brandon Blackmoor, CC BY-SA 4.0.",
    design=ZeroSpaceDesign(),
    combat=ZeroSpaceCombat(),
    gm=ZeroSpaceCombat(),
    secrets=ZeroSpaceCombat(),
    repairs=ZeroSpaceCombat(),
    saving=ZeroSpaceCombat(),
    display=ZeroSpaceDisplay(),
    paper=ZeroSpacePaper(),
    bot=bot,
)
