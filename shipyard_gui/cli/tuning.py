"""`tune` and `encounter`: each writes a battle that gives the party a win chance."""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterable

from ..analysis.changes import enemies_of
from ..analysis.encounters import Request, encounters, muster, with_swings
from ..analysis.forecast import Tally, party_of
from ..analysis.search import Wanted
from ..analysis.tuner import tune as tunings_of
from ..analysis.workers import Workers
from ..play.gm_commands import Edit
from ..play.history import perform
from ..play.state import Play
from ..rules.battle.briefing import mission
from ..rules.battle.state import Battle
from ..rules.values import Refused, counted
from ..storage import files
from ..storage.errors import shown
from ..storage.spelling import folded, listed
from . import inputs
from .arguments import PROGRAM


def _named(name: str, things: Iterable[tuple[int, str]], what: str) -> list[int]:
    """Those that have a name. Capitals count only where they tell two apart."""
    names = dict(things)
    found = [place for place, each in names.items() if each == name]
    found = found or [place for place, each in names.items() if folded(each) == folded(name)]
    if not found:
        raise Refused(f"{shown(name)} is not one of {what}: {listed(names.values())}.")
    return found


def _figures(battle: Battle, party: int, tally: Tally) -> str:
    chance, rounds = tally.chance_text(party), counted(round(tally.mean_rounds), "round")
    side = battle.sides[party].name
    return f"Chance for {side}: {chance} over {counted(tally.runs, 'battle')}, in about {rounds}."


def _warn_of_miss(args: Namespace, rounds: int = 0) -> None:
    length = f" in about {counted(rounds, 'round')}" if rounds else ""
    words = f"nothing was found that gives {args.chance}%{length}. This is the nearest."
    print(f"{PROGRAM}: warning: {words}", file=sys.stderr)


def tune(args: Namespace) -> None:
    play, path = inputs.battle(args.battle), inputs.destination(args.output, "battle")
    battle = play.battle
    party = party_of(battle)
    if args.party is not None:
        party = _named(args.party, enumerate(side.name for side in battle.sides), "the sides")[0]
    enemies = [(ship.id, ship.name) for ship in enemies_of(battle, party)]
    locked = {ship for name in args.lock for ship in _named(name, enemies, "the enemy's ships")}
    wanted = Wanted(args.chance / 100, args.rounds)
    with Workers(args.workers) as workers:
        (tuning,) = deque(tunings_of(workers, battle, party, wanted, args.seed, locked, most=1), 1)
    lines: tuple[str, ...]
    if tuning.as_it_is:
        lines, tally, fits = ("Nothing is changed.",), tuning.as_it_is, tuning.already
    else:
        (best,) = tuning.proposals
        lines, tally, fits = best.lines, best.tally, best.near and best.in_time
        play = perform(play, Edit(best.changes)) if battle.started else Play(best.battle)
    if not fits:
        _warn_of_miss(args, args.rounds)
    files.save(path, play)
    print(*lines, _figures(battle, party, tally), f"Wrote {path}", sep="\n")


def encounter(args: Namespace) -> None:
    ships, path = list(map(inputs.ship, args.ships)), inputs.destination(args.output, "battle")
    party = muster(inputs.rules(args.rules, ships), ships)
    designs = tuple(map(inputs.ship, args.enemy))
    faction = next((design.faction for design in designs if design.faction), "")
    request = Request(party, args.mission, args.chance / 100, faction, designs)
    with Workers(args.workers) as workers:
        ((found,),) = deque(encounters(workers, request, args.seed, count=1), 1)
        ((found,),) = deque(with_swings(workers, (found,), args.seed), 1)
    if not found.near:
        _warn_of_miss(args)
    battle = found.battle
    files.save(path, Play(battle))
    print(battle.name, battle.briefing, f"Goal: {mission(battle, 0)}", sep="\n")
    print(*filter(None, (found.enemy, _figures(battle, 0, found.tally), found.swing)), sep="\n")
    print(f"Wrote {path}")
