"""What the board shows, and what it must not: EX-05, EX-54, EX-56."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.rules import hexes, play
from shipyard_gui.rules.audience import audience
from shipyard_gui.rules.battle import Side
from shipyard_gui.rules.blocks import Tracks
from shipyard_gui.rules.books.exatmo import BOOK
from shipyard_gui.rules.books.exatmo.ecm import (
    Control,
)
from shipyard_gui.rules.books.exatmo.ramming import SmashOrLash
from shipyard_gui.rules.books.exatmo.salvo import Salvo
from shipyard_gui.rules.books.exatmo.secrets import reports_true
from shipyard_gui.rules.books.exatmo.state import (
    Flight,
    Hold,
    changed,
    sharing,
)
from shipyard_gui.rules.books.exatmo.weapons import Fire
from shipyard_gui.rules.menus import Order
from shipyard_gui.rules.secrets import view
from shipyard_gui.storage import files
from tests.playing import random_plays, resolve, run
from tests.rules.books.exatmo.table import (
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
    battle = changed(stance(duel(), 1, move="pursue"), 1, held=(Hold(0, "drives", 2),))
    battle = resolve(
        sharing(battle, flights=(Flight(1, 0, 3, 1, 4),)), [Fire(0, 1, "mines")], 20, 1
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
    assert links(battle)["attached", 0, 1].label == "breach in 3 turns"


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
    now = play.begin(play.Play(replace(scenario(), show_figures=True)), 1)
    one, other = (
        play.decide(now, order)
        for order in (declare(), declare(ecm_1="control", ramming=True, bombs="mines"))
    )
    assert seen_by_them(one) == seen_by_them(other)
    assert menu(one.battle) == menu(other.battle)


def test_ex_35_mines_that_go_unspotted_and_miss_leave_no_trace():
    battle = changed(changed(stance(duel(), 1, move="pursue"), 0, engaged=True), 1, engaged=True)
    rolls = 1, 100, 1, 1, 1, 1
    assert view(resolve(battle, [Fire(0, 1, "mines")], *rolls), THEM) == view(battle, THEM)
    told = [e.text for e in log_of(battle, [Fire(0, 1, "mines")], *rolls) if e.audience is None]
    assert told == ["Frigate 2 (Lookout): Lookout: sees nothing"]


def test_ex_56_an_enemys_damage_is_unknown_without_a_probe():
    battle = duel(public_damage=False)
    damaged = changed(hurt(battle, 0, cargo=50), 0, ar=700, fuel=30)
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
