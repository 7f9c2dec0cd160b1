"""The rules of a fight: its steps, decisions and rolls."""
