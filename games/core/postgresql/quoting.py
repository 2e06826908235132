"""Many rows as SQL. Django has psycopg quote every value in just this way, but psycopg first
looks for each placeholder, which in a long statement takes far longer."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from psycopg.adapt import Transformer


def quoted_rows(rows: Iterable[Sequence[Any]]) -> str:
    """For an open connection."""
    with connection.wrap_database_errors:
        quote = Transformer(connection.connection).as_literal
        quoted = (
            b",".join([b"NULL" if each is None else quote(each) for each in row]) for row in rows
        )
        return b",".join(b"(%b)" % row for row in quoted).decode()
