"""Run as a script: starts a window, and prints when it was painted and the memory then in use.

`bare` is an empty PySide6 window. `app` is Shipyard, started as its command starts it, with any
files that follow. `settled` waits for the library, the start page and the files as well.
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


def shipyard(settled, files):
    from shipyard_gui.app import main
    from shipyard_gui.views.window import MainWindow

    furnish = MainWindow.furnish

    def wait(window):
        offers = window.welcome.offers
        if window.library.loaded and (files or not offers.unread):
            QTimer.singleShot(0, report)
        else:
            QTimer.singleShot(2, lambda: wait(window))

    def after_first_paint(window):
        if not settled:
            report()
        MainWindow.furnish = furnish
        furnish(window)
        wait(window)

    MainWindow.furnish = after_first_paint
    main(files)


if __name__ == "__main__":
    bare() if sys.argv[1] == "bare" else shipyard(sys.argv[1] == "settled", sys.argv[2:])
