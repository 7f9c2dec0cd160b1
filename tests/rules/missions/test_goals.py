"""What each kind of goal means, and what ending follows."""

import pytest
from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import briefing, ending, engine, scenario, travel
from shipyard_gui.rules.battle.changes.missions import PutGoal
from shipyard_gui.rules.battle.changes.setting import Resume, SetBook
from shipyard_gui.rules.battle.changes.ships import AddShips, MoveShip, RemoveShip
from shipyard_gui.rules.battle.ship import StandingOrder
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Dice, Scribe
from shipyard_gui.rules.values import NOBODY, Refused
from tests.commands import begin, bot_move, overridden
from tests.rules.missions.scenes import mission, round_ends, under_way, west_of, with_fates

OX, KESTREL, JACKAL, GNAT = range(4)
GATE = west_of(under_way(), OX, 10)
DOWN = {"Jackal": "disabled", "Gnat": "destroyed"}


def reach(*ships, **more):
    return Goal(0, "reach", ships, GATE, 1, **more)


@pytest.mark.parametrize(
    ("goal", "fates", "verdict"),
    [
        (Goal(0, "defeat", (JACKAL,)), {"Gnat": "disabled"}, ""),
        (Goal(0, "defeat", (JACKAL,)), {"Jackal": "disabled"}, "Convoy: Jackal is disabled"),
        (Goal(0, "defeat", (JACKAL,)), {"Jackal": 0}, "Convoy: Jackal surrenders"),
        (Goal(0, "defeat", (JACKAL,)), {"Jackal": "escaped"}, "Pirates: Jackal escapes"),
        (Goal(0, "defeat"), {"Jackal": "escaped"}, ""),
        (Goal(0, "defeat"), {"Jackal": "escaped", "Gnat": "escaped"}, "Convoy: Jackal and Gnat"),
        (Goal(0, "capture", (JACKAL,)), {"Jackal": "disabled"}, ""),
        (Goal(0, "capture", (JACKAL,)), {"Jackal": 0}, "Convoy: Jackal surrenders"),
        (Goal(0, "capture", (JACKAL,)), DOWN, "Convoy: Jackal is taken"),
        (Goal(0, "capture", (GNAT,)), DOWN, "Pirates: Gnat is destroyed"),
        (Goal(0, "capture"), {"Gnat": "destroyed"}, ""),
        (Goal(0, "capture"), {"Gnat": 0}, "Convoy: Gnat surrenders"),
        (Goal(0, "capture"), {"Gnat": "destroyed", "Jackal": "escaped"}, "Pirates: Gnat is"),
        (Goal(0, "escape"), {"Ox": "escaped"}, ""),
        (
            Goal(0, "escape"),
            {"Ox": "escaped", "Kestrel": "escaped"},
            "Convoy: Ox and Kestrel escape",
        ),
        (Goal(0, "escape"), {"Kestrel": "disabled"}, "Pirates: Kestrel is disabled"),
        (Goal(0, "escape", (OX,)), {"Kestrel": "disabled", "Ox": "escaped"}, "Convoy: Ox escapes"),
        (Goal(0, "escape", (OX,)), DOWN, "Convoy: Gnat is destroyed; Jackal is disabled; the way"),
        (reach(OX), {"Ox": "escaped"}, "Pirates: Ox escapes"),
        (reach(OX), {"Ox": 1}, "Pirates: Ox surrenders"),
        (reach(OX, round=4), DOWN, "Convoy: Gnat is destroyed; Jackal is disabled; the way"),
        (reach(OX, round=3), DOWN, ""),  # 9 hexes take three rounds, of which one has begun
        (reach(OX, round=2), DOWN, "Pirates: Ox cannot reach 4,15 by round 2"),
        (Goal(0, "protect", (OX,)), {"Kestrel": "disabled"}, ""),
        (Goal(0, "protect", (OX,)), {"Ox": "disabled"}, "Pirates: Ox is disabled"),
        (Goal(0, "protect", (OX,)), {"Kestrel": "disabled", "Ox": "escaped"}, "Convoy: Ox is safe"),
        (Goal(0, "protect"), {"Kestrel": 1}, "Pirates: Kestrel surrenders"),
        (Goal(0, "protect", round=9), DOWN, "Convoy: Gnat is destroyed; Jackal is disabled; Ox"),
        (
            Goal(0, "hold", (), GATE, 1, 9),
            DOWN,
            "Convoy: Gnat is destroyed; Jackal is disabled; 4,",
        ),
    ],
)
def test_a_goal_is_met_or_failed_by_the_ships_fates(goal, fates, verdict):
    told = with_fates(under_way(goal), **fates).verdict
    assert told.startswith(f"Victory for {verdict}") if verdict else told == ""


