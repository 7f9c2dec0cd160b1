"""A third kind of document is one registration."""

from typing import ClassVar

import pytest

from shipyard_gui import kinds
from shipyard_gui.rules.values import Frozen
from shipyard_gui.storage import files, library, recovery
from shipyard_gui.storage.errors import FileError
from shipyard_gui.storage.formats import Format
from shipyard_gui.views.page import Page


class Memo(Frozen, frozen=True):
    kind: ClassVar[str] = "memo"
    name: str
    words: str = ""


class MemoFormat(Format):
    def write(self, value):
        return {"name": value.name, "words": value.words}

    def read(self, tables, name=""):
        return Memo(**tables)

    def summary(self, value):
        return "A memo"


class MemoPage(Page):
    def __init__(self, document, library):
        super().__init__(document)


MEMO = MemoFormat()


def test_it_is_saved_opened_autosaved_and_kept_out_of_the_library(window, monkeypatch, tmp_path):
    memo = kinds.Kind(f"{__name__}:MEMO", f"{__name__}:MemoPage", "Memos", "open")
    monkeypatch.setitem(kinds.KINDS, "memo", memo)
    files.save(path := tmp_path / "shelf.toml", Memo("Errands"))
    page = window.open_path(path)
    page.document.edit("Write", Memo("Errands", "Buy fuel"))
    autosave = next(tmp_path.rglob("*.journal"))
    assert isinstance(page, MemoPage) and recovery.latest(autosave.parent).value.words == "Buy fuel"
    assert window.save() and files.load(path) == Memo("Errands", "Buy fuel")
    assert library.scan(tmp_path) == []


def test_an_unknown_kind_is_named():
    with pytest.raises(FileError, match=r'kind cannot be "shipp"\. Did you mean "ship"'):
        files.loads('kind = "shipp"\nclass = "Frigate"')
