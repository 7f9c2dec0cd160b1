"""What the board and the selected ship's panel show."""

from itertools import groupby

from ...blocks import Band, Block, Fact, Facts, Grid, Link, Prose, Status, Tracks
from ...book import Display
from ...values import NOBODY, Table, signed
from .attacks import RANGE_PENALTY, armour, armour_in_words, damage_share, plain, shots_left
from .condition import CHECK_CAP, capped, condition_of, mc, speed
from .craft import BANDS, DEFLECTION, MISSILE_SHIELD, NO_SHIELD, NO_SHOT, SHORT, Weapon
from .crew import duty_in_words, link_members
from .ending import suffocating, usable_weapons
from .modules import ENGINE, FIRST_WEAPON, GONE, HULL
from .protection import TUNINGS, gain_in_words, last_round, takes_boost
from .roles import ACTIONS, COURSE_ROUNDS, DIFFICULTIES
from .rounds import MISSILES, SHOOTING
from .state import Battle, Ship
from .tracks import ammo_tracks, ars_tracks, part_track, plating_track, total_track


def _figures(battle: Battle, ship: Ship) -> Facts:
    now, state, rulings = condition_of(ship), ship.state, battle.rulings
    edge, craft, facts = state.edge, now.craft, []
    for which, label in ((NO_SHIELD, "AC"), (DEFLECTION, "Beams"), (MISSILE_SHIELD, "Missiles")):
        ac = armour(now, state, edge, which, rulings)
        if which == NO_SHIELD or ac[3]:
            label = label if which == NO_SHIELD else f"AC, {label.lower()}"
            facts.append(Fact(label, plain(sum(ac)), f"{armour_in_words(ac)} · GR-19"))
    crew = capped(edge.hit, rulings)
    facts += [
        Fact(
            "Hit", signed(crew + now.hit), f"{signed(crew)} crew {signed(now.hit)} damage · GR-19"
        ),
        Fact(
            "Speed", str(speed(now, edge, rulings)), f"{craft.speed} before crew and damage · GR-12"
        ),
        Fact("MC", str(mc(now, edge, rulings)), f"{craft.mc} before crew and damage · GR-03"),
    ]
    if state.initiative:
        value = plain(state.initiative[0])
        facts.append(Fact("Initiative", value, "The lowest goes first · GR-11"))
    return Facts("Now", tuple(facts))


def _readiness(battle: Battle, ship: Ship, weapon: Weapon) -> str:
    gun, now = ship.state.guns[weapon.index], condition_of(ship)
    if weapon not in now.weapons:
        return "destroyed" if now.stages[weapon.part] == GONE else "cannot fire"
    if shots := shots_left(weapon, gun, battle.round):
        return f"{shots} ready"
    if weapon.ammo and gun.used >= weapon.ammo:
        return "empty"
    return "fired" if gun.round == battle.round else "reloading"


def _weapons(battle: Battle, ship: Ship) -> Grid:
    rows = tuple(
        (
            weapon.name,
            str(weapon.damage),
            "/".join(str(span[1]) for band in range(len(BANDS)) if (span := weapon.span(band))),
            _readiness(battle, ship, weapon),
        )
        for weapon in condition_of(ship).craft.weapons
    )
    return Grid("Weapons", ("Weapon", "Damage", "Range", "Shots"), rows)


def _shown_weapon(battle: Battle, ship: Ship, picks: Table) -> list[Weapon]:
    weapons = usable_weapons(ship)
    if chosen := [weapon for weapon in weapons if weapon.index == picks.get("weapon")]:
        return chosen
    late, rockets = battle.phase == MISSILES, battle.rulings["late_rockets"]
    if battle.phase == SHOOTING and battle.rulings["declared_missiles"]:
        return weapons
    return [weapon for weapon in weapons if weapon.is_late(rockets) == late] or weapons


def _band_label(weapons: list[Weapon], band: int, far: int) -> str:
    """It names the weapons that keep this band out to its edge."""
    named = [weapon for weapon in weapons if weapon.band(far) == band]
    words = f"{', '.join(weapon.name for weapon in named[:3])} {BANDS[band]}"
    if band == SHORT:
        return words
    words += f" {signed(RANGE_PENALTY[band])}"
    share = damage_share(named[0], band)
    return f"{words}, {share}% damage" if share < 100 and len(weapons) == 1 else words


