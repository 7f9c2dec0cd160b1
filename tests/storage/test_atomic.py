import errno
import os
import sys
from pathlib import Path
from threading import Timer

import pytest

from shipyard_gui.storage import atomic
from shipyard_gui.storage.errors import FileError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")
windows = pytest.mark.skipif(sys.platform != "win32", reason="others replace a file that is open")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "ship.toml"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize(
    ("owner", "call", "number", "words"),
    [
        (os, "fsync", errno.ENOSPC, "the disk is full"),
        (Path, "open", errno.EACCES, "the file or its folder is read-only"),
        (Path, "open", errno.EROFS, "the disk is read-only"),
        pytest.param(
            Path, "replace", errno.EACCES, "the file or its folder is read-only", marks=posix
        ),
    ],
)
def test_a_failure_is_clear_and_leaves_the_old_file_whole(old, owner, call, number, words):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    with pytest.MonkeyPatch.context() as patch, pytest.raises(FileError) as caught:
        patch.setattr(owner, call, fail)
        atomic.write(old, b"new")
    assert str(caught.value) == f"Cannot save {old}: {words}."
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(FileError, match="read-only"):
        atomic.write(old, b"new")
    assert old.read_bytes() == b"old"


def test_a_missing_folder_or_a_folder_in_the_way_is_named(tmp_path):
    with pytest.raises(FileError, match="no such folder"):
        atomic.write(tmp_path / "gone" / "ship.toml", b"new")
    with pytest.raises(FileError, match="it is a folder"):
        atomic.write(tmp_path, b"new")


@posix
def test_a_link_is_followed_and_the_mode_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.toml")
    link.symlink_to(old)
    atomic.write(link, b"new")
    assert link.is_symlink() and old.read_bytes() == b"new"
    assert old.stat().st_mode & 0o777 == 0o640


@posix
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(FileError, match="not an ordinary file"):
        atomic.write(pipe, b"new")
    assert pipe.is_fifo()


@windows
def test_a_file_that_another_program_holds_for_a_moment_is_saved(old):
    with old.open("rb") as held:
        Timer(0.1, held.close).start()
        atomic.write(old, b"new")
    assert old.read_bytes() == b"new"


@windows
def test_a_file_that_another_program_keeps_open_is_said_to_be(old):
    with old.open("rb"), pytest.raises(FileError, match="it is open in another program"):
        atomic.write(old, b"new")
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]
