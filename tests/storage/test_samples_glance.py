import pytest

from shipyard_gui.storage import files
from shipyard_gui.storage.samples import samples


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.path.stem)
def test_a_glance_agrees_with_the_file_as_it_opens(sample):
    battle = files.load(sample.path).battle
    assert (sample.book, sample.name, sample.briefing) == (
        battle.book,
        battle.name,
        battle.briefing,
    )
    in_sight = [ship for ship in battle.ships if ship.on_board and not ship.hidden]
    outlines = [(s.design.ratings.mass, s.design.outline, s.side == 0) for s in in_sight]
    assert sorted(sample.ships) == sorted(outlines)
