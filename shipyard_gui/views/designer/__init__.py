"""The ship designer: one form for every rulebook, beside the live sheet."""
