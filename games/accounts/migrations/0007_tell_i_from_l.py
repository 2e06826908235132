from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.accounts.models import shared_key
from games.accounts.names import name_key


def make_keys_again(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Of names that have the same key, the oldest gets it."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    keys: dict[str, int] = {}
    for pk, name in users.order_by("pk").values_list("pk", "username"):
        key = name_key(name)
        keys[shared_key(name) if key in keys else key] = pk
    with editor.connection.cursor() as cursor:
        # One account's new key may be another's old one.
        cursor.execute("UPDATE accounts_user SET name_key = '#' || id")
        cursor.executemany("UPDATE accounts_user SET name_key = %s WHERE id = %s", [*keys.items()])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_user_settings")]

    operations = [migrations.RunPython(make_keys_again, migrations.RunPython.noop)]
