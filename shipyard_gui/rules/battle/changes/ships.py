"""Changes to ships: their figures, places and sides, and who is in the battle at all."""

from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from ... import hexes
from ...book import Figure
from ...design.classes import RATING_FIELDS
from ...design.fields import describe, refusal
from ...design.ship import Design
from ...dice.sources import Scribe
from ...hexes import Hex
from ...registry import book
from ...values import Refused
from .. import carriers, scenario, terrain, travel, wings
from ..prizes import cast_off
from ..ship import Ship
from ..state import Battle
from .base import Change, ShipChange

_WORDS = {
    "name": "renames {name} to {value}",
    "heading": "changes {name}'s heading",
    "note": "changes {name}'s note",
    "rolls": "changes which rolls people make for {name}",
    "arrives": "expects {name} in round {value}",
}


class SetShip(ShipChange, frozen=True, tag="set_ship"):
    """Sets one plain field. To set `arrives` holds back a ship of a scenario."""

    key: Literal["name", "heading", "note", "rolls", "arrives"]
    value: Any

    def reaches_wing(self) -> bool:
        return self.key not in ("name", "note")

    def describe(self, battle: Battle) -> str:
        return _WORDS[self.key].format(name=self.subject(battle).name, value=self.value)

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        if self.key == "arrives":
            return HoldBack(self.ship, self.value).apply(battle, log)
        return battle.put(replace(self.subject(battle), **{self.key: self.value}))


class SetBot(ShipChange, frozen=True, tag="set_bot"):
    whole_wing: ClassVar[bool] = True
    on: bool

    def describe(self, battle: Battle) -> str:
        return f"hands {self.subject(battle).name} to a {'bot' if self.on else 'person'}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return battle.put(replace(self.subject(battle), bot=self.on))


class MoveShip(ShipChange, frozen=True, tag="move_ship"):
    to: Hex

    def describe(self, battle: Battle) -> str:
        return f"moves {wings.named(battle, self.subject(battle)).name} to {hexes.label(self.to)}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        if not hexes.on_map(self.to):
            raise Refused(f"The board ends {hexes.FARTHEST:,} hexes from 0,0.")
        if planet := terrain.planet_at(battle, self.to):
            raise Refused(f"No ship can enter {planet.words}.")
        for craft in wings.formation(battle, self.subject(battle)):
            battle = battle.put(replace(craft, at=self.to))
        return travel.moved(battle, self.ship, (self.to,), log) if battle.started else battle


class SetHidden(ShipChange, frozen=True, tag="set_hidden"):
    whole_wing: ClassVar[bool] = True
    on: bool

    def describe(self, battle: Battle) -> str:
        return f"{'hides' if self.on else 'reveals'} {self.subject(battle).name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        if self.on:
            return battle.put(replace(self.subject(battle), hidden=True))
        return battle.revealed(self.ship, log)


class SetFigure(ShipChange, frozen=True, tag="set_figure"):
    """Sets one of the figures and conditions that the book lets the GM set."""

    key: str
    value: Any

    def _figure(self, battle: Battle) -> Figure:
        ship = self.subject(battle)
        figure = book(battle.book).gm.figure(battle, ship, self.key)
        if figure is None or refusal(figure.kind, self.value):
            raise Refused(f"That figure no longer fits {ship.name}. Open its figures again.")
        return figure

    def describe(self, battle: Battle) -> str:
        figure = self._figure(battle)
        was, now = describe(figure.kind, figure.default), describe(figure.kind, self.value)
        return f"sets {self.subject(battle).name}'s {figure.label} from {was} to {now}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return self._figure(battle).setter(battle, self.subject(battle), self.value)


class Refit(ShipChange, frozen=True, tag="refit"):
    design: Design

    def describe(self, battle: Battle) -> str:
        return f"refits {self.subject(battle).name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        return book(battle.book).gm.refit(battle, self.subject(battle), self.design)


class SetDesignFigure(ShipChange, frozen=True, tag="set_design_figure"):
    """Changes a rating, or a design figure of this battle's book, on this ship alone."""

    key: str
    value: Any
    rating: bool = False

    def describe(self, battle: Battle) -> str:
        fields = RATING_FIELDS if self.rating else book(battle.book).design.fields
        field = next(field for field in fields if field.key == self.key)
        value = describe(field.kind, self.value)
        return f"sets {self.subject(battle).name}'s {field.label} to {value}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        design = self.subject(battle).design
        if self.rating:
            design = design.with_rating(self.key, self.value)
        else:
            design = design.with_figure(battle.book, self.key, self.value)
        return Refit(self.ship, design).apply(battle, log)


