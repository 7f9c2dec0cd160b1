"""Real dice by the handful, and bots at the instant pace, through the window."""

from time import process_time

import pytest
from msgspec.structs import replace

from shipyard_gui.play.state import Play
from tests.views.conftest import home, start, window  # noqa: F401
from tests.views.gm import Gm, scenario

FRAME = 0.016


def timed(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began


def test_a_salvo_in_one_line(window, record):  # noqa: F811
    battle = scenario("exatmo", ["Battleship"], ["Battleship"], players=True).battle
    gm = Gm.starting(window, Play(replace(battle, real_dice=True)))
    gm.play_until(lambda: gm.controller.handful and gm.controller.handful.size > 8)
    count = gm.controller.handful.size
    gm.page.panels.roll.entry.setText(" ".join(["500"] * count))
    together = timed(gm.go)
    gm.undo()
    singly = sum(timed(gm.type, "5") for _ in range(count))
    record(f"{count} shots in one line, to one by one", together / singly, 0.5, f"{together:.3f} s")


@pytest.mark.parametrize("ships", [2, 50])
def test_instant_bots_leave_the_window_alive(window, book_id, record, ships):  # noqa: F811
    battle = scenario(book_id, ["Frigate"] * ships, ["Frigate"] * ships).battle
    bots = tuple(replace(ship, bot=True) for ship in battle.ships)
    gm = Gm(window, window.open_value(Play(replace(battle, ships=bots))))
    controller, bursts = gm.controller, []
    controller.set_pace("instant")
    controller.begin()
    for _ in range(60):
        if controller.bot_timer.isActive():
            bursts.append(timed(controller.bot_timer.timeout.emit))
    controller.pause(True)
    longest = max(bursts)
    name = f"longest burst of {2 * ships} {book_id} bots, to six frames"
    record(name, longest / (6 * FRAME), 1, f"{longest * 1000:.0f} ms")
