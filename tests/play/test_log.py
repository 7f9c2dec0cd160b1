from hypothesis import given
from hypothesis import strategies as st

from shipyard_gui.play.log import Entry, Log


def entries(count, text="a"):
    return [Entry(index, text) for index in range(count)]


@given(st.integers(0, 400), st.integers(0, 300), st.integers(0, 300))
def test_a_log_is_the_list_of_its_entries_and_knows_where_two_part(shared, ours, theirs):
    past = Log(entries(shared))
    one, other = past.plus(entries(ours, "b")), past.plus(entries(theirs, "c"))
    listed = entries(shared) + entries(ours, "b")
    assert list(one) == listed == [one[index] for index in range(len(one))]
    assert list(reversed(one)) == listed[::-1]
    assert one.since(shared) == listed[shared:]
    assert one == Log(listed) and len(past) == shared
    assert one.shared_with(other) == shared
