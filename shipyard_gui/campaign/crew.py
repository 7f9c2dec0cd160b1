"""The party's people, aboard its ships or ashore."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from ..rules.crew import people
from ..rules.crew.people import Person
from ..rules.crew.roster import Roster, figures_of, listing
from ..rules.design.fields import Field, Number, Switch, describe
from ..rules.design.ship import Design
from ..rules.registry import book
from ..rules.values import Refused, Table
from ..rules.words import joined
from .party import with_ashore, with_design
from .state import Campaign

ASHORE = ""  # in place of a ship's name
Posts = tuple[str, ...]


def _design(campaign: Campaign, ship: str) -> Design:
    return campaign.member(ship).ship.design


def _place(design: Design, book_id: str, name: str) -> int:
    place = Roster(design, book_id).place_of(name)
    if place is None:
        raise Refused(f"{name} is not aboard {design.name}.")
    return place


def skills(campaign: Campaign, ship: str, name: str) -> tuple[Field, ...]:
    """A person's figures under the campaign's book. Each default is its value now."""
    design = _design(campaign, ship)
    row = figures_of(design, campaign.book)[_place(design, campaign.book, name)]
    apart = ("name", book(campaign.book).crew.posts_column)
    columns = (column for column in listing(campaign.book).columns if column.key not in apart)
    return tuple(replace(column, default=row[column.key]) for column in columns)


def a_grade_better(campaign: Campaign, ship: str, name: str) -> Table:
    """The figures that one grade at each of their posts would give them."""
    design = _design(campaign, ship)
    place = _place(design, campaign.book, name)
    better = Roster(design, campaign.book).advanced(place, 1).design
    return figures_of(better, campaign.book)[place]


def _changed(fields: tuple[Field, ...], values: Table) -> list[Field]:
    return [field for field in fields if values.get(field.key, field.default) != field.default]


def gains(fields: tuple[Field, ...], values: Table) -> str:
    """Agility 3 → 4."""
    words = []
    for field in _changed(fields, values):
        was, now = describe(field.kind, field.default), describe(field.kind, values[field.key])
        if isinstance(field.kind, Number):
            words.append(f"{field.label} {was} → {now}")
        elif isinstance(field.kind, Switch) and values[field.key]:
            words.append(field.label)
        else:
            words.append(f"{field.label}: {now}")
    return ", ".join(words)


def advanced(campaign: Campaign, ship: str, name: str, values: Table) -> Campaign:
    """A person takes these figures."""
    campaign.check_at_home()
    fields, roster = skills(campaign, ship, name), Roster(_design(campaign, ship), campaign.book)
    changed = {field.key: values[field.key] for field in _changed(fields, values)}
    if not changed:
        return campaign
    place = _place(roster.design, campaign.book, name)
    design = roster.with_row(place, Table({**roster.rows[place], **changed})).design
    return with_design(campaign, ship, design).told(f"{name} advances: {gains(fields, values)}.")


def replaced(campaign: Campaign, ship: str, name: str, newcomer: str) -> Campaign:
    """Somebody new, with the book's usual skills, takes all their posts. They wait ashore."""
    campaign.check_at_home()
    old, newcomer = _design(campaign, ship), newcomer.strip()
    design = people.replaced(old, name, Person(newcomer))
    campaign = with_ashore(with_design(campaign, ship, design), people.person(old, name))
    return campaign.told(f"{newcomer} takes {name}'s place aboard {ship}.")


def free_stations(campaign: Campaign, ship: str) -> list[Posts]:
    """Those of the book's stations for a party where no person holds a post."""
    members = Roster(_design(campaign, ship), campaign.book).members
    held = {post for member in members if member.named for post in member.posts}
    return [posts for posts in book(campaign.book).crew.party if posts and held.isdisjoint(posts)]


def hired(campaign: Campaign, ship: str, newcomers: Sequence[tuple[str, Posts]]) -> Campaign:
    """Each is a name and posts. One with no name is passed over."""
    campaign.check_at_home()
    design = _design(campaign, ship)
    named = [(name.strip(), posts) for name, posts in newcomers if name.strip()]
    if not named:
        raise Refused("Give them a name.")
    for name, posts in named:
        design = people.with_person(design, Person(name))
        for post in posts:
            design = people.with_post(design, campaign.book, name, post)
    who = f"{joined([name for name, _ in named])} {'sign' if named[1:] else 'signs'}"
    return with_design(campaign, ship, design).told(f"{who} on aboard {ship}.")


def renamed(campaign: Campaign, ship: str, name: str, new: str) -> Campaign:
    campaign.check_at_home()
    return with_design(campaign, ship, people.renamed(_design(campaign, ship), name, new.strip()))


def with_posts(campaign: Campaign, ship: str, name: str, posts: tuple[str, ...]) -> Campaign:
    """They take over from any hand at those posts, and share them with any other person."""
    campaign.check_at_home()
    roster = Roster(_design(campaign, ship), campaign.book).seated(name, posts)
    place = _place(roster.design, campaign.book, name)
    return with_design(campaign, ship, roster.with_posts(place, posts).design)


def _taken_off(campaign: Campaign, ship: str, name: str) -> tuple[Campaign, Person]:
    if ship != ASHORE:
        design = _design(campaign, ship)
        person = people.person(design, name)
        return with_design(campaign, ship, people.without_person(design, name)), person
    for person in campaign.ashore:
        if person.name == name:
            others = tuple(each for each in campaign.ashore if each is not person)
            return replace(campaign, ashore=others), person
    raise Refused(f"{name} is no longer ashore.")


def moved(campaign: Campaign, ship: str, name: str, to: str) -> Campaign:
    """With all their skills, to those of their posts that no person holds there."""
    campaign.check_at_home()
    campaign, person = _taken_off(campaign, ship, name)
    if to == ASHORE:
        return with_ashore(campaign, person).told(f"{name} goes ashore.")
    design = people.with_person(_design(campaign, to), person)
    return with_design(campaign, to, design).told(f"{name} goes aboard {to}.")


def dismissed(campaign: Campaign, ship: str, name: str) -> Campaign:
    campaign.check_at_home()
    return _taken_off(campaign, ship, name)[0].told(f"{name} leaves the party.")


def posts_in_words(campaign: Campaign, person: Person) -> str:
    """Those that somebody ashore held last."""
    return labels(campaign, person.posts.get(campaign.book, ()))


def aboard(campaign: Campaign, ship: str) -> list[tuple[str, str]]:
    """The name of each person in a ship's crew under the campaign's book, and their posts."""
    members = Roster(_design(campaign, ship), campaign.book).members
    return [(each.name, labels(campaign, each.posts)) for each in members if each.named]


def posts_of(campaign: Campaign, ship: str, name: str) -> tuple[str, ...]:
    design = _design(campaign, ship)
    return Roster(design, campaign.book).members[_place(design, campaign.book, name)].posts


def labels(campaign: Campaign, held: Container[str]) -> str:
    return ", ".join(post.label for post in book(campaign.book).crew.posts if post.key in held)
