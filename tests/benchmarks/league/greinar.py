"""Tricks to try on the Greinar bot, and upgrades that must not make it lose."""

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.books.greinar.bot.estimates import guards
from shipyard_gui.rules.books.greinar.combat.attacks import loaded_weapons
from shipyard_gui.rules.books.greinar.combat.condition import condition_of, plating_left
from shipyard_gui.rules.books.greinar.combat.ending import usable_weapons
from shipyard_gui.rules.books.greinar.combat.firing import Fire
from shipyard_gui.rules.books.greinar.combat.movement import Move
from shipyard_gui.rules.books.greinar.combat.orders import GiveOrders
from shipyard_gui.rules.books.greinar.combat.paths import reachable
from shipyard_gui.rules.books.greinar.combat.protection import TUNINGS
from shipyard_gui.rules.books.greinar.design.crew import ACTIONS
from shipyard_gui.rules.books.greinar.design.modules import (
    CONTROLS,
    ENGINE,
    LIFE_SUPPORT,
    SENSORS_COMMS,
)
from shipyard_gui.rules.books.greinar.design.spec import spec_of
from shipyard_gui.rules.books.greinar.state import ANYWHERE
from shipyard_gui.rules.hexes import FREE, distance
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import Table

health = book("greinar").combat.health


def both(*tactics):
    return lambda turn: (order for tactic in tactics for order in tactic(turn))


def calling(part):
    """Play as the bot, but always call this part, or never call at all."""

    def tactic(turn):
        firing = isinstance(turn.decision, Fire) and turn.bot.verb == "fire"
        if firing and not plating_left(turn.battle.ships[turn.bot.target]):
            yield turn.like_bot(aim=part)

    return tactic


def crewed(*actions):
    """These actions whatever happens. It never goes back to its orders."""
    picks = Table({ACTIONS[action].role.split()[0]: action for action in actions})

    def tactic(turn):
        if isinstance(turn.decision, GiveOrders):
            manned = {setting.key for setting in turn.menu().settings}
            yield Order("confirm", picks=Table({k: v for k, v in picks.items() if k in manned}))
        elif isinstance(turn.decision, Move) and turn.bot.verb == "orders":
            content = turn.whole.altered(turn.ship.id, orders=None)
            yield engine.bot_order(content, turn.decision)

    return tactic


def _to_range(turn, wanted):
    ship, places = turn.ship, [enemy.at for enemy in turn.enemies]
    points = turn.decision.points(turn.battle, ship)
    spots = [ship.at, *reachable(turn.battle, ship.at, points, FREE)]
    spot = min(spots, key=lambda spot: abs(min(distance(spot, at) for at in places) - wanted))
    return Order("stay") if spot == ship.at else Order(MOVE, to=spot)


def keeping(hexes):
    """Keep the distance from the nearest enemy that `hexes(turn)` gives, if it gives one."""

    def tactic(turn):
        moving = isinstance(turn.decision, Move) and turn.enemies and not turn.ship.nerve
        if moving and usable_weapons(turn.ship) and (wanted := hexes(turn)) is not None:
            yield _to_range(turn, wanted)

    return tactic


def _longest(turn):
    return max(weapon.reach for weapon in usable_weapons(turn.ship))


def _until_they_are_spent(turn):
    """Run at the edge of their missiles' reach until they have fired them, for 14 rounds."""
    theirs = [w.reach for enemy in turn.enemies for w in usable_weapons(enemy) if w.reload]
    return max(theirs) - 2 if theirs and turn.battle.round <= 14 else None


def _on_the_initiative(turn):
    """In when it will fire first, and out when it will not."""
    return 0 if turn.battle.ships[turn.battle.order[0]].side == turn.ship.side else _longest(turn)


def _when_hurt(turn):
    """The worst hurt of several falls back to the edge of its reach."""
    side = turn.battle.enemies(turn.enemies[0])
    worst = min(side, key=health)
    hurt = len(side) > 1 and worst.id == turn.ship.id and health(worst) < 0.8
    return _longest(turn) if hurt else None


def _missiles_ready(ship, round_now):
    return any(weapon.reload for weapon, _ in loaded_weapons(ship, round_now))


def _while_they_reload(turn):
    """In when only its own missiles are loaded, and out when only theirs are."""
    nearest, round_now = turn.ship.nearest(turn.enemies), turn.battle.round
    ours, theirs = (_missiles_ready(ship, round_now) for ship in (turn.ship, nearest))
    return None if ours == theirs else 0 if ours else _longest(turn)


def _crews_edge(ship, target, rulings):
    usual, now = guards(ship, target, condition_of(target), rulings)
    return now[0] - usual[0]


