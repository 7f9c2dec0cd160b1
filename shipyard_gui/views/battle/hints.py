"""What the board marks, and what it says beside the pointer."""

from msgspec.structs import replace

from ...controllers.battle import BattleController
from ...rules import hexes
from ...rules.battle import scenario, terrain
from ...rules.battle.menus import MOVE
from ...rules.book import Attack
from ...rules.dice.working import near_misses, percent
from ...rules.hexes import Hex
from ...rules.values import EMPTY, NOBODY, counted
from ..board.scene import Home, Marks, Token
from ..board.table import Hint

_MOST_ATTACKS = 6


def marks_of(controller: BattleController) -> Marks:
    battle, menu, acting = controller.battle, controller.menu, controller.acting
    ship = controller.ship(controller.selected)
    picks = menu.order("").picks if menu and ship and ship.id == acting else EMPTY
    in_view = ship is not None and not (ship.out or ship.masked)
    bands = controller.book.display.bands(battle, ship, picks) if ship and in_view else ()
    marks = Marks(controller.selected, acting, bands=bands)
    if not controller.started:
        manned = battle.sides_left()
        homes = [
            Home(index, scenario.home(index), f"Drop {side.name} ships here")
            for index, side in enumerate(battle.sides)
            if index not in manned
        ]
        return replace(marks, homes=tuple(homes))
    if menu is None or controller.game.bot_delay is not None:
        return marks
    move = menu.offer(MOVE)
    return replace(marks, target=menu.target, reach=menu.reach, path=move.path if move else ())


def _odds(controller: BattleController, attack: Attack) -> str:
    question = attack.question
    words = f"{attack.name}: {percent(controller.chance(question))}"
    if near_misses(question):
        return f"{words} with near misses, {percent(question.chance)} to hit"
    return words


def about_ship(controller: BattleController, token: Token) -> Hint:
    """Its state, and its range and the chance to hit it from the acting or selected ship."""
    battle, rules = controller.battle, controller.book
    lines = [token.name, " · ".join(part for part in (token.summary, *token.marks) if part)]
    looker = controller.ship(
        controller.selected if controller.acting == NOBODY else controller.acting
    )
    if looker and looker.id != token.id and looker.on_board and not looker.masked:
        menu, waiting = controller.menu, controller.waiting
        apart = hexes.distance(looker.at, token.at)
        bands = rules.display.bands(battle, looker, menu.order("").picks if menu else EMPTY)
        band = next((f" · {b.label}" for b in bands if b.near <= apart <= b.far), "")
        if rules.has_map:
            lines.append(f"{counted(apart, 'hex', 'hexes')} from {looker.name}{band}")
            lines += terrain.about_line(battle, looker.at, token.at)
        offers = []
        draft = replace(controller.draft, target=token.id)
        if menu and token.id in menu.targets and (aimed := controller.menu_for(draft)):
            offers = [offer for offer in aimed.offers if offer.attack and not offer.minor]
        tilts = controller.play.tilts
        odds = [f"{o.label}: {chance}" for o in offers if (chance := o.chance_in_words(tilts))]
        if menu and waiting:
            battle = waiting.foreseen(battle, replace(controller.draft, target=menu.target))
        looker, target = battle.ships[looker.id], battle.ships[token.id]
        if not (offers or looker.out or target.masked) and target in battle.enemies(looker):
            odds = [
                _odds(controller, each) for each in rules.combat.attacks(battle, looker, target)
            ]
            blocked = terrain.planet_between(battle, looker.at, target.at)
            lines += [] if odds or blocked else ["Out of reach"]
        chances = dict.fromkeys(odds)
        lines += list(chances)[:_MOST_ATTACKS] or [offer.refusal for offer in offers[:1]]
    return Hint(tuple(dict.fromkeys(line for line in lines if line)))


def about_terrain(controller: BattleController, at: Hex, start: Hex | None) -> list[str]:
    if start is None:
        return terrain.about_hex(controller.battle, at)
    return terrain.about_ruler(controller.battle, start, at)


def about_move(controller: BattleController, mover: int, to: Hex, as_gm: bool) -> Hint:
    ship = controller.battle.ships[mover]
    offer = None if as_gm else controller.move_offer(mover, to)
    if to == ship.at or (offer is None and controller.seen):
        return Hint()
    if planet := terrain.planet_at(controller.battle, to):
        return Hint((f"No ship can enter {planet.words}",), refused=True)
    if offer is None:
        verb = "GM move to" if controller.started else "Place at"
        apart = counted(hexes.distance(ship.at, to), "hex", "hexes")
        return Hint((f"{verb} {hexes.label(to)}", apart))
    if offer.refusal:
        anyway = () if controller.seen else ("Hold Shift to move it anyway, as the GM",)
        return Hint((offer.refusal, *anyway), refused=True)
    chance = offer.chance_in_words(controller.play.tilts)
    roll = f"{offer.question.roll.label}: {chance}" if offer.question else ""
    lines = (offer.label, *offer.detail.split(" · "), roll)
    return Hint(tuple(line for line in lines if line), (ship.at, *offer.path))
