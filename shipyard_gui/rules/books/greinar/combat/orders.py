"""The crew's standing orders: they repeat until changed, and a party is asked each round."""

from functools import lru_cache
from typing import ClassVar

from shipyard_gui.rules.battle.menus import Menu, Offer, Order, at_post
from shipyard_gui.rules.battle.state import Decision
from shipyard_gui.rules.crew.duties import crew_settings, is_party
from shipyard_gui.rules.design.fields import Choices, Field, Option, shown_values
from shipyard_gui.rules.dice.questions import Check
from shipyard_gui.rules.dice.sources import Scribe
from shipyard_gui.rules.dice.working import percent
from shipyard_gui.rules.values import NOBODY, Table

from ..bot.duties import advised_orders, best_step, chances
from ..design.crew import (
    ACTIONS,
    ACTIONS_OF,
    AIMED,
    DIFFICULTIES,
    PILOT,
    STEPS,
)
from ..state import Battle, Duty, Orders, Ship
from .checks import (
    at_step,
    can_tune,
    course_in,
    duty_check,
    help_with_checks,
    hindrance,
    is_clouded,
    is_manned,
    linkable,
    tuning_check,
)
from .condition import Condition, condition_of
from .protection import TUNINGS, boost_stands, gain, gain_in_words, last_round
from .settings import choice, enemy_options

CONFIRM, ADVISED, ORDERS = "confirm", "advised", "orders"
IDLE = "none"
CREW_CHECKS = "Crew checks"  # the phase
_MOST_LISTED_FRIENDS = 12


def takes_orders(battle: Battle, ship: Ship) -> bool:
    return _has_crew(condition_of(ship).for_checks, battle.rulings)


@lru_cache(maxsize=4096)
def _has_crew(now: Condition, rulings: Table) -> bool:
    return any(is_manned(now, role, rulings) for role in ACTIONS_OF)


def may_change_orders(battle: Battle, ship: Ship) -> bool:
    """Whether its other menus lead back to its orders. A party's is asked for them anyway."""
    return takes_orders(battle, ship) and not is_party(battle, ship)


def orders_offer(battle: Battle, ship: Ship) -> tuple[Offer, ...]:
    """For a ship's other menus: the way back to its orders."""
    offer = Offer(
        ORDERS, "Change crew orders", "From the next round", rule="GR-06", minor=True, aimed=False
    )
    return (offer,) if may_change_orders(battle, ship) else ()


def _key(role: str, suffix: str = "") -> str:
    return role.split()[0] + suffix


def _step_option(step: int, words: str, check: Check) -> Option:
    return Option(step, f"{DIFFICULTIES[step].capitalize()} {percent(check.chance)}: {words}")


def _role_settings(
    battle: Battle, ship: Ship, role: str, given: Duty | None, helped: int, picks: Table
) -> list[Field]:
    now = condition_of(ship)
    post, title = now.spec.posts[role], role.capitalize()
    topic = title if post.who in ("", title) else f"{title}: {post.who}"
    why = hindrance(now, role)
    label = f"Action (cannot act: {why})" if why else "Action"
    actions = [
        Option(key, f"{ACTIONS[key].label} ({ACTIONS[key].effect.replace(' {}', '')})")
        for key in ACTIONS_OF[role]
    ]
    actions.append(Option(IDLE, "Nothing"))
    text = "One action a round. Bonuses to checks count from the next round, as a course does."
    was = given.action if given else IDLE
    settings = [
        choice(_key(role), label, actions, was, picks, topic=topic, help=text, rule="GR-06")
    ]
    key = shown_values(settings)[_key(role)]
    if key == IDLE:
        return settings
    action, first = (
        ACTIONS[key],
        duty_check(ship.id, now, role, 1, helped, "", is_clouded(battle, ship)),
    )
    steps = [_step_option(step, action.words(step), at_step(first, step)) for step in STEPS]
    step = given.step if given and key == was else best_step(key, chances(first))[1]
    text = "Declared before the roll. A harder check gives more, and a failed one nothing."
    settings.append(
        choice(
            _key(role, "_step"),
            "Difficulty",
            steps,
            step,
            picks,
            topic=topic,
            help=text,
            rule="GR-02",
        )
    )
    if action.scope in AIMED and len(enemies := enemy_options(battle, ship)) > 1:
        anybody = "The strongest link" if action.scope == "cut" else "The nearest enemy"
        named = [Option(NOBODY, anybody), *enemies]
        target = given.target if given else NOBODY
        settings.append(choice(_key(role, "_target"), "Against", named, target, picks, topic=topic))
    if action.scope == "link":
        friends = [friend for friend in linkable(battle, ship) if friend.id != ship.id]
        if 1 < len(friends) <= _MOST_LISTED_FRIENDS:
            unlinked = picks.get("unlinked", (ship.state.orders or Orders()).unlinked)
            kind = Choices(
                tuple(Option(friend.id, friend.name, names_ship=True) for friend in friends)
            )
            picked = tuple(friend.id for friend in friends if friend.id in unlinked)
            settings.append(
                Field("unlinked", "Leave out", kind, default=picked, topic=topic, rule="GR-06")
            )
    return settings


