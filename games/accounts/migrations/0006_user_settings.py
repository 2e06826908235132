from typing import Any

from django.db import migrations, models


def keep_random_deals(apps: Any, schema_editor: Any) -> None:
    """New players start with easy deals. Those who have had random ones keep them."""
    people = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    people.filter(kind="person").update(settings={"dealKind": "random"})


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_former_names_and_invitations"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="settings",
            field=models.JSONField(db_default={}, default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="settings_revision",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.RunPython(keep_random_deals, migrations.RunPython.noop),
    ]
