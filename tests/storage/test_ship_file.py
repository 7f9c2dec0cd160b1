from random import Random

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from shipyard_gui.rules import registry
from shipyard_gui.rules.design.classes import CLASSES, Ratings
from shipyard_gui.rules.design.fields import (
    Choice,
    Choices,
    DiceText,
    Field,
    Listing,
    Option,
    Text,
    options,
)
from shipyard_gui.rules.design.ship import Design, template
from shipyard_gui.storage import bulk, files, packing
from shipyard_gui.storage.errors import Fault, FileError
from shipyard_gui.storage.figures import read_figures
from tests.filing import PNG, refusal
from tests.playing import random_design

KESTREL = """\
format = 1
name = "Kestrel"
class = "Frigate"
notes = "Fast picket of the outer fleet"

[ratings]
engines = 7

[zerospace]
point_defense = true
camouflage = 6

[greinar]
vep = 1000
plating = 1200
mc = 2
base_ac = 9
deflection_class = 2
missile_shield_class = 1
ars_class = 3

[exatmo]
computer_level = 4
exatmo_drive = 6
hull_ar = 1100
ecm_units = 2
fuel_months = 10
"""
FRIGATE = 'class = "Frigate"\n'


def test_the_class_supplies_any_rating_left_out():
    kestrel = files.loads(KESTREL)
    assert kestrel.ratings == Ratings(4, 7, 6, 4, 6)
    assert kestrel.section("zerospace") == {"point_defense": True, "camouflage": 6}


def test_all_five_ratings_are_written_and_of_the_rest_only_what_was_set():
    expected = tomli.loads(KESTREL) | {"format": 2, "kind": "ship"}
    expected["ratings"] = {"computer": 4, "engines": 7, "defenses": 6, "mass": 4, "weapons": 6}
    assert tomli.loads(files.dumps(files.loads(KESTREL))) == expected


def test_five_ratings_need_no_class_but_four_do():
    four = "[ratings]\ncomputer = 0\nengines = 1\ndefenses = 2\nmass = 3\n"
    assert files.loads(four + "weapons = 20") == Design("Unnamed ship", "", Ratings(0, 1, 2, 3, 20))
    assert "class is missing" in refusal(four) and refusal(four).endswith("weapons.")


def test_a_ship_with_no_name_takes_its_files_or_its_classes():
    assert files.loads(FRIGATE, "fleet/Night Heron.toml").name == "Night Heron"
    assert files.loads(FRIGATE).name == "Frigate"


def test_a_book_is_imported_only_for_its_section(monkeypatch):
    monkeypatch.setitem(registry.MODULES, "absent", "no.such.module")
    assert files.loads(files.dumps(files.loads(KESTREL))).name == "Kestrel"


def test_a_byte_order_mark_crlf_and_an_odd_path_give_the_same_ship(tmp_path):
    text = KESTREL.replace('"Fast picket of the outer fleet"', '"""\nFast\npicket"""')
    path = tmp_path / "Флот [1] & {x} 100%" / "KESTREL.TOML"
    path.parent.mkdir()
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert files.load(path) == files.loads(text)


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ('"Frigate"', '" fRIGATE "'),
        ("[ratings]", "[Ratings]"),
        ("[zerospace]", "[ZeroSpace]"),
        ("point_defense = true", "Point-Defense = true"),
        ("point_defense = true", '"point defense" = "yes"'),
        ("engines = 7", 'engines = "7"'),
        ("engines = 7", "engines = 7.0"),
        ("format = 1\n", ""),
        ("format = 1", 'Format = "1"'),
    ],
)
def test_other_spellings_give_the_same_ship(plain, typed):
    assert files.loads(KESTREL.replace(plain, typed)) == files.loads(KESTREL)


