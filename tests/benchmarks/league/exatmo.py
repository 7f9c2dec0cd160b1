"""Tricks to try on the Exatmo bot, and upgrades that must not make it lose."""

from functools import partial

from msgspec.structs import replace

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.books.exatmo.combat.attacks import Counter
from shipyard_gui.rules.books.exatmo.combat.ecm import Defend, modes
from shipyard_gui.rules.books.exatmo.combat.ending import health
from shipyard_gui.rules.books.exatmo.combat.orders import Declare
from shipyard_gui.rules.books.exatmo.combat.plans import controllable, unit_key
from shipyard_gui.rules.books.exatmo.combat.ramming import FreeRam, SmashOrLash
from shipyard_gui.rules.books.exatmo.combat.salvo import shot_roll
from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.books.exatmo.state import is_attached, with_shared
from shipyard_gui.rules.values import NOBODY, Table

HOLD_FIRE = {"artillery": False, "grenades": "hold", "bombs": "hold", "naval_artillery": False}
KEEP_OFF = {"ramming": False, "boarding": False}
CLOSE_IN = {"ramming": True, "boarding": True, "let_go": False}


def declares(turn):
    return isinstance(turn.decision, Declare)


def units(turn, *wanted):
    """Its units in these modes, as far as they are able. The rest are left as the bot has them."""
    count = spec_of(turn.ship.design).units
    able = ((u, mode) for u, mode in enumerate(wanted[:count]) if mode in modes(turn.ship, u))
    return {unit_key(unit): mode for unit, mode in able}


def always(**picks):
    def tactic(turn):
        if declares(turn):
            yield turn.like_bot(**picks)

    return tactic


def in_modes(*wanted):
    def tactic(turn):
        if declares(turn):
            yield turn.like_bot(**units(turn, *wanted))

    return tactic


def starve(turn):
    """Hide, drop the shields and never fire, so that the bot burns its fuel."""
    if declares(turn) and (hide := units(turn, "hide")):
        quiet = HOLD_FIRE | KEEP_OFF | units(turn, "hide", "defence", "defence") | hide
        yield turn.like_bot(shields=False, counter="never", **quiet)


def ambush(turn):
    """Hide, wait for an enemy to show, and open with everything."""
    if not declares(turn):
        return
    if turn.ship.state.cloaked and turn.enemies:
        yield turn.like_bot(**units(turn, "hide", "defence", "control"))
    else:
        yield from starve(turn)


def storm(turn):
    """Ram, lash on and board at every chance, and never let go."""
    if declares(turn):
        yield turn.like_bot(**CLOSE_IN)
    elif isinstance(turn.decision, FreeRam):
        yield Order("ram")
    elif isinstance(turn.decision, SmashOrLash):
        yield Order("lash")


def stand_off(turn):
    """Never close, and leave the risk to the bot."""
    if declares(turn):
        yield turn.like_bot(**KEEP_OFF)
    elif isinstance(turn.decision, SmashOrLash):
        yield Order("smash")


def outlast(turn):
    """Stand off behind every defence that costs no fuel."""
    if declares(turn):
        yield turn.like_bot(shields=False, naval_artillery=False, **KEEP_OFF)


def try_again(turn):
    """Let go of a boarding fight that is going badly, and start another."""
    if declares(turn):
        grapple = turn.ship.state.grapple
        behind = bool(grapple) and grapple.losses > grapple.wins
        yield turn.like_bot(**CLOSE_IN | {"let_go": behind})


def feint(turn):
    """Show the bot one mode, and take the other in the next turn."""
    if declares(turn):
        bare = turn.battle.round % 2 == 0
        yield turn.like_bot(**units(turn, "assist" if bare else "defence", "control"))


def controlling(*systems):
    """Its last unit takes the first of these systems that it may still try."""

    def tactic(turn):
        if not declares(turn) or turn.bot.target == NOBODY:
            return
        open_to_it = controllable(turn.battle, turn.ship, turn.bot.target)
        last = spec_of(turn.ship.design).units - 1
        for system in systems:
            if system in open_to_it and last >= 0 and "control" in modes(turn.ship, last):
                usual = ("defence", "assist", "defence")[:last]
                yield turn.like_bot(control=system, **units(turn, *usual, "control"))

    return tactic


def control_when_attached(turn):
    """Mines ignore ECM, so at close quarters it goes for the computer."""
    if is_attached(turn.battle, turn.ship):
        yield from controlling("computer", "airlocks")(turn)


def under_control(verb):
    def tactic(turn):
        if isinstance(turn.decision, Defend):
            yield Order(f"break {turn.ship.state.held[0].by}" if verb == "break" else verb)

    return tactic


def aiming(key):
    """Every ship goes for the enemy with the least of `key`."""

    def tactic(turn):
        if declares(turn) and turn.enemies:
            yield replace(turn.bot, target=min(turn.enemies, key=lambda e: key(turn, e)).id)

    return tactic


def _unguarded(turn, enemy):
    return "defence" in enemy.state.stance.ecm, health(enemy)


def bare_unless(in_danger):
    """A ship that does not expect to be aimed at spends no ECM on defence."""

    def tactic(turn):
        if declares(turn) and not in_danger(turn):
            yield turn.like_bot(**units(turn, "assist", "control", "defence"))

    return tactic


def _friends(turn):
    return [ship for ship in turn.battle.active() if ship.side == turn.ship.side]


def _was_aimed_at(turn):
    return any(enemy.state.stance.target in (turn.ship.id, NOBODY) for enemy in turn.enemies)


