"""Ships entered for one book, and what 1.0.0 meant by names that it did not know."""

import pytest

from shipyard_gui.rules.books.exatmo.design.spec import spec_of
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import files
from shipyard_gui.storage.errors import FileError

TYPED = {
    "exatmo": "[exatmo]\ntonnes = 300\nexatmo_drive = 6\nartillery = [{ name = 'Howitzer' }]",
    "greinar": "[greinar]\nvep = 850\nspeed = 4",
}
OLD = """
software = [{ name = "Fuel Control" }]
grenades = [{ name = "Big Bertha" }]
bombs = [{ name = "Cremator" }]
"""


@pytest.mark.parametrize("book_id", TYPED)
def test_one_books_figures_need_no_class_or_ratings(book_id):
    ship = files.loads(TYPED[book_id])
    assert (ship.made_for, ship.ratings.mass, ship.ratings.engines) == (book_id, 5, 6)
    assert "[ratings]" not in files.dumps(ship)
    assert files.loads(files.dumps(ship)) == ship


@pytest.mark.parametrize("book_id", TYPED)
def test_giving_it_a_rating_keeps_every_figure(book_id):
    ship, fields = files.loads(TYPED[book_id]), book(book_id).design.fields
    for ship_class in ("", "Battleship", "Freighter"):
        assert ship.rated(ship_class).figures(book_id, fields) == ship.figures(book_id, fields)
    rated = ship.with_rating("computer", 9)
    assert (rated.made_for, rated.ratings.computer) == ("", 9)
    assert files.loads(files.dumps(rated)) == rated


def test_it_may_have_figures_under_other_books_too():
    ship = files.loads(TYPED["exatmo"]).with_figure("greinar", "speed", 9)
    assert files.loads(files.dumps(ship)) == ship


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("\n".join(TYPED.values()), "class is missing"),
        ('made_for = "zerospace"', "made_for"),
        ('made_for = "exatmo"\nclass = "Frigate"', "no class"),
        ('made_for = "exatmo"\n[ratings]\nmass = 7', "no class"),
    ],
)
def test_what_cannot_be_is_refused(text, error):
    with pytest.raises(FileError, match=error):
        files.loads(text)


@pytest.mark.parametrize(("number", "months", "dice"), [(1, 19, "5d10"), (2, 28.5, "12d12")])
@pytest.mark.parametrize("in_battle", [False, True])
def test_a_ship_saved_by_1_0_0_gains_nothing_from_its_names(number, months, dice, in_battle):
    if in_battle:
        text = f"""format = {number}
kind = "battle"
rules = "exatmo"
sides = [{{ name = "Red" }}, {{ name = "Blue" }}]
ships = [{{ design = "Old", side = "Red" }}]
[designs.Old]
class = "Frigate"
[designs.Old.exatmo]{OLD}[end]"""
        ship = files.loads(text).battle.ships[0].design
    else:
        ship = files.loads(f'format = {number}\nclass = "Frigate"\n[exatmo]{OLD}')
    spec = spec_of(ship)
    assert (spec.fuel / 28, str(spec.arms["grenades"].damage)) == (months, dice)
    assert str(spec.arms["bombs"].damage) == "60d10"
