from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Concat


def fill(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("play", "Game").objects.using(schema_editor.connection.alias)
    games.exclude(mode="practice").update(ranked=True, coach_allowed=False, clock="real")
    games.exclude(watch_key="").update(topic=Concat(Value("watch:"), "watch_key"))


class Migration(migrations.Migration):
    dependencies = [("play", "0002_terms")]
    operations = [migrations.RunPython(fill)]