def _on_the_crews_luck(turn):
    """In when this round's checks have gone its way, and out when they have not."""
    nearest, rulings = turn.ship.nearest(turn.enemies), turn.battle.rulings
    lead = _crews_edge(turn.ship, nearest, rulings) - _crews_edge(nearest, turn.ship, rulings)
    return 0 if lead >= 0 else _longest(turn)


def sit_still(turn):
    if isinstance(turn.decision, Move) and not turn.ship.nerve and turn.battle.round <= 20:
        yield Order("stay")


def save_missiles(turn):
    """Launch only from short range."""
    if isinstance(turn.decision, Fire) and turn.decision.late and turn.enemies:
        apart = min(turn.ship.distances(turn.enemies))
        if all(weapon.band(apart) for weapon, _ in turn.decision.weapons(turn.battle, turn.ship)):
            yield Order("pass")


def fire_everything(turn):
    if isinstance(turn.decision, Fire) and turn.bot.verb != "fire":
        yield Order("fire")


def finish_the_weakest(turn):
    if isinstance(turn.decision, Fire) and len(turn.enemies) > 1:
        for enemy in sorted(turn.enemies, key=health):
            yield turn.bot if enemy.id == turn.bot.target else Order("fire", enemy.id)


def hold_fire(turn):
    if isinstance(turn.decision, Fire) and turn.decision.during == turn.ship.id:
        yield Order("hold")


def stagger(turn):
    """Launch nothing in the first round, so as to be loaded whenever the bot is not."""
    if isinstance(turn.decision, Fire) and turn.decision.late and turn.battle.round == 1:
        yield Order("pass")


def _under_their_missiles(turn):
    """Inside their minimum range when they are loaded, and at its own when only it is."""
    nearest, round_now = turn.ship.nearest(turn.enemies), turn.battle.round
    ours, theirs = (
        max((weapon.minimum for weapon, _ in loaded_weapons(ship, round_now)), default=0)
        for ship in (turn.ship, nearest)
    )
    return None if ours == theirs else ours if ours > theirs else 0


def wind_up(turn):
    """Spend the first round on the crew's checks, and only then try the boosts, which stand."""
    if isinstance(turn.decision, GiveOrders) and turn.ship.state.orders is None:
        manned = {setting.key for setting in turn.menu().settings}
        picks = {"pilot": "steady", "comms": "link crews"} | {each.key: 0 for each in TUNINGS}
        yield Order("confirm", picks=Table({k: v for k, v in picks.items() if k in manned}))


DEFENSIVE = ("evade", "evasive course", "jam guns", "link defences")
TACTICS = {
    "never call": calling(ANYWHERE),
    "call Life Support": calling(LIFE_SUPPORT),
    "call the Engine": calling(ENGINE),
    "call the Controls": calling(CONTROLS),
    "call the Sensors": calling(SENSORS_COMMS),
    "all defence": crewed(*DEFENSIVE),
    "all attack": crewed("line up", "attack course", "lock on", "link guns"),
    "go first": crewed("manoeuvre", "anticipate", "link helms"),
    "help the crew": crewed("steady", "jam crew", "link crews"),
    "sit still": sit_still,
    "charge": keeping(lambda turn: 0),
    "kite": both(keeping(_longest), fire_everything, crewed(*DEFENSIVE, "speed")),
    "drain the missiles": both(keeping(_until_they_are_spent), save_missiles, crewed(*DEFENSIVE)),
    "in and out": keeping(_on_the_initiative),
    "strike as they reload": keeping(_while_they_reload),
    "ride the crew's luck": keeping(_on_the_crews_luck),
    "skirmish": both(
        keeping(_when_hurt), keeping(_on_the_initiative), save_missiles, crewed(*DEFENSIVE)
    ),
    "fall back": keeping(_when_hurt),
    "finish the weakest": finish_the_weakest,
    "hold fire": hold_fire,
    "under their missiles": both(stagger, keeping(_under_their_missiles)),
    "wind up": wind_up,
}


def _more(key, by, most=10**6):
    def upgrade(design):
        value = spec_of(design).figures[key] + by
        return design.with_figure("greinar", key, value) if value <= most else None

    return upgrade


def _armed_with(model):
    def upgrade(design):
        weapons = [Table(name=row["name"]) for row in spec_of(design).figures["weapons"]]
        return design.with_figure("greinar", "weapons", (*weapons, Table(name=model)))

    return upgrade


UPGRADES = {
    "speed": _more("speed", 1),
    "MC": _more("mc", 1),
    "plating": _more("plating", 100),
    "base AC": _more("base_ac", -1),
    "deflection shield": _more("deflection_class", 1, 5),
    "missile shield": _more("missile_shield_class", 1, 5),
    "ARS": _more("ars_class", 1, 5),
    "crew skill": _more("skill", 10),
    "gunner bonus": _more("gunner_bonus", 1),
    **{f"a further {model}": _armed_with(model) for model in ("B1", "P1", "R1", "M1", "M3")},
}
