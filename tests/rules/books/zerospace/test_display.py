from msgspec.structs import replace

from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.secrets import masked
from tests.rules.books.zerospace.scenes import (
    COMBAT,
    FRIGATE,
    HIT,
    act,
    design,
    fight,
    hand,
    scene,
    with_figure,
    with_state,
)

DISPLAY, PAPER = BOOK.display, BOOK.paper


def test_status_and_effects_say_what_is_wrong_and_until_when():
    battle = with_state(act(fight(), "shot", *HIT, 10, aim="engines"), 1, lost=3)
    status = DISPLAY.status(battle, battle.ships[1])
    assert (status.summary, status.marks) == ("Integrity 1/4", ("Badly damaged", "Engines off"))
    assert DISPLAY.effects(battle, battle.ships[1]) == (
        "Engines off until after Frigate 1's turn in round 2",
    )


def test_a_masked_ship_shows_only_what_is_plain_to_see():
    battle = with_state(fight(), 1, lost=3, stance="evasive", explodes=9)
    ship = masked(battle, battle.ships[1])
    status = DISPLAY.status(battle.put(ship), ship)
    assert (status.summary, status.marks) == ("Frigate", ("Evasive",))
    assert "2d6" not in repr(DISPLAY.panel(battle.put(ship), ship))


def test_the_sheet_works_each_roll_out_with_this_crew():
    made = design(crew=(hand("Ada", "pilot", agility=5, expertise=("pilot",)),))
    hurt = replace(COMBAT.fresh(made), lost=1)
    blocks = {block.title: block for block in PAPER.sheet(made, hurt, scene().rulings)}
    rows = [row[:3] for row in blocks["Rolls"].rows]
    assert rows[:2] == [("Attack", "6 gunners", "2d6+9"), ("Defence", "Ada", "3d6+11")]
    track = blocks["Damage"].tracks[0]
    assert (track.full, track.left, [mark.left for mark in track.marks]) == (4, 3, [1, 0])


def test_each_post_has_a_card():
    posts = [card.post for card in PAPER.cards(FRIGATE, scene().rulings)]
    assert posts == ["Pilot", "Navigator", "Science", "Gunner", "Engineer", "Medic"]


def test_the_reference_follows_every_ruling():
    usual = scene().rulings
    for ruling in COMBAT.rulings:
        other = usual.put(ruling.key, 20 if ruling.key == "countdown" else not ruling.default)
        assert PAPER.reference(other) != PAPER.reference(usual), ruling.key


def test_every_figure_reads_back_as_it_was_set():
    battle = fight(design(camouflage=6, megaweapon=True, tractor=6))
    wanted = {"integrity": 2, "outages": ("sensors",), "holds": 1, "recharged": 5, "quarry": 1}
    for key, value in wanted.items():
        battle = with_figure(battle, 0, key, value)
    now = {field.key: field.default for field in COMBAT.figures(battle, battle.ships[0])}
    assert {key: now[key] for key in wanted} == wanted


def test_impossible_states_in_a_file_are_flaws():
    assert "Integrity" in COMBAT.flaws(with_state(fight(), 0, lost=5))[0]
    assert "own tractor" in COMBAT.flaws(with_state(fight(), 0, held_by=(0,)))[0]
