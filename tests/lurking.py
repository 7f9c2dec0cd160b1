"""One random battle played twice: as it is, and with a hidden ship that never acts openly."""

from itertools import takewhile
from random import Random
from typing import get_args

from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.flow import asked
from shipyard_gui.play.gm_commands import Skip
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import carriers, engine, scenario, wings
from shipyard_gui.rules.battle.changes.missions import PutGoal
from shipyard_gui.rules.battle.changes.ships import AddShips, Reorder, SetHidden, SetShip
from shipyard_gui.rules.battle.changes.wings import FormWing
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.design.hangars import with_craft
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import Refused
from shipyard_gui.rules.zones import Zone, ZoneKind
from shipyard_gui.storage import files
from tests.commands import answer, begin, bot_move, decide, hand_over, overridden
from tests.playing import random_design, random_order, random_override, random_picks

LURKER = "It lurks"


def _goals(book_id, random):
    """None names a ship, and no ending hangs on where the lurker goes."""
    goals = [Goal(0, "defeat"), Goal(0, "capture"), Goal(0, "protect", round=30), Goal(1, "defeat")]
    if book(book_id).has_map:
        goals += [Goal(side, "reach", at=(60, 20), radius=1, round=40) for side in (0, 1)]
    return tuple(random.sample(goals, random.choice([0, 1, 1, 2])))


def _zones(book_id, random):
    kinds = random.choices(get_args(ZoneKind), k=random.choice([0, 3]) * book(book_id).has_map)
    return tuple(
        Zone(kind, (random.randint(15, 25), random.randint(2, 9)), 0 if kind == "planet" else 2)
        for kind in kinds
    )


def lurkers(battle):
    """The hidden ship or wing, and any craft that it has launched."""
    first = {ship.id for ship in battle.ships if ship.note == LURKER}
    return first | {ship.id for ship in battle.ships if ship.carrier in first}


def set_up(book_id, seed, lurking, rivals=False):
    """A scenario made as a GM would make it. The lurker may be anywhere among its ships.

    With `rivals`, players run the first two sides, and half of such battles have no GM.
    """
    random = Random(seed)
    rulings = random_picks(book(book_id).combat.rulings, random, random.choice([0, 0.4]))
    battle = scenario.new_battle(book_id, "Ambush", rulings)
    if random.random() < 0.3:
        battle = scenario.with_side(battle)
    first = replace(battle.sides[0], players=random.random() < 0.85)
    morale = random.choice(["fanatical", "steady", "cautious"])
    others = [replace(side, bots=random.random() < 0.5, morale=morale) for side in battle.sides[1:]]
    if rivals:
        first, others[0] = (replace(s, players=True, bots=False) for s in (first, others[0]))
    battle = replace(
        battle,
        sides=(first, *others),
        goals=_goals(book_id, random),
        zones=_zones(book_id, random),
        no_gm=seed % 4 > 1 if rivals else seed % 4 == 3,
        real_dice=random.random() < 0.6,
        show_figures=random.random() < 0.3,
    )
    gnat = replace(template("Fast attack craft"), name="Gnat")
    designs = [template("Corvette"), gnat, random_design(book_id, random)]
    designs += [with_craft(template("Carrier"), [Craft(gnat, 2)])] * 3 * (seed % 2)
    sides = [0, 1, *random.choices(range(len(battle.sides)), k=random.choice([0, 1, 3]))]
    apart = random.choice([2, 6])
    ships = [AddShips(random.choice(designs), s, near=scenario.home(s, apart)) for s in sides]
    if book_id != "darts" and random.random() < 0.4:
        ships[0] = replace(ships[0], design=files.load(bundled("ships") / "kestrel.toml"))
    lurker, kept = random.randint(0, len(ships)), random.choice([{}, {}, {}, {"arrives": 39}])
    side = random.randrange(1, len(battle.sides))
    hidden = AddShips(random.choice(designs), side, near=scenario.home(side, apart), hidden=True)
    rolls = KINDS if random.random() < 0.3 else None  # people throw all the dice there are
    if seed % 3 == 2:  # wings
        hidden = replace(hidden, design=gnat, copies=2)
        ships[-1] = replace(ships[-1], design=gnat, copies=3)
    if lurking:
        ships.insert(lurker, replace(hidden, **kept))
    now = Play(battle)
    for change in ships:
        later = change.hidden and seed % 6 == 2  # a wing that is formed first, and then hidden
        first = len(now.battle.ships)
        now = overridden(now, replace(change, hidden=False) if later else change)
        added = tuple(range(first, len(now.battle.ships)))
        if added[1:]:
            now = overridden(now, FormWing(added))
        if later:
            now = overridden(now, SetHidden(first, True))
        for ship in added if change.hidden else ():
            now = overridden(now, SetShip(ship, "note", LURKER))
    if random.random() < 0.4:  # which an escort's moves then follow
        ward = max(ship.id for ship in now.battle.ships if ship.side == 0)
        now = overridden(now, PutGoal(Goal(0, "protect", (ward,), round=31)))
    typed = tuple(replace(ship, rolls=rolls) for ship in now.battle.ships)
    return replace(now, battle=replace(now.battle, ships=typed))


