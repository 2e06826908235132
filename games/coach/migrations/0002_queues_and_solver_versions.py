from typing import Any

from django.db import migrations, models


def give_open_jobs_time(apps: Any, schema_editor: Any) -> None:
    """Finished ones keep no time, so an inconclusive review is taken further when next opened."""
    jobs = apps.get_model("coach", "Job").objects.using(schema_editor.connection.alias)
    for kind, seconds in (("outlook", 5), ("review", 15)):
        jobs.filter(kind=kind, status__in=["queued", "running"]).update(seconds=seconds)


class Migration(migrations.Migration):
    dependencies = [("coach", "0001_initial")]

    operations = [
        migrations.RenameModel("Lane", "Queue"),
        migrations.AddField(
            "job",
            "solver_version",
            models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
        migrations.AddField(
            "job",
            "seconds",
            models.FloatField(default=0, help_text="The processor time allowed for a search."),
        ),
        migrations.RunPython(give_open_jobs_time),
    ]
