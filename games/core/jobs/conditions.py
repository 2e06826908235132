"""Asking whether there is work to do, cheaply enough to ask all day."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.models import Exists, Expression, Q, Value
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


NOW = Current(lambda: timezone.now())


class Condition:
    """Its SQL is written once, as the ORM takes twenty times as long as the query."""

    def __init__(self, when: When) -> None:
        self.when = when
        self._queries: dict[str, tuple[str, Sequence[Any]]] = {}

    def query(self) -> tuple[str, Sequence[Any]]:
        if connection.vendor not in self._queries:
            # The ORM needs a row to select from, and this table always has one.
            with connection.execute_wrapper(self._keep_query):
                list(ContentType.objects.values_list(self.when)[:1])  # type: ignore[arg-type]
        return self._queries[connection.vendor]

    def _keep_query(self, execute: Callable[..., Any], sql: str, values: Any, *rest: Any) -> Any:
        self._queries[connection.vendor] = sql, values
        return execute(sql, _as_of_now(values), *rest)


def holding(conditions: Sequence[Condition]) -> set[Condition]:
    """Returns those that hold. All that are not functions share one query."""
    found = {each for each in conditions if callable(each.when) and each.when()}
    if asked := [each for each in conditions if not callable(each.when)]:
        texts, values = zip(*(each.query() for each in asked), strict=True)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT ({'), ('.join(texts)})", _as_of_now(chain(*values)))
            found |= {each for each, holds in zip(asked, cursor.fetchone(), strict=True) if holds}
    return found


def _as_of_now(values: Iterable[Any]) -> list[Any]:
    return [
        each.output_field.get_db_prep_value(each.get(), connection)
        if isinstance(each, Current)
        else each
        for each in values
    ]