def test_with_no_goals_the_ending_says_who_got_away():
    fled = with_fates(under_way(), Ox="disabled", Kestrel="escaped")
    assert fled.verdict == "Ox is disabled; Kestrel escapes; the Pirates hold the field"
    assert fled.result.winners == (1,)
    routed = with_fates(under_way(), Jackal="escaped", Gnat="escaped")
    assert routed.verdict == "Jackal and Gnat escape; Convoy holds the field"
    assert with_fates(under_way(), Ox="disabled", Kestrel=1, **DOWN).result.winner == NOBODY


def test_a_side_needs_all_its_goals_but_lasting_protection_holds_none_up():
    both = under_way(Goal(0, "defeat", (JACKAL,)), Goal(0, "escape", (OX,)))
    assert with_fates(both, Jackal="disabled").result is None
    assert with_fates(both, Jackal="disabled", Ox="escaped").result.winners == (0,)
    guarded = under_way(Goal(0, "defeat", (JACKAL,)), Goal(0, "protect", (OX,)))
    assert with_fates(guarded, Jackal="disabled").result.winners == (0,)


def test_a_side_with_goals_does_not_win_by_its_enemys_failure():
    battle = under_way(Goal(0, "escape", (OX,)), Goal(1, "defeat", (KESTREL,)))
    assert with_fates(battle, Ox="disabled").result is None
    assert with_fates(battle, Ox="disabled", Kestrel="disabled").result.winners == (1,)
    neither = with_fates(battle, Ox="disabled", Kestrel="escaped")
    assert neither.verdict == "A draw: Ox is disabled; Kestrel escapes"


def test_an_ally_with_no_goals_shares_the_victory_and_a_neutral_ends_nothing():
    battle = under_way(Goal(0, "escape", (OX,)), fleets=3)
    convoy, pirates, navy = battle.sides
    allied = replace(battle, sides=(replace(convoy, team="A"), pirates, replace(navy, team="A")))
    assert with_fates(allied, Ox="escaped").verdict == "Victory for Convoy and Navy: Ox escapes"
    apart = (convoy, pirates, replace(navy, neutral=True))
    passing = replace(battle, sides=apart, goals=(Goal(2, "escape"),))
    assert with_fates(passing, Hawk="escaped").result is None
    assert with_fates(passing, **DOWN).result.winners == (0, 2)


def test_reinforcements_are_enemies_still_left():
    assert (
        with_fates(under_way(Goal(0, "defeat")), Jackal="disabled", Gnat="waiting").result is None
    )


@pytest.mark.parametrize(("kind", "winner"), [("defeat", 1), ("capture", 1), ("protect", 0)])
def test_a_deadline_is_judged_as_its_round_ends(book_id, kind, winner):
    battle = under_way(Goal(0, kind, round=3), book_id=book_id)
    assert (round_ends(battle, 2).round, round_ends(battle, 2).result) == (3, None)
    assert (round_ends(battle, 3).round, round_ends(battle, 3).result.winners) == (3, (winner,))


@pytest.mark.parametrize(("there", "winner"), [((OX,), 0), ((), 1), ((OX, GNAT), 1)])
def test_an_area_is_held_by_a_ship_there_with_no_enemy(there, winner):
    battle = under_way(Goal(0, "hold", (), GATE, 1, 4))
    for ship in there:
        battle = battle.put(replace(battle.ships[ship], at=hexes.shifted(GATE, (0, 1))))
    assert round_ends(battle, 3).result is None
    assert round_ends(battle, 4).result.winners == (winner,)


def test_a_ship_leaves_where_it_enters_the_area_even_in_passing():
    battle = replace(under_way(reach(OX)), markers=(Marker("station", GATE, "the Gate"),))
    way = hexes.line(battle.ships[OX].at, west_of(battle, OX, 14))
    assert travel.moved(battle, KESTREL, way, Scribe()) == battle
    through = ending.end_if_won(travel.moved(battle, OX, way, Scribe()))
    assert (through.ships[OX].out, through.ships[OX].at) == ("got through", way[8])
    assert through.verdict == "Victory for Convoy: Ox reaches the Gate"


def test_bots_fight_on_to_a_deadline_beyond_round_100(darts):
    far = mission(darts, ["Frigate"], ["Frigate"], goals=[Goal(0, "protect", round=120)], apart=900)
    end = engine.play_out(engine.begun(far), Dice())
    assert (end.round, end.result.winners) == (120, (0,))


def started(*goals, book_id="zerospace"):
    battle = mission(book_id, ["Frigate"] * 2, ["Frigate"] * 2, goals=goals)
    sides = (replace(battle.sides[0], players=True), battle.sides[1])
    return begin(Play(replace(battle, sides=sides, real_dice=False)), 1)


def test_the_gm_plays_on_and_the_mission_stays_won():
    won = overridden(started(reach(OX)), MoveShip(OX, GATE))
    assert won.battle.result.winners == (0,)
    now = overridden(won, Resume())
    for _ in range(400):
        if now.battle.result is None:
            now = bot_move(now)
    assert not now.battle.contested and now.battle.result.winners == (0,)