def _forgotten(battle: Battle, ship: int, **fields: Any) -> Battle:
    battle = book(battle.book).secrets.forget(battle, frozenset((ship,)))
    battle = replace(battle, tilts=tuple(tilt for tilt in battle.tilts if tilt.ship != ship))
    battle = cast_off(battle, ship)
    return battle.put(replace(battle.ships[ship].given_back(), **fields))


class ChangeSide(ShipChange, frozen=True, tag="change_side"):
    """The ship is then run as its new side is: by bots, or by people."""

    whole_wing: ClassVar[bool] = True
    side: int

    def describe(self, battle: Battle) -> str:
        return f"puts {self.subject(battle).name} on the side of {battle.sides[self.side].name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        ship, bot = self.subject(battle), battle.sides[self.side].bots
        for each in (ship, *carriers.aboard(battle, ship)):
            battle = _forgotten(battle, each.id, side=self.side, bot=bot)
        return battle


class RemoveShip(ShipChange, frozen=True, tag="remove_ship"):
    def describe(self, battle: Battle) -> str:
        return f"removes {self.subject(battle).name}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        for each in (battle.ships[self.ship], *carriers.aboard(battle, battle.ships[self.ship])):
            battle = _forgotten(battle, each.id, out="removed")
        last = self.ship == len(battle.ships) - 1
        if last and not (battle.started or battle.agenda or battle.refers_to(self.ship)):
            return replace(battle, ships=battle.ships[:-1])
        return battle


class AddShips(Change, frozen=True, tag="add_ships"):
    """They come now, or as round `arrives` begins."""

    design: Design
    side: int
    copies: int = 1
    near: Hex | None = None
    arrives: int = 0
    hidden: bool = False

    def describe(self, battle: Battle) -> str:
        when = f" for round {self.arrives}" if self.arrives else ""
        return f"adds {self.copies} × {self.design.name}{when}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        first = len(battle.ships)
        unseen = self.hidden or self.arrives > battle.round
        battle = scenario.with_ships(battle, self.design, self.side, self.copies, self.near, unseen)
        for ship in battle.ships[first:]:
            ship = replace(ship, hidden=self.hidden)
            if self.arrives > battle.round:
                battle = battle.put(replace(ship, out="waiting", arrives=self.arrives))
            elif battle.started:
                battle = battle.entered(ship, log)
            else:
                battle = battle.put(ship)
        return battle


def can_be_held_back(battle: Battle, ship: Ship) -> bool:
    return ship.out == "waiting" or not (ship.out or battle.started)


class HoldBack(ShipChange, frozen=True, tag="hold_back"):
    """A ship of a scenario, or one that has yet to come, arrives as that round begins."""

    round: int

    def describe(self, battle: Battle) -> str:
        return f"expects {self.subject(battle).name} in round {self.round}"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        ship = self.subject(battle)
        if not can_be_held_back(battle, ship):
            raise Refused(f"{ship.name} has already come.")
        return battle.put(replace(ship, out="waiting", arrives=self.round))


class BringIn(ShipChange, frozen=True, tag="bring_in"):
    """A ship that is waiting or has left comes onto the board now."""

    whole_wing: ClassVar[bool] = True

    def describe(self, battle: Battle) -> str:
        return f"brings {self.subject(battle).name} in"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        ship = self.subject(battle)
        if ship.on_board:
            raise Refused(f"{ship.name} is already on the board.")
        if ship.taken:  # it is still a prize
            return battle.put(replace(ship, out="captured", at=battle.clear_of_planets(ship.at)))
        entered = battle.entered(replace(ship, at=battle.host(ship).at), log)
        return entered if battle.started else replace(entered, order=())


class Reorder(ShipChange, frozen=True, tag="reorder"):
    place: int

    def describe(self, battle: Battle) -> str:
        return f"moves {wings.named(battle, self.subject(battle)).name} in the turn order"

    def apply(self, battle: Battle, log: Scribe) -> Battle:
        """`place` counts a wing as one."""
        moved = [craft.id for craft in wings.formation(battle, battle.ships[self.ship])]
        others = [battle.ships[other] for other in battle.order if other not in moved]
        order = [other.id for other in wings.one_each(battle, others)]
        order[self.place : self.place] = moved
        order += [other.id for other in others if other.id not in order]
        return wings.closed_up(replace(battle, order=tuple(order)))
