"""One list of people for all the books."""

from pathlib import Path
from random import Random

import pytest

from shipyard_gui.rules.crew import people as crew
from shipyard_gui.rules.crew.people import PARTY, Person, people, person, with_party
from shipyard_gui.rules.crew.roster import Roster, crew_of, figures_of, listing
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.rules.values import Refused, Table
from shipyard_gui.storage import files, ship_file

FRIGATE = template("Frigate")


def posts(design, name):
    return dict(person(design, name).posts)


def row(design, book_id, name):
    return next(row for row in figures_of(design, book_id) if row["name"] == name)


def typed(**sections):
    return ship_file.read({"class": "Frigate", **sections})


def test_a_books_posts_are_those_of_its_column(book_id):
    rules = book(book_id).crew
    column = next(each for each in listing(book_id).columns if each.key == rules.posts_column)
    assert [post.key for post in rules.posts] == [option.value for option in column.kind.options]
    assert sorted(sum(rules.party, ())) == sorted(post.key for post in rules.posts)


@pytest.mark.parametrize("ship_class", CLASSES)
def test_a_party_of_four_is_no_fault_and_holds_every_post(book_id, ship_class):
    assert people(template(ship_class)) == ()
    design, rules = with_party(template(ship_class)), book(book_id)
    members = [member for member in crew_of(design, book_id) if member.named]
    assert tuple(member.name for member in members) == people(design) == PARTY
    assert {post for each in members for post in each.posts} == {p.key for p in rules.crew.posts}
    assert rules.design.faults(design) == ()
    assert with_party(design) == design


def test_a_party_of_four_leaves_a_plain_ship_as_good_as_it_was(book_id):
    plain, facts = template("Heavy cruiser"), book(book_id).design.derived
    assert [fact.value for fact in facts(with_party(plain))] == [f.value for f in facts(plain)]


def test_a_party_is_made_of_the_people_already_aboard():
    design = typed(
        zerospace={"crew": [{"name": "Bo", "posts": "gunner"}, {"name": "Ada", "posts": "pilot"}]}
    )
    design = with_party(design)
    assert people(design) == ("Bo", "Ada", "Cog", "Duke")
    assert posts(design, "Ada") == {
        "zerospace": ("pilot", "navigator"),
        "greinar": ("pilot",),
        "exatmo": ("pilot",),
    }


def test_people_listed_under_one_book_change_no_figure_of_another():
    design = typed(greinar={"crew": [{"name": "Echo", "roles": "pilot"}]})
    assert people(design) == ("Echo",)
    for book_id in ("zerospace", "exatmo"):
        assert figures_of(design, book_id) == figures_of(FRIGATE, book_id)
        assert figures_of(crew.renamed(design, "Echo", "Ada"), book_id) == figures_of(
            FRIGATE, book_id
        )


def test_a_first_post_is_taken_under_every_book_and_later_ones_under_one():
    design = crew.with_post(crew.with_person(FRIGATE, Person("Ada")), "greinar", "Ada", "pilot")
    assert posts(design, "Ada") == dict.fromkeys(MODULES, ("pilot",))
    assert row(design, "exatmo", "Ada")["piloting"] == 2  # as the hand whom she relieved
    assert Roster(design, "exatmo").place_of("Pilot") is None
    design = crew.with_post(design, "greinar", "Ada", "gunner")
    assert posts(design, "Ada")["greinar"] == ("pilot", "gunner")
    assert posts(design, "Ada")["exatmo"] == ("pilot",)


def test_a_hand_who_is_given_a_name_is_aboard_under_every_book():
    design = crew.with_hand_named(FRIGATE, "zerospace", 0, "Ada")
    assert posts(design, "Ada") == {
        "zerospace": ("pilot", "navigator"),
        "greinar": ("pilot",),  # or she would have −20 to both skills
        "exatmo": ("pilot",),
    }


