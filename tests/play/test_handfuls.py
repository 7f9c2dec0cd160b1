from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.commands import Begin, GiveOrder, HandOver, roll_in_hand, typed_roll
from shipyard_gui.play.corrections import PastRoll
from shipyard_gui.play.game import Game
from shipyard_gui.play.gm_commands import TiltRoll
from shipyard_gui.play.handfuls import Handful, handful, shown_log
from shipyard_gui.play.history import Past
from shipyard_gui.play.state import Play
from shipyard_gui.play.table_dice import Ask
from shipyard_gui.play.typed_handfuls import BadRoll, split_line, typed_handful
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.dice.luck import Luck, RollId
from shipyard_gui.rules.dice.pools import D20, D100, D1000, Pool
from shipyard_gui.rules.dice.questions import Roll
from shipyard_gui.rules.dice.tilts import Tilt
from shipyard_gui.rules.values import Refused
from shipyard_gui.storage import files
from tests.play.test_corrections import random_corrections
from tests.playing import random_scenario
from tests.rules.missions.test_wings import turn_of, with_wing
from tests.views.gm import scenario

TWO_D6 = Pool(2, 6)


def thrown(ask):
    """Dice on the table, which are not the app's."""
    return str(Luck(99).throw(ask.id, ask.roll.thrown))


def begun(play, seed=3):
    game = Game(replace(play, battle=replace(play.battle, real_dice=True)))
    game.send(Begin(seed))
    return game


def give(game, *texts):
    rolls = handful(game.play)
    game.send(typed_handful(rolls, texts or [thrown(ask) for ask in rolls.coming]))
    return rolls


def play_until(game, done, singly=False):
    """Gives how many orders and how many entries of dice that took."""
    orders = dice = 0
    for _ in range(3000):
        if game.stage == "over" or done():
            return orders, dice
        if game.stage == "bots":
            game.let_bot_act()
        elif game.stage == "order":
            orders += 1
            game.send(game.go_on(Order()))
        else:
            dice += 1
            game.send(typed_roll(game.play, thrown(game.ask))) if singly else give(game)
    raise AssertionError("it never happened")


def at_handful(play, noun, least=3):
    game = begun(play)
    play_until(game, lambda: (h := handful(game.play)) and h.noun == noun and h.size >= least)
    assert game.ask
    return game


@pytest.fixture
def salvo():
    """Six shots, at a ship that four hits put out."""
    game = at_handful(scenario("zerospace", ["Frigate"], ["Frigate"] * 2, players=True), "shot")
    assert handful(game.play).place == "shot 1 of 6"
    return game


def rolls_in(game, rolls):
    return [outcome.thrown for outcome in rolls.outcomes(shown_log(game.play))]


@pytest.mark.parametrize("seed", range(5))
def test_a_handful_gives_the_battle_that_its_rolls_give_one_by_one(book_id, seed):
    battle = random_scenario(book_id, Random(seed))
    sides = tuple(replace(side, players=True, bots=False) for side in battle.sides)
    ships = tuple(replace(ship, bot=False) for ship in battle.ships)
    games = [begun(Play(replace(battle, sides=sides, ships=ships))) for _ in range(2)]
    for game, singly in zip(games, (True, False), strict=True):
        play_until(game, lambda game=game: game.play.battle.round > 2, singly)
    assert games[0].play.battle == games[1].play.battle and games[0].play.log == games[1].play.log


@pytest.mark.parametrize("seed", range(1, 9))
def test_an_exatmo_partys_turn_takes_at_most_six_entries(seed):
    game = begun(files.load(bundled("ships") / "battles" / "exatmo-stop-and-search.toml"), seed)
    for turn in (1, 2, 3):
        orders, dice = play_until(game, lambda turn=turn: game.play.battle.round > turn)
        assert 0 < dice <= 6 and orders <= 3


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("both", [False, True])
def test_the_first_round_of_a_greinar_three_against_three_takes_at_most_thirty(both, seed):
    fleet = ["Heavy cruiser", "Light cruiser", "Frigate"]
    play = scenario("greinar", fleet, fleet, players=True)
    ours, theirs = play.battle.sides
    ships = tuple(replace(s, bot=s.side == 1 and not both) for s in play.battle.ships)
    game = begun(
        Play(replace(play.battle, ships=ships, sides=(ours, replace(theirs, players=both)))),
        seed,
    )
    orders, dice = play_until(game, lambda: game.play.battle.round > 1)
    assert dice <= 18 if both else orders + dice <= 30


def test_each_roll_says_what_it_did_and_the_count_goes_on(salvo):
    rolls = give(salvo, "6 6", "2")
    first, second = rolls.outcomes(shown_log(salvo.play))
    assert (first.thrown, first.result, first.purpose) == ("6 6", "hit", "Attack")
    assert "Integrity" in first.effects[0].text and (second.result, second.effects) == ("miss", ())
    assert handful(salvo.play).place == "shot 3 of 6"


