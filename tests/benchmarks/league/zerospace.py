"""Tricks to try on the ZeroSpace bot, and upgrades that must not make it lose."""

from functools import partial

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.books.zerospace.bot.quarry import PATIENCE
from shipyard_gui.rules.books.zerospace.combat.movement import SPEED
from shipyard_gui.rules.books.zerospace.combat.offers import WEAPON_OF
from shipyard_gui.rules.books.zerospace.combat.ranges import SHORT, band, reach
from shipyard_gui.rules.hexes import distance, within
from shipyard_gui.rules.values import Table

from .ducks import sitting_ducks
from .edge import edge_of_reach
from .hedgehog import hedgehog
from .skirmishers import skirmishers


def order(verb, target, **picks):
    return Order(verb, target.id, picks=Table(picks))


def beyond_reach(turn, enemy):
    """In bands."""
    return band(turn.ship.at, enemy.at) - reach(turn.ship.design.ratings.weapons)


def marks(turn, beyond=0):
    """The enemies that its guns reach: those off their guard first, then the most damaged."""
    near = [enemy for enemy in turn.enemies if beyond_reach(turn, enemy) <= beyond]
    return sorted(near, key=lambda enemy: (enemy.state.evasive, -enemy.state.lost))


def salvo(turn, enemy, system, standing="hold"):
    """Single shots at a system until its outage lasts into the next round, then all at the hull."""
    lasts = any(o.system == system and o.round > turn.battle.round for o in enemy.state.outages)
    aim = "hull" if lasts or system is None else system
    for verb in ("fire",) if aim == "hull" else ("shot", "fire"):
        yield order(verb, enemy, stance="normal", aim=aim, order=standing)


def on_guard(turn, verb, standing):
    if enemy := turn.ship.nearest(turn.enemies):
        for stance in ("both", "shields"):
            for each in (verb, "end"):
                yield order(each, enemy, stance=stance, order=standing)


def wait(turn, system=None):
    """Never close: stay on guard and hold the range until the bot comes into reach."""
    for enemy in marks(turn):
        yield from salvo(turn, enemy, system)
    yield from on_guard(turn, "end", "hold")


def counterpunch(turn, standing="hold", closes=False):
    """Fire only at a ship that is off its guard, and then as the bot would."""
    off_guard = [enemy for enemy in marks(turn, 1) if not enemy.state.evasive]
    if turn.ship.state.turn.begun or (off_guard and beyond_reach(turn, off_guard[0]) <= 0):
        if turn.bot.picks.get("stance") not in ("both", "evasive"):
            yield turn.bot
        for enemy in off_guard:
            yield from salvo(turn, enemy, "gravity")
    for enemy in off_guard:
        yield order("close", enemy, stance="normal", order=standing)
    yield from on_guard(turn, "close" if closes else "end", standing)


def charge(turn, system=None, away=False):
    """Close on guard, and fire at the first chance. With `away`, back off after firing."""
    for enemy in marks(turn):
        yield from salvo(turn, enemy, system, "hold" if away else "close")
    for enemy in marks(turn, 1):
        if away and turn.ship.state.turn.gunners:
            yield order("open", enemy, order="hold")
        yield order("close", enemy, stance="normal", order="close")
    yield from on_guard(turn, "close", "close")


def bait(turn):
    """Sit behind shields alone, to draw a shot, and answer as the bot would."""
    if turn.bot.picks.get("stance") == "both":
        yield turn.like_bot(stance="shields")


def turtle(turn):
    """Play as the bot, but always fire from behind shields."""
    if turn.bot.picks.get("stance") == "normal":
        yield turn.like_bot(stance="shields")


def outwait(turn):
    """Counterpunch until the bot stops expecting an attack, then tempt it with shields alone."""
    for each in counterpunch(turn, "close", closes=True):
        tempts = turn.battle.round > PATIENCE and each.picks.get("stance") == "both"
        yield replace(each, picks=each.picks.put("stance", "shields")) if tempts else each


def decoy(turn):
    """One ship sits off its guard, and its friends wait to punish whoever fires at it."""
    first = next(ship for ship in turn.battle.active() if ship.side == turn.ship.side)
    for each in counterpunch(turn):
        tempts = first.id == turn.ship.id and each.picks.get("stance") == "both"
        yield replace(each, picks=each.picks.put("stance", "normal")) if tempts else each


def dance(turn):
    """Play as the bot, but back out of reach on guard, so that it must close to fire."""
    if turn.bot.picks.get("stance") == "both":
        yield from on_guard(turn, "open" if marks(turn) else "end", "hold")


def first_strike(turn):
    """Fire at the first chance, aiming as the bot would."""
    if turn.bot.picks.get("stance") == "both":
        yield from charge(turn, "gravity", away=True)


