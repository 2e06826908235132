from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_deleted(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """0002 missed the accounts in a backup that was being restored. Nobody can take this name."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    users.filter(username__startswith="deleted player ").update(kind="deleted")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_hash_session_keys")]

    operations = [migrations.RunPython(mark_deleted, migrations.RunPython.noop)]
