from hypothesis import given
from hypothesis import strategies as st

from shipyard_gui.play.log import Entry, Log
from shipyard_gui.views.battle.log_rows import LogRows, Row
from shipyard_gui.views.battle.log_view import _markup
from shipyard_gui.views.theme import DARK

levels = st.sampled_from(["line", "detail", "detail", "detail", "alert"])
entries = st.lists(st.builds(Entry, st.integers(1, 2), st.just("x"), level=levels), max_size=25)


@given(entries, entries, entries)
def test_following_a_log_through_undo_gives_what_reading_it_afresh_does(past, undone, redone):
    follower, fresh = LogRows(), LogRows()
    follower.follow(Log(past + undone), live=True)
    follower.follow(Log(past + redone))
    fresh.follow(Log(past + redone))
    assert follower.rows == fresh.rows


def test_only_what_the_players_are_not_told_is_marked_as_secret():
    def marked(audience):
        row = Row(0, Entry(1, "Goal met", audience=audience), False)
        return "(secret)" in _markup(row, DARK, frozenset({0}))

    assert [marked(each) for each in (None, (0,), (1,), ())] == [False, False, True, True]
