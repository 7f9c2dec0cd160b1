"""Anyone may try anything; scans; ZeroSpace's house rule; and changes to a crew in mid-battle."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import ready
from shipyard_gui.play.audience import audience
from shipyard_gui.play.corrections import PastRoll
from shipyard_gui.play.flow import asked
from shipyard_gui.play.gm_commands import TryAction
from shipyard_gui.play.history import Past, perform
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.carry_over import FULL_REFIT, sequel
from shipyard_gui.rules.battle.changes.crew import KeepAction, SetAbsent, SetPosts
from shipyard_gui.rules.battle.changes.effects import Conceal, parts
from shipyard_gui.rules.battle.changes.setting import SetBook
from shipyard_gui.rules.battle.changes.ships import SetFigure, SetHidden
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.scenario import skirmish
from shipyard_gui.rules.battle.sides import Side
from shipyard_gui.rules.crew.actions import Action, Effect
from shipyard_gui.rules.crew.duties import setting_key
from shipyard_gui.rules.crew.people import with_party
from shipyard_gui.rules.crew.stations import stations
from shipyard_gui.rules.crew.trying import check_for
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.dice.sources import Sampler
from shipyard_gui.rules.registry import MODULES, book
from shipyard_gui.rules.values import Refused, Table
from shipyard_gui.storage import battle_file
from shipyard_gui.storage.errors import Fault
from shipyard_gui.storage.syntax import parse
from tests.commands import answer, begin, bot_move, decide, overridden

HOUSE = {"crew_actions": True}


def scenario(book_id, rulings=(), enemies=1):
    party = replace(with_party(template("Frigate")), name="Heron")
    raider = template("Frigate").with_rating("weapons", 1)
    battle = skirmish(book_id, [[party], [raider] * enemies], 2, dict(rulings))
    ships = (
        battle.ships[0],
        *(replace(ship, bot=True, morale="fanatical") for ship in battle.ships[1:]),
    )
    return Play(replace(battle, ships=ships, sides=(Side("Party", players=True), battle.sides[1])))


def on_to(now, done):
    """Enter and the app's dice, until `done`."""
    for _ in range(600):
        if done(now):
            return now
        waiting = engine.decision(now.battle)
        if asked(now):
            now = answer(now, "")
        elif waiting.ship:
            now = bot_move(now)
        else:
            now = decide(now, Order(menu(now).primary.verb))
    raise AssertionError("it never happened")


def party_choosing(now):
    waiting = engine.decision(now.battle)
    return waiting and waiting.ship == 0


def party_turn(book_id, rulings=(), enemies=1):
    return on_to(begin(scenario(book_id, rulings, enemies), 1), party_choosing)


def next_round(now):
    number = now.battle.round
    return on_to(now, lambda later: later.battle.round > number and party_choosing(later))


def menu(now):
    return engine.decision(now.battle).menu(now.battle, Order())


def setting(now, who):
    return next((each for each in menu(now).settings if each.key == setting_key(who)), None)


def rolled(now, well):
    roll = asked(now).roll
    return answer(now, str(roll.thrown.most if well != roll.low else roll.thrown.least))


def action(book_id, success, failure=Effect(), **more):  # noqa: B008
    crew = book(book_id).crew
    skill, step = crew.skills[0].value, crew.difficulties[0].value
    return Action("Overload the drive", skill, step, success, failure, **more)


def tried(now, what, well=True, target=1, who="Cog"):
    """The ZeroSpace difficulty rolls too, so the GM settles it."""
    now = rolled(perform(now, TryAction(0, who, what, target)), well)
    place = max(i for i, entry in enumerate(now.log) if entry.kind == "crew")
    correction = PastRoll(Past(now), place).overruled(int(well))
    return correction.made(correction.replayed())


def saved(now):
    return battle_file.read(parse(battle_file.dumps(now).encode()))