def _tuning_settings(
    battle: Battle, ship: Ship, given: Orders, helped: int, picks: Table
) -> list[Field]:
    now, rulings, settings = condition_of(ship), battle.rulings, list[Field]()
    for tuning, (key, label, role, _, rule) in enumerate(TUNINGS):
        boost = ship.state.boosts[tuning]
        spent = boost_stands(boost, tuning, battle.round, rulings)
        if can_tune(now, tuning, rulings) and not (
            spent and not last_round(boost, tuning, rulings)
        ):
            steps = [
                _step_option(
                    step,
                    gain_in_words(now.spec, tuning, gain(now.spec, tuning, step)),
                    tuning_check(ship.id, now, tuning, step, helped),
                )
                for step in STEPS
            ]
            steps.append(Option(0, "Do not try yet"))
            text = "It uses no action. Pass or fail, the roll stands."
            step = given.boosts[tuning]
            topic = "Shields and ARS"
            setting = choice(key, label, steps, step, picks, topic=topic, help=text, rule=rule)
            settings += at_post(role, [setting])
    return settings


def _settings(battle: Battle, ship: Ship, picks: Table) -> tuple[Field, ...]:
    given = ship.state.orders or advised_orders(battle, ship)
    duties = {ACTIONS[duty.action].role: duty for duty in given.duties}
    first_round = battle.round if battle.phase == CREW_CHECKS else battle.round + 1
    course = course_in(ship, first_round)
    pilot_help, other_help = help_with_checks(ship.state.edge, course, battle.rulings)
    settings: list[Field] = []
    for role in ACTIONS_OF:
        if is_manned(condition_of(ship), role, battle.rulings):
            bonus = pilot_help if role == PILOT else other_help
            own = _role_settings(battle, ship, role, duties.get(role), bonus, picks)
            settings += at_post(role, own)
    return (*settings, *_tuning_settings(battle, ship, given, other_help, picks))


def _read_orders(given: Orders, settings: tuple[Field, ...]) -> Orders:
    picks = shown_values(settings)
    duties = tuple(
        Duty(
            picks[_key(role)], picks[_key(role, "_step")], picks.get(_key(role, "_target"), NOBODY)
        )
        for role in ACTIONS_OF
        if picks.get(_key(role), IDLE) != IDLE
    )
    boosts = tuple(picks.get(t.key, step) for t, step in zip(TUNINGS, given.boosts, strict=True))
    return Orders(duties, boosts, picks.get("unlinked", ()))


class GiveOrders(Decision, frozen=True, tag="give_orders"):
    crew_acts: ClassVar[bool] = True
    whole_wing: ClassVar[bool] = True

    def waits(self, battle: Battle) -> bool:
        ship = battle.ships[self.ship]
        return not ship.out and takes_orders(battle, ship)

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ship = battle.ships[self.ship]
        settings, given = _settings(battle, ship, draft.picks), ship.state.orders
        kept = given is not None and _read_orders(given, settings) == given
        offers = (
            Offer(
                CONFIRM,
                "Keep these orders" if kept else "Give these orders",
                "They repeat until you change them",
                rule="GR-06",
                aimed=False,
            ),
            Offer(
                ADVISED,
                "Give the usual orders",
                "As a bot would, ignoring these",
                minor=True,
                aimed=False,
            ),
        )
        return Menu("Crew orders", offers, (*settings, *crew_settings(battle, ship, draft.picks)))

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        ship = battle.ships[self.ship]
        orders = advised_orders(battle, ship)
        if order.verb == CONFIRM:
            orders = _read_orders(ship.state.orders or orders, _settings(battle, ship, order.picks))
        if log.logs and orders != ship.state.orders:
            words = (f"{ACTIONS[d.action].label}, {DIFFICULTIES[d.step]}" for d in orders.duties)
            log.say("{}'s crew have their orders | {}", ship, "; ".join(words) or "none")
        return battle.put(ship.altered(orders=orders))
