"""How a bot sets its ECM."""

from functools import lru_cache
from itertools import permutations

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.values import NOBODY, swap

from ..combat.condition import mode_function, unit_function
from ..combat.ecm import break_roll, control_roll, grip, guarded, hide_roll, modes
from ..combat.plans import controllable
from ..state import Controlled, Hold, Mode, Ship, grips
from .estimates import NO_SCREEN, Battery, Screen, rate, screen_of, size_up
from .race import Race, guns

WORTH_A_UNIT = 1.15  # a mode that improves the exchange by less leaves its unit free for control
# The controls that can change a race: the levels that each is counted on to take, and how surely.
_CONTROLS: dict[Controlled, tuple[int, float]] = {
    "computer": (2, 0.75),
    "drives": (3, 0.8),
    "airlocks": (0, 1),
    "gravity": (0, 1),
}

Modes = tuple[Mode, ...]
Threats = tuple[tuple[Battery, int], ...]  # each enemy's guns and ECM assist


@lru_cache(maxsize=8)
def _assignments(units: int) -> tuple[tuple[int, int, float, Modes], ...]:
    """Each way to pick a unit to defend and one to assist, with what that must be worth."""
    found = []
    for guard, assist in dict.fromkeys(permutations((*range(units), NOBODY, NOBODY), 2)):
        jobs: dict[int, Mode] = {guard: "defence", assist: "assist"}
        cost = WORTH_A_UNIT ** len(jobs.keys() - {NOBODY})
        found.append((guard, assist, cost, tuple(jobs.get(unit, "off") for unit in range(units))))
    return tuple(found)


@lru_cache(maxsize=16384)
def _best_modes(
    units: tuple[Screen, ...],
    battery: Battery,
    its_ar: int,
    its_guard: int,
    threats: Threats,
    ar: int,
) -> tuple[Modes, Screen]:
    """The modes that give the best exchange. A unit that would add little is left "off"."""
    screens = (*units, NO_SCREEN)  # the last is NOBODY's
    dealt, suffered = [], []
    for screen in screens:
        dealt.append(rate(battery, its_ar, its_guard - screen.assist))
        taken = 0.0
        for its, assist in threats:
            taken += rate(its, ar, screen.guard - assist)
        suffered.append(taken)
    ways = _assignments(len(units))
    worths = [dealt[assist] / (suffered[guard] * cost) for guard, assist, cost, _ in ways]
    guard, assist, _, best = ways[worths.index(max(worths))]
    return best, Screen(screens[assist].assist, screens[guard].guard)


def _threats(race: Race, enemies: list[Ship]) -> Threats:
    ship = race.ship
    found: Threats = ((race.its_guns[race.attached], race.theirs.screen.assist),)
    for enemy in enemies:
        if enemy is not race.target:
            theirs = size_up(enemy)
            battery = guns(race.battle, enemy, theirs, ship, race.ours)[grips(enemy, ship)]
            found += ((battery, theirs.screen.assist),)
    return found


def choose_modes(race: Race, enemies: list[Ship]) -> tuple[Modes, str, Screen]:
    """Each unit's mode, the system to control if any, and what the modes add."""
    ship, ours, theirs, control = race.ship, race.ours, race.theirs, ""
    battery, threats = race.own_guns[race.exposed], _threats(race, enemies)
    best, own = _best_modes(
        ours.suite.units, battery, theirs.ar, theirs.screen.guard, threats, ours.ar
    )
    if not ship.state.engaged and "assist" in best and _ambush_pays(race, best, own):
        best = swap(best, best.index("assist"), "hide")
    for unit, mode in enumerate(best):
        if mode == "off" and (able := [m for m in modes(ship, unit) if m != "hide"]):
            free = "control" in able and not control
            if free and (control := _to_control(race, own, len(enemies) == 1)):
                best = swap(best, unit, "control")
            else:  # equal modes do not stack, so any other does more
                unused = [m for m in able if m != "control" and m not in best]
                best = swap(best, unit, (unused or able)[0])
    # A unit that hides does so for one turn, and assists for the rest of the race.
    lasting = swap(best, best.index("hide"), "assist") if "hide" in best else best
    return best, control, screen_of(ours.suite.units, lasting)


def _to_control(race: Race, own: Screen, duel: bool) -> str:
    """What it holds already, unless that came to nothing; else the most useful system left."""
    battle, ship, target = race.battle, race.ship, race.target
    held, systems = grip(battle, ship), controllable(battle, ship, target.id)
    if held:
        if held[1].system != "computer" or held[1].amount or len(systems) == 1:
            return systems[0]
        systems = systems[1:]
    if len(useful := [system for system in systems if system in _CONTROLS]) < 2:
        return next(iter(useful or systems), "")
    if not duel:  # a level off the computer helps every friend, which this race cannot see
        return useful[0]
    close = race.attached or ship.state.attempts == ()

    def gain(system: Controlled) -> float:
        levels, surely = _CONTROLS[system]
        victim = target.altered(held=(*target.state.held, Hold(ship.id, system, levels)))
        return surely * (Race(battle, ship, victim).chance(own, close) - now)

    now = race.chance(own, close)
    return max(useful, key=gain)


def _ambush_pays(race: Race, best: Modes, own: Screen) -> bool:
    """Whether hiding, and so opening with mines, is worth a turn without the assist."""
    ship, unit = race.ship, best.index("assist")
    if "hide" not in modes(ship, unit):
        return False
    hides = 1 if ship.state.cloaked else hide_roll(ship, unit_function(ship.state, unit, "hide")).p
    dealt = hides * race.dealt(NO_SCREEN, True) + (1 - hides) * race.dealt(NO_SCREEN, False)
    return dealt > WORTH_A_UNIT * race.dealt(own, False)


def getting_away(ship: Ship) -> Modes:
    """Equal modes do not stack, so it tries to hide with a second unit."""
    found = guarded(ship)
    last = len(found) - 1
    hides = found.count("defence") > 1 and "hide" in modes(ship, last)
    return swap(found, last, "hide") if hides else found


def worst_hold(ship: Ship) -> Hold:
    return max(ship.state.held, key=lambda hold: hold.amount if hold.system == "computer" else 0)


def guard_or_break(race: Race, unit: int, aimed_at: bool) -> Order:
    """Break the worst control, if that is worth a turn without this unit's defence.

    Targets are revealed by now, so it knows whether it is `aimed_at`. It stays free only if the
    holder then fails to take the system again (EX-17).
    """
    battle, ship, own = race.battle, race.ship, race.ours.screen
    state, hold = ship.state, worst_hold(ship)
    cost = race.taken(Screen(own.assist, 0), race.attached) - race.taken(own, race.attached)
    cost *= aimed_at
    others = tuple(each for each in state.held if each != hold)

    def chance_under(*held: Hold) -> float:
        after = Race(battle, replace(ship, state=replace(state, held=held)), race.target)
        return after.chance_now(after.ours.screen, cost)

    holder = battle.ships[hold.by]
    retakes = control_roll(holder, ship.id, mode_function(holder.state, "control")).p
    anew = replace(hold, amount=_CONTROLS[hold.system][0]) if hold.system in _CONTROLS else hold
    freed = retakes * chance_under(*others, anew) + (1 - retakes) * chance_under(*others)
    breaks = break_roll(ship, unit_function(state, unit, "defence")).p
    trying = breaks * freed + (1 - breaks) * race.chance_now(own, cost)
    return Order(f"break {hold.by}" if trying >= race.chance_now(own) else "guard")
