"""Plain ships and battles under way, for the tests of Greinar's rules."""

from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.greinar import BOOK
from shipyard_gui.rules.books.greinar.combat.attacks import Shot, to_hit
from shipyard_gui.rules.books.greinar.combat.checks import CrewChecks
from shipyard_gui.rules.books.greinar.design.spec import spec_of
from shipyard_gui.rules.books.greinar.state import ANYWHERE, Duty, Orders
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.hexes import distance
from shipyard_gui.rules.values import NOBODY, Table
from tests.playing import resolve, run, scripted

COMBAT = BOOK.combat
PLAIN = {
    "vep": 1000,
    "mc": 0,
    "speed": 3,
    "base_ac": 10,
    "missile_shield_class": 0,
    "skill": 60,
    "gunner_bonus": 0,
}


def rows(*given):
    return tuple(Table(name=row) if isinstance(row, str) else Table(row) for row in given)


def person(name, *roles, **figures):
    return {"name": name, "roles": roles, **figures}


def ship(*weapons, crew=None, **figures):
    """VEP 1000, MC 0, speed 3, AC 10, no shields, skills 60, HN 15; a B2 unless told."""
    design = template("Frigate")
    figures = {**PLAIN, "weapons": rows(*weapons or ["B2"]), **figures}
    if crew is not None:
        figures["crew"] = rows(*crew)
    for key, value in figures.items():
        design = design.with_figure("greinar", key, value)
    return design


def fight(*sides, apart=3, **rulings):
    """Round 1 with an empty agenda. A side is a design or a list; ids are in that order."""
    sides = [side if isinstance(side, list) else [side] for side in sides or (ship(), ship())]
    battle = skirmish("greinar", sides, apart, rulings)
    ships = tuple(replace(s, at=(apart if s.side else 0, 0), heading=0) for s in battle.ships)
    return replace(battle, ships=ships, round=1, order=tuple(s.id for s in ships))


def with_state(battle, who, **fields):
    return battle.with_state(battle.ships[who], replace(battle.ships[who].state, **fields))


def set_figure(battle, who, key, value):
    return BOOK.gm.figure(battle, battle.ships[who], key).setter(battle, battle.ships[who], value)


def figure(battle, who, key):
    return next(f.default for f in BOOK.gm.figures(battle, battle.ships[who]) if f.key == key)


def left(battle, who, part):
    return figure(battle, who, f"part:{part}")


def worn(battle, who, *parts):
    """With no plating, and each (part, points left)."""
    battle = set_figure(battle, who, "plating", 0)
    for part, points in parts:
        battle = set_figure(battle, who, f"part:{part}", points)
    return battle


def roll(battle, weapon=0, aim=ANYWHERE, by=0, at=1):
    attacker, target = battle.ships[by], battle.ships[at]
    gun = spec_of(attacker.design).weapons[weapon]
    return to_hit(battle, attacker, target, gun, gun.band(distance(attacker.at, target.at)), aim)


def shoot(battle, *rolls, weapon=0, aim=ANYWHERE):
    return resolve(battle, [Shot(0, 1, weapon, aim)], *rolls)


def ordered(battle, who, *duties, boosts=(0, 0, 0, 0), unlinked=()):
    orders = Orders(tuple(Duty(*duty) for duty in duties), boosts, unlinked)
    return with_state(battle, who, orders=orders)


def checks(battle, *rolls, who=0):
    return resolve(battle, [CrewChecks(who)], *rolls)


def later(battle, rounds=1):
    return replace(battle, round=battle.round + rounds)


def menu(battle, target=NOBODY, to=None, **picks):
    return engine.decision(battle).menu(battle, Order("", target, to, Table(picks)))


def setting(battle, key, **picks):
    return next((s for s in menu(battle, **picks).settings if s.key == key), None)


def acting(battle):
    waiting = engine.decision(battle)
    return waiting and waiting.ship


def do(battle, verb, *rolls, target=NOBODY, to=None, **picks):
    return run(battle, *rolls, order=Order(verb, target, to, Table(picks)))


def logged(battle, step, *rolls):
    """Each entry of one step's log, as text | working."""
    with scripted(battle, *rolls) as dice:
        step.run(battle, dice)
    return [f"{entry.text} | {entry.working}" for entry in dice.entries]
