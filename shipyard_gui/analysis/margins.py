"""How far a sampled figure may be from the true one, 19 times in 20."""

from math import sqrt

from ..rules.working import percent

SURE = 1.96  # standard errors


def margin(count: float, samples: int) -> float:
    """The margin of a share (Agresti and Coull), which stays honest at 0% and 100%."""
    padded = samples + SURE**2
    share = (count + SURE**2 / 2) / padded
    return SURE * sqrt(share * (1 - share) / padded)


def with_margin(count: float, samples: int) -> str:
    """41% ± 2."""
    return f"{percent(count / samples)} ± {max(1, round(100 * margin(count, samples)))}"
