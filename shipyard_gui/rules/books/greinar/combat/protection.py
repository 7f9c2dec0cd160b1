"""GR-40 to GR-46: shields, the Armour Repair System, and the checks that improve them."""

from typing import NamedTuple

from msgspec.structs import replace

from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.values import Table, signed

from ..design.crew import COMMS, ENGINEER, SENSORS
from ..design.spec import DEFLECTION, MISSILE_SHIELD, Spec, spec_of
from ..state import Battle, Boost, Ship, State
from .condition import Condition

ARS_RATE, ARS_CAPACITY = 2, 3
SHIELDS = (DEFLECTION, MISSILE_SHIELD)


class Tuning(NamedTuple):
    key: str
    label: str
    role: str
    skill: str
    rule: str


TUNINGS = (
    Tuning("deflection_boost", "Deflection shield boost", SENSORS, "operate_sensors", "GR-41"),
    Tuning("missile_boost", "Missile shield boost", COMMS, "operate_comms", "GR-41"),
    Tuning("ars_rate", "Faster ARS", ENGINEER, "repair_mechanical", "GR-44"),
    Tuning("ars_capacity", "More ARS points", ENGINEER, "repair_mechanical", "GR-45"),
)


def unit_class(spec: Spec, tuning: int) -> int:
    return spec.shields[tuning] if tuning in SHIELDS else spec.ars


def takes_boost(now: Condition, tuning: int) -> bool:
    """GR-39, GR-40: class 0 cannot be boosted, nor any shield once the sensors are gone."""
    return unit_class(now.spec, tuning) > 0 and (now.sensors or tuning not in SHIELDS)


def gain(spec: Spec, tuning: int, step: int) -> int:
    """What a passed check gives: AC for a shield (GR-41), else per cent of the plating."""
    return 5 * step if tuning == ARS_CAPACITY else step + unit_class(spec, tuning) - 1


def gain_in_words(spec: Spec, tuning: int, bonus: int) -> str:
    if tuning in SHIELDS:
        return f"AC {signed(-bonus)}"
    points = spec.plating * bonus // 100
    return f"+{points:,} a round" if tuning == ARS_RATE else f"+{points:,} points"


def last_round(boost: Boost, tuning: int, rulings: Table) -> int:
    """GR-42: the last round for which a try stands, or 0 if it does for the whole battle."""
    rounds = rulings["boost_rounds"] if tuning in SHIELDS else 0
    return boost.round + rounds - 1 if rounds else 0


def boost_stands(boost: Boost, tuning: int, round_now: int, rulings: Table) -> bool:
    return boost.round > 0 and not 0 < last_round(boost, tuning, rulings) < round_now


def shield(now: Condition, state: State, which: int) -> int:
    """GR-39 to GR-41: what a shield takes off the AC."""
    strength = now.spec.shields[which]
    if not strength or not takes_boost(now, which):
        return strength
    return strength + state.boosts[which].bonus


def ars_full(spec: Spec, state: State) -> int:
    """GR-43, GR-45."""
    extra = state.boosts[ARS_CAPACITY].bonus if spec.ars else 0
    return spec.plating * 20 * spec.ars // 100 + spec.plating * extra // 100


def ars_held(spec: Spec, state: State) -> int:
    return max(0, ars_full(spec, state) - state.ars_used)


def ars_rate(spec: Spec, state: State) -> int:
    """GR-43, GR-44."""
    return spec.plating * (spec.ars + state.boosts[ARS_RATE].bonus) // 100


def mend_plating(state: State, points: int) -> State:
    return replace(
        state, plating_lost=state.plating_lost - points, ars_used=state.ars_used + points
    )


def run_ars(battle: Battle, ship: Ship, log: Scribe) -> Battle:
    """GR-43: one round's repair, unless the plating is gone."""
    spec, state = spec_of(ship.design), ship.state
    if not spec.ars or not 0 < state.plating_lost < spec.plating:
        return battle
    points = min(ars_rate(spec, state), ars_held(spec, state), state.plating_lost)
    if not points:
        return battle
    state = mend_plating(state, points)
    log.say(
        "{}'s ARS mends its plating | {:,} points: plating {:,}, ARS {:,} · GR-43",
        ship,
        points,
        spec.plating - state.plating_lost,
        ars_held(spec, state),
    )
    return battle.with_state(ship, state)
