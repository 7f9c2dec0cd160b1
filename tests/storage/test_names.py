import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.storage.names import free_path, safe_name


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Ярослав & Co", "Ярослав & Co"),
        ('A/B: "C"?', "A B C"),
        ("CON", "CON_"),
        ("com1.old", "com1_.old"),
        ("Conqueror", "Conqueror"),
        ("../../up.", "up"),
        ("???", "Unnamed"),
    ],
)
def test_a_name_is_made_safe(name, stem):
    assert safe_name(name) == stem


@given(st.text(max_size=300))
def test_any_name_is_short_visible_and_stays_in_its_folder(name):
    stem = safe_name(name)
    assert 0 < len(stem.encode()) <= 121 and stem == stem.strip(". ")
    assert not set(stem) & set('<>:"/\\|?*\0\n')


def test_ships_of_one_name_get_distinct_files_and_keep_the_name(tmp_path):
    names, paths = ['A/B: "C"?', 'A/B: "C"?', "a b c"], []
    for name in names:
        paths.append(free_path(tmp_path, name))
        files.save(paths[-1], replace(template("Frigate"), name=name))
    assert [path.name for path in paths] == ["A B C.toml", "A B C (2).toml", "a b c (3).toml"]
    assert [files.load(path).name for path in paths] == names
