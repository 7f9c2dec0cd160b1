"""Missions set up in a line, and fates dealt by hand."""

from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import ending, engine
from shipyard_gui.rules.battle.rounds import Rounds
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler

NAMES = ("Convoy", "Pirates", "Navy")


def mission(book_id, *fleets, goals=(), apart=12, morale=(), **rulings):
    """Each fleet lists class names or designs. `morale` gives the first sides' own."""
    designs = [[template(d) if isinstance(d, str) else d for d in fleet] for fleet in fleets]
    battle = skirmish(book_id, designs, apart, rulings)
    morales = (*morale, "steady", "steady", "steady")
    sides = tuple(Side(NAMES[place], morale=morales[place]) for place in range(len(fleets)))
    return replace(battle, sides=sides, goals=tuple(goals))


def under_way(*goals, book_id="zerospace", fleets=2):
    """Ox and Kestrel against Jackal and Gnat, and perhaps Hawk, as round 1 begins."""
    battle = mission(
        book_id, *[["Frigate"] * 2, ["Frigate"] * 2, ["Frigate"]][:fleets], goals=goals
    )
    names = ("Ox", "Kestrel", "Jackal", "Gnat", "Hawk")
    ships = tuple(replace(ship, name=names[ship.id]) for ship in battle.ships)
    battle = engine.begun(replace(battle, ships=ships))
    return replace(battle, round=1, agenda=battle.agenda[-1:])


def with_fates(battle, **fates):
    """Judged after these ships, by name, meet these fates. A number is the side that takes it."""
    for ship in battle.ships:
        if (fate := fates.get(ship.name)) is not None:
            ship = ship.taken_by(fate) if isinstance(fate, int) else replace(ship, out=fate)
            battle = battle.put(ship)
    return ending.end_if_won(replace(battle, result=None))


def round_ends(battle, number):
    [step] = [step for step in battle.agenda if isinstance(step, Rounds)]
    return step.run(replace(battle, round=number, agenda=()), Sampler(lambda: 0.5))


def west_of(battle, ship, steps):
    column, row = hexes.to_grid(battle.ships[ship].at)
    return hexes.from_grid(column - steps, row)


def tally(battle, runs=60):
    return fought(Fights(ready(battle)), 1, range(runs))
