from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.secrets import masked
from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.books.zerospace.display import reference
from tests.commands import decide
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


def test_a_wreck_has_no_stance_and_no_field():
    battle = with_state(fight(design(camouflage=6)), 0, stance="both", camouflaged=True)
    assert len(DISPLAY.effects(battle, battle.ships[0])) == 3
    battle = with_figure(battle, 0, "integrity", 0)
    assert DISPLAY.effects(battle, battle.ships[0]) == ()


def test_zs_32_a_field_that_is_offline_is_not_shown_as_up():
    battle = with_state(fight(design(camouflage=6)), 0, camouflaged=True)
    battle = with_figure(battle, 0, "outages", ("equipment",))
    for ship in (battle.ships[0], masked(battle, battle.ships[0])):
        assert "Camouflaged" not in DISPLAY.status(battle, ship).marks
        assert "Camouflage field up" not in DISPLAY.effects(battle, ship)


def hit_once(battle):
    """The play after a shot that cannot miss, fired by the players' side."""
    sides = (replace(battle.sides[0], players=True), battle.sides[1])
    return decide(Play(replace(battle, sides=sides, real_dice=False)), Order("shot"))


def test_the_players_are_not_told_that_an_enemy_has_lost_more_than_half():
    now = hit_once(with_state(fight(design(weapons=20)), 1, lost=2))
    assert "badly damaged" in now.log[-2].working
    told = [(entry.text, entry.working) for entry in audience(now).entries[-2:]]
    assert told == [("Frigate 2 loses Integrity", ""), ("Damage to Frigate 2", "")]
    assert "badly" not in repr(audience(now))


def test_zs_10_a_ship_disabled_by_the_first_shot_does_not_become_aware():
    battle = with_state(fight(design(weapons=20)), 1, lost=3, aware=False)
    texts = [entry.text for entry in hit_once(battle).log]
    assert texts[-3:] == ["Frigate 2 is disabled", "Damage to Frigate 2", "Victory for Blue"]


def test_the_sheet_works_each_roll_out_with_this_crew():
    made = design(crew=(hand("Ada", "pilot", agility=5, expertise=("pilot",)),))
    hurt = replace(COMBAT.fresh(made), lost=1)
    blocks = {block.title: block for block in PAPER.sheet(made, hurt, scene().rulings)}
    rows = [row[:3] for row in blocks["Rolls"].rows]
    assert rows[:2] == [("Attack", "6 gunners", "2d6+9"), ("Defence", "Ada", "3d6+11")]
    track = blocks["Damage"].tracks[0]
    assert (track.full, track.left, [mark.left for mark in track.marks]) == (4, 3, [1, 0])


def test_each_post_has_a_card():
    posts = [card.post for card in PAPER.cards(FRIGATE, COMBAT.fresh(FRIGATE), scene().rulings)]
    assert posts == ["Pilot", "Navigator", "Science", "Gunner", "Engineer", "Medic"]


def test_the_reference_follows_every_ruling():
    usual = scene().rulings
    for ruling in COMBAT.rulings:
        other = usual.put(ruling.key, 20 if ruling.key == "countdown" else not ruling.default)
        assert PAPER.reference(other) != PAPER.reference(usual), ruling.key


def test_zs_35_the_reference_says_whose_mass_the_blast_costs():
    text = repr(PAPER.reference(scene().rulings))
    assert "DV 3 to arm; DV 6 to stop in the first 50 of its 100 rounds" in text
    assert "within 5 hexes loses Integrity equal to the exploding ship" in text


def test_every_figure_reads_back_as_it_was_set():
    battle = fight(design(camouflage=6, megaweapon=True, tractor=6))
    wanted = {"integrity": 2, "outages": ("sensors",), "holds": 1, "recharged": 5, "quarry": 1}
    for key, value in wanted.items():
        battle = with_figure(battle, 0, key, value)
    now = {field.key: field.default for field in BOOK.gm.figures(battle, battle.ships[0])}
    assert {key: now[key] for key in wanted} == wanted


def test_impossible_states_in_a_file_are_flaws():
    assert "Integrity" in BOOK.saving.flaws(with_state(fight(), 0, lost=5))[0]
    assert "own tractor" in BOOK.saving.flaws(with_state(fight(), 0, held_by=(0,)))[0]


def test_zs_26_the_printed_stances_say_that_an_evasive_ship_cannot_attack():
    attack = {row[0]: row[2] for row in reference.stances(scene().rulings).rows}
    assert attack["Evasive"] == attack["Both"] == "cannot attack"


def test_zs_26_the_panel_promises_an_evasive_ship_no_shots():
    battle = scene().altered(0, stance="evasive")
    [rolls] = [b for b in BOOK.display.panel(battle, battle.ships[0]) if b.title == "Rolls"]
    assert {fact.label: fact.value for fact in rolls.facts}["Shots"] == "cannot attack"
