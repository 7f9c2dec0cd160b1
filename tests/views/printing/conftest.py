import pytest
from PySide6.QtCore import QSettings

from shipyard_gui.model import preferences


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("settings") / "settings.ini")
    monkeypatch.setattr(
        preferences, "QSettings", lambda: QSettings(path, QSettings.Format.IniFormat)
    )
