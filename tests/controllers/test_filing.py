import errno
import gc
import os
import subprocess
import sys
import weakref
from pathlib import Path
from shutil import rmtree

import pytest
from msgspec.structs import replace

from shipyard_gui.controllers.filing import Filing
from shipyard_gui.model.document import Document
from shipyard_gui.paths import bundled
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import atomic, files
from shipyard_gui.storage.errors import ChangedOnDisk, FileError
from tests.filing import fought

TYPED = b'# my own comment\r\nname = "Kestrel"\r\nclass = "Frigate"\r\n'


@pytest.fixture
def start(qapp, tmp_path):
    """Starts an app's filing. All share one data folder."""
    return lambda: Filing(folder=tmp_path / "data")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "kestrel.toml"
    path.write_bytes(TYPED)
    return path


def rename(document, name):
    document.edit("Rename", replace(document.value, name=name))


def crash(filing):
    """Leave the autosaves as a dead process does."""
    for autosave in filing._tracked.values():
        if autosave._lock:
            autosave._lock.unlock()


def disk_full(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_saving_keeps_each_earlier_version_byte_for_byte(start, path):
    filing = start()
    document = filing.open(path)
    for name in ("Merlin", "Hobby", "Hobby"):
        rename(document, name)
        filing.save(document, path)
    newer, typed = filing.versions(path)
    assert files.load(path).name == "Hobby" and not document.modified
    assert typed.path.read_bytes() == TYPED and typed.when <= newer.when
    earlier = filing.open(newer.path)
    assert (earlier.name, earlier.path) == ("Merlin", None)


def test_the_first_version_outlasts_the_30_that_are_kept(start, path):
    filing = start()
    document = filing.open(path)
    for number in range(35):
        rename(document, str(number))
        filing.save(document, path)
    kept = filing.versions(path)
    assert len(kept) == 30 and kept[-1].path.read_bytes() == TYPED
    assert files.load(kept[0].path).name == "33"


def test_a_file_changed_meanwhile_is_not_silently_overwritten(start, path):
    filing = start()
    ours, theirs = filing.open(path), filing.open(path)
    rename(theirs, "Theirs")
    filing.save(theirs, path)
    rename(ours, "Ours")
    with pytest.raises(ChangedOnDisk, match="changed by another program or window"):
        filing.save(ours, path)
    assert files.load(path).name == "Theirs" and ours.modified
    filing.save(ours, path, overwrite=True)
    assert files.load(path).name == "Ours"
    assert files.load(filing.versions(path)[0].path).name == "Theirs"


def test_nor_is_a_file_that_the_document_never_saw(start, path):
    with pytest.raises(ChangedOnDisk, match="already exists"):
        start().save(Document(template("Corvette")), path)
    assert path.read_bytes() == TYPED


def test_a_file_that_was_only_touched_or_deleted_saves(start, path):
    filing = start()
    document = filing.open(path)
    for meddle in (path.touch, path.unlink):
        meddle()
        filing.save(document, path)
        assert files.load(path) == document.value


def test_a_full_disk_loses_neither_the_file_nor_the_work(start, path, monkeypatch):
    filing = start()
    document = filing.open(path)
    rename(document, "Merlin")
    monkeypatch.setattr(atomic.os, "fsync", disk_full)
    with pytest.raises(FileError, match="the disk is full"):
        filing.save(document, path)
    assert path.read_bytes() == TYPED and document.modified


def test_a_sample_opens_as_a_copy(start):
    assert start().open(next(bundled("ships").glob("*.toml"))).path is None


def test_unsaved_work_is_offered_back_and_still_knows_its_file(start, path):
    first = start()
    rename(first.open(path), "Merlin")
    crash(first)
    path.write_bytes(TYPED + b"# changed while the app was down")
    second = start()
    (recovery,) = second.recoverable()
    assert (recovery.name, recovery.summary) == ("Merlin", "Frigate design")
    document = second.recover(recovery)
    assert (document.name, document.path, document.modified) == ("Merlin", path, True)
    with pytest.raises(ChangedOnDisk):
        second.save(document, path)
    with pytest.raises(FileError, match="already recovered"):
        start().recover(recovery)
    crash(second)
    assert [again.name for again in start().recoverable()] == ["Merlin"]


def test_a_battle_comes_back_as_its_last_undo_left_it(start, darts):
    first, states = start(), fought(darts)
    document = Document(states[0])
    first.track(document)
    for now in states[1:]:
        document.edit("Move", now)
    document.undo.undo()
    crash(first)
    second = start()
    (recovery,) = second.recoverable()
    assert recovery.summary == "Darts battle, 2 ships, round 3"
    assert second.recover(recovery).value == states[-2]


@pytest.mark.parametrize("ending", ["saved", "undone", "released", "discarded"])
def test_nothing_is_left_of_work_that_is_not_wanted(start, path, tmp_path, ending):
    filing = start()
    document = filing.open(path)
    rename(document, "Merlin")
    if ending == "saved":
        filing.save(document, path)
    elif ending == "undone":
        document.undo.undo()
    elif ending == "released":
        filing.release(document)
        rename(document, "Hobby")
    crash(filing)
    if ending == "discarded":
        filing.discard(*filing.recoverable())
    assert start().recoverable() == [] == list((tmp_path / "data" / "autosave").iterdir())


def test_a_released_document_is_not_held(start, path):
    filing = start()
    document = filing.open(path)
    filing.release(document)
    gone = weakref.ref(document)
    del document
    gc.collect()
    assert gone() is None


def test_a_failing_autosave_is_reported_once_and_then_catches_up(start, path):
    filing, said = start(), []
    filing.failed.connect(said.append)
    document = filing.open(path)
    rename(document, "One")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", disk_full)
        patch.setattr(os, "write", lambda handle, data: len(data) // 2)
        rename(document, "Two")
        rename(document, "Three")
    assert len(said) == 1 and "the disk is full" in said[0]
    rename(document, "Four")
    assert start().recoverable() == []
    crash(filing)
    assert [recovery.name for recovery in start().recoverable()] == ["Four"]


def test_autosaving_goes_on_after_its_folder_is_deleted(start, path, tmp_path):
    filing = start()
    document = filing.open(path)
    rename(document, "One")
    crash(filing)  # Windows deletes no file that is held
    rmtree(tmp_path / "data")
    rename(document, "Two")
    rename(document, "Three")
    crash(filing)
    assert [recovery.name for recovery in start().recoverable()] == ["Three"]


OTHER_APP = """
import sys
from pathlib import Path
from shipyard_gui.controllers.filing import Filing
filing = Filing(folder=Path(sys.argv[1]))
document = filing.open(Path(sys.argv[2]))
document.edit("Refit", document.value.with_rating("mass", 9))
print("edited", flush=True)
input()
"""


def test_another_apps_work_is_offered_only_once_that_app_is_dead(start, path, tmp_path):
    command = [sys.executable, "-c", OTHER_APP, tmp_path / "data", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"edited"
        for lock in tmp_path.rglob("lock"):
            os.utime(lock, (0, 0))  # however long the evening has been
        assert start().recoverable() == []
        other.kill()
    filing = start()
    assert filing.recover(*filing.recoverable()).value.ratings.mass == 9
