"""`odds`: the exact chance of one attack roll of each weapon."""

import json
from argparse import Namespace
from fractions import Fraction

from ..rules.battle.scenario import skirmish
from ..rules.dice.working import percent
from ..rules.registry import book
from ..rules.values import counted
from . import inputs


def _fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def odds(args: Namespace) -> None:
    attacker, target, rules = inputs.ship(args.attacker), inputs.ship(args.target), book(args.rules)
    battle = skirmish(args.rules, [[attacker], [target]], args.range)
    chances = [(a.name, a.question.chance) for a in rules.combat.attacks(battle, *battle.ships)]
    if args.json:
        print(json.dumps([{"attack": name, "hit": _fraction(chance)} for name, chance in chances]))
        return
    apart = counted(args.range, "hex", "hexes")
    print(f"{attacker.name} attacks {target.name} at {apart}, under {rules.title} rules")
    width = max((len(name) for name, _ in chances), default=0)
    for name, chance in chances:
        print(f"  {name:{width}}  {percent(chance):>4}  {_fraction(chance)}")
    if not chances:
        print("  No weapon can reach.")
