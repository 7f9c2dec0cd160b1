import re
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from shipyard_gui.play.copies import copy_of
from shipyard_gui.play.state import Play
from shipyard_gui.printing import output
from shipyard_gui.printing.maps import Area
from shipyard_gui.printing.mat import tiles
from shipyard_gui.printing.pack import PARTS, Options, all_pages, pack_sections
from shipyard_gui.printing.paper import MM, named_paper
from shipyard_gui.printing.records import board_poster
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle.scenario import new_battle, skirmish, with_ships
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.books.exatmo.state import fresh
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.registry import book
from shipyard_gui.rules.values import Refused, Table
from tests.commands import begin
from tests.playing import random_plays
from tests.printing.pdfs import A4, evening, named, packed, with_battle, with_ship
from tests.tinybook import Holes


def titles(now, **options):
    return [page.title for page in all_pages(pack_sections(now, Options(**options), A4))]


def test_the_pack_has_every_part_and_each_can_be_had_alone(darts):
    now = begin(evening(darts), 1)
    assert titles(now) == [
        *("Kestrel", "Jackal", "Crew cards", "Roster · Where we stopped · Counters", "Range ruler"),
        *("Hex mat, tile A1", "Hex mat, tile A2", "Darts at a glance"),
    ]
    assert [title for part in PARTS for title in titles(now, parts={part})] == [
        title for shared in titles(now) for title in shared.split(" · ")
    ]


def test_a_pack_for_two_ships_has_no_page_that_is_nearly_empty(book_id):
    pages = all_pages(pack_sections(evening(book_id), Options(PARTS.keys() - {"cards"}), A4))
    assert sum(page.body.height < A4.height / 3 for page in pages if page.body) <= 1


def test_a_battle_with_no_ships_has_a_pack(book_id, tmp_path):
    assert packed(Play(new_battle(book_id)), tmp_path).has("Roster")


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_a_battle_prints_at_any_point(book_id, seed, players, tmp_path):
    *_, now = islice(random_plays(book_id, Random(seed), meddling=0.3), 30)
    pdf = packed(now, tmp_path, "sheets", "roster", "stopped", players=players)
    assert all(pdf.has(ship.name) for ship in copy_of(now, players).battle.ships if ship.on_board)


def test_sheets_show_present_damage_or_are_blank(darts, tmp_path):
    now = with_ship(evening(darts), 0, state=Holes(3))
    assert packed(now, tmp_path, "sheets").has("Hull 1 of 4")
    assert not packed(now, tmp_path, "sheets", blank=True).has("1 of 4")


def test_small_craft_go_several_to_a_page(book_id, tmp_path):
    now = evening(book_id, theirs=[template("Fast attack craft")] * 6)
    pdf = packed(now, tmp_path, "sheets")
    assert len(pdf.pages) <= 1 + 3
    assert all(pdf.has(ship.name) for ship in now.battle.ships)
    assert len(titles(now, parts={"sheets"}, share_pages=False)) == 7


def test_every_post_has_a_card(book_id, tmp_path):
    now = evening(book_id)
    pdf = packed(now, tmp_path, "cards", players=True)
    for card in book(book_id).paper.cards(
        now.battle.ships[0].design, now.battle.ships[0].state, now.battle.rulings
    ):
        assert pdf.has(f"{card.post} {card.who * (card.who != card.post)} Kestrel")


def test_the_gms_ships_get_cards_when_asked_and_sisters_share_them(darts, tmp_path):
    now = evening(darts, theirs=[template("Corvette")] * 3)
    assert not packed(now, tmp_path, "cards").has("Corvette")
    assert packed(now, tmp_path, "cards", all_cards=True).has("Corvette 1 and 2 sister ships")


def test_a_ship_that_a_bot_flies_for_the_players_gets_no_cards(darts, tmp_path):
    battle = with_ships(evening(darts).battle, template("Freighter"), 0)
    now = Play(battle.put(replace(battle.ships[-1], bot=True)))
    assert packed(Play(battle), tmp_path, "cards").has("Freighter")
    assert not packed(now, tmp_path, "cards").has("Freighter")
    assert packed(now, tmp_path, "cards", all_cards=True).has("Freighter")


