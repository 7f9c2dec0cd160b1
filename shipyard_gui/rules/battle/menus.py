"""What a ship may do now. People and bots pick from the same menu."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..design.fields import Field, shown_values
from ..dice.questions import Question
from ..dice.tilts import Tilt, chance_with, tilted
from ..dice.working import percent
from ..hexes import Hex
from ..values import EMPTY, NOBODY, Frozen, Table

MOVE = "move"


class Order(Frozen, frozen=True):
    """A choice. With no verb it is a draft: what has been picked before choosing an offer."""

    verb: str = ""
    target: int = NOBODY
    to: Hex | None = None
    picks: Table = EMPTY  # setting key -> value; one left out keeps the value that the menu shows


class Offer(Struct, frozen=True):
    """One button. Verbs are unique within a menu."""

    verb: str
    label: str
    detail: str = ""  # a second line: "6 shots, needs 11+"
    refusal: str = ""  # why it cannot be done now
    question: Question | None = None  # its next roll, whose exact chance is shown
    rule: str = ""
    attack: bool = False  # its whole outcome on the target is worth working out
    minor: bool = False  # seldom wanted: shown under "More"
    aimed: bool = True  # off, it does the same whichever ship is the target
    path: tuple[Hex, ...] = ()  # the hexes that a move enters
    also_needed: tuple[Question, ...] = ()  # further rolls, which must all succeed as well
    other_shots: tuple[Question, ...] = ()  # further attack rolls, each with its own chance
    post: str = ""  # whose choice it is; with none, the whole ship's
    names_ship: bool = False  # its verb ends with a ship's id

    def chance_in_words(self, tilts: tuple[Tilt, ...] = ()) -> str:
        """45%, of all the rolls that it needs; or 35–55%, for shots that differ."""
        if self.question is None or not self.question.good or self.refusal:
            return ""
        chances = []
        for question in (self.question, *self.also_needed, *self.other_shots):
            chances.append(chance_with(question, tilts))
            tilts = tilted(question, tilts)[2]
        if self.also_needed:
            return percent(prod(chances, start=Fraction(1)))
        low, high = percent(min(chances)), percent(max(chances))
        return low if low == high else f"{low.removesuffix('%')}–{high}"


_Choice = TypeVar("_Choice", Offer, Field)


def at_post(post: str, choices: Iterable[_Choice]) -> tuple[_Choice, ...]:
    """Offers or settings as one post's, but for those that name their own."""
    return tuple(each if each.post else replace(each, post=post) for each in choices)


class Menu(Struct, frozen=True):
    """The first offer not refused or minor is what Enter does.

    A menu with `reach` also has a MOVE offer for the draft's hex, when the draft has one.
    """

    prompt: str
    offers: tuple[Offer, ...]
    settings: tuple[Field, ...] = ()  # each default is the value now picked; `topic` groups them
    targets: tuple[int, ...] = ()
    target: int = NOBODY  # the draft's if it is among `targets`, else the likeliest
    reach: frozenset[Hex] = frozenset()

    @property
    def primary(self) -> Offer | None:
        return next((o for o in self.offers if not o.refusal and not o.minor), None)

    def offer(self, verb: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.verb == verb), None)

    def order(self, verb: str, to: Hex | None = None) -> Order:
        """The whole order for one of its offers."""
        return Order(verb, self.target, to, shown_values(self.settings))
