"""Launching craft and landing them again."""

from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.play.gm_commands import Edit, Skip
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import carriers, engine, goals
from shipyard_gui.rules.battle.carry_over import FULL_REFIT, sequel, survivors, usual_repair
from shipyard_gui.rules.battle.changes.ships import MoveShip, RemoveShip, SetHidden
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.sides import Goal
from shipyard_gui.rules.design.hangars import with_craft
from shipyard_gui.rules.design.ship import Craft, template
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import battle_file
from tests.commands import begin, bot_move, decide
from tests.rules.missions.scenes import mission, tally, west_of

FIGHTER = template("Fast attack craft")
ARK = with_craft(template("Carrier"), [Craft(FIGHTER, 8)])


def at_sea(book_id, design=ARK, **more):
    battle = mission(book_id, [design], ["Tanker"], apart=40, morale=["fanatical"] * 2, **more)
    return begin(Play(replace(battle, real_dice=False)), 1)


def offered(play, verb):
    menu = engine.decision(play.battle).menu(play.battle, Order())
    return next((offer for offer in menu.offers if offer.verb.startswith(verb)), None)


def until_offered(play, verb):
    while not (offer := offered(play, verb)) or offer.refusal:
        assert play.battle.round < 5
        play = Skip().apply(play)
    return play


def doing(play, verb):
    play = until_offered(play, verb)
    return decide(play, Order(offered(play, verb).verb))


def test_a_carrier_launches_one_wing_a_round_and_keeps_its_turn(book_id):
    play = doing(at_sea(book_id), carriers.LAUNCH)
    craft = play.battle.ships[2:]
    assert [(s.wing, s.carrier, s.side, s.out) for s in craft] == [("Talon wing", 0, 0, "")] * 4
    assert engine.decision(play.battle).ship == 0
    assert offered(play, carriers.LAUNCH).refusal == "It has launched a wing this round"
    battle = doing(play, carriers.LAUNCH).battle
    assert (battle.round, len(battle.ships)) == (2, 10)
    assert carriers.craft_aboard(battle, battle.ships[0]) == 0


def test_a_wing_lands_and_flies_again_as_the_same_craft(book_id):
    play = doing(doing(at_sea(book_id), carriers.LAUNCH), carriers.LAND)
    assert [ship.out for ship in play.battle.ships[2:]] == ["aboard"] * 4
    assert carriers.craft_aboard(play.battle, play.battle.ships[0]) == 8
    assert battle_file.read(battle_file.checked(play)).battle == play.battle
    again = doing(play, f"{carriers.LAUNCH} 2").battle
    assert [ship.out for ship in again.ships] == [""] * 6


def test_a_wing_lands_only_from_beside_its_carrier():
    play = until_offered(doing(at_sea("zerospace"), carriers.LAUNCH), carriers.LAND)
    play = Edit((MoveShip(2, west_of(play.battle, 0, 2)),)).apply(play)
    assert offered(play, carriers.LAND).refusal == "It must be in its carrier's hex, or the next"


def test_bots_launch_what_can_fight_and_keep_their_shuttles(book_id):
    design = with_craft(ARK, [Craft(template("Shuttle"), 1), Craft(FIGHTER, 3)])
    play = at_sea(book_id, design)
    while play.battle.round < 3 and not play.battle.result:
        play = bot_move(play)
    flown = [ship.design for ship in play.battle.ships[2:]]
    assert flown[-3:] == [FIGHTER] * 3
    assert len(flown) == 3 or book(book_id).missions.reach(play.battle, play.battle.ships[2]) >= 0


def test_a_bots_wing_that_has_lost_heart_goes_home(book_id):
    play = until_offered(doing(at_sea(book_id), carriers.LAUNCH), carriers.LAND)
    battle = play.battle.put(replace(play.battle.ships[2], nerve="broken"))
    assert engine.bot_order(battle, engine.decision(battle)).verb == carriers.LAND


def test_an_unarmed_carrier_fights_with_its_craft(book_id):
    design = with_craft(template("Tanker"), [Craft(template("Corvette"), 4)])
    assert tally(mission(book_id, [design], ["Tanker"], apart=6), 6).chance(0) > 0.8


def test_gr12_a_carrier_that_cannot_move_still_launches():
    play = doing(at_sea("greinar", ARK.with_figure("greinar", "speed", 0)), carriers.LAUNCH)
    assert len(play.battle.ships) == 6


def test_craft_count_for_no_goal_of_their_side_unless_it_names_them():
    play = doing(at_sea("zerospace", goals=[Goal(0, "protect")]), carriers.LAUNCH)
    battle = play.battle.put(replace(play.battle.ships[2], out="destroyed"))
    assert goals.state(battle, battle.goals[0]) == "open"
    assert goals.state(battle, Goal(0, "protect", (2,))) == "failed"


def test_a_craft_that_is_aboard_shares_its_carriers_fate():
    play = doing(doing(at_sea("zerospace"), carriers.LAUNCH), carriers.LAND)
    hunt = Goal(1, "defeat", (2,))
    assert goals.state(play.battle, hunt) == "open"
    sunk = play.battle.put(replace(play.battle.ships[0], out="destroyed"))
    assert goals.state(sunk, hunt) == "met"
    assert [ship.id for ship in survivors(sunk)] == [1]
    removed = Edit((RemoveShip(0),)).apply(play).battle
    assert {ship.out for ship in removed.ships[2:]} == {"removed"}


def test_a_hidden_carrier_launches_unseen(book_id):
    play = at_sea(book_id)
    sides = play.battle.sides[0], replace(play.battle.sides[1], players=True)
    play = replace(play, battle=replace(play.battle, sides=sides))
    seen = audience(doing(Edit((SetHidden(0, True),)).apply(play), carriers.LAUNCH))
    assert [ship.name for ship in seen.battle.ships if ship.name] == ["Tanker 1"]
    assert not [entry for entry in seen.entries if "wing" in entry.text]


def test_lost_craft_stay_lost_until_a_full_refit(book_id):
    battle = doing(at_sea(book_id), carriers.LAUNCH).battle
    battle = battle.put(replace(battle.ships[2], out="destroyed"))
    ours = [ship.id for ship in survivors(battle) if ship.side == 0]
    for repair, left in ((usual_repair(book_id), 7), (FULL_REFIT, 8)):
        after = sequel(battle, ours, repair)
        assert carriers.craft_aboard(after, after.ships[0]) == left
        assert len(after.active()) == 1


def test_an_enemys_carrier_that_has_yet_to_arrive_frightens_nobody(book_id):
    battle = mission(book_id, ["Corvette"], ["Corvette", ARK])
    battle = battle.put(replace(battle.ships[2], out="waiting", arrives=5))
    flying = carriers.all_launched(battle)
    assert len(flying.ships) == 11
    assert flying.enemies(flying.ships[0]) == [battle.ships[1]]
