"""The forecast and the encounter tuner."""
