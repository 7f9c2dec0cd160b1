"""Wings: one turn, one decision and one roll for them all, and each craft's own damage."""

from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.odds import action_odds
from shipyard_gui.play.gm_commands import Edit, Skip
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine, wings
from shipyard_gui.rules.battle.changes.ships import MoveShip, Reorder, SetHidden
from shipyard_gui.rules.battle.changes.wings import FormWing, LeaveWing, NameWing
from shipyard_gui.rules.battle.menus import MOVE, Order
from shipyard_gui.rules.books.zerospace.combat.orders import Act
from shipyard_gui.rules.books.zerospace.state import Outage
from shipyard_gui.rules.dice.questions import ATTACK, INITIATIVE
from shipyard_gui.rules.dice.sources import Sampler, Scribe
from shipyard_gui.rules.values import Refused, Table
from shipyard_gui.rules.zones import Zone
from tests.commands import begin, bot_move
from tests.playing import run
from tests.rules.missions.scenes import mission, west_of

FIGHTER = "Fast attack craft"


def with_wing(book_id, size=4, apart=4, enemies=("Frigate",)):
    """The enemies come first, so the wing's ids follow theirs."""
    battle = mission(book_id, enemies, [FIGHTER] * size, apart=apart, morale=["fanatical"] * 2)
    ids = tuple(range(len(enemies), len(enemies) + size))
    return FormWing(ids).apply(replace(battle, real_dice=False), Scribe())


def turn_of(battle, ship):
    """Under ZeroSpace, with each side's standing order about the other."""
    battle = replace(engine.begun(battle), round=1, agenda=())
    for each in battle.ships:
        battle = battle.altered(each.id, target=battle.enemies(each)[0].id)
    return battle.then(Act(ship))


class Counting(Sampler):
    """Notes every roll that is asked for."""

    def __init__(self, random):
        super().__init__(random)
        self.rolls = []

    def ask(self, question):
        self.rolls.append(question.roll)
        return super().ask(question)

    def attempt(self, question, tries):
        return 1, self.ask(question)


def first_rounds(battle, rounds=2):
    """The decisions that were asked, the rolls made, and the battle then."""
    battle, dice, asked = engine.begun(battle), Counting(Random(3).random), []
    while battle.result is None and battle.round <= rounds:
        if (waiting := engine.decision(battle)) and waiting.whole_wing:
            asked.append(waiting)
        battle = engine.bot_step(battle, dice, 100)
    return asked, dice.rolls, battle


def test_a_wing_is_asked_no_more_than_one_craft_but_every_craft_attacks(book_id):
    def seen(battle):
        asked, rolls, _ = first_rounds(battle, 3)
        attackers = {roll.owner for roll in rolls if roll.kind == ATTACK} - {0}
        return sum(each.ship > 0 for each in asked), attackers

    wing = with_wing(book_id, enemies=["Tanker"], apart=2)
    decisions, attackers = seen(wing)
    loose, _ = seen(NameWing(1).apply(wing, Scribe()))
    assert attackers == {1, 2, 3, 4}
    assert 0 < decisions <= loose / 2


def test_a_wing_stays_in_one_place_and_rolls_one_initiative(book_id):
    _, rolls, battle = first_rounds(with_wing(book_id, enemies=["Tanker"], apart=16), 1)
    assert len(wings.formation(battle, battle.ships[1])) == 4
    assert {roll.owner for roll in rolls if roll.kind == INITIATIVE} <= {0, 1}
    places = sorted(battle.order.index(ship) for ship in (1, 2, 3, 4))
    assert places[-1] - places[0] == 3


def test_zs49_one_move_away_from_twelve_fighters_is_one_pursuit_roll():
    battle = turn_of(with_wing("zerospace", 12, apart=3), 0)
    away = Order(MOVE, to=west_of(battle, 0, 3))
    offer = engine.decision(battle).menu(battle, away).offer(MOVE)
    assert offer.question and not offer.also_needed
    after = run(battle, 12, 2, order=away)
    assert after.ships[0].at == away.to
    assert len(after.shared.chases) == 1


def test_zs49_a_wing_that_wins_shadows_as_one():
    battle = turn_of(with_wing("zerospace", 5, apart=3), 0)
    after = run(battle, 2, 12, order=Order(MOVE, to=west_of(battle, 0, 3)))
    [place] = {ship.at for ship in after.ships[1:]}
    assert hexes.distance(place, after.ships[0].at) <= 3
    assert place != battle.ships[1].at


