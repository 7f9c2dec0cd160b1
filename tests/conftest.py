import os
import sys

import pytest
from hypothesis import settings

from shipyard_gui.rules import registry

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # offscreen, Qt looks for no fonts there
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{os.environ['WINDIR']}\Fonts")
os.environ["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"  # no test speaks to the real desktop

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture
def darts(monkeypatch):
    """Registers the fourth rulebook, and gives its id."""
    monkeypatch.setitem(registry.MODULES, "darts", "tests.tinybook")
    return "darts"


@pytest.fixture(params=[*registry.MODULES, "darts"])
def book_id(request):
    """Each rulebook in turn, the fourth included."""
    return request.getfixturevalue("darts") if request.param == "darts" else request.param