def test_playing_on_with_no_enemy_left_lasts_until_there_is_a_fight_again(book_id):
    alone = overridden(overridden(started(book_id=book_id), RemoveShip(2)), RemoveShip(3))
    now = overridden(alone, Resume())
    for _ in range(40):
        now = bot_move(now)
    assert alone.battle.result and now.battle.result is None and now.battle.round > 2
    joined = overridden(now, AddShips(template("Corvette"), 1))
    assert overridden(joined, RemoveShip(4)).battle.result.winners == (0,)


def test_a_new_goal_after_playing_on_starts_the_mission_afresh():
    won = overridden(started(reach(OX)), MoveShip(OX, GATE))
    now = overridden(overridden(won, Resume()), PutGoal(reach(KESTREL)))
    assert now.battle.result is None
    assert overridden(now, MoveShip(KESTREL, GATE)).battle.result.winners == (0,)


def test_a_goal_whose_ship_is_removed_says_so_and_counts_for_nothing():
    now = overridden(started(Goal(0, "capture", (GNAT,))), RemoveShip(GNAT))
    assert now.log[-1].text.startswith("Goal void, as its ship is no longer there (Convoy)")
    assert (
        briefing.goal_lines(now.battle)[0].words == "Capture Frigate 4: Void: its ship was removed"
    )
    assert overridden(now, RemoveShip(JACKAL)).battle.result.winners == (0,)


def test_in_set_up_a_removed_ships_goal_does_not_pass_to_the_next_ship():
    now = Play(mission("zerospace", ["Frigate"], ["Frigate"], goals=[Goal(0, "defeat", (1,))]))
    now = overridden(overridden(now, RemoveShip(1)), AddShips(template("Corvette"), 1))
    assert briefing.goal_lines(now.battle)[0].state == "void"


def test_removing_a_side_takes_its_goals_and_renumbers_the_rest():
    battle = mission("zerospace", *[["Frigate"]] * 3, goals=[Goal(1, "escape"), Goal(2, "protect")])
    assert scenario.without_side(battle, 1).goals == (Goal(1, "protect"),)


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (Goal(0, "defeat", (KESTREL,)), "Frigate 2 is no enemy of Convoy"),
        (Goal(0, "protect", (GNAT,)), "Frigate 4 is an enemy of Convoy"),
        (Goal(0, "defeat", (9,)), "no longer in the battle"),
        (Goal(0, "reach"), "It has no area"),
        (Goal(0, "hold", at=GATE), "It needs the round"),
        (Goal(0, "escape", round=2), "Round 2 has passed: this is round 3"),
    ],
)
def test_a_bad_goal_is_refused_with_its_cause(goal, cause):
    now = started()
    with pytest.raises(Refused, match=cause):
        overridden(replace(now, battle=replace(now.battle, round=3)), PutGoal(goal))


def test_a_scenario_whose_goal_has_gone_bad_does_not_start():
    hulk = template("Frigate").with_rating("engines", 0)
    with pytest.raises(Refused, match=r"escape goal of Convoy.*Frigate 1 has no engines"):
        engine.begun(mission("zerospace", [hulk], ["Frigate"], goals=[Goal(0, "escape")]))


def test_exatmo_refuses_areas_and_says_why():
    with pytest.raises(Refused, match="Exatmo has no map"):
        overridden(started(book_id="exatmo"), PutGoal(reach(OX)))
    with pytest.raises(Refused, match="Exatmo has no map"):
        SetBook("exatmo").apply(under_way(reach(OX)), Scribe())


def test_the_players_know_their_own_goals_and_nothing_of_an_enemys():
    now = started(reach(OX, round=8))
    seen = audience(now)
    assert [line.words for line in seen.goals] == [
        "Get Frigate 1 to 4,15 by round 8: 9 hexes to go · 8 rounds left"
    ]
    assert [each.label for each in briefing.goal_areas(seen.battle)] == ["Reach by round 8"]
    battle = now.battle
    plotting = replace(
        battle.put(
            replace(battle.ships[GNAT], morale="cautious", standing_order=StandingOrder("flee"))
        ),
        sides=(battle.sides[0], replace(battle.sides[1], morale="fanatical")),
    )
    other = overridden(replace(now, battle=plotting), PutGoal(Goal(1, "hold", (), (0, 0), 2, 5)))
    assert audience(other) == seen


def test_a_goal_does_not_name_or_count_a_hidden_ship_to_the_players():
    now = started(Goal(0, "defeat", (GNAT,)), Goal(0, "hold", (), GATE, 1, 8))
    lurking = now.battle.put(replace(now.battle.ships[GNAT], hidden=True, at=GATE))
    assert [line.words for line in audience(replace(now, battle=lurking)).goals] == [
        "Defeat a ship not yet seen",
        "Hold 4,15 as round 8 ends: Nobody is there · 8 rounds left",
    ]
