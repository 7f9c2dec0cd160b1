"""The options that a battle may switch."""

from shipyard_gui.rules.design.fields import Field, Number, Switch

RULINGS = (
    Field(
        "margin_of_success",
        "Margin of success",
        Switch(),
        default=False,
        help="A hit costs 1 more Integrity for every full 3 by which it beats the defence.",
        rule="ZS-04",
    ),
    Field(
        "thousandfold_ranges",
        "Ranges ×1000",
        Switch(),
        default=False,
        help="Short range is called 10,000 km, not 10 km. Only the labels change.",
        rule="ZS-21",
    ),
    Field(
        "beyond_reach",
        "Shots beyond reach",
        Switch(),
        default=False,
        help="A ship may fire at anything in contact, with a penalty die beyond its reach.",
        rule="ZS-22",
    ),
    Field(
        "stances_stack",
        "Evasive and shields together",
        Switch(),
        default=True,
        help="A ship may go evasive with its shields at maximum, for two bonus dice.",
        rule="ZS-27",
    ),
    Field(
        "countdown",
        "Self destruct countdown",
        Number(2, 1000, "rounds"),
        default=100,
        help="Ten rounds make a minute. It can be stopped in the first half only.",
        rule="ZS-36",
    ),
    Field(
        "megaweapon_reach",
        "Mass extends a megaweapon's reach",
        Switch(),
        default=True,
        help="Weapons + Mass sets its reach. Off, Weapons alone does.",
        rule="ZS-40",
    ),
    Field(
        "evasive_overthrusters",
        "Overthrusters help when evasive",
        Switch(),
        default=True,
        help="Their bonus die also counts on defence while the ship is evasive.",
        rule="ZS-41",
    ),
    Field(
        "crew_actions",
        "House rule: actions for the engineer and captain",
        Switch(),
        default=False,
        help="Shipyard's own, not the book's. On a party's ship each makes one check a round, "
        "for a small bonus or a patch to the hull.",
        rule="ZS-55",
    ),
)
