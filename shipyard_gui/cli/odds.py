"""`odds`: the exact chance of one attack roll of each weapon."""

import json
from argparse import Namespace
from fractions import Fraction

from ..rules.battle.scenario import skirmish
from ..rules.dice.working import near_misses, percent
from ..rules.registry import book
from ..rules.values import counted
from . import inputs


def _fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def odds(args: Namespace) -> None:
    attacker, target, rules = inputs.ship(args.attacker), inputs.ship(args.target), book(args.rules)
    battle = skirmish(args.rules, [[attacker], [target]], args.range)
    attacks = rules.combat.attacks(battle, *battle.ships)
    if args.json:
        hits = [{"attack": each.name, "hit": _fraction(each.question.chance)} for each in attacks]
        print(json.dumps(hits))
        return
    apart = counted(args.range, "hex", "hexes")
    print(f"{attacker.name} attacks {target.name} at {apart}, under {rules.title} rules")
    width = max((len(attack.name) for attack in attacks), default=0)
    for attack in attacks:
        chance, near = attack.question.effect_chance, near_misses(attack.question)
        line = f"  {attack.name:{width}}  {percent(chance):>4}  {_fraction(chance)}"
        print(f"{line}  ({near})" if near else line)
    if not attacks:
        print("  No weapon can reach.")
