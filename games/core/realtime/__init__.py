"""Sockets, and the notices and feeds that they follow."""
