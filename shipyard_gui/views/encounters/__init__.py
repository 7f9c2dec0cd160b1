"""Encounters made for a party in one click."""
