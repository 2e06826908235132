"""Until now every day ran from midnight to midnight UTC."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations, models


def fill_hours(apps: Any, _schema_editor: Any) -> None:
    challenges = apps.get_model("daily", "Challenge").objects
    for day in list(challenges.values_list("day", flat=True)):
        opens_at = datetime.combine(day, time(), UTC)
        ends_at = opens_at + timedelta(days=1)
        challenges.filter(day=day).update(
            opens_at=opens_at, ends_at=ends_at, next_day=ends_at.date()
        )


class Migration(migrations.Migration):
    dependencies = [("daily", "0007_make_up")]

    operations = [
        migrations.AddField("challenge", "opens_at", models.DateTimeField(null=True)),
        migrations.AddField("challenge", "ends_at", models.DateTimeField(null=True)),
        migrations.AddField("challenge", "next_day", models.DateField(null=True)),
        migrations.RunPython(fill_hours, migrations.RunPython.noop),
        migrations.AlterField("challenge", "opens_at", models.DateTimeField()),
        migrations.AlterField("challenge", "ends_at", models.DateTimeField()),
        migrations.AlterField("challenge", "next_day", models.DateField()),
    ]
