"""Puzzles: tries checked by the server, ratings, and chances missed in one’s own games."""