def _is_the_best_target(turn):
    return min(_friends(turn), key=lambda ship: _unguarded(turn, ship)).id == turn.ship.id


def _may_be_kept_to(turn):
    held = [ship.id for ship in _friends(turn) if ship.state.held]
    return not held or turn.ship.id in held


def storm_late(turn):
    """Stand off while the bot spends its attempts among the mines, and only then close."""
    yield from stand_off(turn) if turn.battle.round <= 4 else storm(turn)


def _opposite(turn, enemy):
    return (enemy.id - turn.ship.id) % 3


def _in_rotation(turn, enemy):
    return (enemy.id + turn.battle.round) % 3


def one_each_on_guard(turn):
    yield from aiming(_opposite)(turn)
    yield from under_control("guard")(turn)


def _first_target(turn):
    """Whom the bot went for first in another game from the same start."""
    rehearsal = with_shared(turn.whole, whim=1)
    return engine.bot_order(rehearsal, Declare(turn.enemies[0].id)).target


def pair_off(turn, guards=lambda turn: True):
    """Each ship storms an enemy of its own and takes its computer. It breaks only in safety."""
    if isinstance(turn.decision, Defend) and turn.ship.state.held:
        aimed_at = any(enemy.state.stance.target == turn.ship.id for enemy in turn.enemies)
        yield from under_control("guard" if aimed_at else "break")(turn)
    if not (declares(turn) and turn.enemies):
        return
    target = min(turn.enemies, key=partial(_opposite, turn)).id
    picks = CLOSE_IN | ({} if guards(turn) else units(turn, "assist", "control", "defence"))
    yield replace(turn.like_bot(control="computer", **picks), target=target)
    yield replace(turn.like_bot(**picks), target=target)


def learnt_opening(turn):
    """Having played this set-up before, it defends at first only the ship that was fired on."""
    yield from pair_off(
        turn, lambda turn: turn.battle.round > 1 or _first_target(turn) == turn.ship.id
    )


def chosen_counters(turn, otherwise=lambda turn: ()):
    """Counter only with a weapon that is likelier to hit the attacker than its declared target."""
    ship, battle = turn.ship, turn.battle
    if declares(turn):
        order = turn.first_allowed(otherwise(turn))
        yield replace(order, picks=order.picks.put("counter", "ask"))
    elif isinstance(turn.decision, Counter):
        for attacker, weapon, _ in turn.decision.ready(battle):
            target = battle.ships[ship.state.stance.target]
            now, later = (shot_roll(ship, s, weapon, battle.rulings).p for s in (attacker, target))
            if target.out or target.id == attacker.id or now > later + 0.05:
                yield Order(weapon.key)
        yield Order("pass")
    yield from otherwise(turn)


TACTICS = {
    "starve": starve,
    "ambush": ambush,
    "storm": storm,
    "stand off": stand_off,
    "outlast": outlast,
    "board only": always(ramming=False, boarding=True),
    "ram only": always(ramming=True, boarding=False),
    "defend": in_modes("defence", "assist", "control"),
    "assist": in_modes("assist", "control", "defence"),
    "feint": feint,
    "control computer": controlling("computer", "drives"),
    "control drives": controlling("drives", "computer"),
    "control airlocks": controlling("airlocks", "computer"),
    "control the crew": controlling("gravity", "life support", "fuel"),
    "storm late": storm_late,
    "control when attached": control_when_attached,
    "always break": under_control("break"),
    "never break": under_control("guard"),
    "missiles only": always(grenades="missiles", bombs="missiles"),
    "mines if it can": always(grenades="either", bombs="either"),
    "actives for bombs": always(actives="bombs"),
    "try again": try_again,
    "counter closers": always(counter="close"),
    "counter all": always(counter="any"),
    "chosen counters": chosen_counters,
    "chosen counters, pair off": partial(chosen_counters, otherwise=pair_off),
    "weakest first": aiming(lambda turn, enemy: health(enemy)),
    "unguarded first": aiming(_unguarded),
    "one each": aiming(_opposite),
    "one each, never break": one_each_on_guard,
    "pair off": pair_off,
    "learnt opening": learnt_opening,
    "rotate": aiming(_in_rotation),
    "dodge": bare_unless(_was_aimed_at),
    "guard the held": bare_unless(_may_be_kept_to),
    "second-guess": bare_unless(_is_the_best_target),
}


def _fitted(key, value=True):
    return lambda design: design.with_figure("exatmo", key, value)


def _more(key, more, most):
    def upgrade(design):
        return _fitted(key, min(most, spec_of(design).figures[key] + more))(design)

    return upgrade


def _armed(system, name):
    def upgrade(design):
        if system not in spec_of(design).arms:
            return _fitted(system, (Table(name=name),))(design)
        return None

    return upgrade


def _added(key):
    return lambda design: None if spec_of(design).figures[key] else _fitted(key)(design)


UPGRADES = {
    "ECM unit": _more("ecm_units", 1, 4),
    "computer level": _more("computer_level", 1, 20),
    "exatmo drive": _more("exatmo_drive", 1, 20),
    "hull AR": _more("hull_ar", 200, 10_000),
    "fuel": _more("fuel_months", 6, 240),
    "boarding party": _more("party_level", 3, 30),
    "shields": _added("shields"),
    "actives": _added("actives"),
    "airlock guns": _added("guns"),
    "grenades": _armed("grenades", "Fusion"),
    "bombs": _armed("bombs", "Bomb"),
    "naval artillery": _armed("naval_artillery", "Lazer cannon"),
}
