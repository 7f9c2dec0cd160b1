"""The main window. What its first paint does not need is imported after it, or on use."""

from .main_window import MainWindow

__all__ = ["MainWindow"]