def _lurk(now, random):
    """It moves about, launches its craft, or does nothing."""
    if asked(now):
        return answer(now, "")
    menu = engine.decision(now.battle).menu(now.battle, Order())
    for offer in menu.offers:
        if offer.verb.startswith(carriers.LAUNCH) and not offer.refusal:
            return decide(now, Order(offer.verb))
    if menu.reach and random.random() < 0.5:
        to = random.choice(sorted(menu.reach))
        try:
            return decide(now, Order(MOVE, to=to))
        except Refused:
            pass
    return overridden(now, Skip())


def _meddling(battle, random):
    """Any of the GM's overrides that leaves the lurker alone, as a goal or an alliance may not."""
    hidden = lurkers(battle)
    order = tuple(ship for ship in battle.order if ship not in hidden)
    ships = tuple(replace(s, out="removed") if s.id in hidden else s for s in battle.ships)
    change = random_override(replace(battle, ships=ships, order=order), random, missions=False)
    if isinstance(change, AddShips) and change.arrives:  # they would make room for the lurker
        return replace(change, near=(random.randrange(8), 0))
    if isinstance(change, Reorder):
        moved = wings.formation(battle, battle.ships[change.ship])
        others = [battle.ships[ship] for ship in battle.order if battle.ships[ship] not in moved]
        others = wings.one_each(battle, others)
        places = [place for place, ship in enumerate(others) if ship.id not in hidden]
        return replace(change, place=[*places, len(others)][min(change.place, len(places))])
    return change


def _move(now, random, meddling):
    ask, waiting = asked(now), engine.decision(now.battle)
    if random.random() < meddling:
        return overridden(now, _meddling(now.battle, random))
    if ask and random.random() < 0.1:
        return hand_over(now)
    if ask:
        pool = ask.roll.thrown
        return answer(now, random.choice(["", str(random.randint(pool.least, pool.most))]))
    if random.random() < 0.6:
        return bot_move(now)
    return decide(now, random_order(now.battle, waiting, random))


def states(book_id, seed, lurking, moves, rivals=False):
    """Every state in turn, each with the number of moves that the other ships have had."""

    now = set_up(book_id, seed, lurking, rivals)
    yield 0, now
    now, made, meddling = begin(now, seed + 1), 1, Random(seed).choice([0, 0, 0.1])
    for turn in range(20 * moves):
        yield made, now
        ask, waiting = asked(now), engine.decision(now.battle)
        if not (ask or waiting):
            return
        if (ask.roll.owner if ask else waiting.ship) in lurkers(now.battle):
            now = _lurk(now, Random(turn))
        elif made == moves:
            return
        else:
            now, made = _move(now, Random(f"{seed} {made}"), meddling), made + 1


def twice(book_id, seed, moves, rivals=False):
    """The states without the lurker, and with it, for as long as the other ships fight.

    They part there, since a battle does not end while an ambush may still be sprung.
    """
    plain = states(book_id, seed, False, moves, rivals)
    plain = list(takewhile(lambda pair: _goes_on(pair[1]), plain))
    moves = plain[-1][0]
    lurked = states(book_id, seed, True, max(1, moves), rivals)
    return [now for _, now in plain], [now for made, now in lurked if made <= moves]


def _goes_on(now):
    return now.battle.contested and not now.battle.result
