"""Shipyard: design starships, print their sheets and fight their battles."""

__version__ = "1.0.0"