def test_the_rolls_to_come_owe_nothing_to_the_apps_dice(salvo):
    play = salvo.play
    seeds = (replace(play, luck=replace(play.luck, seed=seed)) for seed in range(1, 20))
    assert len({handful(each).coming[1:] for each in seeds}) == 1


def test_a_blank_is_asked_for_and_the_rest_wait_even_in_a_file(salvo, tmp_path):
    rolls = give(salvo, "2", "", "3", "4")
    assert handful(salvo.play).place == "shot 2 of 6"
    files.save(tmp_path / "b.toml", salvo.play)
    again = Game(files.load(tmp_path / "b.toml"))
    assert again.play == salvo.play
    again.send(typed_roll(again.play, "5"))
    assert rolls_in(again, rolls) == ["2", "5", "3", "4"]


def test_the_app_rolls_only_what_was_not_typed(salvo):
    rolls = give(salvo, "2", "", "3")
    salvo.send(HandOver())
    assert rolls_in(salvo, rolls)[2] == "3" and not salvo.play.luck.answers


def test_dice_left_over_do_not_serve_the_next_salvo(salvo):
    rolls = give(salvo, *["12"] * 6)
    assert len(rolls_in(salvo, rolls)) < 6 and salvo.play.luck.ahead
    salvo.send(salvo.go_on(Order()))
    assert salvo.ask.id == rolls.coming[len(rolls_in(salvo, rolls))].id
    assert not salvo.play.luck.ahead


def test_a_handful_is_one_step_to_undo(salvo):
    before = salvo.play
    give(salvo, *["2"] * 6)
    text, earlier = Past(salvo.play).undo_steps()[-1]
    assert text.endswith("6 rolls") and earlier() == before


def corrected(game, rolls, number, text):
    entry = rolls.outcomes(game.play.log)[number].entry
    roll = PastRoll(Past(game.play), list(game.play.log).index(entry))
    correction = roll.corrected((text, str(roll.rolled.throws[1])))
    game.correct(correction, correction.replayed())


def test_correcting_one_roll_keeps_the_others(salvo):
    rolls = give(salvo, "2", "3", "4", "2", "3", "4")
    corrected(salvo, rolls, 1, "12")
    assert rolls_in(salvo, rolls) == ["2", "12", "4", "2", "3", "4"]


def test_a_correction_that_spares_the_target_uses_the_dice_that_were_left_over(salvo):
    rolls = give(salvo, *["12"] * 5, "11")
    needed = len(rolls_in(salvo, rolls))
    corrected(salvo, rolls, 0, "2")
    assert rolls_in(salvo, rolls) == ["2", *["12"] * 4, "11"][: needed + 1]


@pytest.mark.parametrize("seed", range(3))
def test_any_correction_among_handfuls_leaves_a_history_that_replays(book_id, seed):
    game = begun(scenario(book_id, ["Frigate"] * 2, ["Frigate"] * 2, typed=True), seed)
    play_until(game, lambda: game.play.battle.round > 1)
    now, random = game.play, Random(seed)
    for correction in random_corrections(now, random, change=False):
        assert correction.replayed().play == now
    for correction in random_corrections(now, random, change=True):
        after = correction.made(correction.replayed(bots_step_in=True))
        past = Past(after)
        assert past.records[-1].command.apply(past.before(len(past.records) - 1)) == after
        assert roll_in_hand(after) is None


def test_a_tilt_falls_on_one_roll_of_the_handful(salvo):
    salvo.send(TiltRoll(Tilt(0, dice=1)))
    assert [ask.roll.thrown.count for ask in handful(salvo.play).coming] == [3, 2, 2, 2, 2, 2]


def test_a_roll_that_has_come_to_take_other_dice_is_asked_for_again(salvo):
    rolls = give(salvo, "2", "", "3")
    salvo.send(TiltRoll(Tilt(0, force="failure")))
    assert rolls_in(salvo, rolls)[2] == "3"
    give(salvo, "", "4")
    ahead = salvo.play.luck.ahead[0]
    luck = replace(salvo.play.luck, ahead=(replace(ahead, pool=Pool(3, 6)),))
    salvo.follow(replace(salvo.play, luck=luck))
    salvo.send(typed_roll(salvo.play, "2"))
    assert salvo.ask.id == ahead.roll


def asks(pool, count):
    roll = Roll("Attack", "attack", 0, pool)
    return Handful(tuple(Ask(roll, RollId(1, 0, "Attack", n), 0, "", ()) for n in range(count)))


