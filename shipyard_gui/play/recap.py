"""Where a battle stands, in a few words."""

from ..rules.battle import engine, goals, story, wings
from ..rules.battle.secrets import is_players
from ..rules.battle.ship import LOST, Ship
from ..rules.battle.state import Battle
from ..rules.registry import book
from .flow import asked
from .state import Play

_MOST_NAMED = 6


def stage(battle: Battle) -> str:
    """Round 3 · Shooting."""
    if not battle.started:
        return "Setting up"
    parts = (
        f"Round {battle.round}" if battle.round else "Opening",
        battle.result is None and battle.phase,
    )
    return " · ".join(part for part in parts if part)


def next_up(play: Play) -> str:
    """Whose roll or choice it is, or else the result."""
    battle = play.battle
    if ask := asked(play):
        return f"{battle.ships[ask.roll.owner].name} to roll"
    if waiting := engine.decision(battle):
        referee = "The dice" if battle.no_gm else "The GM"
        ship = wings.named(battle, battle.ships[waiting.ship])
        return f"{referee if waiting.referee else ship.name} to act"
    return battle.verdict


def headline(play: Play) -> str:
    return " · ".join(part for part in (stage(play.battle), next_up(play)) if part)


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _casualties(ships: list[Ship]) -> str:
    """A wing's craft that share a fate are one item."""
    alike: dict[tuple[str | int, str], list[Ship]] = {}
    for ship in ships:
        alike.setdefault((ship.wing or ship.id, story.fate_of(ship)), []).append(ship)
    return _some(
        [
            f"{f'{len(each)} of {wing}' if len(each) > 1 else each[0].name} ({fate})"
            for (wing, fate), each in alike.items()
        ]
    )


def losses(battle: Battle) -> str:
    """A sentence for each side that has lost a ship, the players' first."""
    lost = [ship for ship in battle.ships if ship.out in LOST]
    lost = [ship for ship in lost if not goals.is_left_behind(battle, ship)]
    sides = sorted({ship.side for ship in lost}, key=lambda s: (not is_players(battle, s), s))
    return " ".join(
        f"{battle.sides[side].name} lost {_casualties([s for s in lost if s.side == side])}."
        for side in sides
    )


def recap(play: Play) -> str:
    """For a resumed battle: the round, whose turn or roll it is, and who is hurt."""
    battle, rules = play.battle, book(play.battle.book)
    hurt = [
        f"{ship.name} ({rules.display.status(battle, ship).summary})"
        for ship in battle.active()
        if rules.combat.health(ship) < 1
    ]
    text = f"{headline(play)}. " + (f"Hurt: {_some(hurt)}." if hurt else "Nobody left is hurt.")
    return f"{text} {losses(battle)}".rstrip()
