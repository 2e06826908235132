"""Connections, batched reads and the care of SQLite's log."""
