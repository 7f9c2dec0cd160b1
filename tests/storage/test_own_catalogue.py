"""Class files and part files."""

import pytest
from msgspec.structs import replace

from shipyard_gui.cli import inputs
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.design.catalogue import catalogue
from shipyard_gui.rules.design.fitting import racks
from shipyard_gui.rules.design.parts import Part, part_of
from shipyard_gui.rules.design.ship import OwnClass, class_of, ship_of, template
from shipyard_gui.rules.values import Refused, Table
from shipyard_gui.storage import files, library
from shipyard_gui.storage.errors import FileError

WASP = class_of(replace(template("Corvette").with_rating("engines", 11), faction="Hive"), "Wasp")


def test_every_weapon_and_module_of_the_catalogue_is_a_part_file(book_id):
    listed = [each for each in catalogue(book_id) if each.field.key in racks(book_id)]
    parts = [part_of(book_id, each.field.key, each.row) for each in listed]
    assert parts and [files.loads(files.dumps(part)) for part in parts] == parts


def test_a_part_leaves_its_gunner_behind():
    assert part_of("greinar", "weapons", Table(name="B2", gunner="Ada")).row == {"name": "B2"}


def test_a_part_typed_by_hand_needs_no_kind_name_or_list():
    part = files.loads('Rules = "Greinar"\nroom = "4"\nBase-AC = -1', "Chaff.toml")
    assert part == Part("greinar", "modules", Table(name="Chaff", room=4, base_ac=-1))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("room = 3", "rules is missing"),
        ('rules = "greinar"\nroom = 3\natack = 1', "Did you mean attack"),
        ('rules = "greinar"\nroom = 3\nshots = 1', 'fits = "weapons"'),
        (
            'rules = "greinar"\nroom = 3\nattack = 99',
            "attack must be a whole number from -20 to 20",
        ),
        ('rules = "zerospace"\nfits = "weapons"', "fits cannot be"),
        ('rules = "exatmo"\nfits = "bombs"\ndamage = "lots"', "damage cannot be"),
        ('rules = "exatmo"\nname = "Gizmo"', 'add kind = "part"'),
        ("room = ", "line 1"),
    ],
)
def test_a_bad_part_is_listed_as_broken_with_the_reason(tmp_path, text, reason):
    (tmp_path / "bad.toml").write_text(text)
    [entry] = library.scan(tmp_path, "part")
    assert (entry.kind, entry.part) == ("part", None) and reason in entry.error


def test_a_class_is_saved_listed_and_copied_into_a_battle(tmp_path):
    files.save(path := tmp_path / "wasp.toml", WASP)
    assert isinstance(files.load(path), OwnClass) and files.load(path) == WASP
    [entry] = library.scan(tmp_path)
    assert entry.kind == "class" and entry.design == ship_of(WASP) == inputs.ship(str(path))
    battle = skirmish("greinar", [[entry.design], [template("Liner")]])
    assert [ship.name for ship in battle.ships] == ["Wasp 1", "Liner 1"]
    assert files.loads(files.dumps(entry.design)).class_name == "Wasp"


def test_a_bad_class_says_why():
    with pytest.raises(FileError, match=r"ratings\.mass must be"):
        files.loads('kind = "class"\nclass = "Tanker"\nratings.mass = 0')


def test_the_command_line_names_a_file_of_the_wrong_kind(tmp_path):
    files.save(path := tmp_path / "gun.toml", part_of("exatmo", "bombs", Table()))
    for read, wanted in ((inputs.ship, "ship"), (inputs.battle, "battle")):
        with pytest.raises(Refused, match=f"is a part, not a {wanted}"):
            read(str(path))


def test_a_folder_is_the_faction_of_ships_that_name_none(tmp_path):
    (inner := tmp_path / "St. Elmo" / "old").mkdir(parents=True)
    files.save(inner / "a.toml", template("Frigate"))
    files.save(inner / "b.toml", ship_of(WASP))
    files.save(tmp_path / "c.toml", template("Frigate"))
    factions = {entry.path.stem: entry.design.faction for entry in library.scan(tmp_path)}
    assert factions == {"a": "St. Elmo", "b": "Hive", "c": ""}
