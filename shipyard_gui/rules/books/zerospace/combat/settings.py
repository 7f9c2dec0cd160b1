"""What a ship sets in its turn: stance, camouflage, aim, standing order and target (ZS-11)."""

from msgspec.structs import replace

from shipyard_gui.rules.battle import terrain
from shipyard_gui.rules.battle.menus import Order, at_post
from shipyard_gui.rules.design.fields import Choice, Field, Option, Switch
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.dice.working import percent
from shipyard_gui.rules.hexes import distance
from shipyard_gui.rules.values import NOBODY

from ..design.crew import GUNNER, PILOT, SCIENCE
from ..design.spec import spec_of
from ..state import Battle, Ship, Stance
from . import attacks, rolls, tractors
from .camouflage import has_located
from .movement import ORDERS, ORDERS_AT_ONE
from .ranges import band
from .systems import SYSTEMS, as_aimed

STANCES: dict[Stance, Option] = {
    "normal": Option("normal", "Normal"),
    "shields": Option("shields", "Shields maximum", help="+1 die on defence, −1 die on attack."),
    "evasive": Option("evasive", "Evasive", help="+1 die on defence; it cannot attack."),
    "both": Option("both", "Evasive and shields", help="+2 dice on defence; it cannot attack."),
}
AIMS = (
    Option("hull", "Hull", help="A hit costs Integrity."),
    *(
        Option(
            system,
            row.label,
            help=f"{percent(as_aimed(system))} of hits land there: {row.effect.replace('†', '')}. "
            "They cost no Integrity.",
        )
        for system, row in SYSTEMS.items()
    ),
)
_ORDER_WORDS = {
    "close": "{} will close on {}",
    "hold": "{} will hold the range to {}",
    "open": "{} will keep away from {}",
    "flee": "{} will keep away from every enemy",
    "none": "{} drops its standing order",
}


def possible_stance(battle: Battle, ship: Ship, stance: Stance) -> Stance:
    """As much of a stance as the ship can take now (ZS-27, ZS-47)."""
    if stance in ("evasive", "both") and not tractors.engines(battle, ship):
        return "shields" if stance == "both" else "normal"
    return "evasive" if stance == "both" and not battle.rulings["stances_stack"] else stance


def chosen_target(battle: Battle, ship: Ship, enemies: list[Ship], wanted: int) -> Ship | None:
    """The one wanted; else the last, unless only another can be shot at; else the nearest."""
    for enemy in enemies:
        if enemy.id == wanted:
            return enemy
    limit = attacks.limit_of(battle, ship, "guns")

    def rank(enemy: Ship) -> tuple[bool, bool, int]:
        safe = band(ship.at, enemy.at) > limit or not has_located(ship, enemy)
        if battle.zones and terrain.planet_between(battle, ship.at, enemy.at):
            safe = True
        return safe, enemy.id != ship.state.target, distance(ship.at, enemy.at)

    return min(enemies, key=rank, default=None)


def apply_picks(battle: Battle, ship: Ship, enemies: list[Ship], draft: Order) -> Ship:
    """The ship with a draft's target and settings, as far as they can still be changed."""
    state, picks = ship.state, draft.picks
    stance, camouflaged, quarry = state.stance, state.camouflaged, state.quarry
    if not state.turn.begun:
        stance = possible_stance(battle, ship, picks.get("stance", stance))
        camouflaged = spec_of(ship.design).camouflage > 0 and picks.get("camouflage", camouflaged)
    target = chosen_target(battle, ship, enemies, draft.target)
    order = picks.get("order", state.order)
    if order not in ORDERS_AT_ONE:  # the menu then shows no quarry, so none may steer the ship
        quarry = NOBODY
    elif target:
        quarry = picks.get("quarry", quarry)
        if quarry != NOBODY and (len(enemies) < 2 or all(e.id != quarry for e in enemies)):
            quarry = NOBODY
    state = replace(
        state,
        stance=stance,
        camouflaged=camouflaged,
        found_by=state.found_by if camouflaged else (),
        aim=picks.get("aim", state.aim),
        order=order,
        quarry=quarry,
        target=target.id if target else state.target,
    )
    return replace(ship, state=state)


def _stance_field(battle: Battle, ship: Ship) -> Field:
    stuck = tractors.why_stuck(battle, ship)
    stances = tuple(
        option
        if possible_stance(battle, ship, stance) == stance
        else replace(option, refusal=stuck)
        for stance, option in STANCES.items()
        if stance != "both" or battle.rulings["stances_stack"]
    )
    text = "Set before the ship moves or fires. It lasts until its next turn."
    return Field(
        "stance", "Stance", Choice(stances), default=ship.state.stance, help=text, rule="ZS-26"
    )


def fields(battle: Battle, ship: Ship, enemies: list[Ship]) -> tuple[Field, ...]:
    """The settings that are still open, for a ship that `apply_picks` gave."""
    state, spec = ship.state, spec_of(ship.design)
    found = []
    if not state.turn.begun:
        found.append(_stance_field(battle, ship))
        if spec.camouflage:
            text = "Enemies must find it each turn to attack it, but it cannot fire."
            found.append(
                Field(
                    "camouflage",
                    "Camouflage",
                    Switch(),
                    default=state.camouflaged,
                    help=text,
                    rule="ZS-33",
                    post=SCIENCE,
                )
            )
    guns = (weapon for weapon in rolls.weapons_carried(spec) if weapon != "tractor")
    if any(not attacks.why_cannot_fire(battle, ship, weapon) for weapon in guns):
        text = "A hit on a system costs no Integrity."
        found.append(
            Field(
                "aim",
                "Aim at",
                Choice(AIMS),
                default=state.aim,
                help=text,
                rule="ZS-29",
                post=GUNNER,
            )
        )
    text = "An enemy that moves against it must win a pursuit roll to change the range."
    found.append(
        Field(
            "order", "Standing order", Choice(ORDERS), default=state.order, help=text, rule="ZS-48"
        )
    )
    if len(enemies) > 1 and state.order in ORDERS_AT_ONE:
        ships = Choice(
            (
                Option(NOBODY, "The target"),
                *[Option(e.id, e.name, names_ship=True) for e in enemies],
            )
        )
        text = "The enemy that the standing order is about."
        found.append(
            Field("quarry", "Range to", ships, default=state.quarry, help=text, rule="ZS-48")
        )
    return at_post(PILOT, found)


def announce(battle: Battle, was: Ship, ship: Ship, log: Scribe) -> None:
    old, new = was.state, ship.state
    if new.stance != old.stance:
        log.say("{} sets its stance: {}", ship, STANCES[new.stance].label.lower())
    if new.camouflaged != old.camouflaged:
        log.say("{} {} its camouflage field", ship, "raises" if new.camouflaged else "drops")
    if (new.order, new.quarry) == (old.order, old.quarry):
        return
    if new.order not in ORDERS_AT_ONE:
        log.say(_ORDER_WORDS[new.order], ship)
    else:
        other = "its target" if new.ordered_at == NOBODY else battle.ships[new.ordered_at]
        log.say(_ORDER_WORDS[new.order], ship, other)
