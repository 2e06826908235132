from typing import Any

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

_HELP = "When a worker may take it. Empty once done."


def keep_open_jobs(apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
    jobs = apps.get_model("coach", "Job").objects.using(editor.connection.alias)
    jobs.filter(status__in=["queued", "running"]).update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("coach", "0006_judge_again")]

    operations = [
        # The rows that are there already count as done, until they are found to be waiting.
        migrations.AddField("job", "due_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "job", "due_at", models.DateTimeField(default=timezone.now, help_text=_HELP, null=True)
        ),
        migrations.AddIndex(
            "job",
            models.Index(
                condition=models.Q(due_at__isnull=False), fields=["due_at"], name="job_due"
            ),
        ),
        migrations.RunPython(keep_open_jobs, migrations.RunPython.noop),
        migrations.RemoveIndex("job", "job_queue"),
        migrations.RemoveField("job", "seen_at"),
        migrations.RemoveField("job", "status"),
        migrations.AlterField(
            "job", "error", models.TextField(blank=True, help_text="The code of a reason.")
        ),
        migrations.DeleteModel("Queue"),
    ]
