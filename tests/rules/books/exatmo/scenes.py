"""Ships and half-played battles for the Exatmo tests."""

from fractions import Fraction

from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.books.exatmo import state
from shipyard_gui.rules.books.exatmo.design.systems import POINT
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.values import Table
from tests.playing import scripted

UNARMED = {"artillery": (), "grenades": (), "bombs": ()}

# A d100 that gives each location, and one for each extent.
HULL, INATMO, DRIVE, FEED, FUEL, CONSUMPTION, COMPUTER, CARGO = 1, 12, 16, 29, 39, 44, 49, 54
GRAVITY, ARMOUR, SHIELDS, ACTIVES, ARTILLERY, GRENADES, BOMBS = 63, 64, 72, 80, 87, 93, 96
TRIVIAL, MINOR, MAJOR, CRITICAL, DESTROYED = 1, 11, 61, 91, 100


def design(ship_class="Frigate", **figures):
    made = template(ship_class)
    for key, value in figures.items():
        made = made.with_figure("exatmo", key, value)
    return made


def person(name, *posts, **skills):
    return Table(name=name, posts=posts, **skills)


def weapon(name, **more):
    return (Table(name=name, **more),)


def scenario(*designs, **rulings):
    """One ship a side; frigates unless told."""
    designs = (*designs, design(), design())[: max(2, len(designs))]
    return skirmish("exatmo", [[each] for each in designs], rulings=rulings)


def duel(*designs, **rulings):
    """In turn 1, ship 0 and the rest aiming at each other, with no ECM, shields or counters."""
    battle = scenario(*designs, **rulings)
    battle = replace(battle, round=1, order=tuple(range(len(battle.ships))))
    for ship in battle.ships:
        target = 0 if ship.id else 1
        battle = stance(
            plan(battle, ship.id, target=target, counter="never"), ship.id, target=target
        )
    return battle


def stance(battle, ship, **fields):
    return battle.altered(ship, stance=replace(battle.ships[ship].state.stance, **fields))


def plan(battle, ship, **fields):
    return state.with_plan(battle, ship, replace(state.plan_of(battle, ship), **fields))


def hurt(battle, ship, **per_cents):
    parts = {system: int(Fraction(str(left)) * POINT) for system, left in per_cents.items()}
    return battle.altered(ship, function=replace(battle.ships[ship].state.function, **parts))


def left(battle, ship, system):
    """A system's function in per cent."""
    return getattr(battle.ships[ship].state.function, system) / POINT


def with_planet(battle):
    return replace(battle, markers=(Marker("planet", (0, 0)),))


def declare(target=-1, **picks):
    return Order("declare", target, picks=Table(picks))


def menu(battle, **picks):
    return engine.decision(battle).menu(battle, Order(picks=Table(picks)))


def settings(battle, **picks):
    return {setting.key: setting for setting in menu(battle, **picks).settings}


def log_of(battle, steps, *rolls):
    """The log of just these steps on exactly these rolls."""
    battle = replace(battle, agenda=tuple(steps))
    with scripted(battle, *rolls) as dice:
        while engine.runs(battle):
            dice.battle = battle
            battle = engine.step(battle, dice)
    return dice.entries


def text_of(battle, steps, *rolls):
    return "\n".join(f"{entry.text} | {entry.working}" for entry in log_of(battle, steps, *rolls))