@pytest.mark.parametrize(
    ("book_id", "skill", "difficulty", "chance"),
    [
        ("zerospace", "engineer", 3, Fraction(721, 1296)),  # 2d6 + Agility 3 against 2d6 + 3
        ("zerospace", "science", 6, Fraction(861, 1296)),  # Reason 3 + Computer 4, though no post
        ("greinar", "engineer", 2, Fraction(40, 100)),  # 60, and −20 for tricky
        ("greinar", "repair_mechanical", 1, Fraction(60, 100)),
        ("greinar", "pilot", 1, Fraction(70, 100)),  # with 10 for MC 1
        ("exatmo", "repair", 5, Fraction(38, 100)),  # d100 + INT 10 must reach 56 + 20 − 3
        ("exatmo", "piloting", 5, Fraction(36, 100)),  # level 1 alone
    ],
)
def test_zs_01_gr_02_ex_51_a_try_is_the_books_own_roll(book_id, skill, difficulty, chance):
    battle = scenario(book_id).battle
    assert (
        check_for(battle, battle.ships[0], "Cog", Action("x", skill, difficulty)).chance == chance
    )


@pytest.mark.parametrize("book_id", MODULES)
class TestUnderEveryBook:
    def test_it_is_rolled_by_its_person_and_then_the_turn_goes_on(self, book_id):
        before = party_turn(book_id)
        now = perform(before, TryAction(0, "Cog", action(book_id, Effect())))
        assert asked(now).title == "Heron (Cog): Overload the drive"
        assert saved(now) == now
        now = answer(now, "")
        assert now.battle == before.battle
        assert now.log.since(len(before.log))[0].text == "Heron: Cog tries “Overload the drive”"

    def test_a_bonus_waits_for_the_next_attack_and_is_spent_on_it(self, book_id):
        now = tried(party_turn(book_id), action(book_id, Effect("bonus", bonus=3)))
        assert saved(now).battle.tilts == now.battle.tilts == audience(now).battle.tilts != ()
        now = on_to(now, lambda now: asked(now) and asked(now).roll.kind == "attack")
        assert ("Overload the drive", 3) in asked(now).roll.modifiers
        assert on_to(answer(now, ""), party_choosing).battle.tilts == ()

    def test_a_failure_damages_the_ship_and_a_success_repairs_it(self, book_id):
        now = party_turn(book_id)
        whole = parts(now.battle, now.battle.ships[0])[0].default
        what = action(book_id, Effect("repair", points=1), Effect("damage", points=2))
        now = tried(now, what, well=False)
        assert parts(now.battle, now.battle.ships[0])[0].default == whole - 2
        now = tried(now, what)
        assert parts(now.battle, now.battle.ships[0])[0].default == whole - 1

    def test_a_scan_shows_the_players_one_ship_and_their_odds_against_it(self, book_id):
        now = party_turn(book_id, enemies=2)
        assert setting(now, "Duke").default == ""
        picks = Table({setting_key("Duke"): "Scan", "crew target": 2})
        now = decide(now, Order(menu(now).primary.verb, picks=picks))
        assert [ship.masked for ship in audience(now).battle.ships] == [False, True, True]
        now = rolled(now, well=True)
        seen = audience(now).battle
        assert [ship.masked for ship in seen.ships] == [False, True, False]
        assert seen.ships[2].design == now.battle.ships[2].design and saved(now) == now
        assert audience(overridden(now, Conceal(2))).battle.ships[2].masked

    def test_the_number_needed_is_shown_once_the_target_is_scanned(self, book_id):
        def first_shot(now):
            now = on_to(now, lambda now: asked(now) and asked(now).roll.kind == "attack")
            return audience(now).call.need

        now = party_turn(book_id)
        assert not first_shot(now) and first_shot(tried(now, action(book_id, Effect("reveal"))))

    def test_a_hidden_ship_is_not_offered_to_a_scan_but_the_gm_may_have_it_found(self, book_id):
        now = overridden(party_turn(book_id), SetHidden(1, True))
        assert setting(now, "Duke") is None
        failed = tried(now, action(book_id, Effect("reveal")), well=False)
        assert "Frigate" not in str(audience(failed).entries[len(audience(now).entries) :])
        found = tried(now, action(book_id, Effect("reveal")))
        assert not audience(found).battle.ships[1].masked

    def test_a_kept_action_is_offered_at_its_post_and_goes_on_to_the_next_battle(self, book_id):
        post = next(post.key for post in book(book_id).crew.posts if post.job == "engineer")
        kept = action(book_id, Effect("bonus", dice=1), post=post)
        now = overridden(party_turn(book_id), KeepAction(kept))
        assert [each.value for each in setting(now, "Cog").kind.options] == [kept.name, ""]
        picks = Table({setting_key("Cog"): kept.name})
        now = decide(now, Order(menu(now).primary.verb, picks=picks))
        assert asked(now).roll.who == "Cog" and saved(now) == now
        assert setting(next_round(now), "Cog").default == kept.name
        assert sequel(now.battle, [0], FULL_REFIT).actions == (kept,)

    def test_somebody_absent_holds_no_post_and_is_back_for_the_next_battle(self, book_id):
        before = party_turn(book_id)
        now = overridden(before, SetAbsent(0, "Ace", True))
        ace = stations(now.battle, now.battle.ships[0])[0]
        assert (ace.who, ace.posts, ace.unable) == ("Ace", (), "absent") and saved(now) == now
        with pytest.raises(Refused, match="Ace is absent"):
            perform(now, TryAction(0, "Ace", action(book_id, Effect())))
        design = before.battle.ships[0].design
        assert overridden(now, SetAbsent(0, "Ace", False)).battle.ships[0].design == design
        assert sequel(now.battle, [0], FULL_REFIT).ships[0].design == design

    def test_whoever_takes_over_the_guns_rolls_for_them(self, book_id):
        now = overridden(party_turn(book_id), SetPosts(0, "Ace", ("pilot", "gunner")))
        now = overridden(now, SetAbsent(0, "Bolt", True))
        now = on_to(now, lambda now: asked(now) and asked(now).roll.kind == "attack")
        assert asked(now).roll.who == "Ace"


