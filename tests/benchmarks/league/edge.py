"""A ZeroSpace tactic: wait together at the very edge of reach, whence one move gets out of it."""

from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.books.zerospace.bot.quarry import reach_of
from shipyard_gui.rules.books.zerospace.combat.movement import SPEED, opposers
from shipyard_gui.rules.books.zerospace.combat.offers import WEAPON_OF, why_cannot_move
from shipyard_gui.rules.books.zerospace.combat.ranges import span
from shipyard_gui.rules.hexes import distance, within
from shipyard_gui.rules.values import Table

GIVES_UP = 25  # rounds


def edge_of_reach(turn, standing="close", beyond=0):
    """Fire at a ship off its guard, or if nobody can stop the way out. Never risk a pursuit."""
    battle, ship, enemies = turn.battle, turn.ship, turn.enemies
    if not enemies or len(ours := battle.enemies(enemies[0])) < 2:
        return
    edge, nearest = span(reach_of(ship))[1], ship.nearest(enemies)
    hexes = [ship.at] if why_cannot_move(battle, ship) else within(ship.at, SPEED)
    free = [to for to in hexes if not opposers(battle, ship, to)]
    marks = sorted(enemies, key=lambda enemy: (enemy.state.evasive, -enemy.state.lost))

    def gap(at):
        return min(distance(at, enemy.at) for enemy in enemies)

    def order(verb, target=nearest, to=None, **picks):
        return Order(verb, target.id, to=to, picks=Table({"order": "flee", **picks}))

    out = max(free, key=gap)
    if ship.state.turn.begun:
        if turn.bot.verb in WEAPON_OF:
            yield turn.bot
        yield from (order("fire", enemy, aim="hull") for enemy in marks)
        if gap(out) > edge:
            yield order(MOVE, to=out)
        return
    for enemy in marks:
        near = [to for to in free if distance(to, enemy.at) <= edge]
        if ship.at in near and (not enemy.state.evasive or gap(out) > edge):
            if turn.bot.verb in WEAPON_OF and turn.bot.target == enemy.id:
                yield turn.bot
            yield order("shot", enemy, stance="normal", aim="gravity")
        elif near and not enemy.state.evasive:
            yield order(MOVE, enemy, max(near, key=gap), stance="normal")
    if battle.round <= GIVES_UP:
        post = min(
            free,
            key=lambda to: (
                abs(gap(to) - edge - beyond),
                sum(distance(to, each.at) for each in ours if each.id != ship.id),
            ),
        )
        yield order(MOVE, to=post, stance="both", order=standing)
        yield order("end", stance="both", order=standing)
