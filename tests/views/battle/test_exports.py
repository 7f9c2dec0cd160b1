"""Every export is the players' copy unless the GM's is chosen, and the GM's says so."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from shipyard_gui.play.copies import GMS_COPY, copy_of, is_for_players
from shipyard_gui.printing import output
from shipyard_gui.printing.pack import Options, all_pages, pack_sections
from shipyard_gui.printing.records import board_poster
from shipyard_gui.rules.battle.changes.ships import AddShips
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage.report import markdown
from tests.commands import begin, overridden
from tests.lurking import twice
from tests.printing.pdfs import A4
from tests.views.gm import Gm, scenario


@pytest.mark.parametrize("seed", range(3))
def test_the_players_pack_report_and_poster_are_the_same_with_a_hidden_ship(qapp, book_id, seed):
    def exported(now):
        pages = all_pages(pack_sections(now, Options(players=True), A4))
        drawings = [board_poster(copy_of(now)), *(page.drawing for page in pages)]
        report = markdown(now)
        return report, [output.picture(drawing, 50) for drawing in drawings]

    plain, lurked = twice(book_id, seed, 25)
    for place in (0, -1):
        assert exported(plain[place]) == exported(lurked[place])


def test_the_window_saves_the_players_copy_unless_the_gms_is_chosen(
    window, darts, tmp_path, monkeypatch
):
    def saved(action, name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        action()
        return QImage(str(tmp_path / name)) if ".png" in name else (tmp_path / name).read_text()

    plain = scenario(darts, ["Frigate"], ["Corvette"], players=True)
    ambush = overridden(plain, AddShips(template("Destroyer"), 1, near=(40, 0), hidden=True))
    label = Marker("label", (0, 0), "Secret minefield", hidden=True)
    ambush = replace(ambush, battle=replace(ambush.battle, markers=(label,)))
    made = []
    for play in (plain, ambush):
        outputs = Gm(window, window.open_value(begin(play, 1))).page.outputs
        made.append((saved(outputs.save_picture, "a.png"), saved(outputs.save_report, "a.md")))
    assert made[0] == made[1] and GMS_COPY not in made[1][1]
    assert "the players' copy" in window.page.notice.message.text()
    report = saved(outputs.save_gms_report, "gm.md")
    assert "Destroyer" in report and GMS_COPY in report
    assert saved(outputs.save_gms_picture, "gm.png") != made[1][0]


def test_only_a_battle_with_no_players_and_no_secret_starts_with_the_gms_copy(darts):
    duel = scenario(darts, ["Frigate"], ["Corvette"])
    assert not is_for_players(duel)
    assert is_for_players(scenario(darts, ["Frigate"], ["Corvette"], players=True))
    assert is_for_players(overridden(duel, AddShips(template("Corvette"), 1, hidden=True)))
    assert is_for_players(replace(duel, battle=replace(duel.battle, notes="A traitor")))
