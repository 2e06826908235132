"""Rounds in which everyone gets the same cards, and the points that they add up to."""
