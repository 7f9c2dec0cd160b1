"""Changes to a ship's crew in mid-battle, and to the battle's named actions."""

from msgspec.structs import replace

from ...crew.absences import with_absent, with_back
from ...crew.actions import MOST_ACTIONS, Action
from ...crew.roster import Roster
from ...dice.sources import Scribe
from ...registry import book
from ...values import Refused
from ..ship import Ship
from ..state import Battle
from .base import Change, ShipChange


class CrewChange(ShipChange, frozen=True):
    who: str

    def row(self, battle: Battle) -> tuple[Roster, int]:
        ship = self.subject(battle)
        roster = Roster(ship.design, battle.book)
        place = roster.place_of(self.who)
        if place is None:
            raise Refused(f"{self.who} is not aboard {ship.name}.")
        return roster, place

    def refitted(self, battle: Battle, ship: Ship) -> Battle:
        """With the design and crew of `ship`."""
        old = replace(self.subject(battle), crew=ship.crew)
        return book(battle.book).gm.refit(battle.put(old), old, ship.design)


class SetPosts(CrewChange, frozen=True, tag="set_posts"):
    posts: tuple[str, ...]

    def describe(self, battle: Battle) -> str:
        held = (post.label for post in book(battle.book).crew.posts if post.key in self.posts)
        return f"posts {self.who} of {self.subject(battle).name}: {', '.join(held) or 'no post'}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        roster, place = self.row(battle)
        ship = self.subject(battle)
        if ship.crew.is_absent(self.who):
            raise Refused(f"{self.who} is absent.")
        design = roster.with_posts(place, self.posts).design
        return self.refitted(battle, replace(ship, design=design))


class SetAbsent(CrewChange, frozen=True, tag="set_absent"):
    on: bool

    def describe(self, battle: Battle) -> str:
        return f"marks {self.who} of {self.subject(battle).name} {'absent' if self.on else 'back'}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        self.row(battle)
        change = with_absent if self.on else with_back
        return self.refitted(battle, change(self.subject(battle), battle.book, self.who))


class KeepAction(Change, frozen=True, tag="keep_action"):
    """It takes the place of one of the same name."""

    action: Action

    def describe(self, battle: Battle) -> str:
        return f"keeps the action “{self.action.name}”"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        actions = {action.name: action for action in (*battle.actions, self.action)}
        if len(actions) > MOST_ACTIONS:
            raise Refused(f"A battle keeps at most {MOST_ACTIONS} actions.")
        return replace(battle, actions=tuple(actions.values()))


class DropAction(Change, frozen=True, tag="drop_action"):
    name: str

    def describe(self, battle: Battle) -> str:
        return f"forgets the action “{self.name}”"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        kept = tuple(action for action in battle.actions if action.name != self.name)
        return replace(battle, actions=kept)
