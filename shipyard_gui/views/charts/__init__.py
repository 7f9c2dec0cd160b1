"""Charts. Only `plot` and what draws on it load pyqtgraph."""
