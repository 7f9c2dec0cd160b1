"""Darts: the smallest whole rulebook. It proves that nothing outside a book names a book.

Ships take turns to move up to two hexes or to throw a dart at an enemy within their reach.
A dart hits on d6 + aim of 4 or more, and costs one hull point.
"""

from functools import lru_cache
from math import log
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.areas import Area
from shipyard_gui.rules.battle import common_orders, prizes, terrain, travel
from shipyard_gui.rules.battle.menus import MOVE, Menu, Offer, Order
from shipyard_gui.rules.battle.missions import Missions
from shipyard_gui.rules.battle.rounds import Rounds
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.battle.turns import Turns
from shipyard_gui.rules.battle.wants import wants
from shipyard_gui.rules.blocks import Band, Card, Fact, Facts, Prose, Status, Track, Tracks
from shipyard_gui.rules.book import (
    Attack,
    Book,
    Combat,
    Designing,
    Display,
    Figure,
    GmEdits,
    Paper,
    Saving,
)
from shipyard_gui.rules.crew.crewing import Crewing, Post
from shipyard_gui.rules.crew.duties import crew_settings
from shipyard_gui.rules.design import modules
from shipyard_gui.rules.design.fields import Choices, Field, Listing, Number, Option, Text, options
from shipyard_gui.rules.design.topics import CREW, HULL
from shipyard_gui.rules.dice.pools import D6
from shipyard_gui.rules.dice.questions import ATTACK, HIT_OR_MISS, Check, Roll
from shipyard_gui.rules.values import NOBODY, Frozen, ShipId, Table, clamp

BOOK_ID = "darts"
SPEED = 2
COLUMNS = (
    Field("name", "Name", Text(60), default=""),
    Field("posts", "Posts", Choices(options("pilot", "thrower")), default=()),
)
FIELDS = (
    Field(
        "hull",
        "Hull",
        Number(1, 40),
        default=lambda f: f["mass"],
        topic=HULL,
        formula="Mass {mass}",
    ),
    Field("aim", "Aim", Number(-2, 2), default=0, topic=CREW, help="Added to every throw."),
    Field(
        "crew",
        "Crew",
        Listing(COLUMNS, "crew member"),
        default=(Table(name="Hand", posts=("pilot", "thrower")),),
        topic=CREW,
    ),
)
FIELDS += (
    modules.modules_field(
        modules.roll_column(ATTACK, "Throw", 3, "Added to every throw."),
        *modules.figure_columns(FIELDS, "hull"),
        room=Number(0, 100),
        rule="",
        presets=(Table(name="Flights", room=15, attack=1),),
    ),
)


class Holes(Frozen, frozen=True):
    count: Annotated[int, Meta(ge=0)] = 0


class Nothing(Frozen, frozen=True):
    pass


@lru_cache
def spec_of(design):
    figures = modules.figures_in_play(design, BOOK_ID, FIELDS)
    return figures.put("bonuses", modules.roll_modifiers(figures, FIELDS))


def hull_left(ship):
    return max(0, spec_of(ship.design)["hull"] - ship.state.count)


def with_holes(battle, ship, count):
    ship = replace(ship, state=Holes(count))
    return battle.put(ship.with_fate("" if hull_left(ship) else "disabled"))


def throw(battle, ship, target):
    aim = (("aim", spec_of(ship.design)["aim"]), *spec_of(ship.design)["bonuses"][ATTACK])
    aim += (("nebula", -1 if terrain.nebula_between(battle, ship.at, target.at) else 0),)
    return Check(
        Roll("Dart", ATTACK, ship.id, D6, aim, target=target.id, post="thrower"), 4, HIT_OR_MISS
    )


def in_reach(battle, ship, target):
    near = hexes.distance(ship.at, target.at) <= battle.rulings["reach"]
    return near and not terrain.planet_between(battle, ship.at, target.at)


def nearest(battle, ship):
    return ship.nearest(battle.enemies(ship))


class Dart(Step, frozen=True, tag="dart"):
    ship: ShipId
    target: ShipId

    def run(self, battle, dice):
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        if ship.out or target.out or not dice.check(throw(battle, ship, target)):
            return battle
        battle = with_holes(battle, target, target.state.count + 1)
        dice.note("{} is holed | {} hull left", target, hull_left(battle.ships[target.id]))
        return BOOK.combat.check_ending(battle, dice)


class Act(Decision, frozen=True, tag="act"):
    crew_acts = whole_wing = True

    def menu(self, battle, draft):
        ship = battle.ships[self.ship]
        targets = tuple(enemy.id for enemy in battle.enemies(ship))
        target = battle.ships[draft.target] if draft.target in targets else nearest(battle, ship)
        offers = [Offer("wait", "Wait", aimed=False, post="pilot")]
        if target:
            why = "" if in_reach(battle, ship, target) else f"{target.name} is out of reach"
            label = f"Throw at {target.name}"
            offer = Offer(
                "throw", label, refusal=why, question=throw(battle, ship, target), attack=True
            )
            offers.insert(0, replace(offer, post="thrower"))
        reach = terrain.reach(battle, ship.at, SPEED)
        if draft.to:
            path = terrain.path(battle, ship.at, draft.to, SPEED)
            why = "" if path else f"A ship moves 1 to {SPEED} hexes"
            move = Offer(MOVE, "Move", refusal=why, path=path, aimed=False)
            offers.append(terrain.on_offer(battle, ship, move))
        aim = target.id if target else NOBODY
        offers = common_orders.around(battle, ship, offers)
        settings = crew_settings(battle, ship, draft.picks)
        return Menu("Move or throw", offers, settings, targets=targets, target=aim, reach=reach)

    def apply(self, battle, order, log):
        ship = battle.ships[self.ship]
        if order.verb == MOVE:
            log.say("{} moves to {}", ship, hexes.label(order.to))
            way = (ship.at, *terrain.path(battle, ship.at, order.to, SPEED))
            ship = replace(ship, at=order.to, heading=hexes.heading(ship.at, order.to))
            return BOOK.combat.check_ending(travel.moved(battle.put(ship), ship.id, way, log), log)
        if order.verb == "throw":
            battle = battle.revealed(ship.id, log)
            log.say("{} throws at {}", ship, battle.ships[order.target])
            return battle.then(Dart(ship.id, order.target))
        return battle