def test_zs49_the_roll_stands_for_the_round_though_the_leader_is_lost():
    battle = turn_of(with_wing("zerospace", 3, apart=3), 0)
    after = run(battle, 12, 2, order=Order(MOVE, to=west_of(battle, 0, 3)))
    lost = replace(battle.put(replace(battle.ships[1], out="disabled")), shared=after.shared)
    assert run(lost, order=Order(MOVE, to=west_of(battle, 0, 3))).ships[0].at == after.ships[0].at


def test_every_craft_takes_the_wings_settings_and_one_that_cannot_move_drops_out():
    battle = turn_of(with_wing("zerospace", 3, apart=20), 1)
    battle = battle.altered(0, order="none").altered(3, outages=(Outage("engines", 5),))
    to = west_of(battle, 1, 2)
    after = run(battle, order=Order(MOVE, to=to, picks=Table(stance="shields")))
    assert [ship.state.stance for ship in after.ships[1:]] == ["shields"] * 3
    assert [(s.at == to, bool(s.wing)) for s in after.ships[1:]] == [(True, True)] * 2 + [
        (False, False)
    ]


def test_zs70_each_craft_makes_its_own_way_through_asteroids():
    battle = turn_of(with_wing("zerospace", 2, apart=20), 1).altered(0, order="none")
    to = west_of(battle, 1, 3)
    battle = replace(battle, zones=(Zone("asteroids", to, 3),))
    after = run(battle, 12, 2, 2, 12, order=Order(MOVE, to=to))
    assert [ship.out for ship in after.ships[1:]] == ["", "disabled"]


def test_a_craft_with_its_weapons_offline_does_not_lead():
    battle = with_wing("zerospace", 2, apart=2, enemies=["Tanker"])
    asked, rolls, _ = first_rounds(battle.altered(1, outages=(Outage("weapons", 5),)), 1)
    assert next(each.ship for each in asked if each.ship) == 2
    assert {roll.owner for roll in rolls if roll.kind == ATTACK} == {2}


def test_the_odds_of_a_wings_fire_count_every_craft():
    def mean(size):
        battle = with_wing("zerospace", size, apart=2, enemies=["Tanker"])
        battle = turn_of(battle, 1)
        return action_odds(battle, Order("fire")).mean

    assert mean(3) == pytest.approx(mean(2) * 1.5, rel=0.05)


def test_the_gm_moves_hides_and_reorders_a_whole_wing(book_id):
    play = begin(Play(with_wing(book_id, apart=30)), 1)
    to = west_of(play.battle, 2, 1)
    after = Edit((MoveShip(2, to), SetHidden(3, True), Reorder(2, 0))).apply(play)
    assert {(ship.at, ship.hidden) for ship in after.battle.ships[1:]} == {(to, True)}
    assert after.battle.order == (1, 2, 3, 4, 0)
    assert "GM: hides Talon wing" in [entry.text for entry in after.log]


def test_skipping_a_wing_skips_every_craft(book_id):
    play = begin(Play(with_wing(book_id, apart=2, enemies=["Tanker"])), 1)
    while play.battle.round < 3 and not play.battle.result:
        play = Skip().apply(play) if engine.decision(play.battle).ship else bot_move(play)
    assert not [entry for entry in play.log if entry.kind == ATTACK and entry.ships[0] > 0]
    assert play.battle.round > 1


def test_a_wing_formed_in_its_leaders_turn_has_no_second_turn():
    loose = NameWing(1).apply(with_wing("exatmo"), Scribe())
    play = Skip().apply(begin(Play(loose), 1))
    assert engine.decision(play.battle).ship == 1
    play = Skip().apply(Edit((FormWing((1, 2, 3, 4)),)).apply(play))
    assert play.battle.round == 2


def test_only_sisters_of_one_side_form_a_wing():
    battle = mission("zerospace", [FIGHTER, "Frigate"], [FIGHTER])
    with pytest.raises(Refused, match="not of the same design"):
        FormWing((0, 1)).apply(battle, Scribe())
    with pytest.raises(Refused, match="not on the side"):
        FormWing((0, 2)).apply(battle, Scribe())


def test_a_craft_that_leaves_its_wing_has_its_own_turn(book_id):
    battle = LeaveWing(4).apply(with_wing(book_id, enemies=["Tanker"], apart=16), Scribe())
    assert {each.ship for each in first_rounds(battle, 1)[0]} - {0} == {1, 4}
