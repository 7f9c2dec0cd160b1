"""Random designs and fleets, and how bots fare with them: what points are fitted and held to."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import sqrt
from random import Random

from msgspec.structs import astuple, replace

from ..rules.battle.scenario import skirmish
from ..rules.battle.state import Battle
from ..rules.design import hangars
from ..rules.design.catalogue import Addition, catalogue
from ..rules.design.classes import CLASSES, RATING_FIELDS, WARSHIPS, Ratings
from ..rules.design.fitting import fit_of
from ..rules.design.hulls import Gear
from ..rules.design.points import points
from ..rules.design.ship import Design, template
from ..rules.registry import book
from ..rules.values import NOBODY
from .fights import Fights
from .forecast import ready

MOST_SHIPS = 4
Fleet = tuple[Design, ...]
Match = tuple[Fleet, Fleet]
Trial = tuple[Match, list[float]]  # and the score of each fight

FAIR, EVEN = 0.2, 0.05  # the target: a win chance within 20 points of a half, at 5% in points
_UNEVEN = 0.15  # in points, for a match that is fitted to: the fit must see what a lead is worth
_FIGHTS_EACH = 3  # of such a match: the first costs most, while the bots work their sums out
_FEWEST, _MOST = 16, 100  # fights, to tell whether a match is fair
_MOST_OF_A_PART = 8  # steps, in a specialist


def _any_line(book_id: str, random: Random) -> Addition:
    """Of the catalogue. A long list of weapons must not crowd out the rest."""
    racks: dict[str, list[Addition]] = {}
    for line in catalogue(book_id):
        if line.field is not hangars.FIELD:
            racks.setdefault(line.field.key, []).append(line)
    weights = [len(lines) ** 0.7 for lines in racks.values()]
    return random.choice(random.choices(list(racks.values()), weights)[0])


def _refitted(design: Design, book_id: str, random: Random) -> Design:
    """With a part or a few steps of one put in, or taken out. Room is no bar."""
    fit = fit_of(design, book_id)
    if fit.parts and random.random() < 0.3:
        return fit.less(random.choice(fit.parts), random.randint(1, 2)) or design
    line = _any_line(book_id, random)
    for _ in range(random.randint(1, 4 if isinstance(line.fitting, Gear) else 2)):
        if not line.refusal(fit):
            fit = fit_of(line.added_to(fit), book_id)
    return fit.design


def _specialised(design: Design, book_id: str, random: Random) -> Design:
    """As a player builds: some parts are stripped out, and the room is filled with a few others."""
    fit = fit_of(design, book_id)
    for _ in range(random.randint(1, 3)):
        if fit.parts:
            part = random.choice(fit.parts)
            less = fit.less(part, random.randint(1, fit.steps_in(part) or 1))
            fit = fit_of(less or fit.design, book_id)
    for _ in range(random.randint(2, 5)):
        line = _any_line(book_id, random)
        for _ in range(_MOST_OF_A_PART):
            if line.refusal(fit) or (fuller := fit_of(line.added_to(fit), book_id)).spare < 0:
                break
            fit = fuller
    return fit.design


def random_design(book_id: str, random: Random) -> Design:
    """A plain class, or one with other ratings, parts or crew. It carries no craft."""
    classes = list(WARSHIPS if random.random() < 0.92 else CLASSES)
    design = hangars.with_craft(template(random.choice(classes)), ())
    if random.random() < 0.15:
        return design
    if random.random() < 0.2:
        return _specialised(design, book_id, random)
    if random.random() < 0.6:
        for field in RATING_FIELDS:
            value = getattr(design.ratings, field.key) + round(random.gauss(0, 1.6))
            design = design.with_rating(field.key, max(1, value))
    for _ in range(random.choice((0, 0, 1, 2, 3, 5))):
        design = _refitted(design, book_id, random)
    if random.random() < 0.25:
        design = book(book_id).design.with_crew(design, random.choice((-1, 1, 1, 2, 3)))
    return design


def in_brief(design: Design) -> str:
    """Its class and ratings, which are all that `from_brief` gives back."""
    return f"{design.ship_class}: {' '.join(map(str, astuple(design.ratings)))}"


def from_brief(text: str) -> Design:
    name, _, ratings = text.partition(":")
    design = replace(template(name), ratings=Ratings(*map(int, ratings.split())))
    return hangars.with_craft(design, ())


def matches(
    designs: Sequence[Design], worth: Callable[[Design], float], within: float, random: Random
) -> Iterator[Match]:
    """Endless pairs of fleets with no design in common, the dearer at most `within` above."""
    values = [worth(design) for design in designs]

    def fleet(size: int) -> list[int]:
        if random.random() < 0.3:
            return [random.randrange(len(designs))] * size
        return random.choices(range(len(designs)), k=size)

    while True:
        ours, size = fleet(random.randint(1, MOST_SHIPS)), random.randint(1, MOST_SHIPS)
        total = sum(values[place] for place in ours)
        for theirs in (fleet(size) for _ in range(200)):
            ratio = sum(values[place] for place in theirs) / total
            if max(ratio, 1 / ratio) <= 1 + within:
                first, second = (tuple(designs[at] for at in side) for side in (ours, theirs))
                if set(first).isdisjoint(second):
                    yield first, second
                break


def endings(book_id: str, match: Match, random: Random) -> Iterator[Battle]:
    """Endless fights, each as a forecast would have it."""
    fights = Fights(ready(skirmish(book_id, match)))
    while True:
        yield fights.fight(random.random)


def score(end: Battle) -> float:
    """For the first fleet: 1 for a win, and a half for a draw."""
    winner = end.result.winner if end.result else NOBODY
    return 0.5 if winner == NOBODY else float(winner == 0)


def _by_points(
    book_id: str, designs: Sequence[Design], within: float, random: Random
) -> Iterator[Match]:
    return matches(designs, lambda design: points(design, book_id), within, random)


def trials(book_id: str, count: int, seed: str) -> list[Trial]:
    """Nearly even matches between new designs, for the fit."""
    random = Random(seed)
    designs = [random_design(book_id, random) for _ in range(count)]
    return [
        (match, [*map(score, islice(endings(book_id, match, random), _FIGHTS_EACH))])
        for match in islice(_by_points(book_id, designs, _UNEVEN, random), count)
    ]


def even_matches(book_id: str, refitted: bool, random: Random) -> Iterator[Match]:
    """Between new armed designs. Unless `refitted`, only their ratings differ from a class."""
    designs = (random_design(book_id, random) for _ in range(400 if refitted else 1200))
    armed = [each for each in designs if each.ratings.weapons and (refitted or not each.sections)]
    return _by_points(book_id, armed, EVEN, random)


def is_fair(book_id: str, match: Match, random: Random) -> bool:
    """It is fought until that is plain."""
    total = off = 0.0
    for runs, end in enumerate(islice(endings(book_id, match, random), _MOST), 1):
        total += score(end)
        off = abs(total / runs - 0.5)
        if runs >= _FEWEST and abs(off - FAIR) > 0.75 / sqrt(runs):
            break
    return off <= FAIR + 1e-9


def fair_matches(book_id: str, refitted: bool, count: int, seed: str) -> int:
    """How many of `count` matches that are even in points are fair."""
    random = Random(seed)
    found = islice(even_matches(book_id, refitted, random), count)
    return sum(is_fair(book_id, match, random) for match in found)