def test_a_class_may_be_in_any_capitals():
    assert files.loads('class = "heavy CRUISER"') == template("Heavy cruiser")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[ratings]\nmass = 4\nMass = 5", 'ratings.mass is given twice, as "mass" and "Mass"'),
        ("[zerospace]\nPoint-Defense = true\npoint_defense = true", "given twice"),
        ("[ratings]\n[Ratings]", "ratings is given twice"),
        ("format = 1\nFORMAT = 1", "format is given twice"),
        ("[ratings]\nmass = 4\nmass = 4", "line 4: this is given twice"),
        (
            "[ratings]\ndefences = 3",
            "defences is not a key that Shipyard knows. Did you mean defenses?",
        ),
        ("[ratings]\narmor = 3", "armor is not a key that Shipyard knows. Did you mean defenses?"),
        ("armor = 3", "Did you mean defenses, under [ratings]?"),
        ("[greinar]\narmor = 3", "Did you mean plating?"),
        ("[exatmo]\narmor = 3", "Did you mean hull_ar?"),
        ("[ratings]\nzzz = 3", "The keys here are: computer, engines, defenses, mass, weapons."),
        ("[zerospase]", "Did you mean zerospace?"),
        ("mass = 4", "It belongs under [ratings]"),
        ("[ratings]\nname = 'Kestrel'", "It belongs at the top"),
        ("[zerospace]\nvep = 100", "It belongs under [greinar]"),
        ("[[weapons]]", "It belongs under [ratings] or [[greinar.weapons]]"),
        ("[greinar]\nweapons = 6", "must be a list, not 6"),
        ("ratings = 4", "ratings must be a table of keys, not 4"),
        ("name = 1701", "name must be text in quotes"),
        ('name = "a\\tb"', "name may not hold a tab"),
        ('notes = "a\\u001b[2J"', "notes may not hold a control character (U+001B)"),
        (f'name = "{"a" * 201}"', "at most 200 characters"),
        ("[zerospace]\npoint_defense = 2", "must be true or false, not 2"),
        ('[picture]\nbase64 = "aGVsbG8="', "PNG or JPEG"),
        ("[picture]\nbase64 = 7", "PNG or JPEG"),
        ("format = 0", "format must be from 1 to 2"),
        ("name = “Kestrel”", 'line 2: curly quotes: use straight ones, like "this".\n    name = “'),
        ('name = "Kestrel”\n', "line 2: curly quotes"),
        ("name = Kestrel", "line 2: text needs quotes"),
        ("name: Kestrel", "write key = value"),
        ('name = "Kestrel\n', "a quote is never closed"),
        ("[zerospace]\npoint_defense = True", "line 3: write true or false"),
        ("[greinar]\nvep = 1,000", "without commas"),
        ("```", "line 2: a code fence"),
    ],
)
def test_a_mistake_is_named(text, words):
    assert words in refusal(FRIGATE + text)


def test_a_misspelt_class_gets_the_nearest():
    assert 'class cannot be "Frigat". Did you mean "Frigate"?' in refusal('class = "Frigat"')


@pytest.mark.parametrize(
    "value",
    ["4.5", "-1", "0", "21", "true", "nan", "inf", '"four"', "[4]", "2027-01-02", "1e300"],
)
def test_a_bad_number_gets_its_key_and_what_is_allowed(value):
    error = refusal(f"{FRIGATE}[ratings]\nmass = {value}")
    assert "ratings.mass must be a whole number from 1 to 20, not " in error


@pytest.mark.parametrize("form", ["{}", "-{}", "0x{}", '"{}"'])
def test_so_does_one_of_5000_digits(form):
    error = refusal(f"{FRIGATE}[ratings]\nmass = {form.format('7' * 5000)}")
    assert "ratings.mass must be a whole number from 1 to 20" in error and len(error) < 200


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (FRIGATE.encode("utf-16"), "not UTF-8"),
        (FRIGATE.encode("utf-16-le"), "not UTF-8"),
        (f'{FRIGATE}name = "Bélier"'.encode("latin-1"), "line 2 is not UTF-8"),
        (f"```toml\n{FRIGATE}```".encode(), "line 1: a code fence"),
        (b'class = "Frigate"\rname = "x"', "line ends"),
        (b"", "it is empty"),
        (b"# nothing\n\n", "it is empty"),
        (b'[project]\nname = "x"\n[tool.ruff]', "not a Shipyard ship or battle"),
        (b'name = "worker"\nmain = "index.js"', "not a Shipyard ship or battle"),
        (b'format = 99\nhull = "new"', "made by a newer Shipyard"),
    ],
)
def test_a_file_that_is_no_ship_says_why(content, words, tmp_path):
    path = tmp_path / "odd.toml"
    path.write_bytes(content)
    with pytest.raises(FileError, match=words):
        files.load(path)
    assert path.read_bytes() == content


