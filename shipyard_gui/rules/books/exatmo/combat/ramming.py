"""Step 2: rams, free rams in answer, and smashing or lashing (EX-22 to EX-25)."""

from shipyard_gui.rules.battle.menus import Menu, Offer, Order
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import ShipId, counted

from ..design.systems import NAMES
from ..state import ESCAPES, Battle, Grapple, go_on, grips, in_sight
from .approach import approach
from .attacks import engage
from .closing import attach, closing_roll, is_equipped
from .damage import Victim
from .ending import drop_broken_ties, end_if_won, may_be_undone, update_fate
from .locations import MAJOR, TRIVIAL
from .rolls import D4_LESS_1, plain_roll


class Ram(Step, frozen=True, tag="ram"):
    """A declared ram."""

    ship: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        return approach(battle, self.ship, "ramming", RamRoll, dice)


class RamRoll(Step, frozen=True, tag="ram_roll"):
    ship: ShipId
    target: ShipId
    free: bool = False

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        if not is_equipped(ship, "ramming") or not in_sight(battle, ship, target):
            return battle
        dice.say("{} rams back at {} | EX-23" if self.free else "{} tries to ram {}", ship, target)
        if target.out or dice.check(
            closing_roll(ship, target, "ramming", battle.rulings, self.free)
        ):
            return go_on(battle, Impact(ship.id, target.id), dice)
        return battle if self.free else battle.then(FreeRam(target.id, ship.id))


class Impact(Step, frozen=True, tag="impact"):
    """EX-24: at most Major to the target, and one extent less to the rammer."""

    ship: ShipId
    target: ShipId

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        if ship.out or not target.on_board:
            return battle
        dice.alert("{} strikes {} | EX-24", ship, target)
        struck = Victim(target, ship.id, battle.rulings, dice)
        location = struck.locate()
        extent = min(struck.extent(location, None), MAJOR)
        struck.damage(location, None, extent)
        battle = battle.with_state(target, struck.state)
        if extent - 1 > TRIVIAL:
            rammer = Victim(ship, ship.id, battle.rulings, dice)
            rammer.damage(rammer.locate(), None, extent - 1)
            battle = battle.with_state(ship, rammer.state)
        battle = battle.then(SmashOrLash(ship.id, target.id, NAMES[location]))
        hurt = [each for each in (target.id, ship.id) if may_be_undone(battle, each)]
        for each in hurt:
            battle = drop_broken_ties(update_fate(battle, each, dice), dice, each)
        return end_if_won(battle) if hurt else battle


class FreeRam(Decision, frozen=True, tag="free_ram"):
    """EX-23: taken at once or lost."""

    target: ShipId

    def waits(self, battle: Battle) -> bool:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        able = is_equipped(ship, "ramming") and ship.state.stance.move not in ESCAPES
        return able and in_sight(battle, ship, target) and not grips(target, ship)

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        question = closing_roll(ship, target, "ramming", battle.rulings, free=True)
        ram = Offer(
            "ram",
            f"Ram {target.name}",
            detail="It uses no attempt",
            question=question,
            rule="EX-23",
            aimed=False,
            post="pilot",
        )
        return Menu(
            f"{target.name} missed: take a free ram?",
            (ram, Offer("pass", "Let it go by", aimed=False, post="pilot")),
        )

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        if order.verb != "ram":
            return battle
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        return engage(battle, ship, target, log).then(RamRoll(ship.id, target.id, free=True))


class SmashOrLash(Decision, frozen=True, tag="smash_or_lash"):
    """EX-25."""

    target: ShipId
    entry: str

    def waits(self, battle: Battle) -> bool:
        ship = battle.ships[self.ship]
        return not (ship.out or ship.state.grapple) and in_sight(
            battle, ship, battle.ships[self.target]
        )

    def menu(self, battle: Battle, draft: Order) -> Menu:
        offers = (
            Offer("smash", "Smash and back off", rule="EX-25", aimed=False, post="pilot"),
            Offer(
                "lash",
                "Lash on and breach",
                "Boarders enter in 1d4−1 turns",
                rule="EX-25",
                aimed=False,
                post="pilot",
            ),
        )
        return Menu(f"The ram struck {battle.ships[self.target].name}", offers)

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        if order.verb == "lash":
            return battle.then(Lash(self.ship, self.target, self.entry))
        log.note("{} backs off | EX-25", battle.ships[self.ship])
        return battle


class Lash(Step, frozen=True, tag="lash"):
    ship: ShipId
    target: ShipId
    entry: str

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[self.target]
        if ship.out or not in_sight(battle, ship, target):
            return battle
        dice.say("{} lashes on to {} | EX-25", ship, target)
        turns = max(0, dice.ask(plain_roll("Turns to breach", ship.id, D4_LESS_1, "EX-25")))
        when = f"in {counted(turns, 'turn')}" if turns else "this turn"
        dice.alert("The hull of {} will be breached {}", target, when)
        return attach(battle, ship.id, Grapple(target.id, self.entry, turns=turns))
