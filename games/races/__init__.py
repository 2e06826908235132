"""Live races: rooms, quick matches, ratings, spectators and ghosts."""
