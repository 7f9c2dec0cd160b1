"""A ZeroSpace tactic: one stack on guard that keeps away, and snipes at whoever comes up alone."""

from math import prod

from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.books.zerospace.bot.quarry import reach_of
from shipyard_gui.rules.books.zerospace.combat.movement import SPEED, opposers
from shipyard_gui.rules.books.zerospace.combat.offers import why_cannot_move
from shipyard_gui.rules.books.zerospace.combat.ranges import span
from shipyard_gui.rules.books.zerospace.combat.routes import chance_past
from shipyard_gui.rules.hexes import distance, within
from shipyard_gui.rules.values import Table

GIVES_UP = 80  # rounds


def _order(verb, target, to=None, **picks):
    return Order(verb, target.id, to=to, picks=Table({"order": "flee", **picks}))


def _cover(ship):
    """Roughly its defence dice."""
    state = ship.state
    lost = sum(map(state.down, ("gravity", "environment", "bridge", "defenses", "defenses")))
    return 2 + state.evasive + state.shielded - lost - (2 * state.lost > ship.design.ratings.mass)


def _salvo(battle, enemy):
    lasts = any(o.system == "gravity" and o.round > battle.round for o in enemy.state.outages)
    if _cover(enemy) <= 2 or enemy.state.lost + 1 == enemy.design.ratings.mass:
        yield _order("fire", enemy, stance="normal", aim="hull")
    for verb in ("shot", "fire"):
        yield _order(verb, enemy, stance="normal", aim="defenses" if lasts else "gravity")


def hedgehog(turn, beyond=4, standing="flee"):
    """It waits `beyond` its reach. Once either side is down to one ship, it plays as the bot."""
    battle, ship, enemies = turn.battle, turn.ship, turn.enemies
    if len(enemies) < 2 or battle.round > GIVES_UP:
        return
    friends = [each for each in battle.enemies(enemies[0]) if each.id != ship.id]
    if not friends:
        return
    edge, nearest = span(reach_of(ship))[1], ship.nearest(enemies)
    ways = {
        to: prod(chance_past(battle, ship, each) for each in opposers(battle, ship, to))
        for to in ([ship.at] if why_cannot_move(battle, ship) else within(ship.at, SPEED))
    }

    def gap(at):
        return min(distance(at, enemy.at) for enemy in enemies)

    def threats(at):
        return sum(distance(at, e.at) <= edge and not e.state.down("weapons") for e in enemies)

    def apart(at):
        return sum(min(6, distance(at, friend.at)) for friend in friends)

    def cost(at):
        return abs(gap(at) - edge - beyond) + apart(at)

    marks = sorted(enemies, key=lambda enemy: (_cover(enemy), -enemy.state.lost))
    mark = next((enemy for enemy in marks if distance(ship.at, enemy.at) <= edge), None)
    out = min(ways, key=lambda to: (not ways[to], threats(to) > 0, -ways[to], apart(to), -gap(to)))
    if ship.state.turn.begun:
        if mark and not ship.state.evasive:
            yield from _salvo(battle, mark)
        if out != ship.at:
            yield _order(MOVE, nearest, out)
        yield _order("end", nearest)
        return
    if not ship.state.down("weapons"):
        if mark and _cover(mark) <= 3:
            yield from _salvo(battle, mark)
        for enemy in marks:
            free = [to for to in ways if ways[to] == 1 and distance(to, enemy.at) <= edge]
            if _cover(enemy) <= 2 and free:
                yield _order(MOVE, enemy, min(free, key=threats), stance="normal")
        if mark and ways[out] == 1 and not threats(out):
            yield from _salvo(battle, mark)
    to = max(ways, key=lambda to: ((cost(ship.at) - cost(to)) * ways[to], to == ship.at))
    if to != ship.at:
        yield _order(MOVE, nearest, to, stance="both", order=standing)
    for stance in ("both", "shields"):
        yield _order("end", nearest, stance=stance, order=standing)
