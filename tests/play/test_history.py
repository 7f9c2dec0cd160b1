"""Undo and corrections after a battle has been saved, or recovered."""

from random import Random

import pytest

from shipyard_gui.play.history import Past, with_reason
from shipyard_gui.rules.battle.changes.ships import SetHidden
from shipyard_gui.rules.values import Refused
from shipyard_gui.storage import files, recovery
from shipyard_gui.storage.journal import Journal, Origin
from tests.commands import overridden
from tests.play.test_corrections import made, others_wait, roll, table, throw
from tests.playing import random_plays


@pytest.fixture(params=["file", "autosave"])
def reopened(request, tmp_path):
    autosave = Journal(tmp_path)

    def recovered(now):
        autosave.record(now, Origin())
        return recovery.latest(tmp_path).value

    return recovered if request.param == "autosave" else lambda now: files.loads(files.dumps(now))


def undone(now):
    """Each play that undo leads to, newest first."""
    return [before() for _, before in reversed(Past(now).undo_steps())]


def rounds(darts, count):
    now = table(darts, ["Frigate"], ["Dreadnought"])
    for _ in range(count - 1):
        now = others_wait(throw(now, 1, 1))
    return now


@pytest.mark.parametrize("seed", range(4))
def test_undo_reaches_back_to_the_start_of_the_previous_round(book_id, seed, reopened):
    states = list(random_plays(book_id, Random(seed), commands=40, meddling=0.2))
    for now in states[1::13]:
        earlier = undone(reopened(now))
        assert all(state in states for state in earlier)
        assert earlier[-1].battle.round < now.battle.round - 1 or not earlier[-1].battle.started


def test_a_correction_reaches_as_far_and_no_farther(darts, reopened):
    now = rounds(darts, 6)
    again = reopened(now)
    assert made(roll(again, 4).corrected(("6",))) == made(roll(now, 4).corrected(("6",)))
    with pytest.raises(Refused, match="before the rounds that were saved"):
        roll(again, 2)


def test_saved_history_does_not_grow_from_evening_to_evening(darts, reopened):
    now = rounds(darts, 3)
    for _ in range(8):
        now = reopened(others_wait(throw(now, 1, 1)))
    assert len(Past(now).records) <= 7


def test_one_undo_takes_back_a_correction_also_after_reopening(darts, reopened):
    now = rounds(darts, 3)
    once = made(roll(now, 1).corrected(("6",)))
    twice = made(roll(once, 1).overruled(0))
    assert undone(reopened(twice))[:4] == [once, now, *undone(now)[:2]]


def test_a_reason_given_afterwards_outlasts_a_correction(darts, reopened):
    now = overridden(throw(rounds(darts, 2), 1, 1), SetHidden(1, True))
    now = reopened(with_reason(now, len(now.log) - 1, "Dust"))
    after = made(roll(now, 1).corrected(("6",)))
    assert [entry.working for entry in after.log if "hides" in entry.text] == ["Dust"]


def test_a_history_that_no_longer_replays_costs_nothing_else(darts):
    now = throw(rounds(darts, 3), 1, 4)
    edited = files.loads(files.dumps(now).replace("reach = 5", "reach = 6"))
    assert edited.log == now.log and edited.battle.rulings["reach"] == 6
    with pytest.raises(Refused, match="edited by hand"):
        roll(edited, 1)
    later = throw(others_wait(edited), 1, 1)
    assert made(roll(later, 3).corrected(("6",))).battle.ships[1].state.count == 2


@pytest.mark.parametrize("junk", ["AAAA", "not base64!", "eJwrSS0uAQAEXQHB"])
def test_a_history_that_cannot_be_read_is_dropped(darts, junk):
    now = rounds(darts, 3)
    text = files.dumps(now)
    packed = text.partition("replay = '")[2].partition("'")[0]
    again = files.loads(text.replace(packed, junk))
    assert again == now and again.history == ()
