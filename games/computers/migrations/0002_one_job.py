from typing import Any

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

_HELP = "When a worker may take it. Empty once done."


def keep_waiting_plans(apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
    plans = apps.get_model("computers", "Plan").objects.using(editor.connection.alias)
    plans.filter(pending=True, steps="").update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("computers", "0001_initial")]

    operations = [
        migrations.AddField("plan", "attempts", models.PositiveSmallIntegerField(default=0)),
        # The rows that are there already count as done, until they are found to be waiting.
        migrations.AddField("plan", "due_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "plan", "due_at", models.DateTimeField(default=timezone.now, help_text=_HELP, null=True)
        ),
        migrations.AddIndex(
            "plan",
            models.Index(
                condition=models.Q(due_at__isnull=False), fields=["due_at"], name="plan_due"
            ),
        ),
        migrations.AlterField(
            "plan",
            "holder",
            models.CharField(blank=True, help_text="Its web process.", max_length=14),
        ),
        migrations.RunPython(keep_waiting_plans, migrations.RunPython.noop),
    ]
