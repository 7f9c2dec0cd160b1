"""What Exatmo's menu, board and log say is what happens."""

import pytest
from msgspec.structs import replace

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.boarding import Inside, QuickFight
from shipyard_gui.rules.books.exatmo.combat.ecm import control_roll
from shipyard_gui.rules.books.exatmo.combat.round import EndOfRound
from shipyard_gui.rules.books.exatmo.state import Flight, Grapple, with_shared
from shipyard_gui.rules.design.fields import Choice
from shipyard_gui.rules.dice.working import near_misses, needs, percent
from shipyard_gui.rules.values import frozen
from shipyard_gui.storage import files
from tests.commands import begin, decide
from tests.playing import resolve, run
from tests.rules.books.exatmo.scenes import (
    declare,
    design,
    duel,
    hurt,
    log_of,
    scenario,
    settings,
    stance,
)
from tests.shown import CASES


def case(name):
    return files.load(CASES / f"exatmo-{name}.toml").battle


def option(battle, key, value, **picks):
    return next(o for o in settings(battle, **picks)[key].kind.options if o.value == value)


def test_ex_34_the_menu_says_when_mines_work_and_the_log_why_they_did_not():
    now = begin(Play(scenario()), 1)
    offered = option(now.battle, "grenades", "mines")
    assert "only if it closes" in offered.label and "pursues, rams or boards" in offered.help
    now = decide(decide(now, declare(grenades="mines")), declare())
    [said] = [entry for entry in now.log if "laid no" in entry.text]
    assert said.text.startswith("Frigate 1 laid no mini-mines: Frigate 2 did not pursue it")
    assert (said.level, said.audience) == ("line", (0,))


@pytest.mark.parametrize(
    ("battle", "words"),
    [
        (duel(design(), design(exatmo_drive=9)), "no mini-missiles: Frigate 2 outruns them"),
        (with_shared(duel(), flights=(Flight(0, 1, 4, 1, 3),)), "are in flight"),
        (hurt(stance(duel(), 0, ramming=True), 0, ramming=5), "did not ram"),
        (hurt(stance(duel(), 0, boarding=True), 0, boarding=5), "did not board"),
    ],
)
def test_ex_05_the_log_says_why_any_declared_attack_was_not_made(battle, words):
    [entry] = log_of(battle, [EndOfRound()])
    assert words in entry.text


@pytest.mark.parametrize("name", ["control", "captured", "mines-unused"])
def test_ex_14_an_option_reads_the_same_once_it_is_chosen(name):
    battle = case(name)
    for key, setting in settings(battle).items():
        for before in setting.kind.options if isinstance(setting.kind, Choice) else ():
            assert option(battle, key, before.value, **{key: before.value}).label == before.label


def test_ex_17_the_only_assisting_unit_does_not_assist_its_own_control():
    battle = case("control")
    picks = {"ecm_1": "defence", "ecm_2": "assist"}
    ship = stance(battle, 0, ecm=("defence", "control")).ships[0]
    chance = control_roll(ship, 1, ship.state.function.attack_ecm_2).chance
    assert option(battle, "ecm_2", "control", **picks).label == f"Control: {percent(chance)}"


def test_ex_32_missiles_have_one_figure_which_counts_near_misses_and_says_so():
    battle = run(engine.begun(scenario()))
    foreseen = engine.decision(battle).foreseen(battle, Order())
    attacks = BOOK.combat.attacks(foreseen, *foreseen.ships)
    [question] = [attack.question for attack in attacks if attack.name.startswith("Missiles")]
    offered = option(battle, "bombs", "missiles")
    assert (percent(question.effect_chance), offered.label) == ("50%", "Missiles: 4 at 50%")
    assert near_misses(question).startswith("1% to hit") and near_misses(question) in offered.help
    assert needs(question) == ("needs 501 or more (990 for a full hit)", question.effect_chance)


def test_ex_51_the_chance_of_a_repair_is_that_of_the_team_and_of_the_points_missing():
    crew = frozen([{"name": name, "posts": ["mechanic"]} for name in ("Ada", "Bo")])
    battle = run(engine.begun(hurt(scenario(design(crew=crew)), 0, cargo=97)))
    # Each needs 56 + 4 × 3 − 2 skill − 10 INT = 56 on d100, which is 45%.
    assert option(battle, "points", 10).label == "10, but it lacks only 3 points: 70%"


def attachment(battle):
    [link] = [link for link in BOOK.display.links(battle) if link.kind == "attached"]
    for ship in (link.source, link.target):
        effects = BOOK.display.effects(battle, battle.ships[ship])
        assert any(line.endswith(f": {link.label}") for line in effects)
    return link.label


def test_ex_25_ex_28_boarders_are_in_only_while_they_are():
    assert attachment(case("control")) == "breach this turn"
    assert attachment(case("captured")) == "bridge taken"
    waiting = replace(duel().altered(0, grapple=Grapple(1, locked=True)), agenda=(Inside(0),))
    assert attachment(run(waiting, order=Order("on"))) == "airlock shut"
    inside = run(waiting, order=Order("in"))
    assert attachment(inside) == "boarders in"
    won = run(resolve(inside, [Inside(0)]), 20, 1, order=Order("roll"))
    assert attachment(won) == "boarders in, 1–0"


def test_ex_28_the_log_names_the_round_in_which_the_lock_opens():
    battle = replace(duel().altered(0, grapple=Grapple(1, turns=2)), round=3)
    assert "as round 5 ends" in log_of(battle, [QuickFight(0)])[-1].text
    later = run(resolve(battle, [QuickFight(0)]))
    assert attachment(later) == "airlock opens in 1 turn"
