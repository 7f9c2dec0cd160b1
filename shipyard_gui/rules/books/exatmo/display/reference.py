"""The rules in brief, as the rulings have them: the tables, the cards' advice and one page."""

from collections.abc import Sequence

from shipyard_gui.rules.blocks import Block, Grid, Prose
from shipyard_gui.rules.values import Table

from ..combat.contact import TURNS_TO_LOSE_CONTACT
from ..combat.ecm import EFFECTS
from ..combat.locations import EXTENT_ROWS, HPS_A_POINT, LOCATIONS, ONION, TENTHS_LEFT, landings
from ..design.catalogue import CLOSE_COUNTERS, WEAPONS, WeaponKey
from ..design.spec import Spec
from ..design.systems import NAMES

_COLUMNS = 5  # of locations


def _spans(starts: Sequence[int]) -> list[str]:
    ends = [start - 1 for start in starts[1:]] + [100]
    return [f"{a}–{b}" if b > a else str(a) for a, b in zip(starts, ends, strict=True)]


def locations(spec: Spec | None, rulings: Table) -> Grid:
    """EX-44. For one ship, each row says what it damages there."""
    names = [f"{NAMES[key]} †" if key in ONION else NAMES[key] for key in LOCATIONS]
    if spec:
        shown = dict(zip(LOCATIONS, names, strict=True))
        lands = landings(spec, "hull", rulings["move_missing"])
        for place, (key, hit) in enumerate(zip(LOCATIONS, lands, strict=True)):
            if not (key in ONION and hit):
                names[place] = shown.get(hit, "roll again")
    names[-1] = "roll again"
    cells = list(zip(_spans(list(LOCATIONS.values())), names, strict=True))
    depth = -(-len(cells) // _COLUMNS)
    cells += [("", "")] * (depth * _COLUMNS - len(cells))
    rows = tuple(tuple(text for cell in cells[row::depth] for text in cell) for row in range(depth))
    note = "† lands on the outermost layer of the onion that stands; past the hull, only 63 does."
    if not spec:
        missing = "moves to the next in its group" if rulings["move_missing"] else "is rolled again"
        note += f" A location that the ship lacks {missing}."
    return Grid("Damage location", ("d100", "Location") * _COLUMNS, rows, note)


def _armour(rulings: Table) -> str:
    return {
        "subtract": "Hull AR loses the HPS instead",
        "multiply": "Hull AR is multiplied too",
        "above 400": "The part of Hull AR above 400 is multiplied too",
    }[rulings["armour_wear"]] + ", down to 420."


def extents(rulings: Table) -> Grid:
    """EX-42, EX-43, EX-46."""
    spans = _spans([1, *EXTENT_ROWS.starts])
    headers = (
        "d100",
        *[f"{span} {name}" for span, name in zip(spans, EXTENT_ROWS.names, strict=True)],
    )
    note = _armour(rulings)
    if each := HPS_A_POINT[rulings["damage_adjustment"]]:
        note += f" Add 1 for every {each} HPS, but not on shields, bombs or naval artillery."
    row = ("Function", *[f"× {tenths / 10:g}" for tenths in TENTHS_LEFT])
    return Grid("Extent of damage", headers, (row,), note)


def _escape(rulings: Table) -> str:
    runs = "Running" if rulings["must_outrun"] else "Running on a damaged drive"
    return (
        "To escape, lay only mines and leave as the turn ends: run, dive into an atmosphere, or"
        f" jump for a month of fuel. {runs} needs a drive above every pursuer's. Missiles follow"
        " only a runner, and an attached ship cannot escape."
    )


_RAMS = (
    "A ram damages the target, at most Major, and the rammer one extent less. Then smash, or lash"
    " on and breach in 1d4−1 turns. A failed ram gives the target a free one."
)
_SALVOES = (
    "Grenades and bombs go as missiles or as mines. A drive 3 levels faster outruns mini-missiles."
    " Missiles fly a turn for each level that the target is faster. Mines ignore ECM and shields,"
    " but reach only a ship that orbits, pursues, rams, boards, is attached or is unaware."
)
_CONTACT = (
    " A ship that sees no enemy pays nothing, and a side that stays hidden for"
    f" {TURNS_TO_LOSE_CONTACT} turns slips away."
)
_COUNTERS = "A counter fires one unused weapon early at an attacker, and is its use for the turn."
_MODES = (
    "Each unit takes one mode a turn, and equal modes do not stack. A Defence unit may instead"
    " break a control or, before any attack, hide. A system that resists control cannot be tried"
    " again; one that is taken ties the unit up."
)
_CONTROL = (
    "Control: " + "; ".join(f"{k}, {text}" for k, text in EFFECTS.items() if k != "probe") + "."
)
_ACTIVES = "After a hit or near miss by artillery, a grenade or a bomb, spend a charge to stop it."
_REPAIRS = (
    "One try a turn for each mechanic, who does not assist that turn. Fuel, Hull AR, crew and"
    " destroyed systems cannot be repaired, and every patch fails after the battle."
)
_MINES = "A secret roll must match d1000 to spot mini-mines, or d100 for mines, and avoid them all."


def duties(post: str, rulings: Table) -> Prose:
    texts = {
        "pilot": (_RAMS, _escape(rulings)),
        "gunner": (_SALVOES, _COUNTERS),
        "ecm": (_MODES, _CONTROL),
        "actives": (_ACTIVES,),
        "mechanic": (_REPAIRS,),
        "lookout": (_MINES,),
    }
    return Prose("", texts[post])


def _steps() -> Grid:
    def listed(counters: tuple[WeaponKey, ...]) -> str:
        return ", ".join(WEAPONS[key].title.lower() for key in counters) or "none"

    rows = [
        ("1", "ECM control", "8% a level", "", "ECM: break, 15% a level"),
        ("2", "Ram", "(12 + pilot)% a level", "ECM", listed(CLOSE_COUNTERS)),
        ("4", "Boarding", "(4 + pilot)% a level", "ECM", listed(CLOSE_COUNTERS)),
    ]
    for weapon in WEAPONS.values():
        shots = f"{weapon.per_level} a level" if weapon.per_level else "1 shot"
        if weapon.near:
            shots += f"; a miss of {weapon.near}+ damages"
        defences = "lookout, actives" if weapon.spotted_on else "ECM, shields, actives"
        if weapon.key == "naval":
            defences = "ECM, shields"
        rows.append((str(weapon.step), weapon.title, shots, defences, listed(weapon.counters)))
    note = f"Initiative, when several ships act in a step: d20 + computer + pilot. {_COUNTERS}"
    headers = ("Step", "Attack", "By computer level", "Defences", "Counters")
    return Grid("The seven steps", headers, tuple(sorted(rows, key=lambda row: row[0])), note)


def page(rulings: Table) -> tuple[Block, ...]:
    turn = (
        "Declare in secret, reveal, and pay 7 days of fuel, or 14 with shields raised. Take the"
        " seven steps. End with breaches, boarding fights, repairs and escapes."
        + (_CONTACT if rulings["contact"] else ""),
        "A ship is defeated with under a week of fuel, gravity under 30% and no couches, its exatmo"
        " drive or that drive's feed disabled, or its bridge lost"
        + (", as by a disabled computer." if rulings["computer_is_bridge"] else "."),
        _escape(rulings),
    )
    weapons = "every weapon" if rulings["gunnery_for_all"] else "artillery and naval artillery"
    absorbed = "rolls extent on the shields" if rulings["shields_wear"] else "does nothing"
    skill = "Gunnery skill adds to the level for that"
    skill += ", and for a salvo's size." if rulings["skill_adds_shots"] else "."
    attacks = (
        "d1000 + bonuses must beat Hull AR + ECM; 990+ always hits and 1–10 misses. For"
        f" {weapons}, a program adds 50 a computer level and a living gunner 100. {skill}"
        " A chance of c% needs 100 − c on d100.",
        _SALVOES,
        "A naval hit makes two damage rolls at triple HPS, and a shot costs a day of fuel.",
    )
    ecm = (
        "Assist: +150 a level to hit and +3% on chances. Defence: +200 AR a level and −3% on rams"
        f" and boardings. Hide: 9% a level. {_MODES}",
        _CONTROL if rulings["public_damage"] else f"{_CONTROL} A probe reads its damage.",
    )
    inside = (
        "An airlock opens in 1d4−1 turns. Then both roll d20 + party level each turn; the defender"
        " adds 2 for whole guns, 1 for half, and wins ties. Three wins settle it."
        if rulings["quick_boarding"]
        else "The GM runs the fight inside."
    )
    attempts = (
        "Attempts of each kind: own drive + computer + pilot − the target's drive and pilot,"
        " at most 4 a battle. At 0 or less, one attempt at that penalty."
    )
    if rulings["closing_scales"]:
        attempts += " Damage to the system scales the chance."
    closing = (attempts, f"{_RAMS} {inside}")
    defences = (
        f"Raised shields take 100 HPS a drive level off a hit; one that they absorb {absorbed}.",
        f"Actives: 9% × (computer + drive), a try a turn for each computer level. {_ACTIVES}",
        f"Lookout: d20 + AWE + level. {_MINES}",
    )
    damage = (
        "The onion is shields, Hull AR, hull, gravity, life support. Under 10% a system is"
        " disabled, and under 1% destroyed. A weapon destroyed at a stroke may explode.",
        f"To restore n points, d100 + INT must reach 56 + 4n less skill × 1 to 4. {_REPAIRS}",
    )
    return (
        _steps(),
        Prose("The turn", turn, narrow=True),
        Prose("Attacks", attacks, narrow=True),
        Prose("ECM", ecm, narrow=True),
        Prose("Ramming and boarding", closing, narrow=True),
        Prose("Defences", defences, narrow=True),
        Prose("Damage and repair", damage, narrow=True),
        locations(None, rulings),
        extents(rulings),
    )
