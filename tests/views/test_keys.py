"""Keys work, and are named, as on the user's own system."""

import ast
import re
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence

from shipyard_gui import views
from shipyard_gui.views.keys import with_control


@pytest.mark.parametrize(("system", "keys"), [("darwin", "Meta+Tab"), ("win32", "Ctrl+Tab")])
def test_the_next_tab_is_on_the_control_key_and_not_on_cmd(monkeypatch, system, keys):
    monkeypatch.setattr(sys, "platform", system)
    assert QKeySequence(with_control("Tab")) == QKeySequence(keys)


def texts(path):
    """Its strings, less the docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in unused]


def test_no_sentence_spells_out_a_key_that_a_mac_calls_otherwise():
    """Use `key_name`."""
    spelt = [
        (path.name, text)
        for path in Path(views.__file__).parent.rglob("*.py")
        for text in texts(path)
        if " " in text and re.search(r"\b(Ctrl|Alt)\+", text)
    ]
    assert spelt == []
