"""Copying every row between the site's database and a SQLite file."""

import contextlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from games.core.text.progress import progress_bar

_VALUES_PER_INSERT = 20_000


@contextlib.contextmanager
def migrated_file(path: Path, alias: str) -> Iterator[None]:
    """Opens a SQLite file under an alias, with this release's tables."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    with_defaults = connections.configure_settings({DEFAULT_DB_ALIAS: config})
    connections.settings[alias] = with_defaults[DEFAULT_DB_ALIAS]
    live = connections[DEFAULT_DB_ALIAS]
    try:
        # A released migration names no database, and would change the site's own instead.
        connections[DEFAULT_DB_ALIAS] = connections[alias]
        try:
            call_command("migrate", database=alias, verbosity=0)
        finally:
            connections[DEFAULT_DB_ALIAS] = live
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def replace_all_rows(doing: str, *, source: str, target: str) -> None:
    models = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in models]
    operations = connections[target].ops
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), tables):
            cursor.execute(statement)
        total = sum(model._base_manager.using(source).count() for model in models)
        with progress_bar(doing, total, " rows") as bar:
            for model in models:
                _copy_rows(model, source, target, bar.update)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(
    model: type[Model], source: str, target: str, copied: Callable[[int], object]
) -> None:
    """Plain inserts, because `bulk_create` would overwrite the `auto_now_add` times."""
    database = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {database.ops.quote_name(model._meta.db_table)} ({columns}) VALUES "
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source).order_by()
    rows = stored.values_list(*(field.attname for field in fields)).iterator()
    with database.cursor() as cursor:
        while batch := list(islice(rows, _VALUES_PER_INSERT // len(fields))):
            values = [
                field.get_db_prep_save(value, database)
                for row in batch
                for field, value in zip(fields, row, strict=True)
            ]
            cursor.execute(insert + ", ".join([placeholders] * len(batch)), values)
            copied(len(batch))
