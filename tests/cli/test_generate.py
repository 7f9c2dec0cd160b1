"""`generate`, and the sheet of what it writes."""

from pypdf import PdfReader

from shipyard_gui.cli import main
from shipyard_gui.printing.paper import named_paper
from shipyard_gui.printing.sheets import design_pages
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import files


def test_one_seed_writes_the_ship_that_the_window_rolls(tmp_path, capsys):
    path = tmp_path / "out.toml"
    assert main(["generate", "--rules", "exatmo", "--seed", "7", "--rolls", "-o", str(path)]) == 0
    assert files.load(path) == book("exatmo").design.roll_ship(7).design
    assert "Computer level" in capsys.readouterr().out


def test_with_no_seed_it_says_which_it_used(tmp_path, capsys):
    assert main(["generate", "-o", str(path := tmp_path / "out.toml")]) == 0
    seed = int(capsys.readouterr().out.split()[-1])
    assert files.load(path) == book("exatmo").design.roll_ship(seed).design


def test_a_book_with_no_tables_is_refused(tmp_path, capsys):
    assert main(["generate", "--rules", "greinar", "-o", str(tmp_path / "out.toml")]) == 1
    assert "--rules exatmo" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_its_sheet_shows_ratings_only_under_another_book(qapp):
    ship = book("exatmo").design.roll_ship(7).design

    def has_ratings(book_id):
        return "Defenses" in design_pages(ship, book_id, named_paper("a4"))[0].drawing.strings()

    assert (has_ratings("exatmo"), has_ratings("zerospace")) == (False, True)


def test_sheet_takes_the_book_that_a_ship_is_made_for(qapp, tmp_path):
    ship, pdf = tmp_path / "out.toml", tmp_path / "out.pdf"
    main(["generate", "--seed", "7", "-o", str(ship)])
    assert main(["sheet", str(ship), "-o", str(pdf)]) == 0
    assert "Exatmo" in PdfReader(pdf).pages[0].extract_text()


def test_it_replaces_a_ship_and_no_other_kind_of_file(tmp_path, capsys):
    path, text = tmp_path / "out.toml", 'format = 2\nkind = "class"\nclass = "Frigate"\n'
    path.write_text(text)
    assert main(["generate", "-o", str(path)]) == 1
    assert "is not a ship" in capsys.readouterr().err and path.read_text() == text
    path.unlink()
    assert [main(["generate", "-o", str(path)]) for _ in range(2)] == [0, 0]


def test_points_takes_its_book_and_a_slip_in_its_name_is_put_right(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["points", "kestrel"]) == 1
    assert "The classes are" in capsys.readouterr().err
    main(["generate", "--seed", "7", "-o", "kestrel.toml"])
    assert main(["points", "kestrel"]) == 1
    assert 'Did you mean "kestrel.toml"?' in capsys.readouterr().err
    assert main(["points", "kestrel.toml"]) == 0
    assert "under Exatmo rules" in capsys.readouterr().out
