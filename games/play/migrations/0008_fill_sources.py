from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill_sources(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Each way of starting with moves left its own trace."""
    games: Any = apps.get_model("play", "Game").objects.using(editor.connection.alias)
    actions = apps.get_model("play", "Action").objects.using(editor.connection.alias)
    imported = games.filter(imported=True)
    imported.update(source="record")
    imported.filter(import_key="", used_solver=True).update(source="position")
    browsers_key = r"^[0-9a-z]+-[0-9]+-[0-9]+$"
    imported.filter(import_key__regex=browsers_key, by_program=False).update(source="brought")
    # The moves that a game came with were all logged at one moment.
    first = actions.filter(game=OuterRef(OuterRef("pk")), seq=1).values("at_ms")
    given = actions.filter(game=OuterRef("pk"), at_ms=Subquery(first), client_id="", kind="move")
    counted = Subquery(given.values("game").annotate(count=Count("pk")).values("count"))
    imported.exclude(source="brought").update(given=Coalesce(counted, 0))
    from_part_way = games.filter(source="here", ranked=False).exclude(prefix="")
    from_part_way.exclude(prefix=F("deal__prefix")).update(source="position")


class Migration(migrations.Migration):
    dependencies = [("play", "0007_source_and_second_look")]

    operations = [migrations.RunPython(fill_sources, migrations.RunPython.noop)]
