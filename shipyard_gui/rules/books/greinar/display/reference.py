"""The rules in a page, as a table's rulings have them."""

from shipyard_gui.rules.blocks import Block, Grid, Prose
from shipyard_gui.rules.values import Table, signed

from ..combat.damage import EXPLODES_UP_TO, LOCATIONS
from ..design.crew import ACTIONS, ACTIONS_OF, DIFFICULTIES, SKILL_OF, SKILLS, STEPS, difficulty
from ..design.modules import AT_75, GONE, HULL, MODULES, SHARES, WEAPON, YOUR_CHOICE_FACE


def location_table(rulings: Table) -> Grid:
    firsts = (1, *LOCATIONS.starts)
    lasts = (*(face - 1 for face in LOCATIONS.starts), YOUR_CHOICE_FACE)
    calls = [*(signed(each.called) for each in (*MODULES, WEAPON)), "–"]
    calls[HULL] = "0" if rulings["call_hull"] else "–"
    rows = tuple(
        (str(first) if first == last else f"{first}–{last}", name, call)
        for first, last, name, call in zip(firsts, lasts, LOCATIONS.names, calls, strict=True)
    )
    return Grid(
        "Location, once the plating is gone", ("d20", "Module", "Called"), rows, narrow=True
    )


def action_in_words(key: str) -> str:
    """AC −s."""
    action = ACTIONS[key]
    size = "h" if action.halved else "s"
    if abs(action.each) > 1:
        size = f"{abs(action.each)}{size}"
    return action.effect.format(("+" if action.each > 0 else "−") + size)


def _round(rulings: Table) -> Prose:
    turning = ", and so does each 60° turn" if rulings["turning_cost"] else ""
    early = "Beams and projectiles" if rulings["late_rockets"] else "Beams, projectiles and rockets"
    late = "Missiles and rockets" if rulings["late_rockets"] else "Missiles"
    landing = (
        "declared during Shooting land in order, even if their ship is out"
        if rulings["declared_missiles"]
        else "strike in order, with no holding. A ship that is out launches none"
    )
    return Prose(
        "The round (GR-10)",
        (
            "1. Crew checks, then initiative: d10 − MC − crew bonuses + damage, lowest first. "
            "Ties go to the higher MC, then the lower d10.",
            f"2. Movement, in order. A hex costs a point{turning}. Any ship but the last may "
            "reserve one point; reserves are spent in reverse order.",
            f"3. Shooting. {early} fire or hold, in order. A holder may cut in before any later "
            "ship; at the end, holders fire in reverse order.",
            f"4. {late} {landing}.",
            "5. The ARS repairs. A ship that gave up its move to leave goes, if its Engine "
            "is above 75%.",
        ),
    )


def _attacks(rulings: Table) -> Prose:
    excess = "is lost" if rulings["excess_lost"] else "goes to a rolled location"
    air = "" if rulings["suited_crews"] else " With no Life Support it is out at once."
    overkill = "also damages the Hull" if rulings["overkill_to_hull"] else "counts only for that"
    return Prose(
        "Attacks and damage (GR-19 to GR-28)",
        (
            "Hit on d20 + modifiers ≥ HN − AC. A natural 1 misses, and a 20 hits. "
            "AC is base − MC − crew bonuses − the matching shield.",
            "Medium range is −4 and long −8; beams then do 90% and 75% damage.",
            f"Plating takes damage first. The rest of the hit that ends it {excess}. "
            "After that, roll a location or call one beforehand.",
            f"More than 3 × VEP past the plating destroys a ship. Overkill on a module {overkill}."
            f"{air}",
            f"A destroyed Engine explodes on d100 ≤ {EXPLODES_UP_TO}, unless the engineer passes "
            "a normal check at −50.",
        ),
        narrow=True,
    )


def _crew(rulings: Table) -> Grid:
    rows = tuple(
        (
            f"{role.capitalize()} ({SKILLS[SKILL_OF[role]]})",
            "; ".join(f"{ACTIONS[key].label}: {action_in_words(key)}" for key in keys),
        )
        for role, keys in ACTIONS_OF.items()
    )
    steps = ", ".join(f"{DIFFICULTIES[s]} {s} ({signed(difficulty(s))})" for s in STEPS)
    cap = " Effects add up to 5 on a figure, or 50 on checks." if rulings["crew_cap"] else ""
    teams = " A short-handed post cannot act." if rulings["teams"] else ""
    footnote = (
        f"Declare a step s, then roll d100 at or under the skill: {steps}. h is half of s, rounded "
        f"up. Bonuses to checks count next round, and a course for the next three. Direct fire "
        f"is also initiative −s for Shooting and Missiles.{cap}{teams}"
    )
    return Grid("Crew: one action each a round (GR-06)", ("Role", "Pick one"), rows, footnote)


def _thresholds() -> Grid:
    stages = range(AT_75, GONE + 1)
    rows = tuple(
        (each.name, *(each.penalties[at].news(each.penalties[at - 1]) or "–" for at in stages))
        for each in (*MODULES, WEAPON)
    )
    headers = ("Module", *(f"{SHARES[at]}%" for at in stages))
    footnote = "A worse figure replaces a milder one, and the rest carry on. Different modules add."
    return Grid("Damaged modules (GR-29 to GR-35)", headers, rows, footnote)


def boost_lasts(rulings: Table) -> str:
    return ("the whole battle", "1 round", "2 rounds")[rulings["boost_rounds"]]


def _protection(rulings: Table) -> Prose:
    return Prose(
        "Shields and ARS of class c (GR-40 to GR-46)",
        (
            "A deflection shield gives AC −c against beams, a missile shield against missiles. "
            "A boost (Operate Sensors, Operate Comms) gives a further −(s + c − 1), and the roll "
            f"stands for {boost_lasts(rulings)}.",
            "An ARS holds 20c% of the plating and restores c% a round, until the plating is gone. "
            "One Repair Mechanical check adds (s + c − 1)% to the rate, and another 5s% to the "
            "points, which go again after the battle.",
        ),
    )


def page(rulings: Table) -> tuple[Block, ...]:
    return (
        _round(rulings),
        _attacks(rulings),
        location_table(rulings),
        _thresholds(),
        _crew(rulings),
        _protection(rulings),
    )
