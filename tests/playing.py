"""Scripted dice and random play, for the tests of every book."""

from contextlib import contextmanager
from typing import get_args

from msgspec.structs import replace

from shipyard_gui.play.flow import asked
from shipyard_gui.play.gm_commands import Skip, TiltRoll, TryAction
from shipyard_gui.play.goal_forms import candidates
from shipyard_gui.play.state import Play
from shipyard_gui.play.table_dice import TableDice
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine, goals, prizes
from shipyard_gui.rules.battle.changes.crew import KeepAction, SetAbsent, SetPosts
from shipyard_gui.rules.battle.changes.effects import Reveal, parts
from shipyard_gui.rules.battle.changes.missions import (
    OfferSurrender,
    PutGoal,
    RemoveGoal,
    SetAllegiance,
    SetCaptor,
    SetMorale,
    SetOrder,
)
from shipyard_gui.rules.battle.changes.setting import SetRulings
from shipyard_gui.rules.battle.changes.ships import (
    AddShips,
    BringIn,
    ChangeSide,
    MoveShip,
    Refit,
    RemoveShip,
    Reorder,
    SetFigure,
    SetHidden,
)
from shipyard_gui.rules.battle.changes.terrain import PutZone
from shipyard_gui.rules.battle.changes.wings import FormWing, LeaveWing, NameWing, could_join
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.ship import StandingOrder
from shipyard_gui.rules.battle.sides import Goal, GoalKind, Morale
from shipyard_gui.rules.crew.actions import Action, Does, Effect
from shipyard_gui.rules.crew.stations import stations
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.fields import Choice, Choices, DiceText, Listing, Number, Switch
from shipyard_gui.rules.design.hangars import with_craft
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.dice.luck import Luck
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.dice.throws import read_throw
from shipyard_gui.rules.dice.tilts import ROLL_KINDS, Tilt
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import NOBODY, Refused, Table
from shipyard_gui.rules.zones import Zone, ZoneKind
from tests.commands import answer, begin, bot_move, decide, hand_over, overridden


class Scripted(TableDice):
    """Takes each roll from a script, as a player would type it. A contest takes two, in order."""

    def __init__(self, battle, rolls):
        super().__init__(battle, Luck())
        self.rolls = list(rolls)

    def _throw(self, roll_id, roll, matters):
        assert self.rolls, f"the script has no roll for {roll.label} ({roll.thrown})"
        return read_throw(str(self.rolls.pop(0)), roll.thrown)


@contextmanager
def scripted(battle, *rolls):
    """Dice that fail the test if a roll is missing, impossible or left over."""
    dice = Scripted(battle, rolls)
    yield dice
    assert not dice.rolls, f"rolls left over: {dice.rolls}"


def run(battle, *rolls, order=None):
    """Give `order` if any, then run steps on exactly these rolls until the next choice."""
    with scripted(battle, *rolls) as dice:
        if order:
            battle = engine.obey(battle, engine.checked(battle, order), dice)
        while engine.runs(battle):
            dice.battle = battle
            battle = engine.step(battle, dice)
    return battle


def resolve(battle, steps, *rolls):
    """Run just these steps, and what they queue, on exactly these rolls."""
    return run(replace(battle, agenda=tuple(steps)), *rolls)


def random_value(kind, random, now=None):
    match kind:
        case Number():
            return random.choice([kind.low, kind.high, random.randint(kind.low, kind.high)])
        case Switch():
            return random.random() < 0.5
        case Choice():
            return random.choice([o.value for o in kind.options if not o.refusal] or [now])
        case Choices():
            return tuple(o.value for o in kind.options if not o.refusal and random.random() < 0.5)
        case DiceText():
            return random.choice(["1d4", "2d6x10", "3d8+2", "1d6-3"])
        case Listing():
            count = random.randint(0, min(3, kind.most))
            return tuple(random_picks(kind.columns, random) for _ in range(count))
    return random.choice(["Ada", "<b>Bo & Co</b>", "Ярослав {0} | x"])


def random_picks(fields, random, share=0.5):
    chosen = [field for field in fields if random.random() < share]
    return Table({field.key: random_value(field.kind, random, field.default) for field in chosen})


def random_design(book_id, random):
    design = template(random.choice(list(CLASSES)))
    share = random.choice([0, 0.15, 0.5])
    for key, value in random_picks(book(book_id).design.fields, random, share).items():
        design = design.with_figure(book_id, key, value)
    return design