def test_damage_that_beats_the_last_enemy_wins_the_battle():
    what = action("zerospace", Effect("damage", on_target=True, points=9))
    assert tried(party_turn("zerospace"), what).battle.result.winner == 0


def test_another_rulebook_drops_the_actions_and_brings_everybody_back():
    before = scenario("greinar")
    now = overridden(before, KeepAction(action("greinar", Effect())))
    now = overridden(overridden(now, SetAbsent(0, "Ace", True)), SetBook("exatmo"))
    assert now.battle == overridden(before, SetBook("exatmo")).battle


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"skill": "cooking"}, "skill.*pilot"),
        ({"difficulty": 4}, "difficulty.*3"),
        ({"post": "cook"}, "post.*captain"),
        ({"success": {"does": "mend"}}, "does.*repair"),
    ],
)
def test_an_action_typed_wrongly_into_a_file_is_named(row, words):
    tables = parse(battle_file.dumps(scenario("zerospace")).encode())
    good = {"name": "Jury-rig", "skill": "engineer", "difficulty": 3}
    assert battle_file.read(tables | {"actions": [good]}).battle.actions
    with pytest.raises(Fault, match=words):
        battle_file.read(tables | {"actions": [good | row]})


def test_zs_15_the_sensors_task_can_reveal_a_ship():
    [task] = [each for each in book("zerospace").combat.tasks if each.label == "Use the sensors"]
    step = task.step(0, Table(scan="Analyse a familiar signature", range=0, scanned=1))
    battle = engine.step(scenario("zerospace").battle.then(step), Sampler(Random(0).random))
    assert battle.ships[1].scanned_by == (0,)


