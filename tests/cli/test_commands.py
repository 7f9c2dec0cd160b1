import json
import os
import subprocess
import sys
from random import Random

import pytest
import tomli_w

from shipyard_gui import __version__
from shipyard_gui.analysis.forecast import RUNS
from shipyard_gui.cli import inputs, main
from shipyard_gui.cli.arguments import parse
from shipyard_gui.printing.pack import HEX_SIZES, PARTS
from shipyard_gui.rules.battle import scenario
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.storage import files
from tests.filing import fleets
from tests.playing import random_design

CLI = [sys.executable, "-m", "shipyard_gui.cli"]


@pytest.fixture
def run(capsys):
    def printed(*argv):
        status, (out, err) = main(list(map(str, argv))), capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return printed


@pytest.fixture
def failure(capsys):
    def message(*argv):
        status, (out, err) = main(list(map(str, argv))), capsys.readouterr()
        assert status and not out and err.startswith("shipyard-cli: ") and err.count("\n") == 1
        return err

    return message


def test_show_json_is_the_ship_file_with_every_default_filled_in(run, book_id, tmp_path):
    design = random_design(book_id, Random(5))
    files.save(path := tmp_path / "ship.toml", design)
    shown = json.loads(run("show", path, "--json"))
    assert list(shown) == ["format", "name", "class", "notes", "ratings", *MODULES]
    filled = files.loads(tomli_w.dumps(shown))
    for name in MODULES:
        assert filled.section(name) == design.figures(name, book(name).design.fields)


def test_show_gives_every_figure_and_marks_what_the_file_set(run, darts, tmp_path):
    (path := tmp_path / "Kestrel.toml").write_text('class = "Frigate"\ndarts.aim = 2')
    text = run("show", path)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert lines[0] == "Kestrel (Frigate)" and {"Engines 6", "Hull 4", "Aim 2 *"} <= set(lines)
    assert all(field.label in text for name in MODULES for field in book(name).design.fields)


def test_odds_are_exact_fractions_and_leave_out_what_cannot_reach(run, darts):
    duel = ("odds", "frigate", "Heavy-Cruiser", "--rules", darts, "--range")
    assert json.loads(run(*duel, 5, "--json")) == [{"attack": "Dart", "hit": "1/2"}]
    assert json.loads(run(*duel, 6, "--json")) == []
    assert "Dart   50%  1/2" in run(*duel, 0) and "No weapon can reach" in run(*duel, 6)


def test_odds_run_under_every_book(run, book_id):
    attacks = json.loads(
        run("odds", "Frigate", "Corvette", "--rules", book_id, "--range", 1, "--json")
    )
    assert attacks and all(list(attack) == ["attack", "hit"] for attack in attacks)


def test_version_and_help(run):
    assert run("--version") == f"Shipyard {__version__}\n"
    assert all(name in run("--help") for name in ("show", "sheet", "pack", "odds", "forecast"))


def test_forecast_takes_sides_and_defaults():
    args = parse(["forecast", "--side", "a", "b", "--side", "c"])
    assert (args.side, args.rules, args.range) == ([["a", "b"], ["c"]], "zerospace", scenario.APART)
    assert args.runs == RUNS


def test_help_names_the_packs_parts_and_sizes(run):
    assert all(word in run("pack", "--help") for word in (*PARTS, *HEX_SIZES))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "give a command"),
        ("show Frigat", 'Did you mean "Frigate"?'),
        ("show gone.toml", "Cannot open gone.toml: there is no such file."),
        ("show " + "a" * 5000, "neither a file nor a class"),
        ("odds Frigate", "required"),
        ("odds Frigate Frigate --range -1", "from 0 to 9999"),
        ("odds Frigate Frigate --rules chess", "invalid choice"),
        ("sheet Frigate", "required: -o"),
        ("forecast --side Frigate", "two or more sides"),
        ("forecast a.toml --rules exatmo", "has its own"),
        ("forecast a.toml --runs 0", "from 1 to"),
    ],
    ids=lambda text: text[:30],
)
def test_a_failure_is_one_clear_line(failure, line, words):
    assert words in failure(*line.split())


def test_a_battle_is_not_a_ship_nor_a_ship_a_battle(failure, darts, tmp_path):
    files.save(battle := tmp_path / "battle.toml", fleets(darts))
    assert "is a battle, not a ship" in failure("show", battle)
    (ship := tmp_path / "ship.toml").write_text('class = "Frigate"')
    assert "is a ship, not a battle" in failure("forecast", ship)


@pytest.mark.parametrize(
    ("error", "words"), [(KeyboardInterrupt, "interrupted"), (KeyError, "a fault in Shipyard")]
)
def test_ctrl_c_and_our_own_faults_show_no_traceback(failure, monkeypatch, error, words):
    def fail(_):
        raise error

    monkeypatch.setattr(inputs, "ship", fail)
    assert words in failure("show", "Frigate")


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*CLI, "show", "Frigate"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_show_imports_no_qt_and_copes_with_an_ascii_terminal(tmp_path):
    (path := tmp_path / "ship.toml").write_text('name = "Ярослав"\nclass = "Frigate"', "utf-8")
    settings = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*CLI, "show", path], capture_output=True, env=settings, check=True)
    assert b"(Frigate)" in done.stdout and b"msgspec" in done.stderr
    assert b"PySide6" not in done.stderr
