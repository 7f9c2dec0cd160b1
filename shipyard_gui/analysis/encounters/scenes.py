"""The stories that an encounter can tell: three or more for each kind of mission.

A scene sets a stage, and gives its title, the players' briefing and a note for the GM. Their
blanks are filled once the enemy is settled: `enemy`, `leader`, `captain` and the stage's `words`.
A briefing names no deadline, which the goals show, and no ship that is hidden. Escorts come and
go as the enemy is settled, so words about them are written [with escorts|without].
"""

from collections.abc import Callable
from typing import NamedTuple

from .stage import ENEMY, PARTY, Stage


class Story(NamedTuple):
    title: str
    briefing: str
    note: str


Scene = Callable[[Stage], Story]


class Mission(NamedTuple):
    title: str
    summary: str
    scenes: tuple[Scene, ...]
    spares: tuple[Scene, ...] = ()  # for when one of those does not suit the party or the book


def _challenge(stage: Stage) -> Story:
    stage.terrain("asteroids", stage.apart // 2, 3, 2)
    stage.enemies(-1, stage.apart)
    stage.goal(PARTY, "defeat")
    return Story(
        "Challenge at {asteroids}",
        "{captain} of the {enemy} has closed the lane past {asteroids}, and waits there in the "
        "{leader}. Open it again.",
        "{captain} wants a famous victory, but not a grave.",
    )


def _flagship(stage: Stage) -> Story:
    stage.terrain("planet", stage.apart // 2 + 1, -4, 2)
    leader, *_ = stage.enemies(1, stage.apart, 1, morale="fanatical")
    stage.goal(PARTY, "defeat", [leader])
    return Story(
        "The siege of {planet}",
        "The {enemy} have cut {planet} off. Bring down their flagship, the {leader}[, and the "
        "rest will scatter|].",
        "{captain} will not leave the {leader}, whatever the odds.",
    )


def _pack(stage: Stage) -> Story:
    stage.terrain("nebula", stage.apart // 2, -3, 2)
    stage.enemies(2, stage.apart, -2)
    stage.goal(PARTY, "defeat")
    return Story(
        "Raiders out of {nebula}",
        "The {enemy} hunt out of {nebula}, and three traders have not come home. Destroy them or "
        "drive them off.",
        "{captain} leads from the {leader}[. The others are in it for the loot|].",
    )


def _break_contact(stage: Stage, more: int = 0) -> Story:
    stage.terrain("nebula", -5, 4, 2)
    stage.enemies(more, stage.apart // 2, 1, strength=1.4)
    stage.goal(PARTY, "escape")
    if more:
        return Story(
            "The net at {nebula}",
            "The {enemy} have been waiting by {nebula}, and you cannot stay to fight. Get away.",
            "{captain} has promised a share of the bounty to whoever lands the last shot.",
        )
    return Story(
        "Run from the {leader}",
        "You have what the {enemy} want, and the {leader} is closing. Break contact and get away.",
        "{captain} wants the cargo back before anyone learns that it was lost.",
    )


def _run_the_gate(stage: Stage) -> Story:
    if not stage.has_map:
        return _break_contact(stage, more=1)
    slowest = min(stage.party, key=lambda ship: stage.run_of(ship.id, 5)).id
    run = stage.run_of(slowest, 5)
    gate = stage.landmark("gate", run)
    stage.terrain("asteroids", run // 2, 3, 2)
    stage.enemies(1, run * 2 // 3, -7, strength=1.1)
    stage.goal(PARTY, "reach", at=gate, radius=1, by=stage.rounds_to(slowest, gate) + 4)
    return Story(
        "The race for {place}",
        "{place} is about to close, and the {enemy} mean to cut you off. Get there in time.",
        "{captain} need not win: it is enough to make the party late.",
    )


def _hounds(stage: Stage) -> Story:
    stage.terrain("asteroids", 7, -2, 2)
    stage.enemies(1, -stage.apart // 2, 1, strength=1.3)
    if stage.has_map:
        gate = stage.landmark("gate", min(stage.run_of(ship.id, 5) for ship in stage.party))
        stage.goal(PARTY, "reach", at=gate, radius=1)
    else:
        stage.landmark("gate", 14)
        stage.goal(PARTY, "protect", by=stage.rounds)
    return Story(
        "Hounds at {asteroids}",
        "The {leader} has picked up your trail, and the only way out is {place}, beyond "
        "{asteroids}. Stay alive until you are through.",
        "{captain} has followed the party across three systems, and will not stop now.",
    )


def _run_down(stage: Stage) -> Story:
    stage.terrain("planet", 1, -7, 1)
    leader, *_ = stage.enemies(0, 6, -5, strength=0.7)
    stage.change(leader, heading=2)
    stage.goal(PARTY, "defeat", [leader])
    if stage.has_map:
        gate = stage.landmark("gate", 6 + stage.run_of(leader, 5), -1)
        stage.goal(ENEMY, "reach", [leader], gate, 1)
    else:
        stage.goal(ENEMY, "escape", [leader])
    return Story(
        "Stop the {leader}",
        "{captain} is leaving {planet} with the names of all your friends. Stop the {leader} "
        "before it gets away.",
        "{captain} has a buyer waiting, and no wish to fight.",
    )


def _convoy(stage: Stage, ship_class: str, more: int, aside: int) -> None:
    ward = stage.civilian(ship_class, PARTY, -3, 1)
    run = stage.run_of(ward, 6) - 3
    stage.enemies(more, max(run * 3 // 4, stage.apart - 2), aside, strength=0.7)
    if stage.has_map:
        gate = stage.landmark("station" if more else "gate", run)
        stage.goal(PARTY, "reach", [ward], gate, 1, stage.rounds_to(ward, gate) + 4)
    else:
        stage.landmark("station" if more else "gate", run, 3)
        stage.change(ward, morale="fanatical")  # or it would leave at once
        stage.goal(PARTY, "protect", [ward], by=stage.rounds)
    stage.goal(ENEMY, "defeat", [ward])


def _freight(stage: Stage) -> Story:
    stage.terrain("asteroids", 5, 4, 2)
    _convoy(stage, "Freighter", 0, -6)
    return Story(
        "Medicine for {place}",
        "The freighter {ward} carries a winter's medicine, and the {enemy} know it. See it safely "
        "on its way to {place}.",
        "{captain} has been paid to see that the cargo never arrives.",
    )


def _passengers(stage: Stage) -> Story:
    stage.terrain("planet", 4, -5, 2)
    _convoy(stage, "Liner", 1, 7)
    return Story(
        "The last liner from {planet}",
        "The {ward} has lifted from {planet} with nine hundred aboard. Keep the {enemy} off it on "
        "the run to {place}.",
        "One of the passengers is a witness against {captain}.",
    )


def _fuel(stage: Stage) -> Story:
    stage.terrain("nebula", 5, 3, 2)
    _convoy(stage, "Tanker", 2, -7)
    return Story(
        "Fuel through {nebula}",
        "{place} goes dark unless the tanker {ward} gets through. The {enemy} are waiting "
        "beyond {nebula}.",
        "{captain} goes for the tanker, and turns on the party only when it must.",
    )


def _warrant(stage: Stage) -> Story:
    stage.terrain("asteroids", stage.apart // 2, -4, 2)
    leader, *_ = stage.enemies(-1, stage.apart - 2, strength=0.8, morale="fanatical")
    stage.goal(PARTY, "capture", [leader])
    return Story(
        "A warrant for the {leader}",
        "{captain} of the {enemy} is wanted alive, and has been run to ground at {asteroids}. "
        "Take the {leader} whole.",
        "{captain} expects to hang, and will neither run nor yield.",
    )


def _cutting_out(stage: Stage) -> Story:
    stage.terrain("planet", stage.apart + 1, 5, 2)
    leader, *_ = stage.enemies(1, stage.apart - 2, -1, strength=0.8, morale="fanatical")
    stage.goal(PARTY, "capture", [leader])
    return Story(
        "Cutting out at {planet}",
        "The {leader} lies off {planet} with the code books of the {enemy} aboard. Take it "
        "whole[, and mind its friends|].",
        "{captain} cannot leave until the codes are handed over.",
    )


def _treasure(stage: Stage) -> Story:
    stage.terrain("nebula", 3, 5, 2)
    stage.enemies(0, stage.apart - 2, -3, strength=0.8)
    prize = stage.civilian("Freighter", ENEMY, stage.apart - 4, -6)
    stage.change(prize, morale="fanatical")
    stage.goal(PARTY, "capture", [prize])
    return Story(
        "The plunder of {nebula}",
        "A year's plunder is aboard the freighter {ward}, and the {leader} guards it for the "
        "{enemy}. Take the {ward} whole.",
        "{captain} answers for the cargo, and fears its owners more than the party.",
    )


def _mutineers(stage: Stage) -> Story:
    stage.terrain("planet", stage.apart // 2, 5, 1)
    leader, *_ = stage.enemies(0, stage.apart - 4, -2, strength=0.8, morale="fanatical")
    stage.goal(PARTY, "capture", [leader])
    return Story(
        "Mutiny over {planet}",
        "{captain} has seized the {leader} for the {enemy}, and its true officers are locked "
        "below. Take it back whole.",
        "Half of the crew of the {leader} would welcome a boarding party.",
    )


def _false_distress(stage: Stage) -> Story:
    stage.terrain("asteroids", 6, 4, 2)
    stage.enemies(0, 7, -3, hidden=True)
    stage.goal(PARTY, "defeat")
    return Story(
        "A call from {asteroids}",
        "A distress call is coming from {asteroids}, but there is no wreck on your screens. Deal "
        "with whatever is out there.",
        "The call is bait. {captain} lies hidden in the {leader}, which shows itself as it fires.",
    )


def _bait(stage: Stage) -> Story:
    stage.terrain("planet", 6, 5, 2)
    leader, *_ = stage.enemies(1, 9, -1)
    stage.change(leader, hidden=True, at=stage.battle.clear_of_planets(stage.hex(2, -7)))
    stage.goal(PARTY, "defeat")
    return Story(
        "Easy pickings at {planet}",
        "The {enemy} have left {planet} all but unguarded. Clear its orbit.",
        "[What is in sight is bait. |]{captain} lies hidden on the flank in the {leader}, "
        "which shows itself as it fires.",
    )


def _pincer(stage: Stage) -> Story:
    stage.terrain("nebula", 7, -4, 2)
    _, *escorts = stage.enemies(2, 7, 2, hidden=True)
    for ship in escorts[:1]:  # the last that the tuner would remove
        stage.change(ship, at=stage.hex(-7, -2), heading=2)
    stage.goal(PARTY, "defeat")
    return Story(
        "The meeting at {nebula}",
        "Your contact chose the edge of {nebula} for the meeting, and is late. Be ready, and be "
        "the last ship here.",
        "The contact has sold the party to the {enemy}. {captain} [has them hidden ahead and "
        "astern, and each|lies hidden in the {leader}, which] shows itself as it fires.",
    )


def _holding(stage: Stage, ahead: int, more: int) -> list[int]:
    """With no map there is no area, so a station is kept whole in its place."""
    if not stage.has_map:
        ward = stage.civilian("Station", PARTY, -3, 2)
        stage.words["place"] = stage.words["ward"]
        stage.goal(PARTY, "protect", [ward], by=stage.rounds)
        stage.goal(ENEMY, "defeat", [ward])
        return stage.enemies(more, stage.apart, strength=1.2)
    at = stage.landmark("station", ahead, 1)
    enemies = stage.enemies(more, stage.apart + ahead // 2, -1)
    last = stage.rounds + stage.rounds_to(enemies[0], at) - 1
    stage.goal(PARTY, "hold", at=at, radius=2, by=last)
    return enemies


def _relay(stage: Stage) -> Story:
    stage.terrain("asteroids", 6, -4, 2)
    _holding(stage, 1, 0)
    return Story(
        "Hold {place}",
        "{place} needs time to send its warning, and the {enemy} are coming round {asteroids} to "
        "silence it. Hold on until it is sent.",
        "{captain} knows how long the message takes.",
    )


def _claim(stage: Stage) -> Story:
    stage.terrain("nebula", 6, 6, 2)
    _holding(stage, 5, 1)
    return Story(
        "The claim to {place}",
        "The assessor is on the way, and {place} goes to whoever holds it when she comes. The "
        "{enemy} have a claim too.",
        "{captain} has forged papers, and the {leader} to back them.",
    )


def _waves(stage: Stage) -> Story:
    stage.terrain("planet", -3, -5, 2)
    _, *escorts = _holding(stage, 1, 2)
    for ship in escorts[-1:]:
        stage.change(ship, out="waiting", arrives=3)
    return Story(
        "The evacuation of {planet}",
        "The last boats from {planet} are docking at {place}. Keep the {enemy} away until they "
        "are in.",
        "{captain} attacks with what is at hand, and does not wait for stragglers.",
    )


MISSIONS = {
    "fight": Mission("Fight", "Beat the enemy.", (_challenge, _flagship, _pack)),
    "chase": Mission(
        "Chase",
        "Get away, or stop a ship that is running.",
        (_break_contact, _run_the_gate, _run_down),
        (_hounds,),
    ),
    "escort": Mission("Escort", "See a civilian ship through.", (_freight, _passengers, _fuel)),
    "capture": Mission(
        "Capture", "Take a ship whole.", (_warrant, _cutting_out, _treasure), (_mutineers,)
    ),
    "ambush": Mission("Ambush", "The enemy lies hidden.", (_false_distress, _bait, _pincer)),
    "hold": Mission("Hold", "Keep a place until time is up.", (_relay, _claim, _waves)),
}
