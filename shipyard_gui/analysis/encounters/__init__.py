"""Whole encounters, made for a party: enemies, places, terrain, goals and a briefing."""

from .generator import PROPOSALS, Encounter, Request, encounters, muster
from .scenes import MISSIONS

__all__ = ["MISSIONS", "PROPOSALS", "Encounter", "Request", "encounters", "muster"]
