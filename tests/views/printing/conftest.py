import pytest
from PySide6.QtCore import QSettings

from shipyard_gui.views.printing import setup, window


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("settings") / "settings.ini")
    for module in (setup, window):
        monkeypatch.setattr(
            module, "QSettings", lambda: QSettings(path, QSettings.Format.IniFormat)
        )