def random_scenario(book_id, random):
    sides = [
        [random_design(book_id, random) for _ in range(random.choice([1, 1, 2, 3]))]
        for _ in range(random.choice([2, 2, 3]))
    ]
    rulings = random_picks(book(book_id).combat.rulings, random, random.choice([0, 0.4]))
    return skirmish(book_id, sides, random.choice([2, 6, 12]), rulings)


def with_random_craft(battle, random, share=0.3):
    """Now and then, hangars on a ship and a wing of copies beside another."""
    small = template(random.choice(["Fast attack craft"] * 3 + ["Patrol ship", "Shuttle"]))
    if random.random() < share:
        ship = random.choice(battle.ships)
        design = with_craft(ship.design, [Craft(small, random.choice([1, 2, 3, 7]))])
        battle = battle.put(replace(ship, design=design))
    if random.random() < share:
        first, copies = len(battle.ships), random.randint(2, 4)
        side, arrives = random.choice(battle.ships).side, random.choice([0, 0, 2])
        battle = AddShips(small, side, copies, arrives=arrives).apply(battle, Scribe())
        battle = FormWing(tuple(range(first, first + copies))).apply(battle, Scribe())
    return battle


def random_zone_change(battle, random):
    """One that the GM could make now, near some ship or between two, or nothing."""
    ships = [ship for ship in battle.ships if ship.out != "removed"]
    first, second = (random.choice(ships).at for _ in range(2))
    at = random.choice(hexes.within(random.choice((first, *hexes.line(first, second))), 3))
    zone = Zone(random.choice(get_args(ZoneKind)), at, random.choice([0, 1, 2, 2, 3, 5]))
    change = PutZone(random.choice([None, None, *battle.zones[:1]]), zone)
    try:
        change.apply(battle, Scribe())
    except Refused:
        return None
    return change


def with_random_zones(battle, random):
    for _ in range(random.choice([0, 2, 4, 6])):
        if change := random_zone_change(battle, random):
            battle = change.apply(battle, Scribe())
    return battle


def random_goal(battle, random):
    """A goal that the GM could set now, or nothing."""
    side, kind = random.randrange(len(battle.sides)), random.choice(get_args(GoalKind))
    goal = Goal(side, kind, round=random.choice([0, battle.round + random.randint(1, 12)]))
    ships = [ship.id for ship in candidates(battle, goal) if ship.in_play]
    named = random.sample(ships, min(len(ships), random.choice([0, 1, 1, 2])))
    goal = replace(goal, ships=tuple(sorted(named)))
    if kind in goals.WITH_AREA:
        at = random.choice(hexes.within(random.choice(battle.ships).at, 15))
        goal = replace(goal, at=at, radius=random.randint(0, 3))
    return None if goals.fault(replace(battle, goals=(*battle.goals, goal)), goal) else goal


def random_standing_order(battle, random):
    other = random.choice(battle.ships)
    orders = [
        StandingOrder("flee"),
        StandingOrder("guard", other.id),
        StandingOrder("hunt", other.id),
    ]
    if book(battle.book).has_map:
        orders.append(StandingOrder("go", at=random.choice(hexes.within(other.at, 8))))
    return random.choice(orders)


def random_mission_change(battle, ship, random):
    side = random.randrange(len(battle.sides))
    changes = [
        SetMorale(ship.id, random.choice(get_args(Morale))),
        SetOrder(ship.id, random_standing_order(battle, random)),
    ]
    if goal := random_goal(battle, random):
        changes += [PutGoal(goal)] * 4
    if battle.goals:
        changes.append(RemoveGoal(random.randrange(len(battle.goals))))
    if len(battle.sides) > 2:
        ally = random.choice([NOBODY, (side + 1) % len(battle.sides)])
        changes.append(SetAllegiance(side, ally, ally == NOBODY and random.random() < 0.5))
    if ship.taken or not ship.out:
        changes.append(
            SetCaptor(
                ship.id, NOBODY if ship.taken else min(battle.foes(ship.side), default=NOBODY)
            )
        )
    if not ship.out and battle.started and prizes.answerer(battle, ship):
        changes.append(OfferSurrender(ship.side))
    return random.choice(changes)


def random_order(battle, waiting, random):
    """Any legal order: a target, settings, then an offer, each picked at random."""
    plain = waiting.menu(battle, Order())
    target = random.choice(plain.targets) if plain.targets else NOBODY
    menu = waiting.menu(battle, Order(target=target))
    to = random.choice(sorted(menu.reach)) if menu.reach else None
    for draft in (Order("", target, to, random_picks(menu.settings, random)), Order()):
        menu = waiting.menu(battle, draft)
        verbs = [offer.verb for offer in menu.offers if not offer.refusal]
        if random.random() < 0.9:  # or few battles would last
            verbs = [verb for verb in verbs if verb != prizes.SURRENDER]
        if verbs:
            verb = random.choice(verbs)
            try:
                return engine.checked(battle, menu.order(verb, to if verb == MOVE else None))
            except Refused:
                continue
    raise AssertionError(f"{waiting} offers nothing that can be done")


