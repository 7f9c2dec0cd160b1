"""A design's people: one list, by name, for all the books.

Each book keeps its own row for a person, with their posts and skills there. A file may list
somebody under only some books, and the others' figures then owe them nothing. Any of these
operations may raise Refused.
"""

from collections.abc import Callable, Iterable

from ..design.ship import Design
from ..registry import MODULES, book
from ..values import EMPTY, Frozen, Refused, Table
from .crewing import CREW, Job
from .roster import Roster, crew_of, is_hand

PARTY = ("Ace", "Bolt", "Cog", "Duke")  # a pilot, a gunner, an engineer and a captain


class Person(Frozen, frozen=True):
    """Somebody apart from any ship."""

    name: str
    skills: Table = EMPTY  # book id -> their columns there
    posts: Table = EMPTY  # book id -> the posts that they held there


def _books() -> list[str]:
    return [book_id for book_id in MODULES if book(book_id).crew.posts]


def _under_each(design: Design, change: Callable[[Roster], Roster]) -> Design:
    for book_id in _books():
        design = change(Roster(design, book_id)).design
    return design


def people(design: Design) -> tuple[str, ...]:
    """Their names, in the order of the first book that lists each."""
    listing = (book_id for book_id in MODULES if CREW in design.section(book_id))
    members = (member for book_id in listing for member in crew_of(design, book_id))
    return tuple(dict.fromkeys(member.name for member in members if member.named))


def person(design: Design, name: str) -> Person:
    if name not in people(design):
        raise Refused(f"{name} is not aboard {design.name}.")
    skills, posts = {}, {}
    for book_id in _books():
        roster = Roster(design, book_id)
        if (place := roster.place_of(name)) is not None:
            skills[book_id], posts[book_id] = roster.skills(place), roster.members[place].posts
    return Person(name, Table(skills), Table(posts))


def _check_name(name: str) -> None:
    if not name:
        raise Refused("Give them a name.")
    if any(is_hand(book_id, name) for book_id in _books()):
        raise Refused(f"“{name}” is what a default crew calls a hand. Give them their own name.")


def _check_new(design: Design, name: str) -> None:
    _check_name(name)
    if name in people(design):
        raise Refused(f"Somebody called {name} is already aboard.")


def _unheld(roster: Roster, posts: Iterable[str]) -> set[str]:
    """Those of these posts that no person holds."""
    return set(posts).difference(*(member.posts for member in roster.members if member.named))


def with_person(design: Design, newcomer: Person) -> Design:
    """They come aboard under every book, and take those of their posts that no person holds."""
    _check_new(design, newcomer.name)

    def join(roster: Roster) -> Roster:
        roster = roster.joined(newcomer.name, newcomer.skills.get(roster.book, EMPTY))
        return roster.seated(newcomer.name, _unheld(roster, newcomer.posts.get(roster.book, ())))

    return _under_each(design, join)


def without_person(design: Design, name: str) -> Design:
    """Hands of the default crew go back to the posts that this leaves empty."""
    return _under_each(design, lambda roster: roster.left_by(name))


def renamed(design: Design, old: str, new: str) -> Design:
    """Two people whom no book lists together become one if they are given one name."""
    if new == old:
        return design
    _check_name(new)

    def rename(roster: Roster) -> Roster:
        place = roster.place_of(old)
        if place is not None and roster.place_of(new) is not None:
            raise Refused(f"Somebody called {new} is already aboard.")
        return roster if place is None else roster.with_name(place, new)

    return _under_each(design, rename)


def replaced(design: Design, name: str, newcomer: Person) -> Design:
    """The newcomer takes all of a person's posts, with skills of their own."""
    _check_new(design, newcomer.name)
    posts = person(design, name).posts

    def replace(roster: Roster) -> Roster:
        skills, place = newcomer.skills.get(roster.book, EMPTY), roster.place_of(name)
        if place is None:
            return roster
        roster = roster.with_name(place, newcomer.name)
        roster = roster.with_row(place, Table(skills, name=newcomer.name))
        return roster.with_posts(place, posts[roster.book])

    return _under_each(design, replace)


def _jobs(book_id: str, posts: Iterable[str]) -> set[Job]:
    held = set(posts)
    return {post.job for post in book(book_id).crew.posts if post.key in held and post.job}


def _with_jobs(design: Design, name: str, jobs: set[Job]) -> Design:
    """Under each book that lists them with no post, they take the posts with these jobs."""

    def seat(roster: Roster) -> Roster:
        place = roster.place_of(name)
        if place is None or roster.members[place].posts:
            return roster
        posts = book(roster.book).crew.posts
        return roster.seated(name, [post.key for post in posts if post.job in jobs])

    return _under_each(design, seat)


def with_post(design: Design, book_id: str, name: str, post: str) -> Design:
    """A person takes a post. Under books where they have none yet, they take the one like it."""
    design = Roster(design, book_id).seated(name, [post]).design
    return _with_jobs(design, name, _jobs(book_id, [post]))


def with_hand_named(design: Design, book_id: str, place: int, name: str) -> Design:
    """A hand becomes a person, who is aboard under every book and has the like posts there."""
    _check_name(name)
    roster = Roster(design, book_id)
    if roster.place_of(name) is not None:
        raise Refused(f"Somebody called {name} is already aboard.")
    jobs, known = _jobs(book_id, roster.members[place].posts), name in people(design)
    design = roster.with_name(place, name).design
    if known:  # the other books have them as they should be
        return design
    design = _under_each(design, lambda other: other.joined(name))
    return _with_jobs(design, name, jobs - {"navigator"} if "pilot" in jobs else jobs)


def _party_names(design: Design) -> list[str]:
    """For each of the four: whoever does that job already, else anybody spare, else a new name."""
    spare, found = list(people(design)), {}
    wanted: tuple[set[Job], ...] = ({"pilot"}, {"gunner"}, {"engineer"}, {"captain", "sensors"})
    for seat, jobs in enumerate(wanted):
        for name in spare:
            held = person(design, name).posts
            if any(jobs & _jobs(book_id, posts) for book_id, posts in held.items()):
                found[seat] = name
                spare.remove(name)
                break
    names = []
    for seat, usual in enumerate(PARTY):
        if seat in found:
            names.append(found[seat])
        elif spare:
            names.append(spare.pop(0))
        else:
            taken = (*people(design), *names)
            names.append(next(name for name in (usual, *PARTY) if name not in taken))
    return names


def with_party(design: Design) -> Design:
    """Four people hold, under every book, each post that no person held."""
    names = _party_names(design)

    def seat(roster: Roster) -> Roster:
        for name, posts in zip(names, book(roster.book).crew.party, strict=False):
            roster = roster.seated(name, _unheld(roster, posts))
        return roster

    return _under_each(design, seat)
