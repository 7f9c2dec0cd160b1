"""The options that a group may switch."""

from shipyard_gui.rules.design.fields import Choice, Field, Option, switch

RULINGS = (
    switch(
        "step_by_step",
        "Take the seven steps one at a time",
        False,
        "The turn",
        "The battle waits for the GM before each step in which a ship acts.",
        "EX-06",
    ),
    switch(
        "computer_is_bridge",
        "A disabled computer loses the bridge",
        True,
        "The turn",
        "Off, the crew fight on by hand at computer level 0, and may repair it.",
        "EX-11",
    ),
    switch(
        "must_outrun",
        "Even an undamaged drive must outrun its pursuers",
        False,
        "The turn",
        "Off, only a damaged exatmo drive needs a level above every pursuer's to run.",
        "EX-13",
    ),
    switch(
        "quick_boarding",
        "Roll boarding fights",
        False,
        "The turn",
        "The first party to win three d20 contests has the fight. Off, the GM enters the result.",
        "EX-28",
    ),
    switch(
        "gunnery_for_all",
        "The gunnery bonus applies to every weapon",
        True,
        "Attacks",
        "Off, only artillery and naval artillery get it, and fights last about twice as long.",
        "EX-30",
    ),
    switch(
        "shields_wear",
        "A wholly absorbed hit damages the shields",
        True,
        "Attacks",
        "Off, such a hit does nothing, and shielded equals can hardly hurt each other.",
        "EX-39",
    ),
    switch(
        "closing_scales",
        "Damage lowers the chance to ram and to board",
        False,
        "Attacks",
        "Off, each keeps its full chance until it is disabled.",
        "EX-44",
    ),
    switch(
        "move_missing",
        "A location that the ship lacks moves within its group",
        False,
        "Damage",
        "Off, it is rolled again.",
        "EX-41",
    ),
    Field(
        "damage_adjustment",
        "Damage adds to the extent roll",
        Choice(
            (
                Option("off", "Not at all"),
                Option("per five", "1 for every 5 HPS"),
                Option("per point", "1 for every HPS"),
            )
        ),
        "off",
        "Damage",
        "Fights become very short. Shields, bombs and naval artillery are exempt.",
        "EX-43",
    ),
    Field(
        "armour_wear",
        "A hit on Hull AR",
        Choice(
            (
                Option("subtract", "Subtracts its HPS"),
                Option("multiply", "Multiplies all of it by the extent"),
                Option("above 400", "Multiplies the part above 400"),
            )
        ),
        "subtract",
        "Damage",
        "Every method stops at 420.",
        "EX-46",
    ),
    switch(
        "public_damage",
        "All damage is public",
        True,
        "Damage",
        "Off, it takes an ECM probe to learn an enemy's damage.",
        "EX-56",
    ),
)
