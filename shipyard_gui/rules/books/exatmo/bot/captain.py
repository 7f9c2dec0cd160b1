"""The bot. It weighs each choice by the damage that it would deal and take."""

from functools import lru_cache
from itertools import permutations

from msgspec.structs import replace

from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.battle.wants import Wants, wants
from shipyard_gui.rules.values import NOBODY, Table, swap

from ..combat.attacks import Counter
from ..combat.boarding import WINS_NEEDED, Inside
from ..combat.closing import can_close, closing_roll
from ..combat.condition import unit_function, works
from ..combat.ecm import Defend, break_roll, grip, hide_roll, modes
from ..combat.ending import health
from ..combat.orders import Declare
from ..combat.patches import NOTHING, URGENT, can_work
from ..combat.plans import controllable, mechanic_key, unit_key
from ..combat.ramming import FreeRam, SmashOrLash
from ..design.spec import TURN_DAYS, Spec, spec_of
from ..design.systems import FULL
from ..state import ESCAPES, Battle, Closing, Mode, Move, Ship, grips, in_sight, plan_of
from .estimates import NO_SCREEN, Battery, Screen, rate, size_up, winning
from .helm import choose_move
from .race import MOST_THREATS, Race, Threats, damage_taken, guns

WORTH_A_UNIT = 1.15  # a mode that improves the exchange by less leaves its unit free for control
WORTH_A_RISK = 0.12  # the gain in its rough chance to win for which it rams, boards or lets go
TOO_FRAIL_TO_RAM = 0.3  # health
LOW_FUEL = 8 * TURN_DAYS
MOST_TARGETS = 8  # of the enemy's ships, those that it weighs

Modes = tuple[Mode, ...]


def _candidates(battle: Battle, ship: Ship, wanted: Wants) -> list[Ship]:
    """The enemies in sight. Its quarry come before the rest, as do those who aim at its ward."""
    enemies = [other for other in battle.ships if not other.out and in_sight(battle, ship, other)]
    if wanted.quarry:
        return [enemy for enemy in enemies if enemy.id in wanted.quarry] or enemies
    if wanted.ward != NOBODY:
        return [enemy for enemy in enemies if enemy.state.stance.target == wanted.ward] or enemies
    return enemies


