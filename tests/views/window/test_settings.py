"""Whatever is in the settings file, the window opens."""

from pathlib import Path

import pytest
from PySide6.QtCore import QByteArray, QSettings

from shipyard_gui.model import preferences
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.printing.setup import remembered_paper

DEFAULTS = {
    "window/geometry": QByteArray(),
    "library/width": 224,
    "library/shown": True,
    "designer/width": 400,
    "designer/charts": False,
    "designer/all": False,
    "printing/Left": 10,
}
OTHERS = ("window/open", "recent", "library/folded", "book", "scheme", "printing/paper")
BAD = [
    "",
    "@ByteArray(\\x1\\xd9\\xd0",
    "@Invalid()",
    "@Size(1 2)",
    "@Variant(\\0\\0\\0\\x7f\\0\\0\\0\\x18PySide::PyObjectWrapper\\0\\0\\0\\0\\x5zz)",
    "a, b",
    "-5",
    "9" * 30,
    "nul\\0",
]


def write_settings(text):
    path = Path(QSettings().fileName())
    path.parent.mkdir(parents=True, exist_ok=True)
    sections = {}
    for setting in (*DEFAULTS, *OTHERS):
        section, _, key = setting.rpartition("/")
        sections.setdefault(section or "General", []).append(f"{key}={text}\n")
    path.write_text("".join(f"[{name}]\n{''.join(lines)}" for name, lines in sections.items()))


@pytest.mark.parametrize("text", BAD)
def test_a_bad_setting_gives_its_default(start, text):
    paper, book = remembered_paper(), preferences.group_book()
    write_settings(text)
    assert {key: preferences.recall(key, usual) for key, usual in DEFAULTS.items()} == DEFAULTS
    assert (preferences.scheme(), preferences.group_book()) == ("system", book)
    assert preferences.recent() == [] and remembered_paper() == paper
    assert start().open_value(template("Frigate")).isVisible()


@pytest.mark.parametrize(
    ("text", "usual", "read"), [("false", True, False), ("300", 1, 300), ("one", [], ["one"])]
)
def test_a_good_one_is_read(text, usual, read):
    write_settings(text)
    assert preferences.recall("library/width", usual) == read
