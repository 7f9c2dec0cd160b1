"""The dice of real play: seeded or typed, and logged with their working."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.secrets import is_players
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.dice.luck import WITH_SHIP, Luck, RollId
from ..rules.dice.questions import ATTACK, CREW, DEFENCE, INITIATIVE, Question, Roll
from ..rules.dice.sources import WHIM, Dice
from ..rules.dice.throws import Throw
from ..rules.dice.tilts import tilted
from ..rules.dice.working import needs, summed, working
from ..rules.values import NOBODY
from .log import Entry, Level

PLAYERS_ROLL = (ATTACK, DEFENCE, CREW)
_LEADING = (ATTACK, CREW, INITIATIVE)  # the other kinds follow from one of these


def typed_kinds(battle: Battle, ship: Ship) -> tuple[str, ...]:
    """The kinds of roll that people make for a ship when real dice are in use."""
    if ship.rolls is not None:
        return ship.rolls
    return PLAYERS_ROLL if is_players(battle, ship.side) and not ship.bot else ()


def title(battle: Battle, roll: Roll) -> str:
    """Kestrel (Ada): Attack → Corvette 1."""
    text = roll.label
    if roll.owner != NOBODY:
        who = f" ({roll.who})" if roll.who else ""
        text = f"{battle.ships[roll.owner].name}{who}: {text}"
    return text if roll.target == NOBODY else f"{text} → {battle.ships[roll.target].name}"


def involved(question: Question) -> tuple[int, ...]:
    named = (ship for roll in question.rolls for ship in (roll.owner, roll.target))
    return tuple(dict.fromkeys(ship for ship in named if ship != NOBODY))


class Rolled(Struct, frozen=True, gc=False):
    """A question that the dice have answered, with all that a correction needs to know of it."""

    place: int  # of its entry: in its step, or once that is logged in the log
    question: Question
    ids: tuple[RollId, ...]
    throws: tuple[Throw, ...]
    outcome: int


class Ask(Struct, frozen=True):
    """A roll that a person is to make."""

    roll: Roll
    id: RollId
    earlier: int  # how many rolls come before it in its step
    title: str
    ships: tuple[int, ...]
    need: str = ""
    chance: Fraction | None = None
    against: str = ""  # the other half, already thrown
    so_far: tuple[Entry, ...] = ()  # what the waiting step has logged
    rolled: tuple[Rolled, ...] = ()  # and rolled


class RollNeeded(Exception):
    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class TableDice(Dice):
    """Serves one run of one step, and raises RollNeeded where a person has yet to roll."""

    logs = True

    def __init__(self, battle: Battle, luck: Luck) -> None:
        self.battle = battle
        self.entries: list[Entry] = []
        self.rolled: list[Rolled] = []
        self._luck, self._tilts = luck, luck.tilts
        self._earlier = 0
        self._lead: RollId | None = None
        self._counts: dict[tuple[int, str], int] = {}
        self._followers: list[str] = []

    @property
    def luck(self) -> Luck:
        """As it stands once the step is done."""
        luck = self._luck
        if not self.rolled:
            return luck
        if luck.answers or luck.tilts:
            used = {roll for rolled in self.rolled for roll in rolled.ids}
            answers = tuple(answer for answer in luck.answers if answer.roll not in used)
            luck = replace(luck, answers=answers, tilts=self._tilts)
        return luck.with_counts(self._counts)

    def ask(self, question: Question) -> int:
        question, forced, self._tilts = tilted(question, self._tilts, self._earlier)
        ids = self._identify(question)
        if (overruled := self._overruled(ids[0])) is not None:
            forced = min(question.outcomes, key=lambda outcome: abs(outcome - overruled))
        rolls = zip(ids, question.rolls, strict=True)
        found = [self._throw(roll_id, roll, forced is None) for roll_id, roll in rolls]
        throws = tuple(throw for throw in found if throw)
        if len(throws) < len(ids):
            raise RollNeeded(self._ask_for(question, ids, found))
        outcome = question.outcome(tuple(t.natural for t in throws)) if forced is None else forced
        self._earlier += len(ids)
        self.rolled.append(Rolled(len(self.entries), question, ids, throws, outcome))
        result = question.names[outcome] if question.names else ""
        text = working(question, throws)
        self.entries.append(
            Entry(
                self.battle.round,
                title(self.battle, question.roll) + (f": {result}" if result else ""),
                text if forced is None else f"{text} · the GM makes it {result or outcome}",
                ships=involved(question),
                kind=question.roll.kind,
                faces=throws[0].faces,
                success=outcome >= question.good if question.good else None,
                audience=self._only(question.roll.owner) if question.roll.secret else None,
            )
        )
        return outcome

    def whim(self) -> int:
        roll = WHIM.roll
        return self._luck.throw(RollId(self.battle.round, NOBODY, roll.label), roll.pool).natural

    def _identify(self, question: Question) -> tuple[RollId, ...]:
        """Damage is named after its shot, and a defence after its attack, so that a miss made a
        hit takes no other roll's dice. An attack does not name its target, so its dice stay when
        that is corrected.
        """
        roll, lead = question.roll, self._lead
        opposed = len(question.rolls) > 1
        if lead is None or roll.kind in _LEADING:
            purpose = roll.label
            if opposed and roll.kind != ATTACK and roll.target != NOBODY:
                purpose += f"{WITH_SHIP}{roll.target}"
            key = roll.owner, purpose
            made = self._counts.get(key) or self._luck.count(*key)
            self._counts[key] = made + 1
            first = self._lead = RollId(self.battle.round, roll.owner, purpose, made)
            self._followers = []
        else:
            self._followers.append(roll.label)
            number = self._followers.count(roll.label)
            first = replace(lead, purpose=f"{lead.purpose}, {roll.label} {number}")
        if opposed:
            return first, replace(first, purpose=f"{first.purpose}, against")
        return (first,)

    def _overruled(self, roll_id: RollId) -> int | None:
        answer = self._luck.answer(roll_id)
        return answer.outcome if answer else None

    def _throw(self, roll_id: RollId, roll: Roll, matters: bool) -> Throw | None:
        pool, battle, luck = roll.thrown, self.battle, self._luck
        answer = luck.answer(roll_id)
        if answer and (answer.kept or answer.pool == pool):
            return luck.given(answer, pool)
        by_hand = matters and battle.real_dice and not luck.handed_over and roll.owner != NOBODY
        if by_hand and roll.kind in typed_kinds(battle, battle.ships[roll.owner]):
            return None
        return luck.throw(roll_id, pool)

    def _ask_for(
        self, question: Question, ids: tuple[RollId, ...], found: list[Throw | None]
    ) -> Ask:
        place = max(i for i, throw in enumerate(found) if throw is None)  # the defender first
        roll = question.rolls[place]
        other = found[1 - place] if len(found) > 1 else None
        need, chance = needs(question, place, other.natural if other else None) or ("", None)
        return Ask(
            roll,
            ids[place],
            self._earlier + place,
            title(self.battle, roll),
            involved(question),
            need,
            chance,
            summed(question.rolls[1 - place], other) if other else "",
            tuple(self.entries),
            tuple(self.rolled),
        )

    def _only(self, ship: int) -> tuple[int, ...]:
        return () if ship == NOBODY else (self.battle.ships[ship].side,)

    def _write(self, level: Level, template: str, values: tuple[object, ...], secret: bool) -> None:
        ships = tuple(dict.fromkeys(value.id for value in values if isinstance(value, Ship)))
        words = (value.name if isinstance(value, Ship) else value for value in values)
        # The bar becomes a character that no name can hold before the names go in.
        text, _, figures = template.replace("|", "\0", 1).format(*words).partition("\0")
        audience = self._only(ships[0]) if secret else None
        self.entries.append(
            Entry(self.battle.round, text.strip(), figures.strip(), level, ships, audience=audience)
        )

    def say(self, template: str, *values: object, secret: bool = False) -> None:
        self._write("line", template, values, secret)

    def note(self, template: str, *values: object, secret: bool = False) -> None:
        self._write("detail", template, values, secret)

    def alert(self, template: str, *values: object, secret: bool = False) -> None:
        self._write("alert", template, values, secret)
