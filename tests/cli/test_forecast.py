import json
import sys

import pytest

from shipyard_gui.analysis.margins import with_margin
from shipyard_gui.cli import main
from shipyard_gui.paths import bundled
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files

DUEL = ["--rules", "darts", "--side", "frigate", "--side", "frigate", "--runs", "50"]


def forecast(capsys, *arguments):
    assert main(["forecast", *arguments, "--json"]) == 0
    out, errors = capsys.readouterr()
    assert errors == ""
    return json.loads(out)


def test_json_has_a_win_count_for_each_side_and_fates_for_each_ship(darts, capsys):
    answer = forecast(capsys, *DUEL, "--side", "corvette", "corvette")
    assert list(answer) == ["runs", "wins", "draws", "mean_rounds", "ships"]
    assert [list(ship) for ship in answer["ships"]] == [["name", "lost", "escaped", "captured"]] * 4
    assert len(answer["wins"]) == 3
    assert sum(answer["wins"]) + answer["draws"] == answer["runs"] == 50
    assert answer["mean_rounds"] > 4


def test_json_gives_a_carriers_craft_the_figures_of_their_line_in_the_text(capsys):
    strike = bundled("ships") / "battles" / "zerospace-the-carrier-strike.toml"
    arguments = str(strike), "--runs", "20", "--workers", "1", "--no-what-if"
    carrier, *others = forecast(capsys, *arguments)["ships"]
    craft = carrier["craft"]
    assert craft["aboard"] == 12 and 0 < craft["lost"] <= 20
    assert not any("craft" in ship for ship in others)
    assert main(["forecast", *arguments]) == 0
    [line] = [line for line in capsys.readouterr().out.splitlines() if "12 craft aboard" in line]
    figures = [with_margin(craft[fate], 20) for fate in ("lost", "escaped", "captured")]
    assert line.split()[-9:] == " ".join(figures).split()


def test_a_file_gives_what_the_same_sides_give_12_hexes_apart(darts, capsys, tmp_path):
    path = tmp_path / "duel.toml"
    files.save(path, Play(skirmish(darts, [[template("Frigate")]] * 2, 12)))
    from_file = forecast(capsys, str(path), "--runs", "50", "--seed", "3", "--workers", "1")
    assert from_file == forecast(capsys, *DUEL, "--seed", "3", "--workers", "2")
    assert from_file != forecast(capsys, *DUEL, "--seed", "3", "--range", "2")


def test_round_100_ends_in_a_draw(darts, capsys):
    answer = forecast(capsys, *DUEL, "--range", "900", "--runs", "3")
    del answer["ships"]
    assert answer == {"runs": 3, "wins": [0, 0], "draws": 3, "mean_rounds": 100}


def test_a_terminal_gets_a_progress_bar_and_figures_with_margins(darts, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["forecast", *DUEL]) == 0
    out, bar = capsys.readouterr()
    assert "#] 50 of 50" in bar
    assert "Frigate 2 (Orange)" in out and "% ± " in out and "bot play" in out
    assert all(words in out for words in ("3 hexes nearer", "Careless party", "typed roll"))


def test_the_what_ifs_are_in_json_only_when_asked_for_and_change_no_other_figure(darts, capsys):
    plain, full = forecast(capsys, *DUEL), forecast(capsys, *DUEL, "--what-if")
    assert {key: full[key] for key in plain} == plain
    assert list(full["what_if"]) == ["nearer", "farther", "careless"]
    assert all(0 <= each["wins"] <= each["runs"] == 7 for each in full["what_if"].values())
    assert full["party"] == 0 and full["typed_rolls"] > 0


@pytest.mark.parametrize("sides", [[], [[template("Frigate")]]])
def test_an_empty_side_is_refused_in_one_line(darts, capsys, tmp_path, sides):
    files.save(tmp_path / "empty.toml", Play(skirmish(darts, sides)))
    assert main(["forecast", str(tmp_path / "empty.toml")]) == 1
    out, errors = capsys.readouterr()
    assert out == "" and errors.count("\n") == 1 and "has no ships" in errors
