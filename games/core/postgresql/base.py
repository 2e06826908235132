from typing import Any

import psycopg
from django.db.backends.postgresql import base

from games.core.postgresql.watchdog import WatchedConnection, watchdog


class DatabaseWrapper(base.DatabaseWrapper):
    # For the whole process, like the pool.
    _was_down = False

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = WatchedConnection
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """A connection that works. The pool's own check sleeps for seconds between dead ones."""
        if self.pool is None:
            return super().get_new_connection(conn_params)
        watchdog.parameters = conn_params
        while True:
            watchdog.raise_if_silent()
            if DatabaseWrapper._was_down and not self.pool.get_stats()["pool_available"]:
                # A stopped server refuses at once, where the pool would wait for it to return.
                watchdog.suspect()
                psycopg.connect(**{**conn_params, "connect_timeout": 2}).close()
            try:
                connection = self._checked(super().get_new_connection(conn_params))
            except psycopg.OperationalError:
                DatabaseWrapper._was_down = True
                raise
            DatabaseWrapper._was_down = connection is None
            if connection is not None:
                return connection

    def _checked(self, connection: psycopg.Connection[Any]) -> psycopg.Connection[Any] | None:
        assert self.pool is not None
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            connection.close()
            self.pool.putconn(connection)
            return None
        return connection