def test_where_we_stopped_has_the_round_the_order_and_the_hexes(darts, tmp_path):
    now = with_battle(begin(evening(darts), 1), order=(1, 0), round=3)
    pdf = packed(now, tmp_path, "stopped")
    assert pdf.has("Round 3 · Kestrel to act")
    assert re.search(r"1 Jackal Orange 26,15 .* 2 \(to act\) Kestrel Blue 14,15", pdf.text)


def test_where_we_stopped_has_lasting_effects(darts, tmp_path, monkeypatch):
    monkeypatch.setattr(book(darts).display, "effects", lambda _, ship: ("Dazed",) * ship.id)
    assert packed(evening(darts), tmp_path, "stopped").has("Lasting effects Jackal Dazed")


def test_ships_very_far_apart_still_fit_the_page(darts, tmp_path):
    now = with_ship(with_ship(evening(darts), 0, at=(-9999, 0)), 1, at=(9999, -40))
    assert len(packed(now, tmp_path, "stopped").pages) == 1
    assert len(titles(now, parts={"mat"})) < 30


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_the_reference_is_one_page_with_every_ruling(book_id, size, tmp_path):
    pdf = packed(evening(book_id), tmp_path, "reference", paper=named_paper(size))
    assert len(pdf.pages) == 1
    assert all(pdf.has(field.label) for field in book(book_id).combat.rulings)


def test_the_reference_has_this_battles_rulings(darts, tmp_path):
    now = with_battle(evening(darts), rulings=Table(reach=9))
    assert packed(now, tmp_path, "reference").has("9 hexes")


@pytest.mark.parametrize("hex_mm", [25, 25.4])
@pytest.mark.parametrize("paper", [A4, named_paper("letter", (30, 5, 9, 41))], ids=["a4", "uneven"])
def test_the_mat_numbers_each_hex_once_at_true_size(darts, hex_mm, paper, tmp_path):
    area = Area(-3, -2, 19, 13)
    pdf = packed(evening(darts), tmp_path, "mat", paper=paper, area=area, hex_mm=hex_mm)
    numbers = [s for page in pdf.pages for s in page if re.fullmatch(r"-?\d+,-?\d+", s.text)]
    assert sorted(s.text for s in numbers) == sorted(map(hexes.label, area))
    at = {s.text: ((s.left + s.right) / 2 / MM, s.baseline / MM) for s in numbers}
    assert at["0,5"][1] - at["0,0"][1] == pytest.approx(5 * hex_mm, abs=0.05)
    assert at["2,0"][0] - at["0,0"][0] == pytest.approx(3**0.5 * hex_mm, abs=0.05)
    assert at["1,0"][1] - at["0,0"][1] == pytest.approx(hex_mm / 2, abs=0.05)
    assert pdf.has("Tile A1 · joins A2 right, B1 below")
    ruler = {s.text: (s.left + s.right) / 2 / MM for s in pdf.pages[0] if s.size == 9}
    assert ruler["5"] - ruler["0"] == pytest.approx(5 * hex_mm, abs=0.05)


def test_tiles_cover_the_mat_with_no_gap_or_overlap():
    area, size = Area(3, 4, 30, 25), 25 * MM / 3**0.5
    covered = sum(tile.window.width() * tile.window.height() for tile in tiles(area, 25, A4))
    assert covered == pytest.approx(area.bounds(size).width() * area.bounds(size).height())


def test_a_mat_beyond_the_limit_is_refused():
    with pytest.raises(Refused, match="1 to 60 hexes"):
        tiles(Area(0, 0, 61, 5), 25, A4)


