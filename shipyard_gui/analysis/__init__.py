"""Odds and forecasts, worked out by running the rules."""
