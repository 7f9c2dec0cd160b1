"""What the user can do to a design's crew, from the table of one book."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from ..rules.crew import people
from ..rules.crew.people import Person
from ..rules.crew.roster import Member, Roster, crew_field
from ..rules.design.ship import Design
from .design import DesignController


class _Naming(NamedTuple):
    """A name being typed. Each letter renames the row in the design that the typing began with."""

    place: int
    before: Design
    after: Design


def people_elsewhere(designs: Iterable[Design], design: Design) -> Iterator[tuple[Design, str]]:
    """The people of other ships who are not aboard this one, each once."""
    seen = set(people.people(design))
    for other in designs:
        for name in people.people(other):
            if name not in seen:
                seen.add(name)
                yield other, name


class CrewController:
    """A row is named by its place in `lines`. What cannot be done raises Refused."""

    def __init__(self, controller: DesignController, book_id: str) -> None:
        self.controller, self.book = controller, book_id
        self._naming: _Naming | None = None

    @property
    def roster(self) -> Roster:
        return Roster(self.controller.design, self.book)

    @property
    def lines(self) -> list[Member]:
        """The book's own rows, then the people whom only other books list."""
        roster = self.roster
        others = (name for name in people.people(roster.design) if roster.place_of(name) is None)
        return [*roster.members, *(Member(name, (), named=True) for name in others)]

    def _edit(self, text: str, design: Design, merge_key: str = "") -> None:
        self.controller.document.edit(text, design, merge_key)

    def _before_naming(self, place: int) -> Design:
        naming, design = self._naming, self.controller.design
        if naming and naming.place == place and naming.after == design:
            return naming.before
        return design

    def with_name(self, place: int, name: str) -> Design:
        before, name = self._before_naming(place), name.strip()
        member = Roster(before, self.book).members[place]
        if name == member.name:
            return before
        if member.named:
            return people.renamed(before, member.name, name)
        return people.with_hand_named(before, self.book, place, name)

    def rename(self, place: int, name: str) -> None:
        naming = _Naming(place, self._before_naming(place), self.with_name(place, name))
        self._naming = naming
        self._edit("Name crew member", naming.after, f"crew {place} {id(naming.before)}")

    def end_naming(self) -> None:
        self._naming = None

    def set_post(self, place: int, post: str, held: bool) -> None:
        member, roster = self.lines[place], self.roster
        if held and member.named:
            design = people.with_post(roster.design, self.book, member.name, post)
        elif held:
            design = roster.with_posts(place, (*member.posts, post)).design
        else:
            design = roster.with_posts(place, set(member.posts) - {post}).design
        self._edit("Set posts", design)

    def _free_name(self, stem: str) -> str:
        taken = people.people(self.controller.design)
        names = (f"{stem[:55]} {number}" for number in count(len(taken) + 1))
        return next(name for name in names if name not in taken)

    def add(self, newcomer: Person | None = None) -> int | None:
        """Gives the place of their row."""
        newcomer = newcomer or Person(self._free_name("Person"))
        self._edit("Add crew member", people.with_person(self.controller.design, newcomer))
        return self.roster.place_of(newcomer.name)

    def copy(self, place: int) -> None:
        member, roster = self.lines[place], self.roster
        if not member.named:
            self.controller.add_row(self.book, crew_field(self.book), roster.rows[place], place + 1)
            return
        like, name = people.person(roster.design, member.name), self._free_name(member.name)
        design = people.with_person(roster.design, Person(name, like.skills))
        for book_id, posts in like.posts.items():
            design = Roster(design, book_id).seated(name, posts).design
        self._edit("Add crew member", design)

    def remove(self, place: int) -> None:
        member, roster = self.lines[place], self.roster
        if member.named:
            self._edit("Remove crew member", people.without_person(roster.design, member.name))
        else:
            self._edit("Remove crew member", roster.without_row(place).design)

    def fill_party(self) -> None:
        self._edit("A party of four", people.with_party(self.controller.design))
