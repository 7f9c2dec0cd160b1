"""The six ways in which a ship fires its weapons (EX-06, EX-29 to EX-34)."""

from typing import Literal

from msgspec import Struct

from .armoury import TABLES

TYPES = tuple(TABLES)  # the systems that hold a weapon
NAVAL_FACTOR = 3

WeaponKey = Literal["artillery", "mini-missiles", "mini-mines", "missiles", "mines", "naval"]


class Weapon(Struct, frozen=True, eq=False):
    """Compared by identity, so that it is a cheap key for caches."""

    key: WeaponKey
    title: str
    shot: str
    system: str
    step: int
    rule: str
    counters: tuple[WeaponKey, ...] = ()  # the heaviest first
    per_level: int = 0  # shots for each computer level; 0 for a single shot
    near: int = 0  # a miss with this natural roll or more still damages
    spotted_on: int = 0  # the die that a lookout must match; only mines have one


ARTILLERY = Weapon(
    key="artillery",
    title="Artillery",
    shot="Artillery",
    system="artillery",
    step=3,
    rule="EX-29",
    counters=("mini-missiles", "missiles", "artillery"),
)
MINI_MISSILES = Weapon(
    key="mini-missiles",
    title="Mini-missiles",
    shot="Mini-missile",
    system="grenades",
    step=5,
    rule="EX-31",
    counters=("missiles", "artillery"),
    per_level=3,
)
MINI_MINES = Weapon(
    key="mini-mines",
    title="Mini-mines",
    shot="Mini-mine",
    system="grenades",
    step=5,
    rule="EX-34",
    counters=("missiles", "artillery"),
    per_level=5,
    spotted_on=1000,
)
MISSILES = Weapon(
    key="missiles",
    title="Missiles",
    shot="Missile",
    system="bombs",
    step=6,
    rule="EX-32",
    per_level=1,
    near=501,
)
MINES = Weapon(
    key="mines",
    title="Mines",
    shot="Mine",
    system="bombs",
    step=6,
    rule="EX-34",
    per_level=1,
    near=501,
    spotted_on=100,
)
NAVAL = Weapon(
    key="naval",
    title="Naval artillery",
    shot="Naval artillery",
    system="naval_artillery",
    step=7,
    rule="EX-33",
    counters=("missiles", "naval"),
    near=600,
)

WEAPONS = {w.key: w for w in (ARTILLERY, MINI_MISSILES, MINI_MINES, MISSILES, MINES, NAVAL)}
CLOSE_COUNTERS: tuple[WeaponKey, ...] = ("mini-mines", "mines", "artillery")  # to a ram or boarding

STEPS = (
    "ECM",
    "Ramming",
    "Artillery",
    "Boarding",
    "Mini-missiles and mini-mines",
    "Missiles and mines",
    "Naval artillery",
)
