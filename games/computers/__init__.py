"""The site's own rivals: their games are planned by a worker, and played at a person's pace."""
