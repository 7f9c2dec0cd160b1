"""Ships that go on from one battle to the next, with their damage, after any repairs."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..crew.absences import with_everybody_back
from ..design.classes import RATING_FIELDS
from ..design.fields import Option
from ..design.ship import NAME, Design
from ..registry import MODULES, book
from ..values import EMPTY, NOBODY, Table
from . import goals, mending, wings
from .scenario import new_battle, with_ships
from .ship import Ship
from .state import Battle

FULL_REFIT = "full refit"


def repairs(book_id: str) -> tuple[Option, ...]:
    """What may be done between battles, least first."""
    return (*book(book_id).repairs.options, Option(FULL_REFIT, "A full refit: as new"))


def usual_repair(book_id: str) -> str:
    """The least that mends anything, if the book has such."""
    return book(book_id).repairs.options[:2][-1].value


def survivors(battle: Battle) -> list[Ship]:
    """Craft that were aboard a ship go as it does."""
    gone = ("destroyed", "removed")
    return [ship for ship in battle.ships if battle.host(ship).out not in gone]


def usual_ships(battle: Battle) -> tuple[int, ...]:
    """The players' or, if no side is theirs, those of the sides that are still in the fight."""
    players = {place for place, side in enumerate(battle.sides) if side.players}
    sides = players or battle.sides_left()
    return tuple(ship.id for ship in survivors(battle) if owner(battle, ship) in sides)


def owner(battle: Battle, ship: Ship) -> int:
    """Whose it is afterwards. A prize is its captor's, unless that left it behind to an enemy."""
    ship = battle.host(ship)
    its_own = ship.captor == NOBODY or goals.is_left_behind(battle, ship)
    return ship.side if its_own else ship.captor


def with_carried(
    scenario: Battle,
    fought: Battle,
    old: Ship,
    repair: str,
    design: Design | None = None,
    figures: Table = EMPTY,
) -> Battle:
    """A scenario with one more ship: `old`, from a battle under the same book.

    It is repaired, then refitted if it has a new `design`, then given the GM's `figures`. What
    the players have not seen, a hidden ship or a reinforcement that never came, stays unseen.
    """
    rules, old = book(scenario.book), with_everybody_back(old, fought.book)
    if (side := owner(fought, old)) != old.side:
        old = replace(old, side=side, bot=fought.sides[side].bots, rolls=None)
    old = old.given_back()
    scenario = with_ships(scenario, old.design, old.side)
    new = replace(
        scenario.ships[-1],
        name=old.name,
        bot=old.bot,
        rolls=old.rolls,
        note=old.note,
        hidden=old.hidden,
        morale=old.morale,
    )
    if repair == FULL_REFIT:
        design = design or old.design
        scenario = scenario.put(replace(new, design=design, state=rules.combat.fresh(design)))
    else:
        kept = rules.repairs.carried_over(fought, old, repair)
        new = replace(new, state=kept.state, out=kept.out if kept.on_board else "")
        scenario = scenario.put(new)
        if design:
            scenario = rules.gm.refit(scenario, new, design)
    if figures:
        scenario = mending.with_figures(scenario, new.id, figures)
    if old.out == "waiting":
        scenario = scenario.put(replace(scenario.ships[-1], out="waiting", arrives=old.arrives))
    return scenario


def sequel(
    battle: Battle,
    ships: Sequence[int],
    repair: str,
    updates: Mapping[Design, Design] = {},
    figures: Mapping[int, Table] = {},
) -> Battle:
    """The next scenario, with these ships. `updates` gives the design that replaces another."""
    after = replace(
        new_battle(battle.book, _next_name(battle.name), battle.rulings),
        sides=battle.sides,
        real_dice=battle.real_dice,
        no_gm=battle.no_gm,
        points_limit=battle.points_limit,
        show_figures=battle.show_figures,
        actions=battle.actions,
    )
    places: dict[int, int] = {}  # each ship's new id, by its old
    for old in (battle.ships[ship] for ship in ships):
        if not (repair == FULL_REFIT and old.carrier in ships):  # its hangars are full again
            places[old.id] = len(after.ships)
            given = figures.get(old.id, EMPTY)
            after = with_carried(after, battle, old, repair, updates.get(old.design), given)
    for old in (battle.ships[ship] for ship in places):
        after = _with_its_wing(after, old, places, repair)
    return after


def _with_its_wing(after: Battle, old: Ship, places: Mapping[int, int], repair: str) -> Battle:
    """A carrier's craft start aboard it, and those that it lost stay lost. Other wings gather."""
    new = after.ships[places[old.id]]
    new = replace(new, launched=() if repair == FULL_REFIT else old.launched)
    if new.side == old.side:
        new = replace(new, wing=old.wing)
        carrier = after.ships[places[old.carrier]] if old.carrier in places else None
        if carrier and carrier.side == new.side and not new.out:
            new = replace(new, carrier=carrier.id, out="aboard")
        elif new.wing:
            new = replace(new, at=wings.craft_of(after.put(new), new)[0].at)
    return after.put(new)


def _next_name(name: str) -> str:
    stem, number = re.fullmatch(r"(.*?)(?: (\d{1,3}))?", name, re.DOTALL).groups()  # type: ignore[union-attr]
    return f"{stem[: NAME.longest - 5]} {int(number or 1) + 1}"


def differences(old: Design, new: Design, book_id: str) -> list[str]:
    """What differs between two designs, by the designer's names for it."""
    found = ["Class"] if (old.ship_class, old.own_class) != (new.ship_class, new.own_class) else []
    for field in RATING_FIELDS:
        if getattr(old.ratings, field.key) != getattr(new.ratings, field.key):
            found.append(field.label)
    for field in book(book_id).design.fields:
        if old.section(book_id).get(field.key) != new.section(book_id).get(field.key):
            found.append(field.label)
    for other in MODULES:
        if other != book_id and old.section(other) != new.section(other):
            found.append(f"{book(other).title} figures")
    if old.notes != new.notes:
        found.append("Notes")
    if old.picture != new.picture:
        found.append("Picture")
    return list(dict.fromkeys(found))
