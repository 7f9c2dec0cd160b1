"""EX-73: what a ship is worth, by the table in EXP's spacecraft chapter."""

from functools import lru_cache

from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.design.hulls import Cost
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.pools import parse_pool

from .fields import BOOK_ID
from .particulars import SMART_METAL

_FOR_EACH_HPS = {
    "artillery": 10_000,
    "grenades": 10_000,
    "bombs": 100_000,
    "naval_artillery": 1_000_000,
}
_SCALES = ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"))


@lru_cache(maxsize=512)
def value(design: Design) -> float:
    """Without its robots, its cargo space or our modules."""
    figures = fit_of(design, BOOK_ID).figures
    drive, ar = figures["exatmo_drive"], figures["hull_ar"]
    a_tonne = (
        (5000 if figures["hull_material"] == SMART_METAL else 1000) * ar
        + 10_000 * figures["inatmo_drive"]
        + 100_000 * drive**2
        + 100_000 * figures["special_drive"] ** 3
        + 25_000 * figures["fuel_months"]
        + 50_000 * drive * (figures["shields"] + figures["actives"])
    )
    total = figures["tonnes"] * a_tonne + 1_000_000 * figures["computer_level"] ** 2 + 10_000 * ar
    for system, price in _FOR_EACH_HPS.items():
        for row in figures[system]:
            pool = parse_pool(row["damage"])
            total += price * max(0, pool.count * pool.sides * pool.times + pool.plus)
    return total


def in_words(amount: float) -> str:
    """1.27B: three figures, as the book abbreviates them."""
    amount = float(f"{amount:.3g}")
    scale, letter = next((each for each in _SCALES if abs(amount) >= each[0]), (1, ""))
    return f"{amount / scale:,g}{letter}"


VALUE = Cost(
    "Value",
    value,
    in_words,
    help="What it costs in EXP, by that book's table: M is millions, and B billions.",
    rule="EX-73",
)
