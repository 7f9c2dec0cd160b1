"""Small ZeroSpace battles, set up in a line."""

from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.design.classes import RATING_FIELDS
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import NOBODY, Table
from tests.playing import run

COMBAT = BOOK.combat
HIT, MISS = (12, 2), (2, 12)  # one contest between pairs of dice, won and lost


def design(ship_class="Frigate", **figures):
    made = template(ship_class)
    for key, value in figures.items():
        if any(field.key == key for field in RATING_FIELDS):
            made = made.with_rating(key, value)
        else:
            made = made.with_figure("zerospace", key, value)
    return made


def hand(name, *posts, **columns):
    return Table(name=name, posts=posts, **columns)


FRIGATE, CORVETTE, DESTROYER = design(), design("Corvette"), design("Destroyer")


def scene(blue=FRIGATE, orange=FRIGATE, apart=6, **rulings):
    """A scenario with Blue in hex 0,0 and Orange `apart` hexes along the q axis."""
    sides = [side if isinstance(side, list) else [side] for side in (blue, orange)]
    battle = skirmish("zerospace", sides, rulings=rulings)
    ships = tuple(replace(ship, at=(apart * ship.side, 0)) for ship in battle.ships)
    return replace(battle, ships=ships)


def started(battle, *rolls):
    """At the first choice. Ships became aware one by one, so they act in the order of their ids."""
    for ship in battle.ships:
        battle = with_state(battle, ship.id, noticed=ship.id + 1)
    return run(engine.begun(battle), *rolls)


def fight(*sides, **details):
    return started(scene(*sides, **details))


def with_state(battle, ship, **changes):
    return battle.put(battle.ships[ship].altered(**changes))


def with_figure(battle, ship, key, value):
    return BOOK.gm.figure(battle, battle.ships[ship], key).setter(battle, battle.ships[ship], value)


def act(battle, verb, *rolls, target=NOBODY, to=None, **picks):
    return run(battle, *rolls, order=Order(verb, target, to, Table(picks)))


def passed(battle, turns=1):
    for _ in range(turns):
        battle = act(battle, "end")
    return battle


def menu(battle, target=NOBODY, to=None, **picks):
    return engine.decision(battle).menu(battle, Order("", target, to, Table(picks)))


def acting(battle):
    return engine.decision(battle).ship


def shot(battle, ship=0, target=1, weapon=0):
    return COMBAT.attacks(battle, battle.ships[ship], battle.ships[target])[weapon].question


def dice(question):
    return tuple(roll.thrown.count for roll in question.rolls)


def values(question):
    return tuple(roll.bonus for roll in question.rolls)


def state(battle, ship):
    return battle.ships[ship].state
