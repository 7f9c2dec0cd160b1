"""One book's list of a design's crew.

A row that bears a name from the book's default crew, such as "Pilot", is a hand: it is that
book's alone. Any other is a person's, and `people` keeps those in step between the books.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ..design.fields import Field, Listing, Number
from ..design.ship import Design
from ..registry import book
from ..values import EMPTY, Refused, Table, clamp
from .crewing import CREW


class Member(Struct, frozen=True):
    """One row of a book's crew."""

    name: str
    posts: tuple[str, ...]
    named: bool  # a person, and not a hand


@lru_cache
def crew_field(book_id: str) -> Field:
    return next(field for field in book(book_id).design.fields if field.key == CREW)


def listing(book_id: str) -> Listing:
    kind = crew_field(book_id).kind
    assert isinstance(kind, Listing)
    return kind


def is_hand(book_id: str, name: str) -> bool:
    unnamed = listing(book_id).columns[0].default
    return name in book(book_id).crew.hands or name in ("", unnamed)


@lru_cache(maxsize=1024)
def figures_of(design: Design, book_id: str) -> tuple[Table, ...]:
    """Each row, with its defaults filled in."""
    rules = book(book_id)
    return design.figures(book_id, rules.design.fields)[CREW] if rules.crew.posts else ()


@lru_cache(maxsize=1024)
def crew_of(design: Design, book_id: str) -> tuple[Member, ...]:
    """Of rows that share a name, the first is that person's."""
    members, seen = [], set()
    for row in figures_of(design, book_id):
        name = row["name"]
        named = name not in seen and not is_hand(book_id, name)
        members.append(Member(name, row[book(book_id).crew.posts_column], named))
        seen.add(name)
    return tuple(members)


