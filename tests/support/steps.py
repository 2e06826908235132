"""SQLite's count of its own instructions, which shows a query's work whatever the machine."""

import pytest
from django.db import connection

needs_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")


def steps_of(work):
    work()  # so that nothing is counted that happens only once
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)
