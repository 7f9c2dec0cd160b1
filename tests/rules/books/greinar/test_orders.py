from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.books.greinar.combat.movement import Move
from shipyard_gui.rules.books.greinar.combat.orders import GiveOrders
from shipyard_gui.rules.books.greinar.combat.round import NewRound
from shipyard_gui.rules.books.greinar.state import Duty
from shipyard_gui.rules.dice.sources import Scribe
from tests.playing import resolve
from tests.rules.books.greinar.scenes import do, fight, menu, ordered, person, setting, ship


def asked(*sides):
    return resolve(fight(*sides), [GiveOrders(0)])


def test_each_difficulty_shows_its_gain_and_chance():
    difficulty = setting(asked(), "pilot_step")
    assert [option.label for option in difficulty.kind.options[:4]] == [
        "Normal 60%: AC −1",
        "Tricky 40%: AC −2",
        "Difficult 20%: AC −3",
        "Hard 0%: AC −4",
    ]
    assert difficulty.default == 2


def test_a_better_crew_is_advised_to_try_harder():
    assert setting(asked(ship(skill=140), ship()), "sensor_step").default == 4


def test_the_settings_become_the_orders():
    battle = asked(ship(deflection_class=2), [ship(), ship()])
    picks = {"pilot": "none", "sensor": "jam guns", "sensor_step": 3, "sensor_target": 2}
    orders = do(battle, "confirm", deflection_boost=5, **picks).ships[0].state.orders
    assert Duty("jam guns", 3, 2) in orders.duties
    assert "evade" not in [duty.action for duty in orders.duties]
    assert orders.boosts == (5, 0, 0, 0)


def test_only_manned_posts_and_fitted_units_are_listed():
    battle = asked(ship(crew=[person("Ada", "pilot", "gunner")], ars_class=2), ship())
    assert {(s.key, s.topic) for s in menu(battle).settings} == {
        ("pilot", "Pilot: Ada"),
        ("pilot_step", "Pilot: Ada"),
    }


def test_orders_are_asked_for_once_and_then_repeat():
    battle = NewRound().run(ordered(fight(), 0, ("evade", 1)), Scribe())
    assert [step for step in battle.agenda if isinstance(step, GiveOrders)] == [GiveOrders(1)]


def test_a_move_can_go_back_to_the_orders_and_return():
    battle = do(resolve(ordered(fight(), 0, ("line up", 3)), [Move(0)]), "orders")
    assert [setting(battle, key).default for key in ("pilot", "pilot_step")] == ["line up", 3]
    battle = do(battle, "confirm", pilot_step=1)
    assert battle.ships[0].state.orders.duties == (Duty("line up", 1),)
    assert engine.decision(battle) == Move(0)
