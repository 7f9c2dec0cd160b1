"""Small things from which the players could work out a secret."""

from itertools import groupby

import pytest
from msgspec.structs import replace

from shipyard_gui.play.audience import audience
from shipyard_gui.play.copies import is_for_players
from shipyard_gui.play.flow import asked
from shipyard_gui.play.game import Game
from shipyard_gui.play.gm_commands import Skip
from shipyard_gui.play.log import Entry, Log
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine, scenario
from shipyard_gui.rules.battle.changes.ships import AddShips, SetHidden, SetShip
from shipyard_gui.rules.battle.changes.wings import FormWing, NameWing
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.secrets import unseen_by_all
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.battle.state import Step
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.pools import D6
from shipyard_gui.rules.dice.questions import CREW, Roll, Total
from shipyard_gui.rules.values import Table
from shipyard_gui.storage import files
from tests.commands import begin, bot_move, decide, overridden

FRIGATE, CORVETTE = template("Frigate"), template("Corvette")
GNAT = replace(template("Fast attack craft"), name="Gnat")
US, THEM = Side("Us", players=True), Side("Them")
AMBUSH = """
rules = "greinar"
sides = [{ name = "Party", players = true }, { name = "Raiders" }]
ships = [
    { design = "Frigate", name = "Kestrel", side = "Party" },
    { design = "Corvette", side = "Raiders", hidden = true },
    { design = "Corvette", side = "Raiders", hidden = true },
    { design = "Corvette", side = "Raiders" },
]
[end]
"""


def fight(book_id, theirs, ours=(FRIGATE,), sides=(US, THEM), apart=4, **fields):
    battle = scenario.skirmish(book_id, [ours, theirs], apart)
    return Play(replace(battle, sides=sides, **fields))


def in_sight(now):
    return [ship.name for ship in audience(now).battle.ships if ship.out != "removed"]


def names(now):
    return [ship.name for ship in now.battle.ships]


def test_the_one_enemy_in_sight_is_the_first_of_its_kind_and_in_the_first_berth(tmp_path):
    (tmp_path / "ambush.toml").write_text(AMBUSH)
    now = files.load(tmp_path / "ambush.toml")
    assert names(now) == ["Kestrel", "Corvette 2", "Corvette 3", "Corvette 1"]
    assert now.battle.ships[3].at == scenario.home(1)


def test_a_scenario_saved_with_telling_numbers_is_shown_and_begun_without_them(darts):
    now = fight(darts, [CORVETTE] * 3)
    now = replace(now, battle=now.battle.put(replace(now.battle.ships[1], hidden=True)))
    assert in_sight(now) == in_sight(begin(now, 1)) == ["Frigate 1", "Corvette 1", "Corvette 2"]
    assert "Corvette 1 is now Corvette 3" in begin(now, 1).log[0].text


def test_hiding_one_of_two_leaves_a_ship_that_sounds_alone(darts):
    now = overridden(fight(darts, []), AddShips(GNAT, 1, copies=2))
    assert names(overridden(now, SetHidden(1, True)))[1:] == ["Gnat 2", "Gnat"]


def test_a_name_that_the_gm_made_up_is_left_alone(darts):
    now = fight(darts, [CORVETTE] * 2)
    for change in (SetShip(1, "name", "Red 1"), SetShip(2, "name", "Red 2"), SetHidden(1, True)):
        now = overridden(now, change)
    assert names(now)[1:] == ["Red 1", "Red 2"]


def test_an_ambusher_takes_the_next_number_as_it_breaks_cover_and_then_keeps_it(darts):
    now = begin(overridden(fight(darts, [CORVETTE]), AddShips(CORVETTE, 1, 2, hidden=True)), 1)
    now = overridden(now, SetHidden(3, False))
    assert names(now)[1:] == ["Corvette 1", "Corvette 3", "Corvette 2"]
    assert [entry.text for entry in audience(now).entries] == ["Corvette 2 breaks cover"]
    assert "Corvette 3 is now Corvette 2" in now.log[-1].text
    for change in (SetHidden(3, True), SetHidden(2, False), SetHidden(3, False)):
        now = overridden(now, change)
    assert names(now)[1:] == ["Corvette 1", "Corvette 3", "Corvette 2"]


def with_wings(book_id, count):
    """Wings of two, of ships 1 and 2, 3 and 4 and so on."""
    now = fight(book_id, [GNAT] * 2 * count)
    for first in range(1, 2 * count, 2):
        now = overridden(now, FormWing((first, first + 1)))
    return now


