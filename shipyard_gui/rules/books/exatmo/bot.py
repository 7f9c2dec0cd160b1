"""The bot. It weighs each choice by the damage that it would deal and take, and never flees."""

from functools import lru_cache
from itertools import permutations
from math import comb
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...battle import Decision
from ...menus import Order
from ...values import NOBODY, Table
from .boarding import WINS_NEEDED, Inside, party_roll
from .closing import can_close, closing_roll
from .combat import health
from .declare import Declare
from .ecm import Defend, break_roll, grip, hide_roll, modes
from .kit import TURN_DAYS, kit_of
from .levels import ASSIST_AIM, GUARD_AR, levels, unit_function, works
from .outlook import Battery, Screen, battery, rate, screen, stamina, winning
from .plans import controllable, mechanic_key, unit_key
from .ramming import FreeRam, SmashOrLash
from .repairs import NOTHING, URGENT, can_work
from .state import Closing, Fight, Mode, Vessel, grips, in_sight, plan_of
from .systems import FULL, portion
from .weapons import Counter, open_to_mines

WORTH_A_UNIT = 1.15  # a mode that improves the exchange by less leaves its unit free for control
WORTH_A_RISK = 0.12  # the gain in its rough chance to win for which it rams, boards or lets go
FIGHT_TURNS = 6  # about how long boarders take to get in and settle it
LOW_FUEL = 8 * TURN_DAYS
MOST_THREATS = 4  # of its attackers, those that it weighs one by one

_HABITS = {
    "move": "hold",
    "artillery": True,
    "grenades": "either",
    "bombs": "either",
    "naval_artillery": True,
    "actives": "all",
    "points": 0,
}


class Threat(NamedTuple):
    guns: Battery
    assist: int


class Race:
    """One ship against its target, and against whoever is shooting at it."""

    def __init__(self, battle: Fight, ship: Vessel, target: Vessel) -> None:
        self.battle, self.ship, self.target = battle, ship, target
        self.guns = battery(battle, ship, target, open_to_mines(battle, ship, target))
        self.screen = screen(target)
        self.ours, self.theirs = stamina(ship), stamina(target)
        threats = []
        for other in battle.ships:
            aims = other.state.stance.target
            if other is target and aims in (ship.id, NOBODY):
                threats.append(self._threat(other, self.screen))
            elif aims == ship.id and not other.out and len(threats) < MOST_THREATS:
                threats.append(self._threat(other, screen(other)))
        self.threats = tuple(threats)

    def _threat(self, enemy: Vessel, its: Screen) -> Threat:
        mines = grips(enemy, self.ship) or grips(self.ship, enemy)
        return Threat(battery(self.battle, enemy, self.ship, mines), its.assist)

    def rates(self, own: Screen) -> tuple[float, float]:
        """The damage rolls that it deals and takes in a turn."""
        dealt = rate(self.guns, self.target.state.ar, self.screen.guard - own.assist)
        return dealt, _taken(self.threats, self.ship.state.ar, own.guard)

    def chance(self, own: Screen, cost: float = 0) -> float:
        """To win as things stand, after taking `cost` more damage rolls."""
        return winning(*self.rates(own), self.ours - cost, self.theirs)

    def at_close_quarters(self, own: Screen) -> tuple[float, float]:
        """The rates when each ship is open to the other's mines."""
        battle, ship, target, its = self.battle, self.ship, self.target, self.screen
        dealt = rate(battery(battle, ship, target, True), target.state.ar, its.guard - own.assist)
        taken = rate(battery(battle, target, ship, True), ship.state.ar, own.guard - its.assist)
        return dealt, taken

    def chance_attached(self, rates: tuple[float, float], cost: float = 0) -> float:
        """To win at close quarters. Its boarders count as far as it lives to see them win."""
        dealt, taken = rates
        lives = max(0.0, 1 - WINS_NEEDED * taken / self.ours)
        storms = lives * _storms(party_roll(self.ship, self.target).p)
        dealt += self.theirs * storms / FIGHT_TURNS
        return winning(dealt, taken, self.ours - cost, self.theirs)


def _taken(threats: tuple[Threat, ...], ar: int, guard: int) -> float:
    total = 0.0
    for guns, assist in threats:
        total += rate(guns, ar, guard - assist)
    return total or rate((), ar, 0)


@lru_cache(maxsize=256)
def _storms(each: float) -> float:
    """The chance to win three rounds of a boarding fight before losing three."""
    losses = range(WINS_NEEDED)
    return sum(comb(WINS_NEEDED - 1 + n, n) * each**WINS_NEEDED * (1 - each) ** n for n in losses)


