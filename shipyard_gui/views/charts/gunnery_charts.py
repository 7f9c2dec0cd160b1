"""Turns the fire of some duels into the designer's three charts."""

from math import ceil

from ...analysis.gunnery import Fire, Stretch, at_range
from ...rules.dice.working import percent
from ...rules.values import counted
from .chart import Chart, Series, round_step

Fires = list[tuple[str, Fire]]  # each with its name in the legend

_MOST_BARS = 10
_RANGE, _ANY_RANGE = "Range (hexes)", "At any range"


def range_matters(fires: Fires) -> bool:
    return any(len(fire) > 1 for _, fire in fires)


def reach(fire: Fire) -> int:
    """The farthest range at which anything can be fired."""
    return max((stretch.far for stretch in fire if stretch.hits), default=0)


def _ranges(fires: Fires) -> range:
    """From 0 to a little past the last range at which anything changes."""
    return range(max(fire[-1].near for _, fire in fires) + 2)


def _hexes(count: int) -> str:
    return f"At {counted(count, 'hex', 'hexes')}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _hits_text(stretch: Stretch) -> str:
    if len({chance for _, chance in stretch.hits}) == 1:
        return percent(stretch.best_hit)
    hits = ", ".join(f"{name} {percent(chance)}" for name, chance in dict(stretch.hits).items())
    return hits or "out of reach"


def hit_chart(fires: Fires) -> Chart:
    if not range_matters(fires):
        return _hits_by_weapon(fires)
    series = tuple(
        Series(name, tuple(100 * at_range(fire, x).best_hit for x in _ranges(fires)), style)
        for style, (name, fire) in enumerate(fires)
    )

    def readout(x: int) -> list[str]:
        return [_hexes(x), *(f"{name}: {_hits_text(at_range(fire, x))}" for name, fire in fires)]

    return Chart(_RANGE, "Best hit chance (%)", series, readout, steps=True, top=100)


def _hits_by_weapon(fires: Fires) -> Chart:
    """Weapons whose names differ only in brackets stand side by side."""
    chances = [(name, {w.partition(" (")[0]: p for w, p in fire[0].hits}) for name, fire in fires]
    weapons = tuple({weapon: None for _, hits in chances for weapon in hits}) or ("No weapons",)
    series = tuple(
        Series(name, tuple(100 * hits.get(weapon, 0) for weapon in weapons), style)
        for style, (name, hits) in enumerate(chances)
    )

    def readout(x: int) -> list[str]:
        found = ((name, hits.get(weapons[x])) for name, hits in chances)
        return [weapons[x], *(f"{n}: {'none' if p is None else percent(p)}" for n, p in found)]

    return Chart(_ANY_RANGE, "Hit chance (%)", series, readout, bars=weapons, top=100)


def damage_chart(fires: Fires, unit: str) -> Chart:
    ranged = range_matters(fires)
    xs = _ranges(fires) if ranged else range(1)
    volleys = [(name, [at_range(fire, x).volley for x in xs]) for name, fire in fires]
    series = tuple(
        Series(name, tuple(odds.mean if odds else 0 for odds in each), style)
        for style, (name, each) in enumerate(volleys)
    )

    def readout(x: int) -> list[str]:
        lines = (
            f"{name}: {odds.mean_text + odds.out_text if (odds := each[x]) else 'out of reach'}"
            for name, each in volleys
        )
        return [f"{_hexes(x) if ranged else _ANY_RANGE}: mean {unit} a round", *lines]

    title = f"{_capital(unit)} a round"
    if ranged:
        return Chart(_RANGE, title, series, readout, steps=True)
    return Chart("", title, series, readout, bars=(_ANY_RANGE,))


def spread_chart(fires: Fires, unit: str, hexes: int) -> Chart:
    """The first bar is for no damage at all, and the last takes in any rare extremes."""
    volleys = [(name, at_range(fire, hexes).volley) for name, fire in fires]
    spreads = [odds.spread if odds else {0: 1.0} for _, odds in volleys]
    most = max(odds.reached(0.005) if odds else 0 for _, odds in volleys)
    width = round(round_step(max(most, _MOST_BARS), _MOST_BARS))
    last = max(1, ceil(most / width))
    shares = [[0.0] * (last + 1) for _ in spreads]
    for share, spread in zip(shares, spreads, strict=True):
        for harm, chance in spread.items():
            share[min(max(ceil(harm / width), 0), last)] += chance
    names = ["0", *(f"{'≤' * (width > 1)}{x * width:,}" for x in range(1, last + 1))]
    spans = ["0", *(f"{(x - 1) * width + 1:,} to {x * width:,}" for x in range(1, last + 1))]
    spans = spans if width > 1 else names.copy()
    if max(map(max, spreads)) > last * width:
        names[-1], spans[-1] = (f"{(last - 1) * width + 1:,}{more}" for more in ("+", " or more"))
    series = tuple(
        Series(name, tuple(100 * chance for chance in shares[style]), style)
        for style, (name, _) in enumerate(volleys)
    )

    def readout(x: int) -> list[str]:
        lines = (
            f"{name}: {odds.chance_text(share[x]) if odds else 'out of reach'}"
            for (name, odds), share in zip(volleys, shares, strict=True)
        )
        return [f"{spans[x]} {unit}", *lines]

    return Chart(f"{_capital(unit)} in a full round", "Chance (%)", series, readout, bars=(*names,))