@pytest.mark.parametrize(
    ("pool", "count", "line", "parts"),
    [
        (D20, 3, "4 17 20", ["4", "17", "20"]),
        (D20, 3, "4,17", ["4", "17"]),
        (D20, 3, "4, , 9;", ["4", "", "9"]),
        (TWO_D6, 3, "4 5", ["4 5"]),
        (TWO_D6, 3, "4 5 11", ["4", "5", "11"]),
        (TWO_D6, 2, "4 9", ["4", "9"]),
        (TWO_D6, 2, "4 5 3 6", ["4 5", "3 6"]),
        (TWO_D6, 3, "4+5, 7, 1 1", ["4+5", "7", "1 1"]),
        (D100, 3, "40 7", ["40 7"]),
        (D100, 2, "41 7", ["41", "7"]),
        (D1000, 2, "4 7 2, 0 0 0", ["4 7 2", "0 0 0"]),
        (TWO_D6, 1, "4,5", ["4,5"]),
    ],
)
def test_a_line_is_split_into_rolls(pool, count, line, parts):
    assert split_line(line, asks(pool, count)) == parts


def test_a_bad_line_is_refused_whole_and_names_its_fault():
    with pytest.raises(Refused, match="4 rolls, and only 3"):
        split_line("1 2 3 4", asks(D20, 3))
    with pytest.raises(BadRoll, match="Shot 2: A d20 shows 1 to 20") as error:
        typed_handful(asks(D20, 3), ["1", "21", "3"])
    assert error.value.place == 1


@pytest.mark.parametrize("side", [0, 1], ids=["defence", "attack"])
def test_a_wings_attack_is_one_handful_for_either_side(side):
    battle = turn_of(with_wing("zerospace", 4, apart=2, enemies=["Dreadnought"]), 1)
    sides = tuple(replace(each, players=place == side) for place, each in enumerate(battle.sides))
    game = Game(Play(replace(battle, sides=sides, real_dice=True)))
    game.send(GiveOrder(Order("fire")))
    assert handful(game.play).size == 4
    game.send(typed_roll(game.play, "7"))
    assert handful(game.play).place.endswith("2 of 4")
    give(game)
    assert game.ask is None


def under_aimed_fire(*party):
    """A bot that aims picks each shot after seeing the last."""
    play = scenario("zerospace", party, ["Destroyer"] * 2, players=True)
    ships = tuple(replace(ship, bot=ship.side == 1) for ship in play.battle.ships)
    return Play(replace(play.battle, ships=ships))


@pytest.fixture
def aimed():
    for seed in range(1, 20):  # in some, the bots never get to fire
        game = begun(under_aimed_fire("Heavy cruiser", "Heavy cruiser"), seed)
        play_until(game, lambda game=game: game.ask and "aiming" in game.play.log[-1].text)
        if game.ask:
            break
    assert handful(game.play).place == "defence 1 of 6"
    return game


def to_the_next_person(game):
    play_until(game, lambda: game.stage != "bots")


def test_defences_against_a_bots_single_shots_are_one_handful_and_one_undo(aimed):
    before, rolls = aimed.play, handful(aimed.play)
    seeds = (replace(before, luck=replace(before.luck, seed=seed)) for seed in range(1, 20))
    assert {handful(each).coming[1:] for each in seeds} == {rolls.coming[1:]}
    best = str(rolls.coming[0].roll.thrown.most)
    give(aimed, *[best] * 6)
    to_the_next_person(aimed)
    assert rolls_in(aimed, rolls) == [best] * 6
    assert Past(aimed.play).undo_steps()[-1][1]() == before


def test_the_count_of_defences_goes_on_from_one_single_shot_to_the_next(aimed):
    aimed.send(typed_roll(aimed.play, str(aimed.ask.roll.thrown.most)))
    to_the_next_person(aimed)
    assert handful(aimed.play).place == "defence 2 of 6"


@pytest.mark.parametrize("by_bot", [True, False], ids=["another target", "the GM's order"])
def test_defences_typed_ahead_serve_only_a_bot_that_keeps_its_target(aimed, by_bot):
    ask = aimed.ask
    give(aimed, *[str(ask.roll.thrown.most)] * 6)
    assert aimed.play.luck.ahead
    aimed.send(GiveOrder(Order("shot", 1 - ask.roll.owner if by_bot else ask.roll.owner), by_bot))
    assert aimed.ask and not aimed.play.luck.ahead


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_bot_fights_the_same_battle_whether_defences_are_typed_together_or_singly(seed):
    games = [begun(under_aimed_fire("Heavy cruiser"), seed) for _ in range(2)]
    singly, together = (
        play_until(game, lambda game=game: game.play.battle.round > 4, one_by_one)[1]
        for game, one_by_one in zip(games, (True, False), strict=True)
    )
    assert games[0].play.log == games[1].play.log and together < singly / 2


def test_corrections_among_a_bots_single_shots_leave_a_history_that_replays(aimed):
    give(aimed)
    to_the_next_person(aimed)
    now, random = aimed.play, Random(0)
    for correction in random_corrections(now, random, change=False):
        assert correction.replayed().play == now
    for correction in random_corrections(now, random, change=True):
        after = correction.made(correction.replayed(bots_step_in=True))
        assert files.loads(files.dumps(after)) == after and roll_in_hand(after) is None
