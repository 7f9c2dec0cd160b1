"""Real dice by the handful through the window."""

from time import process_time

from msgspec.structs import replace

from shipyard_gui.play.state import Play
from tests.views.conftest import home, start, window  # noqa: F401
from tests.views.gm import Gm, scenario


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
