from itertools import count, pairwise

from msgspec.structs import replace

from shipyard_gui.model import preferences
from shipyard_gui.play.history import Past
from shipyard_gui.play.state import Play
from tests.views.gm import Gm, enter, scenario


def bots_alone(book_id):
    battle = scenario(book_id, ["Frigate"] * 2, ["Frigate"] * 2).battle
    ships = tuple(replace(ship, bot=True) for ship in battle.ships)
    return Play(replace(battle, ships=ships))


def among_bots(window, book_id):
    return Gm.starting(window, bots_alone(book_id))


def moves(gm):
    return len(Past(gm.controller.play).records)


def test_one_step_at_a_time_waits_for_enter_and_is_remembered(window, book_id):
    gm = among_bots(window, book_id)
    enter(gm.page.panels.bots.pace.editors["pace"].widget, "One step")
    before = moves(gm)
    for done in (1, 2):
        assert not gm.controller.bot_timer.isActive()
        gm.go()
        assert moves(gm) == before + done
    assert not among_bots(window, book_id).controller.bot_timer.isActive()


def test_each_pace_is_quicker_than_the_last(window, darts):
    gm, waits = among_bots(window, darts), []
    for pace in ("Slow", "Normal", "Fast", "Instant"):
        enter(gm.page.panels.bots.pace.editors["pace"].widget, pace)
        waits.append(gm.controller.game.bot_delay)
        if gm.battle.result:
            break
    assert waits[0] > waits[1] > waits[2] and not waits[3]


def test_instant_bots_fight_the_same_battle_in_bursts(window, book_id, monkeypatch):
    monkeypatch.setattr("shipyard_gui.play.game.randbits", lambda _: 7)
    clock = count(step=0.01)
    monkeypatch.setattr("shipyard_gui.controllers.battle.monotonic", lambda: next(clock))
    ends = []
    for pace in ("normal", "instant"):
        preferences.remember("bots/pace", pace)
        gm, drawn = Gm(window, window.open_value(bots_alone(book_id))), []
        gm.controller.changed.connect(lambda gm=gm, drawn=drawn: drawn.append(moves(gm)))
        gm.go()
        gm.let_bots_play()
        ends.append((gm.controller.play, gm.page.document.undo.count()))
    bursts = [later - earlier for earlier, later in pairwise(drawn)]
    assert ends[0] == ends[1] and 1 < max(bursts) <= 4
