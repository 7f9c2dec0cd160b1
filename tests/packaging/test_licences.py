import re
import runpy
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
gather = runpy.run_path(str(ROOT / "packaging" / "licences.py"))["gather"]


def test_each_frozen_package_brings_its_licence(tmp_path):
    written = gather(["json", "numpy.linalg", "PySide6.QtCore", "tomli", "tomli_w"], tmp_path)
    assert [path.name for path in written] == ["numpy.txt", "tomli.txt", "tomli_w.txt"]
    assert "NumPy Developers" in written[0].read_text(encoding="utf-8")
    assert "Permission is hereby granted" in written[2].read_text(encoding="utf-8")


def test_a_package_with_no_licence_stops_the_build(tmp_path, monkeypatch):
    (info := tmp_path / "bare-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bare\nVersion: 1.0\n")
    (info / "RECORD").write_text("bare.py,,\nbare-1.0.dist-info/METADATA,,\n")
    (tmp_path / "bare.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SystemExit, match="bare has no licence text"):
        gather(["bare"], tmp_path)


def test_every_library_that_is_shipped_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (ROOT / "packaging" / "pins.txt").read_text(encoding="utf-8")
    for requirement in project["dependencies"]:
        assert f"\n{re.match(r'[A-Za-z0-9-]+', requirement)[0]}==" in pins
