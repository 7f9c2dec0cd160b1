"""GR-47 and GR-49: the weapon catalogue, default load-outs, and the columns of a weapon."""

from collections.abc import Callable
from typing import Any

from shipyard_gui.rules.design.fields import (
    Choice,
    DiceText,
    Field,
    Figures,
    Kind,
    Listing,
    Number,
    Option,
    Text,
    options,
)
from shipyard_gui.rules.values import Table

BEAM, PROJECTILE, ROCKET, MISSILE = GROUPS = ("beam", "projectile", "rocket", "missile")
MOST_WEAPONS, MOST_RANGE, MOST_AMMO = 40, 200, 9999

_RANGES = ("minimum", "short", "medium", "long")
_KEYS = ("group", "size", "damage", "shots", "reload", "hit", *_RANGES, "ammo", "initiative")
CATALOGUE = {
    model: Table(zip(_KEYS, row, strict=True))
    for model, *row in (
        ("B1", BEAM, 5, "2d6x10", 2, 0, 0, 0, 2, 4, 6, 0, 1),
        ("B2", BEAM, 10, "2d6x20", 2, 0, 0, 0, 3, 6, 9, 0, 2),
        ("B3", BEAM, 15, "2d6x30", 2, 0, 0, 0, 4, 8, 12, 0, 3),
        ("P1", PROJECTILE, 5, "1d10x10", 2, 0, -1, 0, 3, 6, 9, 40, 4),
        ("P2", PROJECTILE, 10, "1d10x20", 2, 0, -1, 0, 4, 8, 12, 40, 5),
        ("P3", PROJECTILE, 15, "1d10x30", 2, 0, -1, 2, 5, 10, 15, 40, 6),
        ("R1", ROCKET, 5, "1d8x10", 3, 0, -2, 0, 2, 4, 0, 45, 4),
        ("R2", ROCKET, 10, "1d8x20", 3, 0, -2, 0, 3, 5, 0, 45, 5),
        ("R3", ROCKET, 15, "1d8x30", 3, 0, -2, 0, 3, 6, 0, 45, 6),
        ("M1", MISSILE, 5, "2d4x50", 1, 1, 0, 0, 5, 10, 15, 6, 7),
        ("M2", MISSILE, 10, "2d4x100", 1, 1, 0, 0, 6, 12, 18, 6, 8),
        ("M3", MISSILE, 15, "2d4x150", 1, 1, 0, 3, 8, 16, 24, 6, 9),
    )
}
_WEIGHTS = {"1": "light", "2": "medium", "3": "heavy"}
_LOAD_OUTS = {
    0: "",
    1: "B1",
    2: "B1 R1",
    4: "B2 P1 M1",
    6: "B2 P2 M2",
    8: "B3 P2 R1 M2",
    10: "B3 P2 R2 M3",
    12: "B3 P3 R3 M3",
    14: "B3 B3 P3 M3 M2",
    16: "B3 B3 P3 M3 M3 M1",
    18: "B3 B3 P3 M3 M3 M3",
    20: "B3 B3 P3 M3 M3 M3 M2",
}


def _row(model: str) -> Table:
    return Table(name=model, model=model)


def load_out(rating: int) -> tuple[Table, ...]:
    """GR-49: an odd rating with no entry adds an M1 to the entry below."""
    models = _LOAD_OUTS[rating] if rating in _LOAD_OUTS else f"{_LOAD_OUTS[rating - 1]} M1"
    return tuple(map(_row, models.split()))


def _named_model(figures: Figures) -> str:
    return next((word for word in figures["name"].upper().split() if word in CATALOGUE), "B1")


def _of_model(key: str) -> Callable[[Figures], Any]:
    return lambda figures: CATALOGUE[figures["model"]][key]


def _column(key: str, label: str, kind: Kind, *, help: str, rule: str) -> Field:
    return Field(
        key, label, kind, default=_of_model(key), help=help, rule=rule, formula="as the {model}"
    )


_MODELS = Choice(
    tuple(
        Option(model, f"{model} {_WEIGHTS[model[1]]} {row['group']}")
        for model, row in CATALOGUE.items()
    )
)
_RANGE = Number(0, MOST_RANGE, "hexes")
WEAPON_LIST = Listing(
    (
        Field(
            "name", "Name", Text(60), default="B1", help="A catalogue model, or a name of your own."
        ),
        Field(
            "model",
            "Model",
            _MODELS,
            default=_named_model,
            help="The catalogue weapon that supplies every figure that you leave alone.",
            rule="GR-47",
            formula="the model in its name, else B1",
        ),
        _column(
            "group",
            "Group",
            Choice(options(*GROUPS)),
            help="Decides its phase, the shield that hinders it, "
            "and whether damage falls with range.",
            rule="GR-22",
        ),
        _column(
            "size", "WS", Number(1, 100), help="Its hull points are VEP × WS / 100.", rule="GR-26"
        ),
        _column(
            "damage", "Damage", DiceText(), help="Dice for each hit, such as 2d6x20.", rule="GR-47"
        ),
        _column("shots", "Shots", Number(1, 12), help="Attack rolls in a round.", rule="GR-23"),
        _column(
            "reload",
            "Reload",
            Number(0, 10, "rounds"),
            help="Rounds lost after firing. One shot and one round is ROF 1/2.",
            rule="GR-23",
        ),
        _column("hit", "Hit", Number(-20, 20), help="Added to its attack rolls.", rule="GR-19"),
        _column(
            "minimum", "Minimum", _RANGE, help="It cannot fire at anything nearer.", rule="GR-20"
        ),
        _column("short", "Short", _RANGE, help="The farthest hex with no penalty.", rule="GR-20"),
        _column(
            "medium", "Medium", _RANGE, help="The farthest hex at −4; 0 for none.", rule="GR-20"
        ),
        _column("long", "Long", _RANGE, help="The farthest hex at −8; 0 for none.", rule="GR-20"),
        _column(
            "ammo", "Ammo", Number(0, MOST_AMMO), help="Shots carried; 0 needs none.", rule="GR-23"
        ),
        _column(
            "initiative",
            "Init",
            Number(0, 20),
            help="In a salvo the lowest fires first.",
            rule="GR-17",
        ),
        Field(
            "gunner",
            "Gunner",
            Text(60),
            default="",
            help="The name of the gunner who serves it. Left empty, the best one does.",
            rule="GR-05",
        ),
    ),
    "weapon",
    MOST_WEAPONS,
    tuple(map(_row, CATALOGUE)),
    reusable=True,
)
