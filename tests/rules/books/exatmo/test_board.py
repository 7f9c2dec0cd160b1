"""What the board shows, and what it must not: EX-05, EX-54, EX-56."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.play.flow import changed
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.secrets import view
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.blocks import Tracks
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.combat.attacks import Fire
from shipyard_gui.rules.books.exatmo.combat.ecm import Control
from shipyard_gui.rules.books.exatmo.combat.ramming import SmashOrLash
from shipyard_gui.rules.books.exatmo.combat.round import EndOfRound, Reveal
from shipyard_gui.rules.books.exatmo.combat.salvo import Salvo
from shipyard_gui.rules.books.exatmo.secrets import reports_true
from shipyard_gui.rules.books.exatmo.state import Flight, Hold, with_shared
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.storage import files
from tests.commands import begin, decide
from tests.playing import random_order, random_plays, resolve, run
from tests.rules.books.exatmo.scenes import (
    CARGO,
    DESTROYED,
    declare,
    design,
    duel,
    hurt,
    left,
    log_of,
    menu,
    plan,
    scenario,
    stance,
)

THEM = frozenset([1])


def links(battle):
    return {(link.kind, link.source, link.target): link for link in BOOK.display.links(battle)}


def test_ex_54_links_show_targets_control_missiles_and_mines():
    battle = stance(duel(), 1, move="pursue").altered(1, held=(Hold(0, "drives", 2),))
    battle = resolve(
        with_shared(battle, flights=(Flight(1, 0, 3, 1, 4),)), [Fire(0, 1, "mines")], 20, 1
    )
    labels = {key: link.label for key, link in links(battle).items()}
    assert labels == {
        ("target", 0, 1): "",
        ("pursuit", 1, 0): "",
        ("control", 0, 1): "drives",
        ("missile", 1, 0): "3 missiles in 3 turns",
        ("mines", 0, 1): "4 mines",
    }
    later = links(replace(battle, round=3))["missile", 1, 0]
    assert later.label == "3 missiles in 1 turn"
    assert links(battle)["missile", 1, 0].progress < later.progress < 1


def test_ex_54_attached_ships_lie_side_by_side_with_a_countdown():
    battle = run(resolve(duel(), [SmashOrLash(0, 1, "Cargo")]), 3, order=Order("lash"))
    assert hexes.distance(*(ship.at for ship in battle.ships)) == 1
    labels = []
    for _ in range(3):
        labels.append(links(battle)["attached", 0, 1].label)
        battle = resolve(battle, [EndOfRound()])
    assert labels == ["breach in 2 turns", "breach in 1 turn", "breach this turn"]


def test_the_panel_shows_the_onion_each_system_and_turns_of_fuel():
    battle = hurt(stance(duel(), 0, shields=True), 0, shields=36, cargo=9.72)
    blocks = [b for b in BOOK.display.panel(battle, battle.ships[0]) if isinstance(b, Tracks)]
    onion = next(block for block in blocks if block.layers)
    assert [track.left for track in onion.tracks] == [36, 580, 100, 100, 100]
    tracks = {track.label: track for block in blocks for track in block.tracks}
    assert (tracks["Cargo"].left, tracks["Cargo"].status) == (9, "Disabled")
    assert (tracks["Fuel"].left, tracks["Fuel"].status) == (76, "38 with shields up")


def seen_by_them(now):
    sides = (Side("Us"), Side("Them", players=True))
    return audience(replace(now, battle=replace(now.battle, sides=sides)), 200)


def test_ex_05_another_side_sees_nothing_of_a_pending_declaration():
    now = begin(Play(replace(scenario(), show_figures=True)), 1)
    one, other = (
        decide(now, order)
        for order in (declare(), declare(ecm_1="control", ramming=True, bombs="mines"))
    )
    assert seen_by_them(one) == seen_by_them(other)
    assert menu(one.battle) == menu(other.battle)


@pytest.mark.parametrize("figures", [True, False])
def test_ex_05_no_pending_declaration_of_an_enemy_changes_the_players_copy(figures):
    cruiser, random = design("Battlecruiser"), Random(1)
    battle = skirmish("exatmo", [[cruiser, cruiser], [design(), design()]])
    now = begin(Play(replace(battle, show_figures=figures)), 1)
    orders = [random_order(now.battle, engine.decision(now.battle), random) for _ in range(20)]
    after = [decide(now, replace(order, verb="declare")) for order in orders]
    assert len({each.battle.shared.plans for each in after}) > 10
    assert {seen_by_them(each) for each in after} == {replace(seen_by_them(now), acting=1)}


def played(battle, steps, *outcomes):
    """These steps at the table, with the players on ship 1's side and the first rolls forced."""
    sides = (Side("Us"), Side("Them", players=True))
    now, forced = Play(replace(battle, sides=sides, agenda=tuple(steps))), iter(outcomes)

    def step(battle, dice):
        dice._overruled = lambda _: next(forced, None)
        return engine.step(battle, dice)

    while engine.runs(now.battle):
        now = changed(now, step)
    return now


