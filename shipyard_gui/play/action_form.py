"""The GM's form for something that somebody tries. Its fields follow what has been picked."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from ..rules.battle.changes.effects import parts
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.crew.actions import LONGEST_NAME, MOST_POINTS, Action, Effect
from ..rules.crew.duties import is_party, known_actions
from ..rules.crew.stations import stations
from ..rules.crew.trying import check_for
from ..rules.design.fields import Choice, Field, Number, Option, Text, shown_values
from ..rules.dice.tilts import MOST_BONUS, MOST_BONUS_DICE, ROLL_KINDS, chance_with
from ..rules.dice.working import percent
from ..rules.hexes import distance
from ..rules.registry import book
from ..rules.values import EMPTY, NOBODY, Refused, Table

OUTCOMES = {"success": "On a success", "failure": "On a failure"}
ONCE, LISTED = "once", "listed"  # ways of keeping it, besides at a post
_DOES = (
    Option("nothing", "Nothing but the story"),
    Option("bonus", "A bonus or penalty on a later roll"),
    Option("repair", "A repair"),
    Option("damage", "Damage"),
    Option("reveal", "Reveal a ship and its figures"),
)
_WHOSE = (Option(False, "This ship"), Option(True, "Another ship"))
_ROLLS = tuple(Option(kind, f"Its next {words}") for kind, words in ROLL_KINDS.items())
_USUAL = {"success": Effect("bonus", dice=1), "failure": Effect(dice=-1)}
_FAIR = 0.6  # the chance that the difficulty first offered comes nearest to
_ABOUT_WHO = ("ship", "who", "target")


def crewed_ships(battle: Battle) -> list[Ship]:
    """Those on which somebody can try something, the party's first."""
    if not book(battle.book).crew.skills:
        return []
    aboard = (
        s for s in battle.ships if s.on_board and any(not e.unable for e in stations(battle, s))
    )
    return sorted(aboard, key=lambda ship: not is_party(battle, ship))


