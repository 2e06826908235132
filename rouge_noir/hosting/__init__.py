"""What looks after a host: backups, upgrades, checks at start-up and the status page."""