def test_a_missing_file_or_a_folder_says_so(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        files.load(tmp_path / "gone.toml")
    with pytest.raises(FileError, match="Cannot open"):
        files.load(tmp_path)


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 10**5, "a = " + "{a = " * 10**5, "a." * 10**5 + "a = 1"], ids=len
)
def test_absurd_nesting_is_refused(text):
    assert "nested too deeply" in refusal(FRIGATE + text)


def test_a_file_over_32_mb_is_refused_unparsed(tmp_path):
    path = tmp_path / "vast.toml"
    with path.open("wb") as file:
        file.truncate(2**30)
    with pytest.raises(FileError, match="over 32 MB"):
        files.load(path)


GUNS = (
    Field("name", "Name", Text(), ""),
    Field("damage", "Damage", DiceText(), "1d6"),
    Field("grade", "Grade", Choice((Option(0, "None"), Option(2, "Fine"))), 0),
    Field("arcs", "Arcs", Choices(options("fore", "port side", "aft")), ()),
)
ARMED = (Field("guns", "Guns", Listing(GUNS, "gun", most=2), ()),)


def test_rows_and_choices_are_read_as_people_type_them():
    rows = [{"Grade": "2", "arcs": ["AFT", "Port-side", "aft"]}, {"grade": "none", "arcs": "fore"}]
    assert read_figures(ARMED, {"guns": rows}, ())["guns"] == (
        {"grade": 2, "arcs": ("port side", "aft")},
        {"grade": 0, "arcs": ("fore",)},
    )


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([{}, {"damage": "9999d9999"}], 'guns[1].damage cannot be "9999d9999". It must be dice'),
        ([{"grade": False}], "guns[0].grade cannot be false. The choices are: 0, 2"),
        ([{"arcs": ["for"]}], 'Did you mean "fore"?'),
        ([{}] * 3, "at most 2 rows"),
        ({"name": "Laser"}, "head each row [[book.guns]]"),
    ],
)
def test_a_bad_row_is_named(rows, words):
    with pytest.raises(Fault) as caught:
        read_figures(ARMED, {"guns": rows}, ("book",))
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"name": "a\0b"}, "control character"),
        ({"name": "half \ud83d"}, "control character"),
        ({"notes": "a" * 20_001}, "at most 20,000"),
        ({"ratings": Ratings(0, 0, 0, 0, 0)}, "ratings.mass"),
        ({"picture": PNG + Random(0).randbytes(2**20)}, "over 1 MB"),
    ],
)
def test_what_would_not_open_is_not_saved(change, words, tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "MOST_BYTES", 2**20)
    monkeypatch.setattr(packing, "MOST_BYTES", 2**20)
    with pytest.raises(FileError, match=f"Cannot save .*{words}"):
        files.save(tmp_path / "ship.toml", replace(template("Frigate"), **change))
    assert not list(tmp_path.iterdir())


def test_any_design_survives_save_and_load(book_id):
    random = Random(0)
    for _ in range(60):
        design = random_design(book_id, random)
        again = files.loads(files.dumps(design))
        assert again == design and hash(again) == hash(design)


PRINTABLE = st.characters(exclude_categories=("Cc", "Cs"))


@given(
    st.text(PRINTABLE, max_size=200),
    st.sampled_from(["", *CLASSES]),
    st.text(PRINTABLE | st.sampled_from("\n\t\"'\\ ")),
    st.sampled_from([b"", PNG]),
)
def test_any_name_notes_and_picture_survive(name, ship_class, notes, picture):
    design = Design(name, ship_class, Ratings(0, 20, 3, 1, 5), notes, picture=picture)
    assert files.loads(files.dumps(design).encode()) == design
