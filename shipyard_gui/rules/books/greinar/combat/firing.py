"""GR-14 to GR-17: the Shooting and Missile phases, held fire and cutting in."""

from functools import lru_cache
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from shipyard_gui.rules.battle import terrain, wings
from shipyard_gui.rules.battle.engine import behind, run_on
from shipyard_gui.rules.battle.menus import Menu, Offer, Order, at_post
from shipyard_gui.rules.battle.state import Decision, Step
from shipyard_gui.rules.battle.turns import Turns
from shipyard_gui.rules.battle.wants import known_wants
from shipyard_gui.rules.battle.wing_turns import led
from shipyard_gui.rules.design.fields import Field, Number, Option, shown_values
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import NOBODY, MaybeShip, Table, clamp, counted, signed

from ..bot.quarry import part_to_stop, target_for
from ..design.crew import GUNNER
from ..design.modules import FIRST_WEAPON, HULL, module
from ..design.spec import Weapon, spec_of
from ..state import ANYWHERE, Battle, Gun, Ship
from .attacks import (
    Landing,
    Line,
    Loaded,
    Shot,
    call_refusal,
    firing_range,
    in_reach,
    line_of_fire,
    loaded,
    loaded_weapons,
    shoot,
    to_hit,
)
from .condition import condition_at, plating_left, shared
from .initiative import later_ships
from .orders import ORDERS, GiveOrders, orders_offer
from .settings import choice, enemy_ids

FIRE, HOLD, PASS, CUT_IN = "fire", "hold", "pass", "cut in"
ALL = -1  # as a weapon: all that can reach
_MOST_CUT_INS = 6


class _Salvo(Struct):
    """What an order to fire comes to."""

    weapons: Loaded
    aim: int
    steps: tuple[Step, ...]  # its shots, and then the ship's fire again
    declared: int  # how many of the shots land later
    all_there_is: bool  # no shot of this phase is left over


@lru_cache(maxsize=8192)
def _salvo(
    ship: int, late: bool, order: Order, weapons: Loaded, apart: int, rockets: bool
) -> _Salvo:
    firing = in_reach(_picked_weapons(weapons, order.picks), apart)
    aim, shots = order.picks.get("aim", ANYWHERE), list[Shot]()
    for weapon, count in firing:
        declared = not late and weapon.is_late(rockets)
        shots += [Shot(ship, order.target, weapon.index, aim, declared)] * count
    later = sum([shot.declared for shot in shots])
    return _Salvo(firing, aim, (*shots, Fire(ship, late)), later, firing == weapons)


@lru_cache(maxsize=4096)
def _of_phase(
    working: tuple[Weapon, ...], guns: tuple[Gun, ...], round_now: int, late: bool, rockets: bool
) -> Loaded:
    weapons = loaded(working, guns, round_now)
    return shared(tuple([each for each in weapons if each[0].is_late(rockets) == late]))


@lru_cache(maxsize=4096)
def _longest_reach(weapons: Loaded) -> int:
    return max([weapon.reach for weapon, _ in weapons])


def _reaches_any(battle: Battle, ship: Ship, weapons: Loaded, nearest: list[Ship]) -> bool:
    if in_reach(weapons, firing_range(battle, ship, nearest[0])):
        return True
    if min(ship.distances(nearest)) > _longest_reach(weapons):
        return False
    return any(in_reach(weapons, firing_range(battle, ship, s)) for s in battle.enemies(ship))


@lru_cache(maxsize=1024)
def _before(ship: int, title: str) -> Option:
    return Option(ship, f"Before {title}", names_ship=True)


def _is_holding_for_a_person(ship: Ship) -> bool:
    return ship.state.holding and not ship.out and not ship.bot


def _stop_holding(battle: Battle, ship: Ship) -> Battle:
    if not ship.state.holding:
        return battle
    return battle.put(ship.altered(holding=False, before=NOBODY))


class Sights(Struct):
    """What a ship has to fire with, and at whom."""

    battle: Battle
    turn: "Fire"
    weapons: Loaded
    near: list[Ship]  # its two nearest enemies
    line: Line | None = None  # to its enemy, if it has only one
    reaching: Loaded = ()  # along that


