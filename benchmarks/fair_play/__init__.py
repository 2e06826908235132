"""The fair-play checks on simulated players: `python -m benchmarks.fair_play`."""