def pursued():
    return stance(duel(), 1, move="pursue").altered(0, engaged=True).altered(1, engaged=True)


def test_ex_35_mines_that_go_unspotted_and_miss_leave_no_trace():
    battle = replace(pursued(), show_figures=True)
    now = played(battle, [Fire(0, 1, "mines")], *[0] * 5)
    assert sum("sees nothing" in entry.text for entry in now.log) == 1
    assert audience(now) == audience(played(battle, []))


def test_ex_35_the_players_are_never_asked_for_their_lookouts_roll():
    battle = pursued()
    now = played(battle.put(replace(battle.ships[1], rolls=KINDS)), [Fire(0, 1, "mines")])
    assert any("Lookout" in entry.text for entry in now.log)


def test_ex_35_mines_show_in_a_folded_log_once_spotted_or_once_the_first_goes_off():
    def alerts(*outcomes):
        seen = audience(played(pursued(), [Fire(0, 1, "mines")], *outcomes))
        return [entry.text for entry in seen.entries if entry.level == "alert"]

    assert alerts(1) == ["Frigate 2 spots the mines and avoids them"]
    hit = 2, 50, 1, 0  # then its HPS, on the inatmo drive, and trivial
    assert alerts(0, *hit, *hit, 0, 0) == ["A mine goes off against Frigate 2"]


@pytest.mark.parametrize("public", [True, False])
def test_ex_56_the_working_of_the_log_keeps_an_enemys_ar_and_fuel_secret(public):
    battle = replace(duel(public_damage=public).altered(0, ar=777, fuel=347), show_figures=True)
    seen = audience(played(battle, [Reveal(), Fire(1, 0, "artillery")], 0))
    working = " ".join(entry.working for entry in seen.entries)
    assert ("777" in working, "333" in working) == (public, public)


def test_ex_56_an_enemys_damage_is_unknown_without_a_probe():
    battle = duel(public_damage=False)
    damaged = hurt(battle, 0, cargo=50).altered(0, ar=700, fuel=30)
    assert view(damaged, THEM) == view(battle, THEM)
    probing = plan(stance(damaged, 1, ecm=("control",)), 1, control="probe")
    assert left(view(resolve(probing, [Control(1)], 68), THEM), 0, "cargo") == 50
    assert left(view(hurt(duel(), 0, cargo=50), THEM), 0, "cargo") == 50


def test_ex_56_the_log_tells_only_the_victim_what_was_damaged():
    entries = log_of(
        duel(public_damage=False), [Salvo(1, 0, "artillery", 1)], 999, 50, CARGO, DESTROYED
    )
    assert {
        entry.audience for entry in entries if "Cargo" in entry.text or "Extent" in entry.text
    } == {(0,)}


def test_ex_56_its_own_reports_need_intact_defensive_ecm_or_the_program():
    battle = duel(design(), design(ecm_units=0, damage_program=True))
    assert all(map(reports_true, battle.ships))
    battle = hurt(hurt(battle, 0, defensive_ecm_1=90), 1, software=9)
    assert not any(map(reports_true, battle.ships))


@pytest.mark.parametrize("seed", range(4))
def test_states_of_random_play_survive_a_save(seed):
    for now in list(random_plays("exatmo", Random(seed), commands=30))[::6]:
        assert files.loads(files.dumps(now)).battle == now.battle