def test_zs_55_without_the_house_rule_the_engineer_has_no_action():
    now = party_turn("zerospace")
    assert setting(now, "Cog") is None
    assert asked(decide(now, Order("fire"))).roll.kind == "attack"


def test_zs_55_one_order_has_the_engineer_and_captain_roll_before_the_guns():
    now, rolls = decide(party_turn("zerospace", HOUSE), Order("fire")), []
    for _ in range(3):
        rolls.append((asked(now).roll.who, asked(now).roll.label))
        now = answer(now, "")
    assert rolls == [("Cog", "Boost the shields"), ("Duke", "Call the shot"), ("Bolt", "Attack")]
    now = on_to(now, party_choosing)
    assert now.battle.round == 1 and setting(now, "Cog") is None


def test_zs_55_the_hull_is_offered_for_patching_only_while_it_is_damaged():
    def offered(now):
        return [option.value for option in setting(now, "Cog").kind.options]

    now = overridden(party_turn("zerospace", HOUSE), SetFigure(0, "integrity", 4))
    assert "Patch the hull" not in offered(now)
    assert "Patch the hull" in offered(overridden(now, SetFigure(0, "integrity", 3)))


def test_zs_55_bonuses_that_go_unused_do_not_pile_up():
    now = party_turn("zerospace", HOUSE)
    for name in ("Call the shot", "Feint", "Call the shot", "Rally the crew"):
        picks = Table({setting_key("Duke"): name, setting_key("Cog"): ""})
        now = rolled(decide(now, Order("end", picks=picks)), well=True)
        assert {tilt.source for tilt in now.battle.tilts} <= {name}
        now = overridden(on_to(now, party_choosing), SetFigure(0, "integrity", 4))


def test_a_forecast_counts_the_crews_bonuses_as_play_does():
    battle = ready(scenario("zerospace", HOUSE).battle)
    assert engine.play_out(battle, Sampler(Random(0).random)).ships[0].crew.acted
    fights = Fights(battle)
    for seed in range(30):
        assert fights.fight(Random(seed).random) == engine.play_out(
            battle, Sampler(Random(seed).random)
        )


def test_gr_06_a_party_is_asked_for_its_orders_as_each_round_starts():
    now = next_round(party_turn("greinar"))
    assert (now.battle.phase, menu(now).primary.label) == ("Crew checks", "Keep these orders")
    assert asked(decide(now, Order("confirm"))).roll.label == "Evade (Pilot)"
    changed = decide(now, Order("confirm", picks=Table(pilot="line up")))
    assert asked(changed).roll.label == "Line up the guns (Pilot)"


def test_gr_06_the_gms_own_ships_are_asked_only_once():
    now = scenario("greinar")
    sides = (Side("Nobody's"), now.battle.sides[1])
    now = next_round(begin(Play(replace(now.battle, sides=sides)), 1))
    assert now.battle.phase != "Crew checks" and menu(now).offer("orders")


def test_what_a_defender_typed_stays_when_the_attack_is_overruled():
    now = on_to(
        party_turn("zerospace"), lambda now: asked(now) and asked(now).roll.kind == "defence"
    )
    now = answer(now, "1 1")
    place = max(i for i, entry in enumerate(now.log) if entry.kind == "attack")
    past = PastRoll(Past(now), place)
    correction = past.overruled(1 - past.rolled.outcome)
    assert "against 2d6 [1 1]" in correction.made(correction.replayed()).log[place].working


def test_ex_56_where_damage_is_secret_the_probe_is_the_scan_while_it_is_held():
    now = party_turn("exatmo", {"public_damage": False})
    assert setting(now, "Duke") is None
    now = decide(now, Order("declare", picks=Table(ecm_1="control", control="probe")))
    now = on_to(now, lambda now: asked(now) and asked(now).roll.label == "ECM control")
    assert audience(now).battle.ships[1].masked
    now = rolled(now, well=True)
    assert not audience(now).battle.ships[1].masked
    assert audience(overridden(now, SetFigure(1, "held", False))).battle.ships[1].masked
