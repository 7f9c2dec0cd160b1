import re
from random import Random

import pytest
import tomli
import tomli_w
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.flow import asked
from shipyard_gui.play.gm_commands import RunTask, TiltRoll
from shipyard_gui.play.history import perform
from shipyard_gui.play.log import Entry, Log
from shipyard_gui.play.state import Play
from shipyard_gui.rules import hexes
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.changes.setting import SetBook
from shipyard_gui.rules.battle.changes.ships import RemoveShip
from shipyard_gui.rules.battle.scenario import with_ships
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.battle.state import Marker
from shipyard_gui.rules.design.fields import shown_values
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.questions import KINDS
from shipyard_gui.rules.dice.tilts import Tilt
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.storage import files
from tests.commands import answer, begin, bot_move, overridden
from tests.filing import PNG, fleets, fought, refusal
from tests.playing import random_plays
from tests.tinybook import NewRound

TYPED = """\
rules = "Darts"
sides = [{ name = "Patrol", players = true }, { name = "Raiders", bots = true }]

[[ships]]
design = "Kestrel"
side = "patrol"
at = "14, 15"
heading = "North-East"

[[ships]]
Design = "corvette"
side = "Raiders"

[[ships]]
design = "Corvette"
side = 1
at = [30, 9]
bot = false

[[markers]]
kind = "planet"
at = "21,12"

[designs.Kestrel]
class = "Frigate"
darts.aim = 1

[end]
"""

DART = {"round": 1, "ship": 0, "purpose": "Dart"}


def reloaded(now):
    text = files.dumps(now)
    assert text.endswith("[end]\n"), "ordinary play needs no seal"
    return files.loads(text.encode())


def test_a_scenario_typed_by_hand_may_leave_most_things_out(darts):
    now = files.loads(TYPED, "battles/Ambush.toml")
    battle = now.battle
    assert (battle.name, battle.rulings) == ("Ambush", {"reach": 5})
    assert [(s.name, s.side) for s in battle.ships] == [
        ("Kestrel", 0),
        ("Corvette 1", 1),
        ("Corvette 2", 1),
    ]
    assert [hexes.label(ship.at) for ship in battle.ships] == ["14,15", "26,15", "30,9"]
    assert battle.ships[0].heading == 1 and battle.ships[0].design.section(darts) == {"aim": 1}
    assert battle.ships[1].state == book(darts).combat.fresh(template("Corvette"))
    assert battle.markers == (Marker("planet", hexes.from_grid(21, 12)),)
    assert [ship.bot for ship in battle.ships] == [False, True, False]
    assert reloaded(now) == now and engine.decision(begin(now, 1).battle)


@pytest.mark.parametrize("seed", range(4))
def test_every_state_survives_save_and_load(book_id, seed):
    for now in random_plays(book_id, Random(seed), commands=25, meddling=0.2):
        again = reloaded(now)
        assert again == now and hash(again) == hash(now)


@pytest.mark.parametrize("book_id", MODULES)
def test_rolls_typed_in_the_middle_of_a_step_survive(book_id):
    battle = fleets(book_id).battle
    now = Play(replace(battle, ships=tuple(replace(s, rolls=KINDS) for s in battle.ships)))
    now = begin(now, 1)
    while not now.luck.answers:
        ask = asked(now)
        now = (
            answer(now, str(ask.roll.thrown.most - len(now.log) % 3 - ask.roll.owner))
            if ask
            else bot_move(now)
        )
    again = reloaded(now)
    assert again == now and again.luck.answers[0].throw and asked(again)


def test_each_distinct_design_is_stored_once_in_ship_file_form(darts):
    first = replace(template("Frigate"), name="Twin", picture=PNG)
    battle = with_ships(fleets(darts, 0).battle, first, 0, copies=3)
    now = Play(with_ships(battle, first.with_rating("mass", 9), 1))
    data = tomli.loads(files.dumps(now))
    assert [ship["design"] for ship in data["ships"]] == ["Twin", "Twin", "Twin", "Twin (2)"]
    assert files.loads(tomli_w.dumps(data["designs"]["Twin"])) == first
    assert reloaded(now) == now