def random_action(battle, ship, random):
    def effect():
        return Effect(
            random.choice(get_args(Does)),
            on_target=random.random() < 0.5,
            roll=random.choice(list(ROLL_KINDS)),
            bonus=random.randint(-3, 3),
            dice=random.randint(-1, 1),
            part=random.choice(["", *(part.key for part in parts(battle, ship))]),
            points=random.choice([1, 30, 5000]),
        )

    crew = book(battle.book).crew
    skill, step = random.choice(crew.skills).value, random.choice(crew.difficulties).value
    name, post = random.choice(["Jury-rig", "<b>{0} | x"]), random.choice(crew.posts).key
    return Action(name, skill, step, effect(), effect(), post, usual=random.random() < 0.7)


def crew_overrides(battle, ship, random):
    crew, found = book(battle.book).crew, [Reveal(ship.id, random.randrange(len(battle.sides)))]
    others = [other for other in battle.ships if other.out != "removed"]
    if aboard := crew.skills and stations(battle, ship):
        station, action = random.choice(aboard), random_action(battle, ship, random)
        found += [KeepAction(action), SetAbsent(ship.id, station.who, not station.unable)]
        if not station.unable:
            found.append(SetPosts(ship.id, station.who, (random.choice(crew.posts).key,)))
        if ship.on_board and not station.unable:
            found.append(TryAction(ship.id, station.who, action, random.choice(others).id))
    return found


def random_override(battle, random, missions=True):
    """Anything that the GM can do at any time."""
    rules = book(battle.book).combat
    ship = random.choice([ship for ship in battle.ships if ship.out != "removed"])
    design, side = random_design(battle.book, random), random.randrange(len(battle.sides))
    figure = random.choice(book(battle.book).gm.figures(battle, ship))
    value = random_value(figure.kind, random, figure.default)
    rulings = Table({**battle.rulings, **random_picks(rules.rulings, random, 0.2)})
    overrides = [
        *[SetFigure(ship.id, figure.key, value)] * 4,
        MoveShip(ship.id, battle.clear_of_planets(random.choice(hexes.within(ship.at, 6)))),
        SetHidden(ship.id, not ship.hidden),
        ChangeSide(ship.id, side),
        Refit(ship.id, design),
        AddShips(design, side, arrives=random.choice([0, battle.round + 1])),
        TiltRoll(Tilt(ship.id, 2, random.randint(-1, 1), random.choice([None, "success"]))),
        SetRulings(rulings),
        *crew_overrides(battle, ship, random),
    ]
    if missions:
        overrides += [random_mission_change(battle, ship, random)] * 3
    if battle.zones:
        overrides.append(random_zone_change(battle, random) or PutZone(battle.zones[0]))
    if ship.wing:
        overrides += [LeaveWing(ship.id), NameWing(ship.id)]
    overrides += [FormWing((ship.id, other.id)) for other in could_join(battle, ship)[:1]]
    if len(battle.active()) > 2:
        overrides.append(RemoveShip(ship.id))
    if not ship.on_board:
        overrides.append(BringIn(ship.id))
    if ship.id in battle.order:
        overrides.append(Reorder(ship.id, random.randrange(len(battle.order))))
    if engine.decision(battle):
        overrides.append(Skip())
    return random.choice(overrides)


def random_plays(book_id, random, commands=60, meddling=0.1):
    """Every state of a random battle, with typed dice, bots and the GM's overrides."""
    battle = with_random_zones(with_random_craft(random_scenario(book_id, random), random), random)
    first = replace(battle.sides[0], players=random.random() < 0.5)
    now = Play(replace(battle, sides=(first, *battle.sides[1:])))
    yield now
    now = begin(now, random.randrange(2**32))
    for _ in range(commands):
        yield now
        ask, waiting = asked(now), engine.decision(now.battle)
        if now.battle.result and not ask:
            return
        if random.random() < meddling:
            now = overridden(now, random_override(now.battle, random))
        elif ask and random.random() < 0.3:
            now = hand_over(now)
        elif ask:
            pool = ask.roll.thrown
            now = answer(now, random.choice(["", str(random.randint(pool.least, pool.most))]))
        else:
            assert waiting, f"nobody can act: {now.battle.agenda[:3]}"
            if random.random() < 0.4:
                now = bot_move(now)
            else:
                now = decide(now, random_order(now.battle, waiting, random))
