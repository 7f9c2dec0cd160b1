"""How closely a page is set. A sheet takes the most generous setting that costs no extra page."""

from msgspec import Struct

from .text import Style


class Density(Struct, frozen=True, cache_hash=True):
    body: Style
    strong: Style
    label: Style
    title: Style
    figure: Style
    box: float  # the side of a pencil box
    padding: float  # above and below a row
    gap: float  # between blocks


def _density(size: int, label: int, box: float, padding: float, gap: float) -> Density:
    body, strong, muted = Style(size), Style(size, True), Style(label, grey=70)
    return Density(
        body, strong, muted, Style(size + 1, True), Style(size + 2, True), box, padding, gap
    )


ROOMY = _density(9, 8, 16, 2.4, 13)
USUAL = _density(8, 7, 12.5, 1.5, 9)
TIGHT = _density(7, 7, 10.5, 0.8, 6)
