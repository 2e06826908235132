from django.apps.registry import Apps
from django.db import migrations, models


def mark_deleted(apps: Apps, _: object) -> None:
    """No name could have a space, so only a deleted account's label starts this way."""
    users = apps.get_model("accounts", "User").objects
    users.filter(username__startswith="deleted player ").update(kind="deleted")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "Person"),
                    ("guest", "Guest"),
                    ("computer", "Computer"),
                    ("deleted", "Deleted"),
                ],
                db_default="person",
                default="person",
                max_length=8,
            ),
        ),
        migrations.RunPython(mark_deleted, migrations.RunPython.noop),
    ]