def test_a_scenario_has_no_seed(darts):
    now = fleets(darts)
    assert "seed" not in files.dumps(replace(now, luck=replace(now.luck, seed=99)))
    assert "no seed" in refusal(TYPED.replace("[end]", "[dice]\nseed = 4\n[end]"))


def test_a_scenario_saves_after_losing_a_ship_that_its_log_and_dice_named(darts):
    now = replace(fleets(darts), log=Log([Entry(0, "A task", ships=(1,))]))
    now = overridden(now, TiltRoll(Tilt(1, 2)))
    now = overridden(now, RemoveShip(1))
    assert reloaded(now) == now


def test_a_scenario_saves_after_changing_its_rulebook_in_the_middle_of_a_task():
    battle = fleets("zerospace").battle
    battle = battle.put(ship := replace(battle.ships[0], rolls=KINDS))
    task = book("zerospace").combat.tasks[0]
    now = perform(Play(battle), RunTask(task.label, 0, shown_values(task.fields(battle, ship)), 1))
    assert asked(now)
    now = overridden(now, SetBook("greinar"))
    assert not asked(now) and reloaded(now).battle == now.battle


@given(st.text(st.characters(exclude_categories=("Cc", "Cs")) | st.sampled_from('"\\{},:')))
def test_any_text_survives_in_names_and_the_log(text):
    now = fleets("zerospace")
    tricky = f'{text}","text":{{"round":}}\na = [\n    1,\n]\n'
    ship = replace(now.battle.ships[0], name=text, note=tricky)
    battle = replace(now.battle.put(ship), name=text, notes=tricky, sides=(Side(text),) * 2)
    now = replace(now, battle=battle, log=Log([Entry(1, tricky, text + ",", success=False)] * 2))
    assert reloaded(now) == now


def test_a_control_character_in_the_log_does_not_stop_a_save(darts):
    now = replace(fleets(darts), log=Log([Entry(0, "a\x7fb", "c\0d")]))
    assert list(reloaded(now).log) == [Entry(0, "a b", "c d")]


def test_a_file_cut_short_at_any_point_is_refused(darts):
    whole = files.dumps(fought(darts)[-1]).rstrip().encode()
    for text in (whole, f"format = 2\n{TYPED}".rstrip().encode()):
        for length in range(len(text)):
            refusal(text[:length])
    for cut in (whole.index(b"[history]"), len(whole) - 3, len(whole) - 40):
        assert "cut short" in refusal(whole[:cut])


def test_a_scenario_typed_with_no_format_needs_no_end(darts):
    endless = TYPED.replace("[end]", "")
    assert files.loads(endless) == files.loads(TYPED)
    for number in (1, 2):
        assert "cut short" in refusal(f"format = {number}\n{endless}")


def test_names_match_however_their_letters_were_composed(darts):
    typed = TYPED.replace("designs.Kestrel", 'designs."Möwe"').replace("Kestrel", "Mo\u0308we")
    battle = files.loads(typed.replace("corvette", "\uff43orvette")).battle
    assert [ship.name for ship in battle.ships[:2]] == ["Möwe", "Corvette 1"]


