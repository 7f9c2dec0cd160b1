"""Sets each scene for the party, then has forecasts settle how strong its enemy is."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ...rules import hexes
from ...rules.battle import goals
from ...rules.battle.scenario import SIDE_NAMES, new_battle, with_ships
from ...rules.battle.sides import Side
from ...rules.battle.state import Battle
from ...rules.design.fields import Figures
from ...rules.design.points import fleet_points, points
from ...rules.design.ship import Design
from ...rules.registry import book
from ...rules.values import EMPTY, Refused, swap
from ..changes import PLAIN, Plan, enemies_of
from ..forecast import Tally
from ..nudges import FINE, classes, deep, numbers
from ..search import Search, Wanted
from ..sureness import swings
from ..workers import Workers
from .names import Names
from .scenes import MISSIONS, Scene, Story
from .stage import PARTY, Stage
from .telling import has_own_name, line_up, told

PROPOSALS, MOST_IN_PARTY = 3, 12
# Of fighting, on all cores together.
_SECONDS_FOR_ONE, _SECONDS_FOR_ALL, _LEAST_SECONDS = 8.0, 14.0, 1.0
_SMALL_PARTY = 4  # ships; a larger one is given longer
_ROUTE, _THEN = (classes, numbers, *FINE, deep), (*FINE, classes, numbers, deep)
_BRIEFEST = 1.25  # rounds: a scene that is over sooner is no evening's play
_MOST_OUTCLASSED = 5  # times the party's points, for any one enemy
_ALIKE = 1.3  # times the points of one design, for another to take its place
_SHIPS_OWN = ("name", "state", "rolls", "note", "crew", "morale", "party")
_HOME = hexes.from_grid(14, 15)


class Request(Struct, frozen=True):
    party: Battle  # a scenario of the party's ships as they are now, with the group's rulings
    mission: str = "fight"  # a key of MISSIONS
    chance: float = 0.7
    faction: str = ""  # the enemy's name, or nothing for one of ours
    designs: tuple[Design, ...] = ()  # that the enemy flies, or none for plain warships


class Encounter(Struct, frozen=True):
    battle: Battle  # the party is its first side
    tally: Tally
    near: bool  # to the chance wanted; else it is not yet sure, or only the nearest found
    enemy: str  # its ships, in words
    swing: str = ""  # how its chance moves with the start, if that is known and large


def muster(book_id: str, designs: Sequence[Design], rulings: Figures = EMPTY) -> Battle:
    """A party of undamaged ships."""
    party = new_battle(book_id, rulings=rulings)
    for design in designs:
        party = with_ships(party, design, PARTY)
    return party


def _lined_up(party: Battle) -> Battle:
    """Those that can fight, alone on the first side, at home and with nothing else about them."""
    ships = [ship for ship in party.ships if ship.in_play]
    if not ships:
        raise Refused("The party has no ship that can fight.")
    if len(ships) > MOST_IN_PARTY:
        raise Refused(f"An encounter is for a party of at most {MOST_IN_PARTY} ships.")
    name = party.sides[ships[0].side].name
    battle = replace(
        new_battle(party.book, rulings=party.rulings),
        sides=(Side("Party" if name in SIDE_NAMES else name, players=True), Side("", bots=True)),
        real_dice=party.real_dice,
        show_figures=party.show_figures,
        actions=party.actions,
    )
    for ship in ships:
        battle = with_ships(battle, ship.design, PARTY, near=_HOME)
        kept = {key: getattr(ship, key) for key in _SHIPS_OWN}
        battle = battle.put(replace(battle.ships[-1], heading=2, **kept))
    return battle


def _hulls(request: Request) -> tuple[Design, ...]:
    """What the enemy may fly, weakest first."""
    book_id = request.party.book
    if not request.designs:
        most = _MOST_OUTCLASSED * fleet_points((s.design for s in request.party.ships), book_id)
        return tuple(hull for hull in PLAIN if hull in PLAIN[:3] or points(hull, book_id) <= most)
    fleet = muster(book_id, list(dict.fromkeys(request.designs)))
    armed = [s.design for s in fleet.ships if book(book_id).missions.reach(fleet, s) >= 0]
    if not armed:
        raise Refused(f"{request.faction or 'The enemy'} has no armed ship.")
    return tuple(sorted(armed, key=lambda design: points(design, book_id)))


def _varied(request: Request, earlier: Sequence[Encounter]) -> Request:
    """Less the faction's designs that have led an encounter, if one as strong has yet to."""
    if not (request.designs and earlier):
        return request
    led = {enemies_of(each.battle, PARTY)[0].design.name for each in earlier}
    worth = {hull: points(hull, request.party.book) for hull in _hulls(request)}
    fresh = [value for hull, value in worth.items() if hull.name not in led]

    def gives_way(hull: Design) -> bool:
        alike = (max(value, worth[hull]) <= _ALIKE * min(value, worth[hull]) for value in fresh)
        return hull.name in led and any(alike)

    return replace(request, designs=tuple(hull for hull in worth if not gives_way(hull)))


