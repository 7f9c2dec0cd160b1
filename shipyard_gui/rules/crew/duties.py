"""The actions that a party's stations try, once a round, as the ship's turn begins.

Each person's is a setting of the ship's menu, and stays as it was last set. So it costs no click
until somebody wants it changed.
"""

from msgspec import Struct
from msgspec.structs import replace

from ..battle.secrets import knows_figures, unseen
from ..battle.ship import Ship
from ..battle.state import Battle
from ..design.fields import Choice, Field, Option
from ..dice.tilts import chance_with
from ..dice.working import percent
from ..hexes import distance
from ..registry import book
from ..values import NOBODY, Table
from .actions import Action, Duty
from .effects import outcomes_in_words, part_for
from .stations import Station, has_people, station_at
from .trying import Try, check_for

TARGET = "crew target"
_OURS = "One action a round, tried with the ship's first order. Shipyard's own, not the book's."


def setting_key(who: str) -> str:
    return f"action of {who}"


def is_party(battle: Battle, ship: Ship) -> bool:
    """Whether players crew it: it has named people, or is the only ship of their side.

    A ship in sight goes on as if a hidden one were not there, or a rival could tell.
    """
    if ship.bot or not battle.sides[ship.side].players:
        return False
    if has_people(battle, ship):
        return True
    others = (other for other in battle.ships if other.side == ship.side and other is not ship)
    counted = (other for other in others if ship.hidden or not other.hidden)
    return not any(other.on_board and other.carrier != ship.id for other in counted)


def known_actions(battle: Battle, ship: Ship, target: Ship | None) -> tuple[Action, ...]:
    """The book's, then the group's own. One of these replaces the book's of the same name."""
    every = (*book(battle.book).crew.actions(battle, ship, target), *battle.actions)
    return tuple({action.name: action for action in every}.values())


def stood_in_for(battle: Battle, ship: Ship) -> Ship:
    """The ship as a forecast's bot takes it over, with any actions that its stations are set to."""
    if is_party(battle, ship):
        usual = any(action.usual for action in known_actions(battle, ship, None))
        if usual or ship.crew.duties:
            ship = replace(ship, crew=replace(ship.crew, stood_in_for=True))
    return replace(ship, bot=True)


def _targets(battle: Battle, ship: Ship) -> list[Ship]:
    """The likeliest first: the nearest of those whose figures are unknown."""
    hidden, ours = unseen(battle, ship.side), frozenset((ship.side,))
    return sorted(
        (enemy for enemy in battle.enemies(ship) if enemy.id not in hidden),
        key=lambda enemy: (knows_figures(battle, enemy, ours), distance(ship.at, enemy.at)),
    )


def _worth_trying(battle: Battle, ship: Ship, target: Ship | None, action: Action) -> bool:
    effect = action.success
    if target is None:
        return effect.does != "bonus" and not action.aimed and _mends(battle, ship, action)
    if effect.does == "reveal":
        return not knows_figures(battle, target, frozenset((ship.side,)))
    return effect.on_target or _mends(battle, ship, action)


def _mends(battle: Battle, ship: Ship, action: Action) -> bool:
    """Whether it is anything but a repair with nothing to repair."""
    return action.success.does != "repair" or part_for(battle, ship, action.success) is not None


class _Plan(Struct, frozen=True):
    station: Station
    actions: tuple[Action, ...]
    standing: Action | None  # what they do if nothing is picked
    chosen: Action | None

    @property
    def who(self) -> str:
        return self.station.who


def _plan(ship: Ship, station: Station, actions: list[Action], picks: Table) -> _Plan:
    """While their own choice cannot be tried, a person falls back on the usual one."""
    by_name: dict[str, Action | None] = {"": None, **{action.name: action for action in actions}}
    standing = next((action for action in actions if action.usual), None)
    for duty in ship.crew.duties:
        if duty.who == station.who:
            standing = by_name.get(duty.action, standing)
    key = setting_key(station.who)
    chosen = by_name.get(picks[key], standing) if key in picks else standing
    return _Plan(station, tuple(actions), standing, chosen)


def _plans(battle: Battle, ship: Ship, picks: Table) -> tuple[list[_Plan], list[Ship], Ship | None]:
    """Each person's plan, the enemies that could be their target, and the one that is."""
    if ship.crew.acted >= battle.round or not (ship.crew.stood_in_for or is_party(battle, ship)):
        return [], [], None
    targets = _targets(battle, ship)
    likeliest = targets[0] if targets else None
    target = next((enemy for enemy in targets if enemy.id == picks.get(TARGET)), likeliest)
    offered: dict[Station, list[Action]] = {}
    for action in known_actions(battle, ship, target):
        station = station_at(battle, ship, action.post)
        if station and not station.unable and _worth_trying(battle, ship, likeliest, action):
            offered.setdefault(station, []).append(action)
    plans = [_plan(ship, station, actions, picks) for station, actions in offered.items()]
    return plans, targets, target


def _option(battle: Battle, ship: Ship, who: str, action: Action, target: Ship | None) -> Option:
    chance = percent(chance_with(check_for(battle, ship, who, action, target), battle.tilts))
    words = outcomes_in_words(battle, ship, action)
    return Option(action.name, f"{action.name}: {chance}", help=words)


def crew_settings(battle: Battle, ship: Ship, picks: Table) -> tuple[Field, ...]:
    """For the menu of each decision that has `crew_acts`."""
    plans, targets, target = _plans(battle, ship, picks)
    settings = []
    for plan in plans:
        options = [_option(battle, ship, plan.who, action, target) for action in plan.actions]
        chosen, post = plan.chosen, plan.actions[0].post
        words = outcomes_in_words(battle, ship, chosen) if chosen else ""
        settings.append(
            Field(
                setting_key(plan.who),
                "Tries" if plan.station.named else f"{plan.who} tries",
                Choice((*options, Option("", "Nothing"))),
                default=chosen.name if chosen else "",
                help=f"{words}\n{_OURS}".strip(),
                post=post,
                who=plan.who,
            )
        )
        asked = any(setting.key == TARGET for setting in settings)
        if chosen and chosen.aimed and target and len(targets) > 1 and not asked:
            ships = Choice(
                tuple(Option(enemy.id, enemy.name, names_ship=True) for enemy in targets)
            )
            settings.append(Field(TARGET, "On", ships, default=target.id, post=post, who=plan.who))
    return tuple(settings)


def crew_turn(battle: Battle, ship: Ship, picks: Table) -> tuple[Battle, tuple[Try, ...]]:
    """The battle with the picks as standing choices, and the checks that are now to be made."""
    plans, _, target = _plans(battle, ship, picks)
    if not plans:
        return battle, ()
    duties, tries = {duty.who: duty for duty in ship.crew.duties}, []
    for plan in plans:
        if plan.chosen != plan.standing:
            duties[plan.who] = Duty(plan.who, plan.chosen.name if plan.chosen else "")
        if action := plan.chosen:
            aim = target.id if target and action.aimed else NOBODY
            tries.append(Try(ship.id, plan.who, action, aim))
    acted = battle.round if tries else ship.crew.acted
    crew = replace(ship.crew, duties=tuple(duties.values()), acted=acted)
    if tries and battle.tilts:  # what is left of the last round's lapses, so none pile up
        names = {action.name for plan in plans for action in plan.actions}
        kept = (tilt for tilt in battle.tilts if tilt.ship != ship.id or tilt.source not in names)
        battle = replace(battle, tilts=tuple(kept))
    return battle.put(replace(ship, crew=crew)), tuple(tries)
