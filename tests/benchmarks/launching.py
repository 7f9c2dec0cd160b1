"""Run as a script: starts a window, and prints when it was painted and the memory then in use.

`bare` is an empty PySide6 window. `app` is Shipyard, started as its command starts it, with any
files that follow. `listed` waits for the start page and the files, and `settled` for the library.
`tabs` opens and closes so many tabs.
"""

import os
import sys
from time import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def report():
    when = time()
    with open("/proc/self/statm") as status:  # noqa: PTH123  # the bare window imports no more
        print(when, int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE"), flush=True)
    os._exit(0)


def bare():
    class Window(QMainWindow):
        def paintEvent(self, event):
            QTimer.singleShot(0, report)

    app = QApplication([])
    window = Window()
    window.resize(1280, 720)
    window.show()
    app.exec()


def shipyard(mode, files):
    from shipyard_gui.app import main
    from shipyard_gui.views.window import MainWindow

    furnish = MainWindow.furnish

    def wait(window):
        if window.library.loaded or mode == "listed":
            QTimer.singleShot(0, report)
        else:
            QTimer.singleShot(2, lambda: wait(window))

    def after_first_paint(window):
        if mode == "app":
            report()
        MainWindow.furnish = furnish
        furnish(window)
        QApplication.processEvents()  # the start page is painted
        wait(window)

    MainWindow.furnish = after_first_paint
    main(files)


def tabs(times, sample):
    import gc
    from pathlib import Path

    from PySide6.QtCore import QEvent

    from shipyard_gui.play.commands import Begin
    from shipyard_gui.play.game import Game
    from shipyard_gui.rules.design.ship import template
    from shipyard_gui.storage import files
    from shipyard_gui.views.window import MainWindow
    from shipyard_gui.views.window.application import Application

    app, scenario = Application(), files.load(Path(sample))
    game = Game(scenario)
    game.send(Begin(1))
    game.let_bot_act()
    values = (template("Frigate"), scenario, game.play)
    window = MainWindow()
    window.show()
    for number in range(int(times)):
        window.open_value(values[number % len(values)])
        app.processEvents()
        window.close_page()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    report()


if __name__ == "__main__":
    mode, *arguments = sys.argv[1:]
    if mode in ("app", "listed", "settled"):
        shipyard(mode, arguments)
    else:
        {"bare": bare, "tabs": tabs}[mode](*arguments)
