import re
from pathlib import Path

from shipyard_gui.rules.books.zerospace import BOOK
from shipyard_gui.rules.books.zerospace.design.crew import POSTS
from shipyard_gui.rules.books.zerospace.design.fields import CREW_COLUMNS, FIELDS
from shipyard_gui.rules.books.zerospace.design.spec import spec_of
from shipyard_gui.rules.design.classes import WARSHIPS
from shipyard_gui.rules.design.topics import TOPICS
from tests.rules.books.zerospace.scenes import (
    COMBAT,
    FRIGATE,
    design,
    fight,
    hand,
    scene,
    shot,
    values,
    with_state,
)

HERE = Path(__file__).parent
MANUAL = (HERE.parents[3] / "docs" / "zerospace.md").read_text(encoding="utf-8")


def test_zs_05_integrity_follows_mass_unless_it_is_set():
    assert spec_of(design(mass=7)).integrity == 7
    assert spec_of(design(mass=7, integrity=2)).integrity == 2


def test_zs_05_a_refit_keeps_the_damage():
    battle = with_state(fight(), 1, lost=2)
    for mass, health, out in ((8, 0.75, ""), (1, 0, "disabled")):
        ship = BOOK.gm.refit(battle, battle.ships[1], design(mass=mass)).ships[1]
        assert (COMBAT.health(ship), ship.out) == (health, out)


def test_zs_08_the_default_crew():
    fit = spec_of(design(megaweapon=True, tractor=3))
    assert fit.gunners == 8
    assert {post for person in fit.crew for post in person.posts} == set(POSTS) - {"captain"}
    assert {
        (p.agility, p.reason, p.skilled, p.expertise, p.named, p.station, p.breathes, p.zero_g)
        for p in fit.crew
    } == {(3, 3, True, (), True, "bridge", True, False)}


def test_zs_08_one_person_flies_a_fast_attack_craft():
    fit = spec_of(design("Fast attack craft"))
    assert (len(fit.crew), fit.shots) == (1, 1)


def test_zs_08_listed_gunners_take_the_place_of_others():
    fit = spec_of(design(crew=(hand("Ada", "gunner"), hand("Bo", "gunner", "pilot"))))
    assert (fit.gunners, len(fit.crew)) == (6, 6)


def test_zs_45_the_classes():
    rows = re.findall(r"^\| ([A-Z][a-z ]+) \| [\d,+–]+ ((?:\| \d+ ){5})\|$", MANUAL, re.MULTILINE)
    assert len(rows) == len(WARSHIPS) == 11
    for name, figures in rows:
        fit = spec_of(design(name))
        ratings = [fit.computer, fit.engines, fit.defenses, fit.mass, fit.weapons]
        assert ratings == [int(figure) for figure in re.findall(r"\d+", figures)]


def test_a_better_crew_raises_everybody_up_to_ten():
    made = design(crew=(hand("Ada", "pilot", agility=9), hand("Bo", "science")))
    better = BOOK.design.with_crew(made, 2)
    assert values(shot(scene(better, better))) == (11, 16)
    assert spec_of(better).crew[1].reason == 5


def test_faults_name_what_is_odd():
    faults = BOOK.design.faults
    assert faults(FRIGATE) == ()
    assert "only 4 of its 6 shots" in faults(design(gunners=4))[0]
    assert "no gunners" in faults(design(gunners=0))[0]
    assert "megaweapon" in faults(design(weapons=0, megaweapon=True))[0]
    assert "Pilot post" in faults(design(crew=()))[0]
    assert "Ada has expertise" in faults(design(crew=(hand("Ada", expertise=("medic",)),)))[-1]


def test_derived_figures_show_their_sums():
    facts = {fact.label: fact for fact in BOOK.design.derived(FRIGATE)}
    assert facts["Attack roll"].value == "2d6+9"
    assert facts["Attack roll"].help == "2d6 +3 Reason +6 Weapons · ZS-20"
    assert facts["Reach"].value == "medium, 8 hexes"


def test_every_field_is_explained_in_the_form_and_in_the_manual():
    for field in FIELDS:
        assert field.topic in TOPICS and bool(field.formula) == callable(field.default)
    for field in (*FIELDS, *CREW_COLUMNS, *COMBAT.rulings):
        assert field.help and f"**{field.rule}**" in MANUAL
        assert f"`{field.key}`" in MANUAL


def test_every_rule_is_in_the_manual_and_named_by_a_test():
    tests = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    names = "".join(re.findall(r"def (test_\w+)", tests))
    for number in range(1, 51):
        assert f"**ZS-{number:02}**" in MANUAL
        assert f"zs_{number:02}" in names
