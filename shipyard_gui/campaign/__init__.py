"""A campaign: the party from week to week. Every function here gives a new one, or Refused."""
