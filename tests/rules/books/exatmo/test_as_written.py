"""Rules in which the book's letter matters, and the rulings that 1.0.0 battles keep."""

from fractions import Fraction
from pathlib import Path

import pytest

from shipyard_gui.paths import bundled
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.books.exatmo.combat.attacks import salvo_size
from shipyard_gui.rules.books.exatmo.combat.boarding import party_roll
from shipyard_gui.rules.books.exatmo.combat.closing import attempts, can_close, use_attempt
from shipyard_gui.rules.books.exatmo.combat.patches import Repair
from shipyard_gui.rules.books.exatmo.combat.salvo import shot_roll
from shipyard_gui.rules.books.exatmo.design.catalogue import WEAPONS
from shipyard_gui.rules.values import frozen
from shipyard_gui.storage import files, recovery
from tests.playing import resolve, run
from tests.rules.books.exatmo.scenes import design, duel, hurt, plan, scenario, settings
from tests.shown import CASES

FORMAT_1 = Path(__file__).parents[3] / "format1"
OLD_WAYS = ("gunnery_for_all", "skill_adds_shots")


@pytest.mark.parametrize(
    ("weapon", "rulings", "bonus", "chance"),
    [
        ("mini-missiles", {}, 0, Fraction(11, 1000)),
        ("missiles", {}, 0, Fraction(11, 1000)),
        ("mini-mines", {}, 0, Fraction(11, 1000)),
        ("mines", {}, 0, Fraction(11, 1000)),
        ("artillery", {}, 400, Fraction(2, 5)),
        ("naval", {}, 400, Fraction(2, 5)),
        ("mini-missiles", {"gunnery_for_all": True}, 400, Fraction(2, 5)),
    ],
)
def test_ex_29_ex_30_the_gunnery_bonus_is_artillerys(weapon, rulings, bonus, chance):
    battle = duel(**rulings)
    question = shot_roll(*battle.ships, WEAPONS[weapon], battle.rulings)
    assert (question.roll.bonus, question.chance) == (bonus, chance)


@pytest.mark.parametrize(("adds", "sizes"), [(None, [9, 3, 15, 3]), (True, [15, 5, 25, 5])])
def test_ex_04_gunnery_skill_helps_the_aim_and_not_the_salvo(adds, sizes):
    crew = ({"name": "Bo", "posts": ("gunner",), "gunnery": 2},)
    made = design(computer_level=3, crew=frozen(crew))
    battle = duel(made, **({"skill_adds_shots": True} if adds else {}))
    weapons = [WEAPONS[key] for key in ("mini-missiles", "missiles", "mini-mines", "mines")]
    assert [salvo_size(battle.ships[0], each, battle.rulings) for each in weapons] == sizes
    assert shot_roll(*battle.ships, WEAPONS["artillery"], battle.rulings).roll.bonus == 500


@pytest.mark.parametrize(("kind", "other"), [("ramming", "boarding"), ("boarding", "ramming")])
def test_ex_21_ex_26_four_attempts_a_battle_however_many_enemies(kind, other):
    battle = skirmish("exatmo", [[design()], [design(), design()]])
    for target, left in ((1, 4), (2, 3), (1, 2), (2, 1)):
        ship, target = battle.ships[0], battle.ships[target]
        assert attempts(ship, target, kind).left == left
        battle = use_attempt(battle, ship, target, kind)
    for target in battle.ships[1:]:
        assert not can_close(battle, battle.ships[0], target, kind)
        assert attempts(battle.ships[0], target, other).left == 4


def test_ex_21_a_1_0_0_battle_counts_the_attempts_in_its_log():
    state = files.load(CASES / "exatmo-control.toml").battle.ships[0].state
    assert (state.ramming_tried, state.boarding_tried) == (1, 0)


@pytest.mark.parametrize(("function", "bonus"), [(100, 2), (60, 1), (10, 0), (9, 0)])
def test_ex_28_ex_44_airlock_guns_scale(function, bonus):
    question = party_roll(*hurt(duel(), 1, guns=function).ships)
    assert dict(question.against.modifiers)["airlock guns"] == bonus


def test_ex_52_no_mechanic_mends_the_crew():
    battle = run(engine.begun(hurt(scenario(), 0, crew=60, cargo=90)))
    jobs = [option.value for option in settings(battle)["repair_1"].kind.options]
    assert jobs == ["urgent", "cargo", "nothing"]
    for job in ("crew", "urgent"):
        battle = plan(hurt(duel(), 0, crew=60), 0, repairs=(job,))
        assert resolve(battle, [Repair(0, (0,))]).ships == battle.ships  # with no roll


def rulings_of(play):
    return [play.battle.rulings[key] for key in OLD_WAYS]


def test_ex_04_ex_30_a_1_0_0_battle_keeps_the_rulings_that_it_was_saved_with():
    text = (FORMAT_1 / "exatmo-battle.toml").read_text("utf-8")
    line = "gunnery_for_all = true\n"
    assert line in text
    assert rulings_of(files.loads(text)) == [True, True]
    assert rulings_of(files.loads(text.replace(line, ""))) == [True, True]
    assert rulings_of(files.loads(text.replace(line, "Gunnery-for-all = false\n"))) == [False, True]
    assert rulings_of(files.loads(files.dumps(files.loads(text)))) == [True, True]
    autosave = recovery.latest(FORMAT_1 / "autosaves" / "exatmo-battle")  # saved with it off
    assert rulings_of(autosave.value) == [False, True]


@pytest.mark.parametrize(
    ("first", "old"), [("format = 1", True), ("format = 2", False), ("", False)]
)
def test_ex_04_ex_30_a_scenario_with_no_rulings_has_its_formats_defaults(first, old):
    ships = 'ships = [{design = "Frigate", side = 0}, {design = "Frigate", side = 1}]'
    assert rulings_of(files.loads(f'{first}\nrules = "Exatmo"\n{ships}\n[end]')) == [old, old]


def test_ex_04_ex_30_the_samples_play_by_the_book():
    samples = list((bundled("ships") / "battles").glob("exatmo-*.toml"))
    assert samples and all(rulings_of(files.load(path)) == [False, False] for path in samples)
