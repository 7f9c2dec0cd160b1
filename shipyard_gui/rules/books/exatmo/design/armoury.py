"""The 84 weapons of EXP's spacecraft tables, and its guns (EX-81 to EX-83).

Each table is in the book's order, and a row's `last` is the highest d100 that gives it.
"""

from typing import NamedTuple

TOKEN_HPS = "1d6"  # EX-82
NAVAL_RANGE, NAVAL_AREA, LEAST_NAVAL_AREA = 100, 30, 50
NONE, SPECIAL, DEATH = "none", "special", "death"  # what the book gives in place of HPS


class Type(NamedTuple):
    """Ranges and areas are in EXP's own hexes, and an area is a radius unless it says otherwise."""

    last: int
    name: str
    hps: str
    area: str = ""
    range: int = 0
    min_range: int = 0

    @property
    def has_dice(self) -> bool:
        return self.hps[0].isdigit()

    @property
    def dice(self) -> str:
        return self.hps if self.has_dice else TOKEN_HPS


ARTILLERY = (
    Type(1, "Annihilator", "15d10+90", "75", 1500, 15),
    Type(2, "Beehive", DEATH, "2d6", 1500, 15),
    Type(10, "Howitzer", "12d12", "2d6", 1200, 12),
    Type(13, "Glacier gun", "12d6", "6 wide", 100, 1),
    Type(14, "Disintegrator", "24d8", "2d6", 1000, 10),
    Type(18, "Electron cannon", "15d10", "2d6", 1700, 17),
    Type(22, "Fission artillery", "18d12", "2d6", 1100, 11),
    Type(26, "Howglitzer", "15d10", "2d6", 1200, 12),
    Type(30, "Howblitzer", "12d12", "2d6", 900, 9),
    Type(31, "Nuk-O-Matic", "24d10", "9 wide", 900, 9),
    Type(35, "Mag cannon", "15d12", "2d6", 1900, 19),
    Type(39, "Whale gun", "12d6", "", 150, 2),
    Type(43, "Grav cannon", SPECIAL, "2d6", 300, 3),
    Type(47, "Garbage cannon", "9d10", "2d6", 1000, 10),
    Type(58, "Lazer cannon", "15d10", "2d6", 1500, 15),
    Type(59, "Miscellaneator", SPECIAL, "2d6"),
    Type(63, "Immolator", "30d10", "3 wide", 150),
    Type(67, "Plasma cannon", "12d12", "2d6", 1600, 16),
    Type(71, "Plastifier", "18d10", "2d6", 1200, 12),
    Type(72, "Muckmaker", "15d12", "2d6", 1250, 12),
    Type(76, "Radiator", "25d4", "2d6", 1500, 15),
    Type(80, "Slotto cannon", "15d10", "2d6", 1250, 13),
    Type(84, "Sotto cannon", "12d12", "2d6", 1100, 11),
    Type(88, "Rock On cannon", "15d8", "2d6", 800, 8),
    Type(92, "Whale stunner", SPECIAL, "2d6", 1300, 13),
    Type(96, "Mod cannon", "12d12", "2d6", 1000, 1),
    Type(99, "Water cannon", "9d6", "2d6", 500, 5),
)
GRENADES = (
    Type(5, "Big Bertha", "12d12", "8"),
    Type(8, "Corrosive", "5d8", "3"),
    Type(11, "Cryoblast", "3d10", "8"),
    Type(14, "Energy drain", SPECIAL, SPECIAL),
    Type(17, "Energy", "12d4", "15 by 15 by 1"),
    Type(24, "Fragmentation", "5d10", "1"),
    Type(27, "Fusion", "10d12", "10"),
    Type(30, "Gas", SPECIAL, "13"),
    Type(33, "Gravruptor", SPECIAL, "25"),
    Type(36, "Magnetic disruptor", SPECIAL, "12"),
    Type(37, "Molecular disruptor", "8d8", SPECIAL),
    Type(40, "Multiple explosive", SPECIAL, SPECIAL),
    Type(43, "Napalm", "6d10", "2 by 8"),
    Type(48, "Pyrotechnic", NONE, "5"),
    Type(51, "Radiation", "3d8", "12"),
    Type(55, "Sky lighter", "4d10", "40 by 40"),
    Type(58, "Torc", "12d12", "12"),
    Type(62, "Anti lazer", NONE, "7"),
    Type(63, "Catabolic dismodulator", "5d12", "3"),
    Type(66, "Demagnetizer", NONE, "5"),
    Type(69, "Foam", NONE, "8 by 2"),
    Type(72, "Matter detector", NONE, "12"),
    Type(75, "Mistor", NONE, "25"),
    Type(78, "Molecular diffusion", "12d8", "7"),
    Type(82, "Paint", NONE, "4"),
    Type(85, "Poison", DEATH, "3 by 12"),
    Type(90, "Repellent", NONE, "3"),
    Type(93, "Siren", "2d6", "500"),
    Type(97, "Smoke", NONE, "12"),
    Type(99, "Web", NONE, "8"),
)
BOMBS = (
    Type(5, "Grand Slam", "12d12x10", "160"),
    Type(8, "Dissolver", "50d8", "60"),
    Type(11, "Polarizer", "30d10", "160"),
    Type(14, "Black out bomb", SPECIAL, "60"),
    Type(17, "Lazer bomb", NONE, "70"),
    Type(24, "Bomb", "50d10", "20"),
    Type(27, "Nuclear device", "10d12x10", "200"),
    Type(30, "Nerve bomb", SPECIAL, "260"),
    Type(33, "Gravitas", SPECIAL, "250"),
    Type(36, "Junk yard", SPECIAL, "150"),
    Type(40, "Jumping Jack blast", SPECIAL, SPECIAL),
    Type(43, "Cremator", "60d10", "40 by 160"),
    Type(48, "Diversionizer", NONE, "100"),
    Type(51, "Neutron bomb", "30d6", "240"),
    Type(55, "Sky breaker", "40d10", "800 by 600"),
    Type(58, "Torc bomb", "12d12x10", "240"),  # EX-82: a bomb made from the grenade
    Type(62, "Diffusion bomb", "12d8x10", "140"),
    Type(63, "Robot bomb", "50d6", "20"),
    Type(66, "Emperor", NONE, "100"),
    Type(69, "Foam bomb", NONE, "160"),
    Type(72, "Tracker bomb", NONE, "120"),
    Type(75, "Cover bomb", NONE, "500"),
    Type(78, "Diffusion bomb", "12d8x10", "140"),
    Type(82, "Paint bomb", NONE, "80"),
    Type(85, "Toxin bomb", DEATH, "240"),
    Type(90, "Bug bomb", NONE, "60"),
    Type(93, "Air raid siren", "1d20", "500"),
    Type(97, "Cover bomb", NONE, "500"),
    Type(99, "World Wide Web", NONE, "160 by 20"),
)


