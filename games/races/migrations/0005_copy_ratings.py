from typing import Any

from django.db import migrations


def copy(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    old, new = apps.get_model("races.Rating"), apps.get_model("races.NewRating")
    ratings = [new(**row) for row in old.objects.using(alias).values()]
    new.objects.using(alias).bulk_create(ratings, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("races", "0004_formats")]
    operations = [migrations.RunPython(copy)]
