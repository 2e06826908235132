import pytest
from django.db import connection

from games.core.db.queries import fetch_all, write_rows

AWKWARD = [
    "O'Neill",
    "back\\'slash",
    "100%s",
    "{rows}",
    "Hélène ♥",
    "'); DROP TABLE kept; --",
    None,
]


@pytest.mark.django_db
def test_many_rows_are_written_as_they_are():
    rows = [(-index, AWKWARD[index % len(AWKWARD)], index % 2 == 0) for index in range(1001)]
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE kept (number integer, words text, even boolean)")

    write_rows("INSERT INTO kept VALUES {rows}", rows)

    assert fetch_all("SELECT * FROM kept ORDER BY number DESC") == rows
