"""A subquery's rows as one column, so that a page can read a few short lists in one query."""

from typing import Any

from django.db.models import JSONField, QuerySet, Subquery
from django.db.models.functions import JSONArray


class ListOf(Subquery):
    """Gives a list for each row, in no certain order. It is JSON, so a date comes as text."""

    template = "(SELECT json_group_array(json(item)) FROM (%(subquery)s) items)"
    output_field = JSONField()

    def __init__(self, rows: QuerySet[Any, Any], *fields: Any) -> None:
        super().__init__(rows.values(item=JSONArray(*fields)))

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "(SELECT COALESCE(jsonb_agg(item), '[]') FROM (%(subquery)s) items)"
        return self.as_sql(compiler, connection, template=template)
