from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.accounts.models import NameKeyField, shared_key
from games.accounts.names import name_key, validate_name


def make_keys(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Of names that look alike, the oldest gets the plain key."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    keys: dict[str, int] = {}
    for pk, name in users.order_by("pk").values_list("pk", "username"):
        key = name_key(name)
        keys[shared_key(name) if key in keys else key] = pk
    with editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE accounts_user SET name_key = %s WHERE id = %s", [*keys.items()])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_user_language")]

    operations = [
        migrations.AddField("user", "name_key", models.TextField(null=True)),
        migrations.RunPython(make_keys, migrations.RunPython.noop),
        migrations.AlterField("user", "name_key", NameKeyField(editable=False, unique=True)),
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                error_messages={"unique": "That name is taken."},
                max_length=30,
                unique=True,
                validators=[validate_name],
                verbose_name="name",
            ),
        ),
    ]
