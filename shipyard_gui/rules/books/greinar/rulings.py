"""The rulings that a table may switch."""

from ...fields import Choice, Field, Option, Switch


def _switch(key: str, label: str, default: bool, topic: str, text: str, rule: str) -> Field:
    return Field(key, label, Switch(), default, topic, text, rule)


RULINGS = (
    _switch(
        "crew_cap",
        "Crew bonuses are capped",
        True,
        "Crew",
        "Crew effects add up to 5 either way on each figure, and to 50 on checks.",
        "GR-07",
    ),
    _switch(
        "teams",
        "Big ships need teams",
        True,
        "Crew",
        "An optional role with too few people cannot act.",
        "GR-09",
    ),
    Field(
        "boost_rounds",
        "A shield boost roll stands",
        Choice((Option(0, "The whole battle"), Option(1, "1 round"), Option(2, "2 rounds"))),
        0,
        "Crew",
        "Pass or fail, there is no new try until it has run out.",
        "GR-42",
    ),
    _switch(
        "turning_cost",
        "Turning costs movement",
        False,
        "The round",
        "Each 60° turn costs a point.",
        "GR-12",
    ),
    _switch(
        "late_rockets",
        "Rockets fire with missiles",
        False,
        "The round",
        "Rockets wait for the Missile phase.",
        "GR-15",
    ),
    _switch(
        "declared_missiles",
        "Missiles are declared during Shooting",
        False,
        "The round",
        "They land in the Missile phase even if their ship is out by then.",
        "GR-16",
    ),
    _switch(
        "excess_lost",
        "Damage beyond the last plating is lost",
        False,
        "Damage",
        "Otherwise the rest of that hit goes to a rolled location.",
        "GR-25",
    ),
    _switch(
        "call_hull",
        "The Hull can be called",
        False,
        "Damage",
        "A called shot may name the Hull, at no penalty.",
        "GR-27",
    ),
    _switch(
        "overkill_to_hull",
        "Overkill damages the Hull",
        False,
        "Damage",
        "Otherwise damage that a module cannot take counts only towards 3 × VEP.",
        "GR-28",
    ),
    _switch(
        "suited_crews",
        "Suited crews fight on",
        False,
        "Damage",
        "Otherwise a ship with no Life Support is out at the round's end.",
        "GR-38",
    ),
)
