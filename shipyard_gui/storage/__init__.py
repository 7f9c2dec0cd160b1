"""TOML in and out, the ship library and autosave."""
