"""Every book does the same job in the same file, under the same name."""

from importlib import import_module
from pathlib import Path

import pytest

from shipyard_gui.rules.registry import MODULES, book

pytestmark = pytest.mark.parametrize("book_id", MODULES)  # not the one-file book of the tests

# Each module of the skeleton, with the names that it must define. A book may add topics of its own.
SKELETON = {
    "state": ("State", "Shared", "Ship", "Battle", "fresh"),
    "rulings": ("RULINGS",),
    "crew": (),
    "gm": (),
    "secrets": (),
    "missions": (),
    "repairs": (),
    "saving": (),
    "design.fields": ("BOOK_ID", "FIELDS"),
    "design.crew": (),
    "design.spec": ("Spec", "spec_of"),
    "design.designer": (),
    "combat.combat": (),
    "combat.condition": ("Condition", "condition_of"),
    "combat.round": ("NewRound",),
    "combat.initiative": ("Initiative",),
    "combat.orders": (),
    "combat.settings": (),
    "combat.movement": (),
    "combat.attacks": ("attack_rolls", "volley"),
    "combat.damage": ("harm",),
    "combat.ending": ("health", "check_ending", "end_if_won"),
    "bot.captain": ("choose_order",),
    "bot.estimates": (),
    "bot.helm": ("choose_move",),
    "display.board": (),
    "display.panel": ("panel", "lasting_effects"),
    "display.tracks": (),
    "display.paper": (),
    "display.sheet": ("sheet",),
    "display.cards": ("cards",),
    "display.reference": ("page",),
}
HOMES = {
    "design": "design.designer",
    "combat": "combat.combat",
    "gm": "gm",
    "secrets": "secrets",
    "missions": "missions",
    "repairs": "repairs",
    "saving": "saving",
    "display": "display.board",
    "paper": "display.paper",
    "bot": "bot.captain",
    "crew": "crew",
}


@pytest.mark.parametrize("module", SKELETON)
def test_a_book_has_every_module_of_the_skeleton(book_id, module):
    found = vars(import_module(f"{MODULES[book_id]}.{module}"))
    assert [name for name in SKELETON[module] if name not in found] == []


def test_each_part_of_a_book_comes_from_its_own_module(book_id):
    homes = {part: getattr(book(book_id), part).__module__ for part in HOMES}
    assert homes == {part: f"{MODULES[book_id]}.{home}" for part, home in HOMES.items()}


def test_a_books_own_topics_lie_inside_the_four_folders(book_id):
    folder = Path(import_module(MODULES[book_id]).__file__).parent
    top = {path.relative_to(folder).parts[0].removesuffix(".py") for path in folder.rglob("*.py")}
    assert top - {"__init__"} == {module.split(".")[0] for module in SKELETON}
