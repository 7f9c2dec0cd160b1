"""Every post has a decision: in each sample, each of four people acts in most rounds."""

from collections import Counter, defaultdict
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.deciders import decider
from shipyard_gui.play.flow import asked
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.crew.people import people
from shipyard_gui.rules.design.fields import Choice
from shipyard_gui.storage import files
from tests.commands import answer, begin, bot_move, decide
from tests.moments import moment

SAMPLES = sorted((bundled("ships") / "battles").glob("*.toml"))
EVENINGS, MOST_ROUNDS = 3, 6


def party_of(battle):
    [ship] = [s for s in battle.ships if battle.sides[s.side].players and people(s.design)]
    return ship


def has_a_choice(share):
    """Two things that they could do now. A repair is no choice while nothing is damaged."""
    for setting in share.settings:
        options = setting.kind.options if isinstance(setting.kind, Choice) else None
        if options is None or sum(not option.refusal for option in options) > 1 + (
            setting.key.startswith("repair_")
        ):
            return True
    return any(not offer.refusal and not offer.minor for offer in share.offers)


def evening(play, seed, most_rounds=MOST_ROUNDS):
    """The rounds in which the party was asked anything, and in which each rolled and chose.

    The party types every die and presses Enter at each choice.
    """
    ship, random = party_of(play.battle).id, Random(seed)
    now = begin(replace(play, battle=replace(play.battle, real_dice=True)), seed)
    rounds, rolled, chose = set(), defaultdict(set), defaultdict(set)
    for _ in range(20_000):
        battle, ask, whose = now.battle, asked(now), moment(now)
        if battle.result or battle.round > most_rounds or battle.ships[ship].out:
            break
        if whose.ship == ship and battle.round:
            rounds.add(battle.round)
            if ask and whose.lead:
                rolled[whose.lead.who].add(battle.round)
            for share in whose.shares:
                if share.station and has_a_choice(share):
                    chose[share.station.who].add(battle.round)
        if ask:
            pool = ask.roll.thrown
            faces = tuple(random.randint(1, pool.sides) for _ in range(pool.count))
            now = answer(now, str(pool.natural(faces)))
        elif decider(now).who == "bot":
            now = bot_move(now)
        else:
            menu = engine.decision(battle).menu(battle, Order())
            now = decide(now, menu.order(menu.primary.verb))
    return rounds, rolled, chose


def tally(play, evenings=EVENINGS, most_rounds=MOST_ROUNDS):
    """All the rounds; and for each person, those with a roll, and with a roll or a choice."""
    total, rolling, acting = 0, Counter(), Counter()
    for seed in range(1, evenings + 1):
        rounds, rolled, chose = evening(play, seed, most_rounds)
        total += len(rounds)
        for who in people(party_of(play.battle).design):
            rolling[who] += len(rolled[who])
            acting[who] += len(rolled[who] | chose[who])
    return total, rolling, acting


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_of_four_people_rolls_or_chooses_in_most_rounds(path):
    play = files.load(path)
    rounds, _, acting = tally(play)
    assert len(acting) == 4
    assert min(acting.values()) > 0.75 * rounds, (rounds, acting)


def test_it_is_the_house_rule_that_gives_zerospaces_engineer_something_to_do():
    play = files.load(bundled("ships") / "battles" / "zerospace-first-contact.toml")
    rounds, rolling, _ = tally(play)
    assert min(rolling["Spanner"], rolling["Prism"]) > 0.75 * rounds
    by_the_book = replace(play.battle, rulings=play.battle.rulings.put("crew_actions", False))
    assert tally(replace(play, battle=by_the_book))[2]["Spanner"] == 0