def edited(now, path, value):
    data = table = tomli.loads(files.dumps(now))
    *parents, last = path
    for key in parents:
        table = table[key]
    if value is None:
        del table[last]
    else:
        table[last] = value
    return tomli_w.dumps(data)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (["rules"], "dats", 'Did you mean "darts"?'),
        (["rules"], None, "rules is missing"),
        (["breifing"], "", "Did you mean briefing?"),
        (["round"], -1, "round must be a whole number of at least 0, not -1"),
        (["round"], 10**40, "round must be within"),
        (["name"], "a\nb", "name may not hold a line break"),
        (["order"], [0, 2], "order[1] names ship 2, which is not in this battle"),
        (["order"], [0, 0], "order names a ship twice"),
        (["result"], {"winner": 2}, "result.winner names a side that is not"),
        (["sides"], [{"name": "A"}] * 9, "sides may have at most 8 rows"),
        (["sides"], [{"name": "Blue"}], "at least two sides"),
        (["rulings", "reach"], 13, "rulings.reach must be a whole number from 1 to 12"),
        (["ships", 0], None, "ships[0].id must be 0"),
        (["ships", 1], None, "names ship 1"),
        (["ships", 1, "side"], "Orang", 'Did you mean "Orange"?'),
        (["ships", 1, "side"], 2, "ships[1].side must be a whole number from 0 to 1"),
        (["ships", 0, "design"], "Ghost", 'ships[0].design cannot be "Ghost"'),
        (["ships", 0, "at"], "14", "a column and a row"),
        (["ships", 0, "at"], "99999,1", "off the board"),
        (["ships", 0, "out"], "destoyed", 'Did you mean "destroyed"?'),
        (["ships", 0, "rolls"], ["defense"], 'Did you mean "defence"?'),
        (["ships", 0, "masked"], True, "masked is not a key"),
        (["ships", 0, "state"], {"cont": 1}, "state.cont is not a key that Shipyard knows. Did"),
        (["designs", "Frigate", "ratings", "mass"], 0, "designs.Frigate.ratings.mass must be"),
        (["agenda", 0, "ship"], 7, "agenda[0].ship names ship 7"),
        (["agenda", 0, "ship"], None, "agenda[0].ship is missing"),
        (["agenda", 0, "step"], "acts", 'agenda[0].step cannot be "acts". Did you mean "act"?'),
        (["agenda", -1], None, "agenda runs out"),
        (["agenda"], None, "agenda runs out"),
        (["dice", "tilts"], [{"ship": 2}], "dice.tilts[0].ship names ship 2"),
        (["dice", "answers"], [{"roll": DART, "pool": {"count": 1, "sides": 0}}], "handful"),
        (
            ["dice", "answers"],
            [{"roll": DART, "pool": {"count": 1, "sides": 6}, "throw": {"natural": 7}}],
            "cannot be thrown on 1d6",
        ),
        (["history", "log", 1, "ships"], [5], "history.log[1] names a ship"),
        (["history", "log", 1, "text"], "\x1b", "history.log[1] may not hold a control"),
        (["history", "health"], [[101, 0]], "per cent"),
        (["end", "ships"], 1, "end.ships is not a key"),
    ],
)
def test_an_edit_that_would_break_play_is_named_on_opening(darts, path, value, words):
    assert words in refusal(edited(fought(darts)[2], path, value))


def test_a_flaw_that_the_book_finds_stops_opening(darts, monkeypatch):
    now = fought(darts)[-1]
    text = files.dumps(now)
    monkeypatch.setattr(type(book(darts).saving), "flaws", lambda *_: ("too many holes",))
    assert "too many holes" in refusal(text)


@pytest.mark.parametrize("fault", ["flaw", "exception"])
def test_a_fault_in_a_rulebook_never_stops_a_save_or_its_reopening(darts, monkeypatch, fault):
    now = fought(darts)[-1]
    if fault == "flaw":
        monkeypatch.setattr(type(book(darts).saving), "flaws", lambda *_: ("too many holes",))
    else:
        monkeypatch.setattr(NewRound, "run", lambda *_: 1 / 0)
    text = files.dumps(now)
    assert files.loads(text) == files.loads(f"# Friday\n{text}".replace("\n", "\r\n")) == now
    assert "the battle is" in refusal(text.replace('name = "Ambush"', 'name = "Edited"'))


def test_a_battle_left_between_choices_runs_on_to_the_next(darts):
    now = files.loads(edited(fought(darts)[0], ["agenda", 0], None))
    assert engine.decision(now.battle).ship == 1


def test_500_ships_open_and_501_do_not(darts):
    ship, end = '[[ships]]\ndesign = "Frigate"\nside = 0\n', "[end]"
    full = fleets(darts, 500)
    assert reloaded(full) == full
    assert "at most 500 ships" in refusal(f'rules = "darts"\n{ship * 501}{end}')
    assert "at most 500 ships" in refusal(f'rules = "darts"\nships = [{"{}," * 501}]\n{end}')
    assert "at most 500 ships" in refusal(f'rules = "darts"\n{ship * 501}not even TOML')


def test_the_manuals_examples_open():
    manual = (bundled("docs") / "files.md").read_text("utf-8")
    ship, part, scenario = map(files.loads, re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))
    assert part.name == "Targeting array"
    assert ship.name == scenario.battle.ships[0].name == "Kestrel"