def lure(turn):
    """Sit off its guard just out of reach, so that the bot drops its own to close and fire."""
    beyond = [beyond_reach(turn, enemy) for enemy in turn.enemies]
    waits = not turn.ship.state.turn.begun and all(enemy.state.evasive for enemy in turn.enemies)
    if waits and min(beyond, default=0) == 1:
        yield order("end", turn.ship.nearest(turn.enemies), stance="shields", order="hold")


def fire_and_fade(turn):
    """Fire as the bot would, then back away, and from whoever follows."""
    if turn.bot.verb in WEAPON_OF:
        yield turn.like_bot(order="flee")
    elif turn.ship.state.turn.gunners and turn.enemies:
        for verb in ("open", "end"):
            yield order(verb, turn.ship.nearest(turn.enemies), order="flee")


def wall(turn):
    """Keep in line on guard, so that the bot comes in one ship at a time. Fire and fade."""
    if turn.bot.picks.get("stance") == "both" and turn.battle.round <= PATIENCE + 2:
        yield from on_guard(turn, "end", "hold")
    yield from fire_and_fade(turn)


def _is_the_bomb(turn):
    """The first ship of a side that has lost the turn order, and so would have to attack."""
    battle, side = turn.battle, turn.ship.side
    first = next(ship for ship in battle.ships if ship.side == side)
    return first.id == turn.ship.id and battle.ships[battle.order[0]].side != side


def _among_them(turn):
    """The hex within a move whose blast catches the most enemies and the fewest friends."""
    ship = turn.ship
    friends = [each for each in turn.battle.enemies(turn.enemies[0]) if each.id != ship.id]

    def worth(at):
        ours, theirs = (
            sum(band(at, each.at) <= SHORT for each in ships) for ships in (friends, turn.enemies)
        )
        return (
            theirs,
            -ours if theirs else 0,
            -sum(distance(at, enemy.at) for enemy in turn.enemies),
        )

    return max(within(ship.at, SPEED), key=worth)


def time_bomb(turn):
    """One ship arms its self destruct and goes among them on guard. Its friends counterpunch."""
    ship, enemy = turn.ship, turn.ship.nearest(turn.enemies)
    if enemy and _is_the_bomb(turn) and len(turn.battle.enemies(enemy)) > 1:
        if not ship.state.explodes:
            yield order("self_destruct", enemy, stance="both", order="none")
        yield replace(order(MOVE, enemy, stance="both", order="none"), to=_among_them(turn))
        yield from on_guard(turn, "end", "none")
    elif any(each.state.explodes for each in turn.battle.ships):
        yield from counterpunch(turn, "hold")


def _fitted(key, value=True):
    return lambda design: design.with_figure("zerospace", key, value)


TACTICS = {
    "wait": wait,
    "wait, gravity": partial(wait, system="gravity"),
    "wait, weapons": partial(wait, system="weapons"),
    "counterpunch": counterpunch,
    "counterpunch, shy": partial(counterpunch, standing="flee"),
    "counterpunch, close": partial(counterpunch, standing="close", closes=True),
    "charge": charge,
    "charge, gravity": partial(charge, system="gravity"),
    "charge, defenses": partial(charge, system="defenses"),
    "hit and run": partial(charge, system="gravity", away=True),
    "bait": bait,
    "turtle": turtle,
    "outwait": outwait,
    "decoy": decoy,
    "dance": dance,
    "first strike": first_strike,
    "lure": lure,
    "fire and fade": fire_and_fade,
    "wall": wall,
    "skirmishers": skirmishers,
    "edge of reach": edge_of_reach,
    "edge of reach, hold": partial(edge_of_reach, standing="hold"),
    "edge of reach, shy": partial(edge_of_reach, standing="flee"),
    "just out of reach": partial(edge_of_reach, standing="flee", beyond=1),
    "sitting ducks": sitting_ducks,
    "sitting ducks, bold": partial(sitting_ducks, most=0.8),
    "hedgehog": hedgehog,
    "hedgehog, open": partial(hedgehog, beyond=1, standing="open"),
    "time bomb": time_bomb,
}
RULINGS = {"time bomb": {"countdown": 4}}  # the usual one outlasts the round cap
UPGRADES = {
    "megaweapon": _fitted("megaweapon"),
    "camouflage": _fitted("camouflage", 6),
    "enhanced sensors": _fitted("enhanced_sensors"),
    "tractor": _fitted("tractor", 6),
    "overthrusters": _fitted("overthrusters"),
    "point defense": _fitted("point_defense"),
    "integrity field": _fitted("integrity_field"),
}
