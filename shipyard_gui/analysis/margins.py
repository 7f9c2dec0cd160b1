"""How far a sampled figure may be from the true one, 19 times in 20."""

from math import sqrt

from ..rules.dice.working import percent

SURE = 1.96  # standard errors


def margin(count: float, samples: int) -> float:
    """From a share to the farther end of its Wilson interval: honest at 0% and 100% too."""
    share, padded = min(count / samples, 1), samples + SURE**2
    centre = (count + SURE**2 / 2) / padded
    return abs(centre - share) + SURE * sqrt(count * (1 - share) + SURE**2 / 4) / padded


def with_margin(count: float, samples: int) -> str:
    """41% ± 2."""
    return f"{percent(count / samples)} ± {max(1, round(100 * margin(count, samples)))}"
