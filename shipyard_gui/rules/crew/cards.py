"""One card for each person, with all their posts. It is made of the book's cards for posts."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..battle.ship import Ship
from ..battle.state import Battle
from ..blocks import Block, Card, Grid, Prose
from ..dice.working import percent
from ..registry import book
from .absences import with_everybody_back
from .crewing import Post
from .duties import is_party, known_actions
from .effects import outcomes_in_words
from .roster import alone_at
from .stations import Station, stations
from .trying import check_for


def _post_cards(cards: Sequence[Card], post: Post, who: str) -> list[Card]:
    """The book's cards for a post that serve this person."""
    return [card for card in cards if card.post == post.label and (not card.who or who in card.who)]


def _actions(battle: Battle, ship: Ship, station: Station) -> tuple[Block, ...]:
    posts = {post.key for post in station.posts}
    rows = tuple(
        (
            action.name,
            percent(check_for(battle, ship, station.who, action).chance),
            outcomes_in_words(battle, ship, action),
        )
        for action in known_actions(battle, ship, None)
        if action.post in posts
    )
    if not rows or not is_party(battle, ship):
        return ()
    footnote = "One a round; a scan's chance is from close by. None of these is the book's own."
    return (Grid("Crew actions", ("Action", "Chance", "Result"), rows, footnote),)


def _card(battle: Battle, ship: Ship, station: Station, by_post: Sequence[Card]) -> Card:
    """Whoever is second best at a post gets the figures that they would have alone."""
    blocks = list(_actions(battle, ship, station))
    for post in station.posts:
        found = _post_cards(by_post, post, station.who)
        if not found:
            alone = alone_at(ship.design, battle.book, station.who, post.key)
            cards = book(battle.book).paper.cards(alone, ship.state, battle.rulings)
            found = _post_cards(cards, post, station.who)
        if not found:
            continue
        first, *rest = min(found, key=lambda card: card.who != station.who).blocks
        if len(station.posts) > 1 or blocks:
            first = replace(first, title=": ".join(filter(None, (post.label, first.title))))
        blocks += (first, *rest)
    return Card(station.who, station.title, tuple(blocks or [Prose("", ("Nothing to roll.",))]))


def crew_cards(battle: Battle, ship: Ship) -> tuple[Card, ...]:
    """Each person's, then the book's own for the posts that no person holds."""
    rules, ship = book(battle.book), with_everybody_back(ship, battle.book)
    people = [station for station in stations(battle, ship) if station.named and station.posts]
    held = {post.label for station in people for post in station.posts}
    by_post = rules.paper.cards(ship.design, ship.state, battle.rulings)
    others = (card for card in by_post if card.post not in held)
    return (*(_card(battle, ship, station, by_post) for station in people), *others)
