"""A ZeroSpace tactic that weighs the odds: a wall on guard, from which ships dart out to fire.

Every ship opens the range to all, so an enemy that would answer must beat several of them.
"""

from functools import cache, lru_cache
from math import comb

from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.books.zerospace.bot.aspects import cover_of, guns_of, shot
from shipyard_gui.rules.books.zerospace.bot.fighters import fighter
from shipyard_gui.rules.books.zerospace.bot.quarry import reach_of
from shipyard_gui.rules.books.zerospace.combat.movement import SPEED, opposers, question, towards
from shipyard_gui.rules.books.zerospace.combat.offers import WEAPON_OF, why_cannot_move
from shipyard_gui.rules.books.zerospace.combat.ranges import band, span
from shipyard_gui.rules.books.zerospace.combat.routes import chance_past
from shipyard_gui.rules.hexes import distance, within
from shipyard_gui.rules.values import Table

CAUTION = 0.8  # what damage taken counts for, against damage dealt
AT_A_GUARD = 3  # what damage to a guarded ship counts for, since waiting wins nothing
BOLDER_FROM, GIVES_UP = 30, 70  # rounds


@lru_cache(maxsize=4096)
def _share(shots, hit, left, mass):
    """Of a ship's worth, that a salvo takes on average."""
    finish = 0.2 + 0.3 * (mass - left) / mass
    return sum(
        comb(shots, hits)
        * hit**hits
        * (1 - hit) ** (shots - hits)
        * (0.8 * min(hits, left) / mass + finish * (hits >= left))
        for hits in range(shots + 1)
    )


class _Skirmisher:
    def __init__(self, turn):
        battle, ship, enemies = turn.battle, turn.ship, turn.enemies
        self.battle, self.ship, self.enemies = battle, ship, enemies
        self.friends = [each for each in battle.enemies(enemies[0]) if each.id != ship.id]
        self.edge = span(reach_of(ship))[1]
        stuck = why_cannot_move(battle, ship)
        self.hexes = [ship.at] if stuck else list(within(ship.at, SPEED))
        self.caution = CAUTION * min(1, max(0.1, 2 - battle.round / BOLDER_FROM))
        self.damage, self.answers, self.gets_to = map(
            cache, (self._damage, self._answers, self._gets_to)
        )

    def _damage(self, ship, stance, target, its_stance):
        ours, theirs = (
            fighter(self.battle, self.battle.ships[each].altered(stance=how))
            for each, how in ((ship, stance), (target, its_stance))
        )
        guns, mass = guns_of(ours), self.battle.ships[target].design.ratings.mass
        return guns.shots and _share(
            guns.shots, 1 - shot(guns, cover_of(theirs))[0], theirs.left, mass
        )

    def _answers(self, at, mark):
        """For each enemy, the chance that it can fire on the ship `mark` once this one is `at`."""
        battle, ship = self.battle, self.ship
        ours = [(ship, at), *((f, f.at) for f in self.friends if f.state.order == "flee")]
        there, chances = at if mark == ship.id else battle.ships[mark].at, []
        for enemy in self.enemies:
            apart, to = distance(enemy.at, there), towards(enemy.at, there)
            chance = float(apart <= self.edge + SPEED)
            later = battle.order.index(enemy.id) > battle.order.index(ship.id)
            for each, place in ours if chance and apart > self.edge else ():
                if band(to, place) < band(enemy.at, place):
                    chance *= (
                        chance_past(battle, enemy, each)
                        if later
                        else question(battle, enemy, each).p
                    )
            chances.append(chance)
        return chances

    def _gets_to(self, to):
        chance = 1.0
        for other in opposers(self.battle, self.ship, to):
            chance *= chance_past(self.battle, self.ship, other)
        return chance

    def cost(self, at, stance, target=None, dealt=0):
        """Of the fire that its side's unguarded ships would take."""
        exposed = [(f.id, f.state.stance) for f in self.friends if not f.state.evasive]
        total = 0.0
        for mark, how in exposed + [(self.ship.id, stance)] * (stance != "both"):
            fire = sum(
                chance
                * self.damage(enemy.id, "normal", mark, how)
                * (1 - min(1, dealt) * (enemy is target))
                for enemy, chance in zip(self.enemies, self.answers(at, mark), strict=True)
            )
            total += min(1.1, fire)
        return self.caution * total

    def straggle(self, at):
        return 0.002 * sum(distance(at, friend.at) for friend in self.friends)

    def best_move(self, worth, hexes=None):
        """Its worth and its hex. A move may be resisted."""
        stays = worth(self.ship.at)
        return max(
            (self.gets_to(to) * (worth(to) - stays) + stays - self.straggle(to), to)
            for to in hexes or self.hexes
        )

    def way_out(self, stance, target=None, dealt=0):
        return self.best_move(lambda to: -self.cost(to, stance, target, dealt))

    def post(self):
        """At the edge of its reach, or just beyond if an enemy's order is about it."""
        wanted = self.edge + any(enemy.state.ordered_at == self.ship.id for enemy in self.enemies)

        def worth(to):
            nearest = min(distance(to, enemy.at) for enemy in self.enemies)
            return -self.cost(to, "both") - 0.006 * abs(nearest - wanted) + self.straggle(to) / 2

        return self.best_move(worth)[1]

    def attack(self, enemy, stance):
        """Its worth, and the hex to fire from."""
        ship = self.ship
        dealt = self.damage(ship.id, stance, enemy.id, enemy.state.stance)
        dealt *= AT_A_GUARD if enemy.state.evasive else 1
        if distance(ship.at, enemy.at) <= self.edge:
            return dealt + self.way_out(stance, enemy, dealt)[0], ship.at
        near = [to for to in self.hexes if distance(to, enemy.at) <= self.edge]

        def worth(to):
            return (
                dealt - self.cost(to, stance, enemy, dealt)
                if to in near
                else -self.cost(to, stance)
            )

        return self.best_move(worth, near) if near else (-9, ship.at)


