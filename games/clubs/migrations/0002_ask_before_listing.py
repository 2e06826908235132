from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_listed_members(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("clubs", "Membership").objects.using(editor.connection.alias)
    members.filter(club__listed=True).update(agrees_to_listing=True)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            "club",
            "listing_asked",
            models.BooleanField(
                db_default=False,
                default=False,
                help_text="It is listed once every member has agreed.",
            ),
        ),
        migrations.AddField(
            "membership", "agrees_to_listing", models.BooleanField(db_default=False, default=False)
        ),
        migrations.RunPython(note_listed_members, migrations.RunPython.noop),
    ]
