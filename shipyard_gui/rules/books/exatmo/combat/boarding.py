"""Step 4 and the end of the turn: joining airlocks, and the fight inside (EX-26 to EX-28)."""

from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from shipyard_gui.rules.battle import prizes
from shipyard_gui.rules.battle.menus import Menu, Offer, Order
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.pools import D20
from shipyard_gui.rules.dice.questions import CREW, Contest, Roll, Rows
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId

from ..design.fittings import BOARDERS
from ..design.spec import spec_of
from ..design.systems import portion
from ..state import Battle, Grapple, Ship, go_on, in_sight
from .approach import approach
from .closing import attach, closing_roll, is_equipped
from .condition import airlocks_held, in_same_condition
from .rolls import D4_LESS_1, plain_roll

WINS_NEEDED, GUNS_BONUS = 3, 2


class Board(Step, frozen=True, tag="board"):
    """A declared boarding."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        return approach(battle, self.ship, "boarding", BoardRoll, dice)


class BoardRoll(Step, frozen=True, tag="board_roll"):
    ship: ShipId
    target: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        if not is_equipped(ship, "boarding") or not in_sight(battle, ship, target):
            return battle
        stance = target.state.stance
        mutual = stance.boarding and stance.target == ship.id
        dice.say("{} and {} board each other" if mutual else "{} tries to board {}", ship, target)
        won = bool(target.out) or dice.check(closing_roll(ship, target, "boarding", battle.rulings))
        if not (won or mutual):
            return battle
        which = " at the one that it chose" if mutual and won else ""
        dice.alert("{} joins airlocks with {}{} | EX-26", ship, target, which)
        return attach(battle, ship.id, Grapple(target.id, locked=True))


def party_roll(ship: Ship, target: Ship) -> Contest:
    """EX-28: one turn of the quick version. The defender wins ties."""
    its = target.state
    guns = 0 if its.held and airlocks_held(its) else portion(GUNS_BONUS, its.function.guns)
    return _party_roll(ship.id, ship.design, target.id, target.design, guns)


@lru_cache(maxsize=8192)
def _party_roll(ship: int, design: Design, target: int, its_design: Design, guns: int) -> Contest:
    ours, theirs = spec_of(design), spec_of(its_design)
    attack = (("party level", ours.figures["party_level"]), *ours.bonuses[BOARDERS])
    defence = (
        ("party level", theirs.figures["party_level"]),
        ("airlock guns", guns if "guns" in theirs.fitted else 0),
        *theirs.bonuses[BOARDERS],
    )
    return Contest(
        Roll("Boarding party", CREW, ship, D20, attack, target=target, rule="EX-28"),
        Roll("Repel boarders", CREW, target, D20, defence),
        Rows((1,), ("driven back", "gains ground")),
    )


def _boarding_fight(battle: Battle, ship_id: int) -> tuple[Ship, Ship, Grapple] | None:
    ship = battle.ships[ship_id]
    grapple = ship.state.grapple
    if grapple is None or ship.out:
        return None
    target = battle.ships[grapple.target]
    over = target.state.bridge == "captured" or target.out not in ("", "defeated")
    return None if over else (ship, target, grapple)


def _with_grapple(battle: Battle, ship: Ship, grapple: Grapple) -> Battle:
    return battle.put(in_same_condition(ship, replace(ship.state, grapple=grapple)))


def _take_bridge(battle: Battle, ship: Ship, target: Ship, log: Scribe) -> Battle:
    log.alert("The boarders of {} take the bridge of {} | EX-28", ship, target)
    battle = prizes.with_tow(battle.altered(ship.id, grapple=None), ship.id, target.id)
    return prizes.take(battle, ship, [target], log, stormed=True)


def _repel(battle: Battle, ship: Ship, target: Ship, log: Scribe) -> Battle:
    log.alert("{} repels the boarders of {} and breaks away | EX-28", target, ship)
    return battle.altered(ship.id, grapple=None)


class Inside(Decision, frozen=True, tag="inside"):
    """The end of a turn for an attached ship. Once its boarders can fight, the GM rules."""

    referee: ClassVar[bool] = True
    bots_choose: ClassVar[str] = "roll"

    def waits(self, battle: Battle) -> bool:
        found = _boarding_fight(battle, self.ship)
        if found is None or battle.rulings["quick_boarding"]:
            return False
        _, _, grapple = found
        return not grapple.turns

    def run(self, battle: Battle, dice: Dice) -> Battle:
        if self.waits(battle):
            return battle
        return go_on(battle, QuickFight(self.ship), dice)

    def menu(self, battle: Battle, draft: Order) -> Menu:
        found = _boarding_fight(battle, self.ship)
        assert found
        ship, target, grapple = found
        if grapple.locked:
            going_on = [
                Offer("on", "The airlock holds", rule="EX-28", aimed=False),
                Offer("in", "The boarders get in", "The fight goes on", rule="EX-28", aimed=False),
            ]
            roll = Offer(
                "roll", "Roll for it", "The airlock opens in 1d4−1 turns", rule="EX-28", aimed=False
            )
        else:
            going_on = [Offer("on", "The fight goes on", rule="EX-28", aimed=False)]
            score = f"{grapple.wins} to {grapple.losses}; {WINS_NEEDED} wins settle it"
            roll = Offer(
                "roll",
                "Roll for it",
                detail=score,
                question=party_roll(ship, target),
                rule="EX-28",
                aimed=False,
            )
        offers = (
            roll,
            *going_on,
            Offer("taken", "The boarders take the bridge", f"{target.name} is taken", aimed=False),
            Offer(
                "repelled", "The boarders are repelled", f"{target.name} breaks away", aimed=False
            ),
        )
        return Menu(f"GM: how do the boarders of {ship.name} fare on {target.name}?", offers)

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        if order.verb == "roll":
            return battle.then(QuickFight(self.ship))
        found = _boarding_fight(battle, self.ship)
        assert found
        ship, target, grapple = found
        if order.verb == "on" and grapple.locked:
            log.say("The boarders of {} work at the airlock of {} | EX-28", ship, target)
            return battle
        battle = battle.altered(ship.id, grapple=replace(grapple, locked=False, inside=True))
        log.say("The boarders of {} fight aboard {} | EX-28", ship, target)
        if order.verb in ("on", "in"):
            return battle
        if order.verb == "taken":
            return _take_bridge(battle, ship, target, log)
        return _repel(battle, ship, target, log)


class QuickFight(Step, frozen=True, tag="quick_fight"):
    """EX-25, EX-28: a turn of cutting in or, once in, of the quick version."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        found = _boarding_fight(battle, self.ship)
        if found is None:
            return battle
        ship, target, grapple = found
        if grapple.locked or grapple.turns:
            way = "hull" if grapple.entry else "airlock"
            dice.say("The boarders of {} work at the {} of {} | EX-28", ship, way, target)
        if grapple.locked:
            turns = max(0, dice.ask(plain_roll("Turns to open", ship.id, D4_LESS_1, "EX-28")))
            grapple = replace(grapple, locked=False, turns=turns)
        if grapple.turns:
            dice.note(
                "They will be inside {} as round {} ends", target, battle.round + grapple.turns
            )
            return _with_grapple(battle, ship, replace(grapple, turns=grapple.turns - 1))
        if dice.logs:
            entry = f"in at its {grapple.entry.lower()}" if grapple.entry else "in by the airlock"
            dice.say("The boarders of {} fight aboard {} | {} · EX-28", ship, target, entry)
        won = dice.check(party_roll(ship, target))
        if won:
            grapple = replace(grapple, wins=grapple.wins + 1, inside=True)
        else:
            grapple = replace(grapple, losses=grapple.losses + 1, inside=True)
        battle = _with_grapple(battle, ship, grapple)
        if grapple.wins < WINS_NEEDED and grapple.losses < WINS_NEEDED:
            dice.alert("The boarders of {} stand at {} to {}", ship, grapple.wins, grapple.losses)
            return battle
        if won:
            return _take_bridge(battle, ship, target, dice)
        return _repel(battle, ship, target, dice)
