"""Redraws the pictures in docs/images from the real window. It needs no display.

.venv/bin/python packaging/screenshots.py
"""

import os
from functools import partial
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QWidget

from shipyard_gui.model import preferences
from shipyard_gui.paths import bundled
from shipyard_gui.play.audience import audience
from shipyard_gui.play.commands import Begin, typed_roll
from shipyard_gui.play.game import Game
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.storage import files
from shipyard_gui.views import theme
from shipyard_gui.views.bridge.bridge import Bridge
from shipyard_gui.views.window import MainWindow
from shipyard_gui.views.window.application import Application

SHIPS, IMAGES = bundled("ships"), bundled("docs") / "images"
SEED = 5


def about_to_fire(sample: str) -> Play:
    """A sample battle after round 1, where a ship of the first side has a shot."""
    game = Game(files.load(SHIPS / "battles" / sample))
    game.send(Begin(SEED))
    while waiting := game.waiting:
        battle = game.play.battle
        ours = battle.ships[waiting.ship].side == 0
        if battle.round > 1 and ours and waiting.menu(battle, Order()).primary.attack:
            break
        game.let_bot_act()
    return game.play


def in_a_salvo(sample: str, seed: int) -> tuple[Play, Play] | None:
    """With real dice: before and after a hit by the party, with more of its salvo to come."""
    play = files.load(SHIPS / "battles" / sample)
    game = Game(replace(play, battle=replace(play.battle, real_dice=True)))
    game.send(Begin(seed))
    while game.play.battle.result is None:
        before, ask = game.play, game.ask
        if ask is None:
            game.let_bot_act()
            continue
        game.send(typed_roll(before, ""))
        going_on = ask.roll.kind == "attack" and game.ask and game.ask.id.occurrence > 2
        if going_on and ask.roll.thrown.count > 1 and game.play.rolled[0].outcome:
            return before, game.play
    return None


def draw_bridge() -> None:
    """Its clock stands still as the shot strikes."""
    bridge = Bridge()
    bridge.resize(1280, 720)
    salvos = (in_a_salvo("zerospace-first-contact.toml", seed) for seed in range(SEED, SEED + 50))
    for seconds, play in enumerate(next(filter(None, salvos))):
        bridge.clock = partial(float, 60 * seconds)
        bridge.show_audience(audience(play))
    bridge.clock = partial(float, 60.42)
    snap(bridge, "bridge.png")


def snap(widget: QWidget, name: str) -> None:
    waiting = QEventLoop()  # for odds, charts and the library
    QTimer.singleShot(2500, waiting.quit)
    waiting.exec()
    widget.grab().save(str(IMAGES / name), quality=0)  # of a PNG, the smallest


def draw(app: Application) -> None:
    window = MainWindow()
    window.showNormal()
    window.resize(1366, 768)
    window.furnish()
    theme.apply(app, "dark")
    window.open_value(about_to_fire("zerospace-first-contact.toml")).notice.hide()
    snap(window, "battle.png")
    window.shut()
    theme.apply(app, "light")
    preferences.remember("book", "greinar")
    window.open_path(SHIPS / "quiet-hour.toml")
    snap(window, "designer.png")
    window.shut()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", HOME=home, XDG_DATA_HOME=home)
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
        IMAGES.mkdir(exist_ok=True)
        draw(Application())
        draw_bridge()
