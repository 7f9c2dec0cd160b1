"""The printed pages: the record sheet, the crew's cards and the reference."""

from shipyard_gui.rules.book import Paper

from .cards import cards
from .reference import page
from .sheet import sheet


class ZeroSpacePaper(Paper):
    sheet = staticmethod(sheet)
    cards = staticmethod(cards)
    reference = staticmethod(page)
