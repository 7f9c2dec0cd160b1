"""A handful of dice as people type it: in one line, or box by box."""

import re
from collections.abc import Sequence

from ..rules.dice.luck import Answer
from ..rules.dice.throws import read_throw
from ..rules.values import Refused
from .commands import GiveAhead
from .handfuls import Handful


class BadRoll(Refused):
    def __init__(self, why: str, place: int) -> None:
        super().__init__(why)
        self.place = place  # among the rolls to come


def _is_one_roll(text: str, rolls: Handful) -> bool:
    pool, words = rolls.coming[0].roll.thrown, len(text.split())
    try:
        read_throw(text, pool)
    except Refused:  # faces with a slip in them are not the sums of several rolls
        return words == pool.count != len(rolls.coming)
    return True


def split_line(text: str, rolls: Handful) -> list[str]:
    """What was typed for each roll. Whatever reads as one roll alone is one. Raises Refused."""
    pools, words = [ask.roll.thrown for ask in rolls.coming], text.split()
    if len(pools) == 1 or not words:
        return [text]
    if re.search("[,;]", text):
        parts = re.split("[,;]", text.rstrip(",; "))
    elif _is_one_roll(text, rolls):
        parts = [text]
    elif len(words) == sum(pool.count for pool in pools):
        faces = iter(words)
        parts = [" ".join(next(faces) for _ in range(pool.count)) for pool in pools]
    else:
        parts = words
    if len(parts) > len(pools):
        hint = " If each has several dice, put commas between rolls." if parts is words else ""
        raise Refused(f"That is {len(parts)} rolls, and only {len(pools)} are wanted.{hint}")
    return [part.strip() for part in parts]


def typed_handful(rolls: Handful, texts: Sequence[str]) -> GiveAhead:
    """The command for what was typed. A blank is left to be asked for. Raises BadRoll."""
    answers = []
    for place, (ask, text) in enumerate(zip(rolls.coming, texts, strict=False)):
        if text.strip():
            pool, name = ask.roll.thrown, f"{rolls.noun.capitalize()} {rolls.made + place + 1}"
            try:
                answers.append(Answer(ask.id, pool, read_throw(text, pool)))
            except Refused as error:
                raise BadRoll(f"{name}: {error}", place) from None
    return GiveAhead(tuple(answers))