def _naval(gun: Type) -> Type:
    """EX-83. Its HPS are tripled in play."""
    size, _, shape = gun.area.partition(" ")
    if size.isdigit() or not size:
        area = f"{max(LEAST_NAVAL_AREA, int(size or 0) * NAVAL_AREA)} {shape}".rstrip()
    else:
        area = f"{size}×{NAVAL_AREA}"
    return gun._replace(area=area, range=gun.range * NAVAL_RANGE, min_range=gun.range)


TABLES = {
    "artillery": ARTILLERY,
    "grenades": GRENADES,
    "bombs": BOMBS,
    "naval_artillery": tuple(map(_naval, ARTILLERY)),
}

# Against people. Where the book has several calibres, this is its usual one, as least to most HPS.
GUNS = tuple(
    Type(last, name, hps, range=hexes)
    for last, name, hps, hexes in (
        (2, "Aerosol pistol", SPECIAL, 0),
        (4, "Aerosol rifle", SPECIAL, 0),
        (5, "Antimat pistol", SPECIAL, 90),
        (6, "Antimat rifle", SPECIAL, 150),
        (8, "Bee gun", DEATH, 150),
        (11, "Bolt action rifle", "3–30", 150),
        (13, "Cryogun", "4d6", 15),
        (15, "Death ray pistol", "2d8", 40),
        (18, "Derringer", "2d8", 40),
        (19, "Disintegration gun", "8d8", 100),
        (21, "Electron pistol", "3–18", 100),
        (23, "Electron rifle", "4–40", 170),
        (25, "Fission pistol", "5d10", 90),
        (27, "Fission rifle", "6d12", 110),
        (28, "Full auto lazer pistol", "2–20", 80),
        (29, "Full auto lazer rifle", "3–30", 120),
        (30, "Full auto pistol", "2–16", 60),
        (31, "Full auto rifle", "3–30", 90),
        (32, "Fusion pistol", SPECIAL, 60),
        (33, "Fusion rifle", SPECIAL, 90),
        (36, "Gauss pistol", "3–30", 100),
        (39, "Gauss rifle", "4–48", 190),
        (41, "Glass gun", "4d12", 100),
        (43, "Grapple gun", SPECIAL, 15),
        (45, "Gravruptor gun", SPECIAL, 30),
        (47, "Job pistol", "1d20", 25),
        (49, "Job rifle", "3d10", 100),
        (52, "Lazer pistol", "2–20", 80),
        (55, "Lazer rifle", "3–30", 150),
        (56, "Napalm gun", "10d10", 15),
        (59, "Needler", "1d6", 30),
        (61, "Plasma pistol", "4d8", 100),
        (63, "Plasma rifle", "4d12", 160),
        (65, "Plastix pistol", "3–30", 35),
        (67, "Plastix rifle", "4–32", 120),
        (69, "Protein disruptor", "4–40", 125),
        (71, "Radiation gun", SPECIAL, 150),
        (74, "Revolver", "2–16", 80),
        (76, "Semi auto lazer pistol", "2–20", 70),
        (78, "Semi auto lazer rifle", "3–30", 125),
        (80, "Semi auto pistol", "2–16", 70),
        (82, "Semi auto rifle", "3–30", 110),
        (86, "Slug thrower", "3d6", 40),
        (87, "Sonic pistol", SPECIAL, 40),
        (88, "Sonic rifle", SPECIAL, 80),
        (91, "Stun pistol", SPECIAL, 80),
        (94, "Stun rifle", SPECIAL, 130),
        (96, "Variable lazer pistol", SPECIAL, 80),
        (98, "Variable lazer rifle", SPECIAL, 130),
        (99, "Water gun", "3d6", 50),
    )
)
GUN = "airlock_gun"

# The spacecraft tables and the weapons' own chapters spell a few names differently.
_ALSO = {
    "beehive cannon": "beehive",
    "howglizter": "howglitzer",
    "fusion cannon": "nuk-o-matic",
    "magnetic disrupter": "magnetic disruptor",
    "molecular disrupter": "molecular disruptor",
    "skylighter": "sky lighter",
    "antilazer": "anti lazer",
    "lazer cover": "lazer bomb",
    "emporer": "emperor",
}
_BY_NAME = {
    system: {row.name.casefold(): row for row in table}
    for system, table in (TABLES | {GUN: GUNS}).items()
}


def listed(system: str, name: str) -> Type | None:
    """The book's weapon of this name, however it is capitalised."""
    wanted = name.strip().casefold()
    return _BY_NAME[system].get(_ALSO.get(wanted, wanted))
