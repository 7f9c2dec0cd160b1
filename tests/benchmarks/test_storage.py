import tomllib
from itertools import count, cycle

import pytest
import tomli
import tomli_w
from msgspec.structs import replace

from shipyard_gui.controllers.filing import Filing
from shipyard_gui.model.document import Document
from shipyard_gui.paths import bundled
from shipyard_gui.rules.registry import MODULES
from shipyard_gui.storage import files, library
from tests.filing import fought, refusal, with_log


def late(book_id, ships, entries):
    return with_log(fought(book_id, ships, moves=40)[-1], entries)


@pytest.mark.parametrize("ships", [4, 200])
@pytest.mark.parametrize("book_id", MODULES)
def test_open_and_save_against_tomli(compare, book_id, ships):
    now = late(book_id, ships, 10_000)
    text = files.dumps(now)
    data, size = tomli.loads(text), f"10,000 log entries, {ships} ships, {book_id}"
    compare(f"open {size} / tomli", lambda: files.loads(text), lambda: tomli.loads(text), 1.5)
    compare(f"save {size} / tomli-w", lambda: files.dumps(now), lambda: tomli_w.dumps(data), 1.5)


def test_ten_times_the_log_or_the_ships(compare):
    def round_trip(ships, entries):
        now = late("zerospace", ships, entries)
        return lambda: files.loads(files.dumps(now))

    compare("save and open, 10× the log", round_trip(4, 20_000), round_trip(4, 2000), 12)
    compare("save and open, 10× the ships", round_trip(500, 100), round_trip(50, 100), 12)


def test_a_packed_battle_and_an_absurd_file(compare):
    plain, packed = (files.dumps(late("exatmo", 200, entries)) for entries in (50_000, 250_000))
    absurd = "".join(f"[t{number}]\n" for number in range(2_600_000))

    def open_plain():
        files.loads(plain)

    compare(
        "open 250,000 entries packed / 50,000 plain", lambda: files.loads(packed), open_plain, 2
    )
    compare("refuse 26 MB of empty tables / the same", lambda: refusal(absurd), open_plain, 0.5)


def test_autosave_does_not_grow_with_the_log(qapp, compare, tmp_path):
    filing, states = Filing(folder=tmp_path), fought("zerospace", 200, moves=20)

    def actions(entries):
        document = Document(with_log(states[-1], entries))
        filing.track(document)

        def twenty():
            for now in states[1:]:
                document.edit("Act", replace(now, log=document.value.log.plus([now.log[-1]])))

        return twenty

    name = "20 autosaved actions at 200 ships, 10,000 log entries / 100"
    compare(name, actions(10_000), actions(100), 1.5, rounds=9)


def test_library_scan(compare, tmp_path):
    samples = cycle([listed.design for listed in library.scan(bundled("ships"))])
    names = count()

    def shelf(ships):
        folder = tmp_path / str(ships)
        folder.mkdir()
        for _ in range(ships):
            design = replace(next(samples), name=f"Ship {next(names)}")
            (folder / f"{design.name}.toml").write_text(files.dumps(design), "utf-8")
        return folder

    def first_scan(folder):
        library._scanned.clear()
        assert all(listed.design for listed in library.scan(folder))

    def plain():
        return [tomllib.loads(path.read_text("utf-8")) for path in large.glob("*.toml")]

    small, large = shelf(200), shelf(2000)
    compare("first scan of 2,000 ships / tomllib", lambda: first_scan(large), plain, 0.5)
    compare("rescan of 2,000 ships / tomllib", lambda: library.scan(large), plain, 0.5)
    compare("scan, 10× the library", lambda: first_scan(large), lambda: first_scan(small), 12)
