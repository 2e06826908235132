"""The daily challenge: one deal a day, its leaderboards and streaks."""
