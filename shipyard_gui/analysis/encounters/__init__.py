"""Whole encounters, made for a party: enemies, places, terrain, goals and a briefing."""

from .generator import PROPOSALS, Encounter, Request, encounters, muster, with_swings
from .scenes import MISSIONS

__all__ = ["MISSIONS", "PROPOSALS", "Encounter", "Request", "encounters", "muster", "with_swings"]
