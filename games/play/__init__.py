"""Deals, games, the action log and the game socket."""
