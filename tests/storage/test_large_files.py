"""Whatever the app holds saves whole, and whatever is absurd is refused unparsed."""

import zlib
from base64 import b64encode
from random import Random

import pytest
import tomli
from msgspec.structs import replace

from shipyard_gui.play.history import Past
from shipyard_gui.play.log import Entry, Log
from shipyard_gui.rules.battle.changes.ships import AddShips, Refit
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import battle_file, bulk, files, recovery
from shipyard_gui.storage.journal import Journal, Origin
from tests.commands import overridden
from tests.filing import PNG, fleets, fought, refusal, with_log

PICTURE = PNG + Random(0).randbytes(250_000)


def test_a_log_that_would_be_over_32_mb_is_packed_and_opens_whole(darts, tmp_path):
    long = Log(Entry(1, f"Shot {number}", "a working " * 60) for number in range(60_000))
    now = replace(fought(darts)[-1], log=long)
    files.save(path := tmp_path / "war.toml", now)
    assert files.load(path) == now and path.stat().st_size < 2**22
    assert files.loads(path.read_bytes().replace(b"\n", b"\r\n")) == now


def test_a_packed_battle_keeps_its_history_and_may_be_larger_than_a_plain_one(
    darts, tmp_path, monkeypatch
):
    monkeypatch.setattr(bulk, "MOST_BYTES", 2**17)
    now = overridden(fought(darts)[-1], Refit(0, replace(template("Frigate"), picture=PICTURE)))
    files.save(path := tmp_path / "war.toml", now)
    again = files.load(path)
    assert path.stat().st_size > bulk.MOST_BYTES and again == now
    assert Past(again).undo_steps()[-1][1]() == Past(now).undo_steps()[-1][1]()


def test_so_is_a_battle_with_more_values_than_plain_text_may_hold(darts, monkeypatch):
    monkeypatch.setattr(bulk, "MOST_VALUES", 1000)
    now = fleets(darts, 400)
    assert "packed = [" in files.dumps(now) and files.loads(files.dumps(now)) == now


def test_a_damaged_or_inflated_pack_is_refused(darts, monkeypatch):
    monkeypatch.setattr(battle_file, "MOST_PLAIN_ENTRIES", 0)
    text = files.dumps(fought(darts)[-1])
    bomb = b64encode(zlib.compress(bytes(2**24))).decode()
    head = text[: text.index("'")]
    for bad in (text[:-60] + text[-56:], f"{head}'{bomb}']", f"{head}1]", f"{head}]"):
        assert "damaged" in refusal(bad)
    assert "cut short" in refusal(text[:-2])
    assert "no other key" in refusal(f"{text}name = 'Other'")


def test_140_variants_of_a_ship_store_its_picture_once(darts, tmp_path):
    now, autosave = fought(darts)[-1], Journal(tmp_path / "autosave")
    for number in range(140):
        design = replace(template("Frigate"), name=f"Mark {number}", picture=PICTURE)
        now = overridden(now, AddShips(design, 0))
        autosave.record(now, Origin())
    text = files.dumps(now)
    sizes = [path.stat().st_size for path in autosave.folder.iterdir()]
    assert max(len(text), *sizes) < 2.5 * len(PICTURE) and text.count("base64") == 1
    for again in (files.loads(text), recovery.latest(autosave.folder).value):
        before_the_last = Past(again).undo_steps()[-1][1]()
        assert again == now and before_the_last.battle.ships == now.battle.ships[:-1]


def test_a_shared_picture_must_be_there():
    text = 'rules = "zerospace"\n[designs.A]\nclass = "Frigate"\npicture.same_as = "B"'
    assert "designs.A.picture.same_as must" in refusal(text)


ABSURD = {
    "dotted keys": lambda: "".join(f"k{n}{'.a' * 900} = 1\n" for n in range(580)),
    "quoted dotted keys": lambda: "".join(f"k{n}" + '."a"' * 900 + "=1\n" for n in range(9)),
    "a dotted header": lambda: f"[{'a . ' * 900}a]\n" + "".join(f"k{n}=1\n" for n in range(9999)),
    "empty tables": lambda: "".join(f"[t{n}]\n" for n in range(200_000)),
    "rows": lambda: "[[markers]]\n" * 200_000,
    "inline tables": lambda: f"[history]\nlog = [{'{},' * 200_000}]",
    "numbers": lambda: f"order = [{'1,' * 500_000}]",
    "strings": lambda: "order = [" + '"",' * 500_000 + "]",
    "escapes": lambda: 'notes = "' + "\\n" * 3_000_000 + '"',
    "digits": lambda: f"round = {'1' * 1_000_000}",
    "blank lines": lambda: "\n" * 500_000,
}


@pytest.mark.parametrize("kind", ABSURD)
def test_an_absurd_file_is_refused_unparsed(kind, monkeypatch):
    monkeypatch.delattr(tomli, "loads")
    why = refusal(f'rules = "zerospace"\n{ABSURD[kind]()}')
    assert "far more tables" in why or "nested too deeply" in why


def test_prose_and_a_long_plain_log_are_not_absurd(darts, monkeypatch):
    monkeypatch.setattr(bulk, "MOST_VALUES", 1000)
    now = with_log(fought(darts)[-1], 5000)
    now = replace(now, battle=replace(now.battle, notes='a.b.c.d, "[x]"\n' * 1000 + "a." * 50))
    assert "packed" not in files.dumps(now) and files.loads(files.dumps(now)) == now