class Draft:
    """One scene, set. Its enemies have no names until their classes are settled."""

    def __init__(self, request: Request, scene: Scene, names: Names, random: Random) -> None:
        party, hulls = _lined_up(request.party), _hulls(request)
        odds = ((1 - request.chance) / request.chance) ** 0.2
        stage = Stage(party, hulls, odds, names, random)
        self.story: Story = scene(stage)
        enemy = request.faction or names.deal("enemy")
        if enemy == party.sides[PARTY].name:
            enemy = f"Rival {enemy}"
        battle = replace(stage.battle, sides=(party.sides[PARTY], Side(enemy, bots=True)))
        goals.check(battle)
        self.words = {**stage.words, "enemy": enemy, "captain": names.deal("captain")}
        self.leader, self.names = stage.recast[0], names
        plan = Plan.unchanged(battle, PARTY)
        berths = tuple(
            replace(berth, hull=berth.base) if berth.ship.id in stage.recast else berth
            for berth in plan.berths
        )
        self.civilians = {b.ship.id for b in berths if not b.hull}
        self.start = replace(plan, berths=berths, hulls=hulls)

    def finished(self, plan: Plan) -> Battle:
        """A faction's own ship keeps its name, and any more like it are dealt others."""
        battle = plan.battle()
        ships = [ship for ship in enemies_of(battle, PARTY) if ship.id not in self.civilians]
        taken = {ship.name for ship in battle.ships if ship not in ships}
        for ship in ships:
            design, name = ship.design, ship.design.name
            if not has_own_name(design) or name in taken:
                name = self.names.deal("leader" if ship.id == self.leader else "escort")
            if not design.own_class and design.name == design.ship_class:
                design = replace(design, name=name)
            taken.add(name)
            battle = battle.put(replace(ship, name=name, design=design))
        words = {**self.words, "leader": battle.ships[self.leader].name}
        title, briefing, note = (told(text, words, len(ships) == 1) for text in self.story)
        return replace(battle, name=title, briefing=briefing, notes=note)


def _settled(search: Search, draft: Draft, briefest: float) -> Iterator[Encounter | None]:
    """Nothing while it searches, and then the encounter. It gives up on one that is too brief."""
    yield from search.glance(draft.start)
    if search.tallies[draft.start].mean_rounds >= briefest:
        yield from search.follow(draft.start, _ROUTE, _THEN)
    best = min(search.met or [draft.start], key=search.miss)
    if lasts := search.tallies[best].mean_rounds >= briefest:
        yield from search.sharpen(best)
    battle, near = draft.finished(best), lasts and search.near(best)
    yield Encounter(battle, search.tallies[best], near, line_up(battle, best.hulls))


def encounters(
    workers: Workers, request: Request, seed: int = 0, count: int = PROPOSALS
) -> Iterator[tuple[Encounter, ...]]:
    """Those found so far, until there are `count`, each from a scene of its own.

    A scene that cannot be set for this party is passed over. One that cannot be given the chance
    wanted is kept only if no other is left to try.
    """
    random, wanted = Random(seed), Wanted(request.chance)
    own = [ship.name for ship in request.party.ships] + [each.name for each in request.designs]
    names = Names(random, own)
    mission = MISSIONS[request.mission]
    scenes = [*random.sample(mission.scenes, len(mission.scenes)), *mission.spares]
    left = _SECONDS_FOR_ONE if count == 1 else _SECONDS_FOR_ALL
    left *= max(1, len(request.party.active()) / _SMALL_PARTY) ** 2

    def miss(encounter: Encounter) -> tuple[bool, float]:
        tally = encounter.tally
        off = abs(tally.chance(PARTY) - request.chance) + tally.margin(PARTY) / 2
        return tally.mean_rounds < _BRIEFEST, off

    tries: dict[Scene, Encounter] = {}
    found: tuple[Encounter, ...] = ()
    refusals = []
    for scene in scenes * 2:
        good = [each for each in tries.values() if each.near]
        if len(good) == count or (len(tries) >= count and left < _LEAST_SECONDS):
            break
        if scene in tries and tries[scene].near:
            continue
        try:
            draft = Draft(
                request if scene in tries else _varied(request, good), scene, names, random
            )
        except Refused as refusal:
            refusals.append(refusal)
            continue
        seconds = max(_LEAST_SECONDS, left / (count - len(good) + 0.25))
        search = Search(workers, wanted, random.randrange(2**32), seconds, share=0.35)
        for encounter in _settled(search, draft, 0 if scene in tries else _BRIEFEST):
            if encounter:
                tries[scene] = min(encounter, tries.get(scene, encounter), key=miss)
                found = tuple(each for each in tries.values() if each.near)
            yield found
        left -= search.spent
    if not tries:
        raise refusals[0]
    best = sorted(tries.values(), key=miss)[:count]
    yield tuple(sorted(best, key=lambda each: found.index(each) if each in found else count))


def with_swings(
    workers: Workers, found: tuple[Encounter, ...], seed: int = 0
) -> Iterator[tuple[Encounter, ...]]:
    """The same encounters, as each is tried from other starts."""
    for place, encounter in enumerate(found):
        for swing in swings(workers, encounter.battle, encounter.tally, seed):
            if swing:
                found = swap(found, place, replace(encounter, swing=swing))
            yield found
