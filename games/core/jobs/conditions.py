"""Asking whether there is work to do, cheaply enough to ask all day."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Exists, Expression, Q, Value
from django.db.models.sql import Query
from django.utils import timezone

When = Exists | Expression | Q | Callable[[], object]
"""`Exists(rows)`, which `|`, `&` and `~` combine, or else a function."""


class Current(Value):
    """In a condition, a value that is worked out afresh each time that it is asked."""

    def __init__(self, get: Callable[[], object]) -> None:
        super().__init__(get())
        self.get = get

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def for_database(self) -> Any:
        return self.output_field.get_db_prep_value(self.get(), connection)


NOW = Current(lambda: timezone.now())


class Condition:
    """Its SQL is written once, as the ORM takes twenty times as long as the query."""

    def __init__(self, when: When) -> None:
        self.when = when
        self._sql: dict[str, tuple[str, Sequence[Any]]] = {}

    def sql(self) -> tuple[str, list[Any]]:
        assert not callable(self.when)
        if connection.vendor not in self._sql:
            query = Query(None)
            resolved: Any = self.when.resolve_expression(query)
            self._sql[connection.vendor] = query.get_compiler("default").compile(resolved)
        text, values = self._sql[connection.vendor]
        return text, [each.for_database() if isinstance(each, Current) else each for each in values]


def holding(conditions: Sequence[Condition]) -> set[Condition]:
    """Those that hold. All that are not functions share one query."""
    found = {each for each in conditions if callable(each.when) and each.when()}
    if asked := [each for each in conditions if not callable(each.when)]:
        texts, values = zip(*(each.sql() for each in asked), strict=True)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(texts)}", [one for some in values for one in some])
            found |= {each for each, holds in zip(asked, cursor.fetchone(), strict=True) if holds}
    return found
