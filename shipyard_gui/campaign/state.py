"""What a campaign holds."""

from collections.abc import Container
from itertools import count
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..rules.battle.scenario import new_battle
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.crew.actions import Action
from ..rules.crew.people import Person
from ..rules.design.ship import NAME, NOTES
from ..rules.values import Frozen, Refused, Table

MOST_IN_A_PARTY, MOST_ASHORE = 100, 500
MOST_ENCOUNTERS, MOST_BATTLES, MOST_ENTRIES = 1000, 10_000, 50_000
LAST_DAY = 1_000_000
Day = Annotated[int, Meta(ge=1, le=LAST_DAY)]

# Only a ship in service goes into battles. A prize waits for the party to keep it or sell it.
Standing = Literal["in service", "reserve", "prize"]


class Member(Frozen, frozen=True):
    """One of the party's ships. Its name is its design's, and no other member's."""

    ship: Ship  # with no id, place or side of its own: see `party.at_rest`
    standing: Standing = "in service"

    @property
    def name(self) -> str:
        return self.ship.name

    @property
    def in_service(self) -> bool:
        return self.standing == "in service"

    @property
    def sails(self) -> bool:
        """Whether it would go into a battle today."""
        return self.in_service and not self.ship.out


class Encounter(Frozen, frozen=True):
    """A scenario that holds places for the party's ships, and not the ships themselves."""

    scenario: Battle  # with none of the group's rulings or actions: see `encounters.today`
    without: tuple[str, ...] = ()  # the party's ships that stay out of it

    @property
    def name(self) -> str:
        return self.scenario.name


class BattleRecord(Frozen, frozen=True):
    """A battle that was started from the campaign. It is kept in a file of its own."""

    id: str  # its file has the same, and it is carried back once for each
    name: str
    day: Day = 1
    file: str = ""  # from the campaign's folder, with / between names
    encounter: str = ""
    verdict: str = ""
    outcome: str = ""  # a digest of how it stood when it was carried back


class Entry(Frozen, frozen=True):
    """A line of the journal."""

    day: Day
    text: str
    secret: bool = False  # the GM's alone
    battle: str = ""  # the id of the battle that it tells of
    downtime: bool = False  # it tells of a change to the party, and is taken back with that


class Before(Frozen, frozen=True):
    """The party as the last battle found it, so that carrying that back can be undone any day."""

    day: Day
    party: tuple[Member, ...] = ()
    ashore: tuple[Person, ...] = ()
    encounter: Encounter | None = None  # the one that the battle used up


class Campaign(Frozen, frozen=True):
    kind: ClassVar[str] = "campaign"  # of document

    name: str
    book: str
    rulings: Table  # every ruling of the book
    actions: tuple[Action, ...] = ()
    real_dice: bool = True
    dockyard: bool = False  # our rule: a week in dock mends everything
    briefing: str = ""  # for everybody
    notes: str = ""  # the GM's own
    day: Day = 1
    days_in_dock: Annotated[int, Meta(ge=0, le=LAST_DAY)] = 0  # in a row, up to today
    party: tuple[Member, ...] = ()
    ashore: tuple[Person, ...] = ()  # people with no ship
    encounters: tuple[Encounter, ...] = ()  # the next one first
    under_way: BattleRecord | None = None  # the party is away in it
    battles: tuple[BattleRecord, ...] = ()  # carried back, oldest first
    before: Before | None = None
    journal: tuple[Entry, ...] = ()

    @property
    def date(self) -> str:
        return date_of(self.day)

    def place_of(self, ship: str) -> int:
        for place, member in enumerate(self.party):
            if member.name == ship:
                return place
        raise Refused(f"{ship} is no longer with the party.")

    def member(self, ship: str) -> Member:
        return self.party[self.place_of(ship)]

    def encounter(self, name: str) -> Encounter:
        for encounter in self.encounters:
            if encounter.name == name:
                return encounter
        raise Refused(f"“{name}” is no longer one of the encounters.")

    def fought(self, battle_id: str) -> BattleRecord | None:
        return next((record for record in self.battles if record.id == battle_id), None)

    def knows(self, battle_id: str) -> bool:
        return self.awaits(battle_id) or self.fought(battle_id) is not None

    def awaits(self, battle_id: str) -> bool:
        return self.under_way is not None and self.under_way.id == battle_id

    def check_at_home(self) -> None:
        """What a battle brings back would overwrite anything done to its ships meanwhile."""
        if self.under_way:
            raise Refused(
                f"The party is away in “{self.under_way.name}”. "
                "Carry that battle back, or call it off, first."
            )

    def told(self, text: str) -> "Campaign":
        """With a line in the journal about a change to the party."""
        return self.with_entry(Entry(self.day, text[: NOTES.longest], downtime=True))

    def with_entry(self, entry: Entry) -> "Campaign":
        if len(self.journal) >= MOST_ENTRIES:
            raise Refused(f"A journal holds at most {MOST_ENTRIES:,} lines.")
        return replace(self, journal=(*self.journal, entry))


def date_of(day: int) -> str:
    return f"Day {day:,}"


def new_campaign(book_id: str, name: str) -> Campaign:
    return Campaign(name, book_id, new_battle(book_id).rulings)


def free_name(name: str, taken: Container[str]) -> str:
    """Kestrel, or else Kestrel 2."""
    if name not in taken:
        return name
    stem, _, number = name.rpartition(" ")
    stem = stem if stem and number.isdecimal() else name
    names = (f"{stem[: NAME.longest - 6]} {number}" for number in count(2))
    return next(each for each in names if each not in taken)