def secretive(book_id, secret, far, ambusher, weapons):
    enemy = named("Corvette", "Jackal", notes=secret).with_rating("weapons", weapons)
    now = evening(book_id, theirs=[enemy, named(ambusher, f"Lurker {secret}")])
    now = with_ship(with_ship(now, 2, hidden=True, at=(far, 3)), 0, note=secret)
    return with_battle(now, notes=secret, markers=(Marker("planet", (far, 6), secret, 1, True),))


def test_changing_a_secret_changes_nothing_in_the_players_pack(book_id, tmp_path):
    one = secretive(book_id, "Treachery", 20, "Destroyer", 4)
    other = secretive(book_id, "Mutiny", 45, "Dreadnought", 11)
    first, second = (packed(now, tmp_path, players=True) for now in (one, other))
    for ours, theirs in zip(first.reader.pages, second.reader.pages, strict=True):
        assert ours.get_contents().get_data() == theirs.get_contents().get_data()
    assert first.has("Jackal")
    assert not first.has("Lurker")
    assert not first.has("Treachery")
    assert titles(one, players=True, parts={"sheets"}) == ["Kestrel"]
    boards = [output.picture(board_poster(copy_of(now)), 40) for now in (one, other)]
    assert boards[0] == boards[1]


def test_the_gms_pack_has_the_secrets_but_not_on_the_mat(darts, tmp_path):
    now = secretive(darts, "Treachery", 20, "Destroyer", 4)
    assert packed(now, tmp_path, "roster").has("GM's notes Treachery")
    assert packed(now, tmp_path, "stopped").has("Lurker")
    assert not packed(now, tmp_path, "mat").has("Treachery")
    shown = with_battle(now, markers=(replace(now.battle.markers[0], hidden=False),))
    assert packed(shown, tmp_path, "mat").has("Treachery")


def test_players_get_enemy_sheets_when_the_gm_shows_figures(darts):
    now = with_battle(evening(darts), show_figures=True)
    assert titles(now, players=True, parts={"sheets"}) == ["Kestrel", "Jackal"]


def test_the_gms_picture_is_on_the_sheet_and_the_counter(darts, tmp_path):
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(0xCC2200)
    now = evening(darts, [named("Frigate", "Kestrel", picture=output.encoded(image, "PNG"))])
    pages = packed(now, tmp_path, "sheets", "counters").reader.pages
    assert [len(page["/Resources"].get("/XObject", ())) for page in pages] == [1, 0, 1]


def test_ex_54_a_book_with_no_map_gets_declaration_slips_and_no_mat_or_ruler():
    now = begin(evening("exatmo"), 1)
    assert set(titles(now, parts=frozenset({"mat"}))) == {"Slips"}
    slip = book("exatmo").paper.slip(
        template("Frigate"), fresh(template("Frigate")), now.battle.rulings
    )
    rows = dict(slip.blocks[0].rows)
    assert list(rows) == [
        *("Turn", "ECM", "Control", "Shields", "Artillery", "Grenades", "Bombs"),
        *("Close in", "Course", "Repair"),
    ]
    assert rows["Bombs"].split() == ["missiles", "/", "mines", "/", "hold"]


def test_craft_that_have_yet_to_fly_have_boxes_and_each_wing_a_counter(book_id, tmp_path):
    ark = named("Carrier", "Ark", craft=(Craft(named("Fast attack craft", "Gnat"), 12),))
    now = Play(skirmish(book_id, [[ark], [template("Frigate")]]))
    assert "Small craft of Blue" in titles(now, parts={"sheets"}, players=False)
    counters = packed(now, tmp_path, "counters", players=False).text
    assert "Gnat 1's wing" in counters and "Gnat 7's wing" in counters and "Gnat 2" not in counters


def test_the_players_roster_explains_their_own_goals_alone(book_id, tmp_path):
    now = with_battle(evening(book_id), goals=(Goal(0, "capture"), Goal(1, "protect")))
    pdf = packed(now, tmp_path, "roster", players=True)
    assert pdf.has("Each must be taken whole") and not pdf.has("None may be lost")