def _target(battle: Battle, ship: Ship, wanted: Wants) -> Ship | None:
    """Last turn's, else the one that its side has most to gain by finishing."""
    enemies, last = _candidates(battle, ship, wanted), plan_of(battle, ship.id).target
    for enemy in enemies:
        if enemy.id == last:
            return enemy
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    crowd = [0] * len(battle.ships)
    for plan in battle.shared.plans:
        if plan.target != NOBODY:
            crowd[plan.target] += 1
    ours, _ = size_up(ship)

    def appeal(enemy: Ship) -> float:
        theirs, its_stamina = size_up(enemy)
        own, its = ours.screen, theirs.screen
        dealt = rate(
            guns(battle, ship, ours, enemy, theirs)[0], enemy.state.ar, its.guard - own.assist
        )
        threat = rate(
            guns(battle, enemy, theirs, ship, ours)[0], ship.state.ar, own.guard - its.assist
        )
        return dealt * (1 + threat) / its_stamina

    # Friends gang up on one ship, until more would waste their shots on a wreck.
    fewest = min(crowd[enemy.id] for enemy in enemies) // MOST_THREATS
    free = sorted((e for e in enemies if crowd[e.id] // MOST_THREATS == fewest), key=health)
    return max(free[:MOST_TARGETS], key=appeal)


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
    dealt = [rate(battery, its_ar, its_guard - screen.assist) for screen in screens]
    suffered = [damage_taken(threats, ar, screen.guard) for screen in screens]
    guard, assist, _, best = max(
        _assignments(len(units)), key=lambda way: dealt[way[1]] / (suffered[way[0]] * way[2])
    )
    return best, Screen(screens[assist].assist, screens[guard].guard)


def _ecm(race: Race) -> tuple[Modes, str, Screen]:
    """Each unit's mode, the system to control if any, and what the modes add."""
    battle, ship, control = race.battle, race.ship, ""
    its_ar, its_guard = race.target.state.ar, race.screen.guard
    best, own = _best_modes(
        race.strength.units, race.guns, its_ar, its_guard, race.threats, ship.state.ar
    )
    if battle.round == 1 and "assist" in best and _ambush_pays(race, best.index("assist"), own):
        best = swap(best, best.index("assist"), "hide")
    for unit, mode in enumerate(best):
        if mode == "off" and (able := [m for m in modes(ship, unit) if m != "hide"]):
            free = "control" in able and not (control or ship.state.held)
            if free and (control := _to_control(battle, ship, race.target)):
                best = swap(best, unit, "control")
            else:
                best = swap(best, unit, able[0])
    return best, control, own


def _to_control(battle: Battle, ship: Ship, target: Ship) -> str:
    """What it holds already, unless that came to nothing; else the most useful system left."""
    held, systems = grip(battle, ship), controllable(battle, ship, target.id)
    if held and held[1].system == "computer" and not held[1].amount:
        systems = systems[1:] or systems
    return systems[0] if systems else ""


def _ambush_pays(race: Race, unit: int, own: Screen) -> bool:
    """Whether hiding, and so opening with mines, is worth a turn without the assist."""
    ship = race.ship
    if "hide" not in modes(ship, unit):
        return False
    hides = hide_roll(ship, unit_function(ship.state, unit, "hide")).p
    bare = Screen(0, own.guard)
    dealt = hides * race.at_close_quarters(bare)[0] + (1 - hides) * race.rates(bare)[0]
    return dealt > WORTH_A_UNIT * race.rates(own)[0]


def _closes(race: Race, own: Screen) -> tuple[str, ...]:
    """Whether to ram and to board: each risks a turn of mines for a chance to attach."""
    ship, target = race.ship, race.target
    rates, close = race.rates(own), race.at_close_quarters(own)
    cost = max(0, close[1] - rates[1])  # its counter comes first, whether or not this works
    needed = winning(*rates, race.ours, race.theirs) + WORTH_A_RISK
    if needed >= 1 or (attached := race.chance_attached(close, cost)) <= needed:
        return ()
    kinds: list[Closing] = [
        k for k in ("ramming", "boarding") if can_close(race.battle, ship, target, k)
    ]
    fails = 1.0
    for kind in kinds:
        fails *= 1 - closing_roll(ship, target, kind, race.battle.rulings).p
    return tuple(kinds) if (1 - fails) * attached + fails * race.chance(own, cost) > needed else ()


def _lets_go(race: Race, own: Screen) -> bool:
    battle, ship = race.battle, race.ship
    grapple = ship.state.grapple
    assert grapple
    if battle.ships[grapple.target].out:
        return grapple.target not in wants(battle, ship).whole
    free = replace(ship, state=replace(ship.state, grapple=None))
    apart = Race(battle.put(free), free, race.target).chance(own)
    losing = apart > race.chance_attached(race.at_close_quarters(own)) + WORTH_A_RISK
    return losing and grapple.wins < WINS_NEEDED - 1


@lru_cache(maxsize=4096)
def _declaration(
    spec: Spec,
    target: int,
    ecm: Modes,
    control: str = "",
    switches: tuple[str, ...] = (),
    shields: bool | None = None,
    counter: str = "",
    mechanics: tuple[bool, ...] = (),
    desperate: bool = False,
    move: Move = "hold",
) -> Order:
    """An order that picks only what the menu shows. `mechanics` says which of them can work."""
    picks: dict[str, object] = {"move": move, "actives": "all", "points": 0}
    picks |= {"artillery": True, "grenades": "either", "bombs": "either", "naval_artillery": True}
    picks |= {key: key in switches for key in ("ramming", "boarding", "let_go")}
    picks |= {unit_key(unit): mode for unit, mode in enumerate(ecm) if mode != "off"}
    optional = {"control": control or None, "shields": shields, "counter": counter or None}
    picks |= {key: value for key, value in optional.items() if value is not None}
    for place, able in enumerate(mechanics):
        if able:
            spared = desperate or not spec.mechanics[place].assists
            picks[mechanic_key(place)] = URGENT if spared else NOTHING
    return Order("declare", target, picks=Table(picks))


def _guarded(ship: Ship, escaping: bool = False) -> Modes:
    """Equal modes do not stack, so a ship that is escaping tries to hide with a second unit."""
    able = [modes(ship, unit) for unit in range(spec_of(ship.design).units)]
    found: list[Mode] = ["defence" if "defence" in each else "off" for each in able]
    if escaping and found.count("defence") > 1 and "hide" in able[-1]:
        found[-1] = "hide"
    return tuple(found)


def _take_prize(battle: Battle, ship: Ship, wanted: Wants) -> Order | None:
    """EX-12: a defeated ship is open to boarding. One boarding party is enough."""
    if wanted.prize == NOBODY:
        return None
    prize, spec = battle.ships[wanted.prize], spec_of(ship.design)
    if any(grips(other, prize) for other in battle.ships) or not can_close(
        battle, ship, prize, "boarding"
    ):
        return None
    return _declaration(spec, prize.id, _guarded(ship), switches=("boarding",))


def _declare(battle: Battle, ship: Ship) -> Order:
    spec, state, wanted = spec_of(ship.design), ship.state, wants(battle, ship)
    target = _target(battle, ship, wanted)
    move = choose_move(battle, ship, wanted, target)
    if boarding := _take_prize(battle, ship, wanted):
        return boarding
    if target is None or move in ESCAPES:
        ecm = _guarded(ship, escaping=move in ESCAPES)
        return _declaration(spec, target.id if target else NOBODY, ecm, move=move)
    race = Race(battle, ship, target)
    ecm, control, own = _ecm(race) if spec.units else ((), "", NO_SCREEN)
    switches: tuple[str, ...] = ()
    if not state.grapple:
        switches = _closes(race, own)
    elif wanted.flee or _lets_go(race, own):
        switches = ("let_go",)
    shields, counter = None, ""
    if works(spec, state, "shields"):
        shields = state.fuel > LOW_FUEL or state.fuel > target.state.fuel + 2 * TURN_DAYS
        shields = shields and spec.drive > 0  # EX-80
    if race.guns.guns:  # a counter fires early, which pays unless it draws fire from its target
        counter = "any" if race.duel and not race.exposed else "close"
    mechanics = tuple([can_work(state, mechanic) for mechanic in spec.mechanics])
    desperate = state.function.exatmo_drive < FULL // 4
    return _declaration(
        spec, target.id, ecm, control, switches, shields, counter, mechanics, desperate, move
    )


def _defend(battle: Battle, ship: Ship, unit: int) -> Order:
    """Break the worst control, if that is worth a turn without this unit's defence."""
    state = ship.state
    hold = max(state.held, key=lambda hold: hold.amount if hold.system == "computer" else 0)
    target = _target(battle, ship, wants(battle, ship))
    if target is None or state.stance.ecm.count("defence") > 1:
        return Order(f"break {hold.by}")
    free = replace(ship, state=replace(state, held=tuple(h for h in state.held if h != hold)))
    now, after = Race(battle, ship, target), Race(battle, free, target)
    own = now.strength.screen
    cost = now.rates(Screen(own.assist, 0))[1] - now.rates(own)[1]
    breaks = break_roll(ship, unit_function(state, unit, "defence")).p
    freed = after.chance(after.strength.screen, cost)
    trying = breaks * freed + (1 - breaks) * now.chance(own, cost)
    return Order(f"break {hold.by}" if trying >= now.chance(own) else "guard")


def choose_order(battle: Battle, decision: Decision) -> Order:
    ship = battle.ships[decision.ship]
    match decision:
        case Declare():
            return _declare(battle, ship)
        case Defend():
            return _defend(battle, ship, decision.unit) if ship.state.held else Order("guard")
        case FreeRam():
            return Order("ram" if health(ship) > TOO_FRAIL_TO_RAM else "pass")
        case SmashOrLash():
            race = Race(battle, ship, battle.ships[decision.target])
            own = race.strength.screen
            stays = race.chance_attached(race.at_close_quarters(own)) > race.chance(own)
            return Order("lash" if stays and not race.target.out else "smash")
        case Inside():
            return Order("roll")
        case Counter():
            return Order(next((weapon.key for weapon in decision.weapons(battle)), "pass"))
    return Order("go")