class EachShip(Turns, frozen=True, tag="each_ship"):
    def turn(self, battle, ship):
        return (Act(ship.id),)


class NewRound(Rounds, frozen=True, tag="new_round"):
    def begin(self, battle, dice):
        return battle.next_round(dice).then(EachShip(), self)


class DartsDesigning(Designing):
    fields = FIELDS

    def traits(self, design):
        spec = spec_of(design)
        aim = clamp(spec["aim"] + modules.total(spec["bonuses"][ATTACK]), -2, 3)
        return {"aim": log(3 + aim), "hull": log(spec["hull"])}

    def with_crew(self, design, grades):
        return design.with_figure(BOOK_ID, "aim", clamp(spec_of(design)["aim"] + grades, -2, 2))


class DartsCombat(Combat):
    rulings = (Field("reach", "Reach of a dart", Number(1, 12, "hexes"), default=5),)
    harm_unit = "hull points"

    def fresh(self, design):
        return Holes()

    def opening(self, battle):
        return (NewRound(),)

    def health(self, ship):
        return hull_left(ship) / spec_of(ship.design)["hull"]

    def harm(self, ship):
        return ship.state.count

    def attacks(self, battle, ship, target):
        return (
            (Attack("Dart", throw(battle, ship, target)),) if in_reach(battle, ship, target) else ()
        )

    def volley(self, battle, ship, target):
        return (Dart(ship.id, target.id),) if in_reach(battle, ship, target) else ()


class DartsCrewing(Crewing):
    posts = (Post("pilot", "Pilot", job="pilot"), Post("thrower", "Thrower", job="gunner"))
    hands = frozenset({"Hand"})
    party = (("pilot",), ("thrower",), (), ())
    skills, difficulties = options("knack"), (Option(4, "Even"), Option(6, "Long odds"))

    def check(self, battle, ship, who, skill, difficulty):
        return Check(Roll("Knack", "crew", ship.id, D6), difficulty)


class DartsGmEdits(GmEdits):
    def figures(self, battle, ship):
        full = spec_of(ship.design)["hull"]

        def set_hull(battle, ship, hull):
            return with_holes(battle, ship, full - hull)

        return (Figure("hull", "Hull", Number(0, full), hull_left(ship), setter=set_hull),)

    def refit(self, battle, ship, design):
        return with_holes(battle, replace(ship, design=design), ship.state.count)


class DartsSaving(Saving):
    state_type, shared_type = Holes, Nothing
    steps = (NewRound, EachShip, Act, Dart)


def hull_track(design, state):
    hull = spec_of(design)["hull"]
    return Tracks("Damage", (Track("Hull", hull, max(0, hull - state.count)),))


class DartsDisplay(Display):
    def status(self, battle, ship):
        return Status(f"Hull {hull_left(ship)}")

    def panel(self, battle, ship):
        return (hull_track(ship.design, ship.state),)

    def bands(self, battle, ship, picks):
        return (Band("Dart", 0, battle.rulings["reach"]),)


class DartsPaper(Paper):
    def sheet(self, design, state, rulings):
        return (hull_track(design, state), *self.reference(rulings))

    def cards(self, design, state, rulings):
        return (Card("Thrower", "", (Facts("", (Fact("Aim", str(spec_of(design)["aim"])),)),)),)

    def reference(self, rulings):
        return (Prose("Darts", (f"Within {rulings['reach']} hexes, d6 + aim of 4 hits.",)),)


class DartsMissions(Missions):
    def pace(self, battle, ship):
        return SPEED


class DartsTerrain(terrain.Terrain):
    def strike(self, battle, ship, rocks, dice):
        return with_holes(battle, ship, ship.state.count + 1)


def towards(battle, ship, area, sighted=False):
    to = terrain.approach(battle, ship, area, SPEED, sighted=sighted)
    return Order("wait") if to == ship.at else Order(MOVE, to=to)


def choose_order(battle, decision):
    ship = battle.ships[decision.ship]
    wanted, enemies = wants(battle, ship), battle.enemies(ship)
    if taking := prizes.bot_order(battle, ship, wanted.prize):
        return taking
    if (area := wanted.destination) and ship.at not in area:
        return towards(battle, ship, area)
    target = ship.nearest(wanted.quarry_among(enemies) or enemies)
    if target is None or (area and not in_reach(battle, ship, target)):
        return Order("wait")
    if in_reach(battle, ship, target):
        return Order("throw", target.id)
    return towards(battle, ship, Area(target.at, 1), sighted=True)


BOOK = Book(
    id=BOOK_ID,
    title="Darts",
    prefix="DA",
    summary="Move or throw.",
    credit="Written for Shipyard's tests.",
    design=DartsDesigning(),
    combat=DartsCombat(),
    gm=DartsGmEdits(),
    saving=DartsSaving(),
    display=DartsDisplay(),
    paper=DartsPaper(),
    bot=choose_order,
    missions=DartsMissions(),
    crew=DartsCrewing(),
    terrain=DartsTerrain(),
)