def signs(battle):
    return list(
        dict.fromkeys(ship.wing.removesuffix(" wing") for ship in battle.ships if ship.wing)
    )


def test_a_wing_that_is_hidden_after_it_was_formed_gives_up_its_call_sign(darts):
    now = overridden(with_wings(darts, 2), SetHidden(1, True))
    assert signs(now.battle) == ["Ember", "Talon"]
    assert signs(audience(now).battle) == ["Talon"]


def test_a_scenario_saved_with_a_telling_call_sign_is_shown_and_begun_without_it(darts):
    now = with_wings(darts, 2)
    ships = tuple(replace(ship, hidden=ship.id in (1, 2)) for ship in now.battle.ships)
    now = replace(now, battle=replace(now.battle, ships=ships))
    assert signs(audience(now).battle) == signs(audience(begin(now, 1)).battle) == ["Talon"]
    assert "Talon wing is now Ember wing" in begin(now, 1).log[0].text


def test_a_wing_takes_the_next_call_sign_as_it_breaks_cover_and_then_keeps_it(darts):
    now = overridden(overridden(with_wings(darts, 3), SetHidden(3, True)), SetHidden(5, True))
    last = next(ship.id for ship in now.battle.ships if ship.wing == "Sabre wing")
    now = overridden(begin(now, 1), SetHidden(last, False))
    assert [entry.text for entry in audience(now).entries] == ["Ember wing breaks cover"]
    assert "Sabre wing is now Ember wing" in now.log[-1].text
    met = signs(now.battle)
    for change in (SetHidden(last, True), SetHidden(8 - last, False), SetHidden(last, False)):
        now = overridden(now, change)
    assert signs(now.battle) == met


def test_a_wing_that_is_formed_in_mid_battle_skips_no_call_sign(darts):
    now = overridden(with_wings(darts, 1), SetHidden(1, True))
    now = begin(overridden(now, AddShips(GNAT, 1, copies=2)), 1)
    now = overridden(now, FormWing((3, 4)))
    assert signs(now.battle) == ["Ember", "Talon"]
    assert now.log[-1].text.endswith("Talon wing is now Ember wing")


@pytest.mark.parametrize("name", ["Red wing", "Sabre wing"])
def test_a_wing_keeps_the_name_that_the_gm_gives_it_in_mid_battle(darts, name):
    now = begin(overridden(with_wings(darts, 2), SetHidden(3, True)), 1)
    now = overridden(now, NameWing(1, name))
    assert [ship.wing for ship in now.battle.ships[1::2]] == [name, "Ember wing"]


def test_a_hidden_ships_turn_shows_the_next_turn_and_a_hidden_bot_takes_no_time(darts):
    now = overridden(fight(darts, [CORVETTE] * 2), SetHidden(1, True))
    now = decide(begin(now, 1), Order("wait"))
    assert engine.decision(now.battle).ship == 1
    assert audience(now) == audience(decide(now, Order("wait")))
    assert audience(now).acting == 2
    bots = tuple(replace(ship, bot=ship.side == 1) for ship in now.battle.ships)
    game = Game(replace(now, battle=replace(now.battle, ships=bots)))
    game.pause(False)
    assert game.bot_delay == 0


def test_a_ship_that_is_hidden_in_its_own_turn_leaves_the_screen_at_once():
    now = begin(fight("exatmo", [CORVETTE], real_dice=False), 1)
    now = overridden(bot_move(now), SetHidden(1, True))
    assert in_sight(now) == ["Frigate 1"]


def test_greinar_offers_no_reserve_and_no_hold_for_a_hidden_ship_that_follows():
    now = begin(fight("greinar", [CORVETTE] * 2, real_dice=False), 1)
    for _ in range(3):
        now = bot_move(now)
    battle = replace(now.battle, order=(1, 0, 2))
    battle = battle.put(replace(battle.ships[2], hidden=True))
    move = replace(engine.decision(now.battle), ship=0)
    assert "reserve" not in [setting.key for setting in move.menu(battle, Order()).settings]
    seen = replace(now.battle, order=(1, 0, 2))
    assert "reserve" in [setting.key for setting in move.menu(seen, Order()).settings]


