import sys

import pytest

from shipyard_gui.paths import bundled
from shipyard_gui.storage import files
from shipyard_gui.storage.library import scan
from tests.filing import fleets

FRIGATE = 'class = "Frigate"\n'


def test_one_broken_file_among_2000_is_listed_with_its_reason(tmp_path):
    for number in range(2000):
        (tmp_path / f"{number:04}.toml").write_text(FRIGATE)
    (tmp_path / "0007.toml").write_text('class = "Frigat"')
    found = scan(tmp_path)
    assert [listed.path.name for listed in found if listed.design is None] == ["0007.toml"]
    assert 'Did you mean "Frigate"?' in found[7].error
    assert len(found) == 2000 and found[8].design == files.load(found[8].path)


def test_battles_and_other_files_are_passed_over(tmp_path, darts):
    files.save(tmp_path / "saved.toml", fleets(darts))
    (tmp_path / "typed.toml").write_text('rules = "darts"\n[end]')
    for name in ("notes.txt", ".hidden.toml", "fleet.toml/Heron.TOML"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(FRIGATE)
    assert [listed.design.name for listed in scan(tmp_path)] == ["Heron"]


def test_a_rescan_reads_only_what_changed(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.toml").write_text(FRIGATE)
    first = scan(tmp_path)
    (tmp_path / "b.toml").write_text('class = "Corvette"\n')
    (tmp_path / "c.toml").unlink()
    same, changed = scan(tmp_path)
    assert same is first[0] and changed.design.ship_class == "Corvette"


def test_a_missing_folder_is_empty(tmp_path):
    assert scan(tmp_path / "gone") == []


def test_every_sample_opens():
    samples = list(bundled("ships").rglob("*.toml"))
    assert samples and all(map(files.load, samples))


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_linked_folder_is_listed_once_and_a_dead_link_is_named(tmp_path):
    ships, shared = tmp_path / "Ships", tmp_path / "Shared"
    for path in (ships / "own" / "Egret.toml", shared / "Heron.toml", tmp_path / "Stray.toml"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(FRIGATE)
    links = {"a": ships / "own", "b": shared, "c": shared, "up": tmp_path, "stick": ships / "gone"}
    for name, target in links.items():
        (ships / name).symlink_to(target)
    (shared / "back").symlink_to(ships)
    found = {str(listed.path.relative_to(ships)): bool(listed.design) for listed in scan(ships)}
    assert found == {"own/Egret.toml": True, "b/Heron.toml": True, "stick": False}
