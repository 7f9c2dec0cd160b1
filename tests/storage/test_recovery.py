"""A damaged autosave gives its latest good state, and says what is missing."""

import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage.journal import HEADER, Journal, Origin
from shipyard_gui.storage.recovery import latest
from tests.filing import fought

OLD = Path(__file__).parents[1] / "format1" / "autosaves"


def starts(path):
    """Where each record of a whole journal begins."""
    data, found = path.read_bytes(), [0]
    for _ in data:
        end = found[-1] + HEADER.size + HEADER.unpack_from(data, found[-1])[0]
        if end == len(data):
            break
        found.append(end)
    return found


def flip(path, at, bit=0):
    data = bytearray(path.read_bytes())
    data[at] ^= 1 << bit
    path.write_bytes(data)


def recorded(folder, states, last=Origin()):  # noqa: B008
    autosave = Journal(folder)
    for now in states:
        autosave.record(now, last if now is states[-1] else Origin())
    autosave.close()
    return max(folder.iterdir())


@pytest.fixture
def states(darts):
    """Four changes in round 1, and four in round 2."""
    return fought(darts, 4, moves=7)


def test_any_flipped_bit_gives_the_state_before_its_record(states, tmp_path):
    path, random = recorded(tmp_path, states), Random(0)
    places = starts(path)
    assert len(places) == 4 and not latest(tmp_path).missing
    heads = [start + byte for start in places for byte in range(HEADER.size + 8)]
    for at in (*heads, *random.sample(range(path.stat().st_size), 100)):
        flip(path, at, bit := random.randrange(8))
        lost, saved = sum(start > at for start in places) + 1, latest(tmp_path)
        assert saved.value == states[-1 - lost]
        assert saved.missing.startswith(f"At least {lost if lost > 1 else 'one'} later change")
        flip(path, at, bit)


def test_a_flip_that_still_reads_well_is_caught_by_the_checksum(tmp_path):
    names = [replace(template("Frigate"), name=name) for name in ("Egret", "Heron")]
    path = recorded(tmp_path, names)
    flip(path, path.read_bytes().rindex(b"Heron"))
    assert latest(tmp_path).value.name == "Egret"


def test_a_bad_first_record_gives_the_round_before_and_names_the_rest(states, tmp_path):
    flip(recorded(tmp_path, states), 40)
    saved = latest(tmp_path)
    assert saved.value == states[3]
    assert saved.missing == "At least 4 later changes, up to round 2, cannot be read."


def test_a_battle_in_its_first_round_has_an_older_generation_too(states, tmp_path):
    recorded(tmp_path, states[:3]).write_bytes(b"")
    saved = latest(tmp_path)
    assert (saved.value, saved.missing) == (states[0], "At least one later change cannot be read.")


def test_damage_to_what_has_been_superseded_costs_nothing(states, tmp_path):
    recorded(tmp_path / "battle", states)
    flip(tmp_path / "battle" / "00000002.journal", 40)
    flip(recorded(tmp_path / "ship", [template("Frigate"), template("Corvette")]), 40)
    for name, value in (("battle", states[-1]), ("ship", template("Corvette"))):
        saved = latest(tmp_path / name)
        assert (saved.value, saved.missing) == (value, "")


def test_work_that_was_saved_after_the_damage_is_not_unsaved(states, tmp_path):
    flip(recorded(tmp_path, states, Origin(unsaved=False)), 40)
    assert not latest(tmp_path).origin.unsaved


def test_a_file_that_holds_some_of_what_is_missing_is_named(states, tmp_path):
    autosave = Journal(tmp_path)
    for place, now in enumerate(states):
        autosave.record(now, Origin(b"Battles/Friday.toml", unsaved=place != 5))
    flip(max(tmp_path.iterdir()), 40)
    assert latest(tmp_path).missing.endswith("Some were saved in “Friday.toml”.")


def test_work_that_was_saved_before_the_damage_is_unsaved(states, tmp_path):
    autosave = Journal(tmp_path)
    autosave.record(states[0], Origin(unsaved=False))
    autosave.record(states[1], Origin())
    flip(max(tmp_path.iterdir()), -1)
    assert latest(tmp_path).origin.unsaved


def test_one_that_is_all_ruined_is_still_reported(states, tmp_path):
    recorded(tmp_path, states)
    for path in tmp_path.iterdir():
        flip(path, 40)
    saved = latest(tmp_path)
    assert (saved.value, saved.name, saved.missing) == (None, "Ambush", "None of it can be read.")


@pytest.mark.parametrize("book_id", ["zerospace", "greinar", "exatmo"])
def test_so_it_is_with_an_autosave_of_1_0_0(book_id, tmp_path):
    folder = shutil.copytree(OLD / f"{book_id}-battle", tmp_path / "old")
    (path,), whole = folder.iterdir(), latest(folder).value
    places = starts(path)
    flip(path, places[2] + 30)
    saved = latest(folder)
    assert saved.missing == (
        f"At least {len(places) - 2} later changes, up to round {whole.battle.round}, "
        "cannot be read."
    )
    path.write_bytes(path.read_bytes()[: places[2]])
    assert saved.value == latest(folder).value != whole
    path.write_bytes(b"")
    assert latest(folder).missing == "None of it can be read."
