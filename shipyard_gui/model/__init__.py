"""Documents: a frozen value, its file and its undo stack."""
