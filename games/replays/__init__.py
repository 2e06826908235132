"""Looking at games: replays, records and live links."""
