"""Play some cells of the league, one line each.

python -m tests.benchmarks.league zerospace tactic wait --class Frigate --ships 1 3 --games 200
python -m tests.benchmarks.league greinar look-ahead --games 20 --rollouts 90 --trace
python -m tests.benchmarks.league exatmo upgrade "weapons +1" --apart 6 9 12 15
python -m tests.benchmarks.league zerospace mirror --class all
python -m tests.benchmarks.league zerospace tactic "time bomb" --ships 3 --ruling "countdown = 6"
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from functools import partial
from itertools import product
from time import process_time
from tomllib import loads

from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.registry import MODULES

from . import cells
from .lookahead import ROLLOUTS


def _arguments():
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("book", choices=MODULES)
    parser.add_argument("kind", choices=("tactic", "look-ahead", "upgrade", "mirror"))
    parser.add_argument("names", nargs="*", help="of tactics or upgrades; all, if none is given")
    parser.add_argument("--class", dest="classes", nargs="+", default=["Frigate"], help="or all")
    parser.add_argument("--ships", nargs="+", type=int, default=[1], help="on each side")
    parser.add_argument("--apart", nargs="+", type=int, default=[12])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ruling", nargs="+", default=[], help="as a line of a battle file")
    parser.add_argument("--rollouts", type=int, default=ROLLOUTS)
    parser.add_argument("--trace", action="store_true", help="print every order")
    return parser.parse_args()


def _trace(battle, order):
    waiting = battle.agenda[0]
    ship, usual = battle.ships[waiting.ship], engine.bot_order(battle, waiting)
    print(f"  {battle.round} {ship.name} {ship.at}: {order.verb} {order.target}", end=" ")
    print(order.to or "", dict(order.picks), end="")
    same = (order.verb, order.to) == (usual.verb, usual.to)
    same = same and usual.picks.items() <= order.picks.items()
    print("" if same else f"  BOT: {usual.verb} {usual.to or ''} {dict(usual.picks)}")


def _players(given):
    entries = cells.entries(given.book)
    if given.kind == "upgrade":
        return {n: partial(cells.upgraded, given.book, u) for n, u in entries.upgrades.items()}
    tactics = {
        "tactic": entries.tactics,
        "look-ahead": {"look-ahead": cells.looking_ahead(given.book, given.rollouts)},
        "mirror": {"mirror": None},
    }
    return {n: partial(cells.mirror, given.book, t) for n, t in tactics[given.kind].items()}


def main():
    given = _arguments()
    players = _players(given)
    classes = cells.CLASSES if given.classes == ["all"] else given.classes
    details = {"games": given.games, "seed": given.seed, "watch": _trace if given.trace else None}
    details["rulings"] = loads("\n".join(given.ruling))
    cases = product(given.names or players, classes, given.ships, given.apart)
    for name, ship_class, ships, apart in cases:
        start = process_time()
        if score := players[name](ship_class, ships, apart=apart, **details):
            cell = f"{name:20} {ships} × {ship_class:17} from {apart:2}"
            print(f"{cell}: {score} ({process_time() - start:.1f} s)", flush=True)


if __name__ == "__main__":
    main()
