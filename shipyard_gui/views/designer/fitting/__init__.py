"""The fitting view: a ship, its parts, its room, and the catalogue."""