class Roster(Struct, frozen=True):
    """Each change gives a new roster, whose `design` has it. A row is named by its place."""

    design: Design
    book: str

    @property
    def members(self) -> tuple[Member, ...]:
        return crew_of(self.design, self.book)

    @property
    def rows(self) -> tuple[Table, ...]:
        """With only the columns that were set."""
        return self.design.section(self.book).get(CREW, self._usual)

    @property
    def _usual(self) -> tuple[Table, ...]:
        design = self.design
        known = {
            **design.context_for(self.book),
            **design.figures(self.book, book(self.book).design.fields),
        }
        return crew_field(self.book).default_for(known)

    def place_of(self, name: str) -> int | None:
        return next((i for i, member in enumerate(self.members) if member.name == name), None)

    def _with_rows(self, rows: Iterable[Table]) -> "Roster":
        rows, most = tuple(rows), listing(self.book).most
        if len(rows) > most:
            raise Refused(f"A {book(self.book).title} crew lists at most {most} people.")
        if rows == self._usual:
            return Roster(self.design.with_default(self.book, CREW), self.book)
        return Roster(self.design.with_figure(self.book, CREW, rows), self.book)

    def with_row(self, place: int, row: Table) -> "Roster":
        return self._with_rows((*self.rows[:place], row, *self.rows[place + 1 :]))

    def with_name(self, place: int, name: str) -> "Roster":
        old = self.members[place].name
        design = self.with_row(place, self.rows[place].put("name", name)).design
        return Roster(book(self.book).crew.renamed(design, old, name), self.book)

    def with_posts(self, place: int, posts: Iterable[str]) -> "Roster":
        """Nobody else's posts change."""
        return self.with_row(place, self._holding(self.rows[place], set(posts)))

    def _holding(self, row: Table, posts: set[str]) -> Table:
        crew = book(self.book).crew
        held = tuple(post.key for post in crew.posts if post.key in posts)
        return row.put(crew.posts_column, held) if held else row.without(crew.posts_column)

    def with_only(self, chosen: int | None, post: str) -> "Roster":
        """With that row, and no other, at a post."""
        return self._with_rows(
            self._holding(row, {*member.posts, post} if at == chosen else {*member.posts} - {post})
            for at, (row, member) in enumerate(zip(self.rows, self.members, strict=True))
        )

    def joined(self, name: str, skills: Table = EMPTY) -> "Roster":
        """With a row for a person who has none, and no post, after the last person's."""
        if self.place_of(name) is not None:
            return self
        place = max((i + 1 for i, member in enumerate(self.members) if member.named), default=0)
        return self._with_rows((*self.rows[:place], Table(skills, name=name), *self.rows[place:]))

    def seated(self, name: str, posts: Iterable[str]) -> "Roster":
        """A person takes each post over from any hand there, with that hand's skill at it."""
        roster, wanted = self.joined(name), set(posts)
        for post in book(self.book).crew.posts:
            place = roster.place_of(name)
            assert place is not None
            members, rows = roster.members, roster.rows
            if post.key not in wanted or post.key in members[place].posts:
                continue
            hands = (i for i, each in enumerate(members) if is_hand(self.book, each.name))
            hand = next((i for i in hands if post.key in members[i].posts), None)
            if hand is not None:
                skills = {key: rows[hand][key] for key in post.grade if key in rows[hand]}
                roster = roster.with_row(place, Table({**skills, **rows[place]}))
            roster = roster.with_posts(place, (*members[place].posts, post.key))
            if hand is not None:
                roster = roster._relieved(hand, post.key, name)
        return roster

    def _relieved(self, hand: int, post: str, by: str) -> "Roster":
        member = self.members[hand]
        if left := set(member.posts) - {post}:
            return self.with_posts(hand, left)
        return self.without_row(hand, successor=by)

    def without_row(self, place: int, successor: str = "") -> "Roster":
        name = self.members[place].name
        roster = self._with_rows((*self.rows[:place], *self.rows[place + 1 :]))
        if roster.place_of(name) is not None:
            return roster
        return Roster(book(self.book).crew.renamed(roster.design, name, successor), self.book)

    def left_by(self, name: str) -> "Roster":
        """Without a person. Hands of the default crew go back to the posts that this empties."""
        place = self.place_of(name)
        if place is None:
            return self
        roster, column = self.without_row(place), book(self.book).crew.posts_column
        vacated = set(self.members[place].posts)
        for usual in self._usual:
            held = [post for member in roster.members for post in member.posts]
            for post in vacated.intersection(usual[column]):
                wanted = sum(post in row[column] for row in self._usual)
                there = roster.place_of(usual["name"])
                filled = there is not None and post in roster.members[there].posts
                if filled or held.count(post) >= wanted:
                    continue
                vacated.remove(post)
                if there is None:
                    roster = roster._with_rows((*roster.rows, usual.put(column, (post,))))
                else:
                    roster = roster.with_posts(there, (*roster.members[there].posts, post))
        if len(roster.rows) == len(self._usual) and set(roster.rows) == set(self._usual):
            return roster._with_rows(self._usual)
        return roster

    def skills(self, place: int) -> Table:
        """What a row would take to another ship: its own figures, and those that it has of this."""
        crew, full = book(self.book).crew, figures_of(self.design, self.book)[place]
        following = {each.key for each in listing(self.book).columns if callable(each.default)}
        taken = {key: full[key] for post in crew.posts for key in post.grade if key in following}
        return Table({**taken, **self.rows[place]}).without("name").without(crew.posts_column)

    def advanced(self, place: int, grades: int) -> "Roster":
        """That many grades better at each post held, or below zero worse."""
        row, full = self.rows[place], figures_of(self.design, self.book)[place]
        kinds = {column.key: column.kind for column in listing(self.book).columns}
        for post in book(self.book).crew.posts:
            for key, step in post.grade.items() if post.key in self.members[place].posts else ():
                kind = kinds[key]
                assert isinstance(kind, Number)
                if step:
                    row = row.put(key, clamp(full[key] + step * grades, kind.low, kind.high))
        return self.with_row(place, row)


@lru_cache(maxsize=256)
def alone_at(design: Design, book_id: str, who: str, post: str) -> Design:
    """With one of the crew, and nobody else, at a post."""
    roster = Roster(design, book_id)
    return roster.with_only(roster.place_of(who), post).design
