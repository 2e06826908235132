"""Queries whose SQL is written once. No result is ever kept: each call asks the database.

The ORM takes ten times as long to write a large query as the database takes to run it. This leans
on Django's compiler, which has no documented interface, so at most ten queries may use it.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from datetime import date, timedelta
from enum import Enum
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import QuerySet

Row = TypeVar("Row")
Arguments = ParamSpec("Arguments")

_SHAPES_KEPT = 32
_LONGEST_LIST = 50
# These show where in the SQL each argument goes. The numbers fit any column.
_PLACEHOLDERS: dict[type, Callable[[int], Any]] = {
    int: lambda n: 31_000 + n,
    str: lambda n: f"placeholder {n}",
    date: lambda n: date(1901, 1, 1) + timedelta(n),
}


class CannotPrepare(TypeError):
    pass


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that returns a queryset into one that returns its rows.

    A positional argument (a number, text or date, or a list of them) may differ from call to
    call, and must go into a filter unchanged.
    Keywords, enums, booleans and None may shape the query, which is written once for each shape.
    The function must read nothing else that changes, such as today's date.
    """

    @lru_cache(maxsize=_SHAPES_KEPT)
    def plan(_vendor: str, shapes: tuple[Any, ...], keywords: tuple[Any, ...]) -> "_Plan":
        return _Plan(build, shapes, dict(keywords))

    @wraps(build)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> list[Row]:
        values: list[Any] = []
        shapes = tuple(_shape(each, values) for each in arguments)
        if len(values) > _LONGEST_LIST:
            return list(build(*arguments, **keywords))
        database = connections[DEFAULT_DB_ALIAS]
        return plan(database.vendor, shapes, tuple(keywords.items())).rows(database, values)

    return run


def _shape(argument: Any, values: list[Any]) -> Any:
    """Give its type, its items' shapes or itself, and add what may vary to `values`."""
    if argument is None or isinstance(argument, Enum | bool):
        return argument
    if isinstance(argument, list):
        return tuple(_shape(each, values) for each in argument)
    values.append(argument)
    if type(argument) not in _PLACEHOLDERS:
        raise CannotPrepare(f"{argument!r} cannot vary in a prepared query. Pass it by keyword.")
    return type(argument)


def _placeholder(shape: Any, numbers: Iterator[int], values: list[Any]) -> Any:
    if isinstance(shape, tuple):
        return [_placeholder(each, numbers, values) for each in shape]
    if not isinstance(shape, type):
        return shape
    values.append(_PLACEHOLDERS[shape](next(numbers)))
    return values[-1]


def _for_database(value: Any) -> Any:
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


class _Plan:
    def __init__(
        self, build: Callable[..., Any], shapes: tuple[Any, ...], keywords: dict[str, Any]
    ) -> None:
        numbers = count()

        def write() -> tuple[Any, Any, str, Sequence[Any], list[Any]]:
            values: list[Any] = []
            queryset = build(*(_placeholder(each, numbers, values) for each in shapes), **keywords)
            compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
            sql, parameters = compiler.as_sql()
            return queryset, compiler, sql, tuple(parameters), list(map(_for_database, values))

        try:
            _, _, other_sql, others, _ = write()
            queryset, compiler, self._sql, self._parameters, placeholders = write()
        except EmptyResultSet:
            self._sql = ""
            return
        # Written twice with different placeholders, it must differ in those alone.
        pairs = enumerate(zip(self._parameters, others, strict=False))
        varying = {at: each for at, (each, other) in pairs if each != other}
        is_sound = other_sql == self._sql and set(varying.values()) == set(placeholders)
        if not is_sound or compiler.has_extra_select:
            raise CannotPrepare(f"{build.__name__} must filter by its arguments, as they are.")
        self._places = {at: placeholders.index(each) for at, each in varying.items()}
        self._queryset, self._compiler = queryset, compiler
        selected = [column for column, _, _ in compiler.select[: compiler.col_count]]
        self._converters = compiler.get_converters(selected)

    def rows(self, database: Any, values: list[Any]) -> list[Any]:
        if not self._sql:
            return []
        parameters = list(self._parameters)
        for at, index in self._places.items():
            parameters[at] = _for_database(values[index])
        with database.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = cursor.fetchall()
        if rows and self._converters:
            rows = map(tuple, self._compiler.apply_converters(rows, self._converters))
        return self._as_the_orm_gives(iter(rows)) if rows else []

    def _as_the_orm_gives(self, rows: Any) -> list[Any]:
        """A copy of the queryset makes the models, tuples or dictionaries from these rows."""
        queryset, compiler = self._queryset.all(), copy(self._compiler)
        compiler.execute_sql = compiler.results_iter = lambda *_, **__: rows
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)
