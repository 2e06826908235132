"""A calendar to subscribe to: a daily reminder, and the tournaments of a player's clubs."""