def _order(verb, target, to=None, **picks):
    return Order(verb, target.id, to=to, picks=Table(picks, order="flee"))


def skirmishers(turn):
    """The last ship of a side plays as the bot."""
    if not turn.enemies or turn.battle.round > GIVES_UP:
        return
    it, ship, nearest = _Skirmisher(turn), turn.ship, turn.ship.nearest(turn.enemies)
    if not it.friends or turn.bot.verb not in (*WEAPON_OF, "close", "open", "end", MOVE):
        return
    if ship.state.turn.begun:
        if turn.bot.verb in WEAPON_OF:
            yield turn.like_bot(order="flee")
        for enemy in sorted(turn.enemies, key=lambda e: (e.state.evasive, -e.state.lost)):
            yield _order("fire", enemy, aim="hull")
        if (to := it.way_out(ship.state.stance)[1]) != ship.at:
            yield _order(MOVE, nearest, to)
        yield _order("end", nearest)
        return
    attacks = [
        (*it.attack(enemy, stance), enemy, stance)
        for stance in ("normal", "shields")
        for enemy in turn.enemies
        if stance == "normal" or not enemy.state.evasive
    ]
    worth, to, enemy, stance = max(attacks, key=lambda attack: attack[0])
    post = it.post()
    if worth <= -it.cost(post, "both") - it.straggle(ship.at):
        if post != ship.at:
            yield _order(MOVE, nearest, post, stance="both")
        yield _order("end", nearest, stance="both")
    elif to != ship.at:
        yield _order(MOVE, enemy, to, stance=stance)
    else:
        aim = turn.bot.picks.get("aim", "hull") if turn.bot.verb in WEAPON_OF else "gravity"
        yield _order("shot", enemy, stance=stance, aim=aim)
