import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.encounters import MISSIONS
from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.analysis.search import LONGEST
from shipyard_gui.cli import main
from shipyard_gui.cli.arguments import parse
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from tests.commands import begin

FRIGATE = template("Frigate")


@pytest.fixture
def duel(darts, tmp_path):
    villain = replace(FRIGATE, name="Red Jackal")
    play = Play(skirmish(darts, [[FRIGATE], [villain, template("Patrol ship")]], 2))
    files.save(path := tmp_path / "duel.toml", play)
    return path


def run(*arguments):
    return main([*map(str, arguments), "--workers", "1"])


def chance(path):
    return fought(Fights(ready(files.load(path).battle)), 5, range(600)).chance(0)


def test_tune_writes_a_battle_that_a_forecast_confirms(duel, tmp_path, capsys):
    out = tmp_path / "out.toml"
    assert run("tune", duel, "--party", "blue", "--chance", 40, "--seed", 2, "-o", out) == 0
    text, errors = capsys.readouterr()
    assert "Chance for Blue: " in text and not errors
    assert chance(out) == pytest.approx(0.4, abs=0.1)
    assert files.load(out).battle.ships[0] == files.load(duel).battle.ships[0]


def test_with_every_enemy_locked_tune_warns_and_changes_nothing(duel, tmp_path, capsys):
    out = tmp_path / "out.toml"
    assert (
        run("tune", duel, "--lock", "red jackal", "Patrol ship 1", "--chance", 95, "-o", out) == 0
    )
    assert "nothing was found that gives 95%" in capsys.readouterr().err
    assert files.load(out) == files.load(duel)


def test_a_battle_under_way_keeps_its_log(duel, tmp_path):
    files.save(duel, begun := begin(files.load(duel), 1))
    assert run("tune", duel, "-o", duel) == 0
    tuned = files.load(duel)
    assert tuned.battle.round == begun.battle.round and len(tuned.log) > len(begun.log)


@pytest.mark.parametrize(
    ("option", "words"), [("--party", "the sides: Blue, Orange"), ("--lock", "Red Jackal")]
)
def test_an_unknown_name_is_refused_with_the_known_ones(duel, tmp_path, capsys, option, words):
    assert run("tune", duel, option, "Nobody", "-o", tmp_path / "out.toml") == 1
    assert words in capsys.readouterr().err
    assert not (tmp_path / "out.toml").exists()


def test_one_seed_writes_one_encounter(darts, tmp_path, capsys):
    paths = [tmp_path / f"{name}.toml" for name in "abc"]
    for path, seed in zip(paths, (1, 1, 2), strict=True):
        assert run("encounter", "frigate", "--rules", darts, "--seed", seed, "-o", path) == 0
    first, again, other = (path.read_text() for path in paths)
    assert first == again != other
    assert files.load(paths[0]).battle.briefing in capsys.readouterr().out
    assert chance(paths[0]) == pytest.approx(0.7, abs=0.1)


def test_an_encounter_is_never_written_over_a_ship(darts, tmp_path, capsys):
    files.save(ship := tmp_path / "ship.toml", FRIGATE)
    assert run("encounter", ship, "--rules", darts, "-o", ship) == 1
    assert "is not a battle" in capsys.readouterr().err
    assert files.load(ship) == FRIGATE


def test_the_arguments_know_every_mission_and_the_longest_fight():
    for mission in MISSIONS:
        assert parse(["encounter", "a", "--mission", mission, "-o", "b"]).mission == mission
    assert parse(["tune", "a", "--rounds", str(LONGEST), "-o", "b"]).rounds == LONGEST
