"""`points`: what each design is worth under one book."""

import json
from argparse import Namespace

from ..rules.design.points import points as points_of
from ..rules.registry import book
from . import inputs


def points(args: Namespace) -> None:
    designs = [inputs.ship(text) for text in args.ships]
    rules = inputs.rules(args.rules, designs)
    rows = [(design.name, points_of(design, rules)) for design in designs]
    if args.json:
        print(json.dumps([{"name": name, "points": value} for name, value in rows]))
        return
    total = sum(value for _, value in rows)
    print(f"Points under {book(rules).title} rules, a plain frigate being 100")
    for name, value in [*rows, ("in all", total)] if len(rows) > 1 else rows:
        print(f"  {value:{len(f'{total:,}')},}  {name}")
