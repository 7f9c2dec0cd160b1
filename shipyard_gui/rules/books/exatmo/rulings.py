"""The options that a group may switch."""

from shipyard_gui.rules.design.fields import Choice, Field, Option, Switch

RULINGS = (
    Field(
        "step_by_step",
        "Take the seven steps one at a time",
        Switch(),
        default=False,
        topic="The turn",
        help="The battle waits for the GM before each step in which a ship acts.",
        rule="EX-06",
    ),
    Field(
        "computer_is_bridge",
        "A disabled computer loses the bridge",
        Switch(),
        default=True,
        topic="The turn",
        help="Off, the crew fight on by hand at computer level 0, and may repair it.",
        rule="EX-11",
    ),
    Field(
        "must_outrun",
        "Even an undamaged drive must outrun its pursuers",
        Switch(),
        default=False,
        topic="The turn",
        help="Off, only a damaged exatmo drive needs a level above every pursuer's to run.",
        rule="EX-13",
    ),
    Field(
        "contact",
        "Ships that have lost contact are not in combat",
        Switch(),
        default=True,
        topic="The turn",
        help="A ship that can see no enemy burns no fuel, and ships that stay hidden slip away. "
        "Off, a hidden ship can wait until its enemy's fuel is gone.",
        rule="EX-57",
    ),
    Field(
        "quick_boarding",
        "Roll boarding fights",
        Switch(),
        default=False,
        topic="The turn",
        help="The first party to win three d20 contests has the fight. Off, "
        "the GM enters the result.",
        rule="EX-28",
    ),
    Field(
        "gunnery_for_all",
        "The gunnery bonus applies to every weapon",
        Switch(),
        default=False,
        topic="Attacks",
        help="Off, only artillery and naval artillery get it, as in the book. On, missiles and "
        "mines hit far more often, and most fights are shorter.",
        rule="EX-30",
    ),
    Field(
        "skill_adds_shots",
        "Gunnery skill adds shots to a salvo",
        Switch(),
        default=False,
        topic="Attacks",
        help="Off, the computer level alone sets a salvo's size, and skill helps the aim.",
        rule="EX-04",
    ),
    Field(
        "shields_wear",
        "A wholly absorbed hit damages the shields",
        Switch(),
        default=True,
        topic="Attacks",
        help="Off, such a hit does nothing, and shielded equals can hardly hurt each other.",
        rule="EX-39",
    ),
    Field(
        "closing_scales",
        "Damage lowers the chance to ram and to board",
        Switch(),
        default=False,
        topic="Attacks",
        help="Off, each keeps its full chance until it is disabled.",
        rule="EX-44",
    ),
    Field(
        "move_missing",
        "A location that the ship lacks moves within its group",
        Switch(),
        default=False,
        topic="Damage",
        help="Off, it is rolled again.",
        rule="EX-41",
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
        default="off",
        topic="Damage",
        help="Fights become very short. Shields, bombs and naval artillery are exempt.",
        rule="EX-43",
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
        default="subtract",
        topic="Damage",
        help="Every method stops at 420.",
        rule="EX-46",
    ),
    Field(
        "public_damage",
        "All damage is public",
        Switch(),
        default=True,
        topic="Damage",
        help="Off, it takes an ECM probe to learn an enemy's damage.",
        rule="EX-56",
    ),
)
