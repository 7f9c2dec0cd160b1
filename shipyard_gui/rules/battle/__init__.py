"""A battle's state, the engine that runs it, its secrets and the GM's changes."""
