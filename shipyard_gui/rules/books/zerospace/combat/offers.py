"""The menu of a ship's turn, with the sensible next thing first."""

from msgspec.structs import replace

from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import common_orders, terrain, wings
from shipyard_gui.rules.battle.menus import MOVE, Menu, Offer, Order
from shipyard_gui.rules.battle.wants import Wants, known_wants, on_station
from shipyard_gui.rules.crew.duties import crew_settings
from shipyard_gui.rules.dice.questions import WIN, Question
from shipyard_gui.rules.hexes import Hex
from shipyard_gui.rules.values import NOBODY, counted

from ..design.crew import ENGINEER, GUNNER, PILOT
from ..design.spec import spec_of
from ..state import Battle, Ship
from . import attacks, movement, rolls, self_destruct, settings, tractors
from .camouflage import enemies_in_sight
from .ranges import OUT_OF_CONTACT, band, range_words, reach
from .rolls import Weapon
from .routes import close_on, way_to
from .systems import SYSTEMS

FIRE_ALL, ONE_SHOT, MEGAWEAPON, TRACTOR = "fire", "shot", "megaweapon", "tractor"
CLOSE, OPEN, END, LEAVE, RELEASE = "close", "open", "end", "leave", "release"
MAKE_FOR, SELF_DESTRUCT = "make for", "self_destruct"
WEAPON_OF: dict[str, Weapon] = {
    FIRE_ALL: "guns",
    ONE_SHOT: "guns",
    MEGAWEAPON: "megaweapon",
    TRACTOR: "tractor",
}
_LABELS = {
    FIRE_ALL: "Fire all at",
    ONE_SHOT: "One shot at",
    MEGAWEAPON: "Megaweapon at",
    TRACTOR: "Tractor beam on",
}


def why_cannot_move(battle: Battle, ship: Ship) -> str:
    return "It has moved this turn" if ship.state.turn.moved else tractors.why_stuck(battle, ship)


def why_cannot_leave(battle: Battle, ship: Ship, enemies: list[Ship]) -> str:
    """Why a ship cannot leave the battle, or nothing (ZS-50)."""
    if any(band(ship.at, enemy.at) < OUT_OF_CONTACT for enemy in enemies):
        return "It must start its turn 15 hexes or more from every enemy"
    return (
        "Only at the start of its turn" if ship.state.turn.begun else why_cannot_move(battle, ship)
    )


def _aims(battle: Battle, ship: Ship) -> Wants:
    wanted = known_wants(battle, ship)
    return on_station(battle, ship, wanted) if wanted.keeps_station else wanted


def destination(battle: Battle, ship: Ship, enemies: list[Ship], verb: str) -> Hex:
    """Where CLOSE, OPEN or MAKE_FOR takes a ship whose settings are picked."""
    if verb == MAKE_FOR:
        area = _aims(battle, ship).destination
        return way_to(battle, ship, area) if area else ship.at
    other = battle.ships[ship.state.ordered_at]
    if verb == CLOSE:
        return close_on(battle, ship, other)
    return movement.away(battle, ship, enemies, None if ship.state.order == "flee" else other)


def _attack(battle: Battle, ship: Ship, target: Ship, verb: str) -> Offer:
    weapon, state = WEAPON_OF[verb], ship.state
    aim = "hull" if weapon == "tractor" else state.aim
    action = "Fire at" if verb == FIRE_ALL and spec_of(ship.design).shots == 1 else _LABELS[verb]
    label = f"{action} {target.name}" + ("" if aim == "hull" else f": {SYSTEMS[aim].label}")
    question = attacks.question(battle, ship, target, weapon, state.turn.gunners, aim)
    rule = question.roll.rule
    if why := attacks.why_not(battle, ship, target, weapon):
        return Offer(verb, label, refusal=why, rule=rule, minor=verb == ONE_SHOT, post=GUNNER)
    detail = f"{rolls.brief(question.roll)} against {rolls.brief(question.against)}"
    others: tuple[Question, ...] = ()
    if verb == FIRE_ALL:
        shots, first = attacks.shots_left(ship), state.turn.gunners
        gunners = range(first + 1, first + shots)
        others = tuple(attacks.question(battle, ship, target, weapon, g, aim) for g in gunners)
        alike = all(other.ladder == question.ladder for other in others)
        detail = f"{counted(shots, 'shot')}, {detail if alike else f'the best {detail}'}"
    if terrain.nebula_between(battle, ship.at, target.at):
        detail += ", through a nebula"
    harms = aim == "hull" and weapon != "tractor"
    return Offer(
        verb,
        label,
        detail,
        question=question,
        other_shots=others,
        rule=rule,
        attack=harms,
        post=GUNNER,
    )


