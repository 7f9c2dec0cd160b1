"""The league's cells. A book's module here, named by its id, has TACTICS and UPGRADES.

TACTICS maps a name to a tactic. UPGRADES maps a name to a function from a design to a better one,
or to None if it does not apply. BY_THE_BOOK, if there is one, maps an upgrade's name to the rule
that makes it cost points. RULINGS maps a tactic's name to any that it needs.
"""

from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace

from shipyard_gui.rules.design.classes import RATING_FIELDS, WARSHIPS
from shipyard_gui.rules.design.ship import template

from .games import match
from .lookahead import ROLLOUTS, look_ahead

CLASSES = tuple(WARSHIPS)
SIZES = (1, 3)
RANGES = (6, 9, 12, 15)
TACTIC_WINS, LOOK_AHEAD_WINS, UPGRADE_COSTS, CAPPED = 0.60, 0.65, 3, 0.02  # each at most


def _one_more(field):
    def upgrade(design):
        now = getattr(design.ratings, field.key)
        return design.with_rating(field.key, now + 1) if now < field.kind.high else None

    return upgrade


def entries(rules):
    """A book's tactics and upgrades. One more point of each rating is an upgrade in every book."""
    name = f"{__package__}.{rules}"
    module = import_module(name) if find_spec(name) else None
    ratings = {f"{field.key} +1": _one_more(field) for field in RATING_FIELDS}
    return SimpleNamespace(
        tactics=getattr(module, "TACTICS", {}),
        upgrades=ratings | getattr(module, "UPGRADES", {}),
        rulings=getattr(module, "RULINGS", {}),
        by_the_book=getattr(module, "BY_THE_BOOK", {}),
    )


def mirror(rules, tactic, ship_class, ships=1, **details):
    """A tactic, or with None the bot, against the bot in the same ships."""
    fleet = [template(ship_class)] * ships
    return match(rules, fleet, fleet, tactic, **details)


def looking_ahead(rules, rollouts=ROLLOUTS):
    """The look-ahead player, which also tries whatever the book's tactics would do."""
    return look_ahead(rollouts, tuple(entries(rules).tactics.values()))


def upgraded(rules, upgrade, ship_class, ships=1, **details):
    """The score of an upgraded class against the plain one, or None. A mirror is 50 points."""
    plain = template(ship_class)
    better = upgrade(plain)
    if better is None or better == plain:
        return None
    return match(rules, [better] * ships, [plain] * ships, **details)
