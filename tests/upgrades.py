"""The designs that must never be worth less than a given one."""

from collections.abc import Iterable, Iterator

from shipyard_gui.rules.design import hangars, modules
from shipyard_gui.rules.design.catalogue import Addition, catalogue
from shipyard_gui.rules.design.classes import RATING_FIELDS
from shipyard_gui.rules.design.fields import Field, Figures, Number
from shipyard_gui.rules.design.fitting import Fit, fit_of, fittings, listing
from shipyard_gui.rules.design.hulls import Gear
from shipyard_gui.rules.design.modules import Column
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.registry import book


def _only_helps(columns: Iterable[Field], module: Figures) -> bool:
    """Whether it does some good in a fight, and no harm."""
    gains = [
        -module.get(column.key, 0) if column.low else module.get(column.key, 0)
        for column in columns
        if isinstance(column, Column)
    ]
    return min(gains, default=0) >= 0 and any(gains)


def _loses_nothing(addition: Addition, fit: Fit) -> bool:
    if isinstance(addition.fitting, Gear):
        return True
    if addition.field.key == modules.KEY:
        assert addition.row is not None
        return _only_helps(listing(addition.field).columns, addition.row)
    return addition.field is not hangars.FIELD and not addition.replaces(fit)


def upgrades(design: Design, book_id: str) -> Iterator[tuple[str, Design]]:
    """Every design that is one step better and gives nothing up, with the name of the step.

    Those are a part of the catalogue, a point of a rating, and a grade of crew. Room is no bar.
    """
    fit = fit_of(design, book_id)
    for addition in catalogue(book_id):
        if not addition.refusal(fit) and _loses_nothing(addition, fit):
            yield f"{addition.group}: {addition.name}", addition.added_to(fit)
    in_catalogue = [field for _, field in fittings(book_id)]
    for field in RATING_FIELDS:
        assert isinstance(field.kind, Number)
        value = getattr(design.ratings, field.key)
        if field not in in_catalogue and value < field.kind.high:
            yield f"{field.label} rating +1", design.with_rating(field.key, value + 1)
    if (better := book(book_id).design.with_crew(design, 1)) != design:
        yield "A better crew", better
