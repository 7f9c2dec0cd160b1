import pytest

from shipyard_gui.search import Index, find, natural

FOUND = [
    ("mowe", "Möwe"),
    ("MÖWE", "Mo\u0308we"),
    ("widow's", "Widow’s Kiss"),
    ("widows", "Widow's Kiss"),
    ("bjorn", "Bjørn"),
    ("KILIÇ", "Kılıç"),
    ("istanbul", "İstanbul"),
    ("lodz", "Łódź"),
    ("aegir", "Ægir"),
    ("strasse", "Straße"),
    ("x-7", "X–7"),
    ("ЁРШ", "Ёрш"),
]


@pytest.mark.parametrize(("typed", "name"), FOUND)
def test_a_name_is_found_as_it_is_typed_in_a_hurry(typed, name):
    assert Index(["Heron", name], lambda each: (each, "")).matching(typed) == [name]
    text = f"The ﬂeet’s {name}."
    start, end = find(typed, text)
    assert text[start:end] == name.split()[0]


def test_every_word_must_match_and_names_come_before_notes():
    ships = Index([("Egret", "an old heron"), ("Old Heron", ""), ("Heron", "")], lambda ship: ship)
    assert [name for name, _ in ships.matching("heron old")] == ["Old Heron", "Egret"]


def test_a_phrase_is_found_again_further_on():
    assert [find("ab", "ab Áb", start) for start in (0, 2, 5)] == [(0, 2), (3, 5), None]


def test_numbers_are_ordered_by_their_size():
    order = ["7", "9" * 5000, "Émigré", "Raider", "Raider 1", "raider 02", "Raider 10", "Zephyr"]
    assert sorted(set(order), key=natural) == order