def test_when_everybody_has_left_the_default_crew_is_back():
    design = with_party(FRIGATE)
    for name in PARTY:
        design = crew.without_person(design, name)
        assert not any(book(book_id).design.faults(design) for book_id in MODULES)
    assert design == FRIGATE


def test_a_name_changes_under_every_book_and_on_the_weapon_that_gives_it():
    design = with_party(typed(greinar={"weapons": [{"gunner": "Gunner"}]}))
    design = crew.renamed(design, "Bolt", "Flint")
    assert people(design) == ("Ace", "Flint", "Cog", "Duke")
    assert design.section("greinar")["weapons"] == (Table(gunner="Flint"),)
    assert crew.without_person(design, "Flint").section("greinar")["weapons"] == (Table(),)


def test_two_books_people_become_one_when_they_are_given_one_name():
    design = typed(zerospace={"crew": [{"name": "Bob"}]}, exatmo={"crew": [{"name": "Robert"}]})
    assert people(crew.renamed(design, "Bob", "Robert")) == ("Robert",)


@pytest.mark.parametrize(("name", "why"), [("", "a name"), ("Ace", "already"), ("Medic", "hand")])
def test_a_name_that_would_lose_somebody_is_refused(name, why):
    with pytest.raises(Refused, match=why):
        crew.renamed(with_party(FRIGATE), "Bolt", name)


def test_somebody_moves_to_another_ship_with_the_skills_that_they_had():
    source = with_party(typed(zerospace={"crew_agility": 6}, greinar={"skill": 90}))
    left = crew.without_person(source, "Ace")
    joined = crew.with_person(template("Corvette"), crew.person(source, "Ace"))
    assert (people(left), people(joined)) == (PARTY[1:], ("Ace",))
    assert posts(joined, "Ace") == posts(source, "Ace")
    for book_id, key, value in (("zerospace", "agility", 6), ("greinar", "pilot", 90)):
        assert row(joined, book_id, "Ace")[key] == value


def advanced(design, name, grades):
    for book_id in MODULES:
        roster = Roster(design, book_id)
        if (place := roster.place_of(name)) is not None:
            design = roster.advanced(place, grades).design
    return design


def test_somebody_advances_a_grade_at_their_own_posts():
    design = advanced(with_party(FRIGATE), "Bolt", 1)
    assert (
        row(design, "zerospace", "Bolt")["reason"],
        row(design, "exatmo", "Bolt")["gunnery"],
    ) == (4, 1)
    bolt = row(design, "greinar", "Bolt")
    assert (bolt["gunner_bonus"], bolt["navigate"], bolt["pilot"]) == (2, 70, 60)


def test_a_replacement_takes_the_posts_and_not_the_skills():
    before = advanced(with_party(FRIGATE), "Bolt", 2)
    design = crew.replaced(before, "Bolt", Person("Pip"))
    assert people(design) == ("Ace", "Pip", "Cog", "Duke")
    assert posts(design, "Pip") == posts(before, "Bolt")
    assert row(design, "zerospace", "Pip")["reason"] == 3


def test_a_full_crew_refuses_one_more():
    design = typed(exatmo={"crew": [{"name": f"Marine {n}"} for n in range(40)]})
    with pytest.raises(Refused, match="at most 40"):
        crew.with_person(design, Person("Ada"))


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_to_a_crew_the_ship_is_saved_whole(seed):
    random = Random(seed)
    design = files.load(
        random.choice(sorted(Path(__file__).parents[2].glob("format1/*-ship.toml")))
    )
    for number in range(25):
        book_id, name = random.choice(list(MODULES)), random.choice(people(design) or ["Ada"])
        post = random.choice(book(book_id).crew.posts).key
        operation, *arguments = random.choice(
            [
                (crew.with_person, Person(f"New {number}")),
                (crew.without_person, name),
                (crew.renamed, name, f"Renamed {number}"),
                (advanced, name, random.choice([-30, 1, 30])),
                (crew.with_post, book_id, name, post),
                (with_party,),
            ]
        )
        design = operation(design, *arguments)
        assert ship_file.read(ship_file.write(design)) == design