class ActionForm:
    """A pick that no longer fits is passed over. Raises Refused if no ship has a crew."""

    def __init__(self, battle: Battle, picks: Table = EMPTY) -> None:
        self.battle, self.picks, self._crew = battle, picks, book(battle.book).crew
        ships = crewed_ships(battle)
        if not ships:
            raise Refused("No ship on the board has a crew to try it.")
        self.ship = next((ship for ship in ships if ship.id == picks.get("ship")), ships[0])
        others = [ship for ship in battle.ships if ship.on_board and ship is not self.ship]
        others.sort(key=lambda s: (not battle.hostile(self.ship, s), distance(self.ship.at, s.at)))
        self.target = next(
            (s for s in others if s.id == picks.get("target")), next(iter(others), None)
        )
        self._others = others
        self.known = {each.name: each for each in known_actions(battle, self.ship, self.target)}
        self.fields = tuple(self._fields(ships))
        self.values = shown_values(self.fields)

    def with_pick(self, key: str, value: Any) -> "ActionForm":
        """Picking a named action fills the rest in, and hands it to whoever holds its post."""
        if key != "known":
            return ActionForm(self.battle, self.picks.put(key, value))
        picks = {about: self.values[about] for about in _ABOUT_WHO if about in self.values}
        if action := self.known.get(value):
            kept = action in self.battle.actions
            picks |= {
                "known": value,
                "name": value,
                "keep": action.post or LISTED if kept else ONCE,
            }
            picks |= {"skill": action.skill, "difficulty": action.difficulty}
            for outcome in OUTCOMES:
                effect = asdict(getattr(action, outcome))
                picks |= {f"{outcome} {name}": each for name, each in effect.items()}
            for station in reversed(stations(self.battle, self.ship)):
                if any(action.skill == post.skill for post in station.posts):
                    picks["who"] = station.who
        return ActionForm(self.battle, Table(picks))

    @property
    def keeps(self) -> bool:
        return self.values["keep"] != ONCE

    @property
    def action(self) -> Action:
        values = self.values
        skill = next(each for each in self._crew.skills if each.value == values["skill"])
        name = values["name"].strip() or skill.label
        post = "" if values["keep"] in (ONCE, LISTED) else values["keep"]
        success, failure = map(self._effect, OUTCOMES)
        usual = name in self.known and self.known[name].usual
        return Action(name, skill.value, values["difficulty"], success, failure, post, usual)

    @property
    def aim(self) -> int:
        return self.values.get("target", NOBODY)

    def _effect(self, outcome: str) -> Effect:
        keys = {name: f"{outcome} {name}" for name in Effect.__struct_fields__}
        return Effect(**{name: self.values[k] for name, k in keys.items() if k in self.values})

    def _choice(self, key: str, label: str, options: Sequence[Option], usual: Any = None) -> Field:
        allowed = [option.value for option in options if not option.refusal]
        value = next(each for each in (self.picks.get(key), usual, *allowed) if each in allowed)
        return Field(key, label, Choice(tuple(options)), value)

    def _fields(self, ships: list[Ship]) -> Iterator[Field]:
        battle, ship, crew = self.battle, self.ship, self._crew
        if len(ships) > 1:
            yield self._choice("ship", "Ship", [Option(each.id, each.name) for each in ships])
        aboard = {station.who: station for station in stations(battle, ship)}
        people = [
            Option(who, f"{who}: {s.title}" if s.title not in ("", who) else who, s.unable)
            for who, s in aboard.items()
        ]
        yield (field := self._choice("who", "Who", people))
        who = field.default_for(EMPTY)
        if self.known:
            named = (Option("", "Something new"), *(Option(name, name) for name in self.known))
            yield self._choice("known", "Action", named)
        text = "As the log is to put it: Overload the drive."
        yield Field("name", "What", Text(LONGEST_NAME), self.picks.get("name", ""), help=text)
        likely = next((post.skill for post in aboard[who].posts), None)
        yield (field := self._choice("skill", "Skill", crew.skills, likely))
        skill, steps, chances = field.default_for(EMPTY), [], {}
        for step in crew.difficulties:
            check = check_for(battle, ship, who, Action("", skill, step.value))
            chances[step.value] = chance_with(check, battle.tilts)
            steps.append(Option(step.value, f"{step.label}: {percent(chances[step.value])}"))
        fair = min(chances, key=lambda step: abs(chances[step] - _FAIR))
        yield self._choice("difficulty", "Difficulty", steps, fair)
        yield self._keeping()
        aimed = False
        for outcome, topic in OUTCOMES.items():
            fields = [replace(field, topic=topic) for field in self._outcome(outcome)]
            values = shown_values(fields)
            yield from fields
            elsewhere = values[f"{outcome} does"] == "reveal" or values.get(f"{outcome} on_target")
            if elsewhere and self._others and not aimed:
                aimed, options = True, [Option(other.id, other.name) for other in self._others]
                yield replace(self._choice("target", "The other ship", options), topic=topic)

    def _keeping(self) -> Field:
        ways = [Option(ONCE, "No"), Option(LISTED, "Yes, in this window's list")]
        ways += [
            Option(p.key, f"Yes, and offer it each round: {p.label}") for p in self._crew.posts
        ]
        text = "A kept action is saved with the battle, and goes on to the next."
        return replace(self._choice("keep", "Keep it", ways), help=text)

    def _outcome(self, outcome: str) -> Iterator[Field]:
        def number(name: str, label: str, kind: Number, text: str = "") -> Field:
            key = f"{outcome} {name}"
            return Field(key, label, kind, self.picks.get(key, getattr(usual, name)), help=text)

        usual = _USUAL[outcome]
        yield (does := self._choice(f"{outcome} does", "It gives", _DOES, usual.does))
        if does.default in ("nothing", "reveal"):
            return
        yield (whose := self._choice(f"{outcome} on_target", "To", _WHOSE))
        if does.default == "bonus":
            yield self._choice(f"{outcome} roll", "On", _ROLLS, usual.roll)
            text = "Below zero, penalty dice. Beside a lone die, the best or the worst counts."
            yield number("dice", "Bonus dice", Number(-MOST_BONUS_DICE, MOST_BONUS_DICE), text)
            yield number("bonus", "Modifier", Number(-MOST_BONUS, MOST_BONUS), "Above zero helps.")
            return
        found = parts(self.battle, self.target if whose.default and self.target else self.ship)
        if len(found) > 1:
            worst = [Option("", "Whatever is worst")] if does.default == "repair" else []
            options = [*worst, *(Option(part.key, part.label) for part in found)]
            yield self._choice(f"{outcome} part", "Part", options)
        yield number(
            "points", "Points" if len(found) != 1 else found[0].label, Number(1, MOST_POINTS)
        )
