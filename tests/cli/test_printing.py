import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from shipyard_gui.cli import main
from shipyard_gui.storage import files
from tests import campaigns
from tests.printing.pdfs import Pdf, evening, named


@pytest.fixture
def battle(qapp, darts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files.save(tmp_path / "battle.toml", evening(darts))
    return "battle.toml"


def test_sheets_need_no_display_and_make_no_noise(tmp_path):
    files.save(tmp_path / "ship.toml", named("Frigate", "Ярослав 日本"))
    blind = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    if sys.platform == "linux":
        blind["QT_QPA_PLATFORM"] = "xcb"
    script = "import sys, shipyard_gui.cli as cli; sys.exit(cli.main())"
    arguments = ["sheet", "ship.toml", "corvette", "--paper", "letter", "-o", "out.pdf"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=tmp_path,
        env=blind,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, "Wrote out.pdf: 2 pages\n")
    assert [line for line in done.stderr.splitlines() if "No installed font" not in line] == []
    pdf = Pdf(tmp_path / "out.pdf")
    assert pdf.has("Ярослав")
    assert pdf.reader.pages[0].mediabox.height == 792


def test_the_pack_and_the_players_pack(battle):
    assert main(["pack", battle, "-o", "gm.pdf", "--gm"]) == 0
    assert Pdf("gm.pdf").has("Roster") and Pdf("gm.pdf").has("GM's pack")
    for whose in ([], ["--players"]):
        assert main(["pack", battle, "-o", "players.pdf", *whose, "--parts", "sheets"]) == 0
        assert [page[0].text for page in Pdf("players.pdf").pages] == ["Kestrel"]


def test_inch_hexes(battle):
    assert main(["pack", battle, "-o", "mat.pdf", "--parts", "mat", "--hex-size", "1in"]) == 0
    assert Pdf("mat.pdf").has("a hex is 25.4 mm")


def test_a_png_is_the_sheet_or_the_board(battle, darts):
    assert main(["sheet", "frigate", "--rules", darts, "--paper", "letter", "-o", "a.png"]) == 0
    assert main(["pack", battle, "-o", "board.png"]) == 0
    assert (QImage("a.png").width(), QImage("board.png").width()) == (1700, 2100)


def test_a_missing_glyph_is_a_warning(battle, darts, tmp_path, capsys):
    files.save(tmp_path / "odd.toml", named("Frigate", "\U0010fffd"))
    assert main(["sheet", "odd.toml", "--rules", darts, "-o", "odd.pdf"]) == 0
    assert "warning: No installed font has U+10FFFD" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "gone/out.pdf"], "Cannot save"),
        (["-o", "battle.toml"], "Write to a .pdf"),
        (["-o", "out.pdf", "--parts", "map"], "The parts are: sheets, cards"),
        (["-o", "out.pdf", "--hex-size", "2"], "25mm or 1in"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(battle, arguments, message, tmp_path, capsys):
    before = (tmp_path / battle).read_bytes()
    assert main(["pack", battle, *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_campaign_prints_its_party_and_only_the_gms_copy_its_encounters(battle, tmp_path):
    files.save("ours.toml", campaigns.home(campaigns.founded("darts", "Ambush", "Showdown")))
    for options, secrets in (((), False), (("--gm",), True)):
        assert not main(["pack", "ours.toml", "-o", "out.pdf", *options])
        text = Pdf(tmp_path / "out.pdf").text
        assert "Heron" in text and "Ambush" in text and ("Showdown" in text) == secrets
