"""Tricks to try on the ZeroSpace bot, and upgrades that must not make it lose."""

from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.books.zerospace.combat.ranges import band, reach
from shipyard_gui.rules.values import Table


def order(verb, target, **picks):
    return Order(verb, target.id, picks=Table(picks))


def in_reach(turn):
    """The enemies that its guns reach, the most damaged first."""
    guns = reach(turn.ship.design.ratings.weapons)
    near = [enemy for enemy in turn.enemies if band(turn.ship.at, enemy.at) <= guns]
    return sorted(near, key=lambda enemy: -enemy.state.lost)


def wait(turn):
    """Never close: stay guarded and hold the range until the bot comes into reach."""
    for enemy in in_reach(turn):
        yield order("fire", enemy, stance="normal", aim="hull", order="hold")
    if turn.enemies:
        yield order("end", turn.ship.nearest(turn.enemies), stance="both", order="hold")


def _fitted(key, value=True):
    return lambda design: design.with_figure("zerospace", key, value)


TACTICS = {"wait": wait}
UPGRADES = {
    "megaweapon": _fitted("megaweapon"),
    "camouflage": _fitted("camouflage", 6),
    "enhanced sensors": _fitted("enhanced_sensors"),
    "tractor": _fitted("tractor", 6),
    "overthrusters": _fitted("overthrusters"),
    "point defense": _fitted("point_defense"),
    "integrity field": _fitted("integrity_field"),
}
