"""What a stored document means, in plain words and figures that name no saved key."""

import json

from shipyard_gui.play.flow import asked
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.registry import book, books
from tests.commands import bot_move, hand_over


def known_then(now, frozen):
    """Without the keys and columns that have been added since."""
    if isinstance(frozen, dict):
        return {key: known_then(now[key], value) for key, value in frozen.items()}
    if isinstance(frozen, list):
        return [known_then(*pair) for pair in zip(now, frozen, strict=True)]
    return now


def standing(now):
    battle, ask, waiting = now.battle, asked(now), engine.decision(now.battle)
    return {
        "round": battle.round,
        "entries": len(now.log),
        "last": now.log[-1].text if now.log else "",
        "rolling": ask and [ask.roll.owner, str(ask.roll.thrown)],
        "choosing": waiting and waiting.ship,
        "out": [ship.out for ship in battle.ships],
        "harm": [round(book(battle.book).combat.harm(ship), 6) for ship in battle.ships],
        "pending": [[e.text, list(e.faces)] for e in ask.so_far if e.kind] if ask else [],
    }


def played_on(now, moves):
    for _ in range(moves):
        if asked(now):
            now = hand_over(now)
        elif now.battle.result is None:
            now = bot_move(now)
    return now


def played_out(now):
    return played_on(now, 5000).battle


def _of_battle(now):
    battle = now.battle
    return standing(now) | {
        "ships": [[ship.name, ship.side, ship.at, ship.hidden] for ship in battle.ships],
        "goals": [[goal.side, goal.kind, goal.ships, goal.round] for goal in battle.goals],
        "zones": [[zone.kind, zone.at, zone.radius] for zone in battle.zones],
        "actions": [action.name for action in battle.actions],
    }


def _of_design(design):
    figures = {rules.id: design.figures(rules.id, rules.design.fields) for rules in books()}
    return {"name": design.name, "craft": [each.count for each in design.hangars]} | figures


def _of_campaign(campaign):
    harm = book(campaign.book).combat.harm
    return {
        "day": campaign.day,
        "party": [[each.name, each.standing, round(harm(each.ship), 6)] for each in campaign.party],
        "encounters": [each.name for each in campaign.encounters],
        "battles": [each.name for each in campaign.battles],
        "under way": campaign.under_way and campaign.under_way.name,
        "journal": [each.text for each in campaign.journal],
    }


_MEANINGS = {
    "battle": _of_battle,
    "ship": _of_design,
    "class": _of_design,
    "part": lambda part: {"name": part.name, "words": part.words},
    "campaign": _of_campaign,
}


def meaning(value):
    return json.loads(json.dumps(_MEANINGS[value.kind](value)))
