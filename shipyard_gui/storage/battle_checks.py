"""What a battle from a file must hold to, beyond its types, so that it never fails in play."""

from itertools import chain
from random import Random

from msgspec.structs import replace

from ..play.flow import advance, asked
from ..play.log import Entry
from ..play.state import Play
from ..pulse import pulse
from ..rules.battle import engine
from ..rules.battle.menus import Order
from ..rules.battle.state import MOST_SIDES, Battle
from ..rules.dice.luck import Answer
from ..rules.dice.pools import MOST_SIDES as MOST_DIE_SIDES
from ..rules.dice.questions import KINDS
from ..rules.dice.sources import Sampler
from ..rules.registry import book
from ..rules.values import NOBODY, Refused
from .action_checks import check_actions
from .bounds import LARGEST, check_values
from .errors import Fault, Where
from .figures import has_control
from .spelling import not_one_of

_TRIAL_STEPS = 20_000


def check(play: Play) -> None:
    """The limits of the format, and that whatever it names is there."""
    battle, ships = play.battle, len(play.battle.ships)
    pulse()
    check_values(battle, (), ships)
    pulse()
    check_values(replace(play.luck, seed=0), ("dice",), ships)
    if play.luck.seed >= 2**64:
        raise Fault("is too large", ("dice", "seed"))
    for place, answer in enumerate(play.luck.answers):
        _check_answer(answer, ("dice", "answers", place))
    for place, answer in enumerate(play.luck.ahead):
        _check_answer(answer, ("dice", "ahead", place))
    for place, counts in enumerate(play.luck.made):
        if not all(type(count) is int and count >= 0 for count in counts.values()):
            raise Fault("must count the rolls made for each purpose", ("dice", "made", place))
    _check_battle(battle)
    check_actions(battle)
    _check_history(play)


def playable(play: Play) -> Play:
    """The battle, ready for its next choice or roll, if its rules can play it."""
    try:
        return _tried(play)
    except Fault:
        raise
    except Exception as error:  # the rules trust their state, so any failure is the file's
        why = error if isinstance(error, Refused) else f"{type(error).__name__}: {error}"
        raise Fault(f"the battle is in a state that its rules cannot play ({why})") from error


def _check_answer(answer: Answer, where: Where) -> None:
    pool, throw = answer.pool, answer.throw
    sound = (
        term.count >= max(1, abs(term.keep)) and 2 <= term.sides <= MOST_DIE_SIDES
        for term in pool.parts
    )
    if not all(sound) or pool.count != sum(term.count for term in pool.parts):
        raise Fault("is not a handful of dice", (*where, "pool"))
    if throw is None:
        return
    possible = pool.least <= throw.natural <= pool.most
    if faces := throw.faces:
        on_dice = len(faces) == pool.count and all(
            1 <= face <= sides for face, sides in zip(faces, pool.dice, strict=True)
        )
        possible = on_dice and pool.natural(faces) == throw.natural
    if not possible:
        raise Fault(f"cannot be thrown on {pool}", (*where, "throw"))


def _check_battle(battle: Battle) -> None:
    if battle.result and max(battle.result.winners, default=0) >= len(battle.sides):
        raise Fault("names a side that is not in this battle", ("result", "winner"))
    if len(set(battle.order)) < len(battle.order):
        raise Fault("names a ship twice", ("order",))
    for ship in battle.ships:
        if ship.taken and ship.prize is None:
            raise Fault("is missing: it says who has taken the ship", ("ships", ship.id, "prize"))
        if ship.carrier == ship.id or (ship.out == "aboard" and ship.carrier == NOBODY):
            raise Fault(
                "must be the id of the other ship that carries it", ("ships", ship.id, "carrier")
            )
        if ship.prize and ship.prize.side >= len(battle.sides):
            raise Fault("names a side that is not in this battle", ("ships", ship.id, "prize"))
        for kind in ship.rolls or ():
            if kind not in KINDS:
                raise Fault(not_one_of(kind, KINDS), ("ships", ship.id, "rolls"))


def _check_history(play: Play) -> None:
    """The log is long, so it is checked in bulk, and entry by entry only to find a fault."""
    for place, row in enumerate(play.health):
        if len(row) > MOST_SIDES or not all(0 <= share <= 100 for share in row):
            raise Fault("must be each side's health in per cent", ("history", "health", place))
    entries = list(play.log)
    if _log_fault(entries, play.battle):
        for place, entry in enumerate(entries):
            if fault := _log_fault([entry], play.battle):
                raise Fault(fault, ("history", "log", place))


def _log_fault(entries: list[Entry], battle: Battle) -> str:
    if any(ship >= len(battle.ships) for ship in set(chain(*{e.ships for e in entries}))):
        return "names a ship that is not in this battle"
    if any(not 0 <= side < MOST_SIDES for side in chain(*{e.audience or () for e in entries})):
        return "names a side that is not in this battle"
    numbers = {e.round for e in entries}.union(*{e.faces for e in entries})
    if any(not 0 <= number <= LARGEST for number in numbers):
        return "has a round or a face that cannot be"
    if has_control("".join([e.text + e.working + e.kind for e in entries])):
        return "may not hold a control character"
    return ""


def _tried(play: Play) -> Play:
    """Ask the book what is wrong, then try what the table will do next."""
    battle, rules = play.battle, book(play.battle.book)
    if flaws := rules.saving.flaws(battle):
        raise Fault(f"the battle is impossible: {flaws[0]}")
    if battle.started and battle.result is None:
        _try_round(battle)
    if engine.runs(battle) and not asked(play):
        play = advance(play)
    if waiting := engine.decision(play.battle):
        waiting.menu(play.battle, Order())
    return play


def _try_round(battle: Battle) -> None:
    """Play into the next round with every ship doing nothing, on dice that are not the battle's."""
    dice, now = Sampler(Random(0).random), battle.round
    for _ in range(_TRIAL_STEPS):
        if battle.result:
            return
        if not battle.agenda:
            raise Fault("runs out before the battle ends, so it could not go on", ("agenda",))
        if battle.round > now:
            return
        pulse()
        battle = engine.step(battle, dice)
