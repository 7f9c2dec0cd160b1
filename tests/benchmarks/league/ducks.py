"""A ZeroSpace tactic for the side that must attack: sit off guard, and let the bot dash at that."""

from math import prod

from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.books.zerospace.bot.quarry import reach_of
from shipyard_gui.rules.books.zerospace.combat.movement import SPEED, opposers, question
from shipyard_gui.rules.books.zerospace.combat.offers import WEAPON_OF
from shipyard_gui.rules.books.zerospace.combat.ranges import band, span
from shipyard_gui.rules.books.zerospace.combat.routes import chance_past
from shipyard_gui.rules.hexes import distance, within
from shipyard_gui.rules.values import Table

GIVES_UP = 25  # rounds


def _order(verb, target, to=None, **picks):
    return Order(verb, target.id, to=to, picks=Table(picks, order="flee"))


def sitting_ducks(turn, most=0.4):
    """A ship is bait while it expects fewer than `most` enemies to get a shot at it."""
    battle, ship, enemies = turn.battle, turn.ship, turn.enemies
    if not enemies or battle.round > GIVES_UP or battle.ships[battle.order[0]].side == ship.side:
        return
    friends = [each for each in battle.enemies(enemies[0]) if each.id != ship.id]
    if not 0 < len(friends) < len(enemies):
        return
    edge, nearest = span(reach_of(ship))[1], ship.nearest(enemies)
    marks = sorted(enemies, key=lambda e: (e.state.evasive, e.state.shielded, -e.state.lost))

    def gap(at):
        return min(distance(at, enemy.at) for enemy in enemies)

    def ways_in(mover, other):
        return [to for to in within(mover.at, SPEED) if distance(to, other.at) <= edge]

    def appeal(to):
        return prod(chance_past(battle, ship, each) for each in opposers(battle, ship, to)), gap(to)

    def gets_a_shot(enemy):
        def chance(to):
            shy = [each for each in friends if each.state.order == "flee"]
            bars = [each for each in (ship, *shy) if band(to, each.at) < band(enemy.at, each.at)]
            return prod(question(battle, enemy, each).p for each in bars)

        return max(map(chance, ways_in(enemy, ship)), default=0)

    fires = turn.bot.verb in WEAPON_OF
    if ship.state.turn.begun:
        if fires:
            yield turn.like_bot(order="flee")
        yield from (_order("fire", enemy, aim="hull") for enemy in marks)
        yield from (_order(verb, nearest) for verb in ("open", "end"))
        return
    for enemy in marks:
        if enemy.state.evasive or ship.state.down("weapons"):
            break
        if distance(ship.at, enemy.at) <= edge:
            if fires and turn.bot.target == enemy.id:
                yield turn.like_bot(order="flee", stance="normal")
            yield _order("shot", enemy, stance="normal", aim="gravity")
        elif ways := ways_in(ship, enemy):
            yield _order(MOVE, enemy, max(ways, key=appeal), stance="normal")
    covered = any(gap(friend.at) <= edge + SPEED for friend in friends)
    is_bait = covered and sum(map(gets_a_shot, enemies)) < most
    for stance in ("normal" if is_bait else "both", "shields"):
        yield _order("end", nearest, stance=stance)
