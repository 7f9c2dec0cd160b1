"""The selected ship's panel, and its lasting effects."""

from shipyard_gui.rules.blocks import Block, Fact, Facts, Grid, Prose, Tracks
from shipyard_gui.rules.values import NOBODY, signed

from ..combat.attacks import armour, armour_in_words, plain_number, shots_left
from ..combat.checks import duty_in_words
from ..combat.condition import CHECK_CAP, capped, condition_of, mc, speed
from ..combat.protection import TUNINGS, gain_in_words, last_round, takes_boost
from ..design.crew import ACTIONS, COURSE_ROUNDS, DIFFICULTIES
from ..design.modules import FIRST_WEAPON, GONE
from ..design.spec import BANDS, DEFLECTION, MISSILE_SHIELD, NO_SHIELD, Weapon
from ..state import Battle, Ship
from .tracks import ammo_tracks, ars_tracks, part_track, plating_track, total_track


def _figures(battle: Battle, ship: Ship) -> Facts:
    now, state, rulings = condition_of(ship), ship.state, battle.rulings
    edge, spec, facts = state.edge, now.spec, []
    for which, label in ((NO_SHIELD, "AC"), (DEFLECTION, "Beams"), (MISSILE_SHIELD, "Missiles")):
        ac = armour(now, state, edge, which, rulings)
        if which == NO_SHIELD or ac[3]:
            label = label if which == NO_SHIELD else f"AC, {label.lower()}"
            facts.append(Fact(label, plain_number(sum(ac)), f"{armour_in_words(ac)} · GR-19"))
    crew = capped(edge.hit, rulings)
    facts += [
        Fact(
            "Hit", signed(crew + now.hit), f"{signed(crew)} crew {signed(now.hit)} damage · GR-19"
        ),
        Fact(
            "Speed", str(speed(now, edge, rulings)), f"{spec.speed} before crew and damage · GR-12"
        ),
        Fact("MC", str(mc(now, edge, rulings)), f"{spec.mc} before crew and damage · GR-03"),
    ]
    if state.initiative:
        value = plain_number(state.initiative[0])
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
            str(weapon.full_damage),
            "/".join(str(span[1]) for band in range(len(BANDS)) if (span := weapon.span(band))),
            _readiness(battle, ship, weapon),
        )
        for weapon in condition_of(ship).spec.weapons
    )
    return Grid("Weapons", ("Weapon", "Damage", "Range", "Shots"), rows)


def panel(battle: Battle, ship: Ship) -> tuple[Block, ...]:
    if ship.masked:
        return (Prose("", ("Its figures are not known.",)),)
    spec, state = condition_of(ship).spec, ship.state
    parts = [part_track(spec, state, part) for part in range(len(spec.parts))]
    blocks: list[Block] = []
    if spec.plating:
        blocks.append(Tracks("Armour", (plating_track(spec, state),), layers=True))
    blocks += [
        _figures(battle, ship),
        Tracks("Modules", (*parts[:FIRST_WEAPON], total_track(spec, state))),
    ]
    if spec.weapons:
        blocks += [_weapons(battle, ship), Tracks("Weapon points", tuple(parts[FIRST_WEAPON:]))]
    if stores := (*ars_tracks(spec, state), *ammo_tracks(spec, state)):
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
    if effects := lasting_effects(battle, ship):
        blocks.append(Prose("In effect", effects))
    return tuple(blocks)


def lasting_effects(battle: Battle, ship: Ship) -> tuple[str, ...]:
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
            gain = gain_in_words(now.spec, index, boost.bonus)
            found.append(f"{TUNINGS[index].label}: {gain}, {until}")
    if state.holding:
        other = battle.ships[state.before].name if state.before != NOBODY else ""
        found.append(f"Holding its fire until {f'before {other}' if other else 'last'}")
    if state.reserve:
        found.append("A point in reserve, until the later ships have moved")
    if state.leaving:
        found.append("Leaving at the round's end, if its Engine stays above 75%")
    return tuple(found)
