"""The paper that pages are laid out for. Every length in this package is in points."""

from msgspec import Struct
from PySide6.QtCore import QLocale

from ..rules.values import Refused

MM = 72 / 25.4
SIZES = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}
SIZE_NAMES = {"a4": "A4", "letter": "Letter"}
USUAL_MARGIN, WIDEST_MARGIN = 12, 50  # millimetres
_LEAST_ROOM = (100 * MM, 140 * MM)
_FOOTER = 14

# The territories where Letter is the usual paper, by ISO 3166 code.
_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


class Paper(Struct, frozen=True):
    size: tuple[float, float]
    left: float
    top: float
    right: float
    bottom: float

    def __post_init__(self) -> None:
        if self.width < _LEAST_ROOM[0] or self.height < _LEAST_ROOM[1]:
            raise Refused("There is too little room: use larger paper or narrower margins.")

    @property
    def width(self) -> float:
        """Between the margins."""
        return self.size[0] - self.left - self.right

    @property
    def height(self) -> float:
        """From the top margin to the footer."""
        return self.size[1] - self.top - self.bottom - _FOOTER


def local_size() -> str:
    """The key of SIZES that is usual where the user lives."""
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER else "a4"


def named_paper(size: str | None = None, margins: tuple[float, ...] = (USUAL_MARGIN,) * 4) -> Paper:
    """Paper of one of SIZES, with left, top, right and bottom margins in millimetres."""
    return Paper(SIZES[size or local_size()], *(margin * MM for margin in margins))
