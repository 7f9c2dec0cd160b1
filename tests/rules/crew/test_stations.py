"""Who is at which posts, and whose each offer, setting and roll is."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.audience import audience
from shipyard_gui.play.deciders import Moment
from shipyard_gui.play.flow import asked
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.crew.stations import has_people, shares, stations
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import files
from tests.commands import answer, begin, bot_move, decide
from tests.moments import moment
from tests.playing import random_plays

KESTREL = files.load(bundled("ships") / "kestrel.toml")


def party_turn(book_id):
    """The Kestrel's first choice, against a bot that can hardly harm it."""
    battle = skirmish(book_id, [[KESTREL], [template("Frigate").with_rating("weapons", 1)]], 2)
    battle = replace(battle, sides=(Side("Party", players=True), battle.sides[1]))
    now = begin(Play(battle.put(replace(battle.ships[1], bot=True, morale="fanatical"))), 1)
    for _ in range(50):
        if asked(now):
            now = answer(now, "")
        elif engine.decision(now.battle).ship == 1:
            now = bot_move(now)
    return now


def owners(now):
    return {
        key: share.station and share.station.who
        for share in moment(now).shares
        for key in (*(o.verb for o in share.offers), *(s.key for s in share.settings))
    }


@pytest.mark.parametrize(
    ("book_id", "expected"),
    [
        ("zerospace", {"fire": "Flint", "aim": "Flint", "stance": "Wren", "end": None}),
        ("greinar", {"pilot": "Wren", "sensor": "Prism", "ars_rate": "Spanner", "confirm": None}),
        ("exatmo", {"ecm_1": "Prism", "move": "Wren", "repair_1": "Spanner", "declare": None}),
    ],
)
def test_each_choice_is_at_the_station_of_whoever_holds_its_post(book_id, expected):
    found = owners(party_turn(book_id))
    assert {key: found[key] for key in expected} == expected


def test_every_shot_of_a_salvo_is_the_gunners_moment():
    now = party_turn("zerospace")
    assert moment(now).lead.who == "Flint"
    now, shots = decide(now, Order("fire")), []
    for _ in range(20):
        if (ask := asked(now)) and ask.roll.kind == "attack":
            shots.append((ask.roll.who, moment(now).lead.who))
        if ask:
            now = answer(now, "2")
    assert shots == [("Flint", "Flint"), *((f"Gunner {n}", "Flint") for n in range(1, 6))]


def test_a_bots_choice_is_nobodys_moment():
    battle = skirmish("exatmo", [[KESTREL], [KESTREL]])
    assert moment(begin(Play(battle.put(replace(battle.ships[0], bot=True))), 1)) == Moment()


def test_the_players_see_their_own_stations_and_none_of_the_enemys():
    seen = audience(party_turn("zerospace")).battle
    ours, theirs = (stations(seen, ship) for ship in seen.ships)
    assert (ours[0].who, ours[0].title, theirs) == ("Wren", "Pilot, Navigator", ())


def test_a_default_crew_holds_posts_but_has_no_people(book_id):
    battle = skirmish(book_id, [[template("Frigate")]])
    assert all(each.posts for each in stations(battle, battle.ships[0]))
    assert not has_people(battle, battle.ships[0])


@pytest.mark.parametrize("seed", range(4))
def test_a_menu_is_shared_out_whole_among_the_books_posts(book_id, seed):
    posts = {"", *(post.key for post in book(book_id).crew.posts)}
    for now in random_plays(book_id, Random(seed)):
        moment(now)
        if waiting := engine.decision(now.battle):
            menu = waiting.menu(now.battle, Order())
            split = shares(now.battle, now.battle.ships[waiting.ship], menu)
            parts = [each for share in split for each in (*share.offers, *share.settings)]
            assert sorted(map(id, parts)) == sorted(map(id, (*menu.offers, *menu.settings)))
            assert {each.post for each in parts} <= posts
