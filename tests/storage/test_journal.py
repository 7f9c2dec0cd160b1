import os
import signal
import sys
import threading
import time
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files, journal, recovery
from shipyard_gui.storage.journal import Journal, Origin
from tests.filing import PNG, fought, with_log
from tests.playing import random_design, random_plays


def size(folder):
    return sum(path.stat().st_size for path in folder.iterdir())


@pytest.mark.parametrize("seed", range(2))
def test_every_change_and_every_undo_comes_back(book_id, seed, tmp_path):
    random, autosave = Random(seed), Journal(tmp_path)
    states = list(random_plays(book_id, random, commands=25, meddling=0.3))
    for now in (*states, *random.choices(states, k=8)):
        autosave.record(now, Origin())
        again = recovery.latest(tmp_path).value
        assert again == now and hash(again) == hash(now)


def test_a_design_comes_back_with_its_origin(book_id, tmp_path):
    random, autosave, origin = Random(0), Journal(tmp_path), Origin(b"a.toml", "digest")
    for _ in range(10):
        design = replace(random_design(book_id, random), picture=PNG)
        autosave.record(design, origin)
        saved = recovery.latest(tmp_path)
        assert (saved.value, saved.origin, hash(saved.value)) == (design, origin, hash(design))


def test_a_change_writes_no_more_for_a_long_log(darts, tmp_path):
    def cost(entries):
        before, after = fought(darts, 20)[-2:]  # in one round
        long, folder = with_log(before, entries), tmp_path / str(entries)
        autosave = Journal(folder)
        autosave.record(long, Origin())
        start = size(folder)
        autosave.record(replace(after, log=long.log.plus([after.log[-1]])), Origin())
        return size(folder) - start

    assert cost(10_000) < cost(10) + 8 < 1000


def test_a_record_cut_at_any_byte_gives_the_one_before(darts, tmp_path):
    (before, after), autosave = fought(darts)[:2], Journal(tmp_path)
    autosave.record(before, Origin())
    path = max(tmp_path.iterdir())
    start = path.stat().st_size
    autosave.record(after, Origin())
    whole = path.read_bytes()
    for length in reversed(range(start, len(whole))):
        os.truncate(path, length)
        assert recovery.latest(tmp_path).value == before
    os.truncate(path, len(whole))  # zeros, as a power cut can leave
    assert recovery.latest(tmp_path).value == before


def test_three_generations_are_kept_and_a_ruined_one_gives_way(tmp_path):
    autosave = Journal(tmp_path)
    for number in range(100):
        autosave.record(
            replace(template("Frigate"), name=str(number), notes="a" * 20_000), Origin()
        )
    autosave.sync()
    generations = sorted(tmp_path.iterdir())
    assert len(generations) == 3 and recovery.latest(tmp_path).value.name == "99"
    generations[-1].write_bytes(b"ruined" * 9)
    assert 80 < int(recovery.latest(tmp_path).value.name) < 99


def test_a_change_is_on_the_disk_within_a_second_and_not_by_the_windows_thread(
    tmp_path, monkeypatch
):
    synced, done = [], threading.Event()

    def fsync(handle):
        if os.path.sameopenfile(handle, newest.fileno()):
            synced.append((threading.current_thread(), os.fstat(handle).st_size))
            done.set()

    autosave = Journal(tmp_path)
    autosave.record(template("Frigate"), Origin())
    with max(tmp_path.iterdir()).open("rb") as newest:
        monkeypatch.setattr(os, "fsync", fsync)
        for name in ("Corvette", "Destroyer"):
            done.clear()
            autosave.record(template(name), Origin())
            assert done.wait(30) and journal.SYNC_SECONDS < 1
            thread, length = synced[-1]
            assert thread is not threading.current_thread()
            assert length == os.fstat(newest.fileno()).st_size


def test_no_generation_is_dropped_before_its_successors_are_on_the_disk(
    darts, tmp_path, monkeypatch
):
    monkeypatch.setattr(journal, "SYNC_SECONDS", 600)
    autosave = Journal(tmp_path)
    for now in fought(darts):
        autosave.record(now, Origin())
    assert (tmp_path / "00000001.journal").exists() and len(list(tmp_path.iterdir())) > 3
    autosave.sync()
    assert len(list(tmp_path.iterdir())) == 3
    autosave.close()


def save_for_ever(numbered, folder, pipe):
    autosave = Journal(folder / "autosave")
    for number in count():
        autosave.record(numbered(number), Origin())
        if number % 8 == 0:
            files.save(folder / "battle.toml", numbered(number))
        os.write(pipe, b".")


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_kill_at_100_random_moments_leaves_a_whole_file_and_the_last_action(
    darts, tmp_path, monkeypatch
):
    monkeypatch.setattr(journal, "_LEAST_GROWTH", 0)  # so that some kills fall between generations
    states, random = fought(darts, 4, moves=20), Random(0)

    def numbered(number):
        now = states[number % len(states)]
        return replace(now, battle=replace(now.battle, name=str(number)))

    files.dumps(numbered(0))  # so that the children have nothing left to import
    for kill in range(100):
        folder, (reading, writing) = tmp_path / str(kill), os.pipe()
        if (child := os.fork()) == 0:
            try:
                save_for_ever(numbered, folder, writing)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading, "rb") as progress:
            done = progress.read(1)
            time.sleep(random.uniform(0, 0.006))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            done = len(done + progress.read())
        saved = files.load(folder / "battle.toml")
        assert saved == numbered(int(saved.battle.name))
        assert recovery.latest(folder / "autosave").value in (numbered(done - 1), numbered(done))
