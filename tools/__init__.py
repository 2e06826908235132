"""Programs that only a contributor runs."""
