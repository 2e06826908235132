"""The daily challenge: one deal a UTC day, its leaderboards and streaks."""
