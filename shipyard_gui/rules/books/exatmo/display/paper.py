"""The printed pages: the record sheet, the crew's cards and the reference."""

from shipyard_gui.rules.book import Paper

from .cards import cards
from .reference import page
from .sheet import sheet
from .slip import slip


class ExatmoPaper(Paper):
    sheet = staticmethod(sheet)
    cards = staticmethod(cards)
    slip = staticmethod(slip)
    reference = staticmethod(page)