def _steers_by_target(ship: Ship, verb: str) -> bool:
    """Whether a move's destination follows from the target, and not from a hex or a quarry."""
    if verb in (MOVE, MAKE_FOR) or ship.state.quarry != NOBODY:
        return False
    return verb == CLOSE or ship.state.order != "flee"


def _why_no_path(battle: Battle, ship: Ship, verb: str, to: Hex) -> str:
    if verb == MOVE:
        near = hexes.distance(ship.at, to) <= movement.SPEED
        return (
            terrain.why_no_way(battle, ship.at, to) if near else ""
        ) or "A ship moves 1 to 3 hexes"
    if verb == CLOSE and hexes.distance(ship.at, battle.ships[ship.state.ordered_at].at) <= 1:
        return "It is alongside already"
    return "Planets bar the way"


def _move(battle: Battle, ship: Ship, enemies: list[Ship], verb: str, label: str, to: Hex) -> Offer:
    offer = _bare_move(battle, ship, enemies, verb, label, to)
    target = battle.ships[ship.state.target] if enemies else None
    return terrain.on_offer(battle, ship, offer, target)


def _bare_move(
    battle: Battle, ship: Ship, enemies: list[Ship], verb: str, label: str, to: Hex
) -> Offer:
    path, aimed = movement.path_to(battle, ship, to), _steers_by_target(ship, verb)
    if why := why_cannot_move(battle, ship) or (
        "" if path else _why_no_path(battle, ship, verb, to)
    ):
        return Offer(verb, label, refusal=why, rule="ZS-47", aimed=aimed, post=PILOT)
    detail = counted(len(path), "hex", "hexes")
    if enemies:
        free = verb in (MOVE, MAKE_FOR)
        other = wings.named(
            battle, battle.ships[ship.state.target if free else ship.state.ordered_at]
        )
        where = range_words(band(to, other.at))
        detail = f"{other.name} will be {where}" if free else f"Ends {where}"
    offer = Offer(verb, label, detail, rule="ZS-47", aimed=aimed, path=path, post=PILOT)
    to_beat, unbeaten = _opposition(battle, ship, enemies, to)
    rolls_due = counted(len(to_beat), "pursuit roll")
    if unbeaten:
        detail = f"The range to {unbeaten[0].name} will stay this round"
        return replace(offer, detail=f"{detail}; {rolls_due} to make" if to_beat else detail)
    if not to_beat:
        return offer
    first, *others = (movement.question(battle, ship, other) for other in to_beat)
    detail = f"Must beat {to_beat[0].name} in a pursuit roll"
    if others:
        detail = f"Must win {rolls_due}: {to_beat[0].name} and {len(others)} more"
    return replace(offer, detail=detail, question=first, also_needed=tuple(others), rule="ZS-49")


def _opposition(
    battle: Battle, ship: Ship, enemies: list[Ship], to: Hex
) -> tuple[list[Ship], list[Ship]]:
    """Of the enemies in sight that resist a move: those to roll against, and those not beaten."""
    seen = {enemy.id for enemy in enemies}
    to_beat, unbeaten = [], []
    for other in movement.opposers(battle, ship, to):
        outcome = movement.pursuit_result(battle, ship.id, other.id)
        if other.id in seen and outcome is None:
            to_beat.append(wings.named(battle, other))
        elif other.id in seen and outcome != WIN:
            unbeaten.append(wings.named(battle, other))
    return to_beat, unbeaten


def _steps_out(battle: Battle, ship: Ship, other: Ship, aims: Wants) -> bool:
    """Whether an escort on station should close on an enemy that can fire on its ward already."""
    if not (aims.keeps_station and aims.destination and ship.at in aims.destination):
        return False
    return band(other.at, battle.ships[aims.ward].at) <= reach(other.design.ratings.weapons)