def _target(battle: Fight, ship: Vessel) -> Vessel | None:
    """Last turn's, else the one that its side has most to gain by finishing."""
    last = plan_of(battle, ship.id).target
    if last != NOBODY and not battle.ships[last].out and in_sight(ship, battle.ships[last]):
        return battle.ships[last]
    enemies = [other for other in battle.ships if not other.out and in_sight(ship, other)]
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    crowd = [0] * len(battle.ships)
    for plan in battle.shared.plans:
        if plan.target != NOBODY:
            crowd[plan.target] += 1
    own = screen(ship)

    def appeal(enemy: Vessel) -> float:
        its = screen(enemy)
        dealt = rate(battery(battle, ship, enemy), enemy.state.ar, its.guard - own.assist)
        threat = rate(battery(battle, enemy, ship), ship.state.ar, own.guard - its.assist)
        return dealt * (1 + threat) / stamina(enemy)

    # Friends gang up on one ship, until more would waste their shots on a wreck.
    enemies.sort(key=lambda enemy: (crowd[enemy.id] // MOST_THREATS, health(enemy)))
    fewest = crowd[enemies[0].id] // MOST_THREATS
    return max((e for e in enemies[:8] if crowd[e.id] // MOST_THREATS == fewest), key=appeal)


@lru_cache(maxsize=8192)
def _best_modes(
    units: tuple[Screen, ...],
    guns: Battery,
    target_ar: int,
    target_guard: int,
    threats: tuple[Threat, ...],
    ar: int,
) -> tuple[tuple[Mode, ...], Screen]:
    """The modes that give the best exchange. A unit that would add little is left "off"."""
    best: tuple[float, tuple[Mode, ...], Screen] = (0.0, (), Screen(0, 0))
    slots = (*range(len(units)), None, None)
    for guard, assist in dict.fromkeys(permutations(slots, 2)):
        own = Screen(
            0 if assist is None else units[assist].assist,
            0 if guard is None else units[guard].guard,
        )
        score = rate(guns, target_ar, target_guard - own.assist) / _taken(threats, ar, own.guard)
        score /= WORTH_A_UNIT ** ((guard is not None) + (assist is not None))
        if score > best[0]:
            jobs: dict[int | None, Mode] = {guard: "defence", assist: "assist"}
            best = score, tuple(jobs.get(unit, "off") for unit in range(len(units))), own
    return best[1:]


def _ecm(race: Race, picks: dict[str, Any]) -> Screen:
    """Pick each unit's mode, and say what they add."""
    battle, ship, target = race.battle, race.ship, race.target
    state, level = ship.state, levels(ship).ecm
    units = [
        Screen(
            portion(ASSIST_AIM * level, unit_function(state, unit, "assist")),
            portion(GUARD_AR * level, unit_function(state, unit, "defence")),
        )
        for unit in range(kit_of(ship.design).units)
    ]
    theirs = target.state.ar, race.screen.guard
    best, own = _best_modes(tuple(units), race.guns, *theirs, race.threats, state.ar)
    for unit, mode in enumerate(best):
        if mode == "off":
            mode = _spare_mode(race, unit, picks)
        if mode != "off":
            picks[unit_key(unit)] = mode
    if battle.round == 1 and "assist" in best and _ambush_pays(race, best.index("assist"), own):
        picks[unit_key(best.index("assist"))] = "hide"
    return own


def _spare_mode(race: Race, unit: int, picks: dict[str, Any]) -> Mode:
    """Defence against a control, else control of its own, else whatever the unit can do."""
    battle, ship = race.battle, race.ship
    able = [mode for mode in modes(ship, unit) if mode != "hide"]
    if "control" in able and "control" not in picks and not ship.state.held:
        held = grip(battle, ship)
        systems = controllable(battle, ship, race.target.id)
        if held and held[1].system == "computer" and not held[1].amount:
            systems = systems[1:] or systems
        if systems:
            picks["control"] = systems[0]
            return "control"
    return next((mode for mode in able if mode != "control"), "off")


def _ambush_pays(race: Race, unit: int, own: Screen) -> bool:
    """Whether hiding, and so opening with mines, is worth a turn without the assist."""
    ship = race.ship
    if "hide" not in modes(ship, unit):
        return False
    hides = hide_roll(ship, unit_function(ship.state, unit, "hide")).p
    bare = Screen(0, own.guard)
    dealt = hides * race.at_close_quarters(bare)[0] + (1 - hides) * race.rates(bare)[0]
    return dealt > WORTH_A_UNIT * race.rates(own)[0]


def _closes(race: Race, own: Screen) -> tuple[bool, bool]:
    """Whether to ram and to board: each risks a turn of mines for a chance to attach."""
    ship, target = race.ship, race.target
    rates, close = race.rates(own), race.at_close_quarters(own)
    cost = max(0, close[1] - rates[1])  # its counter comes first, whether or not this works
    now = winning(*rates, race.ours, race.theirs)
    attached = race.chance_attached(close, cost)
    if attached < now + WORTH_A_RISK:
        return False, False
    kinds: list[Closing] = [k for k in ("ramming", "boarding") if can_close(ship, target, k)]
    fails = 1.0
    for kind in kinds:
        fails *= 1 - closing_roll(ship, target, kind, race.battle.rulings).p
    pays = (1 - fails) * attached + fails * race.chance(own, cost) > now + WORTH_A_RISK
    return pays and "ramming" in kinds, pays and "boarding" in kinds


def _apart(battle: Fight, ship: Vessel, target: Vessel) -> Race:
    """The race as it would be if the ship let go."""
    free = replace(ship, state=replace(ship.state, grapple=None))
    return Race(battle.put(free), free, target)


def _declare(battle: Fight, ship: Vessel) -> Order:
    kit, state = kit_of(ship.design), ship.state
    target, picks = _target(battle, ship), dict(_HABITS)
    picks["ramming"] = picks["boarding"] = False
    if target is None:
        for unit in range(kit.units):
            if "defence" in modes(ship, unit):
                picks[unit_key(unit)] = "defence"
        return Order("declare", picks=Table(picks))
    race = Race(battle, ship, target)
    own = _ecm(race, picks) if kit.units else Screen(0, 0)
    if state.grapple:
        apart = _apart(battle, ship, target)
        attached = apart.chance_attached(apart.at_close_quarters(own))
        losing = apart.chance(own) > attached + WORTH_A_RISK
        held = battle.ships[state.grapple.target]
        picks["let_go"] = bool(held.out) or (losing and state.grapple.wins < WINS_NEEDED - 1)
    else:
        picks["ramming"], picks["boarding"] = _closes(race, own)
    if works(kit, state, "shields"):
        picks["shields"] = state.fuel > min(LOW_FUEL, target.state.fuel + 2 * TURN_DAYS)
    if race.guns:  # a counter fires early, which pays unless it draws fire from its target
        alone = len(race.threats) == 1 and target.state.stance.target in (ship.id, NOBODY)
        picks["counter"] = "any" if alone and not open_to_mines(battle, ship, target) else "close"
    for place, mechanic in enumerate(kit.mechanics):
        if can_work(state, mechanic):
            needed = not mechanic.assists or state.function.exatmo_drive < FULL // 4
            picks[mechanic_key(place)] = URGENT if needed else NOTHING
    return Order("declare", target.id, picks=Table(picks))


def _defend(battle: Fight, ship: Vessel, unit: int) -> Order:
    """Break the worst control, if that is worth a turn without this unit's defence."""
    state = ship.state
    hold = max(state.held, key=lambda hold: (hold.system == "computer") * hold.amount)
    target = _target(battle, ship)
    if target is None or state.stance.ecm.count("defence") > 1:
        return Order(f"break {hold.by}")
    free = replace(ship, state=replace(state, held=tuple(h for h in state.held if h != hold)))
    now, after, own = Race(battle, ship, target), Race(battle, free, target), screen(ship)
    cost = now.rates(Screen(own.assist, 0))[1] - now.rates(own)[1]
    breaks = break_roll(ship, unit_function(state, unit, "defence")).p
    trying = breaks * after.chance(screen(free), cost) + (1 - breaks) * now.chance(own, cost)
    return Order(f"break {hold.by}" if trying >= now.chance(own) else "guard")


def bot(battle: Fight, decision: Decision) -> Order:
    ship = battle.ships[decision.ship]
    match decision:
        case Declare():
            return _declare(battle, ship)
        case Defend():
            return _defend(battle, ship, decision.unit) if ship.state.held else Order("guard")
        case FreeRam():
            return Order("ram" if health(ship) > 0.3 else "pass")
        case SmashOrLash():
            race, own = Race(battle, ship, battle.ships[decision.target]), screen(ship)
            attached = race.chance_attached(race.at_close_quarters(own))
            stays = not race.target.out and attached > race.chance(own)
            return Order("lash" if stays else "smash")
        case Inside():
            return Order("roll")
        case Counter():
            return Order(next((weapon.key for weapon in decision.weapons(battle)), "pass"))
    return Order("go")
