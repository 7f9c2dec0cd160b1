"""The weapons of the book, and the six ways in which a ship fires them (EX-06, EX-29 to EX-34)."""

from typing import Literal

from msgspec import Struct

ARTILLERY_TYPES = {
    "Whale gun": "12d6",
    "Howitzer": "12d12",
    "Lazer cannon": "15d10",
    "Mag cannon": "15d12",
    "Disintegrator": "24d8",
}
TYPES = {
    "artillery": ARTILLERY_TYPES,
    "grenades": {
        "Fragmentation": "5d10",
        "Molecular disruptor": "8d8",
        "Fusion": "10d12",
        "Torc": "12d12",
    },
    "bombs": {
        "Bomb": "50d10",
        "Cremator": "60d10",
        "Nuclear device": "10d12x10",
        "Grand Slam": "12d12x10",
    },
    "naval_artillery": ARTILLERY_TYPES,
}
NAVAL_FACTOR = 3

WeaponKey = Literal["artillery", "mini-missiles", "mini-mines", "missiles", "mines", "naval"]


class Weapon(Struct, frozen=True):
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
    "artillery", "Artillery", "Artillery", "artillery", 3, "EX-29",
    ("mini-missiles", "missiles", "artillery"),
)  # fmt: skip
MINI_MISSILES = Weapon(
    "mini-missiles", "Mini-missiles", "Mini-missile", "grenades", 5, "EX-31",
    ("missiles", "artillery"), per_level=3,
)  # fmt: skip
MINI_MINES = Weapon(
    "mini-mines", "Mini-mines", "Mini-mine", "grenades", 5, "EX-34",
    ("missiles", "artillery"), per_level=5, spotted_on=1000,
)  # fmt: skip
MISSILES = Weapon("missiles", "Missiles", "Missile", "bombs", 6, "EX-32", per_level=1, near=501)
MINES = Weapon("mines", "Mines", "Mine", "bombs", 6, "EX-34", per_level=1, near=501, spotted_on=100)
NAVAL = Weapon(
    "naval", "Naval artillery", "Naval artillery", "naval_artillery", 7, "EX-33",
    ("missiles", "naval"), near=600,
)  # fmt: skip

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
