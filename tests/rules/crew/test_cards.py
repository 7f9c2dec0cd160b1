"""One card for each person, with all their posts."""

from msgspec.structs import replace

from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.crew.absences import with_absent
from shipyard_gui.rules.crew.cards import crew_cards
from shipyard_gui.rules.crew.people import PARTY, with_party, with_post
from shipyard_gui.rules.crew.roster import Roster
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book

FRIGATE = template("Frigate")


def party(book_id, design=None, rulings=()):
    battle = skirmish(book_id, [[design or with_party(FRIGATE)]], rulings=dict(rulings))
    return replace(battle, sides=(Side("Party", players=True), battle.sides[1]))


def cards(battle):
    return {card.post: card for card in crew_cards(battle, battle.ships[0])}


def test_a_party_gets_a_card_each_that_holds_all_that_the_books_cards_do(book_id):
    battle, rules = party(book_id), book(book_id)
    made = cards(battle)
    assert list(made) == [
        name for name, posts in zip(PARTY, rules.crew.party, strict=True) if posts
    ]
    held = [replace(block, title="") for card in made.values() for block in card.blocks]
    for card in rules.paper.cards(battle.ships[0].design, battle.ships[0].state, battle.rulings):
        assert all(replace(block, title="") in held for block in card.blocks), card.post


def test_a_default_crew_keeps_a_card_for_each_post(book_id):
    battle = party(book_id, FRIGATE)
    by_post = book(book_id).paper.cards(FRIGATE, battle.ships[0].state, battle.rulings)
    assert tuple(cards(battle).values()) == by_post


def test_a_second_pilot_gets_their_own_rolls():
    roster = Roster(with_post(with_party(FRIGATE), "zerospace", "Bolt", "pilot"), "zerospace")
    design = roster.with_row(1, roster.rows[1].put("agility", 1)).design
    made = cards(party("zerospace", design))
    assert [made[who].blocks[0].rows[0][:2] for who in ("Ace", "Bolt")] == [
        ("Defence", "2d6+9"),
        ("Defence", "2d6+7"),
    ]


def test_the_house_rules_actions_are_on_the_cards_only_while_it_is_on():
    def actions(rulings):
        blocks = cards(party("zerospace", rulings=rulings))["Cog"].blocks
        return [row[:2] for block in blocks if block.title == "Crew actions" for row in block.rows]

    assert actions({}) == []
    assert actions({"crew_actions": True})[0] == ("Boost the shields", "56%")


def test_somebody_absent_still_has_their_card():
    battle = party("greinar")
    assert cards(battle.put(with_absent(battle.ships[0], "greinar", "Ace"))) == cards(battle)
