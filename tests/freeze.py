"""`python -m tests.freeze` fills tests/formatN, once, as a format is released.

It writes a file and an autosave of every kind, battles with every kind of step that older files
hold or random play reaches, what each of them means, and the schema.
"""

import json
import shutil
from pathlib import Path
from random import Random

from shipyard_gui.paths import bundled
from shipyard_gui.play.commands import Begin
from shipyard_gui.play.game import Game
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.parts import part_of
from shipyard_gui.rules.design.ship import class_of, template
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.rules.values import Table
from shipyard_gui.storage import battle_file, files, packing
from shipyard_gui.storage.journal import Journal, Origin
from shipyard_gui.storage.migrations import FORMAT
from tests import campaigns
from tests.commands import bot_move
from tests.frozen import meaning
from tests.playing import random_picks, random_plays
from tests.schema import schema

FOLDER = Path(__file__).with_name(f"format{FORMAT}")
BATTLES_TRIED = 200


def _candidates(book_id):
    for older in range(1, FORMAT):
        for path in sorted(FOLDER.with_name(f"format{older}").rglob(f"{book_id}-*.toml")):
            if (value := files.load(path)).kind == "battle":
                yield value
    for seed in range(BATTLES_TRIED):
        yield from random_plays(book_id, Random(seed), commands=40, meddling=0.2)


def with_every_step(book_id):
    """Few and short battles that between them hold every kind of step that was seen."""
    found = {}
    for now in _candidates(book_id):
        tags = frozenset(step.__struct_config__.tag for step in now.battle.agenda)
        if tags not in found or len(now.log) < len(found[tags].log):
            found[tags] = now
    wanted = set().union(*found)
    every = {step.__struct_config__.tag for step in book(book_id).saving.all_steps}
    print(f"{book_id}: of {len(every)} kinds of step, these were never saved: {every - wanted}")
    while wanted:
        tags = max(found, key=lambda tags: len(tags & wanted) / (60 + len(found[tags].log)))
        wanted -= tags
        yield found[tags]


def with_every_figure(book_id):
    design, fields = template("Carrier"), book(book_id).design.fields
    for key, value in random_picks(fields, Random(2), share=1).items():
        design = design.with_figure(book_id, key, value)
    return design


def documents():
    """Each file's name, and the values that led to it, for its autosave."""
    for book_id in MODULES:
        design = with_every_figure(book_id)
        yield f"{book_id}-ship", [template("Carrier"), design]
        yield f"{book_id}-class", [class_of(design, "Heron")]
        yield f"{book_id}-part", [part_of(book_id, "modules", Table(name="Array", room=2))]
        founded = campaigns.founded(book_id, "Ambush", "Pursuit", "Blockade")
        home = campaigns.home(founded)
        yield f"{book_id}-campaign", [founded, home, campaigns.away(home, "b2")[0]]
        for number, now in enumerate(with_every_step(book_id), 1):
            yield f"{book_id}-steps-{number:02}", [now]
    for name in ("zerospace-the-carrier-strike", "greinar-the-pay-ship", "exatmo-stop-and-search"):
        game = Game(files.load(bundled("ships") / "battles" / f"{name}.toml"))
        yield f"{name}-scenario", [game.play]
        game.send(Begin(1))
        plays = [game.play]
        while plays[-1].battle.round < 2 and not plays[-1].battle.result:
            plays.append(bot_move(plays[-1]))
        yield f"{name}-battle", plays


def one_to_a_line(table):
    lines = (f" {json.dumps(key)}: {json.dumps(row)}" for key, row in table.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main():
    for part in ("files", "autosaves"):
        shutil.rmtree(FOLDER / part, ignore_errors=True)
        (FOLDER / part).mkdir(parents=True)
    meanings = {}
    for name, values in documents():
        files.save(FOLDER / "files" / f"{name}.toml", values[-1])
        meanings[name] = meaning(values[-1])
        if "-steps-" not in name and not name.endswith("-scenario"):
            journal = Journal(FOLDER / "autosaves" / name)
            journal.folder.mkdir()
            for value in values:
                journal.record(value, Origin())
            journal.close()
    head = f'format = {FORMAT}\nkind = "battle"\n'
    packed = head + packing.dumps(battle_file.checked(values[-1]))
    (FOLDER / "files" / "packed.toml").write_text(packed, "utf-8")
    meanings["packed"] = meanings[name]
    classes = {name: meaning(template(name)) for name in CLASSES}
    for name, table in (("meanings", meanings), ("classes", classes), ("schema", schema())):
        (FOLDER / f"{name}.json").write_text(one_to_a_line(table), "utf-8")


if __name__ == "__main__":
    main()
