"""Every command's arguments. It imports no command, so a test holds its defaults to theirs."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from .. import __version__
from ..rules.hexes import FARTHEST
from ..rules.registry import DEFAULT_BOOK, MODULES

PROGRAM = "shipyard-cli"
_SHIP = "a ship file, or a class name such as frigate"
_THEIR_BOOK = f"the one that the ships are made for, else {DEFAULT_BOOK}"
_APART = 12
_RUNS, _MOST_RUNS, _MOST_WORKERS = 2400, 1_000_000, 60
_LONGEST, _MISSIONS = 30, ("fight", "chase", "escort", "capture", "ambush", "hold")
_PARTS = "sheets, cards, roster, stopped, counters, mat, reference"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: {message}. See {self.prog} --help\n")


def _number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if low <= int(text) <= high:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"must be a whole number from {low} to {high}, not {text[:40]!r}")

    return read


def _rules(
    command: ArgumentParser, default: str | None = DEFAULT_BOOK, usual: str = DEFAULT_BOOK
) -> None:
    text = f"the rulebook (default: {usual})"
    command.add_argument("--rules", type=str.lower, choices=[*MODULES], default=default, help=text)


def _range(command: ArgumentParser, default: int | None = _APART) -> None:
    text = f"how many hexes apart they are (default: {_APART})"
    kind = _number(0, FARTHEST)
    command.add_argument("--range", type=kind, default=default, metavar="HEXES", help=text)


def _json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON instead of text")


def _paper(command: ArgumentParser) -> None:
    text = "the paper size (default: your region's)"
    command.add_argument("--paper", type=str.lower, choices=["a4", "letter"], help=text)
    text = "the PDF to write, or a picture if it ends in .png"
    command.add_argument("-o", "--output", required=True, metavar="OUT.pdf", help=text)


def _show(command: ArgumentParser) -> None:
    command.add_argument("ship", metavar="SHIP", help=_SHIP)
    _json(command)


def _sheet(command: ArgumentParser) -> None:
    command.add_argument("ships", nargs="+", metavar="SHIP", help=_SHIP)
    _rules(command, None, _THEIR_BOOK)
    _paper(command)


def _pack(command: ArgumentParser) -> None:
    command.add_argument("battle", metavar="BATTLE", help="a battle file")
    _paper(command)
    whose = command.add_mutually_exclusive_group().add_argument
    whose("--players", action="store_true", help="only what the players may know (the default)")
    whose("--gm", action="store_true", help="the GM's copy, with every secret")
    command.add_argument("--parts", nargs="+", metavar="PART", help=f"any of: {_PARTS}")
    command.add_argument("--blank", action="store_true", help="leave the damage off the sheets")
    command.add_argument("--all-cards", action="store_true", help="cards for the GM's ships too")
    command.add_argument("--hex-size", metavar="SIZE", help="25mm (the default) or 1in")


def _odds(command: ArgumentParser) -> None:
    command.add_argument("attacker", metavar="SHIP", help=f"the attacker: {_SHIP}")
    command.add_argument("target", metavar="SHIP", help="its target")
    _rules(command)
    _range(command)
    _json(command)


def _points(command: ArgumentParser) -> None:
    command.add_argument("ships", nargs="+", metavar="SHIP", help=_SHIP)
    _rules(command, None, _THEIR_BOOK)
    _json(command)


def _forecast(command: ArgumentParser) -> None:
    add = command.add_argument
    add("battle", nargs="?", metavar="BATTLE", help="a battle file, begun or not")
    add("--side", nargs="+", action="append", metavar="SHIP", help="instead, one side's ships")
    _rules(command, None)
    _range(command, None)
    runs = _number(1, _MOST_RUNS)
    add("--runs", type=runs, default=_RUNS, metavar="N", help=f"how many (default: {_RUNS})")
    _seed_and_workers(command)
    text = "also try other starts and a careless party (default: yes, but not with --json)"
    add("--what-if", action=BooleanOptionalAction, help=text)
    _json(command)


def _seed_and_workers(command: ArgumentParser) -> None:
    add = command.add_argument
    seed, workers = _number(-(2**63), 2**64), _number(1, _MOST_WORKERS)
    add("--seed", type=seed, default=0, metavar="S", help="one seed, one answer (default: 0)")
    add("--workers", type=workers, metavar="N", help="processes to use (default: one a core)")


def _chance_and_output(command: ArgumentParser) -> None:
    add, text = command.add_argument, "the party's chance to win, in per cent (default: 70)"
    add("--chance", type=_number(1, 99), default=70, metavar="N", help=text)
    _seed_and_workers(command)
    add("-o", "--output", required=True, metavar="OUT.toml", help="the battle file to write")


def _tune(command: ArgumentParser) -> None:
    add = command.add_argument
    add("battle", metavar="BATTLE", help="a battle file, begun or not")
    add("--party", metavar="SIDE", help="its name (default: the players' side, or the first)")
    text = "enemies to leave as they are, by name"
    add("--lock", nargs="+", action="extend", default=[], metavar="NAME", help=text)
    add("--rounds", type=_number(1, _LONGEST), default=0, metavar="N", help="the length wanted")
    _chance_and_output(command)


def _encounter(command: ArgumentParser) -> None:
    add = command.add_argument
    add("ships", nargs="+", metavar="SHIP", help=f"the party: each {_SHIP}")
    _rules(command, None, _THEIR_BOOK)
    add("--mission", type=str.lower, choices=_MISSIONS, default="fight", help="(default: fight)")
    text = "the designs that the enemy flies (default: plain warships)"
    add("--enemy", nargs="+", action="extend", default=[], metavar="SHIP", help=text)
    _chance_and_output(command)


def _generate(command: ArgumentParser) -> None:
    add = command.add_argument
    text = "the rulebook (default: the first that has tables, which is exatmo)"
    add("--rules", type=str.lower, choices=[*MODULES], help=text)
    seed = _number(-(2**63), 2**64)
    add("--seed", type=seed, metavar="S", help="one seed, one ship (default: a new one)")
    add("--rolls", action="store_true", help="print each throw and what it gave")
    add("-o", "--output", required=True, metavar="OUT.toml", help="the ship file to write")


_COMMANDS = {
    "show": (_show, "print every figure of a design"),
    "sheet": (_sheet, "write ships' record sheets as a PDF"),
    "pack": (_pack, "write a battle's table pack, or a campaign's party and story, as a PDF"),
    "odds": (_odds, "print the chance of each attack roll of one ship on another"),
    "points": (_points, "print what each design is worth, a plain frigate being 100"),
    "forecast": (_forecast, "let bots fight a battle many times, and print who wins"),
    "tune": (_tune, "change a battle's enemies to give the party a win chance"),
    "encounter": (_encounter, "make a whole encounter for a party's ships"),
    "generate": (_generate, "roll a ship on a rulebook's tables"),
}


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = _Parser(PROGRAM, description="Shipyard without its window.")
    parser.add_argument("--version", action="version", version=f"Shipyard {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (declare, text) in _COMMANDS.items():
        declare(commands.add_parser(name, help=text, description=f"{text[0].upper()}{text[1:]}."))
    args = parser.parse_args(argv)
    if args.command is None:
        parser.error(f"give a command: {', '.join(_COMMANDS)}")
    if args.command == "forecast":
        _settle_forecast(args, commands.choices["forecast"])
    return args


def _settle_forecast(args: Namespace, command: ArgumentParser) -> None:
    if args.battle is None and len(args.side or ()) < 2:
        command.error("give a battle file, or --side SHIP... for each of two or more sides")
    if args.battle is not None and (args.side or args.rules or args.range is not None):
        command.error("a battle file has its own sides, rules and range, so leave those out")
    args.rules = args.rules or DEFAULT_BOOK
    args.range = _APART if args.range is None else args.range
