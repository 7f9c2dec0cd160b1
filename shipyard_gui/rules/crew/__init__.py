"""The people aboard a ship: who they are, their stations in a battle, and what they try."""
