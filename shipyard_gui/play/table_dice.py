"""The dice of real play: seeded or typed, and logged with their working."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ..rules.battle.state import Battle, Ship
from ..rules.dice.luck import Luck, Throw, tilted
from ..rules.dice.questions import ATTACK, CREW, DEFENCE, Question, Roll
from ..rules.dice.sources import Dice
from ..rules.dice.working import needs, summed, working
from ..rules.values import NOBODY
from .log import Entry, Level

PLAYERS_ROLL = (ATTACK, DEFENCE, CREW)


def typed_kinds(battle: Battle, ship: Ship) -> tuple[str, ...]:
    """The kinds of roll that people make for a ship when real dice are in use."""
    if ship.rolls is not None:
        return ship.rolls
    return PLAYERS_ROLL if battle.sides[ship.side].players and not ship.bot else ()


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


class Ask(Struct, frozen=True):
    """A roll that a person is to make."""

    roll: Roll
    serial: int
    title: str
    ships: tuple[int, ...]
    need: str = ""
    chance: Fraction | None = None
    against: str = ""  # the other half, already thrown
    so_far: tuple[Entry, ...] = ()  # what the waiting step has logged


class RollNeeded(Exception):
    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class TableDice(Dice):
    """Serves one run of one step, and raises RollNeeded where a person has yet to roll."""

    logs = True

    def __init__(self, battle: Battle, luck: Luck) -> None:
        self.battle = battle
        self.entries: list[Entry] = []
        self.asked: dict[int, tuple[int, Question]] = {}  # entry's index -> serial, question
        self._luck = luck
        self._serial = luck.position
        self._boons = luck.boons

    @property
    def luck(self) -> Luck:
        """The position once the step is done."""
        if self._serial == self._luck.position:
            return self._luck
        rerolled = tuple(serial for serial in self._luck.rerolled if serial >= self._serial)
        return replace(self._luck, position=self._serial, boons=self._boons, rerolled=rerolled)

    def ask(self, question: Question) -> int:
        serial = self._serial
        question, forced, self._boons = tilted(question, self._boons, serial)
        rolls = question.rolls
        found = [self._throw(serial + i, roll, forced is None) for i, roll in enumerate(rolls)]
        throws = tuple(throw for throw in found if throw)
        if len(throws) < len(rolls):
            raise RollNeeded(self._ask_for(question, found))
        outcome = question.outcome(tuple(t.natural for t in throws)) if forced is None else forced
        self._serial += len(rolls)
        self.asked[len(self.entries)] = serial, question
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

    def _throw(self, serial: int, roll: Roll, matters: bool) -> Throw | None:
        pool, battle, luck = roll.thrown, self.battle, self._luck
        for answer in reversed(luck.answers):
            if answer.serial == serial and answer.pool == pool:
                return answer.throw or luck.throw(serial, pool)
        by_hand = matters and battle.real_dice and not luck.handed_over and roll.owner != NOBODY
        if by_hand and roll.kind in typed_kinds(battle, battle.ships[roll.owner]):
            return None
        return luck.throw(serial, pool)

    def _ask_for(self, question: Question, found: list[Throw | None]) -> Ask:
        place = max(i for i, throw in enumerate(found) if throw is None)  # the defender first
        roll = question.rolls[place]
        other = found[1 - place] if len(found) > 1 else None
        need, chance = needs(question, place, other.natural if other else None) or ("", None)
        return Ask(
            roll,
            self._serial + place,
            title(self.battle, roll),
            involved(question),
            need,
            chance,
            summed(question.rolls[1 - place], other) if other else "",
            tuple(self.entries),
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
