"""`generate`: a ship rolled on a book's tables."""

from argparse import Namespace

from ..rules.design.rolled import new_seed
from ..rules.registry import book, rolling_books
from ..rules.values import Refused
from ..storage import files
from . import inputs


def generate(args: Namespace) -> None:
    able = [each.id for each in rolling_books()]
    rules = book(args.rules or able[0])
    if not rules.design.has_tables:
        advice = f"Use --rules {' or '.join(able)}."
        raise Refused(f"{rules.title} has no tables to roll a ship on. {advice}")
    path = inputs.destination(args.output, "ship")
    seed = new_seed() if args.seed is None else args.seed
    rolled = rules.design.roll_ship(seed)
    design = rolled.design
    files.save(path, design)
    if args.rolls:
        for throw in rolled.throws:
            print(f"{throw.what:34} {throw.dice:14} {throw.value:>6}  {throw.result}")
    print(f"Wrote {path}: {design.name} ({design.class_name}), from seed {seed}")