@pytest.mark.parametrize("step_by_step", [False, True])
def test_mines_that_nobody_notices_change_nothing_that_is_shown(step_by_step):
    def first_round(seed, bombs):
        now = fight("exatmo", [FRIGATE], real_dice=False)
        rulings = now.battle.rulings.put("step_by_step", step_by_step)
        now = begin(replace(now, battle=replace(now.battle, rulings=rulings)), seed)
        quiet = Table(grenades="hold", artillery=False, counter="never")
        ours = Table(quiet, bombs="missiles", move="pursue")
        states = [now := decide(now, Order("declare", picks=ours))]
        states.append(now := decide(now, Order("declare", picks=quiet.put("bombs", bombs))))
        for _ in range(8):
            if now.battle.round == 1 and not now.battle.result:
                states.append(now := bot_move(now))
        return states

    unnoticed = 0
    for seed in range(1, 60):
        mined = first_round(seed, "mines")
        laid = mined[-1].battle.shared.mines
        if laid and not laid[0].seen:
            unnoticed += 1
            screens = [
                [screen for screen, _ in groupby(map(audience, states))]
                for states in (mined, first_round(seed, "hold"))
            ]
            assert screens[0] == screens[1]
    assert unnoticed


def test_players_who_fight_each_other_share_no_secrets():
    now = fight("exatmo", [FRIGATE], sides=(US, Side("Them", players=True)), real_dice=False)
    now = begin(now, 1)
    declared = [decide(now, Order("declare", picks=Table(shields=up))) for up in (True, False)]
    assert declared[0] != declared[1]
    assert audience(declared[0]) == audience(declared[1])
    assert in_sight(overridden(now, SetHidden(1, True))) == ["Frigate 1"]


def test_what_either_of_the_players_sides_can_see_is_shown():
    camouflaged = CORVETTE.with_figure("zerospace", "camouflage", 3)
    battle = scenario.skirmish("zerospace", [[FRIGATE], [FRIGATE], [camouflaged]])
    battle = replace(battle, sides=(US, Side("Also us", players=True), THEM))
    battle = battle.altered(2, camouflaged=True)
    assert unseen_by_all(battle, frozenset({0, 1})) == {2}
    found = battle.altered(2, found_by=(1,))
    assert unseen_by_all(found, frozenset({0, 1})) == set()
    assert "Corvette 1" in in_sight(Play(found))


def test_a_sweep_for_a_camouflaged_ship_is_called_without_naming_it():
    now = fight("zerospace", [CORVETTE.with_figure("zerospace", "camouflage", 3)])
    now = begin(replace(now, battle=now.battle.altered(1, camouflaged=True)), 1)
    if not asked(now):
        now = overridden(now, Skip())
    call = audience(now).call
    assert asked(now).roll.label == "Seek"
    assert (call.title, call.need) == ("Frigate 1 (Science officer): Sensor sweep", "")
    assert "Corvette" not in repr(audience(now))


class Rolls(Step, frozen=True):
    roll: Roll

    def run(self, battle, dice):
        dice.ask(Total(self.roll))
        return battle


@pytest.mark.parametrize(
    ("owner", "secret", "show_figures", "called"),
    [
        (0, True, False, True),
        (1, False, False, False),
        (1, True, True, False),
        (1, False, True, True),
    ],
)
def test_an_enemys_typed_roll_is_called_only_if_it_is_no_secret(
    darts, owner, secret, show_figures, called
):
    battle = fight(darts, [CORVETTE], show_figures=show_figures, round=1).battle
    battle = battle.put(replace(battle.ships[1], rolls=(CREW,)))
    now = Play(battle.then(Rolls(Roll("Bluff", CREW, owner, D6, (("guile", 4),), secret=secret))))
    assert asked(now)
    assert (audience(now).call is not None) == called


def test_a_line_for_one_of_two_allied_players_sides_is_shown():
    battle = scenario.skirmish("zerospace", [[FRIGATE], [FRIGATE], [CORVETTE]])
    allies = (replace(US, team="A"), Side("Also us", players=True, team="A"))
    log = Log([Entry(0, "Ours", audience=(1,)), Entry(0, "Theirs", audience=(2,))])
    shown = audience(Play(replace(battle, sides=(*allies, THEM)), log))
    assert [entry.text for entry in shown.entries] == ["Ours"]


def test_a_copy_is_the_players_as_soon_as_there_are_players():
    battle = scenario.skirmish("zerospace", [[FRIGATE], [CORVETTE]])
    assert not is_for_players(Play(battle))
    assert is_for_players(Play(replace(battle, sides=(US, THEM))))
