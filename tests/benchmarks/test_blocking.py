"""The longest that the window goes without a look at its events, and a correction's cost."""

import gc
from contextlib import contextmanager
from itertools import pairwise
from time import process_time

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from shipyard_gui.play.game import Game
from shipyard_gui.play.state import Play
from shipyard_gui.views.battle import correcting
from shipyard_gui.views.window.application import collect_after_closing
from tests.views.conftest import home, start, window  # noqa: F401
from tests.views.gm import Gm, scenario

LIMIT = 0.1


def among_bots(book_id, ship, each):
    battle = scenario(book_id, [ship] * each, [ship] * each, apart=6).battle
    return Play(replace(battle, ships=tuple(replace(s, bot=True) for s in battle.ships)))


def test_the_largest_battle(window, record, book_id, tmp_path, request):  # noqa: F811
    @contextmanager
    def watched(doing):
        beats, timer = [process_time()], QTimer()
        timer.timeout.connect(lambda: beats.append(process_time()))
        timer.start(0)
        yield
        for _ in range(3):
            QApplication.processEvents()
        longest = max(b - a for a, b in pairwise(beats))
        name = f"Longest block, 500 {book_id} dreadnoughts, {doing}"
        record(name, longest / LIMIT, 1, f"{longest * 1000:.0f} ms")

    thresholds = gc.get_threshold()
    request.addfinalizer(lambda: gc.set_threshold(*thresholds))
    collect_after_closing(window)
    Gm(window, window.open_value(among_bots(book_id, "Frigate", 1)))  # its modules are loaded
    fleets, path = among_bots(book_id, "Dreadnought", 250), tmp_path / "vast.toml"
    with watched("setting up"):
        page = window.open_value(fleets)
    controller = page.controller
    controller.set_pace("instant")
    with watched("a round"):
        controller.begin()
        while controller.battle.round < 2 and controller.bot_timer.isActive():
            QApplication.processEvents()
        controller.pause(True)
    with watched("undoing it"):
        page.document.undo.undo()
        QApplication.processEvents()
        page.document.undo.redo()
    with watched("saving"):
        window.filing.save(page.document, path)
    window.close_page(page)
    with watched("opening"):
        assert window.open_path(path)


def test_a_correction_one_round_back(window, record, book_id):  # noqa: F811
    game = Game(among_bots(book_id, "Heavy cruiser", 3))
    gm = Gm(window, window.open_value(game.play))
    gm.controller.begin()
    game.follow(gm.controller.play)
    gm.controller.pause(True)
    while game.play.battle.round < 3 and not game.play.battle.result:
        game.let_bot_act()
    gm.page.document.edit("Two rounds", game.play)
    back = game.play.battle.round - 1
    place = next(n for n, e in enumerate(game.play.log) if e.round == back and e.faces)
    times = []
    for _ in range(3):
        began = process_time()
        correcting.reroll(gm.page, gm.controller, place)
        QApplication.processEvents()
        gm.dialog.confirm.click()
        QApplication.processEvents()
        times.append(process_time() - began)
        assert gm.controller.play is not game.play
        gm.page.document.undo.undo()
    middle = sorted(times)[1]
    name = f"A reroll one round back, shown and made, six {book_id} cruisers"
    record(name, middle / LIMIT, 1, f"{middle * 1000:.0f} ms")