_last_sights: list[Sights | None] = [None]  # the engine, the bot and the order ask in turn


class Fire(Decision, frozen=True, tag="fire"):
    """A ship's fire in one phase. It comes round again while it has a shot at anybody."""

    late: bool = False  # in the Missile phase
    during: MaybeShip = NOBODY  # whose turn this is or comes before, if the ship may still hold
    whole_wing: ClassVar[bool] = True

    def weapons(self, battle: Battle, ship: Ship) -> Loaded:
        state, rulings = ship.state, battle.rulings
        if rulings["declared_missiles"]:
            return () if self.late else loaded_weapons(ship, battle.round)
        working = condition_at(ship.design, state.lost).weapons
        return _of_phase(working, state.guns, battle.round, self.late, rulings["late_rockets"])

    def sights(self, battle: Battle) -> Sights:
        last = _last_sights[0]
        if last and last.battle is battle and last.turn is self:
            return last
        ship = battle.ships[self.ship]
        weapons = self.weapons(battle, ship)
        sights = Sights(battle, self, weapons, battle.nearest_enemies(ship, 2) if weapons else [])
        if len(sights.near) == 1:
            line = sights.line = line_of_fire(battle, ship, sights.near[0])
            sights.reaching = in_reach(weapons, line.apart)
        _last_sights[0] = sights
        return sights

    def waits(self, battle: Battle) -> bool:
        ship = battle.ships[self.ship]
        if ship.out:
            return False
        sights = self.sights(battle)
        if len(sights.near) < 2:
            return bool(sights.reaching)
        return _reaches_any(battle, ship, sights.weapons, sights.near)

    def run(self, battle: Battle, dice: Dice) -> Battle:
        return _stop_holding(battle, battle.ships[self.ship])

    def menu(self, battle: Battle, draft: Order) -> Menu:
        ship = battle.ships[self.ship]
        weapons, targets = self.weapons(battle, ship), enemy_ids(battle, ship)
        wanted = known_wants(battle, ship)
        if draft.target in targets:
            target = battle.ships[draft.target]
        else:
            chosen = tuple(each for each in weapons if each[0].index == draft.picks.get("weapon"))
            target = target_for(battle, ship, chosen or weapons, wanted) or ship
        call = part_to_stop(battle, target, wanted)
        settings = _fire_settings(battle, ship, target, weapons, call, draft.picks)
        picks = shown_values(settings)
        offers = [self._fire_offer(battle, ship, target, weapons, picks)]
        if moments := self._moments(battle):
            text = "It is asked again at that moment, and may then hold on."
            moment = choice(
                "until", "If held, fire", moments, NOBODY, draft.picks, help=text, rule="GR-14"
            )
            when = next(option.label for option in moments if option.value == moment.default)
            offers.append(
                Offer(
                    HOLD,
                    "Hold fire",
                    f"Fire {when[0].lower()}{when[1:]}",
                    rule="GR-14",
                    aimed=False,
                )
            )
            settings.append(moment)
        offers.append(Offer(PASS, "Do not launch" if self.late else "Do not fire", aimed=False))
        offers = list(at_post(GUNNER, offers))
        offers += [
            Offer(
                f"{CUT_IN} {s.id}",
                f"{s.name} cuts in first",
                "With its held fire",
                rule="GR-14",
                aimed=False,
                names_ship=True,
            )
            for s in self._holders(battle)
        ]
        offers += orders_offer(battle, ship)
        prompt = "Launch missiles" if self.late else "Fire"
        if ship.state.holding:
            prompt = "Held fire"
            if self.during != NOBODY:
                prompt += f", before {battle.ships[self.during].name}"
        return Menu(
            prompt,
            tuple(offers),
            settings=at_post(GUNNER, settings),
            targets=targets,
            target=target.id,
        )

    def _moments(self, battle: Battle) -> list[Option]:
        """GR-14: when it could fire instead."""
        if self.during == NOBODY:
            return []
        later = later_ships(battle, self.during)
        if self.during == self.ship and not later:
            return []
        return [
            Option(NOBODY, "Last"),
            *[_before(s.id, wings.title(battle, s) if s.wing else s.name) for s in later],
        ]

    def _holders(self, battle: Battle) -> list[Ship]:
        """People's ships that hold their fire for later, and may yet cut in on this turn."""
        if self.during != self.ship:
            return []
        holding = {s.id for s in battle.where(_is_holding_for_a_person)} - {self.ship}
        holders = [battle.ships[s] for s in battle.order if s in holding] if holding else []
        return wings.one_each(battle, holders)[:_MOST_CUT_INS]

    def _fire_offer(
        self, battle: Battle, ship: Ship, target: Ship, weapons: Loaded, picks: Table
    ) -> Offer:
        distance, aim = firing_range(battle, ship, target), picks.get("aim", ANYWHERE)
        verb, picked = "Launch" if self.late else "Fire", _picked_weapons(weapons, picks)
        single = len(weapons) == 1 or picks["weapon"] != ALL
        label = f"{verb} {picked[0][0].name if single else 'all that can reach'}"
        away = counted(distance, "hex", "hexes")
        firing = in_reach(picked, distance)
        if not firing:
            near = all(distance < weapon.minimum for weapon, _ in picked)
            why = f"{target.name} is {'too near' if near else 'out of reach'} at {away}"
            why = terrain.why_no_shot(battle, ship, target) or why
            return Offer(FIRE, label, refusal=why, rule="GR-20")
        rolls = [to_hit(battle, ship, target, w, w.bands[distance], aim) for w, _ in firing]
        needs = ", ".join(
            f"{weapon.name} ×{shots} on {roll.needed}+"
            for (weapon, shots), roll in zip(firing, rolls, strict=True)
        )
        if terrain.nebula_between(battle, ship.at, target.at):
            away += ", through a nebula"
        detail = f"At {target.name}, {away}: {needs}"
        return Offer(
            FIRE,
            label,
            detail,
            question=rolls[0],
            other_shots=tuple(rolls[1:]),
            rule="GR-19",
            attack=True,
        )

    def apply(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        ship, verb = battle.ships[self.ship], order.verb
        if verb == FIRE:
            if ship.state.holding or ship.hidden:
                battle = _stop_holding(battle, ship).revealed(ship.id, log)
            return self._fire(battle, order, log)
        if verb == ORDERS:
            return battle.then(GiveOrders(ship.id), self)
        if verb == HOLD:
            log.say("{} holds its fire | GR-14", ship)
            before = order.picks.get("until", NOBODY)
            return battle.put(ship.altered(holding=True, before=before))
        if verb == PASS:
            log.say("{} does not {}", ship, "launch" if self.late else "fire")
            return _stop_holding(battle, ship)
        return battle.then(Fire(int(verb.removeprefix(CUT_IN)), during=ship.id), self)

    def _fire(self, battle: Battle, order: Order, log: Scribe) -> Battle:
        ship, target = battle.ships[self.ship], battle.ships[order.target]
        sights, rockets = self.sights(battle), battle.rulings["late_rockets"]
        line = sights.line
        if line is None or line.target is not target:
            line = line_of_fire(battle, ship, target)
        salvo = _salvo(ship.id, self.late, order, sights.weapons, line.apart, rockets)
        steps, aim = salvo.steps, salvo.aim
        if log.logs:
            verb = "launches" if self.late or salvo.declared == len(steps) - 1 else "fires"
            call = "" if aim == ANYWHERE else f", calling its {module(aim).name}"
            names = ", ".join(f"{weapon.name} ×{shots}" for weapon, shots in salvo.weapons)
            log.say("{} {} at {}{} | {}", ship, verb, target, call, names)
        if not (isinstance(log, Dice) and log.runs_on) or battle.tilts or salvo.declared:
            return battle.then(*steps)
        agenda = battle.agenda
        battle, taken = shoot(battle, line, salvo.weapons, aim, log)
        if battle.agenda is not agenda or battle.result or taken < len(steps) - 1:
            queued = battle.agenda[: len(battle.agenda) - len(agenda)]  # what a hit has led to
            battle = run_on(replace(battle, agenda=agenda), queued + steps[taken:-1], log)
        elif salvo.all_there_is:
            return battle
        again = steps[-1]
        if battle.agenda is not agenda or battle.result or again.waits(battle):
            return behind(battle, agenda, (again,))
        return battle


def _picked_weapons(weapons: Loaded, picks: Table) -> Loaded:
    index = picks.get("weapon", ALL)
    if index == ALL and len(weapons) > 1:
        return weapons
    chosen = [each for each in weapons if index in (ALL, each[0].index)]
    return tuple([(weapon, min(shots, picks.get("shots", shots))) for weapon, shots in chosen])


def _fire_settings(
    battle: Battle, ship: Ship, target: Ship, weapons: Loaded, call: int, picks: Table
) -> list[Field]:
    """Which weapon, how many of its shots, and what to call; each only where there is a choice."""
    settings, chosen = [], weapons
    if len(weapons) > 1:
        each = (Option(w.index, f"{w.name} {w.group}, {counted(n, 'shot')}") for w, n in weapons)
        choices = [Option(ALL, "All that can reach"), *each]
        text = "What is left may then fire at another target."
        settings.append(choice("weapon", "Weapon", choices, ALL, picks, help=text, rule="GR-23"))
        chosen = tuple(each for each in weapons if settings[0].default in (ALL, each[0].index))
    if len(chosen) == 1 and (most := chosen[0][1]) > 1:
        shots = clamp(picks.get("shots", most), 1, most)
        settings.append(Field("shots", "Shots", Number(1, most), default=shots, rule="GR-23"))
    spec = spec_of(target.design)
    first = HULL if battle.rulings["call_hull"] else HULL + 1
    aims = [
        Option(ANYWHERE, "None: plating first" if plating_left(target) else "None: roll for it")
    ]
    aims += [
        Option(
            part,
            f"{name} ({signed(module(part).called)})",
            call_refusal(spec, target.state, part, battle.rulings),
            telling=part >= FIRST_WEAPON,
        )
        for part, name in enumerate(spec.parts[first:], first)
    ]
    text = "Once its plating is gone, name a module at a penalty. A missed call hits nothing."
    settings.append(choice("aim", "Called shot", aims, call, picks, help=text, rule="GR-26"))
    return settings


def _names_its_moment(ship: Ship) -> bool:
    return ship.state.before != NOBODY


def _with_holders(battle: Battle, turn: int, naming: list[Ship]) -> tuple[Step, ...]:
    waiting = {ship.id for ship in naming if ship.state.before == turn}
    holders = [other for other in battle.order if other in waiting]
    steps = [Fire(each, during=turn) for each in (*holders, turn) if not battle.ships[each].out]
    return led(battle, steps) if holders else tuple(steps)


class ShootingTurns(Turns, frozen=True, tag="shooting_turns"):
    """GR-14: those who held their fire for this ship cut in before it, best initiative first."""

    def turn(self, battle: Battle, ship: Ship) -> tuple[Step, ...]:
        if naming := battle.where(_names_its_moment):
            return _with_holders(battle, ship.id, naming)
        return () if ship.out else (Fire(ship.id, during=ship.id),)


class HeldFire(Step, frozen=True, tag="held_fire"):
    """GR-14: at the end of the phase, holders fire or pass in reverse order."""

    def run(self, battle: Battle, dice: Dice) -> Battle:
        ships, held = battle.ships, []
        for ship in reversed(battle.order):
            if ships[ship].state.holding:
                held.append(Fire(ship))
        return run_on(battle, led(battle, held), dice) if held else battle


class MissileTurns(Turns, frozen=True, tag="missile_turns"):
    """GR-16: in order, with no holding."""

    def turn(self, battle: Battle, ship: Ship) -> tuple[Step, ...]:
        for missile in battle.shared.missiles:
            if missile.ship == ship.id:
                return (Landing(ship.id),)
        launch = Fire(ship.id, late=True)
        return (launch,) if not ship.out and launch.weapons(battle, ship) else ()
