"""The front page, profiles, history, replays, and a player's control of their data."""
