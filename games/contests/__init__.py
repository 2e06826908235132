"""What dailies, races and other ways to play share: ranking, sealing, audit and standings."""
