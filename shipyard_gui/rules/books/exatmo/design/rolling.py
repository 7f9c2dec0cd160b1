"""A ship rolled on the tables of EXP's spacecraft chapter (EX-87)."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, TypeVar

from shipyard_gui.rules.design.fitting import fit_of
from shipyard_gui.rules.design.rolled import Rolled, Throw
from shipyard_gui.rules.design.ship import Design, unrated
from shipyard_gui.rules.dice.pools import parse_dice
from shipyard_gui.rules.values import Table, counted

from . import armoury, particulars, software
from .fields import BOOK_ID, FIELDS
from .systems import NAMES

T = TypeVar("T")

# In these tables each result has the highest d100 that gives it.
_SIZES = {
    "2d4": 10,
    "3d6": 30,
    "4d10": 50,
    "4d10x10": 80,
    "1d1000+400": 90,
    "5d10x100+1000": 95,
    "6d6x1000": 99,
}
_MATERIALS = {"alloy": 90, particulars.SMART_METAL: 99}
_STRENGTHS = {800: 10, 900: 30, 1000: 60, 1100: 80, 1500: 90, 2000: 95, 2500: 99}
_CRAFT = {"Starship": 42, "Starcruiser": 68, "Spaceship": 80, "Spacecruiser": 90, "Starjumper": 99}
_TYPE_DICE = {"exatmo": "1d2", "inatmo": "1d8", "special": "1d100"}
_FUEL_DICE = {"exatmo": "1d10", "inatmo": "1d10", "special": "1d6"}
_EXTRA_ROLL, _PRINTER = "Extra roll", "Printer"
# Chances for each computer level, then for each level of the exatmo drive.
_DEFENCES = {"defensive_ecm": 10, "shields": 8, "guns": 4, "actives": 2}
_ATTACKS = {
    "ramming": 5,
    "attack_ecm": 4,
    "grenades": 3,
    "bombs": 2,
    "artillery": 1,
    "naval_artillery": 0.5,
}
_TONNES_A_PILOT, _TONNES_AN_ENGINEER = 10_000, 9000
_FIRST_NAMES = "Amber Borrowed Copper Distant Errant Faithful Idle Lucky Second Sober Stray Thrifty"
_LAST_NAMES = "Albatross Bargain Comet Errand Heron Kettle Lantern Mule Promise Rumour Tinker Wager"


class _Dice:
    """Seeded dice that keep a record of what each throw gave."""

    def __init__(self, seed: int) -> None:
        self._random = Random(f"ship {seed}").random  # the one method that Python holds stable
        self.throws: list[Throw] = []

    def throw(self, dice: str) -> int:
        pool = parse_dice(dice)
        faces = tuple(1 + int(self._random() * sides) for sides in pool.dice)
        return pool.natural(faces) * pool.times + pool.plus

    def number(self, what: str, dice: str, unit: str = "") -> int:
        value = self.throw(dice)
        result = counted(value, unit) if unit else f"{value:,}"
        self.throws.append(Throw(what, str(parse_dice(dice)), value, result))
        return value

    def look_up(self, what: str, rows: Iterable[tuple[T, int]], dice: str = "1d100") -> T:
        """A roll past the last row is the referee's own, and is rolled again."""
        table = list(rows)
        while (value := self.throw(dice)) > table[-1][1]:
            pass
        result = next(result for result, last in table if value <= last)
        self.throws.append(Throw(what, dice, value, str(result)))
        return result

    def has(self, what: str, chance: float) -> bool:
        if chance < 1:
            return False
        value = self.throw("1d100")
        missed, what = value > chance, f"{what}, {min(100, int(chance))}%"
        self.throws.append(Throw(what, "1d100", value, "no" if missed else "yes", missed))
        return not missed

    def word(self, words: str) -> str:
        return words.split()[self.throw(f"1d{len(words.split())}") - 1]


def _hull(dice: _Dice) -> dict[str, Any]:
    return {
        "tonnes": dice.number("Tonnage", dice.look_up("Hull size", _SIZES.items()), "tonne"),
        "hull_material": dice.look_up("Hull", _MATERIALS.items()),
        "hull_ar": dice.look_up("Hull AR", _STRENGTHS.items()),
    }


def _drives_and_fuel(dice: _Dice) -> dict[str, Any]:
    craft = dice.look_up("Craft", _CRAFT.items())
    fitted = next(drives for drives, name in particulars.CRAFT_TYPES.items() if name == craft)
    ship: dict[str, Any] = {"fuel_months": 0}
    for drive, has in zip(particulars.DRIVES, fitted, strict=True):
        title, types = drive.capitalize(), particulars.TYPES[f"{drive}_type"].items()
        ship[f"{drive}_drive"] = dice.number(f"{title} drive", "1d10") if has else 0
        if has:
            ship[f"{drive}_type"] = dice.look_up(f"{title} type", types, _TYPE_DICE[drive])
            ship["fuel_months"] += dice.number(f"{title} fuel", _FUEL_DICE[drive], "month")
    ship["fuel_type"] = dice.look_up("Fuel type", particulars.TYPES["fuel_type"].items())
    return ship


def _programs(dice: _Dice, level: int) -> list[str]:
    chances = software.CREW_PROGRAMS.items()
    found = [name for name, chance in chances if dice.has(f"{name} program", chance * level)]
    table, rolls = (*software.OPERATIONS.items(), (_EXTRA_ROLL, 99)), level
    while rolls:
        name = dice.look_up("Program", table)
        rolls += {_EXTRA_ROLL: 1, _PRINTER: 0}.get(name, -1)
        found.append(name)
    return [name for name in dict.fromkeys(found) if name != _EXTRA_ROLL]


