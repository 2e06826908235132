"""Django's PostgreSQL backend, made to give up quickly on a server that is stopped or paused."""
