"""Shipyard: design starships, print their sheets and fight their battles."""

__version__ = "2.0.0"