def _with_target(
    battle: Battle, ship: Ship, enemies: list[Ship], aims: Wants
) -> tuple[list[Offer], list[Offer]]:
    """The offers that go before End turn, and those that go after it."""
    state = ship.state
    target, other = battle.ships[state.target], battle.ships[state.ordered_at]
    weapons = rolls.weapons_carried(spec_of(ship.design))
    first: list[Offer] = []
    later: list[Offer] = []
    for verb, weapon in WEAPON_OF.items():
        if weapon in weapons and (verb != ONE_SHOT or attacks.shots_left(ship) > 1):
            offer = _attack(battle, ship, target, verb)
            (later if verb == TRACTOR else first).append(offer)
    guns = reach(ship.design.ratings.weapons)
    no_shot = band(ship.at, other.at) > max(guns, 0) or terrain.why_no_shot(battle, ship, other)
    closing = state.order in ("close", "none") and bool(no_shot)
    closing = closing and not aims.flee
    closing = closing and (not aims.destination or _steps_out(battle, ship, other, aims))
    opening = aims.flee or (state.order in ("open", "flee") and not aims.destination)
    other, its = wings.named(battle, other), wings.identity(battle, other.id)
    whom = "every enemy" if state.order == "flee" else other.name
    for verb, label, wanted in (
        (CLOSE, f"Close on {other.name}", closing),
        (OPEN, f"Move away from {whom}", opening),
    ):
        to = destination(battle, ship, enemies, verb)
        unbeaten = _opposition(battle, ship, enemies, to)[1] if wanted else ()
        in_vain = any(wings.identity(battle, each.id) == its for each in unbeaten)
        offer = _move(battle, ship, enemies, verb, label, to)
        (first if wanted and not in_vain else later).append(offer)
    return first, later


def _equipment_offers(battle: Battle, ship: Ship, enemies: list[Ship]) -> list[Offer]:
    offers = []
    if spec_of(ship.design).tractor and (prey := tractors.held_ship(battle, ship)):
        name = prey.name if prey.out or prey in enemies else "the tractor beam"
        offers.append(Offer(RELEASE, f"Release {name}", rule="ZS-44", aimed=False, post=GUNNER))
    if spec_of(ship.design).self_destruct or ship.state.explodes:
        label = "Stop the self destruct" if ship.state.explodes else "Arm the self destruct"
        when = ship.state.explodes or battle.round + battle.rulings["countdown"]
        why, question = self_destruct.why_not(battle, ship), self_destruct.question(ship)
        detail = f"Explodes in round {when}"
        offers.append(
            Offer(
                SELF_DESTRUCT,
                label,
                detail=detail,
                refusal=why,
                question=question,
                rule="ZS-35",
                minor=True,
                aimed=False,
                post=ENGINEER,
            )
        )
    return offers


def _prompt(battle: Battle, ship: Ship, enemies: list[Ship]) -> str:
    if not enemies:
        return "No enemy is in sight"
    weapons = rolls.weapons_carried(spec_of(ship.design))
    fires = any(not attacks.why_cannot_fire(battle, ship, weapon) for weapon in weapons)
    if why_cannot_move(battle, ship):
        return "Fire, or end the turn" if fires else "End the turn"
    return "Move and fire, in either order" if fires else "Move, or end the turn"


def menu(battle: Battle, actor: int, draft: Order) -> Menu:
    enemies = enemies_in_sight(battle, battle.ships[actor])
    ship = settings.apply_picks(battle, battle.ships[actor], enemies, draft)
    aims = _aims(battle, ship)
    way = None
    if (area := aims.destination) and ship.at not in area:
        label = f"Make for {aims.whither(battle)}"
        way = _move(battle, ship, enemies, MAKE_FOR, label, way_to(battle, ship, area))
        if way.question and aims.ward != NOBODY and not (aims.rush or aims.keeps_station):
            aims = replace(aims, destination=None)  # an escort that is held off turns and fights
    first, later = _with_target(battle, ship, enemies, aims) if enemies else ([], [])
    if way:
        (first if aims.destination else later).append(way)
    why = why_cannot_leave(battle, ship, enemies)
    leave = Offer(
        LEAVE,
        "Leave the battle",
        refusal=why,
        rule="ZS-50",
        minor=bool(why),
        aimed=False,
        post=PILOT,
    )
    backs_off = enemies and ship.state.order in ("open", "flee") and not aims.stands
    if (aims.flee or backs_off) and not why:
        first.insert(0, leave)
    else:
        later.append(leave)
    stays = aims.keeps_station and aims.destination and not way
    why_end = f"It is on station beside {aims.whither(battle)}" if stays else ""
    offers = [
        *first,
        Offer(END, "End turn", why_end, rule="ZS-11", aimed=False),
        *later,
        *_equipment_offers(battle, ship, enemies),
    ]
    if draft.to is not None:
        offers.append(_move(battle, ship, enemies, MOVE, "Move", draft.to))
    return Menu(
        _prompt(battle, ship, enemies),
        common_orders.around(battle, ship, offers),
        settings=(
            *settings.fields(battle, ship, enemies),
            *crew_settings(battle, ship, draft.picks),
        ),
        targets=tuple([enemy.id for enemy in enemies]),
        target=ship.state.target if enemies else NOBODY,
        reach=frozenset(
            () if why_cannot_move(battle, ship) else terrain.reach(battle, ship.at, movement.SPEED)
        ),
    )
