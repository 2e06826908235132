"""What every feature shares: sockets, notices between processes, throttles, background work."""