class GreinarDisplay(Display):
    def status(self, battle: Battle, ship: Ship) -> Status:
        state, marks = ship.state, []
        if not ship.out:
            if state.reserve:
                marks.append("Reserve")
            if state.holding:
                marks.append("Holding")
            if state.leaving:
                marks.append("Leaving")
        if ship.masked:
            return Status(ship.design.outline, tuple(marks))
        now = condition_of(ship)
        craft = now.craft
        if state.plating_lost < craft.plating:
            summary = f"Plating {craft.plating - state.plating_lost:,}/{craft.plating:,}"
        else:
            summary = f"Hull {craft.points[HULL] - state.lost[HULL]:,}/{craft.points[HULL]:,}"
        if state.total and not ship.out:
            troubles = (
                ("No engine", now.stages[ENGINE] == GONE),
                ("No control", not now.in_control),
                ("No air", suffocating(battle, ship)),
                ("Blind", not now.sensors),
            )
            marks += [word for word, applies in troubles if applies]
        return Status(summary, tuple(marks))

    def panel(self, battle: Battle, ship: Ship) -> tuple[Block, ...]:
        if ship.masked:
            return (Prose("", ("Its figures are not known.",)),)
        craft, state = condition_of(ship).craft, ship.state
        parts = [part_track(craft, state, part) for part in range(len(craft.parts))]
        blocks: list[Block] = []
        if craft.plating:
            blocks.append(Tracks("Armour", (plating_track(craft, state),), layers=True))
        blocks += [
            _figures(battle, ship),
            Tracks("Modules", (*parts[:FIRST_WEAPON], total_track(craft, state))),
        ]
        if craft.weapons:
            blocks += [_weapons(battle, ship), Tracks("Weapon points", tuple(parts[FIRST_WEAPON:]))]
        if stores := (*ars_tracks(craft, state), *ammo_tracks(craft, state)):
            blocks.append(Tracks("Stores", stores))
        if state.orders and state.orders.duties:
            rows = tuple(
                (
                    ACTIONS[duty.action].label,
                    DIFFICULTIES[duty.step],
                    ACTIONS[duty.action].words(duty.step),
                )
                for duty in state.orders.duties
            )
            blocks.append(Grid("Crew orders", ("Action", "Difficulty", "Gives"), rows))
        if effects := self.effects(battle, ship):
            blocks.append(Prose("In effect", effects))
        return tuple(blocks)

    def bands(self, battle: Battle, ship: Ship, picks: Table) -> tuple[Band, ...]:
        """The chosen weapon's bands; with several, the best band that any of them has."""
        weapons = [] if ship.masked else _shown_weapon(battle, ship, picks)
        reach = max((weapon.reach for weapon in weapons), default=-1)

        def best(distance: int) -> int:
            return min({w.band(distance) for w in weapons} - {NO_SHOT}, default=NO_SHOT)

        bands = []
        for band, run in groupby(range(reach + 1), best):
            span = list(run)
            label = "Too near" if band == NO_SHOT else _band_label(weapons, band, span[-1])
            bands.append(Band(label, span[0], span[-1], band != NO_SHOT))
        return tuple(bands)

    def links(self, battle: Battle) -> tuple[Link, ...]:
        ships, links, linked = battle.ships, [], set[int]()
        for ship in ships:
            if ship.state.edge.mark != NOBODY and not ship.out:
                links.append(Link("target", ship.id, ship.state.edge.mark))
        for signal in battle.shared.signals:
            scope, source = ACTIONS[signal.duty.action].scope, ships[signal.ship]
            if source.out or source.masked:
                continue
            if scope == "jam" and signal.duty.target != NOBODY:
                links.append(Link("control", source.id, signal.duty.target, "jamming"))
            elif scope == "link" and source.id not in linked:  # one line to each ship is enough
                members = [s.id for s in link_members(battle, source) if s.id not in linked]
                linked.update(members)
                links += [
                    Link("comms", source.id, other) for other in members if other != source.id
                ]
        links = [link for link in links if not ships[link.target].out]
        for missile in battle.shared.missiles:
            if ships[missile.ship].on_board and ships[missile.target].on_board:
                links.append(Link("missile", missile.ship, missile.target))
        return tuple(links)

    def effects(self, battle: Battle, ship: Ship) -> tuple[str, ...]:
        if ship.out or ship.masked:
            return ()
        now, state, rulings, found = condition_of(ship), ship.state, battle.rulings, []
        edge = state.edge
        figures = (
            ("AC", edge.ac),
            ("hit", edge.hit),
            ("MC", edge.mc),
            ("speed", edge.speed),
            ("initiative", edge.initiative),
        )
        gains = [f"{name} {signed(capped(value, rulings))}" for name, value in figures if value]
        if edge.mark != NOBODY:
            gains.append(f"hit {signed(edge.marked)} against {battle.ships[edge.mark].name}")
        if gains:
            found.append(f"Crew, this round: {', '.join(gains)}")
        checks = (("the pilot's checks", edge.pilot_checks), ("other checks", edge.other_checks))
        found += [
            f"Next round: {name} {signed(capped(value, rulings, CHECK_CAP))}"
            for name, value in checks
            if value
        ]
        if state.course:
            first, last = state.course.until - COURSE_ROUNDS + 1, state.course.until
            found.append(f"{duty_in_words(state.course.duty)}, rounds {first} to {last}")
        for index, boost in enumerate(state.boosts):
            if boost.bonus and takes_boost(now, index):
                last = last_round(boost, index, rulings)
                until = f"to the end of round {last}" if last else "for the battle"
                gain = gain_in_words(now.craft, index, boost.bonus)
                found.append(f"{TUNINGS[index].label}: {gain}, {until}")
        if state.holding:
            other = battle.ships[state.before].name if state.before != NOBODY else ""
            found.append(f"Holding its fire until {f'before {other}' if other else 'last'}")
        if state.reserve:
            found.append("A point in reserve, until the later ships have moved")
        if state.leaving:
            found.append("Leaving at the round's end, if its Engine stays above 75%")
        if suffocating(battle, ship):
            found.append("No Life Support: out at the round's end")
        return tuple(found)