def _one_of(dice: _Dice, what: str, table: Iterable[armoury.Type]) -> tuple[Table, ...]:
    return (Table(name=dice.look_up(what, ((row.name, row.last) for row in table))),)


def _systems(dice: _Dice, computer: int, drive: int) -> dict[str, Any]:
    chances: dict[str, float] = {key: chance * computer for key, chance in _DEFENCES.items()}
    chances |= {key: chance * drive for key, chance in _ATTACKS.items()}
    ship: dict[str, Any] = {}
    for key, chance in chances.items():
        ship[key] = has = dice.has(NAMES[key], chance)
        if key in armoury.TABLES:
            ship[key] = _one_of(dice, NAMES[key], armoury.TABLES[key]) if has else ()
        elif key == "guns" and has:
            ship[armoury.GUN] = _one_of(dice, "Gun", armoury.GUNS)
    ship["ecm_units"] = ship.pop("defensive_ecm") + ship.pop("attack_ecm")
    return ship


def _is_armed(ship: Mapping[str, Any]) -> bool:
    return any(ship[system] for system in armoury.TABLES)


def _crew(ship: Mapping[str, Any]) -> tuple[Table, ...]:
    """The essential crew, less those that a running program replaces. It needs hands to repair."""
    rows = (Table(row, group="", running=True) for row in ship["software"])
    running, tonnes = software.switched_on(rows)[: ship["computer_level"]], ship["tonnes"]
    pilots = 0 if software.PILOTING in running else 1 + tonnes // _TONNES_A_PILOT
    astrogators = bool(ship["special_drive"]) and software.ASTROGATION not in running
    gunners = int(not ship["gunnery_program"] and (_is_armed(ship) or ship["actives"]))
    if ship["naval_artillery"]:
        gunners = 2
    wanted = (
        ("Pilot", pilots, Table(posts=("pilot",), piloting=1)),
        ("Astrogator", int(astrogators), Table()),
        ("Mechanic", 1 + tonnes // _TONNES_AN_ENGINEER, Table(posts=("mechanic",), repair=2)),
        ("Gunner", 0 if software.WEAPONS in running else gunners, Table(posts=("gunner",))),
    )
    return tuple(
        Table(name=f"{name} {number}" if count > 1 else name, **figures)
        for name, count, figures in wanted
        for number in range(1, count + 1)
    )


def _robots(dice: _Dice, ship: Mapping[str, Any]) -> list[str]:
    level = ship["computer_level"]
    naval = 10 if ship["naval_artillery"] or ship["bombs"] else 1
    chances = {
        "combot": (level - 1) * naval,
        "datalyzer": level + 2 + ship["special_drive"],
        "lifter": level + 2 + int(particulars.hull_space(ship) // 50),
        "maintenance": level + 3,
        "veterinarian": level + 2,
        "social": level + 4,
        "exatmo transport": level + 2 + 3 * bool(ship["exatmo_drive"]),
        "inatmo transport": level + 2 + 3 * bool(ship["inatmo_drive"]),
    }
    return [name for kind, chance in chances.items() if dice.has(name := f"Robot, {kind}", chance)]


def _rows(counts: Mapping[str, int]) -> tuple[Table, ...]:
    return tuple(
        Table(name=name, count=count) if count > 1 else Table(name=name)
        for name, count in counts.items()
        if count
    )


def _accessories(dice: _Dice, ship: Mapping[str, Any]) -> dict[str, Any]:
    """What every ship has, and what it has a chance of if there is room. Cabins are a choice."""
    people, robots, room = len(ship["crew"]), _robots(dice, ship), particulars.hull_space(ship)
    spaces = {
        "Airlock" if room >= 5 else "Access port": 1,
        "Workspace": people,
        "Datalock": 10 * ship["computer_level"],
    }
    equipment = {"OSHA": 1, "Food machine": int(room >= 1), "Vac suit, civilian": people}
    room -= equipment["Food machine"]
    for name, chance in (("Machine shop", 5 * len(robots)), ("Sickbay", people)):
        tonnes = particulars.SPACES[name] / 1000
        if room >= tonnes and dice.has(name, chance):
            spaces[name], room = 1, room - tonnes
    suits = sum(dice.has("Industrial vac suit", 10) for _ in range(people))
    return {
        "spaces": _rows(spaces),
        "equipment": _rows(equipment | {"Vac suit, industrial": suits} | dict.fromkeys(robots, 1)),
        "gravity_couches": people if _is_armed(ship) else 0,
    }


def _with_cargo_space(design: Design) -> Design:
    spaces, tonnes = design.section(BOOK_ID)["spaces"], int(fit_of(design, BOOK_ID).spare)
    hold = Table(name=particulars.CARGO_SPACE, capacity=tonnes)
    return design.with_figure(BOOK_ID, "spaces", (*spaces, hold)) if tonnes else design


def roll_ship(seed: int) -> Rolled:
    dice = _Dice(seed)
    ship = _hull(dice) | _drives_and_fuel(dice)
    level = ship["computer_level"] = dice.number("Computer level", "1d10")
    programs = _programs(dice, level)
    ship |= _systems(dice, level, ship["exatmo_drive"])
    ship["boarding"] = bool(ship["exatmo_drive"])
    ship["gunnery_program"] = software.GUNNERY in programs or bool(ship["naval_artillery"])
    ship["software"] = tuple(Table(name=name) for name in programs if name != software.GUNNERY)
    ship["crew"] = _crew(ship)
    ship |= _accessories(dice, ship)
    name = f"{dice.word(_FIRST_NAMES)} {dice.word(_LAST_NAMES)}"
    usual = {field.key: field.default for field in FIELDS}
    own = Table({key: value for key, value in ship.items() if value != usual[key]})
    return Rolled(_with_cargo_space(unrated(name, BOOK_ID, own)), tuple(dice.throws))
