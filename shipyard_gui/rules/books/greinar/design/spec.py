"""A design worked out once into what the rules read: its weapons, posts and hull points."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from shipyard_gui.rules.design.modules import figures_in_play, roll_modifiers, total
from shipyard_gui.rules.design.ship import Design
from shipyard_gui.rules.dice.pools import parse_pool
from shipyard_gui.rules.dice.questions import ATTACK, DAMAGE, Modifier
from shipyard_gui.rules.values import Table

from .catalogue import BEAM, MISSILE, ROCKET
from .crew import ENGINEER, GUNNER, NAVIGATOR, PILOT, REQUIRED, SKILL_OF
from .fields import BOOK_ID, FIELDS
from .modules import FIRST_WEAPON, MODULES, losses

SHORT, MEDIUM, LONG = range(3)
BANDS = ("short", "medium", "long")
NO_SHOT = -1
DEFLECTION, MISSILE_SHIELD, NO_SHIELD = range(3)


class Gunner(NamedTuple):
    who: str
    hn: int
    bonus: int


class Post(NamedTuple):
    """Whoever rolls for a role, and how many people hold it in all."""

    who: str
    skill: int
    people: int
    short_handed: bool  # GR-09
    doubled: bool = False  # GR-08: the pilot also navigates


class Weapon:
    """Never changed, and compared by identity. Designs share those that are alike."""

    def __init__(self, index: int, name: str, row: Table, gunner: Gunner, bonuses: Table) -> None:
        self.index, self.part, self.name, self.gunner = index, FIRST_WEAPON + index, name, gunner
        self.group: str = row["group"]
        self.size: int = row["size"]
        self.damage = parse_pool(row["damage"])
        self.attack_bonuses: tuple[Modifier, ...] = bonuses[ATTACK]  # GR-61
        self.damage_bonuses: tuple[Modifier, ...] = bonuses[DAMAGE]
        self.full_damage = replace(self.damage, plus=self.damage.plus + total(self.damage_bonuses))
        self.shots: int = row["shots"]
        self.reload: int = row["reload"]
        self.rate = self.shots / (1 + self.reload)  # in a round, on average
        self.hit: int = row["hit"]
        self.ammo: int = row["ammo"]
        self.initiative: int = row["initiative"]
        self.shield = {BEAM: DEFLECTION, MISSILE: MISSILE_SHIELD}.get(self.group, NO_SHIELD)
        self.minimum: int = row["minimum"]
        self.reach: int = max(row[band] for band in BANDS)
        # GR-20: the band at each distance up to its reach.
        self.bands = tuple(
            NO_SHOT if hexes < self.minimum else [hexes <= row[b] for b in BANDS].index(True)
            for hexes in range(self.reach + 1)
        )

    def band(self, hexes: int) -> int:
        return self.bands[hexes] if hexes <= self.reach else NO_SHOT

    def span(self, band: int) -> tuple[int, int] | None:
        """The nearest and farthest hex of a band, if it has that band."""
        if band not in self.bands:
            return None
        near = self.bands.index(band)
        return near, near + self.bands.count(band) - 1

    def is_late(self, late_rockets: bool) -> bool:
        """GR-15, GR-16: whether it strikes in the Missile phase."""
        return self.group == MISSILE or (late_rockets and self.group == ROCKET)


_weapon = lru_cache(maxsize=4096)(Weapon)


class Spec:
    """A design as the rules read it. Never changed, and compared by identity."""

    def __init__(self, figures: Table) -> None:
        self.figures = figures
        self.bonuses = roll_modifiers(figures, FIELDS)  # GR-61
        self.vep: int = figures["vep"]
        self.plating: int = figures["plating"]
        self.mc: int = figures["mc"]
        self.speed: int = figures["speed"]
        self.base_ac: int = figures["base_ac"]
        self.shields: tuple[int, ...] = (
            figures["deflection_class"],
            figures["missile_shield_class"],
            0,
        )
        self.ars: int = figures["ars_class"]
        self.gunners = tuple(
            Gunner(row["name"], row["hn"], row["gunner_bonus"]) for row in self._holders(GUNNER)
        )
        self.posts = {role: post for role in SKILL_OF if (post := self._post(role, SKILL_OF[role]))}
        self.mechanic = self._post(ENGINEER, "repair_mechanical")
        self.weapons = self._weapons()
        self.points = (  # GR-26
            *(self.vep * module.halves // 2 for module in MODULES),
            *(max(1, self.vep * weapon.size // 100) for weapon in self.weapons),
        )
        self.losses = tuple(map(losses, self.points))
        self.parts = (*(m.name for m in MODULES), *(weapon.name for weapon in self.weapons))

    def _holders(self, role: str) -> list[Table]:
        return [row for row in self.figures["crew"] if role in row["roles"]]

    def _best(self, role: str, skill: str) -> Table | None:
        return max(self._holders(role), key=lambda row: row[skill], default=None)

    def _post(self, role: str, skill: str) -> Post | None:
        best = self._best(role, skill)
        if best is None:
            return None
        people = sum(row["team"] for row in self._holders(role))
        short = role not in REQUIRED and people < self.figures["team_size"]
        pilot, navigator = (self._best(each, SKILL_OF[each]) for each in (PILOT, NAVIGATOR))
        doubled = role in (PILOT, NAVIGATOR) and pilot is navigator
        return Post(best["name"], best[skill], people, short, doubled)

    def _weapons(self) -> tuple[Weapon, ...]:
        nobody = Gunner("", self.figures["hn"], 0)
        best = min(self.gunners, key=lambda gunner: gunner.hn - gunner.bonus, default=nobody)
        named = {gunner.who: gunner for gunner in self.gunners if gunner.who}
        weapons, seen = [], Counter[str]()
        for index, row in enumerate(self.figures["weapons"]):
            name = row["name"].strip() or row["model"]
            seen[name] += 1
            label = name if seen[name] == 1 else f"{name} ({seen[name]})"
            gunner = named.get(row["gunner"], best)
            weapons.append(_weapon(index, label, row, gunner, self.bonuses))
        return tuple(weapons)


@lru_cache(maxsize=1024)
def _spec(figures: Table) -> Spec:
    return Spec(figures)


@lru_cache(maxsize=1024)
def spec_of(design: Design) -> Spec:
    """Designs with the same figures share one Spec, and so every question kept for it."""
    return _spec(figures_in_play(design, BOOK_ID, FIELDS))
