"""Running the site: daphne, request threads, health checks and logs."""
