"""The one gate for secrets: what a side may know of a battle."""

from collections.abc import Callable

from msgspec.structs import replace

from ..crew.actions import AS_LISTED
from ..design.ship import Design, template
from ..registry import book
from ..values import NOBODY
from .census import FEW
from .ship import OFF_BOARD, Ship
from .sides import Goal
from .state import Battle

_NOTHING = template("Fast attack craft")


def _is_kept_back(ship: Ship) -> bool:
    return ship.hidden or ship.out in ("waiting", "aboard")


def _is_censored(ship: Ship) -> object:
    return ship.note or ship.out == "removed"


def _has_secrets(ship: Ship) -> object:
    """False only of a ship that is neither kept back nor censored."""
    return ship.hidden or ship.note or ship.out in OFF_BOARD


def unseen(battle: Battle, side: int) -> frozenset[int]:
    """The ships that a side does not know to be there."""
    by_rules = book(battle.book).secrets.unseen(battle, side)
    if not (kept := battle.where(_is_kept_back)):
        return by_rules
    allies = battle.allies(side)
    return by_rules.union([s.id for s in kept if s.out == "waiting" or s.side not in allies])


def unseen_by_all(battle: Battle, sides: frozenset[int]) -> frozenset[int]:
    """With no sides, this is what an onlooker misses: whatever is hidden from anybody."""
    if sides:
        return frozenset.intersection(*[unseen(battle, side) for side in sides])
    everybody = range(len(battle.sides))
    hidden = frozenset([ship.id for ship in battle.where(_is_kept_back) if ship.hidden])
    return hidden.union(*[unseen(battle, side) for side in everybody])


def players_sides(battle: Battle) -> frozenset[int]:
    return frozenset([index for index in range(len(battle.sides)) if is_players(battle, index)])


def is_players(battle: Battle, side: int) -> bool:
    """With no GM, so is every side that bots do not run."""
    return battle.sides[side].players or (battle.no_gm and not battle.sides[side].bots)


def with_players(battle: Battle, sides: frozenset[int]) -> Battle:
    """As if just these sides were the players', and a GM ran the rest."""
    marked = (replace(side, players=index in sides) for index, side in enumerate(battle.sides))
    return replace(battle, sides=tuple(marked), no_gm=False)


def knows_figures(battle: Battle, ship: Ship, sides: frozenset[int]) -> bool:
    """Whether the players of these sides may see a ship's figures, and so their odds against it."""
    return battle.show_figures or ship.side in sides or not sides.isdisjoint(ship.scanned_by)


def confidants(battle: Battle) -> frozenset[int]:
    """The sides whose secrets all the players may share: none, if they fight each other."""
    sides = players_sides(battle)
    return sides if all(sides.isdisjoint(battle.foes(side)) for side in sides) else frozenset()


def screens_sides(battle: Battle) -> frozenset[int]:
    """Whom the players' screen is for. Rivals with no GM get only what everybody knows."""
    return confidants(battle) if battle.no_gm else players_sides(battle)


def told_to_players(battle: Battle) -> Callable[[tuple[int, ...] | None], bool]:
    """Whether their screen shows what has this audience. Rivals must all be in it."""
    sides, sharing = screens_sides(battle), confidants(battle)
    if sharing or not sides:
        return lambda audience: audience is None or not sharing.isdisjoint(audience)
    return lambda audience: audience is None or sides.issubset(audience)


def unseen_by_players(battle: Battle) -> frozenset[int]:
    """What no side of their screen can see, and whatever one of them hides from another."""
    sides = screens_sides(battle)
    gone = unseen_by_all(battle, sides)
    if sides == confidants(battle):
        return gone
    hiding = [ship for side in sides for ship in unseen(battle, side)]
    return gone.union([ship for ship in hiding if battle.ships[ship].side in sides])


def view(battle: Battle, sides: frozenset[int], gone: frozenset[int] | None = None) -> Battle:
    """The battle as these sides know it, with no agenda. It lacks `gone`, or all they cannot see.

    Ids are places in `ships`, so an unseen ship leaves a blank there, just as a removed one does.
    """
    secrets, plain = book(battle.book).secrets, not battle.where(_has_secrets)
    if gone is None:
        alone = plain and len(sides) == 1  # as for nearly every choice of a bot
        gone = secrets.unseen(battle, *sides) if alone else unseen_by_all(battle, sides)
    battle = secrets.conceal(battle, sides)
    if gone:
        battle = secrets.forget(battle, gone)
    if gone or (not plain and battle.where(_is_censored)):
        battle = _without(battle, gone)
    if battle.tilts or battle.actions:
        battle = _without_crews_secrets(battle, sides)
    markers = battle.markers and tuple(marker for marker in battle.markers if not marker.hidden)
    goals = battle.goals and tuple([g for g in battle.goals if _concerns(battle, g, sides)])
    return replace(battle, agenda=(), notes="", markers=markers, goals=goals)


def is_bare(battle: Battle) -> bool:
    """Whether a `view` would have nothing to drop, but for what the book's own rules hide."""
    if battle.agenda or battle.goals or battle.markers or battle.notes:
        return False
    ships = battle.ships
    for ship in ships if len(ships) <= FEW else battle.where(_has_secrets):
        if _has_secrets(ship):
            return False
    return not (battle.tilts or battle.actions)


def _concerns(battle: Battle, goal: Goal, sides: frozenset[int]) -> bool:
    """Whether it is their goal or an ally's, or one that sends a ship of theirs somewhere."""
    if not sides.isdisjoint(battle.allies(goal.side)):
        return True
    sent = (battle.ships[ship] for ship in goal.ships if goal.kind in ("escape", "reach"))
    return any(ship.side in sides and ship.out != "removed" for ship in sent)


def _without_crews_secrets(battle: Battle, sides: frozenset[int]) -> Battle:
    """Others' bonuses, and the actions that the GM has kept to offer at no station."""
    ours = {ship.id for ship in battle.ships if ship.side in sides and ship.out != "removed"}
    tilts = tuple(tilt for tilt in battle.tilts if tilt.ship in ours)
    return replace(battle, tilts=tilts, actions=tuple(each for each in battle.actions if each.post))


def _without(battle: Battle, gone: frozenset[int]) -> Battle:
    blank = book(battle.book).combat.fresh(_NOTHING)
    ships = tuple(
        Ship(ship.id, "", 0, _NOTHING, blank, out="removed")
        if ship.id in gone or ship.out == "removed"
        else (replace(ship, note="") if ship.note else ship)
        for ship in battle.ships
    )
    ships = tuple([_orphaned(ship) if ship.carrier in gone else ship for ship in ships])
    order = tuple(ship for ship in battle.order if ships[ship].out != "removed")
    return replace(battle, ships=ships, order=order)


def _orphaned(craft: Ship) -> Ship:
    """With no sign of its unseen carrier."""
    return replace(craft, carrier=NOBODY, out="escaped" if craft.out == "aboard" else craft.out)


def masked(battle: Battle, ship: Ship) -> Ship:
    """A ship as it looks from outside: its name, outline and fate, and none of its figures."""
    rules = book(battle.book)
    plain = template(ship.design.outline)
    design = Design(ship.name, plain.ship_class, plain.ratings, picture=ship.design.picture)
    state = rules.secrets.mask(ship, rules.combat.fresh(design))
    ship = replace(ship, crew=AS_LISTED, scanned_by=(), launched=())
    return replace(ship, design=design, state=state, masked=True, bot=False, rolls=None)
