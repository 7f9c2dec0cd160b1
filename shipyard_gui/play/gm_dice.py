"""The GM's hand on the dice: tilts, overruled rolls, tasks and free rolls."""

from msgspec.structs import replace

from ..rules.battle.state import Battle, Step
from ..rules.dice.luck import Boon, Luck
from ..rules.dice.pools import parse_pool
from ..rules.dice.questions import OTHER, Roll
from ..rules.dice.working import summed
from ..rules.values import NOBODY, Refused, counted, signed
from .flow import Moment, Moments, advance, asked
from .gm import Override, override_entry, with_entries
from .log import Entry
from .state import Play


def describe_boon(battle: Battle, boon: Boon) -> str:
    whose = "the" if boon.ship == NOBODY else f"{battle.ships[boon.ship].name}'s"
    dice = counted(
        abs(boon.dice),
        *(("bonus die", "bonus dice") if boon.dice > 0 else ("penalty die", "penalty dice")),
    )
    parts = (
        boon.bonus and signed(boon.bonus),
        boon.dice and dice,
        boon.force and f"certain {boon.force}",
    )
    return f"{', '.join(part for part in parts if part)} on {whose} next roll"


def grant(battle: Battle, boon: Boon) -> Override:
    def granted(luck: Luck) -> Luck:
        ask = asked(Play(battle, luck=luck))
        given = replace(boon, since=ask.serial) if ask and ask.serial > luck.position else boon
        return replace(luck, boons=(*luck.boons, given))

    return Override(describe_boon(battle, boon), luck=granted)


def withdraw_boons() -> Override:
    return Override(
        "takes back what was added to the next roll", luck=lambda luck: replace(luck, boons=())
    )


def overrule(
    moment: Moment, outcome: int | None, reason: str = "", moments: Moments = None
) -> Play:
    """Go back to a past roll and force its outcome or, given none, roll it again."""
    luck, serial = moment.before.luck, moment.serial
    if outcome is None:
        text, kept = "rerolls", serial
        again = range(serial, serial + len(moment.question.rolls))
        boons = tuple(boon for boon in luck.boons if boon.serial != serial)
        luck = replace(luck, rerolled=(*luck.rerolled, *again), boons=boons)
    else:
        text, kept = "overrules", serial + len(moment.question.rolls)
        luck = replace(luck, boons=(*luck.boons, Boon(force=outcome, serial=serial)))
    luck = replace(luck, answers=tuple(a for a in luck.answers if a.serial < kept))
    entry = override_entry(moment.before.battle, f"{text} “{moment.entry.text}”", reason)
    play = with_entries(replace(moment.before, luck=luck), [entry], interrupting=True)
    return advance(play, moments)


def run_task(play: Play, task: Step, seed: int, moments: Moments = None) -> Play:
    """Roll a task now, or straight after the roll being asked for. `seed` serves a scenario."""
    agenda = play.battle.agenda
    place = 1 if asked(play) else 0
    battle = replace(play.battle, agenda=(*agenda[:place], task, *agenda[place:]))
    luck = play.luck if agenda else replace(play.luck, seed=seed)
    return advance(replace(play, battle=battle, luck=luck), moments)


def roll_freely(play: Play, expression: str, seed: int) -> Play:
    """Throw any dice into the log. The battle's own dice are left alone."""
    try:
        roll = Roll("", OTHER, NOBODY, parse_pool(expression))
    except Refused as error:
        raise Refused(f"The roll {error}.") from None
    throw = Luck(seed).throw(0, roll.pool)
    text = f"Free roll of {roll.pool}: {roll.value(throw.natural):,}"
    entry = Entry(play.battle.round, text, summed(roll, throw), "line", faces=throw.faces)
    return with_entries(play, [entry], interrupting=asked(play) is not None)
